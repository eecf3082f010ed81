//! `script FILE`: the game so far as a regression test.

use std::io;
use std::path::PathBuf;

use super::command::{CommandResult, CommandSpec, Takes, typed_path};
use super::position::{position_line, unusual_start};
use crate::basics::{Ending, Humans, Language, Locale, phrase, tr};
use crate::console::dialogue::{Console, Stop};
use crate::console::flags::Scope;
use crate::console::options::Options;
use crate::console::playable::Playable;
use crate::console::session::Session;
use crate::system::file::{self, write_file};
use crate::system::text::file_name;

pub(crate) const SCRIPT: CommandSpec = CommandSpec::new(&["script"], &["脚本"])
    .takes(Takes::File, phrase!("FILE", "文件"))
    .help(phrase!(
        "write the game so far as a test for qipan test",
        "把这局棋写成 qipan test 的测试脚本"
    ));

/// What a script must type before its first move, in a game that has a step before that.
#[derive(Default)]
pub(crate) struct ScriptStart {
    pub lines: String,
    /// Whether those lines lead to the game's start position, so that `position` is not needed.
    pub reaches_start: bool,
}

/// Gives the first lines of a script for a game with this start, and these people typing.
type StartLines<G> = fn(&G, Humans) -> ScriptStart;

/// The options and the lines of a script that may repeat the game.
struct Draft<G: Playable> {
    options: Options<G>,
    lines: String,
}

pub(super) fn write_script<G: Playable>(session: &mut Session<G>, name: &str) -> CommandResult {
    write_script_from(session, name, |_, _| ScriptStart::default())
}

/// Writes `NAME.moves` and its transcript, `NAME.out`.
pub(crate) fn write_script_from<G: Playable>(
    session: &mut Session<G>,
    name: &str,
    start_lines: StartLines<G>,
) -> CommandResult {
    let locale = session.locale();
    let mut script_path = typed_path(name);
    if file::extension(&script_path) != "moves" {
        let mut with_extension = script_path.into_os_string();
        with_extension.push(".moves");
        script_path = PathBuf::from(with_extension);
    }
    let out_path = script_path.with_extension("out");

    session.console.progress(&tr!(
        locale,
        "Playing the game again for its transcript...",
        "正在重放对局以生成输出记录……"
    ));
    let found = drafts(session, start_lines).iter().find_map(|draft| try_draft(session, draft));
    session.console.progress("");
    let Some((script, transcript)) = found else {
        return Err(tr!(
            locale,
            "no script repeats this game; save keeps it",
            "没有脚本能重现这局棋；可以用“保存”留下它"
        ));
    };

    if session.console.may_replace(&[&script_path, &out_path]) {
        for (path, text) in [(&script_path, script), (&out_path, transcript)] {
            session.console.keep_old_file(path, text.as_bytes())?;
            write_file(path, text.as_bytes(), locale)?;
        }
        let script = file_name(&script_path);
        let out = file_name(&out_path);
        session.say(tr!(locale, "Wrote {script} and {out}", "已写入 {script} 和 {out}"));
    }
    Ok(())
}

/// Scripts that may repeat this game, the most faithful first: the lines as they were typed,
/// then the user's moves alone, and last both sides' moves with no computer.
/// The first two fail for a game that was loaded, or in which a lack of time chose a move.
fn drafts<G: Playable>(session: &Session<G>, start_lines: StartLines<G>) -> Vec<Draft<G>> {
    let mut drafts = Vec::new();
    let computer = session.options.computer;
    let clock_chose = computer.time.is_some() && computer.is_slow();
    if !clock_chose {
        if let Some(typed) = session.console.journal.lines() {
            let options = session.opening_options.clone();
            let lines = start_lines(session.history.start(), options.humans).lines + typed;
            drafts.push(Draft { options, lines });
        }
        drafts.push(moves_alone(session, session.options.clone(), start_lines));
    }
    let two_people = Options { humans: Humans::Both, ..session.options.clone() };
    drafts.push(moves_alone(session, two_people, start_lines));
    drafts
}

/// A draft with nothing but the moves that people would type under these options.
fn moves_alone<G: Playable>(
    session: &Session<G>,
    options: Options<G>,
    start_lines: StartLines<G>,
) -> Draft<G> {
    let history = &session.history;
    let ScriptStart { mut lines, reaches_start } = start_lines(history.start(), options.humans);
    if !reaches_start {
        if let Some(start) = unusual_start(session, &options) {
            lines += &format!("position {start}\n");
        }
    }
    let scene = session.scene();
    for (side, made) in history.turns() {
        match made {
            Some(made) if options.humans.includes(side) => {
                lines += &format!("{}\n", G::write_move(made, &scene));
            }
            _ => {}
        }
    }
    match history.ended {
        Some(Ending::TimedOut(_)) => lines += "timeout\n",
        Some(Ending::Agreed) if options.humans == Humans::Both => lines += "draw\ny\n",
        Some(Ending::Agreed) => lines += "draw\n",
        Some(_) => lines += "resign\n",
        None => {}
    }
    Draft { options, lines }
}

/// Finishes a draft with checks of the present game, and runs it as its first line says.
/// If the checks hold, gives the script and its transcript.
fn try_draft<G: Playable>(session: &Session<G>, draft: &Draft<G>) -> Option<(String, String)> {
    let scene = session.scene();
    let name = session.program.name.english;
    let flags = session
        .flags_of(&draft.options, |scope| scope != Scope::Machine && scope != Scope::Network);

    let mut script = format!("# qipan {name}{}", flags.command_line());
    if scene.locale.language == Language::Chinese {
        script += " --lang zh";
    }
    if session.console.quiet {
        script += " --quiet";
    }
    script += &format!("\n{}record\nexpect {}\n", draft.lines, scene.record());
    if let Some(format) = session.program.save_format.as_deref() {
        script += &format!("position\nexpect {}\n", position_line(format, &scene));
    }

    let locale = Locale { language: scene.locale.language, ..Locale::default() };
    let mut console = Console::script(io::Cursor::new(script.clone()), locale);
    console.quiet = session.console.quiet;
    console.next_seed = draft.options.seed;
    let catalogue = &session.catalogue;
    let mut game = catalogue.start(catalogue.find(name)?, &flags, locale).ok()?;
    let ran_to_the_end =
        matches!(game.play(&mut console, catalogue, None), Ok(_) | Err(Stop::Quit));
    if !ran_to_the_end || console.unreached_expect().is_some() {
        return None;
    }
    // The moves and the position do not show who ran out of time, or that a draw was agreed.
    if let Some(ending @ (Ending::TimedOut(_) | Ending::Agreed)) = session.history.ended {
        if game.events().last() != Some(&ending.write()) {
            return None;
        }
    }
    Some((script, console.transcript()))
}
