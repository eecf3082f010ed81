//! What can go wrong with a peer, and its words.

use std::time::Duration;

use crate::basics::words;
use crate::junqi::layout::BadLayout;
use crate::junqi::moves::{Illegal, Move};

/// Why a game with a peer cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    Silent(Duration),
    /// It will not start a game. If it waits to go on with one, this is its fingerprint.
    Busy(Option<u64>),
    /// What it has of a kept game is not what is kept here.
    AnotherGame,
    /// Its layout does not fill its own home with its own pieces, each once.
    NotItsPieces,
    Layout(BadLayout),
    SecondLayout,
    OutOfTurn,
    Move(Move, Illegal),
    /// It named the wrong piece for a move, or the wrong survivor of a fight.
    FalseReport(Move),
    /// It said that it had won, and it had not.
    FalseClaim,
}

impl Trouble {
    /// Whether the peer broke a rule.
    pub fn is_a_foul(&self) -> bool {
        !matches!(self, Trouble::Silent(_) | Trouble::Busy(_) | Trouble::AnotherGame)
    }
}

words! { Trouble, locale,
    Trouble::Silent(time) =>
        ("the other player has been silent for {} seconds: the connection is lost",
         "对方已有 {} 秒没有回应，连接中断", time.as_secs()),
    Trouble::Busy(None) =>
        ("the host is taken: it is playing someone else", "主机已被占用：正在和别人下棋"),
    Trouble::Busy(Some(_)) =>
        ("the host is taken: it is waiting to go on with an unfinished game",
         "主机已被占用：正在等对手回来下完上一局"),
    Trouble::AnotherGame =>
        ("the game that is kept here is not the one that the other player has",
         "本机保留的棋局和对方的对不上"),
    Trouble::NotItsPieces =>
        ("its layout is not its own 25 pieces in its own home",
         "布局不是把己方的 25 枚棋子摆在己方阵地上"),
    Trouble::Layout(bad) => ("its layout is illegal: {}", "布局不合法，{}", bad.say(locale)),
    Trouble::SecondLayout => ("it changed its layout during the game", "下到一半更换了布局"),
    Trouble::OutOfTurn => ("it moved out of turn", "还没轮到就走了棋"),
    Trouble::Move(chosen, illegal) =>
        ("its move {chosen} is illegal; it should have been told \"{}\"",
         "{chosen} 这步棋不能走（“{}”）", illegal.say(locale)),
    Trouble::FalseReport(chosen) =>
        ("it reported the wrong piece or survivor for {chosen}",
         "{chosen} 这步棋报错了棋子或交战结果"),
    Trouble::FalseClaim =>
        ("it claimed a result that the game does not show", "宣布的胜负与棋局不符"),
}
