//! Junqi's layout step: each player arranges its pieces before the first move.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use super::command::{BadCommand, Command, Verb, nearest};
use super::dialogue::{Console, Stop};
use super::input::Prompt;
use super::session::Next;
use super::table::{load, may_replace, set_level, write_file};
use super::words::{Say, Voice, cannot_read, did_you_mean, file_name, help, junqi, quote, tr};
use super::{junqi_board, network};
use crate::game::BySide;
use crate::junqi::{Junqi, Layout, Map, Move, View};
use crate::protocol::Peer;
use crate::protocol::udp::Remote;
use crate::record::save::Saveable;
use crate::settings::{Program, Settings, Typed};
use crate::{Game, Side, file};

/// The most bytes that a layout file may have.
const LARGEST_FILE: u64 = 64 * 1024;

const VERBS: [Verb; 11] = {
    use Verb::*;
    [Swap, Shuffle, Layout, Start, Board, Level, Load, Expect, Rules, Help, Quit]
};

/// Gets both layouts, each from a file, a person, the computer or the peer.
pub(super) fn run(
    console: &mut Console,
    settings: &mut Settings,
    remote: Option<&mut Remote>,
) -> Result<ControlFlow<Next, Junqi>, Stop> {
    let peer = remote.as_ref().map(|remote| remote.side());
    let mut layouts = BySide([Layout::standard(); 2]);
    for side in Junqi::SIDES.into_iter().filter(|&side| Some(side) != peer) {
        layouts[side] = match settings.layouts[side] {
            Some(given) => given,
            None if settings.typed.includes(side) => {
                let step = Step {
                    console,
                    settings,
                    side,
                    layout: layouts[side],
                    shuffles: 0,
                    remote: remote.as_deref(),
                };
                match step.run()? {
                    Continue(layout) => layout,
                    Break(next) => return Ok(Break(next)),
                }
            }
            None => Layout::random(&mut settings.seed.dice_for_setup(side.index())),
        };
    }
    if let Some(remote) = remote {
        let (voice, peer) = (console.voice, remote.side());
        console.say(tr!(voice, "Waiting for {}'s layout...", "等待{}布阵……", peer.say(voice)));
        if !remote.has_met() {
            network::agree(console, remote, settings)?;
        }
        remote.send_layout(&layouts[!peer]);
        match network::wait_for(console, remote, Remote::hear_layout)? {
            Some(layout) => layouts[peer] = layout,
            None => return Ok(Break(network::left(console))),
        }
    }
    Ok(Continue(Junqi::new(settings.junqi, layouts)))
}

/// Reads a layout file of any form.
pub(crate) fn read_layout(path: &Path, voice: Voice) -> Result<Layout, String> {
    let bytes = file::read(path, LARGEST_FILE)
        .map_err(|error| cannot_read(path, &error.say(voice), voice))?;
    Layout::from_bytes(&bytes).map_err(|bad| cannot_read(path, &bad.say(voice), voice))
}

/// One person's turn at arranging.
struct Step<'a, 'io> {
    console: &'a mut Console<'io>,
    settings: &'a mut Settings,
    side: Side,
    layout: Layout,
    shuffles: usize,
    remote: Option<&'a Remote>,
}

impl Step<'_, '_> {
    fn run(mut self) -> Result<ControlFlow<Next, Layout>, Stop> {
        let voice = self.console.voice;
        let side = self.side.say(voice);
        if self.settings.typed == Typed::Both && !self.settings.open {
            self.console.hand_over(self.side, &[])?;
        }
        if !self.console.manner.quiet {
            self.print_board();
            self.console.say(junqi_board::legend(voice));
            if self.remote.is_some() || self.settings.typed == Typed::Both {
                self.console.say(tr!(
                    voice,
                    "The other player starts from this layout too, so change it.",
                    "对方拿到的初始布局和这个一样，请先调整。"
                ));
            }
            self.console.say(self.introduction());
        }
        let mut prompt = Prompt::new(tr!(voice, "Layout, {side}> ", "{side}布阵> "));
        prompt.commands = Verb::completions(&VERBS, voice);
        loop {
            let command = self.console.ask(&prompt)?;
            // A script hears its peer only when it waits for it, and so repeats.
            if let Some(gone) =
                self.remote.filter(|_| self.console.at_terminal()).and_then(Remote::departure)
            {
                network::trust(gone, self.console)?;
                return Ok(Break(network::left(self.console)));
            }
            let obeyed = match command.verb {
                Verb::Start => return Ok(Continue(self.layout)),
                Verb::Load if self.remote.is_some() => Err(network::not_over_the_network(voice)),
                Verb::Load => {
                    match load(&command.path(), None, Some(self.settings), self.console) {
                        Ok(game) => return Ok(Break(Next::Continue(game, None))),
                        Err(cause) => Err(cause),
                    }
                }
                _ => self.obey(&command),
            };
            if let Err(cause) = obeyed {
                self.console.reject(&cause);
            }
        }
    }

    fn introduction(&self) -> String {
        let voice = self.console.voice;
        let map = Map::of(self.settings.junqi.board);
        let [a, b] = [0, 1].map(|cell| map.home(self.side, cell));
        tr!(
            voice,
            "Junqi. Arrange {}'s pieces: swap {a} {b}, shuffle, or help. Then type start.",
            "军棋。请为{}布阵：“交换 {a} {b}”、“随机”或“帮助”。摆好后输入“开始”。",
            self.side.say(voice)
        )
    }

    fn obey(&mut self, command: &Command) -> Result<(), String> {
        let voice = self.console.voice;
        match command.verb {
            Verb::Help => {
                self.console.say(help::page(&self.introduction(), &VERBS, Program::Junqi, voice))
            }
            Verb::Rules => self.console.say(junqi::rules(self.settings.junqi, voice)),
            Verb::Board => self.print_board(),
            Verb::Level => self.console.say(set_level(self.settings, &command.argument, voice)?),
            Verb::Swap => self.swap(&command.argument)?,
            Verb::Shuffle => {
                // The first two layouts of a seed are the computer's.
                self.shuffles += 1;
                let mut dice =
                    self.settings.seed.dice_for_setup(2 * self.shuffles + self.side.index());
                self.change(Layout::random(&mut dice));
            }
            Verb::Layout => self.layout_command(&command.argument)?,
            _ => {
                let advice =
                    match nearest(&command.line, &VERBS).filter(|_| command.verb == Verb::Other) {
                        Some(name) => did_you_mean(name, voice),
                        None => tr!(
                            voice,
                            "start begins the game, and help lists the rest",
                            "输入“开始”开局，输入“帮助”查看其他命令"
                        ),
                    };
                return Err(tr!(
                    voice,
                    "{} is not a command of the layout step; {advice}",
                    "布阵阶段不能使用 {}；{advice}",
                    quote(&command.line)
                ));
            }
        }
        Ok(())
    }

    fn swap(&mut self, squares: &str) -> Result<(), String> {
        let voice = self.console.voice;
        let Move { from, to } = Junqi::read_move(squares, voice.numbering).map_err(|_| {
            tr!(
                voice,
                "{} is not two squares of the board",
                "{} 不是棋盘上的两个坐标",
                quote(squares)
            )
        })?;
        let swapped = self.layout.swapped(self.settings.junqi.board, self.side, from, to);
        self.change(swapped.map_err(|bad| bad.say(voice))?);
        Ok(())
    }

    /// `layout save FILE`, `layout load FILE`, or `layout` and the 30 cells.
    fn layout_command(&mut self, argument: &str) -> Result<(), String> {
        let voice = self.console.voice;
        let command =
            Command::read(argument).map_err(|_| BadCommand::Missing(Verb::Layout).say(voice))?;
        let path = command.path();
        match command.verb {
            Verb::Load => self.change(read_layout(&path, voice)?),
            Verb::Save if may_replace(&[&path], self.console) => {
                write_file(&path, &self.layout.to_bytes(&path), voice)?;
                self.console.say(tr!(
                    voice,
                    "Saved the layout in {}",
                    "布局已保存到 {}",
                    file_name(&path)
                ));
            }
            Verb::Save => {}
            _ => self.change(Layout::from_text(argument).map_err(|bad| bad.say(voice))?),
        }
        Ok(())
    }

    fn change(&mut self, layout: Layout) {
        self.layout = layout;
        if !self.console.manner.quiet {
            self.print_board();
        }
    }

    fn print_board(&mut self) {
        let view = View::of_layout(self.settings.junqi, self.side, &self.layout);
        self.console.say(junqi_board::draw(&view, self.console.voice, self.console.manner.paint));
    }
}
