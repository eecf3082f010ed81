//! Which lines of a transcript make one game.
//!
//! A line joins the game above only on evidence. Its number runs on; or it follows a position;
//! or, in Reversi, it is legal for longer as part of that game than as a game of its own.

use crate::basics::reading::{Cursor, List, MoveOrPass, Position, Start, starts_tree_surely};
use crate::basics::{Numbering, Square, to_half_width};
use crate::tools::records::claim::Claim;
use crate::tools::records::errors::{BadRecord, Cause};
use crate::tools::records::referee::{Read, Recorded, Referee};

/// How the lines of one game are read.
pub(super) struct Style<G> {
    /// Where a line would start on its own, in a game whose rules refuse enough to be evidence.
    pub fresh: Option<G>,
    /// The size of the board, if its rows count from the bottom.
    pub rows_up: Option<u8>,
    /// Whether the lines are openings, which are too short to be wrapped.
    pub is_book: bool,
}

/// A line of moves. One that follows a position on its line may have none.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub list: Option<List<'a>>,
}

/// Takes the rest of a line, or as much of it as stands before a game of SGF or GGF.
/// A line that starts with `%` is a remark.
pub(crate) fn plain_line<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let start = *cursor;
    while cursor.take().is_some() {
        cursor.take_while(|c| c != '\n' && c != '(');
        if cursor.peek() != Some('(') || starts_tree_surely(*cursor) {
            break;
        }
    }
    Some(cursor.since(start))
        .filter(|line| !line.starts_with(|c| to_half_width(c) == '%'))
        .unwrap_or("")
}

impl<'a> Line<'a> {
    /// The next line of moves, unless another format or a position comes first.
    fn next(cursor: &mut Cursor<'a>) -> Option<Line<'a>> {
        loop {
            cursor.skip_blanks_and_remarks();
            cursor.peek().filter(|_| Start::at(*cursor).is_none())?;
            let (number, text) = (cursor.line, plain_line(cursor));
            if Position::find(text).is_some() {
                return None;
            } else if let Some(list) = List::find(text) {
                return Some(Line { number, text, list: Some(list) });
            }
        }
    }

    fn read_moves(&self, rows_up: Option<u8>) -> impl Iterator<Item = Result<MoveOrPass, Cause>> {
        self.list.iter().flat_map(List::read_moves).map(move |deed| match (deed?, rows_up) {
            (MoveOrPass::Play(square), Some(size)) => flipped(square, size).map(MoveOrPass::Play),
            (deed, _) => Ok(deed),
        })
    }

    fn length(&self) -> usize {
        self.read_moves(None).map_while(Result::ok).count()
    }

    fn first_square(&self) -> Option<Square> {
        self.list?.squares().next()
    }

    fn move_number(&self) -> Option<usize> {
        self.list?.number
    }

    fn is_doubtful(&self) -> bool {
        self.list.is_some_and(|list| list.is_doubtful)
    }

    fn play<G: Recorded>(&self, game: &mut Referee<G>, style: &Style<G>) -> Result<(), BadRecord> {
        // In Reversi the next move shows that one is missing. In Gomoku nothing would.
        let unchecked = self.list.filter(|_| style.fresh.is_none());
        if let Some(stray) = unchecked.and_then(|list| list.stray_number()) {
            return Err(Cause::from(stray).at(self.number));
        }
        if unchecked.is_some_and(|list| list.has_empty_turn()) {
            return Err(Cause::NotAMove("--".to_owned()).at(self.number));
        }
        self.read_moves(style.rows_up).try_for_each(|deed| game.take(self.number, None, deed))?;
        let last_word = self.text.split_whitespace().next_back();
        if let Some(result @ ("1-0" | "0-1" | "1/2-1/2")) = last_word {
            game.take_result(self.number, result, Claim::read(result, ""));
        }
        Ok(())
    }

    /// How many of the line's moves and passes `game` takes before it refuses one.
    fn legal_length<G: Recorded>(&self, mut game: Referee<G>) -> usize {
        self.read_moves(None).map_while(|deed| game.take(self.number, None, deed).ok()).count()
    }
}

/// The square whose row has this number on a board where rows count from the bottom.
pub(crate) fn flipped(square: Square, size: u8) -> Result<Square, Cause> {
    let row = (size - 1).checked_sub(square.row).filter(|_| square.column < size);
    let written = || Numbering::Club.write(square);
    row.map(|row| Square::new(row, square.column)).ok_or_else(|| Cause::NotOnBoard(written()))
}

/// How a line stands to the game above it.
#[derive(PartialEq, Eq)]
enum Tie {
    Apart,
    /// It fits both ways, so the lines after it decide.
    Unsure,
    Joined,
}

/// A game whose lines are being joined.
struct Joining<'a, G: Recorded> {
    game: Referee<G>,
    first: Line<'a>,
    /// The moves and passes on its lines.
    length: usize,
    /// Whether it is known to go on over more lines than one.
    is_wrapped: bool,
}

impl<G: Recorded> Joining<'_, G> {
    fn tie(&self, line: &Line, style: &Style<G>) -> Tie {
        // Numbers count either moves or pairs of moves. Passes may be counted and not written.
        let turns = self.game.history.turns().len();
        let next = [self.length + 1, self.length / 2 + 1, turns + 1, turns / 2 + 1];
        let is_numbered = self.first.move_number() == Some(1);
        let runs_on = is_numbered && line.move_number().is_some_and(|n| next.contains(&n));
        let is_announced = runs_on || self.length == 0;
        // A remark such as `Best was d3` may be legal here, and is no move of the game.
        let is_remark = line.is_doubtful() && !self.first.is_doubtful() && !runs_on;
        let is_first = line.move_number() == Some(1) && self.length > 0;
        if is_remark {
            return Tie::Apart;
        }
        let Some(fresh) = &style.fresh else {
            let is_column = !style.is_book && self.first.length() == 1 && line.length() <= 1;
            let starts_again = is_first || line.first_square() == self.first.first_square();
            return if (is_announced || is_column) && !starts_again {
                Tie::Joined
            } else {
                Tie::Apart
            };
        };
        let as_part = line.legal_length(self.game.clone());
        let alone = line.legal_length(Referee::new(fresh.clone()));
        let is_expected = is_announced || self.is_wrapped;
        if as_part < alone
            || (is_first && as_part == alone)
            || (!is_expected && (as_part == 0 || style.is_book))
        {
            Tie::Apart
        } else if as_part > alone || is_expected {
            Tie::Joined
        } else {
            Tie::Unsure
        }
    }
}

/// Reads the game that starts with the line `first`, and moves past any lines that carry it on.
pub(super) fn read_game<G: Recorded>(
    start: G,
    first: Line,
    cursor: &mut Cursor,
    style: &Style<G>,
) -> Read {
    let mut game = Referee::new(start);
    first.play(&mut game, style)?;
    if game.is_over() {
        return Ok(game.finish(first.number));
    }
    let mut joining =
        Joining { game: game.clone(), first, length: first.length(), is_wrapped: false };
    let mut ahead = *cursor;
    while let Some(line) = (!joining.game.is_over()).then(|| Line::next(&mut ahead)).flatten() {
        match joining.tie(&line, style) {
            Tie::Apart => break,
            Tie::Unsure => {}
            Tie::Joined => joining.is_wrapped = true,
        }
        joining.length += line.length();
        match line.play(&mut joining.game, style) {
            Ok(()) if joining.is_wrapped => (*cursor, game) = (ahead, joining.game.clone()),
            Ok(()) => {}
            Err(bad) if joining.is_wrapped => {
                *cursor = ahead;
                skip_to_next_game(cursor, &first, style);
                return Err(bad);
            }
            Err(_) => break,
        }
    }
    Ok(game.finish(first.number))
}

/// Moves past the rest of a wrapped game that has a fault, up to a line that opens another.
fn skip_to_next_game<G: Recorded>(cursor: &mut Cursor, first: &Line, style: &Style<G>) {
    let opens_game = |line: &Line| match &style.fresh {
        Some(fresh) => line.legal_length(Referee::new(fresh.clone())) >= 2,
        None => line.length() > 2 || line.first_square() == first.first_square(),
    };
    let mut ahead = *cursor;
    while Line::next(&mut ahead)
        .is_some_and(|line| line.move_number() != Some(1) && !opens_game(&line))
    {
        *cursor = ahead;
    }
}
