//! Why a Reversi move is bad: what it does that the best move does not.

use super::trial::{COUNT_MARGIN, Trial};
use crate::basics::{Locale, Say, SearchReport, Side, Square, tr};
use crate::reversi::features::{empty_corner_beside, is_x_square};
use crate::reversi::rules::Reversi;

/// A corner that is lost within this many moves of the expected line is blamed on the move.
const CORNER_SOON: usize = 5;
/// Two moves must differ by this many stable discs, or the difference is no reason.
const STABLE_MARGIN: usize = 3;

/// A field called `best` holds the same count for the best move.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::reversi) enum ReversiFlaw {
    GivesCorner(Square),
    MissesCorner(Square),
    /// The empty corner that the move touches diagonally.
    XSquare(Square),
    /// The expected line, which ends with the corner.
    LosesCorner(Vec<Square>),
    MissesPass,
    GivesStableDiscs {
        reply: Square,
        count: usize,
    },
    MissesStableDiscs {
        best: usize,
    },
    EvenRegion(usize),
    MoreReplies {
        replies: usize,
        best: usize,
    },
    /// The empty corner that the move touches along the edge.
    CSquare(Square),
    OpensReply(Square),
    FlipsFrontier {
        count: usize,
        best: usize,
    },
    FewerOwnMoves {
        own: usize,
        best: usize,
    },
}

/// Finds one kind of flaw in a move, given the best move.
type FlawFinder = fn(&Trial, &Trial) -> Option<ReversiFlaw>;

/// The weightiest first.
pub(super) const FLAW_FINDERS: [FlawFinder; 13] = [
    gives_corner,
    misses_corner,
    x_square,
    loses_corner,
    misses_pass,
    gives_stable_discs,
    misses_stable_discs,
    even_region,
    more_replies,
    c_square,
    flips_frontier,
    opens_reply,
    fewer_own_moves,
];

/// The main reason against a move that was `played` instead of the `best`, if there is one.
pub(in crate::reversi) fn main_flaw(
    game: &Reversi,
    played: &SearchReport,
    best: &SearchReport,
) -> Option<ReversiFlaw> {
    let played = Trial::new(game, played.best, &played.then);
    let best = Trial::new(game, best.best, &best.then);
    for find in FLAW_FINDERS {
        if let Some(flaw) = find(&played, &best) {
            return Some(flaw);
        }
    }
    None
}

/// A corner that the other side would not want is no loss, so the search must expect it taken.
fn gives_corner(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    for corner in played.corners_offered() {
        let is_wanted = played.who_takes(corner) == Some(!played.side);
        if is_wanted && !best.corners_offered().contains(&corner) {
            return Some(ReversiFlaw::GivesCorner(corner));
        }
    }
    None
}

fn misses_corner(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let comes_next = played.then.get(1) == Some(&best.square);
    if best.takes_corner() && !played.takes_corner() && !comes_next {
        return Some(ReversiFlaw::MissesCorner(best.square));
    }
    None
}

/// The empty corner beside a move, if the best move is beside none and the corner may be lost.
fn corner_put_at_risk(played: &Trial, best: &Trial) -> Option<Square> {
    let corner = empty_corner_beside(&played.after, played.square)?;
    let best_is_safe = empty_corner_beside(&best.after, best.square).is_none();
    let takes_it_first = played.who_takes(corner) == Some(played.side);
    if best_is_safe && !takes_it_first && !played.is_near_the_end() { Some(corner) } else { None }
}

fn x_square(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let corner = corner_put_at_risk(played, best)?;
    if is_x_square(played.square, corner) { Some(ReversiFlaw::XSquare(corner)) } else { None }
}

fn c_square(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let corner = corner_put_at_risk(played, best)?;
    if is_x_square(played.square, corner) { None } else { Some(ReversiFlaw::CSquare(corner)) }
}

/// The other side soon takes a corner that it does not get in the best move's line.
fn loses_corner(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let line = played.line_to_corner(!played.side, CORNER_SOON)?;
    if best.line_to_corner(!best.side, 2 * CORNER_SOON).is_some() {
        return None;
    }
    Some(ReversiFlaw::LosesCorner(line))
}

fn misses_pass(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    if best.forces_pass() && played.replies() > 0 { Some(ReversiFlaw::MissesPass) } else { None }
}

fn gives_stable_discs(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let (reply, count) = played.stable_discs_of_reply()?;
    let (_, after_best) = best.stable_discs_of_reply()?;
    if count >= after_best + STABLE_MARGIN {
        return Some(ReversiFlaw::GivesStableDiscs { reply, count });
    }
    None
}

fn misses_stable_discs(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let won = best.stable_discs_won();
    let comes_next = played.then.get(1) == Some(&best.square);
    if won >= played.stable_discs_won() + STABLE_MARGIN && !comes_next {
        return Some(ReversiFlaw::MissesStableDiscs { best: won });
    }
    None
}

/// Parity: whoever starts a region of even size can expect to lose its last square.
fn even_region(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let size = played.small_region()?;
    if size % 2 == 0 && best.small_region()? % 2 == 1 {
        return Some(ReversiFlaw::EvenRegion(size));
    }
    None
}

fn more_replies(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    if played.replies() >= best.replies() + COUNT_MARGIN && !played.is_near_the_end() {
        return Some(ReversiFlaw::MoreReplies { replies: played.replies(), best: best.replies() });
    }
    None
}

fn flips_frontier(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let count = played.frontier_flips();
    if count >= best.frontier_flips() + COUNT_MARGIN && !played.is_near_the_end() {
        return Some(ReversiFlaw::FlipsFrontier { count, best: best.frontier_flips() });
    }
    None
}

/// The other side's best reply is a move that only this one makes legal.
fn opens_reply(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let reply = played.then.first()?;
    let is_opened = played.moves_opened().contains(reply) && !best.moves_opened().contains(reply);
    if is_opened && *reply != best.square { Some(ReversiFlaw::OpensReply(*reply)) } else { None }
}

fn fewer_own_moves(played: &Trial, best: &Trial) -> Option<ReversiFlaw> {
    let own = played.own_moves();
    if own + COUNT_MARGIN <= best.own_moves() && !played.is_near_the_end() {
        return Some(ReversiFlaw::FewerOwnMoves { own, best: best.own_moves() });
    }
    None
}

impl ReversiFlaw {
    /// The flaw in words, for a move of `side`.
    pub fn sentence(&self, side: Side, locale: Locale) -> String {
        let me = side.say(locale);
        let them = (!side).say(locale);
        match self {
            Self::GivesCorner(corner) => tr!(
                locale,
                "It lets {them} take the corner {}, which can never be flipped.",
                "送角：{them}可以占到 {}，角上的棋子永远不会被翻转。",
                corner.say(locale)
            ),
            Self::MissesCorner(corner) => tr!(
                locale,
                "It passes up the corner {}, which can never be flipped.",
                "放着角 {} 不占，而角上的棋子永远不会被翻转。",
                corner.say(locale)
            ),
            Self::XSquare(corner) => tr!(
                locale,
                "It is an X-square: {them} can hope to flip it and take the corner {}.",
                "这是星位（X 位），斜挨着空角 {}，{them}容易借它占角。",
                corner.say(locale)
            ),
            Self::CSquare(corner) => tr!(
                locale,
                "It is a C-square, beside the empty corner {}, and puts that at risk.",
                "这是 C 位，紧挨着空角 {}，有丢角的危险。",
                corner.say(locale)
            ),
            Self::LosesCorner(line) => tr!(
                locale,
                "It loses a corner to {them}: the search expects {}.",
                "会把角丢给{them}，搜索预计的变化是 {}。",
                line.say(locale)
            ),
            Self::MissesPass => tr!(
                locale,
                "It misses the chance to leave {them} with no move.",
                "错过了让{them}无棋可走、自己连下的机会。"
            ),
            Self::GivesStableDiscs { reply, count } => tr!(
                locale,
                "It lets {them} play {} and win {count} stable discs, which can never be flipped.",
                "{them}接着下 {}，就得到 {count} 颗永远不会被翻转的稳定子。",
                reply.say(locale)
            ),
            Self::MissesStableDiscs { best } => tr!(
                locale,
                "It passes up {best} stable discs, which the best move wins for good.",
                "错过了最佳着法能得到的 {best} 颗稳定子。"
            ),
            Self::EvenRegion(size) => tr!(
                locale,
                "Parity: it starts an even region ({size} empty), so {them} should end it.",
                "奇偶性：这片空格有 {size} 个，是偶数区，先下的一方通常下不到最后一格。"
            ),
            Self::MoreReplies { replies, best } => tr!(
                locale,
                "It leaves {them} {replies} moves to choose from; the best move leaves {best}.",
                "给对方的行动力太多：{them}有 {replies} 处可下，最佳着法只留 {best} 处。"
            ),
            Self::OpensReply(reply) => tr!(
                locale,
                "It opens {} to {them}, which the search finds the strongest reply.",
                "{them}原本下不到 {}，现在可以了，而搜索算出那正是最强的应手。",
                reply.say(locale)
            ),
            Self::FlipsFrontier { count, best } => tr!(
                locale,
                "It flips {count} outside discs, which give {them} moves; the best move flips {best}.",
                "翻了 {count} 颗边界子（最佳着法只翻 {best} 颗），会给{them}提供落子点。"
            ),
            Self::FewerOwnMoves { own, best } => tr!(
                locale,
                "It uses up {me}'s own moves: it keeps {own}, and the best move keeps {best}.",
                "损失了自己的行动力：{me}只剩 {own} 处可下，最佳着法能留 {best} 处。"
            ),
        }
    }
}
