//! All that has been said on one connection. A kept game is restored from it.

use std::time::Duration;

use super::game::message::Message;

/// Which way a message went, as this end sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Sent,
    Received,
}

/// Every message of a connection, in the order in which this end dealt with them.
#[derive(Default)]
pub(super) struct MessageLog {
    pub entries: Vec<(Way, Message)>,
}

impl MessageLog {
    pub fn add(&mut self, way: Way, message: &Message) {
        self.entries.push((way, message.clone()));
    }

    /// The texts of the messages that went one way.
    pub fn texts(&self, wanted: Way) -> Vec<String> {
        let mut texts = Vec::new();
        for (way, message) in &self.entries {
            if *way == wanted {
                texts.push(message.to_string());
            }
        }
        texts
    }

    /// The commitment in the latest `ready` that went one way.
    pub fn commitment(&self, wanted: Way) -> Option<String> {
        for (way, message) in self.entries.iter().rev() {
            match message {
                Message::Ready(commitment) if *way == wanted => return Some(commitment.clone()),
                _ => {}
            }
        }
        None
    }

    /// The messages of the present game, which begins after the latest `ready`.
    pub fn present_game(&self) -> &[(Way, Message)] {
        let mut first = self.entries.len();
        while first > 0 && !matches!(self.entries[first - 1].1, Message::Ready(_)) {
            first -= 1;
        }
        &self.entries[first..]
    }

    /// The time that the peer had left at its last move of the present game.
    pub fn peers_last_reading(&self) -> Option<Duration> {
        for entry in self.present_game().iter().rev() {
            if let (Way::Received, Message::Move { time_left, .. }) = entry {
                return Some(*time_left);
            }
        }
        None
    }

    /// How many messages have gone one way since either side last moved.
    pub fn count_since_last_move(&self, wanted: Way) -> usize {
        let mut count = 0;
        for (way, message) in self.entries.iter().rev() {
            if let Message::Move { .. } = message {
                break;
            }
            if *way == wanted {
                count += 1;
            }
        }
        count
    }
}
