//! Making Reversi puzzles. Every legal move of an ending is solved exactly, which proves that
//! just one of them wins.

use super::goals::{GOOD_MOVE, WIN, exact_lead, scored_moves};
use crate::basics::{Dice, Effort, Game, Phrase, SearchReport, SearchTask, Side, Square, phrase};
use crate::reversi::Reversi;
use crate::reversi::search::best_moves;
use crate::tools::practice::exercise::{Exercise, OwnMistake, Puzzle, after};

/// What an ending must be like to be a puzzle of one level.
struct EndingLevel {
    empty_squares: usize,
    fewest_moves: usize,
    /// A search this many moves deep must miss the winning move.
    missed_at_depth: Option<u32>,
}

const LEVELS: [EndingLevel; 5] = [
    EndingLevel { empty_squares: 4, fewest_moves: 3, missed_at_depth: None },
    EndingLevel { empty_squares: 6, fewest_moves: 4, missed_at_depth: None },
    EndingLevel { empty_squares: 8, fewest_moves: 4, missed_at_depth: Some(1) },
    EndingLevel { empty_squares: 10, fewest_moves: 5, missed_at_depth: Some(1) },
    EndingLevel { empty_squares: 12, fewest_moves: 6, missed_at_depth: Some(2) },
];

/// After each run of this many games without a puzzle, one of the next lower level will do.
const GAMES_PER_LEVEL: usize = 300;
/// The games are kept close: a move is chosen among those that lead by at most this many discs.
const CLOSE_GAME: f32 = 6.0;
/// Far more than a search of one or two moves needs. It also sets the size of the search's table.
const SHALLOW_EFFORT: Effort = Effort::Positions(5_000);

/// In the user's own games, an ending is solved from this many empty squares.
const MOST_EMPTY_SQUARES: usize = 14;
/// A move that throws no win away is still a mistake if it costs this many discs.
const COSTLY: f32 = 8.0;

const ONE_MOVE_WINS: Phrase = phrase!(
    "Only one first move wins: find it, and play to the end.",
    "只有一步棋能赢，请找出来并下到终局。"
);
const SEVERAL_MOVES_WIN: Phrase = phrase!(
    "Several moves win: find one, and play to the end.",
    "有几步棋都能赢，请找出一步并下到终局。"
);
const FIND_A_GOOD_MOVE: Phrase = phrase!(
    "Find the best move, or one that is nearly as good.",
    "请找出最好的一步，或和它相差不多的一步。"
);

pub(super) fn make_puzzle(level: usize, dice: &mut Dice) -> Puzzle<Reversi> {
    let mut games = 0;
    loop {
        let level = level.saturating_sub(games / GAMES_PER_LEVEL).max(1);
        let wanted = &LEVELS[level - 1];
        games += 1;
        let ending = close_game(wanted.empty_squares, dice);
        // A pass just before the puzzle would be lost when its position is written down.
        if ending.moves().len() < wanted.fewest_moves || ending.passed().is_some() {
            continue;
        }
        if let [answer] = winning_moves(&ending)[..] {
            if !is_obvious(&ending, answer, wanted) {
                let exercise = Exercise { start: ending, goal: &WIN, answer };
                return Puzzle { exercise, level, task: ONE_MOVE_WINS, has_one_winning_move: true };
            }
        }
    }
}

/// Plays a game down to so many empty squares, or to its end, with neither side far ahead.
fn close_game(empty_squares: usize, dice: &mut Dice) -> Reversi {
    let mut game = Reversi::new(Side::Black);
    while game.board().empty_squares().count() > empty_squares {
        let reports = shallow_search(&game, 1);
        let mut close = Vec::new();
        for report in &reports {
            if report.score.worth().abs() <= CLOSE_GAME {
                close.push(report.best);
            }
        }
        // If no move keeps the game close, the best one is as good as any.
        let best = reports.first().map(|report| report.best);
        let Some(chosen) = dice.pick(&close).or(best) else { break };
        game = after(&game, chosen);
    }
    game
}

/// Every legal move with its score at this `depth`, the best first.
fn shallow_search(game: &Reversi, depth: u32) -> Vec<SearchReport> {
    best_moves(game, SearchTask { depth, moves: usize::MAX, ..SearchTask::from(SHALLOW_EFFORT) })
}

/// The moves that win with perfect play, the one that wins by most first.
fn winning_moves(ending: &Reversi) -> Vec<Square> {
    let mut moves = ending.moves();
    moves.retain(|&square| exact_lead(ending, square) > 0);
    moves.sort_by_cached_key(|&square| -exact_lead(ending, square));
    moves
}

/// Whether the answer could be found without reading the ending out.
fn is_obvious(ending: &Reversi, answer: Square, level: &EndingLevel) -> bool {
    let flips = ending.flips(answer).len();
    let flips_most = ending.moves().into_iter().all(|other| ending.flips(other).len() <= flips);
    let Some(depth) = level.missed_at_depth else { return flips_most };
    flips_most || shallow_search(ending, depth).first().is_some_and(|found| found.best == answer)
}

/// A move that threw a won ending away, or any other that cost many discs.
pub(super) fn mistake(game: &Reversi, played: Square) -> Option<OwnMistake<Reversi>> {
    let empty_squares = game.board().empty_squares().count();
    let easier_levels = LEVELS.iter().filter(|level| level.empty_squares < empty_squares).count();
    let level = LEVELS.len().min(easier_levels + 1);
    let reports = scored_moves(game);
    let best = reports.first()?;
    let report = reports.iter().find(|report| report.best == played)?;
    let cost = best.score.worth() - report.score.worth();

    let mut winners = Vec::new();
    if empty_squares <= MOST_EMPTY_SQUARES && exact_lead(game, played) <= 0 {
        winners = winning_moves(game);
    }
    let (goal, answer, task) = match winners[..] {
        [answer] => (&WIN, answer, ONE_MOVE_WINS),
        [answer, ..] => (&WIN, answer, SEVERAL_MOVES_WIN),
        [] if cost >= COSTLY => (&GOOD_MOVE, best.best, FIND_A_GOOD_MOVE),
        [] => return None,
    };
    let exercise = Exercise { start: game.clone(), goal, answer };
    let puzzle = Puzzle { exercise, level, task, has_one_winning_move: winners.len() == 1 };
    Some(OwnMistake { puzzle, severity: cost as i32 })
}
