//! PSQ, the format of Piskvork and Gomocup: a header, `column,row,milliseconds` lines, a footer.

use super::claim::Claim;
use super::errors::Cause;
use super::record::{Assumed, CannotHold};
use super::referee::{Read, Referee};
use super::writing::moves_with_forbidden;
use crate::basics::reading::{Cursor, Deed, Position, Start, deeds, square_from_one, squeezed};
use crate::basics::{Ending, Game, History, Outcome, Side, capital, plain};
use crate::gomoku::Gomoku;

const HEADER: &str = "piskvorky";

/// What parts the numbers of a move. A spreadsheet may have changed the commas.
const SEPARATORS: [char; 3] = [',', ';', ' '];

/// Reads from a header up to the next game.
pub(super) fn read(cursor: &mut Cursor, assumed: &Assumed) -> Read {
    let (line, header) = (cursor.line, cursor.rest_of_line());
    let mut body = *cursor;
    // The footer names the rule, so it is read before the moves.
    let footer = Footer::read(lines(cursor));
    let start = read_header(header).map_err(|cause| cause.at(line))?;
    let rule = footer.result.as_ref().map(|result| (result.line, result.rule.as_str()));
    let mut referee = Referee::under(start, rule, assumed);
    for (line, text) in lines(&mut body).take_while(|&(line, _)| line <= footer.last_move) {
        referee.take(line, None, read_move(text))?;
    }
    footer.give_result(&mut referee);
    Ok(referee.finish(line))
}

/// The lines of a game after its header, with their numbers.
fn lines<'a>(cursor: &mut Cursor<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    std::iter::from_fn(|| {
        cursor.skip_blanks_and_remarks();
        let in_game = cursor.peek().is_some() && !starts_game(*cursor);
        in_game.then(|| (cursor.line, cursor.rest_of_line().trim_end()))
    })
}

/// Whether another game starts here, in any format.
fn starts_game(cursor: Cursor) -> bool {
    let line = { cursor }.rest_of_line();
    match Start::at(cursor) {
        // A footer may name a player `piskvorky.exe`, so a header needs its size too.
        Some(Start::Psq) => plain(line).contains([',', ';']),
        Some(_) => true,
        None if !line.contains(char::is_alphabetic) => false,
        None => {
            let is_whole = |text| deeds(text).all(|deed| deed.is_ok());
            let is_list = |text| is_whole(text) && deeds(text).nth(1).is_some();
            line.split([' ', ':']).chain([line]).any(is_list) || Position::find(line).is_some()
        }
    }
}

/// Reads `Piskvorky 20x20, 11:11, 0`. What follows the size is about the players.
fn read_header(header: &str) -> Result<Gomoku, Cause> {
    let text = squeezed(header);
    let mut cursor = Cursor::new(&text);
    cursor.eat(HEADER);
    match (cursor.number(), cursor.eat("x") || cursor.eat("×"), cursor.number()) {
        (Some(columns), true, Some(rows)) if columns == rows => {
            Gomoku::new(rows).map_err(Cause::Size)
        }
        (Some(columns), true, Some(rows)) => Err(Cause::NotSquare(columns, rows)),
        _ => Err(Cause::NotASize(header.to_owned())),
    }
}

/// What follows the moves: the players' names, a code, and Gomocup's line such as `2,Standard1`.
#[derive(Default)]
struct Footer {
    /// The line of the last move, or of the last thing that is meant as one.
    last_move: usize,
    result: Option<ResultLine>,
    /// The line on which qipan says how the game ended early.
    ending: Option<(usize, Ending)>,
}

struct ResultLine {
    line: usize,
    /// 1 or 2 for a player, 0 for a draw, and -1 for no result.
    winner: i8,
    /// The tournament, which is called after its rule.
    rule: String,
}

impl Footer {
    fn read<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Footer {
        let (mut footer, mut bare_number) = (Footer::default(), None);
        for (line, text) in lines {
            let text = plain(text);
            let (first, rest) = text.split_once([',', ';']).unwrap_or((&text, ""));
            let rule = rest.trim_matches(SEPARATORS);
            let is_name = rule.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3;
            if let (Ok(winner @ -1..=2), true) = (first.trim().parse(), is_name) {
                footer.result = Some(ResultLine { line, winner, rule: rule.to_owned() });
            } else if let Some(ending) = read_ending(&text) {
                footer.ending = Some((line, ending));
            } else if is_meant_as_move(text.trim_end_matches(';')) {
                footer.last_move = line;
            } else if let (Some(before), "-1") = (bare_number, text.as_str()) {
                // The code comes once, so that was a move without its comma.
                footer.last_move = before;
            }
            bare_number = text.parse::<u32>().is_ok_and(|number| number > 10).then_some(line);
        }
        footer
    }

    /// Gomocup's numbers for the players are exchanged after some openings. But an engine that
    /// loses an unfinished game has failed to move, so the loser is the side to move.
    fn give_result(&self, referee: &mut Referee<Gomoku>) {
        let history = &referee.history;
        let (line, written, ending) = match (self.ending, &self.result) {
            (Some((line, ending)), _) => (line, ending.write(), ending),
            (None, Some(ResultLine { line, winner, .. })) => {
                let ending = match (winner, history.outcome()) {
                    (0, _) => Ending::Stated(Outcome::Draw),
                    (-1, _) | (_, Some(Outcome::Win(_))) => return,
                    _ => Ending::Forfeited(history.now().turn()),
                };
                (*line, winner.to_string(), ending)
            }
            (None, None) => return,
        };
        referee.take_result(line, &written, Claim::Ended(ending, None));
    }
}

/// Reads qipan's own words, such as `white resigned`.
fn read_ending(line: &str) -> Option<Ending> {
    const LONGEST: usize = 40;
    (line.len() < LONGEST).then(|| Ending::read(line, Gomoku::SIDES))?
}

/// Whether a line in its plain form is a move or a mistyped one, and not a name or a code.
fn is_meant_as_move(line: &str) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    let mut cursor = Cursor::new(line.trim_start_matches('-'));
    let (number, after) = (cursor.number(), cursor.rest().trim_end());
    let is_pair = after.trim_start_matches([',', ';', ' ', '.', ':']).starts_with(char::is_numeric);
    match number {
        Some(_) if after.starts_with(',') => is_pair || letters <= 2 || after[1..].contains(','),
        Some(1..100) if !after.is_empty() && !line.starts_with('-') => is_pair || letters <= 2,
        _ if line.contains([',', ';']) => letters <= 2 && line.contains(char::is_numeric),
        _ => line.starts_with(|c| matches!(c, 'a'..='o')) && deeds(line).all(|deed| deed.is_ok()),
    }
}

/// Reads `column,row` from 1, with or without a time after it.
fn read_move(line: &str) -> Result<Deed, Cause> {
    let text = plain(line);
    // Spaces part the numbers only where nothing else does.
    let text = if text.contains([',', ';']) { squeezed(&text) } else { text };
    let fields = text.trim_end_matches(SEPARATORS).splitn(4, SEPARATORS);
    let numbers: Result<Vec<i64>, _> = fields.map(str::parse).collect();
    let Ok([column, row] | [column, row, _]) = numbers.as_deref() else {
        return Err(Cause::NotAMove(line.to_owned()));
    };
    let index = |number: &i64| usize::try_from(*number).unwrap_or(0);
    let square = square_from_one(index(row), index(column));
    square.map(Deed::Play).ok_or_else(|| Cause::NotOnBoard(format!("{column},{row}")))
}

/// Writes a game between two people (`0:0`), with no times, to be shown at its end (`-1`).
pub(super) fn write(game: &History<Gomoku>) -> Result<String, CannotHold> {
    let board = game.start().board();
    if !board.is_empty() {
        return Err(CannotHold::SetUp);
    } else if game.start().turn() != Side::Black {
        return Err(CannotHold::WhiteFirst);
    }
    let mut text = format!("Piskvorky {0}x{0}, 0:0, 0\n", board.size());
    for square in moves_with_forbidden(game) {
        text += &format!("{},{},0\n", square.column + 1, square.row + 1);
    }
    let winner = match game.outcome() {
        Some(Outcome::Win(Side::Black)) => 1,
        Some(Outcome::Win(_)) => 2,
        Some(Outcome::Draw) => 0,
        None => -1,
    };
    text += &format!("-1\n{winner},{}\n", capital(&game.start().rule().to_string()));
    text.extend(game.ended.map(|ending| ending.write() + "\n"));
    Ok(text)
}
