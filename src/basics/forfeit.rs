//! Losing a game by failing to move: what went wrong, and its words.

use std::time::Duration;

use super::language::{quote, words};

/// Why a player loses a game that the rules have not ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// It gave up, or found no move.
    Resigned,
    /// The referee refused its move, for this reason.
    Illegal(String),
    /// It is another program, and broke down.
    #[doc(hidden)]
    Engine(Breakdown),
}

/// How another program failed to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakdown {
    pub(crate) fault: Fault,
    /// The command that it should have answered.
    pub(crate) asked: String,
    /// The last line that it wrote after that command, if it wrote any.
    pub(crate) last_words: Option<String>,
}

/// What another program did in place of answering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It ended with this exit status, or with none if a signal killed it.
    Crashed(Option<i32>),
    /// It gave no answer for this long.
    Hung(Duration),
    /// It wrote more than this many bytes.
    Flooded(usize),
    /// It answered with the protocol's word for an error.
    Refused,
    /// It answered with something that is not a square.
    NoSquare,
    /// It passed, though it had a move.
    Passed,
}

words! { Forfeit, locale,
    Forfeit::Resigned => ("it resigned or gave no move", "认输或没有给出着法"),
    Forfeit::Illegal(why) => ("illegal move: {why}", "着法不合规则：{why}"),
    Forfeit::Engine(breakdown) => { breakdown.say(locale) },
}

words! { Breakdown, locale,
    Breakdown { last_words: Some(words), fault, asked } =>
        ("{}; it last wrote {}", "{}；最后的输出是 {}",
         Breakdown { fault, asked, last_words: None }.say(locale), quote(&words)),
    Breakdown { fault: Fault::Crashed(Some(status)), asked, .. } =>
        ("it crashed or exited (status {status}) before answering {}",
         "程序在回答 {} 之前崩溃或退出（退出码 {status}）", quote(&asked)),
    Breakdown { fault: Fault::Crashed(None), asked, .. } =>
        ("it crashed (killed by a signal) before answering {}",
         "程序在回答 {} 之前崩溃（被信号终止）", quote(&asked)),
    Breakdown { fault: Fault::Hung(timeout), asked, .. } =>
        ("it timed out, with no answer to {0} in {1} s", "程序超时，{1} 秒内没有回答 {0}",
         quote(&asked), timeout.as_secs_f32()),
    Breakdown { fault: Fault::Flooded(bytes), asked, .. } =>
        ("it flooded its output, with over {} MiB and no answer to {}",
         "程序输出过多，超过 {} MiB 仍没有回答 {}", bytes >> 20, quote(&asked)),
    Breakdown { fault: Fault::Refused, asked, .. } =>
        ("it refused {}", "程序拒绝执行 {}", quote(&asked)),
    Breakdown { fault: Fault::NoSquare, asked, .. } =>
        ("illegal move: its answer to {} is not a square of the board",
         "着法不合规则：对 {} 的回答不是棋盘上的坐标", quote(&asked)),
    Breakdown { fault: Fault::Passed, .. } =>
        ("illegal move: it passed, though it could move", "着法不合规则：有棋可下却停了一手"),
}
