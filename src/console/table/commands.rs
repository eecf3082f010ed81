//! What each command does.

use super::{Chosen, Obeyed, Seat, Table};
use crate::Level;
use crate::console::command::{Command, Verb, read_level};
use crate::console::explain::no_tutor;
use crate::console::games::{Playable, Scene};
use crate::console::network;
use crate::console::session::Next;
use crate::console::words::{Say, Voice, game_over, help, no_such_level, not_your_turn, tr};
use crate::level::Computer;
use crate::notation::plain;
use crate::protocol::Said;
use crate::settings::{Program, Settings, Wishes};

impl<G: Playable> Table<'_, '_, G> {
    /// The commands of this game, in the order that `help` lists them.
    pub(super) fn verbs() -> Vec<Verb> {
        use Verb::*;
        let mut verbs = vec![Moves, Hint, Undo, Redo, Board];
        verbs.extend(G::TUTOR.iter().flat_map(|_| [Explain, Review]));
        verbs.extend([
            Resign, New, Level, Play, Record, Position, Save, Load, Script, Expect, Rules, Help,
            Quit,
        ]);
        verbs
    }

    pub(super) fn obey(&mut self, command: &Command) -> Obeyed {
        let (voice, argument) = (self.console.voice, command.argument.as_str());
        match command.verb {
            Verb::Other => {
                return self.easy_menu(argument).unwrap_or_else(|| self.type_move(argument));
            }
            Verb::Help => self.console.say(help::page(
                &G::how_to_move(&self.game.settings, voice),
                &Self::verbs(),
                self.game.settings.program,
                voice,
            )),
            Verb::Rules => self.console.say(G::rules(&self.game.settings, voice)),
            Verb::Board => self.print_board(),
            Verb::Moves => self.list_moves(argument)?,
            Verb::Hint => self.hint()?,
            Verb::Undo => self.undo()?,
            Verb::Redo => self.redo()?,
            Verb::Resign => self.resign()?,
            Verb::New => self.restart(self.game.settings.clone()),
            Verb::Yes => self.play_again(true)?,
            Verb::No => self.play_again(false)?,
            Verb::Level => self.console.say(set_level(&mut self.game.settings, argument, voice)?),
            Verb::Play => self.play_moves(argument)?,
            Verb::Pass => self.pass()?,
            Verb::Record => self.console.say(self.scene().record()),
            Verb::Position if argument.is_empty() => self.console.say(self.scene().position()),
            Verb::Position => self.set_position(argument)?,
            Verb::Explain => self.explain(argument)?,
            Verb::Review => G::review(&self.game, self.console)?,
            Verb::Save => self.save(&command.path())?,
            Verb::Load => self.load(&command.path())?,
            Verb::Script => self.write_script(&command.path())?,
            // The console answers these itself, except while a peer is awaited.
            Verb::Expect | Verb::Quit => return Err(not_your_turn(voice)),
            Verb::Swap | Verb::Shuffle | Verb::Layout | Verb::Start => {
                let name = command.verb.name(voice);
                return Err(tr!(
                    voice,
                    "{name} belongs to Junqi's layout step, before the first move",
                    "“{name}”只能在军棋开局前的布阵阶段使用"
                ));
            }
        }
        Ok(())
    }

    /// The 5×5 coursework has a menu before and after a game: 1 starts and 0 leaves.
    fn easy_menu(&mut self, line: &str) -> Option<Obeyed> {
        let start = match (self.game.settings.program, plain(line).as_str()) {
            (Program::Easy, "1") => true,
            (Program::Easy, "0") => false,
            _ => return None,
        };
        if self.seat_to_move().is_none() {
            return Some(self.play_again(start));
        }
        let turns = self.game.history.turns();
        if turns.iter().any(|&(side, _)| self.seat(side) == Seat::Person) {
            return None;
        }
        self.next = (!start).then_some(Next::Back);
        Some(Ok(()))
    }

    fn play_again(&mut self, yes: bool) -> Obeyed {
        if self.seat_to_move().is_some() {
            return Err(tr!(
                self.console.voice,
                "the game is not over: new restarts it, and quit leaves",
                "对局还没有结束：输入“新局”重新开始，输入“退出”离开"
            ));
        }
        if yes {
            self.restart(self.game.settings.again());
        } else {
            self.next = Some(Next::Back);
        }
        Ok(())
    }

    fn restart(&mut self, settings: Settings) {
        self.tell_peer(Said::Restart);
        self.slot.iter_mut().for_each(|slot| slot.clear());
        self.next = Some(Next::New(Settings { open: self.began_with.open, ..settings }));
    }

    fn hint(&mut self) -> Obeyed {
        let voice = self.console.voice;
        self.require_my_turn()?;
        let choice =
            self.game.choose(Computer::from(Level::Hard)).ok_or_else(|| game_over(voice))?;
        self.console.say(tr!(voice, "Hint: {}", "提示：{}", choice.chosen.say(voice)));
        Ok(())
    }

    fn undo(&mut self) -> Obeyed {
        let voice = self.console.voice;
        self.require_takebacks()?;
        let shown = self.game.history.outcome().is_some();
        if self.game.history.resigned.take().is_some() {
            self.console.say(tr!(voice, "Undone: the resignation", "已悔棋：收回认输"));
        } else {
            let moves = self
                .game
                .undo()
                .ok_or_else(|| tr!(voice, "there is no move of yours to undo", "没有可以悔的棋"))?;
            self.console.say(tr!(voice, "Undone: {}", "已悔棋：{}", moves.say(voice)));
        }
        if shown && self.scene().hides_from_both() {
            self.game.settings.open = true;
            self.console.say(tr!(
                voice,
                "Both players have seen the ranks, so this game stays open.",
                "双方都已看到全部棋子，这一局改为明棋。"
            ));
        }
        self.changed = true;
        Ok(())
    }

    fn redo(&mut self) -> Obeyed {
        let voice = self.console.voice;
        self.require_takebacks()?;
        let moves = self
            .game
            .redo()
            .ok_or_else(|| tr!(voice, "there is nothing to redo", "没有可以重做的棋"))?;
        self.console.say(tr!(voice, "Redone: {}", "已重做：{}", moves.say(voice)));
        self.changed = true;
        Ok(())
    }

    fn resign(&mut self) -> Obeyed {
        self.seat_to_move().ok_or_else(|| game_over(self.console.voice))?;
        self.give_up(self.scene().viewer);
        Ok(())
    }

    fn explain(&mut self, argument: &str) -> Obeyed {
        let voice = self.console.voice;
        let tutor = G::TUTOR.ok_or_else(|| no_tutor(voice))?;
        let explanation = if argument.is_empty() {
            let (played, (level, choice)) = self.last_choice().ok_or_else(|| {
                tr!(
                    voice,
                    "the computer has chosen no move in this game; explain SQUARE explains one of yours",
                    "电脑在这局棋里还没有自己选过着法；“解释 坐标”可以解释你的一步棋"
                )
            })?;
            let before = self.game.history.up_to(played);
            tutor.explain_choice(&Scene { history: &before, ..self.scene() }, level, &choice)
        } else {
            self.require_my_turn()?;
            let chosen = self.read_move(argument)?;
            self.game
                .history
                .now()
                .clone()
                .play(chosen)
                .map_err(|illegal| self.game.history.now().refusal(&illegal, voice))?;
            (tutor.yours)(&self.scene(), chosen)
        };
        self.console.say(explanation);
        Ok(())
    }

    /// The computer's last choice, and the number of moves before it. A loaded game
    /// has only the move, so the computer is asked again whether it would choose that.
    fn last_choice(&self) -> Option<(usize, Chosen<G>)> {
        let history = &self.game.history;
        if let Some((&played, choice)) = self.choices.range(..history.moves().len()).next_back() {
            return Some((played, choice.clone()));
        }
        let turns = history.positions().zip(history.moves()).enumerate();
        let (played, (before, &made)) =
            turns.filter(|(_, (before, _))| self.seat(before.turn()) == Seat::Computer).last()?;
        let computer = self.game.settings.computer;
        computer
            .choose(&before, played, self.game.settings.seed)
            .filter(|choice| choice.chosen == made)
            .map(|choice| (played, (computer.level, choice)))
    }

    fn require_takebacks(&self) -> Obeyed {
        self.require_no_peer()?;
        if self.scene().hides_from_both() {
            return Err(tr!(
                self.console.voice,
                "at one keyboard a move cannot be taken back: a fight could test a hidden rank",
                "两人共用键盘时不能悔棋：否则可以靠交战试探对方的棋子"
            ));
        }
        Ok(())
    }

    pub(super) fn require_no_peer(&self) -> Obeyed {
        match self.peer {
            Some(_) => Err(network::not_over_the_network(self.console.voice)),
            None => Ok(()),
        }
    }
}

/// Changes the opponent, and says so.
pub(in crate::console) fn set_level(
    settings: &mut Settings,
    name: &str,
    voice: Voice,
) -> Result<String, String> {
    let level =
        read_level(name).ok_or_else(|| no_such_level(name, settings.program.levels(), voice))?;
    let wish = Wishes { level: Some(level), ..Wishes::default() };
    *settings = settings.clone().with(&wish).map_err(|bad| bad.say(voice))?;
    Ok(tr!(voice, "Level: {}", "难度：{}", level.say(voice)))
}
