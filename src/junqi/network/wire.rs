//! The messages of the protocol, and their form as datagrams in both of the coursework's dialects.

use crate::basics::{BySide, Locale, Say, Side, Square, tr};
use crate::junqi::layout::{CELLS, Layout};
use crate::junqi::piece::ARMY_SIZE;
use crate::junqi::variant::{BoardKind, Variant};
use crate::system::file;

/// The index that stands for no piece.
const NO_PIECE: u8 = 101;
/// Starts the last field, by which two copies of qipan know each other. The 1 is its version.
const STAMP: &str = "qipan,1,";
/// A fixed field before the stamp. It is part of the format, and says nothing that varies.
const BEFORE_STAMP: &str = "keeps";

/// How a peer spells its datagrams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// The course report's: UTF-8, with commas in a move.
    Report,
    /// The original program's: UTF-16LE, with `|` in a move.
    Original,
}

/// A square as the receiver sees it from the bottom, and the index of the piece there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct WireSquare {
    pub square: Square,
    pub index: Option<u8>,
}

/// What the host sets for both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GameTerms {
    pub variant: Variant,
    pub open: bool,
}

/// Identifies a game in progress. A guest shows it to come back after a break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticket {
    /// The session in which the game began, which only its two players know.
    pub secret: u64,
    /// A hash that tells one game from another, and shows a changed layout or rule.
    pub fingerprint: u64,
}

impl Ticket {
    pub(super) fn new(secret: u64, terms: GameTerms, layouts: BySide<Layout>) -> Ticket {
        let Variant { board, flying_bombs, draw_after } = terms.variant;
        let open = terms.open;
        let red = layouts[Side::Red].one_line();
        let green = layouts[Side::Green].one_line();
        let text = format!("{secret} {board} {flying_bombs} {draw_after} {open} {red} {green}");

        // The 64-bit FNV-1a hash.
        let mut fingerprint: u64 = 0xCBF2_9CE4_8422_2325;
        for byte in text.bytes() {
            fingerprint = (fingerprint ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        }
        Ticket { secret, fingerprint }
    }
}

/// What one datagram says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Message {
    // The coursework's messages.
    Join,
    BeginLayout,
    Layout(Vec<WireSquare>),
    /// The target with the piece left there, and the start with the piece that moved.
    Move {
        to: WireSquare,
        from: WireSquare,
    },
    /// The winner, if the datagram names one.
    Over(Option<Side>),
    Reset,

    // The messages that only two copies of qipan exchange.
    /// The host accepts a guest for a new game.
    Welcome(GameTerms),
    Leave,
    /// Every message with a lower sequence number than this datagram's has arrived.
    Ack,
    /// A guest asks to go on with a game.
    Rejoin(Ticket),
    /// The host accepts a `Rejoin`.
    Resume,
    /// The host turns a guest away, with the fingerprint of any game that it waits to go on with.
    Busy(Option<u64>),
    /// The host does not know this session.
    Lost,
    /// The sender is being stopped, and has kept the game.
    Away,
}

impl Message {
    /// Whether the message belongs to the game, and so must arrive once and in order.
    pub fn is_numbered(&self) -> bool {
        use Message::*;
        matches!(self, BeginLayout | Layout(_) | Move { .. } | Over(_) | Reset | Welcome(_) | Leave)
    }
}

/// What qipan adds to each datagram: which connection it belongs to, and its sequence number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    pub session: u64,
    pub number: u64,
}

/// A message, and how it travels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Datagram {
    pub message: Message,
    pub stamp: Option<Stamp>,
    pub dialect: Dialect,
}

impl Datagram {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut text = write_message(&self.message, self.dialect);
        if let Some(Stamp { session, number }) = self.stamp {
            let message = text.trim_end_matches('|');
            text = format!("{message}|{BEFORE_STAMP}|{STAMP}{session},{number}");
        }
        match self.dialect {
            Dialect::Report => text.into_bytes(),
            Dialect::Original => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }

    /// Reads a datagram of either dialect, or gives `None` if it is malformed or unknown.
    /// Extra fields are ignored, as the original ignores them.
    pub fn from_bytes(bytes: &[u8]) -> Option<Datagram> {
        let is_utf16 = file::utf16_encoding(bytes).is_some();
        let dialect = if is_utf16 { Dialect::Original } else { Dialect::Report };
        let text = file::decode(bytes);

        let (command, rest) = text.trim_end_matches(['\0', '\n', '\r', ' ']).split_once('|')?;
        let mut fields: Vec<&str> = rest.split('|').collect();
        let mut stamp = None;
        if let Some(numbers) = fields.last()?.strip_prefix(STAMP) {
            let [session, number] = read_two_numbers(numbers)?;
            stamp = Some(Stamp { session, number });
            fields.pop();
        }
        let message = read_message(command, &fields, stamp.is_some())?;
        Some(Datagram { message, stamp, dialect })
    }
}

fn write_message(message: &Message, dialect: Dialect) -> String {
    match message {
        Message::Join => "join|".to_owned(),
        Message::BeginLayout => "begin_layout|Red".to_owned(),
        Message::Layout(squares) => {
            let mut text = "layout|".to_owned();
            for square in squares {
                text += &format!("{},", write_square(square));
            }
            text
        }
        Message::Move { to, from } => {
            let text = format!("move|{},{}", write_square(to), write_square(from));
            if dialect == Dialect::Original { text.replace(',', "|") } else { text }
        }
        Message::Over(Some(Side::Red)) => "over|红方".to_owned(),
        Message::Over(Some(_)) => "over|绿方".to_owned(),
        Message::Over(None) => "over|".to_owned(),
        Message::Reset => "reset|".to_owned(),
        Message::Welcome(GameTerms { variant, open }) => {
            let flying_bombs = u8::from(variant.flying_bombs);
            let open = u8::from(*open);
            format!("welcome|{},{flying_bombs},{},{open}", variant.board, variant.draw_after)
        }
        Message::Leave => "leave|".to_owned(),
        Message::Ack => "ack|".to_owned(),
        Message::Rejoin(Ticket { secret, fingerprint }) => format!("rejoin|{secret},{fingerprint}"),
        Message::Resume => "resume|".to_owned(),
        Message::Busy(Some(fingerprint)) => format!("busy|{fingerprint}"),
        Message::Busy(None) => "busy|".to_owned(),
        Message::Lost => "lost|".to_owned(),
        Message::Away => "away|".to_owned(),
    }
}

/// `x,y,index`, with column and row from 1.
fn write_square(&WireSquare { square, index }: &WireSquare) -> String {
    format!("{},{},{}", square.column + 1, square.row + 1, index.unwrap_or(NO_PIECE))
}

fn read_message(command: &str, fields: &[&str], is_from_qipan: bool) -> Option<Message> {
    let first = fields.first().copied().unwrap_or_default();
    let values: Vec<&str> = first.strip_suffix(',').unwrap_or(first).split(',').collect();
    let message = match command {
        "join" => Message::Join,
        "begin_layout" => Message::BeginLayout,
        "layout" => Message::Layout(read_squares(&values, CELLS)?),
        "move" => {
            // The report puts the six numbers in one field, and the original in a field each.
            let numbers = if first.contains(',') { &values } else { fields.get(..6)? };
            let squares = read_squares(numbers, 2)?;
            Message::Move { to: squares[0], from: squares[1] }
        }
        "over" => Message::Over(read_winner(first)),
        "reset" => Message::Reset,
        _ if !is_from_qipan => return None,
        "welcome" => Message::Welcome(read_terms(&values)?),
        "leave" => Message::Leave,
        "ack" => Message::Ack,
        "rejoin" => {
            let [secret, fingerprint] = read_two_numbers(first)?;
            Message::Rejoin(Ticket { secret, fingerprint })
        }
        "resume" => Message::Resume,
        "busy" => Message::Busy(first.parse().ok()),
        "lost" => Message::Lost,
        "away" => Message::Away,
        _ => return None,
    };
    Some(message)
}

fn read_two_numbers(text: &str) -> Option<[u64; 2]> {
    let (first, second) = text.split_once(',')?;
    Some([first.parse().ok()?, second.parse().ok()?])
}

/// Reads exactly `count` triples of x, y and a piece's index.
fn read_squares(numbers: &[&str], count: usize) -> Option<Vec<WireSquare>> {
    if numbers.len() != 3 * count {
        return None;
    }
    let mut squares = Vec::new();
    for triple in numbers.chunks(3) {
        let x: u8 = triple[0].trim().parse().ok()?;
        let y: u8 = triple[1].trim().parse().ok()?;
        if !(1..=17).contains(&x) || !(1..=17).contains(&y) {
            return None;
        }
        let index = match triple[2].trim().parse().ok()? {
            NO_PIECE => None,
            index if usize::from(index) < 2 * ARMY_SIZE => Some(index),
            _ => return None,
        };
        squares.push(WireSquare { square: Square::new(y - 1, x - 1), index });
    }
    Some(squares)
}

/// The report does not spell the winner, so any word that names one colour will do.
fn read_winner(text: &str) -> Option<Side> {
    let text = text.to_lowercase();
    let names_red = text.contains('红') || text.contains("red");
    let names_green = text.contains('绿') || text.contains("green");
    match (names_red, names_green) {
        (true, false) => Some(Side::Red),
        (false, true) => Some(Side::Green),
        _ => None,
    }
}

fn read_terms(values: &[&str]) -> Option<GameTerms> {
    let [board, flying_bombs, draw_after, open] = *values else { return None };
    let variant = Variant {
        board: BoardKind::named(board)?,
        flying_bombs: flying_bombs == "1",
        draw_after: draw_after.parse().ok()?,
    };
    Some(GameTerms { variant, open: open == "1" })
}

impl Say for GameTerms {
    fn say(&self, locale: Locale) -> String {
        let mut parts = vec![tr!(locale, "board {}", "{} 棋盘", self.variant.board)];
        parts.push(match self.variant.draw_after {
            0 => tr!(locale, "no draw rule", "不判和"),
            moves => tr!(
                locale,
                "a draw after {moves} moves without a fight",
                "连续 {moves} 步无交战判和"
            ),
        });
        if self.variant.flying_bombs {
            parts.push(tr!(locale, "flying bombs", "炸弹可以拐弯"));
        }
        if self.open {
            parts.push(tr!(locale, "all ranks open", "明棋"));
        }
        parts.join(&tr!(locale, ", ", "，"))
    }
}
