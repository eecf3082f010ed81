//! One game at the prompt: its [`Session`], and the [`Program`] that says what the game adds.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::catalogue::{Catalogue, Label, Next};
use super::command::{Action, Commands, Obeyed};
use super::dialogue::{Console, Stop};
use super::flag::{BadFlag, Given, Scope, Source, Value};
use super::options::{Flag, Options};
use super::picture::{Look, Picture};
use super::playable::{Playable, Scene};
use super::verb::Verb;
use crate::basics::{
    Choice, Computer, Ending, GameInfo, History, Humans, Level, Locale, Numbering, Phrase, Player,
    Say, Side, game_over, tr,
};
use crate::save::autosave::Slot;
use crate::save::lines::{BadSave, SaveLines};

/// A part of a session that may read lines, and so may meet the end of the dialogue.
pub(crate) type Stage<G> = fn(&mut Session<G>) -> Result<(), Stop>;

/// Makes the computer's player for a level.
pub(crate) type Opponent<G> = Box<dyn Fn(Computer) -> Box<dyn Player<G>>>;

/// One row of the table of programs. [`Program::new`] gives a plain one, which works;
/// a game then replaces the parts where it has more to offer.
pub(crate) struct Program<G: Playable> {
    pub label: Label,
    /// The name of the game itself, which its presets share.
    pub game_name: Phrase,
    /// The options when no flag is given.
    pub options: Options<G>,
    pub flags: Vec<Flag<G>>,
    pub commands: Commands<Session<G>>,
    pub levels: &'static [Level],
    pub opponent: Opponent<G>,
    /// A refused move in words, for a file or a match, where advice would be no help.
    pub illegal: fn(&G::Illegal, Locale) -> String,
    pub manual: fn(&Session<G>) -> Manual,
    /// Whether two people are called player 1 and player 2.
    pub numbers_players: bool,
    /// Whether a side has something to hide, so that nobody may move for the computer.
    pub has_secrets: bool,
    /// How many rows club notation counts from the bottom, in a game where it does.
    pub rows_from_bottom: fn(&G) -> Option<u8>,
    /// A loaded game's start, once flags have changed its rules.
    pub under_new_rules: Option<fn(&G, &Options<G>) -> G>,
    /// The board for the arrow keys.
    pub picture: Option<fn(&Scene<G>) -> Picture>,
    /// Without this, every game starts where the options say.
    pub positions: Option<Positions<G>>,
    pub own_lines: Option<OwnLines<G>>,
    /// Asks a person who chose it from the menu whatever else it needs.
    pub at_menu: Stage<G>,
    /// The options that the menu then offers.
    pub questions: Vec<Question<G>>,
    pub set_up: Option<SetUp<G>>,
    /// The prompt loop.
    pub play: Stage<G>,
    /// Obeys a line that is no command.
    pub type_move: Action<Session<G>>,
    /// Changes the options for the game after "play again?".
    pub again: fn(&mut Options<G>),
}

/// An option as the menu offers it.
pub(crate) struct Question<G: Playable> {
    /// The name of the flag that takes the answer.
    pub flag: &'static str,
    /// The question and the option's present value, in words, unless it does not arise.
    pub words: fn(&Session<G>) -> Option<[String; 2]>,
}

/// The game as it was played, kept while the user looks at other moves.
#[derive(Clone)]
pub(crate) struct AsPlayed<G: Playable> {
    pub history: History<G>,
    /// `goto` left it, so it stays until `back`, and a save holds it. One that `undo` left is
    /// replaced once the user has played on and goes back again.
    pub is_kept: bool,
}

/// What the welcome, `help`, `rules` and the errors say about a game.
pub(crate) struct Manual {
    pub title: String,
    /// Who plays whom, if the options do not say it.
    pub players: Option<String>,
    pub how_to_move: String,
    pub rules: String,
    /// A move to show as an example, and what such a thing is called.
    pub example: String,
    pub move_noun: String,
    /// Why the side to move may not pass.
    pub no_pass: String,
}

/// Reads a start position from the two words of a save. `None` means that they are not of its kind.
pub(crate) type ReadStart<G> = fn([&str; 2], &Options<G>, Locale) -> Option<Result<G, String>>;

/// How a game's positions are written, for `position` and for saves.
pub(crate) struct Positions<G: Playable> {
    /// The rows as the viewer sees them, in one word.
    pub write: fn(&Scene<G>) -> String,
    pub read: fn(&str, Side, &Options<G>, Locale) -> Result<G, String>,
    /// A start in two words, with nothing hidden: usually its rows and the side to move.
    pub write_start: fn(&G) -> String,
    /// Reads a start that is written in any other way.
    pub read_other_start: ReadStart<G>,
}

/// What a game keeps in a save beside its options and its moves.
pub(crate) struct OwnLines<G: Playable> {
    /// Each line is a key, a space and a value.
    pub write: fn(&Session<G>) -> Vec<String>,
    /// Takes those lines, once the moves have been made.
    pub read: fn(&mut Session<G>, &mut SaveLines, Locale) -> Result<(), BadSave>,
}

/// A step before the first move, in which the players make the start position.
pub(crate) struct SetUp<G: Playable> {
    pub run: Stage<G>,
    /// The commands of its prompt.
    pub verbs: fn() -> Vec<Verb>,
    /// The script lines that go through it, and whether they arrive at this start.
    pub script: fn(&G, Humans) -> (String, bool),
}

/// A game in progress.
pub(crate) struct Session<G: Playable> {
    pub program: Rc<Program<G>>,
    /// These two belong to the whole run, and are lent to the game while it is played.
    pub console: Console,
    pub catalogue: Catalogue,
    pub options: Options<G>,
    /// The options that this game began with.
    pub began_with: Options<G>,
    /// The options that the flags alone gave, if the menu has asked for more.
    pub before_menu: Option<Options<G>>,
    pub history: History<G>,
    /// The players, event and date, if the game came from a record.
    pub info: GameInfo,
    /// The moves that `undo` took back, in the order that they were played.
    pub undone: Vec<G::Move>,
    pub played: Option<AsPlayed<G>>,
    /// Whether the computer waits where `goto` led.
    pub waiting: bool,
    /// Forced passes since the last typed move. One `pass` is accepted for each.
    pub passes: usize,
    /// What the computer chose and at which level, by the number of moves before it.
    pub choices: BTreeMap<usize, (Level, Choice<G::Move>)>,
    /// Whether the game is yet to start, rather than loaded.
    pub is_new: bool,
    /// Where an unfinished game is kept, at a terminal.
    pub slot: Option<Slot>,
    /// What has happened since the board was last shown, in words.
    pub news: Vec<String>,
    /// Whether the position has changed since it was last shown.
    pub changed: bool,
    /// Set by whatever ends the prompt loop.
    pub next: Option<Next>,
}

impl<G: Playable> Session<G> {
    pub fn new(program: Rc<Program<G>>, options: Options<G>) -> Session<G> {
        Session {
            program,
            console: Console::default(),
            catalogue: Catalogue::default(),
            history: History::new(options.start.clone()),
            info: GameInfo::default(),
            began_with: options.clone(),
            before_menu: None,
            options,
            undone: Vec::new(),
            played: None,
            waiting: false,
            passes: 0,
            choices: BTreeMap::new(),
            is_new: true,
            slot: None,
            news: Vec::new(),
            changed: true,
            next: None,
        }
    }

    /// A game that is yet to start, with the options of this one.
    pub fn with_same_options(&self) -> Session<G> {
        Session::new(Rc::clone(&self.program), self.options.clone())
    }

    /// Puts another game in the place of this one.
    pub fn replace(&mut self, history: History<G>) {
        self.passes = usize::from(history.now().passed().is_some());
        (self.history, self.changed) = (history, true);
        (self.played, self.waiting) = (None, false);
        self.info = GameInfo::default();
        self.undone.clear();
        self.choices.clear();
    }

    /// Leaves an unfinished game among the kept ones. Whatever replaces it gets a file of its own.
    pub fn put_away(&mut self) {
        if self.slot.as_ref().is_some_and(Slot::holds_a_game) {
            self.slot = Slot::new();
            self.say(tr!(
                self.locale(),
                "The unfinished game is kept: qipan resume --list shows it.",
                "没下完的那局棋已保留，用 qipan resume --list 可以找到。"
            ));
        }
    }

    /// The user's language, and this game's names for squares.
    pub fn locale(&self) -> Locale {
        let rows = (self.program.rows_from_bottom)(self.history.now());
        let numbering = match (self.options.look.numbering, rows) {
            (Numbering::Club, Some(rows)) => Numbering::ClubFromBottom(rows),
            (numbering, _) => numbering,
        };
        Locale { numbering, ..self.console.locale }
    }

    /// Prints one or more lines.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.console.say(text);
    }

    /// The side to move, until the game is over.
    pub fn to_move(&self) -> Option<Side> {
        self.history.outcome().is_none().then(|| self.history.now().turn())
    }

    /// Where the computer waits, a move may be tried for either side.
    pub fn is_persons_turn(&self) -> bool {
        let for_either = self.waiting && !self.program.has_secrets;
        self.to_move().is_some_and(|side| for_either || self.options.humans.includes(side))
    }

    pub fn is_computers_turn(&self) -> bool {
        self.to_move().is_some() && !self.is_persons_turn() && !self.waiting
    }

    /// The game that `back` returns to, if `goto` has left one.
    pub fn kept(&self) -> Option<&History<G>> {
        self.played.as_ref().filter(|played| played.is_kept).map(|played| &played.history)
    }

    pub fn require_my_turn(&self) -> Obeyed {
        let locale = self.locale();
        match self.to_move() {
            Some(_) if self.is_persons_turn() => Ok(()),
            Some(_) => Err(not_your_turn(locale)),
            None => {
                Err(tr!(locale, "{}: answer y or n", "{}：请回答“是”或“否”", game_over(locale)))
            }
        }
    }

    pub fn scene(&self) -> Scene<'_, G> {
        let Options { humans, watched, look, .. } = self.options;
        let viewer = match humans {
            Humans::One(you) => you,
            Humans::Both => self.history.now().turn(),
            Humans::Neither => watched,
        };
        let (history, own, is_over) = (&self.history, &self.options.own, self.to_move().is_none());
        let (locale, paint) = (self.locale(), self.console.paint);
        let look = Look { numbering: locale.numbering, ..look };
        let (at_terminal, window) = (self.console.at_terminal(), self.console.window());
        Scene { history, own, humans, viewer, is_over, look, locale, paint, at_terminal, window }
    }

    pub fn manual(&self) -> Manual {
        (self.program.manual)(self)
    }

    /// Makes a move that was typed.
    pub fn enter(&mut self, chosen: G::Move) -> Obeyed {
        let made = self.history.play(chosen);
        made.map_err(|illegal| G::refusal(&illegal, &self.scene()))?;
        self.passes = 0;
        self.count_move();
        Ok(())
    }

    /// Keeps count of a move that `history` has taken.
    pub fn count_move(&mut self) {
        self.undone.clear();
        self.passes += usize::from(self.history.now().passed().is_some());
    }

    /// Everything that follows a move, whoever made it.
    pub fn moved(&mut self, side: Side, made: G::Move) {
        self.choices.split_off(&(self.history.moves().len() - 1));
        self.news.push(self.scene().plays(side, made));
        self.report(self.scene().consequences());
    }

    /// Prints what has come of new moves. With them the game goes on, so the computer stops waiting.
    pub fn report(&mut self, lines: Vec<String>) {
        lines.iter().for_each(|line| self.say(line));
        self.news.extend(lines);
        (self.changed, self.waiting) = (true, false);
    }

    pub fn give_up(&mut self, side: Side) {
        self.end(Ending::Resigned(side));
    }

    /// Ends the game before the rules do, which leaves nothing to redo.
    pub fn end(&mut self, ending: Ending) {
        self.history.ended = Some(ending);
        self.undone.clear();
        self.changed = true;
    }

    /// The flags that ask for the present options, of the scopes that are `wanted`.
    pub fn flags_of(&self, options: &Options<G>, wanted: impl Fn(Scope) -> bool) -> Given {
        let flags = self.program.flags.iter().filter(|flag| wanted(flag.scope));
        Given(flags.filter_map(|flag| Some((flag.name, (flag.get)(options)?.into()))).collect())
    }

    /// The flags that turn the `earlier` options into the present ones.
    pub fn flags_since(&self, earlier: &Options<G>, wanted: impl Fn(Scope) -> bool) -> Given {
        let before = self.flags_of(earlier, &wanted);
        let mut now = self.flags_of(&self.options, &wanted);
        now.0.retain(|flag| !before.0.contains(flag));
        now
    }

    /// Sets each of this game's options that is `given`, in the order of its entries.
    pub fn set_flags(
        &mut self,
        given: &Given,
        source: Source,
        locale: Locale,
    ) -> Result<(), BadFlag> {
        for flag in &self.program.flags {
            if let Some(text) = given.text(flag.name) {
                let value = Value::new(&format!("--{}", flag.name), text, locale);
                let program = self.program.label.say(locale);
                (flag.set)(
                    &mut self.options,
                    &Value { source, program, beside: Some(given), ..value },
                )?;
            }
        }
        Ok(())
    }

    /// Obeys the command called `id`.
    pub fn command(&mut self, id: &str, argument: &str) -> Obeyed {
        match self.program.clone().commands.find(id) {
            Some(command) => command.obey(self, argument),
            None => Err(self.lacks(id)),
        }
    }

    /// Says that the command called `id`, or this use of it, belongs to another game.
    pub fn lacks(&self, id: &str) -> String {
        let (locale, name) = (self.locale(), self.console.name_of(id));
        (self.catalogue.elsewhere)(id, name, locale).unwrap_or_else(|| {
            tr!(locale, "this game has no such use for {name}", "“{name}”在这种棋里不能这样用")
        })
    }
}

pub(crate) fn not_your_turn(locale: Locale) -> String {
    tr!(locale, "it is not your turn", "还没轮到你走")
}
