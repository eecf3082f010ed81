//! What a Gomoku move may be asked to achieve. All but the last two goals need only the rules.

use super::proof::{FULL_EFFORT, Prover};
use crate::basics::{Game, Locale, Say, Square, tr};
use crate::gomoku::Gomoku;
use crate::gomoku::threats::{Attack, Stones};
use crate::tools::practice::exercise::{Goal, GoalKind, MoveFault, after};

pub(super) const FOR_LESSONS: &[&Goal<Gomoku>] = &[
    &Goal::drill("five", |game, at, locale| make(Attack::Five, game, at, locale)),
    &Goal::drill("open-four", |game, at, locale| make(Attack::OpenFour, game, at, locale)),
    &Goal::drill("open-three", |game, at, locale| make(Attack::OpenThree, game, at, locale)),
    &Goal::drill("double-three", |game, at, locale| make(Attack::DoubleThree, game, at, locale)),
    &Goal::drill("double-four", |game, at, locale| make(Attack::DoubleFour, game, at, locale)),
    &Goal::drill("four-three", |game, at, locale| make(Attack::FourThree, game, at, locale)),
    &Goal::drill("stop-five", stop_five),
    &Goal::drill("stop-three", stop_three),
    &WIN,
];
pub(super) const WIN: Goal<Gomoku> = Goal { name: "win", fault: win, kind: GoalKind::PlayedOut };
pub(super) const DEFEND: Goal<Gomoku> =
    Goal { name: "defend", fault: defend, kind: GoalKind::GoodMove };

/// Right if the move makes the threat that is `wanted`.
fn make(wanted: Attack, game: &Gomoku, played: Square, locale: Locale) -> Option<MoveFault> {
    let square = played.say(locale);
    let asked = wanted.say(locale);
    let why = match Stones::of(game).attack(played, game.turn()) {
        Some(made) if made == wanted => return None,
        Some(made) => tr!(
            locale,
            "{square} makes {}, but the task is to make {asked}.",
            "{square} 走出的是{}，而题目要求{asked}。",
            made.say(locale)
        ),
        None => tr!(locale, "{square} does not make {asked}.", "{square} 没有形成{asked}。"),
    };
    Some(MoveFault::plain(why))
}

/// Right if the other side cannot make five with its next move.
fn stop_five(game: &Gomoku, played: Square, locale: Locale) -> Option<MoveFault> {
    let position = after(game, played);
    if position.outcome().is_some() {
        return None;
    }
    let five = *Stones::of(&position).five_points(position.turn()).first()?;
    let why = tr!(
        locale,
        "after {}, {} makes five at {}.",
        "走 {} 之后，{}在 {} 连成五子。",
        played.say(locale),
        position.turn().say(locale),
        five.say(locale)
    );
    Some(MoveFault { why, refutation: vec![five] })
}

/// Right if the other side cannot make an open four with its next move.
fn stop_three(game: &Gomoku, played: Square, locale: Locale) -> Option<MoveFault> {
    let position = after(game, played);
    let attacks = Stones::of(&position).attacks(position.turn());
    let (_, four) = attacks.into_iter().find(|&(attack, _)| attack == Attack::OpenFour)?;
    let why = tr!(
        locale,
        "after {}, {} makes an open four at {}.",
        "走 {} 之后，{}在 {} 形成活四。",
        played.say(locale),
        position.turn().say(locale),
        four.say(locale)
    );
    Some(MoveFault { why, refutation: vec![four] })
}

/// Right if the other side has no forced win that the threat search can find.
fn defend(game: &Gomoku, played: Square, locale: Locale) -> Option<MoveFault> {
    let win = Prover::new(game, FULL_EFFORT).refutation(played)?;
    let why = tr!(
        locale,
        "after {}, {} wins by force.",
        "走 {} 之后，{}必胜。",
        played.say(locale),
        (!game.turn()).say(locale)
    );
    Some(MoveFault { why, refutation: win.line() })
}

/// Right if the move makes five, or if every reply is proved to lose.
fn win(game: &Gomoku, played: Square, locale: Locale) -> Option<MoveFault> {
    if let Some(loss) = defend(game, played, locale) {
        return Some(loss);
    }
    let position = after(game, played);
    if position.outcome().is_some() {
        return None;
    }
    let defence = Prover::new(&position, FULL_EFFORT).unrefuted_move(None)?;
    let why = tr!(
        locale,
        "after {} and the reply {}, the search finds no win by fours and threes.",
        "走 {}，对方应以 {}，之后就找不到用冲四和活三取胜的走法了。",
        played.say(locale),
        defence.say(locale)
    );
    Some(MoveFault { why, refutation: vec![defence] })
}
