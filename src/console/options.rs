//! Everything about a game but its moves. Each option is one [`Flag`].

use std::rc::Rc;
use std::time::Duration;

use super::flags::{
    BadFlag, FlagInfo, FlagValue, LEVEL_FLAG, SEED_FLAG, Scope, TIME_FLAG, level_help,
};
use super::playable::Playable;
use super::screen::picture::Look;
use crate::basics::{
    Computer, Game, History, Humans, Level, Levels, Locale, Player, Seed, Side, TimeControl,
    level_of, phrase, tr,
};

/// The options of every game. Those of one game alone are in `own`.
#[derive(Clone)]
pub(crate) struct Options<G: Playable> {
    /// Where a new game starts. A position also knows its board's size and its rules.
    pub start: G,
    pub computer: Computer,
    /// Another program that plays in the place of the computer's level.
    pub external: Option<Rc<dyn ExternalOpponent<G>>>,
    pub humans: Humans,
    pub clock: Option<TimeControl>,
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
            computer: Computer::from(level),
            external: None,
            humans: Humans::One(you),
            clock: None,
            watched: G::SIDES[0],
            seed: Seed::default(),
            look: Look::default(),
            own: G::Options::default(),
        }
    }
}

/// The program that `--opponent` names. It outlasts each game, and no save holds it.
pub(crate) trait ExternalOpponent<G: Game> {
    /// What the user called the program.
    fn name(&self) -> &str;

    /// The player for the next move of `history`, which may have been undone or replaced.
    fn player(&self, history: &History<G>, time: Option<Duration>) -> Box<dyn Player<G>>;

    /// What the program was last sent and what it wrote, in words.
    fn last_exchange(&self, locale: Locale) -> String;
}

/// One option. From this entry come its flag, its line of `--help`, and its place in `match`,
/// in a save and in a script's first line.
pub(crate) struct Flag<G: Playable> {
    pub info: FlagInfo,
    pub set: fn(&mut Options<G>, &FlagValue) -> Result<(), BadFlag>,
    /// The value that would set the option as it is, or `None` if the flag need not be given.
    pub get: fn(&Options<G>) -> Option<String>,
}

pub(super) fn level_flag<G: Playable + Levels>() -> Flag<G> {
    Flag {
        info: FlagInfo { help: |locale| level_help(G::LEVELS, locale), ..LEVEL_FLAG },
        set: |options, value| {
            let level = value.level_among(G::LEVELS)?;
            options.computer.level = level_of::<G>(&level.name(), value.locale)?;
            Ok(())
        },
        get: |options| Some(options.computer.level.name()),
    }
}

pub(crate) fn play_flag<G: Playable>() -> Flag<G> {
    Flag {
        info: FlagInfo {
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
        },
        set: set_humans,
        get: |options| Some(options.humans.to_string()),
    }
}

pub(crate) fn set_humans<G: Playable>(
    options: &mut Options<G>,
    value: &FlagValue,
) -> Result<(), BadFlag> {
    let [first, second] = G::SIDES;
    let humans = value.one_of(&format!("{first}, {second}, both, none"), Humans::read)?;
    if let Humans::One(side) = humans {
        value.check_side::<G>(side)?;
    }
    options.humans = humans;
    Ok(())
}

pub(crate) fn time_flag<G: Playable>() -> Flag<G> {
    Flag {
        info: TIME_FLAG,
        set: |options, value| {
            options.computer.time = Some(value.seconds()?);
            Ok(())
        },
        get: |options| Some(options.computer.time?.as_secs_f64().to_string()),
    }
}

pub(super) fn clock_flag<G: Playable>() -> Flag<G> {
    Flag {
        info: FlagInfo {
            name: "clock",
            value: "MIN[+SEC]",
            help: phrase!(
                "Minutes for each side, + seconds for each move",
                "每方用时的分钟数，+ 每走一步加的秒数"
            ),
            scope: Scope::Machine,
        },
        set: set_clock,
        get: |options| Some(options.clock?.to_string()),
    }
}

fn set_clock<G: Playable>(options: &mut Options<G>, value: &FlagValue) -> Result<(), BadFlag> {
    let takes = tr!(
        value.locale,
        "{} to {} minutes, perhaps with up to {} seconds a move as in 5+3, or none",
        "{} 到 {} 分钟，可以像 5+3 这样再写每步加的秒数（最多 {}），或 none",
        TimeControl::MINUTES.start(),
        TimeControl::MINUTES.end(),
        TimeControl::SECONDS.end()
    );
    options.clock = value.read(&takes, |text| match text {
        "none" => Some(None),
        _ => TimeControl::read(text).map(Some),
    })?;
    Ok(())
}

pub(super) fn seed_flag<G: Playable>() -> Flag<G> {
    Flag {
        info: SEED_FLAG,
        set: |options, value| {
            options.seed = value.seed()?;
            Ok(())
        },
        get: |options| Some(options.seed.0.to_string()),
    }
}
