//! A command is one entry: its names and help, and its action.

use super::verb::Verb;
use crate::basics::{Phrase, words};

/// A command's result: done, or rejected for this cause with nothing changed.
pub(crate) type Obeyed = Result<(), String>;

/// Does something to an `S`, such as a game in progress, given the rest of the line.
pub(crate) type Action<S> = fn(&mut S, &str) -> Obeyed;

/// Says why a command cannot be used at present.
pub(crate) type Guard<S> = fn(&S) -> Obeyed;

pub(crate) struct Command<S> {
    pub verb: Verb,
    pub action: Action<S>,
    pub guard: Guard<S>,
    pub topic: Topic,
}

/// The parts of `help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Topic {
    Playing,
    Study,
    Files,
    Scripts,
}

words! { Topic, locale,
    Topic::Playing => ("playing", "对局"),
    Topic::Study => ("study", "研究"),
    Topic::Files => ("files", "文件"),
    Topic::Scripts => ("scripts", "测试"),
}

impl Verb {
    /// The command that has these words and this action.
    pub fn does<S>(self, action: Action<S>) -> Command<S> {
        Command { verb: self, action, guard: |_| Ok(()), topic: Topic::Playing }
    }
}

/// The commands of one prompt, in the order that `help` lists them.
pub(crate) struct Commands<S>(pub Vec<Command<S>>);

impl<S> Commands<S> {
    pub fn by_topic(topics: impl IntoIterator<Item = (Topic, Vec<Command<S>>)>) -> Commands<S> {
        let under = |(topic, commands): (_, Vec<_>)| {
            commands.into_iter().map(move |command| Command { topic, ..command })
        };
        Commands(topics.into_iter().flat_map(under).collect())
    }

    pub fn find(&self, id: &str) -> Option<&Command<S>> {
        self.0.iter().find(|command| command.verb.id() == id)
    }

    pub fn verbs(&self) -> Vec<Verb> {
        self.0.iter().map(|command| command.verb).collect()
    }

    /// Adds a game's own command, to be listed after the one called `id`, under its topic.
    pub fn add_after(&mut self, id: &str, command: Command<S>) {
        let place = self.0.iter().position(|known| known.verb.id() == id);
        let topic = place.map_or(command.topic, |place| self.0[place].topic);
        self.0.insert(place.map_or(self.0.len(), |place| place + 1), Command { topic, ..command });
    }

    /// Gives a command another line of `help`.
    pub fn describe(&mut self, id: &str, help: Phrase) {
        self.change(&[id], |command| command.verb.help = Some(help));
    }

    /// Lets a game change the commands with these names.
    pub fn change(&mut self, ids: &[&str], change: impl Fn(&mut Command<S>)) {
        self.0.iter_mut().filter(|command| ids.contains(&command.verb.id())).for_each(change);
    }
}

impl<S> Command<S> {
    pub fn obey(&self, subject: &mut S, argument: &str) -> Obeyed {
        (self.guard)(subject)?;
        (self.action)(subject, argument)
    }
}
