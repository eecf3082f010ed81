//! The plain program that every game starts from, and the way from one game to the next.

use std::rc::Rc;

use super::catalogue::{Label, Next};
use super::commands::{common_commands, level_command, menu_command, rules_command};
use super::dialogue::Stop;
use super::dialogue::journal::Journal;
use super::flag::Scope;
use super::goto::say_if_computer_waits;
use super::options::{Flag, Options, level_flag, play_flag, seed_flag};
use super::playable::Playable;
use super::position::position_command;
use super::prompt::welcome;
use super::prompt_loop::{prompt_loop, type_move};
use super::session::{Manual, Opponent, Positions, Program, Session};
use crate::basics::{History, Humans, Levels, Phrase, Say, Seed, capital, phrase, tr};
use crate::save::autosave::Slot;

impl<G: Playable> Program<G> {
    /// A program with the common flags and commands, and nothing more.
    pub fn new(options: Options<G>, opponent: Opponent<G>) -> Program<G> {
        Program {
            label: Label { name: "", chinese: "", about: phrase!("", ""), is_extra: false },
            game_name: phrase!("", ""),
            options,
            flags: vec![play_flag(), seed_flag()],
            commands: common_commands(),
            levels: &[],
            opponent,
            illegal: |illegal, _| illegal.to_string(),
            manual: plain_manual,
            numbers_players: false,
            has_secrets: false,
            rows_from_bottom: |_| None,
            under_new_rules: None,
            picture: None,
            positions: None,
            own_lines: None,
            at_menu: |_| Ok(()),
            questions: Vec::new(),
            set_up: None,
            play: prompt_loop,
            type_move,
            again: |_| {},
        }
    }

    /// Gives it an English and a Chinese name, and its line in the menu.
    pub fn called(self, [name, chinese]: [&'static str; 2], about: Phrase) -> Program<G> {
        Program { label: Label { name, chinese, about, ..self.label }, ..self }
    }

    /// Marks a preset that goes beyond the coursework.
    pub fn extra(self) -> Program<G> {
        Program { label: Label { is_extra: true, ..self.label }, ..self }
    }

    /// Adds an option, or replaces the one of the same name.
    pub fn add_flag(&mut self, flag: Flag<G>) {
        match self.flags.iter_mut().find(|known| known.name == flag.name) {
            Some(known) => *known = flag,
            None => self.flags.push(flag),
        }
    }

    /// A plain program for one of qipan's own games, which has levels and positions.
    pub fn with_levels(options: Options<G>, positions: Positions<G>) -> Program<G>
    where
        G: Levels<Illegal: Say>,
    {
        let mut program = Program::new(options, Box::new(|computer| Box::new(computer)));
        program.flags.insert(0, level_flag());
        program.commands.add_after("new", level_command());
        program.commands.add_after("level", rules_command());
        program.commands.add_after("rules", menu_command());
        program.commands.add_after("play", position_command());
        Program { levels: G::LEVELS, illegal: Say::say, positions: Some(positions), ..program }
    }
}

/// What can be said of a game from its name and its moves.
pub(crate) fn plain_manual<G: Playable>(session: &Session<G>) -> Manual {
    let (locale, scene) = (session.locale(), session.scene());
    let first = session.options.start.moves().first().copied();
    let example = first.map(|first| G::write_move(first, &scene)).unwrap_or_default();
    Manual {
        title: capital(&session.program.label.say(locale)),
        players: None,
        how_to_move: tr!(locale, "Type a move such as {example}.", "输入着法，例如 {example}。"),
        rules: String::new(),
        example,
        move_noun: tr!(locale, "move", "着法"),
        no_pass: tr!(locale, "this game has no passing", "这种棋每一手都必须走，不能跳过"),
    }
}

/// Plays one game after another of the same program.
pub(super) fn play_on<G: Playable>(
    session: &mut Session<G>,
    mut slot: Option<Slot>,
) -> Result<Next, Stop> {
    let first_options = session.before_menu.take().unwrap_or_else(|| session.options.clone());
    loop {
        // A piped run writes no file that it was not told to.
        let kept = session.console.at_terminal() && session.catalogue.resumes;
        session.slot = kept.then(|| slot.take().or_else(Slot::new)).flatten();
        if session.is_new {
            session.options.seed = session.console.next_seed;
            session.replace(History::new(session.options.start.clone()));
            session.news.extend(how_to_repeat(session, &first_options));
        }
        session.console.next_seed = session.options.seed.next_game();
        play_one(session)?;
        match session.next.take() {
            Some(Next::NewGame) | None => {}
            Some(other) => return Ok(other),
        }
        let (console, catalogue) =
            (std::mem::take(&mut session.console), session.catalogue.clone());
        *session = Session { console, catalogue, ..session.with_same_options() };
    }
}

fn play_one<G: Playable>(session: &mut Session<G>) -> Result<(), Stop> {
    let program = Rc::clone(&session.program);
    if let Some(set_up) = program.set_up.as_ref().filter(|_| session.is_new) {
        (set_up.run)(session)?;
    }
    if session.next.is_some() {
        return Ok(());
    }
    session.began_with = session.options.clone();
    session.console.journal = Journal::default();
    if !session.console.quiet {
        session.news.push(welcome(session));
    }
    session.news.iter().for_each(|line| session.console.say(line));
    say_if_computer_waits(session);
    (program.play)(session)
}

/// The flags that repeat a game whose seed nobody chose, unless nothing in it is left to chance.
fn how_to_repeat<G: Playable>(session: &Session<G>, first: &Options<G>) -> Option<String> {
    let by_chance = session.options.humans != Humans::Both || session.program.set_up.is_some();
    let Seed(seed) = session.options.seed;
    let earlier = Options { seed: Seed(seed), ..first.clone() };
    let others = session
        .flags_since(&earlier, |scope| matches!(scope, Scope::Game | Scope::Rules))
        .command_line();
    (by_chance && session.console.seed_is_fresh).then(|| {
        tr!(
            session.locale(),
            "Seed {seed}: --seed {seed}{others} repeats this game.",
            "随机种子 {seed}：用 --seed {seed}{others} 可以重现这局棋。"
        )
    })
}
