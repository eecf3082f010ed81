//! Scoring a guess at a program's conventions, by playing the first few moves of a game with it.

use std::cmp::Reverse;
use std::io;

use crate::basics::{Side, Square};
use crate::tools::marking::drive::{AnsweredMove, IoConventions, State, TestGame, TestedProgram};
use crate::tools::marking::expected_board::ExpectedBoard;
use crate::tools::marking::rules::{MarkedGame, longest_line};
use crate::tools::marking::screen::PrintedCell;

/// How many moves are played with each guess.
const TRIAL_MOVES: usize = 6;

/// How well a guess did. Scores are compared field by field, and the greater is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GuessScore {
    /// The moves that put a stone where it was meant to go.
    pub landed: usize,
    /// The moves after which the whole board was as it should be.
    pub right: usize,
    /// The squares that were wrong, in all. `Reverse` makes fewer count as better.
    wrong_squares: Reverse<usize>,
    /// Every move was right until the program exited, so no more could be tried.
    was_cut_short: bool,
    /// The first move was shown exactly as it was meant, and afterwards the program crashed, hung or
    /// wrecked its board. The checks will then find the same, and prove it.
    pub shows_fault: bool,
    /// That happened before a second move was typed, so no other guess could do better.
    broke_at_first_move: bool,
}

impl GuessScore {
    /// The score of a guess that leaves no doubt.
    pub fn perfect() -> GuessScore {
        GuessScore { landed: TRIAL_MOVES, right: TRIAL_MOVES, ..GuessScore::default() }
    }

    /// Whether the guess is too good for luck.
    pub fn is_credible(self) -> bool {
        self.landed >= 3 || self.was_cut_short || self.shows_fault
    }

    /// Whether the way of typing a move is surely right, though the board may be misread.
    pub fn is_convincing(self) -> bool {
        self.landed > TRIAL_MOVES / 2
    }

    pub fn is_perfect(self) -> bool {
        self.right == TRIAL_MOVES
    }

    /// Whether there is no need to try any other guess.
    pub fn is_final(self) -> bool {
        self.is_perfect() || self.broke_at_first_move
    }

    fn add_move(&mut self, kind: MarkedGame, played: &AnsweredMove) {
        let expected = &played.expected;
        // Gomoku's stones are not yet learnt, so a stray one is unknown and is not counted as wrong.
        let stray_stones = match kind {
            MarkedGame::Gomoku => played.printed.additions(&expected.board).len(),
            MarkedGame::Reversi => 0,
        };
        if stray_stones <= 2 {
            self.landed += 1;
        }
        if expected.wrong_squares == 0 && stray_stones == 0 && !expected.awaits_reply {
            self.right += 1;
        }
        self.wrong_squares.0 += expected.wrong_squares;
    }
}

/// A guess that has been tried.
pub(super) struct ScoredGuess {
    pub score: GuessScore,
    /// The guess, completed with what the moves showed: the stones, and whether a computer plays.
    pub conventions: IoConventions,
}

/// Keeps the better of two guesses. A credible one beats any that is not.
pub(super) fn keep_better(best: &mut Option<ScoredGuess>, other: ScoredGuess) {
    let rank = |guess: &ScoredGuess| (guess.score.is_credible(), guess.score);
    if best.as_ref().is_none_or(|best| rank(&other) > rank(best)) {
        *best = Some(other);
    }
}

/// Plays a few moves as `guess` says, and scores the boards that come back.
pub(super) fn try_moves(program: &TestedProgram, guess: &IoConventions) -> io::Result<ScoredGuess> {
    let mut game = TestGame::start(program, guess)?;
    // Until the first answer shows otherwise, there may be a computer that needs time.
    game.conventions.has_computer = true;
    let mut score = GuessScore::default();
    // The squares played, by Black and White in turn.
    let mut squares = Vec::new();
    let mut last_grid = None;
    let mut white_started = false;
    let mut was_understood = false;

    for index in 0..TRIAL_MOVES {
        let Some(mut played) = game.play_unchecked(|game| trial_move(game, index)) else { break };
        if index == 0 {
            white_started = played.printed.at(played.square) == PrintedCell::Stone(Side::White);
            was_understood = played.was_shown_exactly;
            score.broke_at_first_move = was_understood && broke_down_at_move(&game);
            // A program that hangs after showing the move may have a computer that is thinking.
            if !shows_reply(&played) && game.state() != &State::Stuck {
                game.conventions.has_computer = false;
                game.turn = Side::White;
                played.expected.awaits_reply = false;
            }
        }
        score.add_move(guess.kind, &played);
        score.was_cut_short = score.right == index + 1 && game.has_exited();

        squares.push(played.square);
        if let Some(reply) = played.expected.replies.first() {
            squares.push(reply.square);
        }
        last_grid = Some(played.printed.grid);
        // A computer may need only five moves to win. The moves that are left then count as right.
        if guess.kind == MarkedGame::Gomoku && reply_makes_five(&played.expected) {
            score.right += TRIAL_MOVES - 1 - index;
            break;
        }
    }

    // In Gomoku a stray symbol is too easily a misreading.
    let is_wrecked = guess.kind == MarkedGame::Reversi && score.wrong_squares.0 > 0;
    score.shows_fault = was_understood && (is_wrecked || broke_down_at_move(&game));

    // A program that takes any square shows whose turn it was only by the disc that appears.
    if white_started {
        game.swap_sides();
    }
    // Only with later stones on the board are the first two free of any mark on the last move.
    if guess.kind == MarkedGame::Gomoku && squares.len() >= 4 {
        if let Some(later) = &last_grid {
            let start = game.first_grid.as_ref();
            game.conventions.legend.learn_stones(start, later, squares[0], squares[1]);
        }
    }
    Ok(ScoredGuess { score, conventions: game.conventions })
}

/// Whether the program has broken down at a move, and not at an Enter that was only our guess.
fn broke_down_at_move(game: &TestGame) -> bool {
    game.state().has_broken_down() && game.run.typed.last().is_some_and(|line| !line.is_empty())
}

/// Whether a second stone came with the typed one, legally or not.
fn shows_reply(played: &AnsweredMove) -> bool {
    let additions = played.printed.additions(&played.expected.board);
    !played.expected.replies.is_empty()
        || additions.iter().any(|&square| played.printed.at(square) != PrintedCell::Unknown)
}

fn reply_makes_five(expected: &ExpectedBoard) -> bool {
    let ExpectedBoard { board, replies, .. } = expected;
    replies.iter().any(|reply| longest_line(board, reply.square, Side::White) >= 5)
}

/// Squares that tell one way of counting from another: off the diagonals and the middle lines,
/// and far enough out to need two digits. The corners come last, as a faulty program may refuse them.
pub(super) fn gomoku_trial_squares(size: u8) -> [Square; TRIAL_MOVES] {
    let last = size - 1;
    [
        Square::new(1, 2),
        Square::new(last - 1, 2),
        Square::new(2, last - 1),
        Square::new(last - 1, 0),
        Square::new(0, 0),
        Square::new(last, last),
    ]
}

/// The move to try after `index` others. A square on a diagonal is the last choice, since it may
/// stay the same when row and column are exchanged.
fn trial_move(game: &TestGame, index: usize) -> Option<Square> {
    let moves = game.legal_moves();
    let size = game.board.size();
    if game.kind() == MarkedGame::Gomoku {
        let planned = gomoku_trial_squares(size)[index];
        if moves.contains(&planned) {
            return Some(planned);
        }
    }
    for &square in &moves {
        if square.row != square.column && square.row + square.column != size - 1 {
            return Some(square);
        }
    }
    moves.first().copied()
}
