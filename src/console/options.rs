//! Everything about a game but its moves. Each option is one [`Flag`].

use std::rc::Rc;

use super::flag::{BadFlag, FlagWords, Scope, Value};
use super::guest::Guest;
use super::picture::Look;
use super::playable::Playable;
use crate::basics::{
    Computer, Humans, Level, Levels, Phrase, Seed, Side, level_of, list_levels, phrase, tr,
};

/// The options of every game. Those of one game alone are in `own`.
#[derive(Clone)]
pub(crate) struct Options<G: Playable> {
    /// Where a new game starts. It also says what a position knows, such as the board's size.
    pub start: G,
    pub computer: Computer,
    /// Another program that plays in the place of the level.
    pub guest: Option<Rc<dyn Guest<G>>>,
    pub humans: Humans,
    /// The side from which a game is seen when nobody plays it.
    pub watched: Side,
    pub seed: Seed,
    pub look: Look,
    pub own: G::Options,
}

impl<G: Playable> Options<G> {
    /// One person, who plays `you`, against a level.
    pub fn new(start: G, you: Side, level: Level) -> Options<G> {
        Options {
            start,
            computer: level.into(),
            guest: None,
            humans: Humans::One(you),
            watched: G::SIDES[0],
            seed: Seed::default(),
            look: Look::default(),
            own: G::Options::default(),
        }
    }
}

/// One option. From this entry come its flag, its line of `--help`, and its place in `match`,
/// in a save and in a script's first line.
pub(crate) struct Flag<G: Playable> {
    pub name: &'static str,
    /// What `--help` calls its value. It is empty for a switch, which has none.
    pub value: &'static str,
    pub help: Phrase,
    pub scope: Scope,
    pub set: fn(&mut Options<G>, &Value) -> Result<(), BadFlag>,
    /// The value that would set the option as it is, or `None` if the flag need not be given.
    pub get: fn(&Options<G>) -> Option<String>,
}

impl<G: Playable> Flag<G> {
    pub fn words(&self) -> FlagWords {
        FlagWords { name: self.name, value: self.value, help: self.help, scope: self.scope }
    }
}

pub(crate) fn level_flag<G: Playable + Levels>() -> Flag<G> {
    Flag {
        name: "level",
        value: "NAME",
        help: |locale| {
            tr!(locale, "The opponent: {}", "对手的难度：{}", list_levels(G::LEVELS, locale))
        },
        scope: Scope::Game,
        set: |options, value| {
            let level = value.level_among(G::LEVELS)?;
            options.computer.level = level_of::<G>(level.name(), value.locale)?;
            Ok(())
        },
        get: |options| Some(options.computer.level.name().to_owned()),
    }
}

pub(crate) fn play_flag<G: Playable>() -> Flag<G> {
    Flag {
        name: "play",
        value: "COLOUR",
        help: |locale| {
            let [first, second] = G::SIDES;
            tr!(
                locale,
                "Your side: {first}, {second}, both or none",
                "你执哪一方：{first}、{second}，或“双人”“观战”"
            )
        },
        scope: Scope::Game,
        set: set_humans,
        get: |options| Some(options.humans.to_string()),
    }
}

pub(crate) fn set_humans<G: Playable>(
    options: &mut Options<G>,
    value: &Value,
) -> Result<(), BadFlag> {
    let [first, second] = G::SIDES;
    let humans = value.one_of(&format!("{first}, {second}, both, none"), Humans::read)?;
    if let Humans::One(side) = humans {
        value.check_side::<G>(side)?;
    }
    options.humans = humans;
    Ok(())
}

pub(crate) fn seed_flag<G: Playable>() -> Flag<G> {
    Flag {
        name: "seed",
        value: "N",
        help: phrase!(
            "Fixes all chance (default: fresh; 0 if piped)",
            "随机种子（管道输入时默认为 0，否则每次不同）"
        ),
        scope: Scope::Game,
        set: |options, value| value.seed().map(|seed| options.seed = seed),
        get: |options| Some(options.seed.0.to_string()),
    }
}
