//! Datagrams as bytes, in both dialects.

use crate::basics::{Locale, Say, Side, Square, tr};
use crate::junqi::variant::{BoardKind, Variant};
use crate::system::file;

/// The index that stands for no piece.
const NO_PIECE: u8 = 101;
/// Red's pieces have the indices below this, and green's the next as many.
pub(super) const PIECES: u8 = 25;
/// Starts the extra field by which two copies of qipan know each other. The 1 is its version.
const STAMP: &str = "qipan,1,";
/// The field before that one, from a copy that keeps a game through a break. Release 1 ignores it.
const KEEPS: &str = "keeps";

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
pub(crate) struct Spot {
    pub(super) square: Square,
    pub(super) index: Option<u8>,
}

/// What the host sets for both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    pub variant: Variant,
    pub open: bool,
}

/// What names a game in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticket {
    /// Only its two players know this.
    pub secret: u64,
    pub fingerprint: u64,
}

/// What one datagram says. From `Welcome` on, they are qipan's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    Join,
    BeginLayout,
    Layout(Vec<Spot>),
    /// The target with the piece left there, and the start with the piece that moved.
    Move {
        to: Spot,
        from: Spot,
    },
    /// The winner, if the datagram names one.
    Over(Option<Side>),
    Reset,
    Welcome(Terms),
    Leave,
    /// Every message numbered below this one's number has arrived.
    Ack,
    /// A guest knocks to go on with a game, and `Resume` lets it in.
    Rejoin(Ticket),
    Resume,
    /// The host turns a guest away. If it waits to go on with a game, this is its fingerprint.
    Busy(Option<u64>),
    /// The host does not know this session.
    Lost,
    /// The sender is being stopped, and has kept the game.
    Away,
}

impl Message {
    /// Whether it belongs to the game, and so must arrive once and in order.
    pub(super) fn is_numbered(&self) -> bool {
        use Message::*;
        !matches!(self, Join | Ack | Rejoin(_) | Resume | Busy(_) | Lost | Away)
    }
}

/// Which pairing of two copies of qipan a datagram belongs to, and its place in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    pub session: u64,
    pub number: u64,
    pub keeps: bool,
}

pub(super) fn write(message: &Message, stamp: Option<Stamp>, dialect: Dialect) -> Vec<u8> {
    let mut text = match message {
        Message::Join => "join|".to_owned(),
        Message::BeginLayout => "begin_layout|Red".to_owned(),
        Message::Layout(spots) => {
            spots.iter().fold("layout|".to_owned(), |text, spot| text + &spot.text() + ",")
        }
        Message::Move { to, from } => {
            let text = format!("move|{},{}", to.text(), from.text());
            if dialect == Dialect::Original { text.replace(',', "|") } else { text }
        }
        Message::Over(Some(Side::Red)) => "over|红方".to_owned(),
        Message::Over(Some(_)) => "over|绿方".to_owned(),
        Message::Over(None) => "over|".to_owned(),
        Message::Reset => "reset|".to_owned(),
        Message::Welcome(Terms { variant, open }) => {
            let (board, flying, open) =
                (variant.board, u8::from(variant.flying_bombs), u8::from(*open));
            format!("welcome|{board},{flying},{},{open}", variant.draw_after)
        }
        Message::Leave => "leave|".to_owned(),
        Message::Ack => "ack|".to_owned(),
        Message::Rejoin(Ticket { secret, fingerprint }) => format!("rejoin|{secret},{fingerprint}"),
        Message::Resume => "resume|".to_owned(),
        Message::Busy(Some(fingerprint)) => format!("busy|{fingerprint}"),
        Message::Busy(None) => "busy|".to_owned(),
        Message::Lost => "lost|".to_owned(),
        Message::Away => "away|".to_owned(),
    };
    if let Some(Stamp { session, number, keeps }) = stamp {
        let keeps = if keeps { format!("|{KEEPS}") } else { String::new() };
        text = format!("{}{keeps}|{STAMP}{session},{number}", text.trim_end_matches('|'));
    }
    match dialect {
        Dialect::Report => text.into_bytes(),
        Dialect::Original => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

/// Reads a datagram of either dialect, or gives `None` if it is malformed or unknown.
pub(super) fn read(bytes: &[u8]) -> Option<(Message, Option<Stamp>, Dialect)> {
    let is_utf16 = file::utf16_encoding(bytes).is_some();
    let dialect = if is_utf16 { Dialect::Original } else { Dialect::Report };
    let text = file::decode(bytes);
    let (command, rest) = text.trim_end_matches(['\0', '\n', '\r', ' ']).split_once('|')?;
    let mut fields: Vec<&str> = rest.split('|').collect();
    let stamp = match fields.last()?.strip_prefix(STAMP) {
        Some(numbers) => {
            fields.pop();
            let (session, number) = numbers.split_once(',')?;
            let keeps = fields.last() == Some(&KEEPS);
            fields.truncate(fields.len() - usize::from(keeps));
            Some(Stamp { session: session.parse().ok()?, number: number.parse().ok()?, keeps })
        }
        None => None,
    };
    let first = fields.first().copied().unwrap_or_default();
    let listed = || first.strip_suffix(',').unwrap_or(first).split(',').collect::<Vec<_>>();
    let message = match (command, stamp) {
        ("join", _) => Message::Join,
        ("begin_layout", _) => Message::BeginLayout,
        ("layout", _) => Message::Layout(spots(&listed(), 30)?),
        ("move", _) => {
            let spots =
                if first.contains(',') { spots(&listed(), 2) } else { spots(fields.get(..6)?, 2) }?;
            Message::Move { to: spots[0], from: spots[1] }
        }
        ("over", _) => Message::Over(winner(first)),
        ("reset", _) => Message::Reset,
        ("welcome", Some(_)) => Message::Welcome(terms(&listed())?),
        ("leave", Some(_)) => Message::Leave,
        ("ack", Some(_)) => Message::Ack,
        ("rejoin", Some(_)) => {
            let (secret, fingerprint) = first.split_once(',')?;
            Message::Rejoin(Ticket {
                secret: secret.parse().ok()?,
                fingerprint: fingerprint.parse().ok()?,
            })
        }
        ("resume", Some(_)) => Message::Resume,
        ("busy", Some(_)) => Message::Busy(first.parse().ok()),
        ("lost", Some(_)) => Message::Lost,
        ("away", Some(_)) => Message::Away,
        _ => return None,
    };
    Some((message, stamp, dialect))
}

impl Spot {
    /// `x,y,index`, with column and row from 1.
    fn text(&self) -> String {
        format!(
            "{},{},{}",
            self.square.column + 1,
            self.square.row + 1,
            self.index.unwrap_or(NO_PIECE)
        )
    }

    fn read(triple: &[&str]) -> Option<Spot> {
        let number = |at: usize| triple.get(at)?.trim().parse::<u8>().ok();
        let from_one =
            |at| number(at).filter(|number| (1..=17).contains(number)).map(|number| number - 1);
        let index = number(2).filter(|&index| index < 2 * PIECES || index == NO_PIECE)?;
        Some(Spot {
            square: Square::new(from_one(1)?, from_one(0)?),
            index: (index != NO_PIECE).then_some(index),
        })
    }
}

/// Exactly `count` triples.
fn spots(numbers: &[&str], count: usize) -> Option<Vec<Spot>> {
    (numbers.len() == 3 * count).then(|| numbers.chunks(3).map(Spot::read).collect())?
}

/// The report does not spell the winner, so any word that names a colour will do.
fn winner(text: &str) -> Option<Side> {
    let names = |chinese, side: Side| {
        (text.contains(chinese) || text.to_lowercase().contains(&side.to_string())).then_some(side)
    };
    names('红', Side::Red).xor(names('绿', Side::Green))
}

fn terms(fields: &[&str]) -> Option<Terms> {
    let [board, flying, draw_after, open] = *fields else { return None };
    let variant = Variant {
        board: BoardKind::named(board)?,
        flying_bombs: flying == "1",
        draw_after: draw_after.parse().ok()?,
    };
    Some(Terms { variant, open: open == "1" })
}

impl Say for Terms {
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
        parts
            .extend(self.variant.flying_bombs.then(|| tr!(locale, "flying bombs", "炸弹可以拐弯")));
        parts.extend(self.open.then(|| tr!(locale, "all ranks open", "明棋")));
        parts.join(&tr!(locale, ", ", "，"))
    }
}
