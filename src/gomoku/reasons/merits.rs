//! Why a Gomoku move is good: what it defends against, what it attacks with, and how that ends.

use super::forced_win::ForcedWin;
use super::placement::{Formation, Placement, grown_by};
use crate::basics::{Direction, Locale, Say, SearchReport, Side, Square, tr};
use crate::gomoku::rules::Gomoku;
use crate::gomoku::threats::{Attack, Shape};

/// A win that is only threatened is too hard to follow if it takes more moves than this.
const LONGEST_THREAT: usize = 11;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::gomoku) enum GomokuMerit {
    MakesFive,
    /// An open four or two fours, and the points that make five.
    TwoWaysToFive(Attack, Vec<Square>),
    /// The point on which black would have to block.
    BlockIsForbidden(Square),
    /// The points on which the other side makes five.
    TooLate(Vec<Square>),
    Centre,
    /// The second stone of a game touches the first.
    StaysClose,
    /// Neither side has room left for five.
    DeadDraw,

    /// A four or an open three, which had to be answered.
    BlocksThreat(Formation),
    /// What the other side could have made, and where.
    Prevents(Attack, Square),
    StopsWin(ForcedWin),
    Hinders(Vec<Formation>),

    DoubleThreat(Attack),
    MakesFour {
        block: Square,
    },
    MakesOpenThree(Vec<Square>),
    /// What the mover can make next, and where.
    Prepares(Attack, Square),
    ThreatensWin(ForcedWin),
    Builds(Vec<Formation>),

    /// After the expected `reply`, the mover's `next` stone makes an `attack` with this one.
    FollowUp {
        reply: Square,
        next: Square,
        attack: Attack,
    },
    /// A warning: the other side's open three is still there after the mover's four.
    ThreeRemains(Formation),
    Wins(ForcedWin),
    LosesAnyway(ForcedWin),
}

type GomokuMeritFinder = fn(&Placement) -> Option<GomokuMerit>;

/// Reasons that are given alone.
pub(super) const DECIDING: [GomokuMeritFinder; 6] =
    [makes_five, too_late, two_ways_to_five, block_is_forbidden, centre, stays_close];
/// In each of these lists the weightiest reason comes first.
pub(super) const DEFENDING: [GomokuMeritFinder; 4] = [blocks_threat, prevents, stops_win, hinders];
pub(super) const ATTACKING: [GomokuMeritFinder; 6] =
    [double_threat, makes_four, makes_open_three, prepares, threatens_win, builds];
/// How the first move of a forced win looks on the board.
const OPENING_A_WIN: [GomokuMeritFinder; 6] =
    [blocks_threat, double_threat, makes_four, makes_open_three, prepares, builds];
/// What comes after a four or an open three.
pub(super) const FOLLOWING: [GomokuMeritFinder; 2] = [three_remains, follow_up];

/// The reasons for a move: at most one in defence, one in attack, and one for what comes next.
pub(in crate::gomoku) fn merits(game: &Gomoku, report: &SearchReport) -> Vec<GomokuMerit> {
    let placed = Placement::new(game, report);
    if let Some(merit) = first_found(&DECIDING, &placed) {
        return vec![merit];
    }
    let mut merits = Vec::new();
    if placed.wins() {
        merits.extend(first_found(&OPENING_A_WIN, &placed));
        merits.push(GomokuMerit::Wins(placed.own_win()));
    } else if placed.loses() {
        merits.extend(blocks_threat(&placed).or(makes_four(&placed)));
        merits.push(GomokuMerit::LosesAnyway(placed.other_sides_win()));
    } else {
        merits.extend(first_found(&DEFENDING, &placed));
        // The block of a four is forced, so whatever else it does is no reason for it.
        if placed.before.five_points(!placed.side).is_empty() {
            merits.extend(first_found(&ATTACKING, &placed));
            merits.extend(first_found(&FOLLOWING, &placed));
        }
    }
    if merits.is_empty() {
        merits.extend(dead_draw(&placed));
    }
    merits
}

fn first_found(finders: &[GomokuMeritFinder], placed: &Placement) -> Option<GomokuMerit> {
    finders.iter().find_map(|find| find(placed))
}

fn makes_five(placed: &Placement) -> Option<GomokuMerit> {
    if placed.attack()? == Attack::Five { Some(GomokuMerit::MakesFive) } else { None }
}

/// The other side has a five that no move stops.
fn too_late(placed: &Placement) -> Option<GomokuMerit> {
    let points = placed.before.five_points(!placed.side);
    let cannot_block = match points[..] {
        [] => false,
        [point] => !placed.before.may_play(point, placed.side),
        _ => true,
    };
    if cannot_block { Some(GomokuMerit::TooLate(points)) } else { None }
}

fn two_ways_to_five(placed: &Placement) -> Option<GomokuMerit> {
    let attack = placed.attack()?;
    if attack == Attack::OpenFour || attack == Attack::DoubleFour {
        return Some(GomokuMerit::TwoWaysToFive(attack, placed.after.five_points(placed.side)));
    }
    None
}

fn block_is_forbidden(placed: &Placement) -> Option<GomokuMerit> {
    if placed.attack()? != Attack::UnblockableFour {
        return None;
    }
    Some(GomokuMerit::BlockIsForbidden(*placed.after.five_points(placed.side).first()?))
}

/// The first stone, on the middle point or on one of the middle four.
fn centre(placed: &Placement) -> Option<GomokuMerit> {
    let board = placed.game.board();
    let middle = (board.size() - 1) / 2..=board.size() / 2;
    let is_central = middle.contains(&placed.point.row) && middle.contains(&placed.point.column);
    if board.is_empty() && is_central { Some(GomokuMerit::Centre) } else { None }
}

fn stays_close(placed: &Placement) -> Option<GomokuMerit> {
    let board = placed.game.board();
    let them = !placed.side;
    let is_second_stone = board.count(them) == 1 && board.count(placed.side) == 0;
    let touches = Direction::ALL.iter().any(|&to| board.at(placed.point.next(to)) == Some(them));
    if is_second_stone && touches { Some(GomokuMerit::StaysClose) } else { None }
}

/// Every run of five points holds stones of both sides.
fn dead_draw(placed: &Placement) -> Option<GomokuMerit> {
    let board = placed.game.board();
    for start in board.squares() {
        for line in Direction::LINES {
            let mut run = vec![start];
            run.extend(board.ray(start, line).take(4));
            let holds = |side| run.iter().any(|&point| board.at(point) == Some(side));
            if run.len() == 5 && !(holds(Side::Black) && holds(Side::White)) {
                return None;
            }
        }
    }
    Some(GomokuMerit::DeadDraw)
}

/// A four or an open three that can no longer grow. The stone need not touch it.
fn blocks_threat(placed: &Placement) -> Option<GomokuMerit> {
    let them = !placed.side;
    let &(attack, point) = placed.before.attacks(them).first()?;
    if attack < Attack::OpenFour {
        return None;
    }
    let threat = grown_by(&placed.before, point, them).into_iter().next()?;
    if placed.leaves_alive(&threat) { None } else { Some(GomokuMerit::BlocksThreat(threat)) }
}

/// The other side had a double threat to make, and now has none as strong.
fn prevents(placed: &Placement) -> Option<GomokuMerit> {
    let &(attack, point) = placed.before.attacks(!placed.side).first()?;
    let remaining = placed.after.attacks(!placed.side);
    if attack.is_decisive() && remaining.iter().all(|&(left, _)| left < attack) {
        return Some(GomokuMerit::Prevents(attack, point));
    }
    None
}

/// The other side had a forced win, and now has none. A threat of one's own only puts it off.
fn stops_win(placed: &Placement) -> Option<GomokuMerit> {
    let them = !placed.side;
    if placed.attack().is_some() {
        return None;
    }
    let win = placed.threatened_win(&placed.before, them)?;
    if win.line.len() > LONGEST_THREAT || placed.threatened_win(&placed.after, them).is_some() {
        return None;
    }
    Some(GomokuMerit::StopsWin(win))
}

/// The stone stops an open two or a closed three from growing.
fn hinders(placed: &Placement) -> Option<GomokuMerit> {
    let mut blocked = placed.blocks();
    // Nobody makes a threat for the sake of a closed three that it happens to block.
    if placed.attack().is_some() {
        blocked.retain(|formation| formation.shape != Shape::ClosedThree);
    }
    blocked.truncate(2);
    if blocked.is_empty() { None } else { Some(GomokuMerit::Hinders(blocked)) }
}

fn double_threat(placed: &Placement) -> Option<GomokuMerit> {
    let attack = placed.attack()?;
    if attack.is_decisive() { Some(GomokuMerit::DoubleThreat(attack)) } else { None }
}

fn makes_four(placed: &Placement) -> Option<GomokuMerit> {
    if placed.attack()? != Attack::Four {
        return None;
    }
    Some(GomokuMerit::MakesFour { block: *placed.after.five_points(placed.side).first()? })
}

fn makes_open_three(placed: &Placement) -> Option<GomokuMerit> {
    let three = placed.builds().into_iter().find(|built| built.shape == Shape::OpenThree)?;
    Some(GomokuMerit::MakesOpenThree(three.stones))
}

/// The stone makes a double threat possible on the next move.
fn prepares(placed: &Placement) -> Option<GomokuMerit> {
    for (attack, point) in placed.after.attacks(placed.side) {
        if attack.is_decisive() && placed.before.attack(point, placed.side) < Some(attack) {
            return Some(GomokuMerit::Prepares(attack, point));
        }
    }
    None
}

/// The mover would have a forced win if the other side did nothing.
fn threatens_win(placed: &Placement) -> Option<GomokuMerit> {
    let win = placed.threatened_win(&placed.after, placed.side)?;
    if win.line.len() <= LONGEST_THREAT { Some(GomokuMerit::ThreatensWin(win)) } else { None }
}

/// The stone makes open twos or closed threes, which later threats are made from.
fn builds(placed: &Placement) -> Option<GomokuMerit> {
    let mut built = placed.builds();
    built.truncate(2);
    if built.is_empty() { None } else { Some(GomokuMerit::Builds(built)) }
}

/// A four and its forced block leave the other side's open three as it was.
fn three_remains(placed: &Placement) -> Option<GomokuMerit> {
    let them = !placed.side;
    let (attack, point) = *placed.after.attacks(them).first()?;
    if matches!(placed.attack()?, Attack::Four | Attack::FourThree) && attack == Attack::OpenFour {
        let three = grown_by(&placed.after, point, them).into_iter().next()?;
        return Some(GomokuMerit::ThreeRemains(three));
    }
    None
}

/// After a threat and its answer, the search expects another threat that needs this stone.
fn follow_up(placed: &Placement) -> Option<GomokuMerit> {
    let is_a_threat = placed.attack().is_some();
    if !is_a_threat {
        return None;
    }
    let [reply, next, ..] = placed.report.then[..] else { return None };
    let attack = placed.after.with(reply, !placed.side).attack(next, placed.side)?;
    // `None`, which is no threat at all, is less than any `Some`.
    let without = placed.before.with(reply, !placed.side).attack(next, placed.side);
    if without < Some(attack) { Some(GomokuMerit::FollowUp { reply, next, attack }) } else { None }
}

impl GomokuMerit {
    /// The merit in words, for a move of `side`.
    pub fn sentence(&self, side: Side, locale: Locale) -> String {
        let me = side.say(locale);
        let them = (!side).say(locale);
        match self {
            Self::MakesFive => tr!(locale, "It makes five in a row and wins.", "连成五子，获胜。"),
            Self::TwoWaysToFive(attack, points) => tr!(
                locale,
                "It makes {}: {me} threatens five at {}, and {them} can block only one.",
                "形成{}：{me}下在 {} 都能成五，{them}只能挡住一处。",
                attack.say(locale),
                joined(points, locale)
            ),
            Self::BlockIsForbidden(point) => tr!(
                locale,
                "It makes a four that black cannot block, since {} is a forbidden point.",
                "冲四抓禁手：黑方必须挡在 {}，而那里是禁手点。",
                point.say(locale)
            ),
            Self::TooLate(points) if points.len() == 1 => tr!(
                locale,
                "Nothing helps: {them} makes five at {}, which is forbidden to {me}.",
                "已经挡不住了：{them}下在 {} 就成五，而那里是{me}的禁手点。",
                points.say(locale)
            ),
            Self::TooLate(points) => tr!(
                locale,
                "Nothing helps: {them} threatens five at {}, and only one can be blocked.",
                "已经挡不住了：{them}下在 {} 都能成五，只能挡住一处。",
                joined(points, locale)
            ),
            Self::Centre => tr!(
                locale,
                "The centre leaves the most room for lines in every direction.",
                "下在中央（天元），各个方向都有最大的发展空间。"
            ),
            Self::StaysClose => tr!(
                locale,
                "It stays next to {them}'s stone, and so cuts one of that stone's lines.",
                "紧贴{them}的棋子，限制它在这条线上的发展。"
            ),
            Self::DeadDraw => tr!(
                locale,
                "Neither side has room left for five, so any move draws.",
                "双方都没有连成五子的空间了，下哪里都是和棋。"
            ),
            Self::BlocksThreat(threat) if threat.shape == Shape::Four => tr!(
                locale,
                "It blocks {them}'s {}, which would make five next.",
                "挡住{them}的{}，否则对方下一手就成五。",
                threat.say(locale)
            ),
            Self::BlocksThreat(threat) => tr!(
                locale,
                "It blocks {them}'s {} before it becomes an open four.",
                "挡住{them}的{}，不让它变成活四。",
                threat.say(locale)
            ),
            Self::Prevents(attack, point) => tr!(
                locale,
                "It stops {them} from making {} at {}.",
                "防住{them}在 {1} 形成{0}。",
                attack.say(locale),
                point.say(locale)
            ),
            Self::StopsWin(win) => tr!(
                locale,
                "It stops {them}, who threatened {}.",
                "化解了{them}的威胁，否则对方有{}。",
                win.say(locale)
            ),
            Self::Hinders(blocked) => {
                tr!(locale, "It blocks {them}'s {}.", "挡住{them}的{}。", joined(blocked, locale))
            }
            Self::DoubleThreat(Attack::FourThree) => tr!(
                locale,
                "It makes a four and an open three at once (a four-three).",
                "同时形成冲四和活三（四三）。"
            ),
            Self::DoubleThreat(attack) => {
                tr!(locale, "It makes {} at once.", "一子形成{}。", attack.say(locale))
            }
            Self::MakesFour { block } => tr!(
                locale,
                "It makes a four, which {them} must block at {}.",
                "冲四：{them}只能挡在 {}，{me}保持先手。",
                block.say(locale)
            ),
            Self::MakesOpenThree(stones) => tr!(
                locale,
                "It makes an open three ({}), which {them} must answer.",
                "形成活三（{}），{them}必须应对。",
                stones.say(locale)
            ),
            Self::Prepares(attack, point) => tr!(
                locale,
                "It threatens to make {} at {}.",
                "做棋：下一手可以在 {1} 形成{0}。",
                attack.say(locale),
                point.say(locale)
            ),
            Self::ThreatensWin(win) => {
                tr!(locale, "It threatens {}.", "做杀：{them}不应，就有{}。", win.say(locale))
            }
            Self::Builds(built) => tr!(
                locale,
                "It builds {me}'s {}, for a later attack.",
                "做出{}，为以后进攻做准备。",
                joined(built, locale)
            ),
            Self::FollowUp { reply, next, attack } => tr!(
                locale,
                "If {them} answers at {}, then {} makes {}.",
                "{them}若应在 {}，接着可以在 {} 形成{}。",
                reply.say(locale),
                next.say(locale),
                attack.say(locale)
            ),
            Self::ThreeRemains(three) => tr!(
                locale,
                "After that, mind {them}'s {}.",
                "之后别忘了{them}的{}。",
                three.say(locale)
            ),
            Self::Wins(win) => tr!(locale, "It starts {}.", "这是{}。", win.say(locale)),
            Self::LosesAnyway(win) => tr!(
                locale,
                "Against best play no move saves the game: {them} has {}.",
                "只要对方不走错，怎么下都难以挽回：{them}有{}。",
                win.say(locale)
            ),
        }
    }
}

/// Names with "and" between them.
fn joined(items: &[impl Say], locale: Locale) -> String {
    let names: Vec<String> = items.iter().map(|item| item.say(locale)).collect();
    names.join(&tr!(locale, " and ", "、"))
}
