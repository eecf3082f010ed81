//! Making Gomoku puzzles.
//!
//! Two careless players build up twos and closed threes, and never attack. Before each of their
//! moves, some attacks are tried. An attack makes a puzzle if the other side now loses by force
//! after every move but one, and wins by force after that one.

use super::goals::{DEFEND, WIN};
use super::proof::{FULL_EFFORT, ProvedWin, Prover};
use crate::basics::{Dice, Game, Locale, Phrase, Square, phrase};
use crate::gomoku::search::expert::cell::CellIndex;
use crate::gomoku::search::expert::position::SearchPosition;
use crate::gomoku::search::expert::shape::Threat;
use crate::gomoku::{Gomoku, classic};
use crate::tools::practice::exercise::{Exercise, OwnMistake, PUZZLE_LEVELS, Puzzle, after};

/// With a board of this size, a whole puzzle fits a window of 24 lines.
const SIZE: u8 = 15;
/// A game starts with this many stones at random near the centre.
const OPENING_STONES: usize = 3;
/// A game is given up at this many stones.
const MOST_STONES: usize = 28;
/// A careless player chooses among this many of the likeliest moves.
const CARELESS_CHOICES: usize = 30;
/// How many attacks are tried in each position.
const ATTACKS_TRIED: usize = 6;

/// What one search may spend on a position that will probably be thrown away.
const QUICK_EFFORT: u64 = 300;
/// The positions that all the searches may visit before a puzzle of a lower level will do.
const EFFORT_FOR_LEVEL: u64 = 900_000;
/// From then on, the level falls by one for each run of this many positions.
const EFFORT_FOR_EASIER_LEVEL: u64 = 100_000;

const ONE_MOVE_WINS: Phrase = phrase!(
    "One first move wins, and all others lose. Play on to five.",
    "只有一步棋能赢，其余都会输。请一直下到连成五子。"
);
const ANY_WIN: Phrase =
    phrase!("There is a forced win: play on to five.", "这里有必胜的走法，请一直下到连成五子。");

pub(super) fn make_puzzle(level: usize, dice: &mut Dice) -> Puzzle<Gomoku> {
    let mut visited: u64 = 0;
    // A puzzle whose first move even `classic` finds is kept only in case no better one turns up.
    let mut reserve = None;
    while visited < EFFORT_FOR_LEVEL {
        if let Some(puzzle) = puzzle_from_one_game(level, dice, &mut visited) {
            if classic::computer(&puzzle.exercise.start) != Some(puzzle.exercise.answer) {
                return puzzle;
            }
            reserve = Some(puzzle);
        }
    }
    loop {
        if let Some(puzzle) = reserve {
            return puzzle;
        }
        let levels_dropped = 1 + (visited - EFFORT_FOR_LEVEL) / EFFORT_FOR_EASIER_LEVEL;
        let easier = level.saturating_sub(levels_dropped as usize).max(1);
        reserve = puzzle_from_one_game(easier, dice, &mut visited);
    }
}

/// Plays one careless game, and adds the positions that its searches visit to `visited`.
fn puzzle_from_one_game(
    level: usize,
    dice: &mut Dice,
    visited: &mut u64,
) -> Option<Puzzle<Gomoku>> {
    let mut game = random_opening(dice);
    let mut prover = Prover::new(&game, QUICK_EFFORT);
    for _ in OPENING_STONES..MOST_STONES {
        let (attacks, quiet_moves) = attacks_and_quiet_moves(&mut prover.position);
        for attack in attacks {
            prover.position.play(attack);
            let is_promising = only_winning_move(&mut prover, level).is_some();
            prover.position.undo();
            if is_promising {
                let start = after(&game, attack.square());
                if let Some(puzzle) = confirm(start, level, visited) {
                    *visited += prover.visited;
                    return Some(puzzle);
                }
            }
        }
        let Some(next) = dice.pick(&quiet_moves) else { break };
        prover.position.play(next);
        game = after(&game, next.square());
    }
    *visited += prover.visited;
    None
}

fn random_opening(dice: &mut Dice) -> Gomoku {
    let middle = SIZE / 2 - 1..=SIZE / 2 + 1;
    let mut game = Gomoku::start(SIZE);
    let mut squares = game.moves();
    squares.retain(|square| middle.contains(&square.row) && middle.contains(&square.column));
    dice.shuffle(&mut squares);
    for &square in &squares[..OPENING_STONES] {
        game = after(&game, square);
    }
    game
}

/// The likeliest moves that make an open three, and the likeliest that threaten nothing.
fn attacks_and_quiet_moves(position: &mut SearchPosition) -> (Vec<CellIndex>, Vec<CellIndex>) {
    let fours = position.cells_making(position.turn(), Threat::Four);
    let threats = position.cells_making(position.turn(), Threat::Three);
    let mut attacks = Vec::new();
    let mut quiet_moves = Vec::new();
    for cell in position.candidate_moves() {
        if !threats.contains(cell) {
            quiet_moves.push(cell);
        } else if !fours.contains(cell) && attacks.len() < ATTACKS_TRIED {
            attacks.push(cell);
        }
        if quiet_moves.len() == CARELESS_CHOICES {
            break;
        }
    }
    (attacks, quiet_moves)
}

/// The first move of a win of this `level`, if every other move is proved to lose.
fn only_winning_move(prover: &mut Prover, level: usize) -> Option<Square> {
    let win = prover.forced_win()?;
    if level_of(&win, &mut prover.position) != level {
        return None;
    }
    if prover.unrefuted_move(Some(win.first)).is_some() { None } else { Some(win.first) }
}

/// Proves a puzzle again with the effort that will judge the user's moves, since that may find a
/// shorter win.
fn confirm(start: Gomoku, level: usize, visited: &mut u64) -> Option<Puzzle<Gomoku>> {
    let mut prover = Prover::new(&start, FULL_EFFORT);
    let answer = only_winning_move(&mut prover, level);
    *visited += prover.visited;
    let exercise = Exercise { start, goal: &WIN, answer: answer? };
    Some(Puzzle { exercise, level, task: ONE_MOVE_WINS, has_one_winning_move: true })
}

/// How hard a win is to see. Level 1 takes three of the winner's moves, and each further level one
/// more. Blocks of the loser's fours need no thought, so only one of them is counted.
fn level_of(win: &ProvedWin, position: &mut SearchPosition) -> usize {
    let winner = position.turn();
    let line = win.line();
    // The search never plays the five itself.
    let before_five = &line[..line.len() - 1];
    let mut blocks: usize = 0;
    for &square in before_five {
        if position.turn() == winner && position.forced_block().is_some() {
            blocks += 1;
        }
        position.play(CellIndex::of(square));
    }
    for _ in before_five {
        position.undo();
    }
    let counted_moves = line.len().div_ceil(2) - blocks.saturating_sub(1);
    counted_moves.saturating_sub(2).clamp(*PUZZLE_LEVELS.start(), *PUZZLE_LEVELS.end())
}

/// A move that let a forced win go, or that allowed one which could have been stopped.
pub(super) fn mistake(game: &Gomoku, played: Square) -> Option<OwnMistake<Gomoku>> {
    let puzzle = match Prover::new(game, FULL_EFFORT).forced_win() {
        Some(win) => missed_win(game, played, &win)?,
        None => missed_defence(game, played)?,
    };
    // The plainer the threat that was missed, the more there is to learn from it.
    Some(OwnMistake { severity: -(puzzle.level as i32), puzzle })
}

fn missed_win(game: &Gomoku, played: Square, win: &ProvedWin) -> Option<Puzzle<Gomoku>> {
    // A slower win is no mistake.
    let still_wins = (WIN.fault)(game, played, Locale::default()).is_none();
    if still_wins {
        return None;
    }
    let mut prover = Prover::new(game, FULL_EFFORT);
    let has_one_winning_move = prover.unrefuted_move(Some(win.first)).is_none();
    Some(Puzzle {
        exercise: Exercise { start: game.clone(), goal: &WIN, answer: win.first },
        level: level_of(win, &mut prover.position),
        task: if has_one_winning_move { ONE_MOVE_WINS } else { ANY_WIN },
        has_one_winning_move,
    })
}

fn missed_defence(game: &Gomoku, played: Square) -> Option<Puzzle<Gomoku>> {
    let mut prover = Prover::new(game, FULL_EFFORT);
    let loss = prover.refutation(played)?;
    let answer = prover.unrefuted_move(None)?;
    prover.position.play(CellIndex::of(played));
    Some(Puzzle {
        exercise: Exercise { start: game.clone(), goal: &DEFEND, answer },
        level: level_of(&loss, &mut prover.position),
        task: phrase!(
            "The other side threatens to win by force: stop that.",
            "对方即将形成必胜的攻势，请防住它。"
        ),
        has_one_winning_move: false,
    })
}
