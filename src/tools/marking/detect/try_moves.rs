//! Scoring a guess at a program's conventions, by playing the first few moves of a game with it.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::io;

use super::questions::colour_answers;
use crate::basics::{Side, Square};
use crate::tools::marking::drive::{
    AnsweredMove, IoConventions, QuestionTime, SideQuestion, State, TestGame, TestedProgram,
    is_same_prompt,
};
use crate::tools::marking::expected_board::ExpectedBoard;
use crate::tools::marking::rules::{MarkedGame, longest_line};
use crate::tools::marking::screen::PrintedCell;

/// How many moves are played with each guess.
const TRIAL_MOVES: usize = 6;
/// One of these says "go on" to most questions between moves, such as whether to undo or to save.
const SIDE_ANSWERS: [&str; 8] = ["", "n", "N", "1", "0", "2", "y", "Y"];
/// The most side questions that are looked for, and how often a second one is.
const MOST_SIDE_QUESTIONS: usize = 2;
const MOST_FURTHER_PROMPTS: usize = 3;

/// How well a guess did. Scores are compared field by field, and the greater is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GuessScore {
    /// The moves that put a stone where it was meant to go.
    pub landed: usize,
    /// The moves after which the whole board was as it should be.
    pub right: usize,
    /// The squares that were wrong, in all. `Reverse` makes fewer count as better.
    wrong_squares: Reverse<usize>,
    /// Every move was right until the program exited, or refused a move of Reversi at its usual
    /// prompt. So no more could be tried.
    was_cut_short: bool,
    /// The first move was shown exactly as it was meant, and afterwards the program crashed, hung or
    /// wrecked its board. The checks will then find the same, and prove it.
    pub shows_fault: bool,
    /// That fault was a crash or a hang, which no misreading of the board can explain.
    pub broke_down: bool,
    /// It came before a second move was typed.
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

    /// Whether every move came to its square, though the program may have flipped the wrong discs.
    pub fn has_landed_all(self) -> bool {
        self.landed == TRIAL_MOVES && self.shows_fault
    }

    pub fn is_perfect(self) -> bool {
        self.right == TRIAL_MOVES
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
    /// The prompt at which the moves have stopped, if no move had been taken at one like it.
    pub unknown_prompt: Option<String>,
}

impl ScoredGuess {
    /// Whether there is no need to try any other guess.
    pub fn is_final(&self) -> bool {
        let score = self.score;
        // Two moves of Reversi that flip the right discs are too good for luck. Gomoku's may be
        // right on a part of its board.
        let was_stopped = score.broke_down
            || (score.was_cut_short && self.conventions.kind == MarkedGame::Reversi);
        score.is_perfect() || score.broke_at_first_move || (was_stopped && score.right >= 2)
    }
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
    let mut move_prompts: Vec<String> = Vec::new();
    let mut unknown_prompt = None;

    for index in 0..TRIAL_MOVES {
        if game.state().has_broken_down() {
            break;
        }
        let prompt = game.run.prompt();
        let Some(mut played) = game.play_unchecked(|game| trial_move(game, index)) else {
            // A question may come before the board that shows the move, or after it.
            let prompts = [prompt, game.run.prompt()];
            unknown_prompt = prompts
                .into_iter()
                .find(|prompt| !move_prompts.iter().any(|known| is_same_prompt(known, prompt)));
            let has_flipped =
                guess.kind == MarkedGame::Reversi && index >= 2 && score.right == index;
            if has_flipped && unknown_prompt.is_none() {
                score.was_cut_short = true;
            }
            break;
        };
        move_prompts.push(prompt);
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
        score.was_cut_short =
            score.right == index + 1 && game.has_exited() && !was_last_line_a_guess(&game);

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
    score.broke_down =
        was_understood && broke_down_at_move(&game) && !has_typed_new_kind_of_line(&game, &squares);
    score.shows_fault = score.broke_down || (was_understood && is_wrecked);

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
    Ok(ScoredGuess { score, conventions: game.conventions, unknown_prompt })
}

/// If a guess has stopped at a prompt that is not for a move, tries to get past that. An answer may
/// lead to another question, so this is a breadth-first search. Gives the best guess.
pub(super) fn try_side_questions(
    program: &TestedProgram,
    guess: ScoredGuess,
) -> io::Result<ScoredGuess> {
    let Some(first_prompt) = guess.unknown_prompt.clone() else { return Ok(guess) };
    if guess.score.landed == 0 || first_prompt.is_empty() {
        return Ok(guess);
    }
    let mut seen = vec![first_prompt.clone()];
    let mut queue = VecDeque::from([(guess.conventions.clone(), first_prompt)]);
    while let Some((known, prompt)) = queue.pop_front() {
        for question in side_questions_for(&prompt) {
            let mut conventions = known.clone();
            conventions.lines_after_move.clear();
            conventions.side_questions.push(question);
            let tried = try_moves(program, &conventions)?;
            // One answer to a question for a colour gives every stone that colour.
            let has_two_colours = tried.conventions.legend.knows_stone(Side::White);
            if has_two_colours && (tried.score.is_perfect() || tried.score.has_landed_all()) {
                return Ok(tried);
            }
            let Some(next) = tried.unknown_prompt else { continue };
            let is_new = !next.is_empty() && !seen.iter().any(|old| is_same_prompt(old, &next));
            let has_room = conventions.side_questions.len() < MOST_SIDE_QUESTIONS
                && seen.len() <= MOST_FURTHER_PROMPTS;
            let has_gone_on = tried.score.landed >= guess.score.landed && !tried.score.broke_down;
            if is_new && has_room && has_gone_on {
                seen.push(next.clone());
                queue.push_back((conventions, next));
            }
        }
    }
    Ok(guess)
}

/// The ways to answer a prompt that comes between moves, with the likeliest first.
fn side_questions_for(prompt: &str) -> Vec<SideQuestion> {
    let mut questions = Vec::new();
    if let Some([first, second]) = colour_answers(prompt) {
        questions.push(SideQuestion::new(prompt, [&first, &second], QuestionTime::BeforeSquare));
        questions.push(SideQuestion::new(prompt, [&second, &first], QuestionTime::BeforeSquare));
    }
    for answer in SIDE_ANSWERS {
        questions.push(SideQuestion::new(prompt, [answer, answer], QuestionTime::BetweenMoves));
    }
    questions
}

/// Adds Enter to the start lines of a Reversi that waits for it under its first board, in silence.
/// Otherwise its first move is swallowed, which looks as if the other colour had to start.
pub(super) fn with_any_silent_pause(
    program: &TestedProgram,
    found: IoConventions,
) -> io::Result<IoConventions> {
    if found.kind != MarkedGame::Reversi || !found.types_squares() {
        return Ok(found);
    }
    for swaps_sides in [false, true] {
        let mut game = TestGame::start(program, &found)?;
        if swaps_sides {
            game.swap_sides();
        }
        let Some(square) = trial_move(&game, 0) else { return Ok(found) };
        game.type_move(square);
        if !game.ignored_first_move() {
            return Ok(found);
        }
    }
    let mut with_pause = found.clone();
    with_pause.start_lines.push(String::new());
    let tried = try_moves(program, &with_pause)?;
    Ok(if tried.score.is_credible() { tried.conventions } else { found })
}

/// Whether Reversi's first moves land as `guess` says, but for one that a faulty program may refuse.
/// A wrong guess can land a few moves by luck, as where moves are picked from a numbered list.
pub(super) fn lands_first_moves(
    program: &TestedProgram,
    guess: &IoConventions,
) -> io::Result<bool> {
    const FIRST_MOVES: usize = 4;
    let mut misses = 0;
    for index in 0..FIRST_MOVES {
        let mut game = TestGame::start(program, guess)?;
        let played = game.play_unchecked(|game| game.legal_moves().into_iter().cycle().nth(index));
        // An illegal reply is one stray disc. A line that was taken for two moves brings more.
        if played.is_none_or(|played| stray_discs(&played) > 1) {
            misses += 1;
        }
    }
    Ok(misses <= 1)
}

/// How many discs or stones have come that no legal move explains.
fn stray_discs(played: &AnsweredMove) -> usize {
    let additions = played.printed.additions(&played.expected.board);
    additions.iter().filter(|&&square| played.printed.at(square) != PrintedCell::Unknown).count()
}

fn broke_down_at_move(game: &TestGame) -> bool {
    game.state().has_broken_down() && !was_last_line_a_guess(game)
}

/// Whether the last line was no move, but an Enter or a command that the program may not want.
fn was_last_line_a_guess(game: &TestGame) -> bool {
    let Some(line) = game.run.typed.last() else { return true };
    let is_guess = line.is_empty() || game.conventions.lines_after_move.contains(line);
    is_guess && !game.conventions.has_cursor()
}

/// Whether the last line has a letter, although the moves that were `played` had none. A guess that
/// rows are counted `9`, `a`, `b` is right up to 9, and then sets a sound `scanf` spinning.
fn has_typed_new_kind_of_line(game: &TestGame, played: &[Square]) -> bool {
    let has_letter = |line: &String| line.contains(char::is_alphabetic);
    let lines_of_a_move = 1 + game.conventions.notation.separator().matches('\n').count();
    let typed_squares = played.iter().step_by(if game.has_computer() { 2 } else { 1 });
    let mut earlier_lines = typed_squares.map(|&square| game.conventions.write(square));
    game.conventions.types_squares()
        && game.run.typed.iter().rev().take(lines_of_a_move).any(has_letter)
        && !earlier_lines.any(|line| has_letter(&line))
}

/// Whether a second stone came with the typed one, legally or not.
fn shows_reply(played: &AnsweredMove) -> bool {
    !played.expected.replies.is_empty() || stray_discs(played) > 0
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
