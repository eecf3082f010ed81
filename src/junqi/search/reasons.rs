//! What a move does, and what is wrong with it, in a player's words.
//!
//! Every reason is read off one [`View`], so it is true of what that side knows and tells no more.

use super::defence::intruder_costs;
use super::evaluation::{AttackPlans, attack_gain, worst_threat};
use super::guessed_board::{GuessedBoard, GuessedPiece};
use super::odds::Odds;
use super::sampling::{ArmySampler, informed_board};
use crate::basics::{Locale, Say, Side, Square, tr, words};
use crate::junqi::map::Station;
use crate::junqi::moves::Move;
use crate::junqi::piece::{FightResult, Rank};
use crate::junqi::view::View;

/// A threat of fewer points than this is not worth a mention.
const NOTABLE_THREAT: f32 = 5.0;
/// Nor is a change of fewer points than this in the danger to the flag.
const NOTABLE_INTRUSION: f32 = 20.0;
/// Nor is a smaller chance than this of meeting a mine or a bomb.
const NOTABLE_CHANCE: f32 = 0.2;

/// One thing that can be said for or against a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::junqi) enum MoveReason {
    TakesFlag,
    MayTakeFlag(Square, Chance),
    /// An attack by this rank on this square, with the chances that it wins and that both go.
    Attacks(Rank, Square, Chance, Chance),
    /// The target may be this mine or bomb.
    MayMeet(Rank, Chance),
    /// The attacked piece is near the flag of this side.
    AttacksIntruder(Side),
    /// The attacked piece stands on the way to the flag of this side.
    AttacksGuard(Side),
    /// The move hinders the enemy on this square on its way to the flag of this side.
    Hinders(Square, Side),
    /// A piece of this rank is no longer in danger from the enemy on this square.
    Saves(Rank, Square),
    EntersCamp(Rank),
    /// A piece of this rank comes nearer to attacking the enemy on this square.
    Approaches(Rank, Square),
    StuckInHeadquarters(Rank),
    /// A piece of this rank is left on the first square, in reach of the enemy on the second.
    Exposes(Rank, Square, Square),
    /// The enemy on this square is left too good a way to the flag of this side.
    Neglects(Square, Side),
}

words! { MoveReason, locale,
    MoveReason::TakesFlag => ("It takes the flag, and wins.", "扛走军旗，直接获胜。"),
    MoveReason::MayTakeFlag(square, chance) =>
        ("The piece on {square} may be the flag ({}).",
         "{square} 可能是军旗（可能性{}）。", chance.say(locale)),
    MoveReason::Attacks(rank, square, wins, both_go) =>
        { describe_attack(rank, square, wins, both_go, locale) },
    MoveReason::MayMeet(rank, chance) =>
        ("The chance that it meets a {} is {}.",
         "碰上{}的可能性{}。", rank.say(locale), chance.say(locale)),
    MoveReason::AttacksIntruder(side) =>
        ("That piece is dangerously near {}'s flag.", "那枚棋子已逼近{}的军旗。", side.say(locale)),
    MoveReason::AttacksGuard(side) =>
        ("That piece stands on the way to where {}'s flag may be.",
         "那枚棋子挡在通往{}军旗可能位置的路上。", side.say(locale)),
    MoveReason::Hinders(enemy, side) =>
        ("It guards {}'s flag against the piece on {enemy}.",
         "护住{}的军旗，防备 {enemy} 的棋子。", side.say(locale)),
    MoveReason::Saves(rank, enemy) =>
        ("It gets the {} out of reach of the piece on {enemy}.",
         "让{}避开 {enemy} 棋子的进攻。", rank.say(locale)),
    MoveReason::EntersCamp(rank) =>
        ("In the camp, the {} cannot be attacked.", "{}进了行营，不会被吃。", rank.say(locale)),
    MoveReason::Approaches(rank, enemy) =>
        ("It brings the {} nearer to an attack on {enemy}.",
         "调动{}，准备进攻 {enemy}。", rank.say(locale)),
    MoveReason::StuckInHeadquarters(rank) =>
        ("In a headquarters, the {} can never move again.",
         "{}进了大本营就再也不能动了。", rank.say(locale)),
    MoveReason::Exposes(rank, square, enemy) =>
        ("It leaves the {} on {square} open to the piece on {enemy}.",
         "{}留在 {square}，会受到 {enemy} 棋子的进攻。", rank.say(locale)),
    MoveReason::Neglects(enemy, side) =>
        ("It leaves the piece on {enemy} a way to {}'s flag.",
         "给 {enemy} 的棋子留下了通往{}军旗的路。", side.say(locale)),
}

fn describe_attack(
    rank: Rank,
    to: Square,
    wins: Chance,
    both_go: Chance,
    locale: Locale,
) -> String {
    let rank = rank.say(locale);
    let outlook = match (wins, both_go) {
        (Chance::Certain, _) => tr!(locale, "it is sure to win", "必胜"),
        (_, Chance::Certain) => tr!(locale, "both are sure to go", "必定同归于尽"),
        (Chance::Impossible, Chance::Impossible) => tr!(locale, "it is sure to fall", "必败"),
        _ => tr!(
            locale,
            "wins {}, both go {}",
            "获胜的可能性{}，同归于尽的可能性{}",
            wins.say(locale),
            both_go.say(locale)
        ),
    };
    tr!(locale, "The {rank} attacks {to}: {outlook}.", "{rank}进攻 {to}：{outlook}。")
}

/// A chance as a player would give it. Only what the clues prove is impossible or certain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::junqi) enum Chance {
    Impossible,
    /// A multiple of 5, from 5 to 95.
    Percent(u32),
    Certain,
}

impl Chance {
    /// The chance that a piece's rank passes `test`.
    fn of(odds: &Odds, test: impl Fn(Rank) -> bool) -> Chance {
        let chance = odds.chance(&test);
        if chance == 0.0 {
            Chance::Impossible
        } else if odds.chance(|rank| !test(rank)) == 0.0 {
            Chance::Certain
        } else {
            let twentieths = (chance * 20.0).round() as u32;
            Chance::Percent(5 * twentieths.clamp(1, 19))
        }
    }
}

words! { Chance, locale,
    Chance::Impossible => ("0%", "为零"),
    Chance::Percent(percent) => ("about {percent}%", "约为 {percent}%"),
    Chance::Certain => ("100%", "为百分之百"),
}

/// What speaks for a legal move of the viewer's. The list may be empty.
pub(in crate::junqi) fn merits(view: &View, chosen: Move) -> Vec<MoveReason> {
    let board = informed_board(view, ArmySampler::new(view).as_ref());
    let Some(&GuessedPiece::Own(rank)) = board.pieces.get(chosen.from) else { return Vec::new() };
    match board.pieces.get(chosen.to) {
        Some(GuessedPiece::Enemy(odds)) => merits_of_attack(&board, chosen, rank, odds),
        _ => merits_of_quiet_move(&board, chosen, rank),
    }
}

fn merits_of_attack(
    board: &GuessedBoard,
    chosen: Move,
    rank: Rank,
    odds: &Odds,
) -> Vec<MoveReason> {
    match Chance::of(odds, |enemy| enemy == Rank::Flag) {
        Chance::Certain => return vec![MoveReason::TakesFlag],
        Chance::Impossible => {}
        chance => return vec![MoveReason::MayTakeFlag(chosen.to, chance)],
    }
    let side = board.view.side();
    let mut reasons = vec![prospects_of_attack(rank, chosen.to, odds)];
    if intruder_costs(board).get(chosen.to).is_some_and(|&cost| cost >= NOTABLE_INTRUSION) {
        reasons.push(MoveReason::AttacksIntruder(side));
    } else if AttackPlans::new(board).guard_bonus(chosen.to) >= NOTABLE_THREAT {
        reasons.push(MoveReason::AttacksGuard(!side));
    }
    reasons
}

fn prospects_of_attack(rank: Rank, to: Square, odds: &Odds) -> MoveReason {
    let wins = Chance::of(odds, |enemy| rank.attack(enemy) == FightResult::AttackerStays);
    let both_go = Chance::of(odds, |enemy| rank.attack(enemy) == FightResult::BothGo);
    MoveReason::Attacks(rank, to, wins, both_go)
}

fn merits_of_quiet_move(board: &GuessedBoard, chosen: Move, rank: Rank) -> Vec<MoveReason> {
    let after = board.after(chosen, Some(GuessedPiece::Own(rank)));
    let mut reasons = Vec::new();
    if let Some(enemy) = more_dangerous_intruder(board, &after) {
        reasons.push(MoveReason::Hinders(enemy, board.view.side()));
    }
    if let Some(threat) = worst_threat(board) {
        let victim = threat.attack.to;
        let now_on = if victim == chosen.from { chosen.to } else { victim };
        let is_saved = !after.enemy_targets(threat.attack.from).contains(&now_on);
        if is_saved && threat.gain >= NOTABLE_THREAT {
            reasons.push(MoveReason::Saves(threat.victim, threat.attack.from));
        }
    }
    if board.is(chosen.to, Station::Camp) {
        reasons.push(MoveReason::EntersCamp(rank));
    }
    let plans = AttackPlans::new(board);
    if let Some((enemy, attraction)) = plans.best_target(rank, chosen.to) {
        let is_stuck = board.is(chosen.to, Station::Headquarters);
        if attraction > plans.attraction(rank, chosen.from) && !is_stuck {
            reasons.push(MoveReason::Approaches(rank, enemy));
        }
    }
    reasons
}

/// What speaks against a legal move of the viewer's, beside the `best`. The list may be empty.
pub(in crate::junqi) fn flaws(view: &View, played: Move, best: Move) -> Vec<MoveReason> {
    let board = informed_board(view, ArmySampler::new(view).as_ref());
    let Some(&GuessedPiece::Own(rank)) = board.pieces.get(played.from) else { return Vec::new() };
    let mut reasons = Vec::new();
    if let Some(GuessedPiece::Enemy(odds)) = board.pieces.get(played.to) {
        if odds.average(|enemy| attack_gain(rank, enemy, 0.0)) < 0.0 {
            reasons.push(prospects_of_attack(rank, played.to, odds));
            for explosive in [Rank::Mine, Rank::Bomb] {
                let is_deadly = rank.attack(explosive) != FightResult::AttackerStays;
                if is_deadly && odds.of(explosive) >= NOTABLE_CHANCE {
                    let chance = Chance::of(odds, |enemy| enemy == explosive);
                    reasons.push(MoveReason::MayMeet(explosive, chance));
                }
            }
        }
    } else if board.is(played.to, Station::Headquarters) {
        reasons.push(MoveReason::StuckInHeadquarters(rank));
    }

    let after_played = after_likeliest_result(&board, played);
    let after_best = after_likeliest_result(&board, best);
    if let Some(enemy) = more_dangerous_intruder(&after_played, &after_best) {
        reasons.push(MoveReason::Neglects(enemy, view.side()));
    } else if let Some(threat) = worst_threat(&after_played) {
        let unavoidable = worst_threat(&after_best).map_or(0.0, |threat| threat.gain);
        if threat.gain >= unavoidable + NOTABLE_THREAT {
            reasons.push(MoveReason::Exposes(threat.victim, threat.attack.to, threat.attack.from));
        }
    }
    reasons
}

/// The board after a move. If the move is an attack, it ends in its likeliest way.
fn after_likeliest_result<'a>(board: &GuessedBoard<'a>, chosen: Move) -> GuessedBoard<'a> {
    let mover = board.pieces.get(chosen.from).copied();
    let defender = board.pieces.get(chosen.to).copied();
    let (Some(GuessedPiece::Own(rank)), Some(GuessedPiece::Enemy(odds))) = (mover, defender) else {
        return board.after(chosen, mover);
    };
    let chance = |result| odds.chance(|enemy| rank.attack(enemy) == result);
    let mut likeliest = FightResult::AttackerStays;
    for result in [FightResult::DefenderStays, FightResult::BothGo] {
        if chance(result) > chance(likeliest) {
            likeliest = result;
        }
    }
    board.after(chosen, likeliest.survivor(mover, defender).flatten())
}

/// The enemy whose danger to the flag is greater on the `worse` board by the most, if notably so.
fn more_dangerous_intruder(worse: &GuessedBoard, better: &GuessedBoard) -> Option<Square> {
    let lower_costs = intruder_costs(better);
    let mut intruder = None;
    let mut greatest = NOTABLE_INTRUSION;
    for (square, cost) in intruder_costs(worse).iter() {
        let difference = cost - lower_costs.get(square).unwrap_or(&0.0);
        if difference >= greatest {
            intruder = Some(square);
            greatest = difference;
        }
    }
    intruder
}
