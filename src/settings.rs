//! What is played, by whom and how: the user's wishes, filled in with each program's defaults.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::dice::Seed;
use crate::game::BySide;
use crate::gomoku::Gomoku;
use crate::junqi::{self, BoardKind, Junqi, Layout};
use crate::level::{Computer, Levels};
use crate::notation::Numbering;
use crate::reversi::Reversi;
use crate::{BadSize, Game, Level, Side};

/// One of the five coursework programs. `Duel` and `Easy` are presets of `Gomoku`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    Reversi,
    Gomoku,
    Duel,
    Easy,
    Junqi,
}

impl Program {
    /// In the order of the menu.
    pub const ALL: [Program; 5] =
        [Program::Reversi, Program::Gomoku, Program::Duel, Program::Easy, Program::Junqi];

    pub fn name(self) -> &'static str {
        match self {
            Program::Reversi => "reversi",
            Program::Gomoku => "gomoku",
            Program::Duel => "duel",
            Program::Easy => "easy",
            Program::Junqi => "junqi",
        }
    }

    pub fn named(name: &str) -> Option<Program> {
        Program::ALL.into_iter().find(|program| program.name().eq_ignore_ascii_case(name))
    }

    /// The program whose rules this one plays by.
    pub fn rules(self) -> Program {
        if matches!(self, Program::Duel | Program::Easy) { Program::Gomoku } else { self }
    }

    pub fn sides(self) -> [Side; 2] {
        if self == Program::Junqi { Junqi::SIDES } else { Reversi::SIDES }
    }

    pub fn levels(self) -> &'static [Level] {
        if self == Program::Junqi { Junqi::LEVELS } else { Reversi::LEVELS }
    }
}

/// The sides whose moves are typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    One(Side),
    Both,
    Neither,
}

impl Typed {
    pub fn name(self) -> &'static str {
        match self {
            Typed::One(side) => side.name(),
            Typed::Both => "both",
            Typed::Neither => "none",
        }
    }

    pub fn named(name: &str) -> Option<Typed> {
        let mut others = [Typed::Both, Typed::Neither].into_iter();
        Side::named(name)
            .map(Typed::One)
            .or(others.find(|typed| typed.name().eq_ignore_ascii_case(name)))
    }

    pub fn includes(self, side: Side) -> bool {
        self == Typed::Both || self == Typed::One(side)
    }
}

/// How a Reversi or Gomoku board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Grid,
    Compact,
    Lines,
}

impl Style {
    pub fn name(self) -> &'static str {
        match self {
            Style::Grid => "grid",
            Style::Compact => "compact",
            Style::Lines => "lines",
        }
    }

    pub fn named(name: &str) -> Option<Style> {
        let all = [Style::Grid, Style::Compact, Style::Lines];
        all.into_iter().find(|style| style.name().eq_ignore_ascii_case(name))
    }
}

/// Everything about a game but its moves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub program: Program,
    pub computer: Computer,
    pub typed: Typed,
    pub first: Side,
    pub seed: Seed,
    /// Rows of a Reversi or Gomoku board.
    pub size: usize,
    pub numbering: Numbering,
    /// Without one, the board's size decides.
    pub style: Option<Style>,
    /// Whether arrow keys choose the square.
    pub cursor: bool,
    pub junqi: junqi::Options,
    /// Whether all of Junqi's ranks are shown.
    pub open: bool,
    /// Junqi layouts that were given, and skip the layout step.
    pub layouts: BySide<Option<Layout>>,
}

/// The settings that were asked for, by flags or by a saved game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wishes {
    pub level: Option<Level>,
    pub time: Option<Duration>,
    pub typed: Option<Typed>,
    pub first: Option<Side>,
    pub seed: Option<Seed>,
    pub size: Option<usize>,
    pub zero_based: bool,
    pub style: Option<Style>,
    pub cursor: bool,
    pub board: Option<BoardKind>,
    pub flying_bombs: bool,
    pub draw_after: Option<u32>,
    pub open: bool,
    pub layouts: BySide<Option<Layout>>,
}

/// A wish that a program cannot meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadSetting {
    /// The program has no use for this flag.
    Flag(Program, &'static str),
    Level(Program, Level),
    Side(Program, Side),
    Size(BadSize),
}

impl Settings {
    /// A program as the coursework has it.
    pub fn of(program: Program) -> Settings {
        let (size, typed, level) = match program {
            Program::Reversi => (8, Typed::One(Side::White), Level::Classic),
            Program::Gomoku => (20, Typed::One(Side::Black), Level::Classic),
            Program::Duel => (19, Typed::Both, Level::Classic),
            Program::Easy => (5, Typed::One(Side::Black), Level::Easy),
            Program::Junqi => (17, Typed::One(Side::Red), Level::Hard),
        };
        Settings {
            program,
            computer: level.into(),
            typed,
            first: usual_first(program, typed),
            seed: Seed::default(),
            size,
            numbering: Numbering::FromOne,
            style: None,
            cursor: program == Program::Duel,
            junqi: junqi::Options::default(),
            open: false,
            layouts: BySide::default(),
        }
    }

    /// These settings, changed wherever there is a wish.
    pub fn with(mut self, wishes: &Wishes) -> Result<Settings, BadSetting> {
        wishes.check(self.program)?;
        if let Some(typed) = wishes.typed {
            self.typed = typed;
            self.first = usual_first(self.program, typed);
        }
        if wishes.zero_based {
            self.numbering = Numbering::FromZero;
        }
        self.computer.level = wishes.level.unwrap_or(self.computer.level);
        self.computer.time = wishes.time.or(self.computer.time);
        self.first = wishes.first.unwrap_or(self.first);
        self.seed = wishes.seed.unwrap_or(self.seed);
        self.size = wishes.size.unwrap_or(self.size);
        self.style = wishes.style.or(self.style);
        self.cursor |= wishes.cursor;
        self.junqi.board = wishes.board.unwrap_or(self.junqi.board);
        self.junqi.flying_bombs |= wishes.flying_bombs;
        self.junqi.draw_after = wishes.draw_after.unwrap_or(self.junqi.draw_after);
        self.open |= wishes.open;
        for side in Junqi::SIDES {
            self.layouts[side] = wishes.layouts[side].or(self.layouts[side]);
        }
        Ok(self)
    }

    /// The settings of the game after "play again?". The starter alternates only in
    /// Reversi against the computer.
    pub fn again(&self) -> Settings {
        let alternate = self.program == Program::Reversi && matches!(self.typed, Typed::One(_));
        Settings { first: if alternate { !self.first } else { self.first }, ..self.clone() }
    }

    /// The flags that ask for these settings, as names and values; a switch has no value.
    /// Junqi layouts, which come from files, are not among them.
    pub fn flags(&self) -> Vec<(&'static str, Option<String>)> {
        let mut flags = vec![
            ("level", Some(self.computer.level.name().to_owned())),
            ("play", Some(self.typed.name().to_owned())),
            ("seed", Some(self.seed.0.to_string())),
        ];
        if self.program == Program::Junqi {
            flags.push(("board", Some(self.junqi.board.name().to_owned())));
            flags.push(("draw-after", Some(self.junqi.draw_after.to_string())));
        } else {
            flags.push(("size", Some(self.size.to_string())));
        }
        if self.program == Program::Reversi {
            flags.push(("first", Some(self.first.name().to_owned())));
        }
        flags.extend(self.computer.time.map(|time| ("time", Some(time.as_secs_f64().to_string()))));
        flags.extend(self.style.map(|style| ("style", Some(style.name().to_owned()))));
        let switches = [
            ("zero-based", self.numbering == Numbering::FromZero),
            ("cursor", self.cursor),
            ("flying-bombs", self.junqi.flying_bombs),
            ("open", self.open),
        ];
        flags.extend(switches.into_iter().filter(|&(_, on)| on).map(|(name, _)| (name, None)));
        flags
    }
}

/// In Reversi against the computer you start; otherwise black or red does.
fn usual_first(program: Program, typed: Typed) -> Side {
    match (program, typed) {
        (Program::Reversi, Typed::One(you)) => you,
        _ => program.sides()[0],
    }
}

/// The seconds that may be given for one move.
pub(crate) const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

/// Reads a time for one move.
pub(crate) fn read_seconds(text: &str) -> Option<Duration> {
    text.parse().ok().filter(|seconds| SECONDS.contains(seconds)).map(Duration::from_secs_f64)
}

impl Wishes {
    fn check(&self, program: Program) -> Result<(), BadSetting> {
        let junqi = program == Program::Junqi;
        let misplaced = [
            ("--first", self.first.is_some() && program != Program::Reversi),
            ("--size", self.size.is_some() && junqi),
            ("--time", self.time.is_some() && junqi),
            ("--zero-based", self.zero_based && junqi),
            ("--style", self.style.is_some() && junqi),
            ("--cursor", self.cursor && junqi),
            ("--board", self.board.is_some() && !junqi),
            ("--flying-bombs", self.flying_bombs && !junqi),
            ("--draw-after", self.draw_after.is_some() && !junqi),
            ("--open", self.open && !junqi),
            ("--red", self.layouts[Side::Red].is_some() && !junqi),
            ("--green", self.layouts[Side::Green].is_some() && !junqi),
        ];
        if let Some(&(flag, _)) = misplaced.iter().find(|&&(_, wrong)| wrong) {
            return Err(BadSetting::Flag(program, flag));
        }
        if let Some(level) = self.level.filter(|level| !program.levels().contains(level)) {
            return Err(BadSetting::Level(program, level));
        }
        let typed_side = if let Some(Typed::One(side)) = self.typed { Some(side) } else { None };
        if let Some(side) = [typed_side, self.first]
            .into_iter()
            .flatten()
            .find(|side| !program.sides().contains(side))
        {
            return Err(BadSetting::Side(program, side));
        }
        let fits = match (program, self.size) {
            (_, None) => Ok(()),
            (Program::Reversi, Some(size)) => Reversi::with_size(size, Side::Black).map(drop),
            (_, Some(size)) => Gomoku::new(size).map(drop),
        };
        fits.map_err(BadSetting::Size)
    }
}
