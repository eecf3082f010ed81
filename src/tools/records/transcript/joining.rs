//! Which lines of a transcript make one game.
//!
//! A line joins the game above only on evidence. Its number runs on; or it follows a position;
//! or, in Reversi, it is legal for longer as part of that game than as a game of its own.

use crate::basics::Square;
use crate::basics::reading::{
    Cursor, FormatMark, MoveList, WrittenPosition, read_moves, take_plain_line,
};
use crate::tools::records::errors::{BadRecord, Cause};
use crate::tools::records::referee::{
    ParseResult, RecordReferee, RecordedGame, with_rows_from_bottom,
};
use crate::tools::records::result::StatedResult;

/// How the lines of one game are read.
pub(super) struct LineRules<G> {
    /// The position from which a line would start as a game of its own. It is `None` for Gomoku,
    /// where nearly any move is legal, so that legal moves are no evidence.
    pub new_game: Option<G>,
    /// The size of the board, if its rows count from the bottom.
    pub rows_from_bottom: Option<u8>,
    /// Whether the lines are openings, which are too short to be wrapped.
    pub is_book: bool,
}

/// A line of a transcript.
#[derive(Clone, Copy)]
pub(super) struct MovesLine<'a> {
    pub line_number: usize,
    pub text: &'a str,
    /// `None` if the line has a position and no moves after it.
    pub list: Option<MoveList<'a>>,
}

/// Reads the game that starts with the line `first`, and moves past any lines that carry it on.
pub(super) fn read_game<G: RecordedGame>(
    start: G,
    first: MovesLine,
    cursor: &mut Cursor,
    rules: &LineRules<G>,
) -> ParseResult {
    let mut game = RecordReferee::new(start);
    first.play(&mut game, rules)?;
    if game.is_over() {
        return Ok(game.finish(first.line_number));
    }
    // Later lines are tried on a copy, which replaces the game once they are known to belong.
    let mut trial =
        JoinedLines { game: game.clone(), first, length: first.length(), is_wrapped: false };
    let mut ahead = *cursor;
    while !trial.game.is_over() {
        let Some(line) = next_moves_line(&mut ahead) else { break };
        match trial.relation_of(&line, rules) {
            LineRelation::NewGame => break,
            LineRelation::Unsure => {}
            LineRelation::SameGame => trial.is_wrapped = true,
        }
        trial.length += line.length();
        let played = line.play(&mut trial.game, rules);
        if trial.is_wrapped {
            *cursor = ahead;
            if let Err(bad) = played {
                skip_to_next_game(cursor, &first, rules);
                return Err(bad);
            }
            game = trial.game.clone();
        } else if played.is_err() {
            break;
        }
    }
    Ok(game.finish(first.line_number))
}

/// Takes the next line of moves, unless another format or a position comes first.
fn next_moves_line<'a>(cursor: &mut Cursor<'a>) -> Option<MovesLine<'a>> {
    loop {
        cursor.skip_blanks_and_remarks();
        if cursor.is_at_end() || FormatMark::at(*cursor).is_some() {
            return None;
        }
        let line_number = cursor.line;
        let text = take_plain_line(cursor);
        if WrittenPosition::find(text).is_some() {
            return None;
        }
        if let Some(list) = MoveList::find(text) {
            return Some(MovesLine { line_number, text, list: Some(list) });
        }
    }
}

/// Moves past the rest of a wrapped game that has a fault, up to a line that opens another.
fn skip_to_next_game<G: RecordedGame>(
    cursor: &mut Cursor,
    first: &MovesLine,
    rules: &LineRules<G>,
) {
    let mut ahead = *cursor;
    while let Some(line) = next_moves_line(&mut ahead) {
        let opens_game = match &rules.new_game {
            Some(start) => line.legal_length(RecordReferee::new(start.clone())) >= 2,
            None => line.length() > 2 || line.first_square() == first.first_square(),
        };
        if opens_game || line.move_number() == Some(1) {
            return;
        }
        *cursor = ahead;
    }
}

impl<'a> MovesLine<'a> {
    /// The part of the line that holds its moves.
    fn moves_text(&self) -> &'a str {
        self.list.map_or("", |list| list.text)
    }

    /// How many moves and passes the line has, up to any word that is no move.
    fn length(&self) -> usize {
        read_moves(self.moves_text()).take_while(Result::is_ok).count()
    }

    /// How many of the line's moves and passes `game` takes before it refuses one.
    fn legal_length<G: RecordedGame>(&self, mut game: RecordReferee<G>) -> usize {
        let mut length = 0;
        for entry in read_moves(self.moves_text()) {
            if game.take_move(self.line_number, None, entry).is_err() {
                break;
            }
            length += 1;
        }
        length
    }

    fn first_square(&self) -> Option<Square> {
        self.list?.first_squares(1).pop()
    }

    fn move_number(&self) -> Option<usize> {
        self.list?.number
    }

    fn is_doubtful(&self) -> bool {
        self.list.is_some_and(|list| list.is_doubtful)
    }

    /// Gives `game` the line's moves, and any result at its end.
    fn play<G: RecordedGame>(
        &self,
        game: &mut RecordReferee<G>,
        rules: &LineRules<G>,
    ) -> Result<(), BadRecord> {
        // In Reversi the next move shows that one is missing. In Gomoku nothing would.
        if rules.new_game.is_none() {
            self.check_no_move_is_missing()?;
        }
        for entry in read_moves(self.moves_text()) {
            let entry = match rules.rows_from_bottom {
                Some(size) => with_rows_from_bottom(entry, size),
                None => entry.map_err(Cause::from),
            };
            game.take_move(self.line_number, None, entry)?;
        }
        let last_word = self.text.split_whitespace().next_back().unwrap_or_default();
        if ["1-0", "0-1", "1/2-1/2"].contains(&last_word) {
            game.take_result(self.line_number, last_word, StatedResult::read(last_word, ""));
        }
        Ok(())
    }

    /// Refuses a stray number or a `--`, either of which may stand for a move.
    fn check_no_move_is_missing(&self) -> Result<(), BadRecord> {
        let Some(list) = self.list else { return Ok(()) };
        if let Some(stray) = list.stray_number() {
            return Err(Cause::from(stray).at(self.line_number));
        }
        if list.has_empty_turn() {
            return Err(Cause::NotAMove("--".to_owned()).at(self.line_number));
        }
        Ok(())
    }
}

/// How a line stands to the game above it.
enum LineRelation {
    NewGame,
    /// The line fits both ways, so the lines after it decide.
    Unsure,
    SameGame,
}

/// A game whose lines are being joined.
struct JoinedLines<'a, G: RecordedGame> {
    game: RecordReferee<G>,
    first: MovesLine<'a>,
    /// How many moves and passes its lines have.
    length: usize,
    /// Whether the game is known to go on over more lines than one.
    is_wrapped: bool,
}

impl<G: RecordedGame> JoinedLines<'_, G> {
    fn relation_of(&self, line: &MovesLine, rules: &LineRules<G>) -> LineRelation {
        let runs_on = self.number_runs_on(line);
        // A remark such as `Best was d3` may be legal here, and is no move of the game.
        if line.is_doubtful() && !self.first.is_doubtful() && !runs_on {
            return LineRelation::NewGame;
        }
        // A game with no moves yet is a position, whose moves may be on the next line.
        let is_expected = runs_on || self.length == 0;
        match &rules.new_game {
            Some(start) => self.relation_by_legal_moves(line, start, is_expected, rules.is_book),
            None => self.relation_by_layout(line, is_expected, rules.is_book),
        }
    }

    /// Whether a line has the next move number, as `2. e6 f4` does below `1. f5 f6`.
    fn number_runs_on(&self, line: &MovesLine) -> bool {
        let Some(number) = line.move_number() else { return false };
        // Numbers count either moves or pairs of moves. Passes may be counted and not written.
        let turns = self.game.history.turns().len();
        let next_numbers = [self.length + 1, self.length / 2 + 1, turns + 1, turns / 2 + 1];
        self.first.move_number() == Some(1) && next_numbers.contains(&number)
    }

    fn numbers_start_again(&self, line: &MovesLine) -> bool {
        line.move_number() == Some(1) && self.length > 0
    }

    /// For Reversi: compares how far the line is legal in this game, and in one from `start`.
    fn relation_by_legal_moves(
        &self,
        line: &MovesLine,
        start: &G,
        is_expected: bool,
        is_book: bool,
    ) -> LineRelation {
        let legal_here = line.legal_length(self.game.clone());
        let legal_alone = line.legal_length(RecordReferee::new(start.clone()));
        let is_tie = legal_here == legal_alone;
        if legal_here < legal_alone || (is_tie && self.numbers_start_again(line)) {
            LineRelation::NewGame
        } else if is_expected || self.is_wrapped {
            LineRelation::SameGame
        } else if is_book || legal_here == 0 {
            LineRelation::NewGame
        } else if is_tie {
            LineRelation::Unsure
        } else {
            LineRelation::SameGame
        }
    }

    /// For Gomoku: a line joins if it is expected, or if the moves are written one below another.
    fn relation_by_layout(
        &self,
        line: &MovesLine,
        is_expected: bool,
        is_book: bool,
    ) -> LineRelation {
        let is_one_move_a_line = !is_book && self.first.length() == 1 && line.length() <= 1;
        let starts_again =
            self.numbers_start_again(line) || line.first_square() == self.first.first_square();
        if (is_expected || is_one_move_a_line) && !starts_again {
            LineRelation::SameGame
        } else {
            LineRelation::NewGame
        }
    }
}
