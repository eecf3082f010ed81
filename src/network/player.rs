//! The other copy of qipan as the prompt loop's [`RemotePlayer`], from one game to the next.

use super::link::address::{GUEST_PORT, Role, read_port};
use super::live::LiveGame;
use super::live::commands::check_command;
use super::meeting::Meeting;
use super::peer::Peer;
use super::resume::reconnect;
use super::waiting::SAY;
use crate::basics::{Locale, tr};
use crate::console::{
    BadFlag, CommandResult, CommandSpec, FlagValue, NextInput, ParsedLine, Playable, Prompt,
    RemotePlayer, Session, Stop,
};

pub(super) struct NetworkPlayer<G: Playable> {
    peer: Peer<G>,
    meeting: Meeting,
    /// The game, from its first move until the next one is wanted.
    game: Option<LiveGame<G>>,
    /// The terms of a kept game, until it goes on.
    kept_terms: Option<String>,
}

impl<G: Playable> NetworkPlayer<G> {
    pub fn new(peer: Peer<G>) -> NetworkPlayer<G> {
        NetworkPlayer { peer, meeting: Meeting::default(), game: None, kept_terms: None }
    }

    pub fn kept(peer: Peer<G>, terms: String) -> NetworkPlayer<G> {
        NetworkPlayer { kept_terms: Some(terms), ..NetworkPlayer::new(peer) }
    }

    fn leave_last_game(&mut self, session: &mut Session<G>) {
        if self.game.take().is_some() {
            self.meeting = Meeting::for_rematch(&mut self.peer, session);
        }
    }
}

impl<G: Playable> RemotePlayer<G> for NetworkPlayer<G> {
    fn connect(&mut self, session: &mut Session<G>) -> Result<Option<String>, Stop> {
        self.leave_last_game(session);
        self.meeting.connect(&mut self.peer, session)?;
        Ok(self.meeting.connection_words.take())
    }

    fn ask_before_game(
        &mut self,
        session: &mut Session<G>,
        prompt: &Prompt,
    ) -> Result<Option<ParsedLine>, Stop> {
        match self.meeting.ask(&mut self.peer, session, prompt)? {
            Some(line) if line.is(SAY) => {
                self.peer.say_before_game(session, &line.argument);
                Ok(None)
            }
            other => Ok(other),
        }
    }

    fn begin(&mut self, session: &mut Session<G>) -> Result<bool, Stop> {
        let game = if let Some(terms) = self.kept_terms.take() {
            reconnect(&mut self.peer, session, &terms)?
        } else {
            self.leave_last_game(session);
            self.meeting.start_game(&mut self.peer, session)?
        };
        self.game = game.map(|game| LiveGame::new(game, &self.peer, session));
        Ok(self.game.is_some())
    }

    fn start_turn(&mut self, session: &mut Session<G>) -> Result<NextInput, Stop> {
        match &mut self.game {
            Some(game) => game.start_turn(&mut self.peer, session),
            None => Err(Stop::Quit),
        }
    }

    fn end_turn(&mut self, session: &mut Session<G>) -> Result<(), Stop> {
        match &mut self.game {
            Some(game) => game.end_turn(&mut self.peer, session),
            None => Ok(()),
        }
    }

    fn allows(&self, session: &Session<G>, spec: CommandSpec) -> CommandResult {
        match &self.game {
            Some(game) => game.allows(spec, session.locale()),
            None => check_command(spec, false, true, session.locale()),
        }
    }

    fn run_command(
        &mut self,
        session: &mut Session<G>,
        spec: CommandSpec,
        argument: &str,
    ) -> Option<CommandResult> {
        self.game.as_mut()?.run_command(&mut self.peer, session, spec, argument)
    }

    /// A kept game may go on at another address, but only from the same end.
    fn set_address(&mut self, value: &FlagValue) -> Result<(), BadFlag> {
        let role = read_role(value)?;
        if role.is_host() != self.peer.is_host() {
            return Err(wrong_end(self.peer.is_host(), &value.flag, value.locale).into());
        }
        self.peer.link.set_role(role);
        Ok(())
    }
}

/// Reads the value of `--host` or `--join`.
pub(super) fn read_role(value: &FlagValue) -> Result<Role, String> {
    let address = value.text.to_string_lossy();
    if value.flag == "--host" {
        return Role::host(&address, value.locale);
    }
    let port = match value.other_flag("port") {
        Some(text) => read_port(&text.to_string_lossy(), value.locale)?,
        None => GUEST_PORT,
    };
    Role::guest(&address, port, value.locale)
}

fn wrong_end(is_host: bool, flag: &str, locale: Locale) -> String {
    let end =
        if is_host { tr!(locale, "host", "主机") } else { tr!(locale, "guest", "加入方") };
    tr!(
        locale,
        "you are the {end} in this game, so {flag} cannot be used",
        "这局棋你是{end}，不能使用 {flag}"
    )
}
