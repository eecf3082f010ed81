//! What the two players say to each other. Each message is one line of text, and the link brings
//! them all, once and in order.
//!
//! A game's *step* counts its moves and its agreed `undo`s. A message names the step at which it
//! was sent, so the receiver can tell that it has crossed one of its own on the way.

use std::fmt;
use std::time::Duration;

use crate::basics::Side;
use crate::network::link::wire::split_word;

/// The most characters that `say` sends. They fit in one datagram on any network.
pub(crate) const LONGEST_SAYING: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    // Before a game.
    /// The sender has gone on from the last game, and wants another.
    Again,
    /// The host's board, rules and clock, as `terms.rs` writes them.
    Terms(String),
    /// The sender is ready to play, with its commitment to whatever it hides.
    Ready(String),

    // During a game.
    /// A move as the referee writes it, and what the mover had left on its clock.
    Move {
        step: usize,
        time_left: Duration,
        text: String,
    },
    /// A further message of a move that takes several.
    Reply(String),
    /// The sender wants this. To accept an offer is to make the same one.
    Offer {
        step: usize,
        offer: Offer,
    },
    Decline {
        step: usize,
        offer: Offer,
    },
    /// Both have asked for it, so the side to move takes the game back to this many moves.
    Undo {
        step: usize,
        moves_left: usize,
    },
    /// The sender has asked its computer for a hint.
    Hint,
    /// Each end says once that the game is over.
    Over(Conclusion),

    // At any time.
    Say(String),
    /// The sender has left for good, which resigns a game in progress. It opens what it hid.
    Leave(String),
}

/// What one player can ask for, and only both can decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    Draw,
    NewGame,
    /// To take the game back to this many moves.
    Undo(usize),
}

/// How one end says that the game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Conclusion {
    pub step: usize,
    pub reason: EndReason,
    /// All that the sender hid, to be checked against its commitment. It may be empty.
    pub opening: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndReason {
    /// The game's own rules have ended it.
    Rules,
    Resigned(Side),
    TimedOut(Side),
    /// Both have agreed to a draw.
    Draw,
    /// Both have agreed to start again, and this game has no result.
    NewGame,
}

impl EndReason {
    /// Whether `side` has lost in a way that it can simply admit.
    pub fn is_given_up_by(self, side: Side) -> bool {
        self == EndReason::Resigned(side) || self == EndReason::TimedOut(side)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match self {
            Message::Again => "again".to_owned(),
            Message::Terms(terms) => format!("terms {terms}"),
            Message::Ready(commitment) => format!("ready {commitment}"),
            Message::Move { step, time_left, text } => {
                format!("move {step} {} {text}", time_left.as_millis())
            }
            Message::Reply(text) => format!("reply {text}"),
            Message::Offer { step, offer } => format!("offer {step} {}", write_offer(*offer)),
            Message::Decline { step, offer } => format!("decline {step} {}", write_offer(*offer)),
            Message::Undo { step, moves_left } => format!("undo {step} {moves_left}"),
            Message::Hint => "hint".to_owned(),
            Message::Over(Conclusion { step, reason, opening }) => {
                format!("over {step} {} {opening}", write_reason(*reason))
            }
            Message::Say(text) => format!("say {text}"),
            Message::Leave(opening) => format!("leave {opening}"),
        };
        f.write_str(text.trim_end())
    }
}

impl Message {
    /// Reads what a message displays as.
    pub fn read(text: &str) -> Option<Message> {
        let (kind, rest) = split_word(text);
        let (step, after_step) = split_word(rest);
        let step = step.parse().ok();
        let message = match kind {
            "again" => Message::Again,
            "terms" => Message::Terms(rest.to_owned()),
            "ready" => Message::Ready(rest.to_owned()),
            "move" => {
                let (milliseconds, text) = split_word(after_step);
                let time_left = Duration::from_millis(milliseconds.parse().ok()?);
                Message::Move { step: step?, time_left, text: text.to_owned() }
            }
            "reply" => Message::Reply(rest.to_owned()),
            "offer" => Message::Offer { step: step?, offer: read_offer(after_step)? },
            "decline" => Message::Decline { step: step?, offer: read_offer(after_step)? },
            "undo" => Message::Undo { step: step?, moves_left: after_step.parse().ok()? },
            "hint" => Message::Hint,
            "over" => {
                let (reason, opening) = split_word(after_step);
                let reason = read_reason(reason)?;
                Message::Over(Conclusion { step: step?, reason, opening: opening.to_owned() })
            }
            "say" if rest.chars().count() <= LONGEST_SAYING => Message::Say(rest.to_owned()),
            "leave" => Message::Leave(rest.to_owned()),
            _ => return None,
        };
        Some(message)
    }
}

fn write_offer(offer: Offer) -> String {
    match offer {
        Offer::Draw => "draw".to_owned(),
        Offer::NewGame => "new".to_owned(),
        Offer::Undo(moves_left) => format!("undo {moves_left}"),
    }
}

fn read_offer(text: &str) -> Option<Offer> {
    match split_word(text) {
        ("draw", "") => Some(Offer::Draw),
        ("new", "") => Some(Offer::NewGame),
        ("undo", moves_left) => Some(Offer::Undo(moves_left.parse().ok()?)),
        _ => None,
    }
}

fn write_reason(reason: EndReason) -> String {
    match reason {
        EndReason::Rules => "rules".to_owned(),
        EndReason::Resigned(side) => format!("resigned:{side}"),
        EndReason::TimedOut(side) => format!("timed-out:{side}"),
        EndReason::Draw => "draw".to_owned(),
        EndReason::NewGame => "new".to_owned(),
    }
}

fn read_reason(word: &str) -> Option<EndReason> {
    match word.split_once(':').unwrap_or((word, "")) {
        ("rules", "") => Some(EndReason::Rules),
        ("resigned", side) => Some(EndReason::Resigned(Side::read(side)?)),
        ("timed-out", side) => Some(EndReason::TimedOut(Side::read(side)?)),
        ("draw", "") => Some(EndReason::Draw),
        ("new", "") => Some(EndReason::NewGame),
        _ => None,
    }
}
