//! `script FILE`: the game so far as a regression test.

use std::io;
use std::path::PathBuf;

use super::command::Obeyed;
use super::dialogue::{Console, Stop};
use super::flag::Scope;
use super::options::Options;
use super::playable::Playable;
use super::position::{position_line, unusual_start};
use super::session::Session;
use super::verb::typed_path;
use crate::basics::{Humans, Language, Locale, file, file_name, tr, write_file};

/// Writes `NAME.moves` and its transcript, `NAME.out`.
pub(super) fn write_script<G: Playable>(session: &mut Session<G>, name: &str) -> Obeyed {
    let (locale, path) = (session.locale(), typed_path(name));
    let mut script_path = path.as_os_str().to_owned();
    if file::extension(&path) != "moves" {
        script_path.push(".moves");
    }
    let script_path = PathBuf::from(script_path);
    let out_path = script_path.with_extension("out");

    session.console.progress(&tr!(
        locale,
        "Playing the game again for its transcript...",
        "正在重放对局以生成输出记录……"
    ));
    let mut drafts = drafts(session).into_iter();
    let found = drafts.find_map(|(options, lines)| rehearse(session, &options, &lines));
    session.console.progress("");
    let (script, transcript) = found.ok_or_else(|| {
        tr!(
            locale,
            "no script repeats this game; save keeps it",
            "没有脚本能重现这局棋；可以用“保存”留下它"
        )
    })?;
    if session.console.may_replace(&[&script_path, &out_path]) {
        for (path, text) in [(&script_path, script), (&out_path, transcript)] {
            session.console.keep_old_file(path, text.as_bytes())?;
            write_file(path, text.as_bytes(), locale)?;
        }
        let (script, out) = (file_name(&script_path), file_name(&out_path));
        session.say(tr!(locale, "Wrote {script} and {out}", "已写入 {script} 和 {out}"));
    }
    Ok(())
}

/// Scripts that may repeat this game, the most faithful first: the lines as they were
/// typed, then the user's moves alone, and last both sides' moves with no computer.
/// The first two fail for a game that was loaded, or in which the clock chose a move.
fn drafts<G: Playable>(session: &Session<G>) -> Vec<(Options<G>, String)> {
    let Session { history, options, began_with, .. } = session;
    let set_up = |options: &Options<G>| match &session.program.set_up {
        Some(set_up) => (set_up.script)(history.start(), options.humans),
        None => (String::new(), false),
    };
    let moves_alone = |options: Options<G>| {
        let (mut lines, arrives) = set_up(&options);
        let start = unusual_start(session, &options).filter(|_| !arrives);
        lines.extend(start.map(|start| format!("position {start}\n")));
        for (side, made) in history.turns() {
            let typed = made.filter(|_| options.humans.includes(side));
            lines.extend(typed.map(|made| G::write_move(made, &session.scene()) + "\n"));
        }
        (options, lines + history.ended.map_or("", |_| "resign\n"))
    };
    let mut drafts = Vec::new();
    if !(options.computer.time.is_some() && options.computer.is_slow()) {
        let typed = session.console.journal.lines().map(|lines| set_up(began_with).0 + lines);
        drafts.extend(typed.map(|lines| (began_with.clone(), lines)));
        drafts.push(moves_alone(options.clone()));
    }
    drafts.push(moves_alone(Options { humans: Humans::Both, ..options.clone() }));
    drafts
}

/// Finishes a draft with checks of the present game, and runs it as its first line says.
/// If the checks hold, gives the script and its transcript.
fn rehearse<G: Playable>(
    session: &Session<G>,
    options: &Options<G>,
    lines: &str,
) -> Option<(String, String)> {
    let Session { program, catalogue, .. } = session;
    let scene = session.scene();
    let flags = session.flags_of(options, |scope| scope != Scope::Machine);
    let mut script = format!("# qipan {}{}", program.label.name, flags.command_line());
    script += if session.locale().language == Language::Chinese { " --lang zh" } else { "" };
    script += if session.console.quiet { " --quiet" } else { "" };
    script += &format!("\n{lines}record\nexpect {}\n", scene.record());
    if let Some(positions) = &program.positions {
        script += &format!("position\nexpect {}\n", position_line(positions, &scene));
    }

    let locale = Locale { language: session.locale().language, ..Locale::default() };
    let mut stage = Console::script(io::Cursor::new(script.clone()), locale, catalogue.verbs());
    (stage.quiet, stage.next_seed) = (session.console.quiet, options.seed);
    let mut game = catalogue.start(catalogue.find(program.label.name)?, &flags, locale).ok()?;
    let ended = matches!(game.play(&mut stage, catalogue, None), Ok(_) | Err(Stop::Quit));
    (ended && stage.unreached_expect().is_none()).then(|| (script, stage.transcript()))
}
