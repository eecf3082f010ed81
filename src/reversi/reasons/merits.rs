//! Why a Reversi move is good.

use super::trial::{COUNT_MARGIN, Trial};
use crate::basics::{Locale, Say, SearchReport, Side, Square, tr};
use crate::reversi::features::{corner_moves, empty_corner_beside, is_x_square};
use crate::reversi::rules::{Reversi, valid_moves};

/// A corner that comes within this many moves of the expected line is credited to the move.
const CORNER_SOON: usize = 4;
/// Fewer stable discs than this are no reason for a move.
const MANY_STABLE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::reversi) enum ReversiMerit {
    OnlyMove,
    FirstMove,
    TakesCorner {
        stable: usize,
    },
    ForcesPass,
    DeniesCorner(Square),
    WinsCorner(Square),
    /// The expected line, which ends with the corner.
    LeadsToCorner(Vec<Square>),
    OnlySafeMove,
    LeavesOnlyRiskyReplies,
    WinsStableDiscs(usize),
    OddRegion(usize),
    FewestReplies {
        replies: usize,
        most: usize,
    },
    OpensNothing,
    FlipsInside,
    BestMobility {
        own: usize,
        replies: usize,
    },
    Quietest {
        touched: usize,
    },
    CornerCanWait(Square),
    /// A warning: the move is good although it offers this corner.
    OffersCorner(Square),
    /// The move is an X-square, but this corner is not offered.
    SafeXSquare(Square),
}

/// Finds one kind of merit in a move, given the other legal moves.
type MeritFinder = fn(&Trial, &[Trial]) -> Option<ReversiMerit>;

/// The weightiest first.
pub(super) const MERIT_FINDERS: [MeritFinder; 16] = [
    only_move,
    first_move,
    takes_corner,
    forces_pass,
    denies_corner,
    wins_corner,
    only_safe_move,
    leaves_only_risky_replies,
    wins_stable_discs,
    leads_to_corner,
    odd_region,
    fewest_replies,
    opens_nothing,
    flips_inside,
    best_mobility,
    quietest,
];

/// The main reason for a move, and then a word on any corner that a beginner would ask about.
pub(in crate::reversi) fn merits(game: &Reversi, report: &SearchReport) -> Vec<ReversiMerit> {
    let trial = Trial::new(game, report.best, &report.then);
    let others = trial.alternatives();
    let mut merits = Vec::new();
    for find in MERIT_FINDERS {
        if let Some(merit) = find(&trial, &others) {
            merits.push(merit);
            break;
        }
    }
    if let Some(merit) = corner_can_wait(&trial) {
        merits.push(merit);
    } else if !merits.is_empty() {
        merits.extend(offers_corner(&trial, &others).or(safe_x_square(&trial)));
    }
    merits
}

fn only_move(_: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    if others.is_empty() { Some(ReversiMerit::OnlyMove) } else { None }
}

fn first_move(trial: &Trial, _: &[Trial]) -> Option<ReversiMerit> {
    let start = Reversi::start(trial.before().size(), trial.side);
    if trial.before() == start.board() { Some(ReversiMerit::FirstMove) } else { None }
}

fn takes_corner(trial: &Trial, _: &[Trial]) -> Option<ReversiMerit> {
    if !trial.takes_corner() {
        return None;
    }
    Some(ReversiMerit::TakesCorner { stable: trial.stable_discs_won() })
}

fn forces_pass(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    if trial.forces_pass() && !others.iter().all(Trial::forces_pass) {
        return Some(ReversiMerit::ForcesPass);
    }
    None
}

/// The other side could take a corner, and after this move it can take none.
fn denies_corner(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    let &corner = corner_moves(trial.before(), !trial.side).first()?;
    let another_leaves_it = others.iter().any(|other| other.corners_offered().contains(&corner));
    if trial.corners_offered().is_empty() && another_leaves_it {
        return Some(ReversiMerit::DeniesCorner(corner));
    }
    None
}

/// The move opens the way to a corner, and no reply closes it.
fn wins_corner(trial: &Trial, _: &[Trial]) -> Option<ReversiMerit> {
    let already_open = corner_moves(trial.before(), trial.side);
    for corner in trial.corners_assured() {
        if !already_open.contains(&corner) {
            return Some(ReversiMerit::WinsCorner(corner));
        }
    }
    None
}

/// The mover has no corner within reach, but takes one soon in the search's line, and first.
fn leads_to_corner(trial: &Trial, _: &[Trial]) -> Option<ReversiMerit> {
    let line = trial.line_to_corner(trial.side, CORNER_SOON)?;
    let is_exchange = trial.line_to_corner(!trial.side, CORNER_SOON + 1).is_some();
    let is_within_reach = !corner_moves(trial.before(), trial.side).is_empty();
    if is_exchange || is_within_reach || trial.is_near_the_end() {
        return None;
    }
    Some(ReversiMerit::LeadsToCorner(line))
}

fn only_safe_move(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    if !trial.risks_corner() && others.iter().all(Trial::risks_corner) {
        return Some(ReversiMerit::OnlySafeMove);
    }
    None
}

fn leaves_only_risky_replies(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    if !trial.is_near_the_end() && has_no_safe_reply(trial) && !others.iter().all(has_no_safe_reply)
    {
        return Some(ReversiMerit::LeavesOnlyRiskyReplies);
    }
    None
}

/// Whether the other side must answer beside an empty corner.
fn has_no_safe_reply(trial: &Trial) -> bool {
    let mut replies = valid_moves(&trial.after, !trial.side);
    trial.replies() > 0 && replies.all(|reply| empty_corner_beside(&trial.after, reply).is_some())
}

fn wins_stable_discs(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    let won = trial.stable_discs_won();
    if won >= MANY_STABLE && others.iter().all(|other| other.stable_discs_won() < won) {
        return Some(ReversiMerit::WinsStableDiscs(won));
    }
    None
}

/// Parity: whoever starts a region of odd size can also expect its last square.
fn odd_region(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    let is_odd = |trial: &Trial| trial.small_region().is_some_and(|size| size % 2 == 1);
    if is_odd(trial) && !others.iter().all(is_odd) {
        return Some(ReversiMerit::OddRegion(trial.small_region()?));
    }
    None
}

/// Whether a move leads by some `measure`: no other move has more, and fewer than a third have as
/// much. Near the end no such count is a reason.
fn stands_out(trial: &Trial, others: &[Trial], measure: impl Fn(&Trial) -> i32) -> bool {
    let own = measure(trial);
    let mut equals = 0;
    for other in others {
        if measure(other) > own {
            return false;
        } else if measure(other) == own {
            equals += 1;
        }
    }
    3 * equals < others.len() && !trial.is_near_the_end()
}

/// Whether a move stands out by having the least of some `count`.
fn has_least(trial: &Trial, others: &[Trial], count: impl Fn(&Trial) -> usize) -> bool {
    stands_out(trial, others, |trial| -(count(trial) as i32))
}

fn fewest_replies(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    let replies = trial.replies();
    let most = others.iter().map(Trial::replies).max()?;
    if replies + COUNT_MARGIN <= most && has_least(trial, others, |trial| trial.replies()) {
        return Some(ReversiMerit::FewestReplies { replies, most });
    }
    None
}

fn opens_nothing(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    let opened = |trial: &Trial| trial.moves_opened().len();
    if opened(trial) == 0 && has_least(trial, others, opened) {
        return Some(ReversiMerit::OpensNothing);
    }
    None
}

fn flips_inside(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    if trial.openness() == 0 && has_least(trial, others, |trial| trial.openness()) {
        return Some(ReversiMerit::FlipsInside);
    }
    None
}

fn best_mobility(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    let balance = |trial: &Trial| trial.own_moves() as i32 - trial.replies() as i32;
    if stands_out(trial, others, balance) {
        return Some(ReversiMerit::BestMobility {
            own: trial.own_moves(),
            replies: trial.replies(),
        });
    }
    None
}

fn quietest(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    if has_least(trial, others, |trial| trial.openness()) {
        return Some(ReversiMerit::Quietest { touched: trial.openness() });
    }
    None
}

/// The mover leaves a corner alone, and no reply can take it away.
pub(super) fn corner_can_wait(trial: &Trial) -> Option<ReversiMerit> {
    if trial.takes_corner() {
        return None;
    }
    let assured = trial.corners_assured();
    for corner in corner_moves(trial.before(), trial.side) {
        if assured.contains(&corner) {
            return Some(ReversiMerit::CornerCanWait(corner));
        }
    }
    None
}

/// The move offers a corner where another move would offer none.
pub(super) fn offers_corner(trial: &Trial, others: &[Trial]) -> Option<ReversiMerit> {
    let &corner = trial.corners_offered().first()?;
    if others.iter().any(|other| other.corners_offered().is_empty()) && !trial.is_near_the_end() {
        return Some(ReversiMerit::OffersCorner(corner));
    }
    None
}

pub(super) fn safe_x_square(trial: &Trial) -> Option<ReversiMerit> {
    let corner = empty_corner_beside(&trial.after, trial.square)?;
    let is_safe = !trial.corners_offered().contains(&corner);
    if is_x_square(trial.square, corner) && is_safe && !trial.is_near_the_end() {
        return Some(ReversiMerit::SafeXSquare(corner));
    }
    None
}

impl ReversiMerit {
    /// The merit in words, for a move of `side`.
    pub fn sentence(&self, side: Side, locale: Locale) -> String {
        let me = side.say(locale);
        let them = (!side).say(locale);
        match self {
            Self::OnlyMove => tr!(locale, "It is the only legal move.", "这是唯一能下的位置。"),
            Self::FirstMove => tr!(
                locale,
                "The four first moves are mirror images, so any of them will do.",
                "第一手的四种下法互相对称，下哪里都一样。"
            ),
            Self::TakesCorner { stable: ..MANY_STABLE } => tr!(
                locale,
                "It takes a corner, which can never be flipped.",
                "占角：角上的棋子永远不会被翻转。"
            ),
            Self::TakesCorner { stable } => tr!(
                locale,
                "It takes a corner and wins {stable} stable discs, which can never be flipped.",
                "占角，得到 {stable} 颗永远不会被翻转的稳定子。"
            ),
            Self::ForcesPass => tr!(
                locale,
                "It leaves {them} no move, so {me} plays again.",
                "{them}将无棋可走，只能停一着，{me}可以连下。"
            ),
            Self::DeniesCorner(corner) => tr!(
                locale,
                "It stops {them} from taking the corner {} next.",
                "{them}本来下一手就能占角 {}，这步棋防住了。",
                corner.say(locale)
            ),
            Self::WinsCorner(corner) => tr!(
                locale,
                "It wins a corner: whatever {them} replies, {me} can take {}.",
                "可以得角：无论{them}怎么应，{me}都能下到 {}。",
                corner.say(locale)
            ),
            Self::LeadsToCorner(line) => tr!(
                locale,
                "It leads to a corner for {me}: the search expects {}.",
                "{me}有望得角，搜索预计的变化是 {}。",
                line.say(locale)
            ),
            Self::OnlySafeMove => tr!(
                locale,
                "Every other move gives {them} a corner or lies beside an empty one.",
                "其他下法不是送角，就是紧挨着空角（星位或 C 位）。"
            ),
            Self::LeavesOnlyRiskyReplies => tr!(
                locale,
                "It forces {them} to play beside an empty corner, which often gives it away.",
                "逼{them}下在空角旁边（星位或 C 位），那样很容易丢角。"
            ),
            Self::WinsStableDiscs(count) => tr!(
                locale,
                "It wins {count} stable discs, which can never be flipped.",
                "得到 {count} 颗永远不会被翻转的稳定子。"
            ),
            Self::OddRegion(1) => tr!(
                locale,
                "Parity: it fills a lone hole, so {me} has the last move there.",
                "奇偶性：填上孤立的一格，这一带的最后一手归{me}。"
            ),
            Self::OddRegion(size) => tr!(
                locale,
                "Parity: it starts an odd region ({size} empty), so {me} should also end it.",
                "奇偶性：这片空格有 {size} 个，是奇数区，先下的一方通常能下到最后一格。"
            ),
            Self::FewestReplies { replies, most } => tr!(
                locale,
                "It leaves {them} the fewest moves to choose from: {replies}. Others leave up to {most}.",
                "压低对方的行动力：{them}只剩 {replies} 处可下，别的下法最多会留 {most} 处。"
            ),
            Self::OpensNothing => tr!(
                locale,
                "It is a waiting move: unlike most moves here, it gives {them} no new move.",
                "这是一步等待手：不给{them}增加新的落子点，而多数下法都会。"
            ),
            Self::FlipsInside => tr!(
                locale,
                "It flips only inside discs. Discs beside empty squares give {them} moves.",
                "只翻内部子，不翻边界子。挨着空格的棋子才会给{them}提供落子点。"
            ),
            Self::BestMobility { own, replies } => tr!(
                locale,
                "It leaves the best balance of legal moves: {own} for {me}, {replies} for {them}.",
                "行动力的对比最有利：之后{me}有 {own} 处可下，{them}有 {replies} 处。"
            ),
            Self::Quietest { touched } => tr!(
                locale,
                "It opens little to {them}: its flips touch the fewest empty squares ({touched}).",
                "散度最小：翻转的棋子只挨着 {touched} 个空格，不容易给{them}提供落子点。"
            ),
            Self::CornerCanWait(corner) => tr!(
                locale,
                "The corner {} can wait: no reply takes it from {me}.",
                "角 {} 不必急着占：无论{them}怎么应，{me}都还能下到。",
                corner.say(locale)
            ),
            Self::SafeXSquare(corner) => tr!(
                locale,
                "It is an X-square, but {them} cannot take the corner {} yet.",
                "虽然是星位，但{them}暂时占不到角 {}。",
                corner.say(locale)
            ),
            Self::OffersCorner(corner) => tr!(
                locale,
                "It offers the corner {}, but the search finds that worth it.",
                "虽然会让出角 {}，但搜索算出这样值得。",
                corner.say(locale)
            ),
        }
    }
}
