//! A chess clock: each side has its own time, and only one side's time runs at once.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::game::{BySide, Side};
use super::language::{Locale, Say, tr};

/// The time that each side has for a game, and the Fischer increment that each move adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    pub main: Duration,
    pub increment: Duration,
}

impl TimeControl {
    pub const MINUTES: RangeInclusive<f64> = 0.001..=1440.0;
    pub const SECONDS: RangeInclusive<f64> = 0.0..=3600.0;

    /// Reads `MINUTES` or `MINUTES+SECONDS`. Either number may have a fraction.
    pub fn read(text: &str) -> Option<TimeControl> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let minutes: f64 = minutes.trim().parse().ok()?;
        let seconds: f64 = seconds.trim().parse().ok()?;
        if !TimeControl::MINUTES.contains(&minutes) || !TimeControl::SECONDS.contains(&seconds) {
            return None;
        }
        Some(TimeControl {
            main: Duration::from_secs_f64(minutes * 60.0),
            // `5+-0` is in range, but a `Duration` may refuse a negative zero.
            increment: Duration::from_secs_f64(seconds.abs()),
        })
    }
}

/// The form that [`TimeControl::read`] takes, such as `5+3`.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Rounding to millionths keeps 0.07 from being written as 0.07000000000000001.
        let minutes = (self.main.as_secs_f64() / 60.0 * 1e6).round() / 1e6;
        write!(f, "{minutes}")?;
        if !self.increment.is_zero() {
            write!(f, "+{}", self.increment.as_secs_f64())?;
        }
        Ok(())
    }
}

/// The clock of one game. A copy of a running clock runs too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    control: TimeControl,
    /// What each side had left when the clock was last started or stopped.
    left: BySide<Duration>,
    /// The side whose time is running, and since when.
    running: Option<(Side, Instant)>,
}

/// The time that a computer player has for one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveTime {
    /// What it can afford to spend.
    pub allowance: Duration,
    /// When all its time is gone.
    pub deadline: Instant,
}

impl Clock {
    /// A clock that stands still, with the full time for both sides.
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, left: BySide([control.main; 2]), running: None }
    }

    /// Lets the time of `side` run, and stops the other side's.
    pub fn start(&mut self, side: Side) {
        self.stop();
        self.running = Some((side, Instant::now()));
    }

    pub fn stop(&mut self) {
        if let Some((side, _)) = self.running {
            self.left[side] = self.left(side);
            self.running = None;
        }
    }

    /// Stops the clock after a move of `side`, and gives that side its increment.
    pub fn press(&mut self, side: Side) {
        self.stop();
        self.left[side] = self.left[side].saturating_add(self.control.increment);
    }

    /// Gives `side` this much time from now.
    pub fn set(&mut self, side: Side, left: Duration) {
        if let Some((running_side, _)) = self.running {
            self.start(running_side);
        }
        self.left[side] = left;
    }

    /// The time that `side` has at this moment.
    pub fn left(&self, side: Side) -> Duration {
        match self.running {
            Some((running_side, since)) if running_side == side => {
                self.left[side].saturating_sub(since.elapsed())
            }
            _ => self.left[side],
        }
    }

    pub fn is_out(&self, side: Side) -> bool {
        self.left(side).is_zero()
    }

    /// Whether the clock is running for a side that has no time left.
    pub fn has_run_out(&self) -> bool {
        match self.running {
            Some((side, _)) => self.is_out(side),
            None => false,
        }
    }

    /// Plans the next move of `side`. Nobody knows how long a game will last, so a move gets a
    /// fixed share of what is left, and most of the increment.
    pub fn plan_move(&self, side: Side) -> MoveTime {
        const MOVES_TO_GO: u32 = 30;
        let left = self.left(side);
        // Even a move without thought takes a moment, so some time is never planned for.
        let reserve = self.control.main / 10;
        let share = left.saturating_sub(reserve) / MOVES_TO_GO + self.control.increment * 3 / 4;
        MoveTime { allowance: share.min(left / 2), deadline: Instant::now() + left }
    }

    /// Both times, such as `[black 4:59, white 5:00]`. A second counts until all of it is gone.
    pub fn face(&self, sides: [Side; 2], locale: Locale) -> String {
        let [first, second] = sides.map(|side| {
            let seconds = self.left(side).as_millis().div_ceil(1000);
            format!("{} {}:{:02}", side.say(locale), seconds / 60, seconds % 60)
        });
        tr!(locale, "[{first}, {second}]", "[{first}，{second}]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(control: &str) -> Clock {
        Clock::new(TimeControl::read(control).unwrap())
    }

    #[test]
    fn a_time_control_is_written_as_it_was_read() {
        for text in ["5", "5+3", "0.07", "0.001+0.25", "1440+3600"] {
            assert_eq!(TimeControl::read(text).unwrap().to_string(), text);
        }
        for text in ["", "0", "-5", "5+", "+3", "5+-1", "1+2+3", "nan", "inf", "1441", "5:00"] {
            assert_eq!(TimeControl::read(text), None, "{text}");
        }
    }

    #[test]
    fn only_the_running_side_loses_time_and_a_move_earns_the_increment() {
        let mut clock = clock("1+2");
        clock.running = Some((Side::Black, Instant::now() - Duration::from_secs(10)));
        clock.press(Side::Black);
        assert!(clock.left(Side::Black) <= Duration::from_secs(52));
        assert_eq!(clock.left(Side::White), Duration::from_secs(60));

        clock.set(Side::Black, Duration::ZERO);
        assert!(!clock.has_run_out());
        clock.press(Side::Black);
        assert_eq!(clock.left(Side::Black), Duration::from_secs(2));
        clock.set(Side::White, Duration::ZERO);
        clock.start(Side::White);
        assert!(clock.has_run_out());
    }

    #[test]
    fn a_player_that_keeps_to_the_plan_outlasts_the_longest_game() {
        const OVERRUN: Duration = Duration::from_millis(10);
        for control in ["1", "0.01+5", "30"] {
            let mut clock = clock(control);
            for _ in 0..26 * 26 / 2 {
                let spent = clock.plan_move(Side::Black).allowance + OVERRUN;
                assert!(spent < clock.left(Side::Black), "{control}");
                clock.set(Side::Black, clock.left(Side::Black) - spent);
                clock.press(Side::Black);
            }
        }
    }
}
