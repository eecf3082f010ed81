//! `hint`, `explain` and `review`. A move is judged by what its side knew, and never by the ranks
//! that were hidden from it: a good move can be unlucky.

use super::deduction::{Clues, possible_ranks};
use super::map::Station;
use super::moves::{Move, Routes};
use super::rules::Junqi;
use super::screen::{keeps_secrets, view};
use super::search::{EXPERT_EFFORT, MoveReason, expert, flaws, merits, shortfall};
use super::view::View;
use crate::basics::{Dice, Effort, Game, History, Level, Locale, Say, Seed, Side, game_over, tr};
use crate::console::{
    CommandResult, Grade, MoveComment, ReviewEntry, Session, advice_effort, choice_line, hint_line,
    judge_for_explain, judge_for_review, list_of_mistakes, typed_move, with_reason,
};
use crate::system::signals;
use crate::system::text::capital;
use crate::system::threads::in_order;

/// Each sentence of a reason has a line of its own, since two would not fit the window.
const NEXT_SENTENCE: &str = "\n    ";

/// What `hint` and `explain` spend in a game against a level that answers at once.
const QUICK_EFFORT: Effort = Effort::Positions(10_000);
/// What a review spends on each search. A game of more moves than this gets less for each.
const REVIEW_EFFORT: Effort = Effort::Positions(20_000);
const MOVES_REVIEWED_IN_FULL: usize = 100;
/// A mistake costs at least this many points, which is what a brigadier is worth at the start.
const MISTAKE_COST: f32 = 20.0;
/// A blunder costs at least this many points, which is what a major general is worth then.
const BLUNDER_COST: f32 = 40.0;

/// A move beside the one that `expert` would have made from the same view.
struct JudgedMove {
    view: View,
    played: Move,
    best: Move,
    /// How many points worse than the best the move is.
    cost: f32,
}

impl JudgedMove {
    /// Judges a legal move by two searches: one finds the best move, and one compares the two.
    fn new(view: View, played: Move, effort: Effort, dice: &mut Dice) -> Option<JudgedMove> {
        let best = expert(&view, effort, dice)?;
        let mut cost = 0.0;
        if played != best {
            cost = shortfall(&view, played, best, effort.share(1, 2), dice);
        }
        Some(JudgedMove { view, played, best, cost })
    }

    fn grade(&self) -> Grade {
        if self.played == self.best {
            Grade::Best
        } else if self.cost >= BLUNDER_COST {
            Grade::Blunder
        } else if self.cost >= MISTAKE_COST {
            Grade::Mistake
        } else {
            Grade::Good
        }
    }

    fn comment(&self, locale: Locale) -> MoveComment {
        MoveComment {
            played: self.played.to_string(),
            best: self.best.to_string(),
            grade: self.grade(),
            loss: tr!(locale, "cost about {:.0} points", "损失约 {:.0} 分", self.cost),
            why: self.why(locale),
            why_best: why_good(&self.view, self.best, locale),
        }
    }

    /// Why the move has its grade.
    fn why(&self, locale: Locale) -> String {
        if self.grade() <= Grade::Good {
            return why_good(&self.view, self.played, locale);
        }
        let reasons = flaws(&self.view, self.played, self.best);
        if reasons.is_empty() {
            return tr!(locale, "It passes over a stronger move.", "错过了更好的着法。");
        }
        sentences(&reasons, locale)
    }
}

impl ReviewEntry for JudgedMove {
    fn side(&self) -> Side {
        self.view.side()
    }

    fn notable_cost(&self) -> Option<f32> {
        if self.grade() >= Grade::Mistake { Some(self.cost) } else { None }
    }

    fn describe(&self, locale: Locale) -> String {
        let comment = self.comment(locale);
        let grade = capital(&comment.grade.say(locale));
        let lines = comment.as_mistake(self.view.history.len() + 1, &grade, locale);
        format!("{lines}{NEXT_SENTENCE}{}", comment.best_line(locale))
    }
}

fn why_good(view: &View, chosen: Move, locale: Locale) -> String {
    let reasons = merits(view, chosen);
    if reasons.is_empty() {
        return tr!(
            locale,
            "No simple reason: it is a quiet move, with no plain gain.",
            "没有简单的理由：这是一步闲着，没有明显的收获。"
        );
    }
    sentences(&reasons, locale)
}

fn sentences(reasons: &[MoveReason], locale: Locale) -> String {
    let said: Vec<String> = reasons.iter().map(|reason| reason.say(locale)).collect();
    said.join(NEXT_SENTENCE)
}

fn dice_for_advice(session: &Session<Junqi>) -> Dice {
    session.options.seed.dice_for_move(session.history.moves().len())
}

/// `hint`: what `expert` would play in the person's seat, and why.
pub(super) fn hint(session: &mut Session<Junqi>, _: &str) -> CommandResult {
    let locale = session.locale();
    session.require_my_turn()?;
    let view = view(&session.scene());
    let effort = advice_effort(session.options.computer, EXPERT_EFFORT, QUICK_EFFORT);
    let mut dice = dice_for_advice(session);
    let Some(best) = session.console.thinking(|| expert(&view, effort, &mut dice)) else {
        return Err(game_over(locale));
    };
    let line = hint_line(&best.to_string(), locale);
    session.say(with_reason(&line, &why_good(&view, best, locale), locale));
    Ok(())
}

/// `explain` tells of the computer's last move, and `explain MOVE` judges one of the person's.
pub(super) fn explain(session: &mut Session<Junqi>, typed: &str) -> CommandResult {
    let page = if typed.is_empty() {
        explain_computers_move(session)?
    } else {
        explain_your_move(session, typed)?
    };
    session.console.page(page);
    Ok(())
}

fn explain_your_move(session: &mut Session<Junqi>, typed: &str) -> Result<String, String> {
    let locale = session.locale();
    session.require_my_turn()?;
    let played = typed_move(session, typed)?;
    session.history.now().clone().play(played).map_err(|broken| broken.say(locale))?;

    let view = view(&session.scene());
    let effort = advice_effort(session.options.computer, EXPERT_EFFORT, QUICK_EFFORT);
    let mut dice = dice_for_advice(session);
    let judge = || JudgedMove::new(view, played, effort, &mut dice);
    Ok(judge_for_explain(&mut session.console, judge)?.comment(locale).verdict(locale))
}

fn explain_computers_move(session: &Session<Junqi>) -> Result<String, String> {
    let locale = session.locale();
    let played = &session.history.now().history;
    let last = played.iter().rposition(|made| !session.options.humans.includes(made.side));
    let Some(moves_before) = last.filter(|_| session.peer.is_none()) else {
        return Err(tr!(
            locale,
            "the computer has chosen no move in this game; explain MOVE explains one of yours",
            "这局棋电脑还没有走过；想看自己某步棋的好坏，请输入“解释 起点 终点”"
        ));
    };
    let level = match session.choices.get(&moves_before) {
        Some(&(level, _)) => level,
        None => session.options.computer.level,
    };
    let chosen = played[moves_before].chosen;
    let side = played[moves_before].side;

    let scene = session.scene();
    let why = if level == Level::Easy {
        tr!(
            locale,
            "It picked at random among its legal moves.",
            "电脑在能走的着法里随机选了一个。"
        )
    } else if keeps_secrets(&scene) && side != scene.viewer {
        let after = session.history.up_to(moves_before + 1);
        what_anyone_can_see(&after.now().view(scene.viewer), after.now(), chosen, locale)
    } else {
        why_good(&session.history.up_to(moves_before).now().view(side), chosen, locale)
    };
    let line = choice_line(moves_before + 1, level, &chosen.to_string(), locale);
    Ok(with_reason(&line, &why, locale))
}

/// The computer's own reasons would give its ranks away. So while they are secret, its last move
/// is told from the person's `view`. The `routes` know only where the pieces stand.
fn what_anyone_can_see(view: &View, routes: &impl Routes, chosen: Move, locale: Locale) -> String {
    let to = chosen.to;
    let mut said = Vec::new();
    let clues = Clues::of(view);
    if let Some(fight) = clues.fights.last().filter(|fight| fight.number == view.history.len()) {
        let rank = fight.own_rank.say(locale);
        said.push(tr!(locale, "It attacked your {rank} on {to}.", "它进攻了你在 {to} 的{rank}。"));
    } else if view.map().station(to) == Some(Station::Camp) {
        said.push(tr!(locale, "In the camp it cannot be attacked.", "它进了行营，不会被吃。"));
    }

    if let Some(mover) = clues.enemies.iter().position(|enemy| enemy.now == Some(to)) {
        let mut in_reach = routes.targets(!view.side(), to, false);
        in_reach.retain(|&square| view.at(square).is_some());
        if !in_reach.is_empty() {
            let squares = in_reach.say(locale);
            said.push(tr!(
                locale,
                "From there it can attack {squares}.",
                "接下来它能进攻 {squares}。"
            ));
        }
        let ranks = possible_ranks(view, &clues)[mover].say(locale);
        said.push(tr!(locale, "The piece can be {ranks}.", "这枚棋子可能是：{ranks}。"));
    }
    said.push(tr!(
        locale,
        "The rest depends on its ranks, which are secret until the game is over.",
        "其余的理由与电脑的暗子有关，对局结束前保密。"
    ));
    said.join(NEXT_SENTENCE)
}

/// `review`: each side's costliest moves. It speaks of both sides' ranks, so it waits for the end.
pub(super) fn review(session: &mut Session<Junqi>, _: &str) -> CommandResult {
    let locale = session.locale();
    if keeps_secrets(&session.scene()) {
        return Err(tr!(
            locale,
            "a review would show hidden ranks; it needs a game that is over, with both layouts known",
            "复盘会暴露暗子，要等对局结束、双方布局都公开以后才能进行"
        ));
    }
    let (judged, heading) = judge_for_review(session, judge_moves)?;
    let mut page = tr!(
        locale,
        "{heading}, each judged by what its side knew at the time.",
        "{heading}：每一手都按走棋一方当时知道的情况来评判。"
    );
    for side in Junqi::SIDES {
        page += &format!("\n{}", list_of_mistakes(&judged, side, locale));
    }
    session.console.page(page);
    Ok(())
}

/// Judges each move, until Ctrl-C, and tells `progress` the number of each. Every move has dice
/// of its own, so the number of `threads` changes nothing.
fn judge_moves(
    game: &History<Junqi>,
    threads: usize,
    progress: &mut dyn FnMut(usize),
) -> Vec<JudgedMove> {
    let length = game.moves().len().max(MOVES_REVIEWED_IN_FULL);
    let effort = REVIEW_EFFORT.share(MOVES_REVIEWED_IN_FULL, length);
    let turns = game.positions().zip(game.moves()).take_while(|_| !signals::interrupted());
    let judge = |(position, &played): (Junqi, &Move)| {
        let mut dice = Seed::default().dice_for_move(position.history.len());
        JudgedMove::new(position.view(position.turn()), played, effort, &mut dice)
    };

    let mut judged = Vec::new();
    in_order(threads, turns, judge, |next| {
        // A search that Ctrl-C has cut short would misjudge its move.
        if !signals::interrupted() {
            judged.extend(next);
            progress(judged.len());
        }
    });
    judged
}
