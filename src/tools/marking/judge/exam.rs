//! What every check is given: the program, how to play it, and the time that is left.

use std::cell::{Cell, RefCell};
use std::io;
use std::time::{Duration, Instant};

use super::proof::ProvenFault;
use crate::basics::{Dice, Locale, Square, tr};
use crate::tools::marking::drive::{Hints, IoConventions, TestGame, TestedProgram};
use crate::tools::marking::rules::edge_count;

/// The marking of one program whose conventions are known.
pub(crate) struct Exam<'a> {
    pub program: &'a TestedProgram<'a>,
    pub conventions: IoConventions,
    pub hints: &'a Hints,
    pub locale: Locale,
    /// The value of `--time`.
    time: Duration,
    /// No further test game is begun after this.
    pub(super) deadline: Instant,
    /// How many more finished games may be repeated to test the question "play again?".
    pub(super) play_again_tries: Cell<usize>,
    /// A fault in that question. The games of `Rules:` find it, and it counts under `Bad input:`.
    pub play_again_fault: RefCell<Option<ProvenFault>>,
}

impl<'a> Exam<'a> {
    pub fn new(
        program: &'a TestedProgram<'a>,
        conventions: IoConventions,
        hints: &'a Hints,
        time: Duration,
        locale: Locale,
    ) -> Exam<'a> {
        // A computer that plays by chance may not repeat the first game, or the second.
        const PLAY_AGAIN_TRIES: usize = 3;
        Exam {
            program,
            conventions,
            hints,
            locale,
            time,
            deadline: Instant::now() + time,
            play_again_tries: Cell::new(PLAY_AGAIN_TRIES),
            play_again_fault: RefCell::new(None),
        }
    }

    /// Gives the checks that follow the whole time again.
    pub fn restart_clock(&mut self) {
        self.deadline = Instant::now() + self.time;
    }

    /// Whether another test game may be begun.
    pub fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Whether twice the time has gone, so that even a game that has begun is given up.
    pub(super) fn is_long_overdue(&self) -> bool {
        Instant::now() > self.deadline + self.time
    }

    /// Starts a game on a fresh run of the program.
    pub(super) fn new_game(&self) -> io::Result<TestGame<'a>> {
        TestGame::start(self.program, &self.conventions)
    }

    /// Typed text, in quotation marks and on one line, for use in a message.
    pub(super) fn quote_typed(&self, text: &str) -> String {
        self.locale.quote(&text.replace('\n', " "))
    }

    /// A square as the student would type it, for use in a message.
    pub(super) fn name(&self, square: Square) -> String {
        self.quote_typed(&self.conventions.write(square))
    }

    pub(super) fn names(&self, squares: &[Square]) -> String {
        let names: Vec<String> = squares.iter().map(|&square| self.name(square)).collect();
        names.join(&tr!(self.locale, ", ", "、"))
    }
}

/// A legal move for a check that only needs the game to go on. It is always the same in the same
/// position. If it can, it keeps off the edges, where faults gather, and off the main diagonal.
pub(super) fn safe_move(game: &TestGame) -> Option<Square> {
    let mut moves = game.legal_moves();
    Dice::new(moves.len() as u64).shuffle(&mut moves);
    moves.into_iter().min_by_key(|&square| {
        let is_on_edge = edge_count(square, game.board.size()) > 0;
        (is_on_edge, square.row == square.column)
    })
}
