//! Judging one move of a board game against the best: its grade, and the reason.
//!
//! The search decides how good a move is. The game then looks for a reason that a player would
//! give, and if it finds none, the search's line is shown instead.

use super::advice::{Grade, MoveComment};
use crate::basics::{Effort, Locale, Say, Score, SearchReport, SearchTask, Side, Square, tr};
use crate::console::board_game::BoardGame;

/// Of a line that is only expected, and not forced, this many moves are shown.
const MOVES_SHOWN: usize = 6;
/// An estimate is uncertain, so a mistake must cost this many times the game's slight lead.
const MISTAKE_COST: f32 = 2.0;
/// A blunder costs this many times the slight lead.
const BLUNDER_COST: f32 = 6.0;
/// In a lost game, it is still a mistake to lose within this many moves where there is no need.
const SUDDEN_LOSS: u32 = 4;

/// A move beside the best one of its position. Both scores are for the side to move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judgement<G> {
    /// The position before the move.
    pub position: G,
    pub played: SearchReport,
    pub best: SearchReport,
}

/// Judges a move by two searches of this `effort`: one before it and one after it.
/// Returns `None` if the move is illegal.
pub(crate) fn judge_move<G: BoardGame>(
    game: &G,
    chosen: Square,
    effort: Effort,
) -> Option<Judgement<G>> {
    let mut after = game.clone();
    after.play(chosen).ok()?;
    let best = best_move(game, effort)?;
    let played = if best.best == chosen {
        best.clone()
    } else {
        report_from_reply(game.turn(), chosen, &after, best_move(&after, effort))
    };
    Some(Judgement { position: game.clone(), played, best })
}

/// What a search finds in a position. It finds nothing if the game is over.
pub(super) fn best_move<G: BoardGame>(game: &G, effort: Effort) -> Option<SearchReport> {
    game.best_moves(SearchTask::from(effort)).pop()
}

/// The report on a move of `side`, made from the best `reply` in the position `after` it.
pub(super) fn report_from_reply<G: BoardGame>(
    side: Side,
    chosen: Square,
    after: &G,
    reply: Option<SearchReport>,
) -> SearchReport {
    let mut report = SearchReport {
        best: chosen,
        then: Vec::new(),
        score: after.final_score(side),
        depth: 1,
        positions: 1,
    };
    if let Some(reply) = reply {
        report.then.push(reply.best);
        report.then.extend(reply.then);
        report.score = if after.turn() == side { reply.score } else { reply.score.opposite() };
        report.depth += reply.depth;
        report.positions = reply.positions;
    }
    // The end is one move further away than it is from the position after the move.
    report.score = match report.score {
        Score::WinIn(moves) => Score::WinIn(moves + 1),
        Score::LossIn(moves) => Score::LossIn(moves + 1),
        score => score,
    };
    report
}

/// The move of a `report`, and those that the search expects after it.
pub(super) fn expected_line(report: &SearchReport) -> Vec<Square> {
    let mut line = vec![report.best];
    line.extend(&report.then);
    line
}

/// A score as one number. A forced win counts for more than any estimate.
pub(super) fn lead<G: BoardGame>(score: Score) -> f32 {
    let largest_estimate = 0.75 * G::DECISIVE_LEAD;
    match score {
        Score::Points(points) => (points as f32).clamp(-largest_estimate, largest_estimate),
        Score::Discs(discs) => discs,
        Score::Exact(discs) => discs as f32,
        Score::WinIn(_) => 2.0 * G::DECISIVE_LEAD,
        Score::LossIn(_) => -2.0 * G::DECISIVE_LEAD,
    }
}

impl<G: BoardGame> Judgement<G> {
    /// How much of its side's lead the move gave away.
    pub fn cost(&self) -> f32 {
        if self.played.best == self.best.best {
            return 0.0;
        }
        lead::<G>(self.best.score) - lead::<G>(self.played.score)
    }

    /// Whether neither score is an estimate.
    fn is_proved(&self) -> bool {
        self.best.score.is_certain() && self.played.score.is_certain()
    }

    /// Whether the game was lost anyway, but the move loses it at once and need not have.
    pub fn hastens_the_loss(&self) -> bool {
        match (self.best.score, self.played.score) {
            (Score::LossIn(longest), Score::LossIn(moves)) => {
                moves <= SUDDEN_LOSS && moves < longest
            }
            _ => false,
        }
    }

    pub fn grade(&self) -> Grade {
        let best = self.best.score;
        let played = self.played.score;
        // The search after the move may prove a win that the search before it did not see.
        let is_proved = self.is_proved() || matches!(played, Score::WinIn(_));
        if self.played.best == self.best.best || (is_proved && played.worth() >= best.worth()) {
            return Grade::Best;
        }
        let grade = match (best, played) {
            _ if self.hastens_the_loss() => Grade::Mistake,
            (Score::Exact(1..), Score::Exact(..0)) => Grade::Blunder,
            // An exact loss is no error of the search, however small it is.
            (Score::Exact(_), Score::Exact(_)) => grade_of::<G>(self.cost()).max(Grade::Mistake),
            (Score::Points(before), Score::Points(after)) => grade_of::<G>((before - after) as f32),
            _ => grade_of::<G>(self.cost().round()),
        };
        let is_still_far_ahead = lead::<G>(played) >= G::DECISIVE_LEAD / 2.0;
        if is_still_far_ahead { grade.min(Grade::Mistake) } else { grade }
    }

    /// Whether the move is a mistake or a blunder.
    pub fn is_mistake(&self) -> bool {
        self.grade() >= Grade::Mistake
    }

    /// What a mistake or a blunder did to the score, in words.
    pub fn loss(&self, locale: Locale) -> String {
        match (self.best.score, self.played.score) {
            (Score::WinIn(_), Score::LossIn(_)) => {
                tr!(locale, "turned a win into a loss", "由胜转败")
            }
            (Score::WinIn(_), _) => tr!(locale, "let a forced win go", "错过了必胜的机会"),
            (Score::LossIn(_), _) => tr!(locale, "hastened the loss", "输得更快"),
            (_, Score::LossIn(_)) => {
                tr!(locale, "let the other side force a win", "让对方有了必胜的走法")
            }
            (Score::Exact(before), Score::Exact(after)) => {
                tr!(locale, "cost {} discs", "损失 {} 子", before - after)
            }
            (Score::Points(before), Score::Points(after)) => {
                tr!(locale, "cost about {} points", "损失约 {} 分", before - after)
            }
            _ => tr!(locale, "cost about {:.0} discs", "损失约 {:.0} 子", self.cost()),
        }
    }

    /// The judgement in words, with `why` as the reason for the grade.
    pub(super) fn comment(&self, why: String, locale: Locale) -> MoveComment {
        MoveComment {
            played: self.played.best.say(locale),
            best: self.best.best.say(locale),
            grade: self.grade(),
            loss: self.loss(locale),
            why,
            why_best: why_good(&self.position, &self.best, locale),
        }
    }

    /// Why the move has its grade, in whole sentences.
    pub fn why(&self, locale: Locale) -> String {
        if self.is_mistake() {
            return self.why_worse(locale);
        }
        let merits = self.position.merits(&self.played, locale);
        put_together(merits, self.grade(), self.position.turn(), &self.played, locale)
    }

    /// Why the move is worse than the best, by however little.
    pub fn why_worse(&self, locale: Locale) -> String {
        let flaws = self.position.flaws(&self.played, &self.best, locale);
        put_together(flaws, Grade::Mistake, self.position.turn(), &self.played, locale)
    }
}

fn grade_of<G: BoardGame>(cost: f32) -> Grade {
    if cost >= BLUNDER_COST * G::SLIGHT_LEAD {
        Grade::Blunder
    } else if cost >= MISTAKE_COST * G::SLIGHT_LEAD {
        Grade::Mistake
    } else {
        Grade::Good
    }
}

/// Why the move of a `report` is the best, in whole sentences.
pub(super) fn why_good<G: BoardGame>(game: &G, report: &SearchReport, locale: Locale) -> String {
    put_together(game.merits(report, locale), Grade::Best, game.turn(), report, locale)
}

/// The game's `reasons` for a move of `side`, and then the result if that is known exactly.
/// Where the game has no reason, the search's line stands in for one.
fn put_together(
    mut reasons: Vec<String>,
    grade: Grade,
    side: Side,
    report: &SearchReport,
    locale: Locale,
) -> String {
    let mut line = expected_line(report);
    line.truncate(MOVES_SHOWN);
    let line = line.say(locale);
    if let Score::Exact(discs) = report.score {
        let result = exact_result(side, discs, locale);
        if reasons.is_empty() {
            return tr!(
                locale,
                "The search has counted to the end: with best play {result}. It expects {line}.",
                "搜索已算到终局：双方都不失误，{result}。预计变化：{line}。"
            );
        }
        reasons.push(tr!(locale, "With best play {result}.", "双方都不失误，{result}。"));
    }
    if !reasons.is_empty() {
        return reasons.join(&tr!(locale, " ", ""));
    }
    let opinion = match grade {
        Grade::Best => tr!(locale, "prefers it", "这步最好"),
        Grade::Good => tr!(locale, "finds it close to the best", "这步接近最佳"),
        Grade::Mistake | Grade::Blunder => tr!(locale, "finds it worse", "这步较差"),
    };
    if report.then.is_empty() {
        return tr!(
            locale,
            "No simple reason: the search {opinion}.",
            "没有简单的理由，是搜索算出{opinion}。"
        );
    }
    tr!(
        locale,
        "No simple reason: the search {opinion}, and expects {line}.",
        "没有简单的理由，是搜索算出{opinion}。预计变化：{line}。"
    )
}

fn exact_result(side: Side, discs: i32, locale: Locale) -> String {
    let who = side.say(locale);
    if discs > 0 {
        tr!(locale, "{who} wins by {discs}", "{who}胜 {discs} 子")
    } else if discs < 0 {
        tr!(locale, "{who} loses by {}", "{who}负 {} 子", -discs)
    } else {
        tr!(locale, "it is a draw", "结果是和棋")
    }
}
