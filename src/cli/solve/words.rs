//! Words for `qipan solve`.

use super::Advice;
use super::obf::{BadFile, BadLine};
use crate::console::words::{Say, Voice, on_line, quote, tr};

impl Say for Advice {
    fn say(&self, voice: Voice) -> String {
        match self {
            Advice::Play(square) => square.say(voice),
            Advice::Pass => tr!(voice, "pass", "停着"),
            Advice::GameOver => tr!(voice, "over", "终局"),
        }
    }
}

impl Say for BadFile {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadFile::NoPositions => tr!(voice, "it holds no positions", "文件中没有局面"),
            BadFile::Line(number, cause) => on_line(number, &cause.say(voice), voice),
        }
    }
}

impl Say for BadLine {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadLine::Mark(mark) => tr!(
                voice,
                "{} is not X (black), O (white) or - (empty)",
                "{} 不是 X（黑）、O（白）或 -（空）",
                quote(&mark.to_string())
            ),
            BadLine::Length(marks) => tr!(
                voice,
                "a position is 64 cells and the side to move: 65 marks, not {marks}",
                "局面应为 64 个格子加行棋方，共 65 个符号，这里却有 {marks} 个"
            ),
            BadLine::NoSide => {
                tr!(voice, "the side to move must be X or O", "行棋方必须是 X 或 O")
            }
        }
    }
}
