//! GTP's clock: a main time, and then so many moves in each period of overtime.

use std::time::Duration;

/// One side's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    /// What is left of the main time, or `None` if there is no limit.
    main: Option<Duration>,
    /// One move's part of a period of overtime.
    overtime: Duration,
}

impl Clock {
    /// The clock of `time_settings`. A period that needs no moves means no limit.
    pub fn new(main: Duration, period: Duration, moves: u32) -> Clock {
        let limited = if period.is_zero() { !main.is_zero() } else { moves > 0 };
        let overtime = period.checked_div(moves).unwrap_or_default();
        Clock { main: limited.then_some(main), overtime }
    }

    /// Takes in `time_left`: the rest of a period for so many moves, or of the main time if for 0.
    pub fn set_left(&mut self, time: Duration, moves: u32) {
        match time.checked_div(moves) {
            Some(overtime) => *self = Clock { main: Some(Duration::ZERO), overtime },
            None => self.main = Some(time),
        }
    }

    /// Counts the time of a move, for controllers that never send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.main = self.main.map(|main| main.saturating_sub(time));
    }

    /// The time for the next move, with so many squares still empty.
    pub fn allowance(self, empty_squares: usize) -> Option<Duration> {
        // Half of the squares are this side's to fill. Two more moves allow for passes.
        let moves_to_go = empty_squares as u32 / 2 + 2;
        self.main.map(|main| main / moves_to_go + self.overtime)
    }
}
