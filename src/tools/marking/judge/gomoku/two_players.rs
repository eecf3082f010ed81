//! `Rules:` for Gomoku between two people. The marker plays both sides, so it can build any shape.

use std::io;

use super::causes::{FiveLog, false_five_cause, no_five_cause, too_few_cause};
use super::referee::{GomokuReferee, StoneResult};
use super::safe_moves::waiting_move;
use super::shapes::{TestShape, TestShapeKind, fives, near_five_games};
use crate::basics::{Board, BySide, Side, Square, tr};
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::proof::ProvenFault;
use crate::tools::marking::judge::verdict::CheckVerdict;
use crate::tools::marking::rules::centre;

/// The sides in the order of their turns.
const SIDES: [Side; 2] = [Side::Black, Side::White];

/// The near-fives come after this many fives, so that a fault in either is found early.
const FIVES_BEFORE_NEAR_FIVES: usize = 20;

/// The stones that each side is to play, in order.
type PlannedStones = BySide<Vec<Square>>;

/// Plays each five in a game of its own, the near-fives many to a game, and last a full board.
pub(super) fn check_rules(exam: &Exam) -> io::Result<CheckVerdict> {
    let size = exam.conventions.size();
    let mut log = FiveLog::default();
    let mut near_five_count = 0;

    let fives = fives(size);
    let fives_due = fives.len();
    let centre_side = side_in_centre(exam)?;
    for (index, shape) in fives.into_iter().enumerate() {
        if !exam.may_go_on() {
            break;
        }
        if index == FIVES_BEFORE_NEAR_FIVES && !log.has_miss() {
            for shapes in near_five_games(size) {
                if !exam.may_go_on() {
                    break;
                }
                if let Some(fault) = play_near_fives(exam, &shapes)? {
                    return Ok(CheckVerdict::Fail(fault));
                }
                near_five_count += shapes.len();
            }
        }
        if log.is_worth_playing(&shape) {
            // The order of the sides changes after every four fives, so that each direction gets both.
            let mut side = SIDES[(index + index / 4) % 2];
            // A stone in the centre would block a five of the other side's, or lengthen one of its own.
            if let Some(owner) = centre_side {
                side = if shape.stones.contains(&centre(size)) { owner } else { !owner };
            }
            let mut planned = for_one_side(&shape.stones, side);
            // A scan along a line may lose count where the other side's stone comes first or last.
            if index >= FIVES_BEFORE_NEAR_FIVES && index % 3 == 0 {
                planned[!side].extend(shape.square_beyond_end(index % 2 == 0, size));
            }
            if let Some(fault) = play_five(exam, shape, side, &planned, &mut log)? {
                return Ok(CheckVerdict::Fail(fault));
            }
        }
    }
    if let Some(fault) = log.missed_five(exam) {
        return Ok(CheckVerdict::Fail(fault));
    }

    // A program may call a draw before the board is full, but not while half of it is empty.
    let half_of_board = usize::from(size) * usize::from(size) / 2;
    match play_game(exam, &drawn_game(size))? {
        (StoneResult::Wrong(fault), _) => return Ok(CheckVerdict::Fail(fault)),
        (StoneResult::EndedEarly(fault), played) if played.len() < half_of_board => {
            let cause = no_five_cause(exam.locale);
            return Ok(CheckVerdict::Fail(ProvenFault { cause, ..fault }));
        }
        _ => {}
    }
    let five_count = log.count();
    if five_count < fives_due {
        return Ok(CheckVerdict::Unknown(tr!(
            exam.locale,
            "only {five_count} of {fives_due} fives could be played out, since a board could not be read or its edge was refused; check --size",
            "有的棋盘读不出来，或者边线上不能落子，{fives_due} 个五连中只下完了 {five_count} 个；请检查 --size"
        )));
    }
    exam.note_not_checked(tr!(
        exam.locale,
        "six in a line and forbidden moves, on which rules differ; how a draw is announced",
        "长连和禁手（各种规则不同）；和棋的判定"
    ));
    Ok(CheckVerdict::Pass(tr!(
        exam.locale,
        "every five won, and nothing else did (fives: {five_count}, near-fives: {near_five_count})",
        "五子连珠都判胜，其他棋形都不判胜（五连 {five_count} 个，近似棋形 {near_five_count} 个）"
    )))
}

/// The side that gets the centre in every game, by a forced move or by a stone that is there already.
fn side_in_centre(exam: &Exam) -> io::Result<Option<Side>> {
    let game = exam.new_game()?;
    if game.forced_move().is_some() {
        return Ok(Some(Side::Black));
    }
    Ok(game.board.at(centre(game.board.size())))
}

/// Plays one five, and notes in the `log` whether it won. Gives any other fault that it shows.
fn play_five(
    exam: &Exam,
    shape: TestShape,
    side: Side,
    planned: &PlannedStones,
    log: &mut FiveLog,
) -> io::Result<Option<ProvenFault>> {
    let (result, _) = play_game(exam, planned)?;
    match result {
        StoneResult::Won(_) => log.add_win(shape, side),
        StoneResult::MissedFive { fault, .. } => log.add_miss(shape, side, fault),
        // The other fives are now played only to tell the cause of the one that was missed.
        _ if log.has_miss() => {}
        StoneResult::EndedEarly(fault) => {
            return Ok(Some(ProvenFault { cause: too_few_cause(exam.locale), ..fault }));
        }
        StoneResult::Wrong(fault) => return Ok(Some(fault)),
        StoneResult::GoesOn(_) | StoneResult::Abandoned => {}
    }
    Ok(None)
}

/// Plays shapes that the sides build by turns. If the game ends, finds the stones that end it.
fn play_near_fives(exam: &Exam, shapes: &[TestShape]) -> io::Result<Option<ProvenFault>> {
    let mut planned = PlannedStones::default();
    for (index, shape) in shapes.iter().enumerate() {
        planned[SIDES[index % 2]].extend(&shape.stones);
    }
    let (result, played) = play_game(exam, &planned)?;
    let fault = match result {
        StoneResult::EndedEarly(fault) => fault,
        StoneResult::Wrong(fault) => return Ok(Some(fault)),
        _ => {
            if played.len() < planned[Side::Black].len() + planned[Side::White].len() {
                exam.note_not_checked(tr!(
                    exam.locale,
                    "some near-fives, whose game could not be followed",
                    "部分近似棋形（所在的对局没能跟踪下去）"
                ));
            }
            return Ok(None);
        }
    };

    // The last stone played ended the game, or else was the first that the program would not take.
    for last in (0..played.len()).rev().take(2) {
        let side = SIDES[last % 2];
        let own_stones = played[last % 2..=last].iter().step_by(2).copied().collect();
        let Some((stones, fault)) = fewest_winning_stones(exam, own_stones, side)? else {
            continue;
        };
        let holds_all = |shape: &TestShape| stones.iter().all(|stone| shape.stones.contains(stone));
        let kind = match shapes.iter().find(|shape| holds_all(shape)) {
            Some(shape) => shape.kind,
            None => TestShapeKind::Gapped,
        };
        let cause = false_five_cause(exam, &TestShape { kind, stones });
        return Ok(Some(ProvenFault { cause, ..fault }));
    }
    Ok(Some(ProvenFault { cause: no_five_cause(exam.locale), ..fault }))
}

/// Delta debugging: takes stones away, many at first and then singly, for as long as the rest
/// still end the game. The last stone always stays. `None` if all the `stones` do not end it.
fn fewest_winning_stones(
    exam: &Exam,
    mut stones: Vec<Square>,
    side: Side,
) -> io::Result<Option<(Vec<Square>, ProvenFault)>> {
    let Some(mut fault) = early_end(exam, &stones, side)? else { return Ok(None) };
    for chunk in [20, 5, 1] {
        let mut start = 0;
        while start + 1 < stones.len() && exam.may_go_on() {
            let end = usize::min(start + chunk, stones.len() - 1);
            let fewer = [&stones[..start], &stones[end..]].concat();
            if let Some(shorter) = early_end(exam, &fewer, side)? {
                stones = fewer;
                fault = shorter;
            } else {
                start += chunk;
            }
        }
    }
    Ok(Some((stones, fault)))
}

/// The fault, if one side's `stones` end the game with no five.
fn early_end(exam: &Exam, stones: &[Square], side: Side) -> io::Result<Option<ProvenFault>> {
    match play_game(exam, &for_one_side(stones, side))? {
        (StoneResult::EndedEarly(fault), _) => Ok(Some(fault)),
        _ => Ok(None),
    }
}

/// Plays each side's stones in turn, with waiting moves for a side that has none left, and then one
/// more to see that the game goes on. Gives the last result and the squares that were typed.
fn play_game(exam: &Exam, planned: &PlannedStones) -> io::Result<(StoneResult, Vec<Square>)> {
    let mut referee = GomokuReferee::start(exam)?;
    let mut planned = planned.clone();
    for side in SIDES {
        planned[side].retain(|&square| referee.game.board.at(square).is_none());
    }
    if let Some(first) = referee.game.forced_move() {
        for side in SIDES {
            planned[side].retain(|&square| square != first);
        }
        planned[Side::Black].insert(0, first);
    }
    let black = &planned[Side::Black];
    let white = &planned[Side::White];
    let reserved = [black.as_slice(), white.as_slice()].concat();
    let mut planned_moves = usize::max((2 * black.len()).saturating_sub(1), 2 * white.len());
    if exam.conventions.plays_in_rounds {
        // Only the board of a further round shows that the game goes on.
        planned_moves += 2;
    }

    let mut played = Vec::new();
    while played.len() <= planned_moves && exam.may_go_on() {
        let side = referee.game.turn;
        let next = match planned[side].get(played.len() / 2) {
            Some(&square) => Some(square),
            None => waiting_move(&referee.game.board, side, &reserved),
        };
        let Some(square) = next else { break };
        played.push(square);
        match referee.play_stone(square) {
            StoneResult::GoesOn(_) => {}
            result => return Ok((result, played)),
        }
    }
    Ok((StoneResult::Abandoned, played))
}

fn for_one_side(stones: &[Square], side: Side) -> PlannedStones {
    let mut planned = PlannedStones::default();
    planned[side] = stones.to_vec();
    planned
}

/// Stones that fill the board with never three in a line: rows of `XXOO` and `OOXX` by turns.
pub(crate) fn drawn_game(size: u8) -> PlannedStones {
    let mut planned = PlannedStones::default();
    for square in Board::empty(size).squares() {
        let is_black = (square.column + 2 * square.row) % 4 < 2;
        let side = if is_black { Side::Black } else { Side::White };
        planned[side].push(square);
    }
    let stones_each = usize::min(planned[Side::Black].len(), planned[Side::White].len());
    for side in SIDES {
        planned[side].truncate(stones_each);
    }
    planned
}
