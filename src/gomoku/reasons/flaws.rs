//! Why a Gomoku move is bad: what it allows, and what it misses.

use super::forced_win::ForcedWin;
use super::placement::{Formation, Placement, grown_by};
use crate::basics::{Locale, Say, SearchReport, Side, Square, tr};
use crate::gomoku::rules::Gomoku;
use crate::gomoku::threats::{Attack, Shape};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::gomoku) enum GomokuFlaw {
    MissesFive(Square),
    /// A shape of the other side's that is left standing, and the reply that grows it.
    Ignores {
        threat: Formation,
        reply: Square,
    },
    /// What the other side makes next, and where.
    Allows(Attack, Square),
    AllowsWin(ForcedWin),
    /// What the best move makes, and where.
    MissesAttack(Attack, Square),
    MissesWin(ForcedWin),
    WastesFour {
        block: Square,
    },
    /// The block of the mover's open three, and what that stone makes for the other side.
    HelpsBlocker {
        block: Square,
        shape: Shape,
    },
    /// An open three that is blocked less well than on the `better` point.
    WrongBlock {
        better: Square,
    },
    /// The best move, which makes a threat.
    LosesInitiative(Attack, Square),
    FarAway,
    Idle,
}

/// Finds one kind of flaw in a move, given the best move.
type GomokuFlawFinder = fn(&Placement, &Placement) -> Option<GomokuFlaw>;

/// The weightiest first.
pub(super) const FLAW_FINDERS: [GomokuFlawFinder; 13] = [
    misses_five,
    ignores_threat,
    allows_double_threat,
    allows_win,
    misses_open_four,
    misses_win,
    wastes_four,
    helps_blocker,
    wrong_block,
    ignores_open_two,
    loses_initiative,
    far_away,
    idle,
];

/// The main reason against a move that was `played` instead of the `best`, if there is one.
pub(in crate::gomoku) fn flaws(
    game: &Gomoku,
    played: &SearchReport,
    best: &SearchReport,
) -> Vec<GomokuFlaw> {
    let played = Placement::new(game, played);
    let best = Placement::new(game, best);
    let Some(main_flaw) = FLAW_FINDERS.iter().find_map(|find| find(&played, &best)) else {
        return Vec::new();
    };
    let mut flaws = Vec::new();
    // A long line shows a beginner nothing, so what can be seen on the board is said first.
    if matches!(&main_flaw, GomokuFlaw::AllowsWin(win) if win.is_long()) {
        flaws.extend(ignores_open_two(&played, &best).or(far_away(&played, &best)));
    }
    flaws.push(main_flaw);
    flaws
}

/// The reply that the search expects, and what it threatens.
fn expected_attack(played: &Placement) -> Option<(Attack, Square)> {
    let &reply = played.report.then.first()?;
    Some((played.after.attack(reply, !played.side)?, reply))
}

fn misses_five(_: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    if best.attack()? == Attack::Five { Some(GomokuFlaw::MissesFive(best.point)) } else { None }
}

/// The other side's four becomes five, or its open three an open four.
fn ignores_threat(played: &Placement, _: &Placement) -> Option<GomokuFlaw> {
    let (attack, reply) = expected_attack(played)?;
    if attack < Attack::OpenFour || !played.loses() {
        return None;
    }
    let threat = grown_by(&played.after, reply, !played.side).into_iter().next()?;
    Some(GomokuFlaw::Ignores { threat, reply })
}

fn allows_double_threat(played: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    let (attack, reply) = expected_attack(played)?;
    // If the best move wins, the flaw of a move that does not lose is that it does not win.
    if best.wins() && !played.loses() {
        return None;
    }
    if attack.is_decisive() { Some(GomokuFlaw::Allows(attack, reply)) } else { None }
}

fn allows_win(played: &Placement, _: &Placement) -> Option<GomokuFlaw> {
    if played.loses() { Some(GomokuFlaw::AllowsWin(played.other_sides_win())) } else { None }
}

/// The best move makes a four that cannot be stopped.
fn misses_open_four(_: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    let attack = best.attack()?;
    if best.wins() && attack >= Attack::UnblockableFour {
        return Some(GomokuFlaw::MissesAttack(attack, best.point));
    }
    None
}

fn misses_win(_: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    if best.wins() { Some(GomokuFlaw::MissesWin(best.own_win())) } else { None }
}

fn wastes_four(played: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    if played.attack()? != Attack::Four || best.attack().is_some_and(Attack::has_four) {
        return None;
    }
    Some(GomokuFlaw::WastesFour { block: *played.after.five_points(played.side).first()? })
}

/// The move's open three draws a block that does more for the other side than its reply to the
/// best move does.
fn helps_blocker(played: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    let &block = played.report.then.first()?;
    let blocked = grown_by(&played.after, block, played.side);
    let blocks_the_three = blocked.first()?.shape == Shape::OpenThree;
    let shape = shape_of_reply(played)?;
    let helps_more = Some(shape) > shape_of_reply(best);
    if played.attack()? == Attack::OpenThree && blocks_the_three && helps_more {
        return Some(GomokuFlaw::HelpsBlocker { block, shape });
    }
    None
}

/// The strongest shape that the expected reply makes.
fn shape_of_reply(placed: &Placement) -> Option<Shape> {
    let &reply = placed.report.then.first()?;
    let &(shape, _) = placed.after.shapes(reply, !placed.side).first()?;
    Some(shape)
}

/// Both moves block the same open three.
fn wrong_block(played: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    let three = played.blocks().into_iter().next()?;
    if three.shape == Shape::OpenThree && best.blocks().contains(&three) {
        return Some(GomokuFlaw::WrongBlock { better: best.point });
    }
    None
}

/// The expected reply grows an open two that the best move blocks.
fn ignores_open_two(played: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    let &reply = played.report.then.first()?;
    for threat in grown_by(&played.after, reply, !played.side) {
        if threat.shape == Shape::OpenTwo && best.blocks().contains(&threat) {
            return Some(GomokuFlaw::Ignores { threat, reply });
        }
    }
    None
}

fn loses_initiative(played: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    if played.attack().is_some() {
        return None;
    }
    Some(GomokuFlaw::LosesInitiative(best.attack()?, best.point))
}

/// No other stone is within two points of the move, though one is of the best move.
fn far_away(played: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    let board = played.game.board();
    let has_neighbour = |point: Square| {
        let is_near = |stone: Square| {
            stone.row.abs_diff(point.row) <= 2 && stone.column.abs_diff(point.column) <= 2
        };
        board.squares().any(|stone| board.at(stone).is_some() && is_near(stone))
    };
    if board.contains(played.point) && !has_neighbour(played.point) && has_neighbour(best.point) {
        return Some(GomokuFlaw::FarAway);
    }
    None
}

/// The stone builds nothing and blocks nothing, and the best move does one or the other.
fn idle(played: &Placement, best: &Placement) -> Option<GomokuFlaw> {
    let is_idle = |placed: &Placement| placed.builds().is_empty() && placed.blocks().is_empty();
    if is_idle(played) && !is_idle(best) { Some(GomokuFlaw::Idle) } else { None }
}

impl GomokuFlaw {
    /// The flaw in words, for a move of `side`.
    pub fn sentence(&self, side: Side, locale: Locale) -> String {
        let me = side.say(locale);
        let them = (!side).say(locale);
        match self {
            Self::MissesFive(point) => tr!(
                locale,
                "It misses five in a row at {}.",
                "下在 {} 就能连成五子，却错过了。",
                point.say(locale)
            ),
            Self::Ignores { threat, reply } => {
                let result = match threat.shape {
                    Shape::Four => Attack::Five,
                    Shape::OpenThree => Attack::OpenFour,
                    _ => Attack::OpenThree,
                };
                tr!(
                    locale,
                    "It leaves {them}'s {} unblocked: {} makes {}.",
                    "没有挡住{them}的{}：对方下在 {} 就形成{}。",
                    threat.say(locale),
                    reply.say(locale),
                    result.say(locale)
                )
            }
            Self::Allows(attack, point) => tr!(
                locale,
                "It lets {them} make {} at {}.",
                "让{them}可以在 {1} 形成{0}。",
                attack.say(locale),
                point.say(locale)
            ),
            Self::AllowsWin(win) => {
                tr!(locale, "It gives {them} {}.", "{them}从此有{}。", win.say(locale))
            }
            Self::MissesAttack(attack, point) => tr!(
                locale,
                "It misses a win: {1} makes {0}.",
                "错过了胜机：下在 {1} 就形成{0}。",
                attack.say(locale),
                point.say(locale)
            ),
            Self::MissesWin(win) => tr!(locale, "It misses {}.", "错过了{}。", win.say(locale)),
            Self::WastesFour { block } => tr!(
                locale,
                "It spends a four too soon: {them} blocks at {}, and the threat is gone.",
                "冲四太早：{them}挡在 {} 之后，这个先手就用掉了。",
                block.say(locale)
            ),
            Self::HelpsBlocker { block, shape } => tr!(
                locale,
                "Its open three helps {them}: the block at {} builds {them}'s own {}.",
                "这个活三帮了对方：{them}挡在 {}，顺便做出自己的{}。",
                block.say(locale),
                shape.say(locale)
            ),
            Self::WrongBlock { better } => tr!(
                locale,
                "It blocks the open three on the wrong point: the search prefers {}.",
                "活三挡错了位置：搜索算出挡在 {} 更好。",
                better.say(locale)
            ),
            Self::LosesInitiative(attack, point) => tr!(
                locale,
                "It makes no open three or four, while {1} makes {0} that {them} must answer.",
                "没有活三或冲四：下在 {1} 可以形成{0}，逼{them}应对。",
                attack.say(locale),
                point.say(locale)
            ),
            Self::FarAway => tr!(
                locale,
                "It is far from every other stone, and leaves the fight to {them}.",
                "离其他棋子都太远，等于把先手让给了{them}。"
            ),
            Self::Idle => tr!(
                locale,
                "It makes no open two or three for {me}, and blocks none of {them}'s.",
                "这是缓手：既没有做出{me}的活二或眠三，也没有挡住{them}的。"
            ),
        }
    }
}
