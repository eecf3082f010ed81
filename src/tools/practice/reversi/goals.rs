//! What a Reversi move may be asked to achieve. All but the last two goals need only the rules.

use crate::basics::{Effort, Game, Locale, Say, SearchReport, SearchTask, Square, tr};
use crate::reversi::Reversi;
use crate::reversi::features::{corner_moves, is_corner, stable_discs};
use crate::reversi::rules::{final_lead, valid_moves};
use crate::reversi::search::{best_moves, solve};
use crate::tools::practice::exercise::{Goal, GoalKind, MoveFault, after, best_line};

pub(super) const FOR_LESSONS: &[&Goal<Reversi>] = &[
    &Goal::drill("any-move", |_, _, _| None),
    &Goal::drill("most-flips", most_flips),
    &Goal::drill("fewest-replies", fewest_replies),
    &Goal::drill("take-corner", take_corner),
    &Goal::drill("give-no-corner", give_no_corner),
    &Goal::drill("most-stable", most_stable),
    &Goal::drill("win-corner", win_corner),
    &WIN,
];
pub(super) const WIN: Goal<Reversi> = Goal { name: "win", fault: win, kind: GoalKind::PlayedOut };
pub(super) const GOOD_MOVE: Goal<Reversi> =
    Goal { name: "good-move", fault: good_move, kind: GoalKind::GoodMove };

/// The search that scores every move of a position. A whole game must take well under a second.
const SCORING: SearchTask =
    SearchTask { effort: Effort::Positions(100_000), depth: 6, moves: usize::MAX, at_once: 1 };
/// A move that scores at most this many discs less than the best one is a good move.
const GOOD_ENOUGH: f32 = 3.0;

fn most_flips(game: &Reversi, played: Square, locale: Locale) -> Option<MoveFault> {
    let flips = game.flips(played).len();
    let most = game.moves().into_iter().map(|square| game.flips(square).len()).max()?;
    if flips == most {
        return None;
    }
    Some(MoveFault::plain(tr!(
        locale,
        "{} flips {flips}, and another move flips {most}.",
        "{} 翻转 {flips} 子，而另一步棋能翻转 {most} 子。",
        played.say(locale)
    )))
}

/// The other side's legal moves after a move.
fn replies(game: &Reversi, played: Square) -> Vec<Square> {
    valid_moves(after(game, played).board(), !game.turn()).collect()
}

fn fewest_replies(game: &Reversi, played: Square, locale: Locale) -> Option<MoveFault> {
    let left = replies(game, played);
    let fewest = game.moves().into_iter().map(|square| replies(game, square).len()).min()?;
    if left.len() == fewest {
        return None;
    }
    Some(MoveFault::plain(tr!(
        locale,
        "after {}, {} can play {}. That is {}, and another move leaves {fewest}.",
        "走 {} 之后，{}可以走 {}，共 {} 处；而另一步棋只留给对方 {fewest} 处。",
        played.say(locale),
        (!game.turn()).say(locale),
        left.say(locale),
        left.len()
    )))
}

fn take_corner(game: &Reversi, played: Square, locale: Locale) -> Option<MoveFault> {
    if is_corner(game.board(), played) {
        return None;
    }
    Some(MoveFault::plain(tr!(locale, "{} is not a corner.", "{} 不是角。", played.say(locale))))
}

fn give_no_corner(game: &Reversi, played: Square, locale: Locale) -> Option<MoveFault> {
    let other = !game.turn();
    let corner = *corner_moves(after(game, played).board(), other).first()?;
    let why = tr!(
        locale,
        "{} lets {} take the corner {}.",
        "{} 让{}占到了 {} 角。",
        played.say(locale),
        other.say(locale),
        corner.say(locale)
    );
    Some(MoveFault { why, refutation: vec![corner] })
}

fn most_stable(game: &Reversi, played: Square, locale: Locale) -> Option<MoveFault> {
    let stable_after = |square| stable_discs(after(game, square).board(), game.turn()).len();
    let stable = stable_after(played);
    let most = game.moves().into_iter().map(stable_after).max()?;
    if stable == most {
        return None;
    }
    Some(MoveFault::plain(tr!(
        locale,
        "after {} your stable discs number {stable}, and another move makes it {most}.",
        "走 {} 之后你有 {stable} 颗稳定子，而另一步棋能有 {most} 颗。",
        played.say(locale)
    )))
}

/// Right if a corner can be taken next, whatever the reply.
fn win_corner(game: &Reversi, played: Square, locale: Locale) -> Option<MoveFault> {
    let own = game.turn();
    let position = after(game, played);
    let why = tr!(
        locale,
        "{} does not make sure of a corner on your next move.",
        "{} 不能保证你下一步占到角。",
        played.say(locale)
    );
    let replies = replies(game, played);
    if replies.is_empty() && corner_moves(position.board(), own).is_empty() {
        return Some(MoveFault::plain(why));
    }
    for reply in replies {
        if corner_moves(after(&position, reply).board(), own).is_empty() {
            return Some(MoveFault { why, refutation: vec![reply] });
        }
    }
    None
}

/// The mover's final lead after a move, if both sides then play perfectly.
pub(super) fn exact_lead(game: &Reversi, played: Square) -> i32 {
    let position = after(game, played);
    match solve(&position, 1) {
        Some((_, lead)) if position.turn() == game.turn() => lead,
        Some((_, lead)) => -lead,
        None => final_lead(position.board(), game.turn()),
    }
}

fn win(game: &Reversi, played: Square, locale: Locale) -> Option<MoveFault> {
    let lead = exact_lead(game, played);
    if lead > 0 {
        return None;
    }
    let square = played.say(locale);
    let why = if lead == 0 {
        tr!(
            locale,
            "{square} only draws, if both sides play perfectly.",
            "双方都不失误，{square} 只能下成和棋。"
        )
    } else {
        tr!(
            locale,
            "{square} loses, if both sides play perfectly.",
            "双方都不失误，{square} 会输。"
        )
    };
    Some(MoveFault { why, refutation: best_line(&after(game, played)) })
}

/// What the search thinks of every legal move, the best first.
pub(super) fn scored_moves(game: &Reversi) -> Vec<SearchReport> {
    best_moves(game, SCORING)
}

fn good_move(game: &Reversi, played: Square, locale: Locale) -> Option<MoveFault> {
    /// The end of a long line would show nothing of the move that began it.
    const MOVES_SHOWN: usize = 3;
    let reports = scored_moves(game);
    let report = reports.iter().find(|report| report.best == played)?;
    let cost = reports.first()?.score.worth() - report.score.worth();
    if cost <= GOOD_ENOUGH {
        return None;
    }
    let why = tr!(
        locale,
        "by the search's estimate, {} costs about {cost:.0} discs.",
        "据搜索估计，{} 损失约 {cost:.0} 子。",
        played.say(locale)
    );
    let mut refutation = report.then.clone();
    refutation.truncate(MOVES_SHOWN);
    Some(MoveFault { why, refutation })
}
