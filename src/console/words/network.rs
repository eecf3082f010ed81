//! Words for the terms of a network game, and for what can go wrong in one.

use super::{Say, Voice, tr};
use crate::protocol::udp::{SILENCE, Terms, Trouble};

impl Say for Terms {
    fn say(&self, voice: Voice) -> String {
        let mut parts = vec![tr!(voice, "board {}", "{} 棋盘", self.options.board.name())];
        parts.push(match self.options.draw_after {
            0 => tr!(voice, "no draw rule", "不判和"),
            moves => tr!(
                voice,
                "a draw after {moves} moves without a fight",
                "连续 {moves} 步无交战判和"
            ),
        });
        parts.extend(self.options.flying_bombs.then(|| tr!(voice, "flying bombs", "炸弹可以拐弯")));
        parts.extend(self.open.then(|| tr!(voice, "all ranks open", "明棋")));
        parts.join(&tr!(voice, ", ", "，"))
    }
}

impl Say for Trouble {
    fn say(&self, voice: Voice) -> String {
        let how = match self {
            Trouble::Silent => {
                let seconds = SILENCE.as_secs();
                return tr!(
                    voice,
                    "the other player has been silent for {seconds} seconds: the connection is lost",
                    "对方已有 {seconds} 秒没有回应，连接中断"
                );
            }
            Trouble::NotItsPieces => tr!(
                voice,
                "its layout is not its own 25 pieces in its own home",
                "它的布局不是摆在自己阵地上的 25 个棋子"
            ),
            Trouble::Layout(bad) => {
                tr!(voice, "its layout is illegal: {}", "它的布局不合法：{}", bad.say(voice))
            }
            Trouble::SecondLayout => {
                tr!(voice, "it changed its layout during the game", "它在对局中更换了布局")
            }
            Trouble::OutOfTurn => tr!(voice, "it moved out of turn", "没有轮到它，它却走了棋"),
            Trouble::Move(chosen, illegal) => tr!(
                voice,
                "its move {chosen} is illegal; it should have been told \"{}\"",
                "它的着法 {chosen} 不合法，本应被拒绝：“{}”",
                illegal.say(voice)
            ),
            Trouble::FalseReport(chosen) => {
                tr!(
                    voice,
                    "it reported the wrong piece or survivor for {chosen}",
                    "它报告的 {chosen} 的棋子或交战结果不对"
                )
            }
            Trouble::FalseClaim => tr!(
                voice,
                "it claimed a result that the game does not show",
                "它宣布的结果与棋局不符"
            ),
        };
        tr!(voice, "the other player broke the rules: {how}", "对方违反了规则：{how}")
    }
}
