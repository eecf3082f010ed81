//! GTP's clock: a main time, and then a fixed number of moves in each period of overtime, which
//! is known as Canadian byo-yomi.

use std::time::Duration;

/// One side's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GtpClock {
    /// What is left of the main time, or `None` if there is no limit.
    main: Option<Duration>,
    /// One move's part of a period of overtime.
    overtime: Duration,
}

impl GtpClock {
    /// The clock of `time_settings`. A period that needs no moves means no limit.
    pub fn new(main: Duration, period: Duration, moves: u32) -> GtpClock {
        let is_limited = if period.is_zero() { !main.is_zero() } else { moves > 0 };
        let overtime = if moves > 0 { period / moves } else { Duration::ZERO };
        GtpClock { main: if is_limited { Some(main) } else { None }, overtime }
    }

    /// Takes in `time_left`. `time` is what is left of the main time if `moves` is 0, and
    /// otherwise what is left of a period for that many moves.
    pub fn set_left(&mut self, time: Duration, moves: u32) {
        if moves == 0 {
            self.main = Some(time);
        } else {
            self.main = Some(Duration::ZERO);
            self.overtime = time / moves;
        }
    }

    /// Counts the time of a move, for controllers that never send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.main = self.main.map(|main| main.saturating_sub(time));
    }

    /// The time for the next move, or `None` if there is no limit.
    pub fn allowance(self, empty_squares: usize) -> Option<Duration> {
        // Half of the squares are this side's to fill. Two more moves allow for passes.
        let moves_to_go = empty_squares as u32 / 2 + 2;
        self.main.map(|main| main / moves_to_go + self.overtime)
    }
}
