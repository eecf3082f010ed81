//! How one program is played: what the teacher has said of it, and what has been detected.

use super::move_list::{OfferFormat, OfferPlace, OfferedMove};
use super::notation::Notation;
use super::side_question::SideQuestion;
use super::steering::Steering;
use crate::basics::{Board, Locale, Say, Side, Square, tr};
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

/// How a program reads its moves and prints its boards.
#[derive(Clone, Debug)]
pub(crate) struct IoConventions {
    pub kind: MarkedGame,
    /// The arguments that the program has asked for.
    pub arguments: Vec<String>,
    /// The lines typed before the first move.
    pub start_lines: Vec<String>,
    pub layout: BoardLayout,
    /// Black is the side that the first typed move is for, whatever the program calls it.
    pub legend: Legend,
    /// For a program with a cursor or a list of moves, this only gives the squares their names.
    pub notation: Notation,
    pub steering: Option<Steering>,
    pub move_list: Option<OfferFormat>,
    /// What the program wants after every move: Enter, or a command that makes its computer move.
    pub lines_after_move: Vec<String>,
    pub side_questions: Vec<SideQuestion>,
    /// The program plays one side itself. That side is always called White.
    pub has_computer: bool,
    /// Two people play Gomoku, and the board is printed only after both have moved.
    pub plays_in_rounds: bool,
    /// Gomoku's first stone is put in the centre, since the program may take no other.
    pub starts_in_centre: bool,
}

impl IoConventions {
    /// The plainest conventions: two people type their squares, and nothing else.
    pub fn new(
        kind: MarkedGame,
        start_lines: Vec<String>,
        layout: BoardLayout,
        legend: Legend,
        notation: Notation,
    ) -> IoConventions {
        IoConventions {
            kind,
            arguments: Vec::new(),
            start_lines,
            layout,
            legend,
            notation,
            steering: None,
            move_list: None,
            lines_after_move: Vec::new(),
            side_questions: Vec::new(),
            has_computer: false,
            plays_in_rounds: false,
            starts_in_centre: false,
        }
    }

    pub fn size(&self) -> u8 {
        self.layout.size()
    }

    /// Whether squares are chosen with a cursor. Then no bad line can be typed, nor a square off
    /// the board, but a `TestGame` still plays any line that [`IoConventions::write`] gives.
    pub fn has_cursor(&self) -> bool {
        self.steering.is_some()
    }

    /// Whether a move is made by typing its square, and not with a cursor or from a list.
    pub fn types_squares(&self) -> bool {
        self.steering.is_none() && self.move_list.is_none()
    }

    /// What is typed to play `square`.
    pub fn write(&self, square: Square) -> String {
        self.notation.write(square, self.size())
    }

    /// The boards on a page, from the top.
    pub fn boards_on(&self, page: &Page) -> Vec<PrintedBoard> {
        self.legend.read(page, &self.layout).boards
    }

    /// The moves that a program with a list offers to `side`, on the last of `pages` that has any.
    pub fn offered_moves(&self, pages: &[Page], board: &Board, side: Side) -> Vec<OfferedMove> {
        let Some(list) = self.move_list else { return Vec::new() };
        let legal = self.kind.legal_moves(board, side);
        for page in pages.iter().rev() {
            let mut moves = Vec::new();
            if list.place != OfferPlace::OnBoard {
                moves = list.read_page(page, &self.notation, self.size(), &legal);
            } else if let Some(printed) = self.boards_on(page).last() {
                moves = list.read_board(printed, board);
            }
            if !moves.is_empty() {
                return moves;
            }
        }
        Vec::new()
    }
}

impl Say for IoConventions {
    fn say(&self, locale: Locale) -> String {
        let size = self.size();
        let example = locale.quote(&self.write(Square::new(2, 4)));
        let mut parts = vec![tr!(locale, "Played on {size}x{size}", "棋盘为 {size}x{size}")];
        if let Some(steering) = &self.steering {
            parts.push(steering.say(locale));
        }
        if self.move_list.is_some() {
            parts.push(tr!(
                locale,
                "a move is picked from those that it offers",
                "着法从程序列出的选项中选择"
            ));
        }
        if self.types_squares() {
            parts.push(tr!(
                locale,
                "row 3, column 5 is typed {example}",
                "第 3 行第 5 列输入为{example}"
            ));
        } else {
            parts.push(tr!(
                locale,
                "row 3, column 5 is called {example}",
                "第 3 行第 5 列记作{example}"
            ));
        }
        if !self.arguments.is_empty() {
            let arguments = locale.quote(&self.arguments.join(" "));
            parts.push(tr!(locale, "its arguments are {arguments}", "命令行参数为{arguments}"));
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
        if let Some(line) = self.lines_after_move.first() {
            if line.is_empty() {
                parts.push(tr!(locale, "Enter follows each move", "每步之后按回车"));
            } else {
                let command = locale.quote(line);
                parts.push(tr!(locale, "{command} follows each move", "每步之后输入{command}"));
            }
        }
        for question in &self.side_questions {
            parts.push(question.say(locale));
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
