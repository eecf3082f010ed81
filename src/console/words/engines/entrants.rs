//! Words for players and opening files that cannot be used.

use crate::arena::book::BadBook;
use crate::arena::entrant::BadEntrant;
use crate::console::words::{Say, Voice, on_line, quote, tr};

impl Say for BadEntrant {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadEntrant::Unknown { given, choices } => {
                let (given, choices) = (quote(given), choices.join(&tr!(voice, ", ", "、")));
                tr!(voice, "{given} is not one of {choices}", "不能用 {given}，可选的有 {choices}")
            }
            BadEntrant::Command(given) => tr!(
                voice,
                "{} needs a command after the colon, with its quotation marks in pairs",
                "{} 的冒号后面要有一条命令，其中的引号必须成对",
                quote(given)
            ),
            BadEntrant::CannotStart(program, error) => {
                tr!(
                    voice,
                    "cannot start {}: {}",
                    "无法启动 {}：{}",
                    quote(program),
                    error.say(voice)
                )
            }
        }
    }
}

impl<Illegal: Say> Say for BadBook<Illegal> {
    fn say(&self, voice: Voice) -> String {
        let (line, cause) = match self {
            BadBook::Empty => return tr!(voice, "it holds no opening", "文件里没有开局"),
            BadBook::Unreadable(line, example) => (
                line,
                tr!(voice, "an opening looks like {}", "开局应写成 {} 的形式", quote(example)),
            ),
            BadBook::OffBoard(line) => {
                (line, tr!(voice, "a move is off the board", "有一步棋超出棋盘"))
            }
            BadBook::Illegal(line, why) => (line, why.say(voice)),
            BadBook::Finished(line) => {
                (line, tr!(voice, "the opening ends the game", "这个开局走完时对局已经结束"))
            }
        };
        on_line(line, &cause, voice)
    }
}
