//! One game against a program whose habits are known: moves go in, and boards come out.

use std::cell::RefCell;
use std::io;
use std::time::{Duration, Instant};

use super::notation::Notation;
use super::run::{Run, Subject, is_last_gasp};
use super::terminal::State;
use crate::basics::{Board, Locale, Say, Side, Square, tr};
use crate::tools::marking::follow::{Kind, Sequel, can_move, pieces};
use crate::tools::marking::screen::{Cell, Layout, Legend, Page, Picture, Seen};

/// The processor time that a computer may take over a move.
pub(crate) const THINKING: Duration = Duration::from_secs(10);
/// How long a program may be silent before it shows a move that needs no thought.
const PAUSE: Duration = Duration::from_secs(1);

/// All that has been learnt about how to play a program.
#[derive(Clone, Debug)]
pub(crate) struct Habits {
    pub kind: Kind,
    /// The lines typed before the first move.
    pub start: Vec<String>,
    pub layout: Layout,
    /// Black is the side that the first typed move is for, whatever the program calls it.
    pub legend: Legend,
    pub notation: Notation,
    /// How often it wants Enter after a move.
    pub enters: usize,
    pub has_computer: bool,
}

impl Habits {
    pub fn size(&self) -> u8 {
        self.layout.size()
    }

    pub fn write(&self, square: Square) -> String {
        self.notation.write(square, self.size())
    }
}

impl Say for Habits {
    fn say(&self, locale: Locale) -> String {
        let (size, example) = (self.size(), locale.quote(&self.write(Square::new(2, 4))));
        let mut parts = vec![
            tr!(locale, "Played on {size}x{size}", "棋盘为 {size}x{size}"),
            tr!(locale, "row 3, column 5 is typed {example}", "第 3 行第 5 列输入为{example}"),
        ];
        if !self.start.is_empty() {
            let lines =
                self.start.iter().map(|line| locale.quote(line)).collect::<Vec<_>>().join(" ");
            parts.push(tr!(locale, "the game starts after {lines}", "开局前输入{lines}"));
        }
        if self.enters > 0 {
            parts.push(tr!(locale, "Enter follows each move", "每步之后按回车"));
        }
        parts.join(&tr!(locale, "; ", "；")) + &tr!(locale, ".", "。")
    }
}

/// What a program has shown since some line was typed.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub boards: Vec<Seen>,
    /// After those boards it went back to the start, and printed a fresh one.
    pub has_restarted: bool,
    /// Its last board could not be read.
    pub is_garbled: bool,
}

/// A running program, and the position that it is believed to be in.
pub(crate) struct Table<'a> {
    pub run: Run<'a>,
    pub habits: Habits,
    pub board: Board,
    /// The side that the next typed move is for.
    pub turn: Side,
    /// The board as it was printed before the first move, if it was.
    pub first_picture: Option<Picture>,
    /// The last move that a referee played: the board before it, its square and its side.
    pub last_move: Option<(Board, Square, Side)>,
    /// Where in the run's pages the present [`Answer`] starts.
    since: usize,
    /// What was read on each of its pages, so that none is read twice.
    read: RefCell<Vec<(Vec<Seen>, bool)>>,
}

impl<'a> Table<'a> {
    /// Starts a game.
    pub fn open(subject: &'a Subject, habits: &Habits) -> io::Result<Table<'a>> {
        let run = Run::start(subject, &habits.start, THINKING)?;
        let board = Board::empty(habits.size());
        let mut table = Table {
            run,
            habits: habits.clone(),
            board,
            turn: Side::Black,
            first_picture: None,
            last_move: None,
            since: 0,
            read: RefCell::default(),
        };
        if let Some(seen) = table.answer().boards.pop() {
            // A stone that is marked as the last move is the computer's.
            let is_marked =
                |square| seen.at(square) == Cell::Unclear && habits.kind == Kind::Gomoku;
            table.board = seen.board(|square| is_marked(square).then_some(Side::White));
            table.first_picture = Some(seen.picture);
        }
        if table.board.count(Side::Black) > table.board.count(Side::White) {
            table.swap_sides();
        }
        Ok(table)
    }

    /// For a program that draws lots for the colour that starts.
    pub fn swap_sides(&mut self) {
        self.habits.legend = self.habits.legend.swapped();
        self.read.take();
        for square in self.board.squares() {
            self.board.at(square).inspect(|&side| self.board.put(square, !side));
        }
    }

    pub fn computer(&self) -> Option<Side> {
        self.habits.has_computer.then_some(Side::White)
    }

    pub fn state(&self) -> &State {
        &self.run.state
    }

    /// Forgets what has been shown, so that the next [`Answer`] starts here.
    pub fn turn_page(&mut self) {
        self.since = self.run.pages.len();
        self.read.take();
    }

    /// Types a line that should need no thought.
    pub fn enter(&mut self, line: &str) {
        self.run.enter(line, self.run.subject.patience());
    }

    /// Types a line and the Enters that follow a move, allowing time for a computer's reply.
    pub fn enter_as_move(&mut self, line: &str, may_think: bool) {
        let patience = self.run.subject.patience();
        let work = if may_think { patience.max(THINKING) } else { patience };
        self.run.enter(&(line.to_owned() + &"\n".repeat(self.habits.enters)), work);
    }

    /// Types a move for the side whose turn it is.
    pub fn send(&mut self, square: Square) -> Answer {
        let after = self.habits.kind.after(&self.board, square, self.turn);
        let may_think = self
            .computer()
            .is_some_and(|side| self.habits.kind == Kind::Gomoku || can_move(&after, side));
        self.turn_page();
        self.enter_as_move(&self.habits.write(square), may_think);
        // Silence may be only a pause, for as long as the board that is due has not been printed.
        let is_due = |seen: &Seen| match may_think {
            true => seen.additions(&after).next().is_some(),
            false => seen.at(square) != Cell::Empty,
        };
        let time = if may_think { self.run.subject.patience() } else { PAUSE };
        let deadline = Instant::now() + THINKING;
        while self.run.state == State::Quiet
            && !self.answer().boards.last().is_some_and(is_due)
            && Instant::now() < deadline
            && self.run.linger(time)
        {}
        self.answer()
    }

    /// The pages of the present answer: one for each line typed.
    pub fn pages(&self) -> &[Page] {
        &self.run.pages[self.since..]
    }

    pub fn answer(&self) -> Answer {
        let mut answer = Answer { boards: Vec::new(), has_restarted: false, is_garbled: false };
        let at_start = if self.habits.kind == Kind::Reversi { 5 } else { 1 };
        let mut read = self.read.borrow_mut();
        let unread = &self.pages()[read.len()..];
        read.extend(unread.iter().map(|page| self.habits.legend.read(page, &self.habits.layout)));
        for (boards, is_garbled) in read.iter().cloned() {
            answer.is_garbled = is_garbled || (answer.is_garbled && boards.is_empty());
            for seen in boards {
                let shown = pieces(&seen.board(|_| None));
                if shown == 0 && self.habits.kind == Kind::Reversi {
                    // A map of the legal moves.
                    continue;
                }
                let is_gone = |at| self.board.at(at).is_some() && seen.at(at) == Cell::Empty;
                let is_fresh = shown <= at_start && pieces(&self.board) > at_start + 1;
                // A fresh board is no new game if the old one follows it.
                answer.has_restarted =
                    (answer.has_restarted || is_fresh) && self.board.squares().any(is_gone);
                answer.boards.extend((!answer.has_restarted).then_some(seen));
            }
        }
        answer
    }

    /// The lines of the present answer, less the echo of what was typed and any report of a crash.
    pub fn said(&self) -> impl Iterator<Item = String> {
        let lines = self.pages().iter().flat_map(|page| page.text().skip(1));
        lines.take_while(|line| !is_last_gasp(line))
    }

    /// What should have followed a move on `square`, as near as may be to `seen`.
    pub fn sequel(&self, square: Square, seen: &Seen) -> Sequel {
        let kind = self.habits.kind;
        kind.follow(kind.after(&self.board, square, self.turn), self.computer(), seen)
    }

    /// Takes `board` as the position after a typed move and any replies.
    pub fn advance(&mut self, board: Board) {
        let other_passes = self.habits.kind == Kind::Reversi && !can_move(&board, !self.turn);
        if !self.habits.has_computer && !other_passes {
            self.turn = !self.turn;
        }
        self.board = board;
    }

    /// Whether the program let the first move go by, as if it were the other colour's turn.
    pub fn ignored_first_move(&self, answer: &Answer) -> bool {
        self.habits.kind == Kind::Reversi
            && pieces(&self.board) == 4
            && self.state().is_listening()
            && answer.boards.last().is_none_or(|seen| seen.agrees_with(&self.board))
    }

    /// Plays a move, and believes the program even where it breaks the rules.
    /// Gives what should have followed and what did, unless no stone came to the square.
    pub fn play(&mut self, square: Square) -> Option<(Sequel, Seen)> {
        let seen = self.send(square).boards.pop()?;
        let sequel = self.sequel(square, &seen);
        if seen.at(square) == Cell::Empty {
            return None;
        }
        self.advance(seen.board(|square| sequel.board.at(square)));
        Some((sequel, seen))
    }

    /// Plays the move that `choose` picks, as the other colour if that turns out to start.
    pub fn play_chosen(
        &mut self,
        mut choose: impl FnMut(&Table) -> Option<Square>,
    ) -> Option<(Square, Sequel, Seen)> {
        let mut square = choose(self)?;
        let mut played = self.play(square);
        if played.is_none() && self.ignored_first_move(&self.answer()) {
            self.swap_sides();
            square = choose(self)?;
            played = self.play(square);
        }
        played.map(|(sequel, seen)| (square, sequel, seen))
    }
}
