//! PSQ, the format of Piskvork and Gomocup: a header, `column,row,milliseconds` lines, a footer.

use super::errors::{BadRecord, Cause};
use super::info::{clean, game_info};
use super::record::{Assumed, CannotHold};
use super::referee::{ParseResult, RecordReferee};
use super::result::StatedResult;
use super::writing::{WrittenRecord, info_to_write, moves_with_forbidden, variation_left_out};
use crate::basics::reading::{
    Cursor, FormatMark, MoveOrPass, WrittenPosition, count_if_only_moves, square_from_one,
    without_blanks,
};
use crate::basics::{Ending, Game, GameInfo, GameRecord, Outcome, Side, Square, normalise};
use crate::gomoku::{Gomoku, Illegal};
use crate::system::text::capital;

const HEADER: &str = "piskvorky";

/// What separates the numbers of a move. A spreadsheet may have changed the commas.
const SEPARATORS: [char; 3] = [',', ';', ' '];

/// Piskvork takes a player whose line starts with this for a person, and any other for a program.
const PERSON: &str = "homo-";

/// The labels of qipan's own lines at the end of a file, which Piskvork does not read.
const INFO_LABELS: [&str; 4] = ["black player:", "white player:", "event:", "date:"];

/// Reads from a header up to the next game.
pub(super) fn read(cursor: &mut Cursor, assumed: &Assumed) -> ParseResult {
    let header_line = cursor.line;
    let header = cursor.rest_of_line();
    let body = *cursor;
    // The footer names the rule, so it is read before the moves.
    let footer = Footer::read(cursor);
    let start = read_header(header).map_err(|cause| cause.at(header_line))?;
    let rule = footer.result.as_ref().map(|result| (result.line, result.rule.as_str()));
    let mut referee = RecordReferee::for_gomoku(start, rule, assumed);
    play_moves(body, &footer, &mut referee)?;
    // The header ends in 1 if the player who is named second started.
    referee.info = footer.info(without_blanks(header).ends_with(",1"));
    footer.give_result(&mut referee);
    Ok(referee.finish(header_line))
}

/// Plays every line up to the footer. Gomocup keeps the illegal move by which an engine lost, so
/// such a last move is a forfeit.
fn play_moves(
    mut cursor: Cursor,
    footer: &Footer,
    referee: &mut RecordReferee<Gomoku>,
) -> Result<(), BadRecord> {
    while let Some((line, text)) = next_line(&mut cursor) {
        if line > footer.last_move_line {
            break;
        }
        if let Err(bad) = referee.take_move(line, None, read_column_and_row(text, 1)) {
            let is_illegal = matches!(
                bad.cause,
                Cause::NotOnBoard(_) | Cause::Gomoku(Illegal::Occupied(_) | Illegal::OffBoard(..))
            );
            let is_losing_move = line == footer.last_move_line && footer.has_loser();
            if !is_illegal || !is_losing_move || referee.is_over() {
                return Err(bad);
            }
            referee.history.ended = Some(Ending::Forfeited(referee.history.now().turn()));
        }
    }
    Ok(())
}

/// Takes the next line with its number, unless another game starts there.
fn next_line<'a>(cursor: &mut Cursor<'a>) -> Option<(usize, &'a str)> {
    cursor.skip_blanks_and_remarks();
    if starts_game(*cursor) { None } else { cursor.next_line() }
}

/// Whether another game starts here, in any format.
fn starts_game(cursor: Cursor) -> bool {
    let line = cursor.peek_line();
    if read_info_line(line).is_some() {
        return false;
    }
    match FormatMark::at(cursor) {
        // A footer may name a player `piskvorky.exe`, so a header needs its size too.
        Some(FormatMark::Psq) => normalise(line).contains([',', ';']),
        Some(_) => true,
        None if !line.contains(char::is_alphabetic) => false,
        None => {
            is_list_of_moves(line)
                || line.split([' ', ':']).any(is_list_of_moves)
                || WrittenPosition::find(line).is_some()
        }
    }
}

fn is_list_of_moves(text: &str) -> bool {
    count_if_only_moves(text).is_some_and(|count| count >= 2)
}

/// Reads `Piskvorky 20x20, 11:11, 0`. What follows the size is about the players.
fn read_header(header: &str) -> Result<Gomoku, Cause> {
    let text = without_blanks(header);
    let mut cursor = Cursor::new(&text);
    cursor.eat(HEADER);
    let columns = cursor.number();
    let has_cross = cursor.eat("x") || cursor.eat("×");
    let rows = cursor.number();
    match (columns, rows) {
        (Some(columns), Some(rows)) if has_cross && columns == rows => {
            Gomoku::new(rows).map_err(Cause::Size)
        }
        (Some(columns), Some(rows)) if has_cross => Err(Cause::NotSquare(columns, rows)),
        _ => Err(Cause::NotASize(header.to_owned())),
    }
}

/// What follows the moves: the players' names, a code, and Gomocup's line such as `2,Standard1`.
#[derive(Default)]
struct Footer<'a> {
    /// The line of the last move, or of the last thing that is meant as one.
    last_move_line: usize,
    result: Option<ResultLine>,
    /// The line on which qipan says how the game ended early.
    ending: Option<(usize, Ending)>,
    /// The first two lines after the moves. In a tournament's file they name the players.
    first_lines: Vec<&'a str>,
    /// The text after each of [`INFO_LABELS`].
    own_info: [&'a str; 4],
}

/// Gomocup's line such as `2,Standard1`.
struct ResultLine {
    line: usize,
    /// 1 or 2 for a player, 0 for a draw, and -1 for no result.
    winner: i8,
    /// The tournament, which is called after its rule.
    rule: String,
}

impl<'a> Footer<'a> {
    /// Reads all the lines of a game after its header, to find where the moves end.
    fn read(cursor: &mut Cursor<'a>) -> Footer<'a> {
        let mut footer = Footer::default();
        // The line before this one, if it is only a number such as `87`.
        let mut bare_number_line = None;
        while let Some((line, written)) = next_line(cursor) {
            if let Some((index, value)) = read_info_line(written) {
                footer.own_info[index] = value;
                continue;
            }
            if footer.first_lines.len() < 2 {
                footer.first_lines.push(written.trim_end_matches([',', ';']));
            }
            let text = normalise(written);
            if let Some(result) = read_result_line(line, &text) {
                footer.result = Some(result);
            } else if let Some(ending) = read_ending(&text) {
                footer.ending = Some((line, ending));
            } else if is_meant_as_move(text.trim_end_matches(';')) {
                footer.last_move_line = line;
                footer.first_lines.clear();
            } else if text == "-1" {
                // A footer has only this one code, so a number above it is a move without its comma.
                footer.last_move_line = bare_number_line.unwrap_or(footer.last_move_line);
            }
            let is_bare_number = text.parse::<u32>().is_ok_and(|number| number > 10);
            bare_number_line = if is_bare_number { Some(line) } else { None };
        }
        footer
    }

    /// The two lines that name the players, if the footer starts with them and not with a code.
    fn player_lines(&self) -> Option<[&'a str; 2]> {
        let [first, second] = self.first_lines[..] else { return None };
        let is_name = |line: &str| line.contains(char::is_alphabetic) && !line.contains(',');
        if is_name(first) && is_name(second) { Some([first, second]) } else { None }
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
        if !black.is_empty() || !white.is_empty() {
            return info;
        }
        if let Some([first, second]) = self.player_lines() {
            info.players.0 = [player_name(first), player_name(second)];
            if second_player_started {
                info.players.0.swap(0, 1);
            }
        }
        info
    }

    /// Tells the referee of the result, once the moves are made.
    fn give_result(&self, referee: &mut RecordReferee<Gomoku>) {
        if let Some((line, ending)) = self.ending {
            referee.take_result(line, &ending.write(), StatedResult::Ended(ending, None));
            return;
        }
        let Some(ResultLine { line, winner, .. }) = self.result else { return };
        let has_winner = matches!(referee.history.outcome(), Some(Outcome::Win(_)));
        let ending = if winner == 0 {
            Ending::Stated(Outcome::Draw)
        } else if winner == -1 || has_winner {
            return;
        } else {
            // Gomocup's numbers for the players are exchanged after some openings. But an engine
            // that loses an unfinished game has failed to move, so the loser is the side to move.
            Ending::Forfeited(referee.history.now().turn())
        };
        referee.take_result(line, &winner.to_string(), StatedResult::Ended(ending, None));
    }
}

/// Reads a line such as `2,standard1`. Three letters after the comma tell it from a move.
fn read_result_line(line: usize, text: &str) -> Option<ResultLine> {
    let (winner, rest) = text.split_once([',', ';'])?;
    let winner = winner.trim().parse().ok()?;
    let rule = rest.trim_matches(SEPARATORS);
    let letters = rule.chars().take(3).filter(|c| c.is_alphabetic()).count();
    if (-1..=2).contains(&winner) && letters == 3 {
        Some(ResultLine { line, winner, rule: rule.to_owned() })
    } else {
        None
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
    if line.len() < LONGEST { Ending::read(line, Gomoku::SIDES) } else { None }
}

/// Whether a line in its normal form is a move or a mistyped one, and not a name or a code.
fn is_meant_as_move(line: &str) -> bool {
    let has_few_letters = line.matches(char::is_alphabetic).count() <= 2;
    let mut cursor = Cursor::new(line.trim_start_matches('-'));
    if let Some(number) = cursor.number() {
        let after = cursor.rest().trim_end();
        let second_field = after.trim_start_matches([',', ';', ' ', '.', ':']);
        let has_second_number = second_field.starts_with(char::is_numeric);
        if let Some(after_comma) = after.strip_prefix(',') {
            // As in `8,7`, `8,q` and `8,oops,0`.
            return has_second_number || has_few_letters || after_comma.contains(',');
        }
        if (1..100).contains(&number) && !after.is_empty() && !line.starts_with('-') {
            // As in `8 7` and `8q7`.
            return has_second_number || has_few_letters;
        }
    }
    if line.contains([',', ';']) {
        // As in `q,7,0`.
        has_few_letters && line.contains(char::is_numeric)
    } else {
        // As in `h8`, which is a move in another notation.
        line.starts_with(|c| matches!(c, 'a'..='o')) && count_if_only_moves(line).is_some()
    }
}

/// Reads `column,row`, with or without a time after it. Both count from `first`.
pub(super) fn read_column_and_row(line: &str, first: i64) -> Result<MoveOrPass, Cause> {
    let text = normalise(line);
    // Spaces separate the numbers only where nothing else does.
    let text = if text.contains([',', ';']) { without_blanks(&text) } else { text };
    let not_a_move = || Cause::NotAMove(line.to_owned());
    let mut numbers: Vec<i64> = Vec::new();
    for field in text.trim_end_matches(SEPARATORS).splitn(4, SEPARATORS) {
        numbers.push(field.parse().map_err(|_| not_a_move())?);
    }
    let ([column, row] | [column, row, _]) = numbers[..] else { return Err(not_a_move()) };
    // A negative number becomes 0, which is on no board.
    let from_one = |number: i64| usize::try_from(number.saturating_add(1 - first)).unwrap_or(0);
    match square_from_one(from_one(row), from_one(column)) {
        Some(square) => Ok(MoveOrPass::Play(square)),
        None => Err(Cause::NotOnBoard(format!("{column},{row}"))),
    }
}

/// Writes a game between two people (`0:0`), with no times, to be shown at its end (`-1`).
/// Their names never go on the players' lines, where Piskvork would take them for programs.
pub(super) fn write(record: &GameRecord<Gomoku>) -> Result<WrittenRecord, CannotHold> {
    let game = &record.history;
    let info = info_to_write(record);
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
    Ok(WrittenRecord { text, left_out: variation_left_out(record, false) })
}
