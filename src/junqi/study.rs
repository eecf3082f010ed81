//! `hint`, `explain` and `review`. A move is judged by what its side knew, and never by the ranks
//! that were hidden from it: a good move can be unlucky.

use super::deduction::{Clues, possible_ranks};
use super::map::Station;
use super::moves::{Move, Routes};
use super::rules::Junqi;
use super::screen::{keeps_secrets, view};
use super::search::{EXPERT_EFFORT, MoveReason, expert, flaws, merits, shortfall};
use super::view::View;
use crate::basics::{Dice, Effort, Game, History, Level, Locale, Say, Seed, game_over, tr};
use crate::console::{CommandResult, Grade, Session, game_under_study, typed_move};
use crate::system::signals;
use crate::system::text::capital;
use crate::system::threads::{cores, in_order};

/// Each sentence of a reason has a line of its own, since two would not fit the window.
const NEXT_SENTENCE: &str = "\n    ";

/// What `hint` and `explain` spend in a game against a level that answers at once.
const QUICK_EFFORT: Effort = Effort::Positions(10_000);
/// A whole review spends about as much as `expert` does on this many moves.
const MOVES_OF_EFFORT: usize = 4;
/// A short game is not searched more deeply than one of this many moves.
const FEWEST_MOVES: usize = 100;
/// How many costly moves are listed for each side.
const MOVES_LISTED: usize = 3;
/// A mistake costs at least this many points, which is a little more than a major is worth.
const MISTAKE_COST: f32 = 12.0;
/// A blunder costs at least this many points, which is what a bomb is worth.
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
    /// Returns `None` if Ctrl-C cut them short, since they would then misjudge it.
    fn new(view: View, played: Move, effort: Effort, dice: &mut Dice) -> Option<JudgedMove> {
        let best = expert(&view, effort, dice)?;
        let mut cost = 0.0;
        if played != best {
            cost = shortfall(&view, played, best, effort.share(1, 3), dice);
        }
        if signals::interrupted() { None } else { Some(JudgedMove { view, played, best, cost }) }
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

    fn loss(&self, locale: Locale) -> String {
        tr!(locale, "cost about {:.0} points", "损失约 {:.0} 分", self.cost)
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

    /// The line that gives the best move and its reason.
    fn best_line(&self, locale: Locale) -> String {
        let why = why_good(&self.view, self.best, locale);
        tr!(locale, "Best: {}. {why}", "最佳：{}。{why}", self.best)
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

/// What `hint` and `explain` spend on a search. It is always a number of positions: a search
/// against the clock does not repeat, so the two commands could disagree.
fn advice_effort(session: &Session<Junqi>) -> Effort {
    let computer = session.options.computer;
    match computer.time {
        // `expert`'s usual effort takes about a second.
        Some(time) => EXPERT_EFFORT.share(time.as_millis() as usize, 1000),
        None if computer.level == Level::Expert => EXPERT_EFFORT,
        None => QUICK_EFFORT,
    }
}

fn dice_for_advice(session: &Session<Junqi>) -> Dice {
    session.options.seed.dice_for_move(session.history.moves().len())
}

/// `hint`: what `expert` would play in the person's seat, and why.
pub(super) fn hint(session: &mut Session<Junqi>, _: &str) -> CommandResult {
    let locale = session.locale();
    session.require_my_turn()?;
    let view = view(&session.scene());
    let effort = advice_effort(session);
    let mut dice = dice_for_advice(session);
    let Some(best) = session.console.thinking(|| expert(&view, effort, &mut dice)) else {
        return Err(game_over(locale));
    };
    let why = why_good(&view, best, locale);
    session.say(tr!(locale, "Hint: {best}\nWhy: {why}", "提示：{best}\n理由：{why}"));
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
    let effort = advice_effort(session);
    let mut dice = dice_for_advice(session);
    let judged = session.console.interruptible(|console| {
        console.progress(&tr!(locale, "Analysing...", "正在分析……"));
        JudgedMove::new(view, played, effort, &mut dice)
    });
    let Some(judged) = judged else {
        return Err(tr!(locale, "the search was stopped", "搜索被中断了"));
    };

    let grade = judged.grade();
    let mut heading = tr!(locale, "{played} is {}", "{played} 是{}", grade.say(locale));
    if grade >= Grade::Mistake {
        heading += &tr!(locale, " ({})", "（{}）", judged.loss(locale));
    }
    let why = judged.why(locale);
    let mut text = tr!(locale, "Verdict: {heading}.\nWhy: {why}", "点评：{heading}。\n理由：{why}");
    if grade != Grade::Best {
        text += &format!("\n{}", judged.best_line(locale));
    }
    Ok(text)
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
    let number = moves_before + 1;
    let level = level.say(locale);
    Ok(tr!(
        locale,
        "Move {number}: level {level} chose {chosen}.\nWhy: {why}",
        "第 {number} 手：电脑（难度：{level}）走了 {chosen}。\n理由：{why}"
    ))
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
    let game = game_under_study(session).clone();
    let total = game.moves().len();
    if total == 0 {
        return Err(tr!(locale, "there is no move to review", "还没有可以复盘的着法"));
    }
    let (count, mut mistakes) = session.console.interruptible(|console| {
        find_mistakes(&game, |number| {
            console.progress(&tr!(
                locale,
                "Reviewing move {number} of {total}...",
                "正在复盘第 {number} 手，共 {total} 手……"
            ));
        })
    });

    session.console.page(tr!(
        locale,
        "Review of {count} of {total} moves, each judged by what its side knew at the time.",
        "复盘（{count}/{total} 手）：每一手都按走棋一方当时知道的情况来评判。"
    ));
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    for side in Junqi::SIDES {
        let who = capital(&side.say(locale));
        let own: Vec<_> = mistakes.iter().filter(|judged| judged.view.side() == side).collect();
        session.say(if own.is_empty() {
            tr!(locale, "{who} made no costly move among them.", "{who}没有明显的失误。")
        } else {
            tr!(locale, "{who}'s costliest moves:", "{who}损失最大的着法：")
        });
        for mistake in own.into_iter().take(MOVES_LISTED) {
            session.say(describe_mistake(mistake, locale));
        }
    }
    Ok(())
}

/// Judges each move, until Ctrl-C, and tells `progress` the number of each. Gives the number of
/// moves judged, and the mistakes among them. The dice are the same for every review.
fn find_mistakes(
    game: &History<Junqi>,
    mut progress: impl FnMut(usize),
) -> (usize, Vec<JudgedMove>) {
    let effort = EXPERT_EFFORT.share(MOVES_OF_EFFORT, game.moves().len().max(FEWEST_MOVES));
    let turns = game.positions().zip(game.moves()).take_while(|_| !signals::interrupted());
    let judge = |(position, &played): (Junqi, &Move)| {
        let mut dice = Seed::default().dice_for_move(position.history.len());
        JudgedMove::new(position.view(position.turn()), played, effort, &mut dice)
    };

    let mut count = 0;
    let mut mistakes = Vec::new();
    in_order(cores(), turns, judge, |judged| {
        let Some(judged) = judged else { return };
        count += 1;
        progress(count);
        if judged.grade() >= Grade::Mistake {
            mistakes.push(judged);
        }
    });
    (count, mistakes)
}

/// What a move cost, the better one, and the command that shows the position before it.
/// Under that come its grade and the reasons.
fn describe_mistake(mistake: &JudgedMove, locale: Locale) -> String {
    let moves_before = mistake.view.history.len();
    let heading = tr!(
        locale,
        "  move {}: {} {}; better was {} (goto {moves_before})",
        "  第 {} 手：{} {}；应走 {}（跳到 {moves_before}）",
        moves_before + 1,
        mistake.played,
        mistake.loss(locale),
        mistake.best
    );
    let grade = capital(&mistake.grade().say(locale));
    let why = mistake.why(locale);
    let best = mistake.best_line(locale);
    tr!(
        locale,
        "{heading}\n    {grade}. Why: {why}\n    {best}",
        "{heading}\n    {grade}。理由：{why}\n    {best}"
    )
}
