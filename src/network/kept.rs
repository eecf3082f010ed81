//! The lines that make a save into a kept network game, and finding such a game.

use super::game::message::Message;
use super::game::referee::Secret;
use super::link::address::Role;
use super::link::wire::split_word;
use super::log::{MessageLog, Way};
use crate::basics::Side;
use crate::console::save::lines::{BadSave, SaveFault, SaveLines};
use crate::console::{Next, Playable, Session};

const SEAT_KEY: &str = "network";
const SECRET_KEY: &str = "secret";
const MESSAGE_KEY: &str = "message";

/// This end's place in a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NetworkSeat {
    pub role: Role,
    pub id: u64,
    pub side: Side,
}

/// All that an end needs to go on with a game, besides the save's usual lines.
pub(super) struct KeptConnection {
    pub seat: NetworkSeat,
    pub secret: Secret,
    pub log: MessageLog,
}

pub(super) fn write_kept_lines(seat: NetworkSeat, secret: Secret, log: &MessageLog) -> Vec<String> {
    let NetworkSeat { role, id, side } = seat;
    let end = match role {
        Role::Host { address } => format!("host {address} {}", address.port()),
        Role::Guest { host, port } => format!("guest {host} {port}"),
    };
    let mut lines = vec![format!("{SEAT_KEY} {end} {id} {side}"), format!("{SECRET_KEY} {secret}")];
    for (way, message) in &log.entries {
        let word = if *way == Way::Sent { "sent" } else { "received" };
        lines.push(format!("{MESSAGE_KEY} {word} {message}"));
    }
    lines
}

/// Takes those lines from the save of a game between these `sides`, if it has them.
pub(super) fn read_kept_lines(
    lines: &mut SaveLines,
    sides: [Side; 2],
) -> Result<Option<KeptConnection>, BadSave> {
    let Some(seat) = lines.optional(SEAT_KEY, |text| read_seat(text, sides))? else {
        return Ok(None);
    };
    // A save of version 2 or 3 has no secret and no messages.
    let secret = lines.optional(SECRET_KEY, Secret::read)?.unwrap_or_else(Secret::fresh);
    let mut log = MessageLog::default();
    for (line, value) in lines.all_as_written(MESSAGE_KEY) {
        let (word, text) = split_word(value);
        match (word, Message::read(text)) {
            ("sent", Some(message)) => log.add(Way::Sent, &message),
            ("received", Some(message)) => log.add(Way::Received, &message),
            _ => {
                let fault = SaveFault::Value(MESSAGE_KEY, value.to_owned());
                return Err(BadSave { line, fault });
            }
        }
    }
    Ok(Some(KeptConnection { seat, secret, log }))
}

fn read_seat(text: &str, sides: [Side; 2]) -> Option<NetworkSeat> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let [end, address, port, id, last_word] = words[..] else { return None };
    let role = match end {
        "host" => Role::Host { address: address.parse().ok()? },
        "guest" => Role::Guest { host: address.parse().ok()?, port: port.parse().ok()? },
        _ => return None,
    };
    let id: u64 = id.parse().ok()?;
    // In versions 2 and 3 the host has the first side, and two numbers name the game.
    if let Ok(second_number) = last_word.parse::<u64>() {
        let side = if role.is_host() { sides[0] } else { sides[1] };
        return Some(NetworkSeat { role, id: id ^ second_number, side });
    }
    let side = Side::read(last_word).filter(|side| sides.contains(side))?;
    Some(NetworkSeat { role, id, side })
}

/// The newest kept network game that is `wanted`, ready to be played next. A script finds none.
pub(super) fn find_kept_game<G: Playable>(
    session: &Session<G>,
    wanted: impl Fn(NetworkSeat) -> bool,
) -> Option<Next> {
    if !session.console.at_terminal() {
        return None;
    }
    let is_wanted = |save: &str| {
        for line in save.lines() {
            if let Some(text) = line.strip_prefix(SEAT_KEY) {
                return read_seat(text, G::SIDES).is_some_and(&wanted);
            }
        }
        false
    };
    let (game, autosave) = session.catalogue.unfinished_where(session.locale(), is_wanted)?;
    Some(Next::Play(game, Some(autosave)))
}
