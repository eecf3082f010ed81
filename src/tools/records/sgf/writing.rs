//! Writing a game as SGF.

use crate::basics::{
    Board, Ending, Game, GameInfo, GameRecord, History, Outcome, Side, Square, first_side,
    to_half_width,
};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;
use crate::reversi::rules::final_lead;
use crate::system::text::capital;
use crate::tools::records::record::CannotHold;
use crate::tools::records::tree::letter;
use crate::tools::records::writing::{
    WrittenRecord, info_to_write, moves_with_forbidden, variation_left_out, variation_to_write,
    write_square,
};

/// Keeps a written line within 80 columns.
const MOVES_A_LINE: usize = 12;

/// A pass is an empty move, `B[]`.
pub(crate) fn write_gomoku(record: &GameRecord<Gomoku>) -> WrittenRecord {
    let game = &record.history;
    let board = game.start().board();
    let first = game.start().turn();
    let mut text = header(4, board);
    text += &format!("RU[{}]", capital(&game.start().rule().to_string()));
    text += &result(game, "");
    text += &info_properties(&info_to_write(record));
    text += &set_up(board, first, letter_pair);
    let main_line = gomoku_nodes(first, &moves_with_forbidden(game));
    let variation = variation_to_write(record);
    match variation {
        Some((line, shared)) => {
            text += &fork(&main_line, &gomoku_nodes(first, line.moves()), shared)
        }
        None => text += &in_lines(&main_line),
    }
    WrittenRecord { text: text + ")\n", left_out: variation_left_out(record, variation.is_some()) }
}

/// Squares are written `f5` and a pass `PA`, and the start is always set up.
pub(crate) fn write_reversi(record: &GameRecord<Reversi>) -> Result<WrittenRecord, CannotHold> {
    let game = &record.history;
    let board = game.start().board();
    if board.is_empty() {
        return Err(CannotHold::NoDiscs);
    }
    let lead = final_lead(game.now().board(), Side::Black).abs();
    let mut text = header(2, board);
    text += &result(game, &lead.to_string());
    text += &info_properties(&info_to_write(record));
    text += &set_up(board, first_side(game.start()), letter_and_number);
    let variation = variation_to_write(record);
    match variation {
        Some((line, shared)) => {
            let shared_with_passes = game.up_to(shared).turns().len();
            text += &fork(&reversi_nodes(game), &reversi_nodes(line), shared_with_passes);
        }
        None => text += &in_lines(&reversi_nodes(game)),
    }
    Ok(WrittenRecord {
        text: text + ")\n",
        left_out: variation_left_out(record, variation.is_some()),
    })
}

fn letter_pair(square: Square) -> String {
    format!("{}{}", Square::letter(square.column), Square::letter(square.row))
}

fn letter_and_number(square: Square) -> String {
    write_square(square).to_lowercase()
}

/// A node for each move, such as `;B[hh]`.
fn gomoku_nodes(first: Side, moves: &[Square]) -> Vec<String> {
    let mut nodes = Vec::new();
    let mut side = first;
    for &square in moves {
        let value = if square == Square::PASS { String::new() } else { letter_pair(square) };
        nodes.push(format!(";{}[{value}]", letter(side)));
        side = !side;
    }
    nodes
}

/// A node for each move and each forced pass.
fn reversi_nodes(game: &History<Reversi>) -> Vec<String> {
    let mut nodes = Vec::new();
    for (side, made) in game.turns() {
        let value = made.map_or("PA".to_owned(), letter_and_number);
        nodes.push(format!(";{}[{value}]", letter(side)));
    }
    nodes
}

/// The players, event and date, as far as they are known.
fn info_properties(info: &GameInfo) -> String {
    let [black, white] = &info.players.0;
    let mut text = String::new();
    for (name, value) in [("PB", black), ("PW", white), ("EV", &info.event), ("DT", &info.date)] {
        if !value.is_empty() {
            text += &format!("\n{name}[{}]", escape(value));
        }
    }
    text
}

/// SGF needs only `]` and `\` escaped. With `[` too, no name can look like the start of a game.
fn escape(value: &str) -> String {
    let mut text = String::new();
    for c in value.chars() {
        if matches!(c, ']' | '\\') || to_half_width(c) == '[' {
            text.push('\\');
        }
        text.push(c);
    }
    text
}

/// The first properties. SGF numbers its games: 2 is Reversi, and 4 is Gomoku.
fn header(game: u8, board: &Board) -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!("(;FF[4]GM[{game}]CA[UTF-8]AP[qipan:{version}]SZ[{}]", board.size())
}

/// `margin` follows the winner of a game that was played to its end.
fn result<G: Game>(game: &History<G>, margin: &str) -> String {
    let how = match game.ended {
        _ if game.now().outcome().is_some() => margin,
        Some(Ending::Resigned(_)) => "R",
        Some(Ending::TimedOut(_)) => "T",
        Some(Ending::Forfeited(_) | Ending::Forbidden(..)) => "F",
        Some(Ending::Agreed | Ending::Stated(_)) | None => "",
    };
    match game.outcome() {
        Some(Outcome::Win(winner)) => format!("RE[{}+{how}]", letter(winner)),
        Some(Outcome::Draw) => "RE[0]".to_owned(),
        None => String::new(),
    }
}

/// The stones of the start position, and the side that starts if that is not the usual one.
fn set_up(board: &Board, first: Side, write: impl Fn(Square) -> String) -> String {
    let mut text = String::new();
    for side in [Side::Black, Side::White] {
        if board.count(side) > 0 {
            text += &format!("\nA{}", letter(side));
        }
        for square in board.squares() {
            if board.at(square) == Some(side) {
                text += &format!("[{}]", write(square));
            }
        }
    }
    if !board.is_empty() || first != Side::Black {
        text += &format!("PL[{}]", letter(first));
    }
    text
}

/// The `shared` nodes of two lines of play, and then the rest of each in brackets.
fn fork(main_line: &[String], variation: &[String], shared: usize) -> String {
    let trunk = in_lines(&main_line[..shared]);
    let first_branch = in_lines(&main_line[shared..]);
    let second_branch = in_lines(&variation[shared..]);
    format!("{trunk}\n({})\n({})", first_branch.trim_start(), second_branch.trim_start())
}

/// Nodes in lines of text, each of which starts with a line end.
fn in_lines(nodes: &[String]) -> String {
    let mut text = String::new();
    for line in nodes.chunks(MOVES_A_LINE) {
        text.push('\n');
        text += &line.concat();
    }
    text
}
