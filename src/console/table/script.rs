//! `script FILE`: the game so far as a regression test.

use std::path::{Path, PathBuf};

use super::{Obeyed, Table, may_replace, write_file};
use crate::console::dialogue::{Console, Manner, Stop};
use crate::console::games::Playable;
use crate::console::input::{Input, Stream};
use crate::console::paint::Paint;
use crate::console::session::{self, Next};
use crate::console::words::{Lang, Say, file_name, tr};
use crate::settings::{Settings, Typed, Wishes};
use crate::{Level, file};

impl<G: Playable> Table<'_, '_, G> {
    /// Writes `NAME.moves` and its transcript, `NAME.out`.
    pub(super) fn write_script(&mut self, path: &Path) -> Obeyed {
        let voice = self.console.voice;
        self.require_no_peers_secrets()?;
        let mut script_path = path.as_os_str().to_owned();
        if file::extension(path) != "moves" {
            script_path.push(".moves");
        }
        let script_path = PathBuf::from(script_path);
        let out_path = script_path.with_extension("out");

        self.console.progress(&tr!(
            voice,
            "Playing the game again for its transcript...",
            "正在重放对局以生成输出记录……"
        ));
        let found =
            self.drafts().into_iter().find_map(|(settings, lines)| self.rehearse(settings, &lines));
        self.console.progress("");
        let (script, transcript) = found.ok_or_else(|| {
            tr!(
                voice,
                "no script repeats this game; save keeps it",
                "没有脚本能重现这局棋；可以用“保存”留下它"
            )
        })?;
        if may_replace(&[&script_path, &out_path], self.console) {
            for (path, bytes) in [(&script_path, script.as_bytes()), (&out_path, &transcript)] {
                write_file(path, bytes, voice)?;
            }
            let (script, out) = (file_name(&script_path), file_name(&out_path));
            self.console.say(tr!(voice, "Wrote {script} and {out}", "已写入 {script} 和 {out}"));
        }
        Ok(())
    }

    /// Scripts that may repeat this game, the most faithful first: the lines as they were
    /// typed, then the user's moves alone, and last both sides' moves with no computer.
    /// The first two fail for a game that was loaded, or in which the clock chose a move.
    fn drafts(&self) -> Vec<(Settings, String)> {
        let (history, settings) = (&self.game.history, &self.game.settings);
        let moves_alone = |settings: Settings| {
            let mut lines = history.start().script_opening(&settings, true);
            for (side, made) in history.turns() {
                if let Some(made) = made.filter(|_| settings.typed.includes(side)) {
                    lines += &(made.say(self.console.voice) + "\n");
                }
            }
            lines += history.resigned.map_or("", |_| "resign\n");
            (settings, lines)
        };
        let mut drafts = Vec::new();
        let by_the_clock =
            settings.computer.time.is_some() && settings.computer.level == Level::Expert;
        if !by_the_clock && self.peer.is_none() {
            let began = &self.began_with;
            let opening = history.start().script_opening(began, false);
            drafts.extend(
                self.console.journal.lines().map(|lines| (began.clone(), opening.clone() + lines)),
            );
            drafts.push(moves_alone(settings.clone()));
        }
        drafts.push(moves_alone(Settings { typed: Typed::Both, ..settings.clone() }));
        drafts
    }

    /// Finishes a draft with checks of the present game, and runs it.
    /// If they hold, gives the script and its transcript.
    fn rehearse(&self, mut settings: Settings, lines: &str) -> Option<(String, Vec<u8>)> {
        settings.layouts = Default::default();
        settings.computer.time = None;
        let manner = Manner { paint: Paint::Plain, strict: false, ..self.console.manner };
        let mut script = format!("# qipan {}", settings.program.name());
        for (name, value) in settings.flags() {
            script += &value.map_or(format!(" --{name}"), |value| format!(" --{name} {value}"));
        }
        script += if manner.lang == Lang::Chinese { " --lang zh" } else { "" };
        script += if manner.quiet { " --quiet" } else { "" };
        let (record, position) = (self.scene().record(), self.scene().position());
        script += &format!("\n{lines}record\nexpect {record}\nposition\nexpect {position}\n");

        let mut transcript = Vec::new();
        let mut console =
            Console::new(Input::Script(Stream::new(script.as_bytes())), &mut transcript, manner);
        let wishes = Wishes { seed: Some(settings.seed), ..Wishes::default() };
        let stop = session::run(&mut console, Next::New(settings), &wishes);
        let holds = matches!(stop, Stop::Quit) && console.unreached_expect().is_none();
        drop(console);
        holds.then_some((script, transcript))
    }
}
