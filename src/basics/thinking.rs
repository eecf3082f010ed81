//! What every search has in common: a budget to spend, and a report of what it found.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::language::words;
use super::square::Square;
use crate::system::signals;

/// How much a search may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Visit this many positions. The result is the same on every machine.
    Positions(u64),
    /// Think this long.
    Time(Duration),
}

impl Effort {
    /// A fraction of this effort: `share(3, 4)` is three quarters of the positions or the time.
    pub fn share(self, numerator: usize, denominator: usize) -> Effort {
        let share = numerator as f64 / denominator.max(1) as f64;
        match self {
            Effort::Positions(positions) => Effort::Positions((positions as f64 * share) as u64),
            Effort::Time(time) => Effort::Time(time.mul_f64(share)),
        }
    }
}

/// What a search is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchTask {
    /// How much the search may do.
    pub effort: Effort,
    /// The search looks no more moves ahead than this.
    pub depth: u32,
    /// How many of the best moves get a score.
    pub moves: usize,
    /// How many searches against the clock run at once. They share the memory.
    pub at_once: u64,
}

impl SearchTask {
    /// How many positions the search should size its tables for. It visits about `per_second` of
    /// them, and memory allows for `limit`. A larger table would only waste the time to clear it.
    pub fn expected_positions(&self, per_second: f64, limit: u64) -> u64 {
        match self.effort {
            Effort::Positions(positions) => positions.min(limit),
            Effort::Time(time) => {
                let positions = (time.as_secs_f64() * per_second) as u64;
                positions.min(limit / self.at_once)
            }
        }
    }
}

impl From<Effort> for SearchTask {
    /// The best move, from as deep a search as the effort allows.
    fn from(effort: Effort) -> SearchTask {
        SearchTask { effort, depth: u32::MAX, moves: 1, at_once: 1 }
    }
}

thread_local! {
    /// The longest that a search on this thread may take, whatever its effort.
    static TIME_LIMIT: Cell<Option<Duration>> = const { Cell::new(None) };
}

/// Runs `work`, and cuts any search in it short at `limit`. This is how every level keeps to the
/// game's clock, without knowing of it.
pub(super) fn with_time_limit<T>(limit: Duration, work: impl FnOnce() -> T) -> T {
    TIME_LIMIT.set(Some(limit));
    let result = work();
    TIME_LIMIT.set(None);
    result
}

/// Counts the positions that a search visits, and tells it when to stop.
#[derive(Debug)]
pub struct Budget {
    effort: Effort,
    time_limit: Option<Duration>,
    started: Instant,
    positions: u64,
    /// The count of positions at which the effort is next checked.
    next_check: u64,
    spent: bool,
}

impl Budget {
    /// Reading the clock costs more than visiting a position, so it is read once in this many.
    const CHECK_EVERY: u64 = 1024;

    /// A budget whose clock starts now.
    pub fn new(effort: Effort) -> Budget {
        Budget {
            effort,
            time_limit: TIME_LIMIT.get(),
            started: Instant::now(),
            positions: 0,
            next_check: 0,
            spent: false,
        }
    }

    /// Counts one position.
    #[inline]
    pub fn visit(&mut self) {
        self.positions += 1;
    }

    /// Whether the search must stop: its effort is used up, or the user pressed Ctrl-C.
    #[inline]
    pub fn is_spent(&mut self) -> bool {
        if self.positions >= self.next_check && !self.spent {
            self.next_check = self.positions + Budget::CHECK_EVERY;
            self.spent = self.share_used() >= 1.0 || signals::interrupted();
        }
        self.spent
    }

    /// How much of the effort is gone: 0 at the start, 1 when it is used up.
    pub fn share_used(&self) -> f64 {
        let share = match self.effort {
            Effort::Positions(limit) => self.positions as f64 / limit.max(1) as f64,
            Effort::Time(limit) => self.share_of(limit),
        };
        match self.time_limit {
            // The first positions are free, so that a search in a hurry still finds some move.
            Some(limit) if self.positions >= Budget::CHECK_EVERY => share.max(self.share_of(limit)),
            _ => share,
        }
    }

    /// How much of this `time` has passed since the search began.
    fn share_of(&self, time: Duration) -> f64 {
        self.started.elapsed().as_secs_f64() / time.as_secs_f64().max(1e-9)
    }

    /// The positions visited so far.
    pub fn positions(&self) -> u64 {
        self.positions
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchReport {
    /// The move that the report is about.
    pub best: Square,
    /// The principal variation: the moves expected after `best`, for both sides, without passes.
    pub then: Vec<Square>,
    /// How good `best` is for the side that plays it.
    pub score: Score,
    /// How many moves ahead the search looked. It is 0 if the effort ran out before this move was
    /// searched, and the score then comes from one look at the position after the move.
    pub depth: u32,
    /// How many positions the search visited.
    pub positions: u64,
}

/// How well a side stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// An estimate in the evaluation's own points; 0 is level.
    Points(i32),
    /// An estimate of Reversi's final lead in discs.
    Discs(f32),
    /// Reversi's final lead in discs with perfect play.
    Exact(i32),
    /// A forced win, this many moves away with both sides counted.
    WinIn(u32),
    /// A forced loss, this many moves away with both sides counted.
    LossIn(u32),
}

impl Score {
    /// Whether the score is proved, so that no longer search could change the result.
    pub fn is_certain(self) -> bool {
        !matches!(self, Score::Points(_) | Score::Discs(_))
    }

    /// A number by which scores can be put in order. A forced win is above any estimate.
    pub fn worth(self) -> f32 {
        const DECIDED: f32 = 1_000_000.0;
        match self {
            Score::Points(score) | Score::Exact(score) => score as f32,
            Score::Discs(discs) => discs,
            Score::WinIn(moves) => DECIDED - moves as f32,
            Score::LossIn(moves) => moves as f32 - DECIDED,
        }
    }

    /// This score as the other side sees it.
    pub fn opposite(self) -> Score {
        match self {
            Score::Points(points) => Score::Points(-points),
            // `-discs` would turn 0 into -0, which prints as "-0.0".
            Score::Discs(discs) => Score::Discs(0.0 - discs),
            Score::Exact(discs) => Score::Exact(-discs),
            Score::WinIn(moves) => Score::LossIn(moves),
            Score::LossIn(moves) => Score::WinIn(moves),
        }
    }
}

words! { Score, locale,
    Score::Points(points) => ("{points:+} points for the computer", "电脑 {points:+} 分"),
    Score::Discs(discs) =>
        ("about {discs:+.1} discs for the computer", "预计终局时电脑 {discs:+.1} 子"),
    Score::Exact(discs) =>
        ("exactly {discs:+} discs for the computer with perfect play",
         "双方都不失误，终局时电脑 {discs:+} 子"),
    Score::WinIn(moves) =>
        ("a forced win, on move {moves} from there", "电脑必胜，{moves} 手见分晓"),
    Score::LossIn(moves) =>
        ("a forced loss, on move {moves} from there", "电脑必败，{moves} 手见分晓"),
}

/// A move that the computer chose.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice<M> {
    pub chosen: M,
    /// What the search found, if the level searches.
    pub report: Option<SearchReport>,
}

impl<M> Choice<M> {
    /// A choice made without searching.
    pub fn plain(chosen: M) -> Choice<M> {
        Choice { chosen, report: None }
    }
}

impl From<SearchReport> for Choice<Square> {
    fn from(report: SearchReport) -> Self {
        Choice { chosen: report.best, report: Some(report) }
    }
}
