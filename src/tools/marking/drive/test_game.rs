//! One game against a program whose conventions are known: moves go in, and boards come out.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io;
use std::time::{Duration, Instant};

use super::conventions::IoConventions;
use super::move_list::OfferedMove;
use super::run::{ProgramRun, TestedProgram, is_crash_message};
use super::side_question::{QuestionTime, is_same_prompt};
use super::steering::{CursorRest, Steering};
use super::terminal::State;
use crate::basics::{Board, Side, Square};
use crate::tools::marking::expected_board::ExpectedBoard;
use crate::tools::marking::rules::{MarkedGame, can_move, centre, longest_line, piece_count};
use crate::tools::marking::screen::{BoardsOnPage, Page, PrintedBoard, PrintedCell, SymbolGrid};

/// The processor time that a computer may take over a move.
pub(crate) const THINKING_TIME: Duration = Duration::from_secs(10);
/// How long a program may be silent before it shows a move that needs no thought.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// The boards that a program has printed since [`TestGame::start_new_answer`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub boards: Vec<PrintedBoard>,
    /// After those boards the program went back to the start, and printed a fresh one.
    pub has_restarted: bool,
    /// The last board could not be read.
    pub is_garbled: bool,
}

/// A typed move that put a stone on its square.
pub(crate) struct AnsweredMove {
    pub square: Square,
    pub expected: ExpectedBoard,
    /// The last board of the answer.
    pub printed: PrintedBoard,
    /// One of the answer's boards showed the move exactly, and nothing else that may be a stone.
    pub was_shown_exactly: bool,
}

/// A running program, and the position that it is believed to be in.
pub(crate) struct TestGame<'a> {
    pub run: ProgramRun<'a>,
    pub conventions: IoConventions,
    pub board: Board,
    /// The side that the next typed move is for.
    pub turn: Side,
    /// The board as it was printed before the first move, if it was.
    pub first_grid: Option<SymbolGrid>,
    /// Where the cursor is believed to be, if the program has one.
    cursor: Square,
    /// The index in the run's pages where the answer to the last move starts, with its list.
    list_start: usize,
    /// The last legal move could not be picked, since no list with it in was found.
    has_missed_list: bool,
    /// The index in the run's pages where the present [`Answer`] starts.
    answer_start: usize,
    /// A cache of what was read on each page of the present answer.
    pages_read: RefCell<Vec<BoardsOnPage>>,
}

impl<'a> TestGame<'a> {
    /// Starts the program, types its start lines, and reads its first board.
    pub fn start(program: &'a TestedProgram, conventions: &IoConventions) -> io::Result<Self> {
        let mut game = TestGame {
            run: ProgramRun::start(program, &conventions.start_lines, THINKING_TIME)?,
            conventions: conventions.clone(),
            board: Board::empty(conventions.size()),
            turn: Side::Black,
            first_grid: None,
            cursor: conventions.steering.map_or(Square::new(0, 0), |steering| steering.start),
            list_start: 0,
            has_missed_list: false,
            answer_start: 0,
            pages_read: RefCell::default(),
        };
        if let Some(printed) = game.last_board() {
            // In Gomoku an unknown symbol is the computer's first stone, marked as the last move,
            // unless it is the cursor.
            let unknown = match conventions.kind {
                MarkedGame::Gomoku => Some(Side::White),
                MarkedGame::Reversi => None,
            };
            game.board = printed.to_board(|square| {
                if conventions.has_cursor() && square == game.cursor { None } else { unknown }
            });
            game.first_grid = Some(printed.grid);
        }
        // The side that is ahead has moved already, so it is the computer's.
        if game.board.count(Side::Black) > game.board.count(Side::White) {
            game.swap_sides();
        }
        Ok(game)
    }

    /// Exchanges black and white, for a program that draws lots for the colour that starts.
    pub fn swap_sides(&mut self) {
        self.conventions.legend = self.conventions.legend.swapped();
        self.pages_read.get_mut().clear();
        for square in self.board.squares() {
            if let Some(side) = self.board.at(square) {
                self.board.put(square, !side);
            }
        }
    }

    pub fn kind(&self) -> MarkedGame {
        self.conventions.kind
    }

    pub fn has_computer(&self) -> bool {
        self.conventions.has_computer
    }

    /// The side that the program plays, if it plays one.
    pub fn computer(&self) -> Option<Side> {
        if self.has_computer() { Some(Side::White) } else { None }
    }

    /// Whether the next move is the first of a round, so that no board need follow it.
    pub fn next_move_is_unseen(&self) -> bool {
        self.conventions.plays_in_rounds && self.turn == Side::Black
    }

    pub fn state(&self) -> &State {
        &self.run.state
    }

    /// Whether the program has exited without a crash.
    pub fn has_exited(&self) -> bool {
        matches!(self.state(), State::Ended(_))
    }

    /// The legal moves of the side whose turn it is.
    pub fn legal_moves(&self) -> Vec<Square> {
        match self.forced_move() {
            Some(square) => vec![square],
            None => self.kind().legal_moves(&self.board, self.turn),
        }
    }

    /// The centre, if the next stone is the first and has to go there.
    pub fn forced_move(&self) -> Option<Square> {
        let is_forced = self.conventions.starts_in_centre && piece_count(&self.board) == 0;
        if is_forced { Some(centre(self.board.size())) } else { None }
    }

    /// The board that a typed move on `square` leaves, before any reply.
    pub fn board_after(&self, square: Square) -> Board {
        self.kind().after_move(&self.board, square, self.turn)
    }

    /// What should have followed a move on `square`, as near as may be to `printed`.
    pub fn expected_after(&self, square: Square, printed: &PrintedBoard) -> ExpectedBoard {
        ExpectedBoard::nearest(self.kind(), self.board_after(square), self.computer(), printed)
    }

    /// Takes `board` as the position after a typed move and any replies.
    pub fn advance(&mut self, board: Board) {
        let other_passes = self.kind() == MarkedGame::Reversi && !can_move(&board, !self.turn);
        if !self.has_computer() && !other_passes {
            self.turn = !self.turn;
        }
        if let Some(steering) = self.conventions.steering {
            self.cursor = self.cursor_after_move(steering, &board);
        }
        self.list_start = self.answer_start;
        self.board = board;
    }

    /// Where the program leaves its cursor, once a move and any reply have led to `board`.
    fn cursor_after_move(&self, steering: Steering, board: &Board) -> Square {
        match steering.rest {
            CursorRest::OnMove => self.cursor,
            CursorRest::AtStart => steering.start,
            CursorRest::OnReply => {
                let is_reply =
                    |&square: &Square| square != self.cursor && board.at(square).is_some();
                self.board.empty_squares().find(is_reply).unwrap_or(self.cursor)
            }
        }
    }

    /// Types a line, or chooses the square that it names. Answers the side questions round it.
    fn send(&mut self, line: &str, time_limit: Duration) {
        self.answer_side_questions(true, time_limit);
        if let Some(steering) = self.conventions.steering {
            self.steer_to(line, steering.for_side(self.turn), time_limit);
        } else if self.conventions.move_list.is_some() {
            self.pick_from_list(line, time_limit);
        } else {
            self.run.enter(line, time_limit);
        }
        self.answer_side_questions(false, time_limit);
    }

    /// Answers the side questions at which the program waits. Each may lead to another.
    fn answer_side_questions(&mut self, is_before_move: bool, time_limit: Duration) {
        for _ in 0..self.conventions.side_questions.len() {
            let prompt = self.run.prompt();
            let asked = self.conventions.side_questions.iter().find(|question| {
                let is_due = is_before_move == (question.time == QuestionTime::BeforeSquare);
                is_due && is_same_prompt(&question.prompt, &prompt)
            });
            let Some(question) = asked.cloned() else { break };
            if question.time == QuestionTime::AfterSquare {
                // A board above this question may show a stone that is yet to be refused.
                self.start_new_answer();
            }
            self.run.answer_menu(&question.answers[self.turn], time_limit);
        }
    }

    fn square_named(&self, line: &str) -> Option<Square> {
        self.board.squares().find(|&square| self.conventions.write(square) == line)
    }

    /// The moves that the program's list offers now.
    pub fn offered_moves(&self) -> Vec<OfferedMove> {
        self.conventions.offered_moves(&self.run.pages[self.list_start..], &self.board, self.turn)
    }

    /// Types the key of the square that a line names, if it is offered. Any other line is typed as
    /// it is.
    fn pick_from_list(&mut self, line: &str, time_limit: Duration) {
        let Some(square) = self.square_named(line) else {
            self.run.enter(line, time_limit);
            return;
        };
        let offered = self.offered_moves();
        if let Some(offer) = offered.iter().find(|offer| offer.square == square) {
            self.run.answer_menu(&offer.key, time_limit);
            self.has_missed_list = false;
        } else if self.legal_moves().contains(&square) {
            self.has_missed_list = true;
        }
    }

    /// Steers the cursor to the square that a line names, and plays it. A cursor that skips stones
    /// may have no way there, and then no key is pressed.
    fn steer_to(&mut self, line: &str, steering: Steering, time_limit: Duration) {
        if let Some(square) = self.square_named(line) {
            if let Some(route) = steering.route(&self.board, self.cursor, square) {
                self.run.steer_and_place(&route, steering.keys, time_limit);
                self.cursor = square;
            }
        } else if self.board.at(self.cursor).is_some() {
            // The letters of any other line might be commands. This key can do no harm on an
            // occupied square, and it answers "press any key".
            self.run.steer(&[], steering.keys.place, time_limit);
        }
    }

    /// Moves the cursor one step, so that the square which it has covered can be read.
    pub fn step_aside(&mut self) {
        let Some(steering) = self.conventions.steering else { return };
        let steps = steering.for_side(self.turn).steps(&self.board, self.cursor);
        if let Some(&(key, square)) = steps.first() {
            self.run.move_cursor(key, self.run.program.time_limit());
            self.cursor = square;
        }
    }

    /// Whether the marker may have failed to choose the square that it meant, with a cursor or from
    /// a list. Then what has come of the last move is no fault of the program's.
    pub fn may_have_missed_square(&self) -> bool {
        self.has_missed_list || self.cursor_may_have_strayed()
    }

    /// Whether the cursor may not be where the count of keys puts it.
    fn cursor_may_have_strayed(&self) -> bool {
        if !self.conventions.has_cursor() || self.state().has_broken_down() {
            return false;
        }
        let Some(printed) = self.last_board() else { return false };
        // A board with no old stone on it is a new game.
        let has_old_stone = self.board.squares().any(|square| {
            self.board.at(square).is_some() && printed.at(square) != PrintedCell::Empty
        });
        let mut new_squares = printed.additions(&self.board);
        if !has_old_stone || new_squares.contains(&self.cursor) {
            return false;
        }
        if self.has_computer() {
            new_squares.retain(|&square| printed.at(square) != PrintedCell::Stone(Side::White));
        }
        // A stone that has come nowhere may have been refused on some other square. A winning
        // one, though, may go unprinted.
        let makes_five = self.kind() == MarkedGame::Gomoku
            && longest_line(&self.board, self.cursor, self.turn) >= 5;
        let stone_was_due =
            self.legal_moves().contains(&self.cursor) && !makes_five && !self.has_exited();
        stone_was_due || !new_squares.is_empty()
    }

    /// Types a line that should need no thought.
    pub fn type_line(&mut self, line: &str) {
        self.send(line, self.run.program.time_limit());
    }

    /// Types a line and those that follow a move, with time for a computer that `may_think`.
    pub fn type_as_move(&mut self, line: &str, may_think: bool) {
        let mut time_limit = self.run.program.time_limit();
        if may_think {
            time_limit = time_limit.max(THINKING_TIME);
        }
        self.send(line, time_limit);
        for line in &self.conventions.lines_after_move {
            self.run.enter(line, time_limit);
        }
    }

    /// Types a move for the side whose turn it is, and gives the answer. `board` stays as it was.
    pub fn type_move(&mut self, square: Square) -> Answer {
        let after = self.board_after(square);
        let may_think = self.has_computer()
            && (self.kind() == MarkedGame::Gomoku || can_move(&after, Side::White));
        self.start_new_answer();
        self.type_as_move(&self.conventions.write(square), may_think);
        if self.next_move_is_unseen() {
            return self.answer();
        }

        // Silence may be only a pause, for as long as the board that is due has not been printed.
        let longest_pause = if may_think { self.run.program.time_limit() } else { LONGEST_PAUSE };
        let deadline = Instant::now() + THINKING_TIME;
        while self.run.state == State::Quiet && Instant::now() < deadline {
            let has_come = match self.last_board() {
                Some(printed) if may_think => !printed.additions(&after).is_empty(),
                Some(printed) => printed.at(square) != PrintedCell::Empty,
                None => false,
            };
            if has_come || !self.run.wait_for_more(longest_pause) {
                break;
            }
        }

        // Gomoku's first stone shows which colour the lot has fallen to.
        if self.kind() == MarkedGame::Gomoku && piece_count(&self.board) == 0 {
            let first_stone = self.last_board().map(|printed| printed.at(square));
            if first_stone == Some(PrintedCell::Stone(!self.turn)) {
                self.swap_sides();
                self.run.program.draws_lots.set(true);
            }
        }
        self.answer()
    }

    /// Plays the move that `choose` picks, as the other colour if that turns out to start.
    /// The program is believed even where it breaks the rules. `None` if no stone came.
    pub fn play_unchecked(
        &mut self,
        choose: impl Fn(&TestGame) -> Option<Square>,
    ) -> Option<AnsweredMove> {
        let played = self.play_and_believe(choose(self)?);
        if played.is_none() && self.ignored_first_move() {
            self.swap_sides();
            return self.play_and_believe(choose(self)?);
        }
        played
    }

    fn play_and_believe(&mut self, square: Square) -> Option<AnsweredMove> {
        let mut boards = self.type_move(square).boards;
        let meant = self.board_after(square);
        let was_shown_exactly = boards
            .iter()
            .any(|printed| printed.agrees_with(&meant) && printed.additions(&meant).is_empty());
        let printed = boards.pop()?;
        if printed.at(square) == PrintedCell::Empty {
            return None;
        }
        let expected = self.expected_after(square, &printed);
        self.advance(printed.to_board(|unknown| expected.board.at(unknown)));
        Some(AnsweredMove { square, expected, printed, was_shown_exactly })
    }

    /// Whether the program let Reversi's first move go by, as if it were the other colour's turn.
    pub fn ignored_first_move(&self) -> bool {
        self.kind() == MarkedGame::Reversi
            && piece_count(&self.board) == 4
            && self.state().is_listening()
            && self.last_board().is_none_or(|printed| printed.agrees_with(&self.board))
    }

    /// Forgets what has been printed, so that the next [`Answer`] starts here.
    pub fn start_new_answer(&mut self) {
        self.answer_start = self.run.pages.len();
        self.pages_read.get_mut().clear();
    }

    /// The pages of the present answer: one for each line typed.
    pub fn answer_pages(&self) -> &[Page] {
        &self.run.pages[self.answer_start..]
    }

    /// The lines of the present answer, less the echo of what was typed and any report of a crash.
    pub fn answer_text(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for page in self.answer_pages() {
            for line in page.text().skip(1) {
                if is_crash_message(&line) {
                    return lines;
                }
                lines.push(line);
            }
        }
        lines
    }

    /// The words of the present answer.
    pub fn answer_words(&self) -> Vec<String> {
        self.answer_text().iter().flat_map(|line| self.words_in(line)).collect()
    }

    /// The first line of the present answer that has a word which no earlier move has brought.
    /// A program announces the end of a game with such a line.
    pub fn new_message(&self) -> Option<String> {
        let pages_before_game = 1 + self.conventions.start_lines.len();
        let mut usual_words = HashSet::new();
        for page in self.run.pages[..self.answer_start].iter().skip(pages_before_game) {
            for line in page.text() {
                usual_words.extend(self.words_in(&line));
            }
        }
        let is_new =
            |line: &String| self.words_in(line).iter().any(|word| !usual_words.contains(word));
        self.answer_text().into_iter().find(is_new)
    }

    /// The words of a line. Squares, numbers and rows of stones (`XXO`) are not words.
    fn words_in(&self, line: &str) -> Vec<String> {
        let legend = &self.conventions.legend;
        let mut words = Vec::new();
        for word in line.split(|c: char| !c.is_alphabetic()) {
            if word.len() > 1 && !word.chars().all(|c| legend.knows_character(c)) {
                words.push(word.to_owned());
            }
        }
        words
    }

    /// The last board of the present answer.
    pub fn last_board(&self) -> Option<PrintedBoard> {
        self.answer().boards.pop()
    }

    /// Reads the boards of the present answer.
    pub fn answer(&self) -> Answer {
        let mut pages_read = self.pages_read.borrow_mut();
        for page in &self.answer_pages()[pages_read.len()..] {
            pages_read.push(self.conventions.legend.read(page, &self.conventions.layout));
        }

        let mut answer = Answer::default();
        for page in pages_read.iter() {
            if page.is_garbled || !page.boards.is_empty() {
                answer.is_garbled = page.is_garbled;
            }
            for printed in &page.boards {
                // A Reversi board with no discs is a map of the legal moves.
                if self.kind() == MarkedGame::Reversi && printed.stone_count() == 0 {
                    continue;
                }
                // A fresh board is no new game if the old one follows it.
                let may_be_new_game = answer.has_restarted || self.looks_fresh(printed);
                answer.has_restarted = may_be_new_game && self.lacks_a_stone(printed);
                if !answer.has_restarted {
                    answer.boards.push(printed.clone());
                }
            }
        }
        answer
    }

    /// Whether `printed` has as few stones as a first board, although this game has gone further.
    fn looks_fresh(&self, printed: &PrintedBoard) -> bool {
        // A computer that starts has made one move.
        let most_at_start = match self.kind() {
            MarkedGame::Reversi => 5,
            MarkedGame::Gomoku => 1,
        };
        printed.stone_count() <= most_at_start && piece_count(&self.board) > most_at_start + 1
    }

    /// Whether a stone of the present position is missing from `printed`.
    fn lacks_a_stone(&self, printed: &PrintedBoard) -> bool {
        self.board.squares().any(|square| {
            self.board.at(square).is_some() && printed.at(square) == PrintedCell::Empty
        })
    }
}
