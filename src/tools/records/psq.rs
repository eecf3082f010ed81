//! PSQ, the format of Piskvork and Gomocup: a header, `column,row,milliseconds` lines, a footer.

use super::claim::Claim;
use super::errors::Cause;
use super::info::{clean, game_info};
use super::record::{Assumed, CannotHold};
use super::referee::{Read, Referee};
use super::writing::{Written, info_to_write, moves_with_forbidden, variation_left_out};
use crate::basics::reading::{
    Cursor, MoveOrPass, Position, Start, read_moves, square_from_one, squeezed,
};
use crate::basics::{Ending, Game, GameInfo, GameRecord, Outcome, Side, Square, normalise};
use crate::gomoku::{Gomoku, Illegal};
use crate::system::text::capital;

const HEADER: &str = "piskvorky";

/// What parts the numbers of a move. A spreadsheet may have changed the commas.
const SEPARATORS: [char; 3] = [',', ';', ' '];

/// Piskvork takes a player whose line starts so for a person, and any other for a program to run.
const PERSON: &str = "homo-";

/// The labels of qipan's own lines at the end of a file, which Piskvork does not read.
const INFO_LABELS: [&str; 4] = ["black player:", "white player:", "event:", "date:"];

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
        let Err(bad) = referee.take(line, None, read_move(text)) else { continue };
        // Gomocup keeps the illegal move by which an engine lost.
        let is_illegal = matches!(
            bad.cause,
            Cause::NotOnBoard(_) | Cause::Gomoku(Illegal::Occupied(_) | Illegal::OffBoard(..))
        );
        if !is_illegal || line != footer.last_move || !footer.has_loser() || referee.is_over() {
            return Err(bad);
        }
        referee.history.ended = Some(Ending::Forfeited(referee.history.now().turn()));
    }
    // The header ends in 1 if the player who is named second started.
    referee.info = footer.info(squeezed(header).ends_with(",1"));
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
    if read_info_line(line).is_some() {
        return false;
    }
    match Start::at(cursor) {
        // A footer may name a player `piskvorky.exe`, so a header needs its size too.
        Some(Start::Psq) => normalise(line).contains([',', ';']),
        Some(_) => true,
        None if !line.contains(char::is_alphabetic) => false,
        None => {
            let is_whole = |text| read_moves(text).all(|deed| deed.is_ok());
            let is_list = |text| is_whole(text) && read_moves(text).nth(1).is_some();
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
struct Footer<'a> {
    /// The line of the last move, or of the last thing that is meant as one.
    last_move: usize,
    result: Option<ResultLine>,
    /// The line on which qipan says how the game ended early.
    ending: Option<(usize, Ending)>,
    /// The first two lines after the moves. In a tournament's file they name the players.
    first_lines: Vec<&'a str>,
    /// The text after each of [`INFO_LABELS`].
    own_info: [&'a str; 4],
}

struct ResultLine {
    line: usize,
    /// 1 or 2 for a player, 0 for a draw, and -1 for no result.
    winner: i8,
    /// The tournament, which is called after its rule.
    rule: String,
}

impl<'a> Footer<'a> {
    fn read(lines: impl Iterator<Item = (usize, &'a str)>) -> Footer<'a> {
        let (mut footer, mut bare_number) = (Footer::default(), None);
        for (line, written) in lines {
            if let Some((index, value)) = read_info_line(written) {
                footer.own_info[index] = value;
                continue;
            }
            if footer.first_lines.len() < 2 {
                footer.first_lines.push(written.trim_end_matches([',', ';']));
            }
            let text = normalise(written);
            let (first, rest) = text.split_once([',', ';']).unwrap_or((&text, ""));
            let rule = rest.trim_matches(SEPARATORS);
            let is_name = rule.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3;
            if let (Ok(winner @ -1..=2), true) = (first.trim().parse(), is_name) {
                footer.result = Some(ResultLine { line, winner, rule: rule.to_owned() });
            } else if let Some(ending) = read_ending(&text) {
                footer.ending = Some((line, ending));
            } else if is_meant_as_move(text.trim_end_matches(';')) {
                footer.last_move = line;
                footer.first_lines.clear();
            } else if let (Some(before), "-1") = (bare_number, text.as_str()) {
                // The code comes once, so that was a move without its comma.
                footer.last_move = before;
            }
            bare_number = text.parse::<u32>().is_ok_and(|number| number > 10).then_some(line);
        }
        footer
    }

    /// The two lines that name the players, if the footer starts with them and not with a code.
    fn player_lines(&self) -> Option<[&'a str; 2]> {
        let [first, second] = self.first_lines[..] else { return None };
        let is_name = |line: &str| line.contains(char::is_alphabetic) && !line.contains(',');
        (is_name(first) && is_name(second)).then_some([first, second])
    }

    /// Whether the footer says that somebody lost, or is a tournament's and states no result.
    fn has_loser(&self) -> bool {
        match &self.result {
            Some(result) => result.winner > 0,
            None => self.player_lines().is_some(),
        }
    }

    fn info(&self, second_player_started: bool) -> GameInfo {
        let [black, white, event, date] = self.own_info;
        let mut info = game_info(black, white, event, date);
        if let (Some(lines), "", "") = (self.player_lines(), black, white) {
            info.players.0 = lines.map(player_name);
            if second_player_started {
                info.players.0.swap(0, 1);
            }
        }
        info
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

/// The name on a player's line: a program's file, or nothing for a person.
pub(super) fn player_name(line: &str) -> String {
    if is_person(line) { String::new() } else { clean(line) }
}

pub(super) fn is_person(line: &str) -> bool {
    Cursor::new(line).eat(PERSON)
}

/// Reads a line such as `Event: Spring cup`, and gives its place in [`INFO_LABELS`] and its text.
fn read_info_line(line: &str) -> Option<(usize, &str)> {
    let mut cursor = Cursor::new(line);
    let index = INFO_LABELS.iter().position(|label| cursor.eat(label))?;
    Some((index, cursor.rest()))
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
        _ => {
            line.starts_with(|c| matches!(c, 'a'..='o'))
                && read_moves(line).all(|deed| deed.is_ok())
        }
    }
}

/// Reads `column,row` from 1.
fn read_move(line: &str) -> Result<MoveOrPass, Cause> {
    read_column_and_row(line, 1)
}

/// Reads `column,row`, with or without a time after it. Both count from `first`.
pub(super) fn read_column_and_row(line: &str, first: i64) -> Result<MoveOrPass, Cause> {
    let text = normalise(line);
    // Spaces part the numbers only where nothing else does.
    let text = if text.contains([',', ';']) { squeezed(&text) } else { text };
    let fields = text.trim_end_matches(SEPARATORS).splitn(4, SEPARATORS);
    let numbers: Result<Vec<i64>, _> = fields.map(str::parse).collect();
    let Ok([column, row] | [column, row, _]) = numbers.as_deref() else {
        return Err(Cause::NotAMove(line.to_owned()));
    };
    let from_one = |number: &i64| usize::try_from(number.saturating_add(1 - first)).unwrap_or(0);
    let square = square_from_one(from_one(row), from_one(column));
    square.map(MoveOrPass::Play).ok_or_else(|| Cause::NotOnBoard(format!("{column},{row}")))
}

/// Writes a game between two people (`0:0`), with no times, to be shown at its end (`-1`).
/// Their names never go on the players' lines, where Piskvork would take them for programs.
pub(super) fn write(record: &GameRecord<Gomoku>) -> Result<Written, CannotHold> {
    let (game, info) = (&record.history, info_to_write(record));
    let board = game.start().board();
    if !board.is_empty() {
        return Err(CannotHold::SetUp);
    } else if game.start().turn() != Side::Black {
        return Err(CannotHold::WhiteFirst);
    } else if game.moves().contains(&Square::PASS) {
        return Err(CannotHold::Pass);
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
    text += &format!("{PERSON}1\n{PERSON}2\n-1\n");
    text += &format!("{winner},{}\n", capital(&game.start().rule().to_string()));
    if let Some(ending) = game.ended {
        text += &format!("{}\n", ending.write());
    }
    let [black, white] = &info.players.0;
    for (label, value) in INFO_LABELS.into_iter().zip([black, white, &info.event, &info.date]) {
        if !value.is_empty() {
            text += &format!("{} {value}\n", capital(label));
        }
    }
    Ok(Written { text, left_out: variation_left_out(record, false) })
}
