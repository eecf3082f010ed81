//! The numbered messages between two copies of qipan: each arrives once, and in order.

use std::collections::VecDeque;

use super::wire::Message;

/// At most this many messages are repeated at a time, so that a long game does not flood the line.
const WINDOW: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Channel {
    unacknowledged: VecDeque<(u64, Message)>,
    pub sent: u64,
    pub received: u64,
    /// How many messages the peer says that it has, once it has said.
    pub delivered: Option<u64>,
    /// All that this end has sent in the present game, from its layout on.
    story: Vec<Message>,
    /// How much of the peer's story has arrived.
    heard: u64,
}

impl Channel {
    /// Keeps a message until it is acknowledged, and gives its number.
    pub fn send(&mut self, message: Message) -> u64 {
        if matches!(message, Message::Layout(_)) {
            self.story.clear();
        }
        self.story.push(message.clone());
        self.unacknowledged.push_back((self.sent, message));
        self.sent += 1;
        self.sent - 1
    }

    /// Whether this is the next message. An early one will come again, and a late one came before.
    pub fn accept(&mut self, number: u64, message: &Message) -> bool {
        if number != self.received {
            return false;
        }
        self.received += 1;
        self.heard = if matches!(message, Message::Layout(_)) { 1 } else { self.heard + 1 };
        true
    }

    /// The peer has every message below `number`.
    pub fn acknowledge(&mut self, number: u64) {
        self.delivered = self.delivered.max(Some(number));
        self.unacknowledged.retain(|(waiting, _)| *waiting >= number);
    }

    /// The messages that are due to be sent again, with their numbers.
    pub fn repeats(&self) -> Vec<(u64, Message)> {
        self.unacknowledged.iter().take(WINDOW).cloned().collect()
    }

    pub fn is_settled(&self) -> bool {
        self.unacknowledged.is_empty()
    }

    /// After either end has been started again, both tell their stories from number 0.
    /// What has arrived before then counts as late, so only the end that forgot hears it twice.
    pub fn retell(&mut self) {
        self.unacknowledged = (0..).zip(self.story.iter().cloned()).collect();
        (self.sent, self.received, self.delivered) = (self.story.len() as u64, self.heard, None);
    }
}
