//! The clock of a network game. It runs on the link's uptime, so it stops while the connection is
//! down.
//!
//! Each end times its own player, sends the reading with each move, and gives up when that time is
//! out. It also times the peer, but only to show that time, and to end the game of a peer that
//! neither moves nor gives up.

use std::time::Duration;

use crate::basics::{BySide, Clock, Side, TimeControl};

/// The two ends' readings may differ by this much, since messages take time to arrive.
const GRACE: Duration = Duration::from_secs(5);

pub(crate) struct NetworkClock {
    own_side: Side,
    increment: Duration,
    left: BySide<Duration>,
    /// The side whose message is awaited, and the uptime at which the wait began.
    running: Side,
    wait_began: Duration,
    /// The uptime up to which time has been charged.
    charged_until: Duration,
    /// What the peer had after its last move. After a break it may have any time up to this.
    peers_allowance: Duration,
}

impl NetworkClock {
    /// A clock that goes on from the times that are `shown`. `peers_last_reading` came with the
    /// peer's last move, if it has made one.
    pub fn new(
        control: TimeControl,
        shown: &Clock,
        own_side: Side,
        peers_last_reading: Option<Duration>,
    ) -> NetworkClock {
        let mut left = BySide::default();
        for side in [own_side, !own_side] {
            left[side] = shown.left(side);
        }
        NetworkClock {
            own_side,
            increment: control.increment,
            left,
            running: own_side,
            wait_began: Duration::ZERO,
            charged_until: Duration::ZERO,
            peers_allowance: match peers_last_reading {
                Some(reading) => reading.saturating_add(control.increment),
                None => control.main,
            },
        }
    }

    /// From this uptime on, the time of `side` runs.
    pub fn start(&mut self, side: Side, uptime: Duration) {
        self.running = side;
        self.wait_began = uptime;
        self.charged_until = uptime;
    }

    /// Takes the time until this uptime from the running side.
    pub fn charge(&mut self, uptime: Duration) {
        let passed = uptime.saturating_sub(self.charged_until);
        self.left[self.running] = self.left[self.running].saturating_sub(passed);
        self.charged_until += passed;
    }

    pub fn own_time(&self) -> Duration {
        self.left[self.own_side]
    }

    /// The uptime at which the peer has certainly run out of time, if its time is running.
    /// It may have been restarted in a break, so only the time since the last one is certain.
    pub fn peers_deadline(&self, last_break: Duration) -> Option<Duration> {
        if self.running == self.own_side {
            return None;
        }
        let timed_since = self.wait_began.max(last_break);
        Some((timed_since + GRACE).saturating_add(self.peers_allowance))
    }

    /// Adds the increment for a move. The peer's own `reading` is taken, as far as it can be true.
    pub fn count_move(&mut self, mover: Side, reading: Duration, last_break: Duration) {
        if mover == self.own_side {
            self.left[mover] += self.increment;
            return;
        }
        // The peer has no more than it had before, nor more than was left until its deadline.
        let deadline = self.peers_deadline(last_break).unwrap_or_default();
        let most = deadline.saturating_sub(self.charged_until).min(self.peers_allowance);
        self.peers_allowance = reading.min(most) + self.increment;
        self.left[mover] = self.peers_allowance;
    }

    /// Whether the peer can honestly say that this end's time is out. If its claim may have
    /// crossed a move of this end's, the increment for that move does not count.
    pub fn may_be_out(&self, may_have_crossed_a_move: bool) -> bool {
        if may_have_crossed_a_move {
            self.own_time() <= GRACE + self.increment
        } else {
            self.own_time() <= GRACE
        }
    }

    /// Puts these times on the clock that the prompt shows, which ticks if `is_running`.
    pub fn show_on(&self, shown: &mut Clock, is_running: bool) {
        shown.stop();
        for side in [self.own_side, !self.own_side] {
            shown.set(side, self.left[side]);
        }
        if is_running {
            shown.start(self.running);
        }
    }
}
