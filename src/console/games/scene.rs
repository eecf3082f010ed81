//! A game as one viewer sees it, and the lines about it that scripts rely on.

use super::Playable;
use crate::console::command::Verb;
use crate::console::dialogue::Console;
use crate::console::paint::Paint;
use crate::console::words::{Say, Voice, capital, tr};
use crate::history::History;
use crate::settings::{Program, Settings, Typed};
use crate::{Game, Side};

/// All that is needed to put a game into words.
pub(in crate::console) struct Scene<'a, G: Game> {
    pub history: &'a History<G>,
    pub settings: &'a Settings,
    pub voice: Voice,
    pub paint: Paint,
    /// Whose secrets may be shown.
    pub viewer: Side,
    /// Whether a person could use the arrow keys.
    pub has_keys: bool,
}

impl<'a, G: Playable> Scene<'a, G> {
    pub fn new(history: &'a History<G>, settings: &'a Settings, console: &Console) -> Self {
        let viewer = match settings.typed {
            Typed::One(you) => you,
            Typed::Both => history.now().turn(),
            Typed::Neither => G::SIDES[0],
        };
        let (voice, paint) = (console.voice, console.manner.paint);
        Scene { history, settings, voice, paint, viewer, has_keys: console.has_keys() }
    }

    pub fn game(&self) -> &'a G {
        self.history.now()
    }

    /// Whether two players at one keyboard have secrets from each other.
    pub fn hides_from_both(&self) -> bool {
        G::keeps_secrets(self) && self.settings.typed == Typed::Both
    }

    /// Two lines, so that they still show above a 20×20 board in a window of 24:
    /// whose piece is whose, and how to move.
    pub fn welcome(&self, peer: Option<Side>) -> String {
        let voice = self.voice;
        let name = |side| G::name_of(side, self);
        let [first, second] = G::SIDES.map(name);
        let level = self.settings.computer.level.say(voice);
        let players = match (self.settings.typed, peer) {
            (Typed::Neither, Some(peer)) => {
                tr!(
                    voice,
                    "The computer ({level}) plays {} for you.",
                    "电脑（{level}）替你下{}。",
                    name(!peer)
                )
            }
            (_, Some(peer)) => tr!(
                voice,
                "You are {}; the other player is {}.",
                "你是{}，对方是{}。",
                name(!peer),
                name(peer)
            ),
            (Typed::One(you), None) => {
                tr!(
                    voice,
                    "You are {}; the computer is {}, level {level}.",
                    "你是{}，电脑是{}，难度：{level}。",
                    name(you),
                    name(!you)
                )
            }
            (Typed::Both, None) if self.settings.program == Program::Duel => {
                tr!(
                    voice,
                    "Player 1 is {first}; player 2 is {second}.",
                    "玩家 1 是{first}，玩家 2 是{second}。"
                )
            }
            (Typed::Both, None) => {
                tr!(voice, "Two players: {first} and {second}.", "双人对局：{first}对{second}。")
            }
            (Typed::Neither, None) => {
                tr!(
                    voice,
                    "The computer ({level}) plays {first} and {second}.",
                    "电脑（{level}）同时下{first}和{second}。"
                )
            }
        };
        let how = if self.settings.cursor && self.has_keys {
            tr!(
                voice,
                "Arrows move, Space places, Esc leaves. Squares can be typed too.",
                "方向键移动，空格落子，Esc 退出；也可以输入坐标。"
            )
        } else {
            G::how_to_move(self.settings, voice)
        };
        tr!(
            voice,
            "{}. {players}\n{how} Commands: help",
            "{}。{players}\n{how}命令：帮助",
            self.game().title(voice)
        )
    }

    /// What the last move led to: a fight, or a forced pass.
    pub fn consequences(&self) -> Vec<String> {
        let pass = self
            .game()
            .passed()
            .map(|side| tr!(self.voice, "Pass: {}", "停着：{}", side.say(self.voice)));
        G::news(self).into_iter().chain(pass).collect()
    }

    /// The `Result:` line, once the game is over.
    pub fn result(&self) -> Option<String> {
        let voice = self.voice;
        let resigned = self.history.resigned.filter(|_| self.game().outcome().is_none());
        let resigned = resigned.map(|side| tr!(voice, "{} resigned", "{}认输", side.say(voice)));
        let mut parts = vec![self.history.outcome()?.say(voice)];
        parts.extend(G::detail(self).into_iter().chain(resigned));
        Some(tr!(voice, "Result: {}", "结果：{}", parts.join(&tr!(voice, ", ", "，"))))
    }

    /// The `Record:` line.
    pub fn record(&self) -> String {
        let mut line = tr!(self.voice, "Record:", "棋谱：");
        for (_, made) in self.history.turns() {
            line.push(' ');
            line += &made.map_or_else(
                || Verb::Pass.name(self.voice).to_owned(),
                |made| made.say(self.voice),
            );
        }
        line.replacen("： ", "：", 1)
    }

    /// The `Position:` line. In either language it can be given back to `position`.
    pub fn position(&self) -> String {
        let turn =
            if self.history.outcome().is_some() { "over" } else { self.game().turn().name() };
        tr!(self.voice, "Position: {} {turn}", "局面：{} {turn}", G::rows(self))
    }
}

/// Says that a side made a move.
pub(in crate::console) fn plays(side: Side, made: &impl Say, voice: Voice) -> String {
    tr!(voice, "{} plays {}", "{}走 {}", capital(&side.say(voice)), made.say(voice))
}
