//! One game at the prompt: its [`Session`], and the [`Program`] that it is a game of.
//!
//! The two share this file because each refers to the other: a session has a program, and a
//! program's commands act on a session.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::catalogue::{Catalogue, Export, Games, Next, ProgramName};
use super::commands::command::{CommandResult, CommandSpec, Commands, ParsedLine, TIMEOUT};
use super::dialogue::{Console, Stop};
use super::flags::{BadFlag, FlagValue, FlagValues, Scope, Source, cannot_go_with};
use super::game_result::WinsAndLosses;
use super::input::line::Prompt;
use super::options::{Flag, Options};
use super::playable::{Playable, Scene};
use super::save::autosave::Autosave;
use super::save::lines::{BadSave, SaveLines};
use super::screen::picture::{Look, Picture};
use crate::basics::{
    BySide, Choice, Clock, Computer, Ending, GameInfo, GameRecord, History, Humans, Level, Locale,
    Numbering, Phrase, Player, Say, Side, game_over, tr,
};
use crate::system::file::Contents;
use crate::system::text::escape;

/// Makes the computer's player for a level.
pub(crate) type MakePlayer<G> = Box<dyn Fn(Computer) -> Box<dyn Player<G>>>;

/// A session's peer. It is shared so that it can be called with the session itself.
pub(crate) type SharedPeer<G> = Rc<RefCell<dyn RemotePlayer<G>>>;

/// Plays one game. Like every step that reads input, it returns [`Stop`] on `quit`, Ctrl-C or
/// the end of input.
type GameLoop<G> = fn(&mut Session<G>) -> Result<(), Stop>;

/// Asks the menu's questions that these flags have not answered. `false` goes back to the menu.
type MenuQuestions<G> = fn(&mut Session<G>, &FlagValues) -> Result<bool, Stop>;

/// One row of the table of programs: a game with its usual options, its flags and its commands.
/// [`Program::new`] makes a plain one that works, and a game then changes the parts it wants to.
pub(crate) struct Program<G: Playable> {
    pub name: ProgramName,
    /// The name of the game itself, which its presets share.
    pub game_name: Phrase,
    /// The options when no flag is given.
    pub options: Options<G>,
    pub flags: Vec<Flag<G>>,
    pub commands: Commands<Session<G>>,
    pub levels: &'static [Level],
    /// The levels from the weakest up, if the end of a game may suggest another.
    pub levels_by_strength: &'static [Level],
    pub make_player: MakePlayer<G>,
    /// Puts a refused move into words for a file or a match, where advice would be no help.
    pub illegal: fn(&G::Illegal, Locale) -> String,
    pub texts: fn(&Session<G>) -> GameTexts,
    /// Draws the board that the arrow keys move over.
    pub picture: Option<fn(&Scene<G>) -> Picture>,
    /// Without this, every game starts where the options say.
    pub save_format: Option<Box<dyn SaveFormat<G>>>,
    pub records: RecordFormats<G>,
    pub menu_questions: MenuQuestions<G>,
    /// Takes the place of the usual loop, in a game that has more steps than taking turns.
    pub own_loop: Option<GameLoop<G>>,
    pub network: Option<NetworkEntry<G>>,
}

/// What the menu, the welcome, `help`, `rules` and the errors say about a game.
pub(crate) struct GameTexts {
    pub title: String,
    /// The rules in a few friendly lines, for someone who has chosen the game from the menu.
    pub introduction: String,
    /// Who plays whom.
    pub players: String,
    pub how_to_move: String,
    pub rules: String,
    /// A move to show as an example.
    pub example: String,
    /// What the game calls a move, such as "square".
    pub move_noun: String,
    /// Why the side to move may not pass.
    pub no_pass: String,
}

/// How a game's positions are written as text, for `position` and for saves.
pub(crate) trait SaveFormat<G: Playable> {
    /// The rows as the viewer sees them, joined by `/`.
    fn write_rows(&self, scene: &Scene<G>) -> String;

    /// The position with these rows and this side to move, under the rules of `options`.
    fn read_rows(
        &self,
        rows: &str,
        turn: Side,
        options: &Options<G>,
        locale: Locale,
    ) -> Result<G, String>;

    /// A start position in two words, with nothing hidden: usually its rows and the side to move.
    fn write_start(&self, start: &G) -> String;

    /// Reads the two words of a start position. `None` means that they do not have its form.
    fn read_start(
        &self,
        words: [&str; 2],
        options: &Options<G>,
        locale: Locale,
    ) -> Option<Result<G, String>>;

    /// Further lines for a save, each a key, a space and a value.
    fn write_own_lines(&self, _session: &Session<G>) -> Vec<String> {
        Vec::new()
    }

    /// Takes those further lines from a save, once its moves have been made.
    fn read_own_lines(
        &self,
        _session: &mut Session<G>,
        _lines: &mut SaveLines,
        _locale: Locale,
    ) -> Result<(), BadSave> {
        Ok(())
    }
}

/// The way to other programs' files. The table of programs supplies these functions, because
/// the code that reads records knows the games, and the console must not.
pub(crate) struct RecordFormats<G: Playable> {
    /// Reads the games in a file. Those of the session's own game take its options.
    pub read: for<'a> fn(&'a Contents, &Session<G>, Locale) -> Games<'a>,
    /// Writes a game in the format that a file's name asks for.
    pub write: fn(&GameRecord<G>, &Path, Locale) -> Result<Export, String>,
}

/// The two ways in which a session gets a peer. The network layer supplies them.
pub(crate) struct NetworkEntry<G: Playable> {
    /// Takes a flag that opens a socket, once the flags before it have set the options.
    pub go_online: fn(&mut Session<G>, &FlagValue) -> Result<(), BadFlag>,
    /// Takes the lines of a kept network game from its save.
    pub read_kept_lines: fn(&mut Session<G>, &mut SaveLines) -> Result<(), BadSave>,
}

/// The player at the other end of a network game, as the prompt loop sees it.
pub(crate) trait RemotePlayer<G: Playable> {
    /// For a game with a step of its own before [`begin`](RemotePlayer::begin): waits until that
    /// step can be taken, and gives the words that say who has connected.
    fn connect(&mut self, _session: &mut Session<G>) -> Result<Option<String>, Stop> {
        Ok(None)
    }

    /// Asks for a line in that step. `None` means that the peer has done something first.
    fn ask_before_game(
        &mut self,
        session: &mut Session<G>,
        prompt: &Prompt,
    ) -> Result<Option<ParsedLine>, Stop> {
        session.console.ask(prompt).map(Some)
    }

    /// Waits until both ends are ready to play. `false` means that the session has something else
    /// to play next, or now has another peer.
    fn begin(&mut self, session: &mut Session<G>) -> Result<bool, Stop>;

    /// Makes any move of the peer's, and gives what this end has to do.
    fn start_turn(&mut self, session: &mut Session<G>) -> Result<NextInput, Stop>;

    /// Tells the peer what this end has done since then.
    fn end_turn(&mut self, session: &mut Session<G>) -> Result<(), Stop>;

    /// Says why a command cannot be used with this peer at present, if it cannot.
    fn allows(&self, session: &Session<G>, spec: CommandSpec) -> CommandResult;

    /// Runs a command that concerns the peer. `None` leaves it to the command's usual action.
    fn run_command(
        &mut self,
        session: &mut Session<G>,
        spec: CommandSpec,
        argument: &str,
    ) -> Option<CommandResult>;

    /// Takes `--host` or `--join` for a kept game, whose peer may have a new address.
    fn set_address(&mut self, value: &FlagValue) -> Result<(), BadFlag> {
        Err(cannot_go_with(&value.flag, "--load", value.locale).into())
    }
}

/// What the prompt loop has to act on in a network game.
pub(crate) enum NextInput {
    /// Nothing, but the peer may have changed the game.
    Nothing,
    Typed(ParsedLine),
    /// The computer plays this end's side, and is to move.
    ComputersMove,
}

impl From<Option<ParsedLine>> for NextInput {
    fn from(line: Option<ParsedLine>) -> NextInput {
        line.map_or(NextInput::Nothing, NextInput::Typed)
    }
}

/// The game as it was played, remembered while the user looks at other moves.
#[derive(Clone)]
pub(crate) struct AsPlayed<G: Playable> {
    pub history: History<G>,
    /// A game that `goto` left stays until `back`, and a save holds it. A game that `undo` left is
    /// forgotten once the user has played on and goes back again.
    pub left_by_goto: bool,
}

/// A game in progress.
pub(crate) struct Session<G: Playable> {
    pub program: Rc<Program<G>>,
    /// The console belongs to the whole run, and is lent to the game while it is played.
    pub console: Console,
    pub catalogue: Catalogue,

    /// The player at the other end of a network game, who stays from one game to the next.
    pub peer: Option<SharedPeer<G>>,
    /// Whether a network game is in progress. Its peer then announces each move, once both ends
    /// know what the move did.
    pub is_playing_online: bool,
    /// Whether this game comes from the history, and was played over the network.
    pub was_played_online: bool,

    pub options: Options<G>,
    /// The options that this game began with.
    pub opening_options: Options<G>,
    /// The options before the menu's questions or "play again" changed any.
    pub command_line_options: Option<Options<G>>,

    pub history: History<G>,
    /// The times of this game, if it is played against the clock.
    pub clock: Option<Clock>,
    /// The players, event and date, if the game came from a record.
    pub info: GameInfo,
    /// The moves that `undo` took back, in the order that they were played.
    pub undone: Vec<G::Move>,
    pub as_played: Option<AsPlayed<G>>,
    /// Forced passes since the last typed move. One typed `pass` is accepted for each.
    pub forced_passes: usize,
    /// What the computer chose and at which level, by the number of moves before the choice.
    pub choices: BTreeMap<usize, (Level, Choice<G::Move>)>,

    /// Whether the game is yet to start, rather than loaded.
    pub is_new: bool,
    /// Whether the user has already been greeted, and has asked to start.
    pub is_introduced: bool,
    /// Whether the computer waits for `go`, as it does after `goto`.
    pub is_paused: bool,
    /// The file that keeps an unfinished game, at a terminal.
    pub autosave: Option<Autosave>,
    /// The ways in which this game has ended. There may be several, after `undo`.
    pub endings_seen: Vec<History<G>>,
    /// Whether the game is left out of the user's score: it has had a result already, or its
    /// opponent was changed.
    pub is_unscored: bool,
    /// The games that two people have finished in a row, as the first side sees them, or over the
    /// network as this end does.
    pub running_score: WinsAndLosses,
    /// The line that follows the result of a game that has just ended.
    pub closing_line: Option<String>,
    /// What has happened since the board was last shown, in words.
    pub news: Vec<String>,
    /// Whether the position has changed since it was last shown.
    pub needs_redraw: bool,
    /// Whatever sets this ends the prompt loop.
    pub next: Option<Next>,
}

// Making a session.
impl<G: Playable> Session<G> {
    /// A game that is yet to start.
    pub fn new(program: Rc<Program<G>>, options: Options<G>) -> Session<G> {
        Session {
            program,
            console: Console::default(),
            catalogue: Catalogue::default(),
            peer: None,
            is_playing_online: false,
            was_played_online: false,
            history: History::new(options.start.clone()),
            clock: options.clock.map(Clock::new),
            opening_options: options.clone(),
            command_line_options: None,
            options,
            info: GameInfo::default(),
            undone: Vec::new(),
            as_played: None,
            forced_passes: 0,
            choices: BTreeMap::new(),
            is_new: true,
            is_introduced: false,
            is_paused: false,
            autosave: None,
            endings_seen: Vec::new(),
            is_unscored: false,
            running_score: WinsAndLosses::default(),
            closing_line: None,
            news: Vec::new(),
            needs_redraw: true,
            next: None,
        }
    }

    /// A game that is yet to start, with a program's usual options.
    pub fn of(program: &Rc<Program<G>>) -> Session<G> {
        Session::new(Rc::clone(program), program.options.clone())
    }

    /// A game that is yet to start, with the options of this one.
    pub fn with_same_options(&self) -> Session<G> {
        Session::new(Rc::clone(&self.program), self.options.clone())
    }

    /// A recorded game with the options of this one. The record brings its own board and rules,
    /// which then hold for the games that follow it too.
    pub fn with_record(&self, record: GameRecord<G>) -> Result<Session<G>, BadFlag> {
        let mut session = self.with_same_options();
        let recorded = Options { start: record.history.start().clone(), ..self.options.clone() };
        let rules = self.flags_of(&recorded, |scope| scope == Scope::Rules);
        session.set_flags(&rules, Source::Save, Locale::default())?;
        session.replace(record.history);
        session.info = record.info;
        session.is_new = false;
        Ok(session)
    }

    /// Forgets this game, and keeps what belongs to the whole run.
    pub fn clear_for_next_game(&mut self) {
        let mut next = self.with_same_options();
        next.console = std::mem::take(&mut self.console);
        next.catalogue = self.catalogue.clone();
        next.peer = self.peer.take();
        next.command_line_options = self.command_line_options.take();
        next.running_score = self.running_score;
        next.is_introduced = true;
        *self = next;
    }
}

// Asking about the game.
impl<G: Playable> Session<G> {
    /// The side to move, until the game is over.
    pub fn to_move(&self) -> Option<Side> {
        match self.history.outcome() {
            None => Some(self.history.now().turn()),
            Some(_) => None,
        }
    }

    /// While the game is paused, a person may try a move for either side.
    pub fn is_persons_turn(&self) -> bool {
        let Some(side) = self.to_move() else { return false };
        self.options.humans.includes(side) || (self.is_paused && !G::HAS_SECRETS)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.to_move().is_some() && !self.is_persons_turn() && !self.is_paused
    }

    pub fn require_my_turn(&self) -> CommandResult {
        let locale = self.locale();
        if self.to_move().is_none() {
            Err(tr!(locale, "{}: answer y or n", "{}：请回答“是”或“否”", game_over(locale)))
        } else if !self.is_persons_turn() {
            Err(not_your_turn(locale))
        } else {
            Ok(())
        }
    }

    /// The game that `back` returns to, if `goto` has left one.
    pub fn left_by_goto(&self) -> Option<&History<G>> {
        match &self.as_played {
            Some(played) if played.left_by_goto => Some(&played.history),
            _ => None,
        }
    }

    /// The players' names as far as they are known: those of a record, or another program's.
    pub fn player_names(&self) -> BySide<String> {
        let mut names = self.info.players.clone();
        if let Some(external) = &self.options.external {
            for side in G::SIDES {
                if !self.options.humans.includes(side) {
                    names[side] = escape(external.name());
                }
            }
        }
        names
    }

    /// The user's language, and this game's names for squares.
    pub fn locale(&self) -> Locale {
        let mut numbering = self.options.look.numbering;
        if numbering == Numbering::Club {
            if let Some(rows) = self.history.now().club_rows_from_bottom() {
                numbering = Numbering::ClubFromBottom(rows);
            }
        }
        Locale { language: self.console.locale.language, numbering }
    }

    /// All that the game needs to draw itself and to read a move.
    pub fn scene(&self) -> Scene<'_, G> {
        let locale = self.locale();
        let viewer = match self.options.humans {
            Humans::One(you) => you,
            Humans::Both => self.history.now().turn(),
            Humans::Neither => self.options.watched,
        };
        Scene {
            history: &self.history,
            own: &self.options.own,
            humans: self.options.humans,
            viewer,
            is_over: self.to_move().is_none(),
            look: Look { numbering: locale.numbering, ..self.options.look },
            locale,
            paint: self.console.paint,
            at_terminal: self.console.at_terminal(),
            window: self.console.window(),
        }
    }

    pub fn texts(&self) -> GameTexts {
        (self.program.texts)(self)
    }
}

// Changing the game.
impl<G: Playable> Session<G> {
    /// Makes a move that was typed, or says why the rules refuse it.
    pub fn make_move(&mut self, chosen: G::Move) -> CommandResult {
        if let Err(illegal) = self.history.play(chosen) {
            return Err(G::refusal(&illegal, &self.scene()));
        }
        self.forced_passes = 0;
        self.count_move();
        Ok(())
    }

    /// After a move: clears the moves that could be redone, and counts a forced pass.
    pub fn count_move(&mut self) {
        self.undone.clear();
        if self.history.now().passed().is_some() {
            self.forced_passes += 1;
        }
    }

    /// Announces the move just made at this end, unless a peer must have it first.
    pub fn report_move(&mut self, side: Side, made: G::Move) {
        if !self.is_playing_online {
            self.announce_move(side, made);
        }
    }

    /// Presses the clock for the move just made, whoever made it. Then notes the move among the
    /// news, and prints what came of it.
    pub fn announce_move(&mut self, side: Side, made: G::Move) {
        if let Some(clock) = self.clock_in_use() {
            clock.press(side);
        }
        self.forget_choices_from(self.history.moves().len() - 1);
        self.news.push(self.scene().plays(side, made));
        self.report(self.scene().consequences());
    }

    /// Prints passes and fights, asks for a redraw, and ends the pause that `goto` began.
    pub fn report(&mut self, lines: Vec<String>) {
        for line in lines {
            self.say(&line);
            self.news.push(line);
        }
        self.needs_redraw = true;
        self.is_paused = false;
    }

    /// Forgets what the computer chose after the first `count` moves, where the game now differs.
    pub fn forget_choices_from(&mut self, count: usize) {
        while self.choices.last_key_value().is_some_and(|(&before, _)| before >= count) {
            self.choices.pop_last();
        }
    }

    /// Ends the game before the rules do, which leaves nothing to redo.
    pub fn end(&mut self, ending: Ending) {
        self.stop_clock();
        self.history.ended = Some(ending);
        self.undone.clear();
        self.needs_redraw = true;
    }

    /// Leaves the game out of the user's score if its opponent changes after the first move.
    pub fn note_new_opponent(&mut self) {
        // A level does not change who the other player of a network game is.
        if self.history.moves().len() > 1 && self.peer.is_none() {
            self.is_unscored = true;
        }
    }

    /// Puts another game in the place of this one.
    pub fn replace(&mut self, history: History<G>) {
        self.forced_passes = if history.now().passed().is_some() { 1 } else { 0 };
        self.history = history;
        self.reset_clock();
        self.info = GameInfo::default();
        self.undone.clear();
        self.as_played = None;
        self.choices.clear();
        self.endings_seen.clear();
        self.is_unscored = false;
        self.was_played_online = false;
        self.is_paused = false;
        self.needs_redraw = true;
    }

    /// Leaves an unfinished game among the kept ones. Whatever replaces it gets a file of its own.
    pub fn put_away(&mut self) {
        if self.autosave.as_ref().is_some_and(Autosave::holds_a_game) {
            self.autosave = Autosave::new();
            self.say(tr!(
                self.locale(),
                "The unfinished game is kept: qipan resume --list shows it.",
                "没下完的那局棋已保留，用 qipan resume --list 可以找到。"
            ));
        }
    }
}

// The clock. It runs only while a side is asked for its move.
impl<G: Playable> Session<G> {
    /// The game's clock, unless a position is only being studied.
    pub fn clock_in_use(&mut self) -> Option<&mut Clock> {
        if self.is_paused || self.left_by_goto().is_some() {
            return None;
        }
        self.clock.as_mut()
    }

    /// Gives both sides the full time that the options ask for.
    pub fn reset_clock(&mut self) {
        self.clock = self.options.clock.map(Clock::new);
    }

    /// Lets the time of the side to move run.
    pub fn start_clock(&mut self) {
        if let (Some(side), Some(clock)) = (self.to_move(), self.clock_in_use()) {
            clock.start(side);
        }
    }

    pub fn stop_clock(&mut self) {
        if let Some(clock) = &mut self.clock {
            clock.stop();
        }
    }

    /// Ends the game if the side to move has no time left, and says whether it did.
    pub fn lose_if_out_of_time(&mut self) -> bool {
        let (Some(side), Some(clock)) = (self.to_move(), self.clock_in_use()) else { return false };
        if !clock.is_out(side) {
            return false;
        }
        self.end(Ending::TimedOut(side));
        self.console.forget_half_typed_line();
        // A script has no clock, so a command must stand for this moment.
        self.console.journal.note(TIMEOUT.english_name(), Some(TIMEOUT));
        true
    }
}

// The console, commands and flags.
impl<G: Playable> Session<G> {
    /// Prints one or more lines.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.console.say(text);
    }

    /// Borrows the run's console while some `work` is done.
    pub fn with_console<T>(
        &mut self,
        console: &mut Console,
        work: impl FnOnce(&mut Session<G>) -> T,
    ) -> T {
        std::mem::swap(&mut self.console, console);
        let result = work(self);
        std::mem::swap(&mut self.console, console);
        result
    }

    /// Splits some text into one of this game's commands and its argument.
    pub fn parse_line(&self, text: &str) -> Result<ParsedLine, String> {
        ParsedLine::read(text, &self.program.commands.specs(), self.locale())
    }

    pub fn run_command(&mut self, spec: CommandSpec, argument: &str) -> CommandResult {
        if let Some(peer) = self.peer.clone() {
            peer.borrow().allows(self, spec)?;
            if let Some(result) = peer.borrow_mut().run_command(self, spec, argument) {
                return result;
            }
        }
        let program = Rc::clone(&self.program);
        match program.commands.find(spec) {
            Some(command) => command.run(self, argument),
            None => Err(self.catalogue.only_in_other_games(spec, self.locale())),
        }
    }

    /// The flags that ask for these options, of the scopes that are `wanted`.
    pub fn flags_of(&self, options: &Options<G>, wanted: impl Fn(Scope) -> bool) -> FlagValues {
        let mut values = FlagValues::default();
        for flag in &self.program.flags {
            if wanted(flag.info.scope) {
                if let Some(text) = (flag.get)(options) {
                    values.0.push((flag.info.name, text.into()));
                }
            }
        }
        values
    }

    /// The flags that turn the `earlier` options into the present ones.
    pub fn flags_since(&self, earlier: &Options<G>, wanted: impl Fn(Scope) -> bool) -> FlagValues {
        let before = self.flags_of(earlier, &wanted);
        let mut now = self.flags_of(&self.options, &wanted);
        now.0.retain(|flag| !before.0.contains(flag));
        now
    }

    /// Sets each of this game's options that is `given`, in the order of the program's flags.
    pub fn set_flags(
        &mut self,
        given: &FlagValues,
        source: Source,
        locale: Locale,
    ) -> Result<(), BadFlag> {
        let program = Rc::clone(&self.program);
        for flag in &program.flags {
            let Some(text) = given.text(flag.info.name) else { continue };
            let mut value = FlagValue::new(&format!("--{}", flag.info.name), text, locale);
            value.source = source;
            value.program = self.program.name.say(locale);
            value.others = Some(given);
            (flag.set)(&mut self.options, &value)?;
            if flag.info.scope == Scope::Network {
                if let Some(network) = &program.network {
                    (network.go_online)(self, &value)?;
                }
            }
        }
        Ok(())
    }
}

pub(crate) fn not_your_turn(locale: Locale) -> String {
    tr!(locale, "it is not your turn", "还没轮到你走")
}
