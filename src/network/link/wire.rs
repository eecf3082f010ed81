//! A datagram between two copies of qipan, and its bytes: `qipan 2 ID KIND ...` in UTF-8.

use sha2::{Digest, Sha256};

/// Starts every datagram. The 2 is the version of the protocol.
const PREFIX: &str = "qipan 2 ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Datagram {
    /// The random number of a connection, which only its two ends know.
    pub id: u64,
    pub packet: Packet,
}

/// What one datagram says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Packet {
    /// A guest asks to play the game of this name.
    Join(String),
    /// A message, with its sequence number.
    Data(usize, String),
    /// The sender has this many of the receiver's messages. It is also the heartbeat.
    Ack(usize),
    /// The same as `Ack`, from a sender that is in a game and hears nothing.
    Rejoin(usize),
    /// The host turns a guest away, with the [`fingerprint`] of any game that it waits to finish.
    Busy(Option<u64>),
    /// The host plays the game of this name, which is not the one that was asked for.
    OtherGame(String),
    /// The host does not know this connection.
    Lost,
    /// A signal is ending the sender, which has kept the game.
    Away,
    /// The sender's player has quit, and has kept the game.
    PutAway,
}

/// Names a connection to a stranger, who cannot work out its id from that.
pub(crate) fn fingerprint(id: u64) -> u64 {
    let mut first_bytes = [0; 8];
    first_bytes.copy_from_slice(&Sha256::digest(id.to_string())[..8]);
    u64::from_be_bytes(first_bytes)
}

impl Datagram {
    pub fn to_bytes(&self) -> Vec<u8> {
        let packet = match &self.packet {
            Packet::Join(game) => format!("join {game}"),
            Packet::Data(number, text) => format!("data {number} {text}"),
            Packet::Ack(count) => format!("ack {count}"),
            Packet::Rejoin(count) => format!("rejoin {count}"),
            Packet::Busy(None) => "busy".to_owned(),
            Packet::Busy(Some(fingerprint)) => format!("busy {fingerprint}"),
            Packet::OtherGame(game) => format!("other-game {game}"),
            Packet::Lost => "lost".to_owned(),
            Packet::Away => "away".to_owned(),
            Packet::PutAway => "put-away".to_owned(),
        };
        format!("{PREFIX}{} {packet}", self.id).into_bytes()
    }

    /// Gives `None` for a datagram that is malformed, or is another program's.
    pub fn from_bytes(bytes: &[u8]) -> Option<Datagram> {
        let text = std::str::from_utf8(bytes).ok()?.strip_prefix(PREFIX)?;
        // A message becomes one line of a kept game's file, so it may hold no line end.
        if text.contains(char::is_control) {
            return None;
        }
        let (id, rest) = split_word(text);
        let (kind, rest) = split_word(rest);
        let packet = match kind {
            "join" => Packet::Join(rest.to_owned()),
            "data" => {
                let (number, message) = split_word(rest);
                Packet::Data(number.parse().ok()?, message.trim().to_owned())
            }
            "ack" => Packet::Ack(rest.parse().ok()?),
            "rejoin" => Packet::Rejoin(rest.parse().ok()?),
            "busy" => Packet::Busy(rest.parse().ok()),
            "other-game" => Packet::OtherGame(rest.to_owned()),
            "lost" => Packet::Lost,
            "away" => Packet::Away,
            "put-away" => Packet::PutAway,
            _ => return None,
        };
        Some(Datagram { id: id.parse().ok()?, packet })
    }
}

/// The first word of a text, and all that follows it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}
