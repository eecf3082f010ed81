//! Each kind of reason is checked on random games, by making moves under the plain rules.
//! The checks know nothing of lines and shapes: they try moves, and ask who has won.

use super::flaws::{FLAW_FINDERS, GomokuFlaw};
use super::forced_win::{ForcedWin, WinMethod};
use super::merits::{ATTACKING, DECIDING, DEFENDING, FOLLOWING, GomokuMerit, merits};
use super::placement::{Formation, Placement};
use crate::basics::{
    Board, Dice, Direction, Effort, Game, Locale, Outcome, Say, Side, Square, read_rows, write_rows,
};
use crate::console::{Grade, Judgement, judge_move};
use crate::gomoku::classic::computer;
use crate::gomoku::picture::STONES;
use crate::gomoku::rules::{Gomoku, Rule};
use crate::gomoku::threats::{Attack, Shape, Stones};

/// So many cases of each kind of reason are checked.
const CASES: usize = 4;
const QUICK: Effort = Effort::Positions(300);

/// The game after `side` has played on `point`, whoever was to move, if the rules allow that.
fn try_move(game: &Gomoku, side: Side, point: Square) -> Option<Gomoku> {
    let mut next = game.clone();
    if game.turn() != side {
        next = Gomoku::from_board(game.board().clone(), side).unwrap().under(game.rule());
    }
    next.play(point).ok()?;
    Some(next)
}

fn after(game: &Gomoku, side: Side, point: Square) -> Gomoku {
    try_move(game, side, point).unwrap()
}

fn shown(game: &Gomoku) -> String {
    format!("{} under {}", write_rows(game.board(), STONES), game.rule())
}

fn winning_points(game: &Gomoku, side: Side) -> Vec<Square> {
    game.board().empty_squares().filter(|&point| game.judge(point, side).is_some()).collect()
}

/// The moves after which `side`, with no four as yet, could win on two points.
fn unstoppable_moves(game: &Gomoku, side: Side) -> Vec<Square> {
    let is_unstoppable = |&point: &Square| match try_move(game, side, point) {
        Some(next) => winning_points(&next, side).len() >= 2,
        None => false,
    };
    game.board().empty_squares().filter(is_unstoppable).collect()
}

/// The game with none of `side`'s stones but these, so that only they can make a threat.
fn with_only(game: &Gomoku, side: Side, stones: &[Square]) -> Gomoku {
    let mut board = Board::empty(game.board().size());
    for point in game.board().squares() {
        if stones.contains(&point) {
            assert_eq!(game.board().at(point), Some(side));
            board.put(point, side);
        } else if game.board().at(point) == Some(!side) {
            board.put(point, !side);
        }
    }
    Gomoku::from_board(board, side).unwrap().under(game.rule())
}

/// The empty points that could share a five with a stone of `side`. No other point can grow a
/// shape, and trying them all would make the checks slow.
fn points_in_reach(game: &Gomoku, side: Side) -> Vec<Square> {
    let board = game.board();
    let mut points = Vec::new();
    for stone in board.squares().filter(|&at| board.at(at) == Some(side)) {
        for direction in Direction::ALL {
            points.extend(board.ray(stone, direction).take(4).filter(|&at| board.at(at).is_none()));
        }
    }
    points.sort();
    points.dedup();
    points
}

/// Whether `side` has a shape, by what its next moves can do.
fn has_shape(game: &Gomoku, side: Side, shape: Shape) -> bool {
    let grows_into = |grown| {
        let mut nexts =
            points_in_reach(game, side).into_iter().filter_map(|at| try_move(game, side, at));
        nexts.any(|next| has_shape(&next, side, grown))
    };
    match shape {
        Shape::Five => game.outcome() == Some(Outcome::Win(side)),
        Shape::OpenFour => winning_points(game, side).len() == 2,
        Shape::Four => !winning_points(game, side).is_empty(),
        Shape::OpenThree => grows_into(Shape::OpenFour),
        Shape::ClosedThree => grows_into(Shape::Four),
        Shape::OpenTwo => grows_into(Shape::OpenThree),
    }
}

fn check_formation(game: &Gomoku, side: Side, formation: &Formation) {
    let count = match formation.shape {
        Shape::OpenTwo => 2,
        Shape::ClosedThree | Shape::OpenThree => 3,
        Shape::Four | Shape::OpenFour => 4,
        Shape::Five => return assert!(has_shape(game, side, Shape::Five)),
    };
    assert_eq!(formation.stones.len(), count, "{formation:?}");
    let alone = with_only(game, side, &formation.stones);
    assert!(has_shape(&alone, side, formation.shape), "{formation:?} in {}", shown(game));
}

/// Checks what a stone on `point` is said to threaten.
fn check_attack(game: &Gomoku, side: Side, point: Square, attack: Attack) {
    let next = after(game, side, point);
    let old_wins = winning_points(game, side);
    let mut wins = winning_points(&next, side);
    wins.retain(|win| !old_wins.contains(win));
    // The stones of each line through the point, each line alone on the board.
    let mut open_threes = 0;
    for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
        let is_on_line = |stone: &Square| {
            let rows = i32::from(stone.row) - i32::from(point.row);
            let columns = i32::from(stone.column) - i32::from(point.column);
            next.board().at(*stone) == Some(side) && rows * right == columns * down
        };
        let line: Vec<Square> = next.board().squares().filter(is_on_line).collect();
        let alone = with_only(&next, side, &line);
        if !has_shape(&alone, side, Shape::Four) && has_shape(&alone, side, Shape::OpenThree) {
            open_threes += 1;
        }
    }
    let is_true = match attack {
        Attack::Five => next.outcome() == Some(Outcome::Win(side)),
        Attack::OpenFour | Attack::DoubleFour => wins.len() >= 2,
        Attack::UnblockableFour => wins.len() == 1 && next.forbidden(wins[0]).is_some(),
        Attack::FourThree => wins.len() == 1 && open_threes >= 1,
        Attack::Four => wins.len() == 1,
        Attack::DoubleThree => wins.is_empty() && open_threes >= 2,
        Attack::OpenThree => wins.is_empty() && open_threes >= 1,
    };
    assert!(is_true, "{attack:?} at {point} in {}", shown(game));
}

/// Plays the line of a win, and checks its kind.
fn check_win(game: &Gomoku, winner: Side, win: &ForcedWin) {
    let mut game = game.clone();
    let mut side = winner;
    let mut has_met_forbidden_point = false;
    for &point in &win.line {
        game = after(&game, side, point);
        if side == winner && game.outcome().is_none() {
            let wins = winning_points(&game, winner);
            match win.method {
                WinMethod::Fours => assert!(!wins.is_empty()),
                WinMethod::FoursAndThrees => {
                    assert!(!wins.is_empty() || !unstoppable_moves(&game, winner).is_empty());
                }
                WinMethod::ForbiddenPoint(block) => {
                    has_met_forbidden_point |= wins == [block] && game.forbidden(block).is_some();
                }
                WinMethod::Search => {}
            }
        }
        side = !side;
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(winner)), "{win:?}");
    assert_eq!(has_met_forbidden_point, matches!(win.method, WinMethod::ForbiddenPoint(_)));
}

fn check_merit(judged: &Judgement<Gomoku>, merit: &GomokuMerit) {
    let game = &judged.position;
    let side = game.turn();
    let point = judged.played.best;
    let next = after(game, side, point);
    match merit {
        GomokuMerit::MakesFive => assert_eq!(next.outcome(), Some(Outcome::Win(side))),
        GomokuMerit::TwoWaysToFive(attack, points) => {
            check_attack(game, side, point, *attack);
            assert_eq!(*points, winning_points(&next, side));
        }
        GomokuMerit::BlockIsForbidden(block) => {
            assert!(winning_points(&next, side).contains(block));
            assert!(next.forbidden(*block).is_some());
        }
        GomokuMerit::TooLate(points) => {
            assert_eq!(*points, winning_points(game, !side));
            assert!(points.len() > 1 || game.forbidden(points[0]).is_some());
        }
        GomokuMerit::Centre => {
            let middle = game.board().size() / 2;
            assert!(game.board().is_empty() && point == Square::new(middle, middle));
        }
        GomokuMerit::StaysClose => {
            let first = game.board().squares().find(|&at| game.board().at(at).is_some()).unwrap();
            assert_eq!(first.row.abs_diff(point.row).max(first.column.abs_diff(point.column)), 1);
        }
        GomokuMerit::DeadDraw => {
            // A side that is given every empty point still makes no five.
            for side in Gomoku::SIDES {
                let mut filled = game.clone();
                for point in game.board().empty_squares() {
                    filled = after(&filled, side, point);
                }
                assert_eq!(filled.outcome(), Some(Outcome::Draw));
            }
        }
        GomokuMerit::BlocksThreat(threat) => {
            check_formation(game, !side, threat);
            let left = Stones::of(&next).attacks(!side);
            let alone = with_only(&next, !side, &threat.stones);
            let is_harmless = left.iter().all(|&(attack, _)| attack < Attack::OpenFour);
            assert!(is_harmless || !has_shape(&alone, !side, threat.shape));
        }
        GomokuMerit::Prevents(attack, at) => {
            check_attack(game, !side, *at, *attack);
            assert!(Stones::of(&next).attack(*at, !side) < Some(*attack));
        }
        GomokuMerit::StopsWin(win) => check_win(game, !side, win),
        GomokuMerit::Hinders(blocked) => {
            for formation in blocked {
                check_formation(game, !side, formation);
                let alone = with_only(game, !side, &formation.stones);
                let grown = after(&alone, !side, point);
                assert!(
                    [Shape::Five, Shape::Four, Shape::OpenThree]
                        .iter()
                        .any(|&shape| has_shape(&grown, !side, shape))
                );
                let left = with_only(&next, !side, &formation.stones);
                assert!(!has_shape(&left, !side, formation.shape), "{}", shown(&next));
            }
        }
        GomokuMerit::DoubleThreat(attack) => check_attack(game, side, point, *attack),
        GomokuMerit::MakesFour { block } => assert!(winning_points(&next, side).contains(block)),
        GomokuMerit::MakesOpenThree(stones) => {
            assert!(stones.contains(&point));
            let three = Formation { shape: Shape::OpenThree, stones: stones.clone() };
            check_formation(&next, side, &three);
        }
        GomokuMerit::Prepares(attack, at) => check_attack(&next, side, *at, *attack),
        GomokuMerit::ThreatensWin(win) => check_win(&next, side, win),
        GomokuMerit::Builds(built) => {
            for formation in built {
                assert!(formation.stones.contains(&point));
                check_formation(&next, side, formation);
            }
        }
        GomokuMerit::FollowUp { reply, next: at, attack } => {
            check_attack(&after(&next, !side, *reply), side, *at, *attack);
        }
        GomokuMerit::ThreeRemains(three) => check_formation(&next, !side, three),
        GomokuMerit::Wins(win) => check_win(game, side, win),
        GomokuMerit::LosesAnyway(win) => check_win(&next, !side, win),
    }
}

fn check_flaw(judged: &Judgement<Gomoku>, flaw: &GomokuFlaw) {
    let game = &judged.position;
    let side = game.turn();
    let point = judged.played.best;
    let next = after(game, side, point);
    match flaw {
        GomokuFlaw::MissesFive(at) => assert!(winning_points(game, side).contains(at)),
        GomokuFlaw::Ignores { threat, reply } => {
            check_formation(&next, !side, threat);
            let grown = after(&with_only(&next, !side, &threat.stones), !side, *reply);
            let shape = match threat.shape {
                Shape::Four => Shape::Five,
                Shape::OpenThree => Shape::OpenFour,
                _ => Shape::OpenThree,
            };
            assert!(has_shape(&grown, !side, shape), "{flaw:?} in {}", shown(&next));
        }
        GomokuFlaw::Allows(attack, at) => check_attack(&next, !side, *at, *attack),
        GomokuFlaw::AllowsWin(win) => check_win(&next, !side, win),
        GomokuFlaw::MissesAttack(attack, at) => check_attack(game, side, *at, *attack),
        GomokuFlaw::MissesWin(win) => check_win(game, side, win),
        GomokuFlaw::WastesFour { block } => assert!(winning_points(&next, side).contains(block)),
        GomokuFlaw::HelpsBlocker { block, shape } => {
            check_attack(game, side, point, Attack::OpenThree);
            assert!(has_shape(&after(&next, !side, *block), !side, *shape));
        }
        GomokuFlaw::WrongBlock { better } => {
            let threats = unstoppable_moves(game, !side);
            assert!(threats.contains(&point) && threats.contains(better));
        }
        GomokuFlaw::LosesInitiative(attack, at) => {
            check_attack(game, side, *at, *attack);
            assert_eq!(winning_points(&next, side), winning_points(game, side));
        }
        GomokuFlaw::FarAway => {
            for stone in game.board().squares().filter(|&at| game.board().at(at).is_some()) {
                assert!(stone.row.abs_diff(point.row).max(stone.column.abs_diff(point.column)) > 2);
            }
        }
        GomokuFlaw::Idle => {
            assert_eq!(winning_points(&next, side), winning_points(game, side));
            assert_eq!(winning_points(&next, !side), winning_points(game, !side));
        }
    }
}

/// Moves from games under every rule, each with a quick search before and after it. Half of the
/// moves are `classic`'s and the rest are threats or random, so that all shapes come up.
fn judged_moves() -> Vec<Judgement<Gomoku>> {
    let mut dice = Dice::new(25);
    let mut judged = Vec::new();
    for rule in [Rule::Renju, Rule::Freestyle, Rule::Renju, Rule::Standard].repeat(6) {
        let mut game = Gomoku::new(9).unwrap().under(rule);
        while let Some(random) = dice.pick(&game.moves()) {
            let threat = dice.pick(&Stones::of(&game).attacks(game.turn()));
            let point = match (dice.below(4), threat) {
                (0, Some((_, point))) => point,
                (0 | 1, _) if !game.board().is_empty() => random,
                _ => computer(&game).unwrap(),
            };
            judged.push(judge_move(&game, point, QUICK).unwrap());
            game.play(point).unwrap();
        }
    }
    // Random games seldom catch black on a forbidden point. Here white's four at 5d does, at 5e.
    let rows =
        "........./........./....x..../....x..../ooo....../.....x.../......x../........./.........";
    let trap = read_rows(rows, STONES, Gomoku::new).unwrap();
    let trap = Gomoku::from_board(trap, Side::White).unwrap().under(Rule::Renju);
    judged.push(judge_move(&trap, Square::new(4, 3), QUICK).unwrap());
    judged
}

#[test]
fn every_kind_of_reason_is_true_by_the_plain_rules() {
    let judged = judged_moves();
    let finders = [&DECIDING[..], &DEFENDING, &ATTACKING, &FOLLOWING].concat();
    for (kind, find) in finders.into_iter().enumerate() {
        let mut found = 0;
        for one in &judged {
            if let Some(merit) = find(&Placement::new(&one.position, &one.played)) {
                check_merit(one, &merit);
                found += 1;
            }
            if found == CASES {
                break;
            }
        }
        assert!(found > 0, "no case of merit {kind}");
    }

    let worse_moves: Vec<_> = judged.iter().filter(|one| one.grade() != Grade::Best).collect();
    for (kind, find) in FLAW_FINDERS.into_iter().enumerate() {
        let mut found = 0;
        for one in &worse_moves {
            let played = Placement::new(&one.position, &one.played);
            if let Some(flaw) = find(&played, &Placement::new(&one.position, &one.best)) {
                check_flaw(one, &flaw);
                found += 1;
            }
            if found == CASES {
                break;
            }
        }
        assert!(found > 0, "no case of flaw {kind}");
    }

    // The reasons for a forced result are put together without a finder.
    let decided = judged.iter().filter(|one| one.played.score.is_certain());
    for one in decided.filter(|one| one.played == one.best).take(5 * CASES) {
        for merit in merits(&one.position, &one.played) {
            check_merit(one, &merit);
        }
    }
}

#[test]
fn a_stone_that_leaves_an_open_two_open_does_not_block_it() {
    // Black has 5d and 5e. After white's 5g, black's 5c still makes an open three.
    let mut game = Gomoku::new(9).unwrap();
    for name in ["5d", "1a", "5e"] {
        game.play(name.parse().unwrap()).unwrap();
    }
    for (name, blocked) in [("5f", 1), ("5g", 0)] {
        let judged = judge_move(&game, name.parse().unwrap(), QUICK).unwrap();
        assert_eq!(Placement::new(&game, &judged.played).blocks().len(), blocked, "{name}");
    }
}

#[test]
fn a_board_with_no_room_for_five_is_called_a_draw() {
    let board = read_rows("xxoox/ooxxo/xxoox/ooxxo/xxo..", STONES, Gomoku::new).unwrap();
    let game = Gomoku::from_board(board, Side::White).unwrap();
    let judged = judge_move(&game, Square::new(4, 3), QUICK).unwrap();
    assert_eq!(merits(&game, &judged.played), [GomokuMerit::DeadDraw]);
    check_merit(&judged, &GomokuMerit::DeadDraw);
}

#[test]
fn only_the_start_of_a_long_line_is_shown() {
    let said = |length| {
        let line = (0..length).map(|column| Square::new(0, column)).collect();
        ForcedWin { line, method: WinMethod::Fours }.say(Locale::default())
    };
    assert!(said(15).ends_with("1m 1n 1o"));
    assert!(said(17).ends_with(": 1a 1b 1c 1d 1e and so on, 17 moves in all"));
}
