//! How one program is played: what the teacher has said of it, and what has been detected.

use super::notation::Notation;
use super::steering::Steering;
use crate::basics::{Locale, Say, Square, tr};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{BoardLayout, Legend, Page, PrintedBoard};

/// What the teacher has said about a program. Each field is the flag of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    pub start: Vec<String>,
    pub size: Option<u8>,
    /// How row 3, column 5 is typed.
    pub square: Option<String>,
    pub pass: Option<String>,
    /// The program is to be run with no terminal.
    pub pipes: bool,
}

/// A question that comes between moves, such as "Go on? (1/0)", and the answer that gets past it.
#[derive(Clone, Debug)]
pub(crate) struct SideQuestion {
    pub prompt: String,
    pub answer: String,
}

/// How a program reads its moves and prints its boards.
#[derive(Clone, Debug)]
pub(crate) struct IoConventions {
    pub kind: MarkedGame,
    /// The lines typed before the first move.
    pub start_lines: Vec<String>,
    pub layout: BoardLayout,
    /// Black is the side that the first typed move is for, whatever the program calls it.
    pub legend: Legend,
    /// For a program with a cursor, this only gives the squares their names.
    pub notation: Notation,
    pub steering: Option<Steering>,
    /// How often the program wants Enter after a move.
    pub enters_after_move: usize,
    pub side_question: Option<SideQuestion>,
    /// The program plays one side itself. That side is always called White.
    pub has_computer: bool,
    /// Two people play Gomoku, and the board is printed only after both have moved.
    pub plays_in_rounds: bool,
    /// Gomoku's first stone is put in the centre, since the program may take no other.
    pub starts_in_centre: bool,
}

impl IoConventions {
    pub fn size(&self) -> u8 {
        self.layout.size()
    }

    /// Whether squares are chosen with a cursor. Then no bad line can be typed, nor a square off
    /// the board, but a `TestGame` still plays any line that [`IoConventions::write`] gives.
    pub fn has_cursor(&self) -> bool {
        self.steering.is_some()
    }

    /// What is typed to play `square`.
    pub fn write(&self, square: Square) -> String {
        self.notation.write(square, self.size())
    }

    /// The boards on a page, from the top.
    pub fn boards_on(&self, page: &Page) -> Vec<PrintedBoard> {
        self.legend.read(page, &self.layout).boards
    }
}

impl Say for IoConventions {
    fn say(&self, locale: Locale) -> String {
        let size = self.size();
        let example = locale.quote(&self.write(Square::new(2, 4)));
        let mut parts = vec![tr!(locale, "Played on {size}x{size}", "棋盘为 {size}x{size}")];
        if let Some(steering) = &self.steering {
            parts.push(steering.say(locale));
            parts.push(tr!(
                locale,
                "row 3, column 5 is called {example}",
                "第 3 行第 5 列记作{example}"
            ));
        } else {
            parts.push(tr!(
                locale,
                "row 3, column 5 is typed {example}",
                "第 3 行第 5 列输入为{example}"
            ));
        }
        if !self.start_lines.is_empty() {
            let quoted: Vec<String> =
                self.start_lines.iter().map(|line| locale.quote(line)).collect();
            let lines = quoted.join(" ");
            parts.push(tr!(locale, "the game starts after {lines}", "开局前输入{lines}"));
        }
        if self.starts_in_centre {
            parts.push(tr!(locale, "the first stone is put in the centre", "第一子下在天元"));
        }
        if self.enters_after_move > 0 {
            parts.push(tr!(locale, "Enter follows each move", "每步之后按回车"));
        }
        if let Some(question) = &self.side_question {
            let prompt = locale.quote(&question.prompt);
            let answer = locale.quote(&question.answer);
            parts.push(tr!(locale, "{prompt} is answered {answer}", "对{prompt}回答{answer}"));
        }
        if self.plays_in_rounds {
            parts.push(tr!(
                locale,
                "the board comes after both sides have moved",
                "双方都落子之后才显示棋盘"
            ));
        }
        parts.join(&tr!(locale, "; ", "；")) + &tr!(locale, ".", "。")
    }
}
