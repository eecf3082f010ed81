//! The time that an engine allows itself.

use std::time::Duration;

use super::gomocup::info::ManagerInfo;
use super::gtp::clock::GtpClock;
use super::serve::EngineSettings;
use crate::basics::{Level, Seed};

fn allowance(settings: &[&str]) -> Option<u128> {
    let mut info = ManagerInfo::default();
    for setting in settings {
        info.set(setting);
    }
    info.allowance().map(|time| time.as_millis())
}

#[test]
fn the_tighter_of_the_two_limits_counts() {
    assert_eq!(allowance(&["timeout_turn 500", "time_left 60000"]), Some(500));
    assert_eq!(allowance(&["timeout_turn 500", "time_left 2000"]), Some(100));
    assert_eq!(allowance(&["timeout_match 2000"]), Some(100));
}

#[test]
fn zero_means_at_once_for_a_turn_and_no_limit_for_a_match() {
    assert_eq!(allowance(&["timeout_turn 0"]), Some(0));
    assert_eq!(allowance(&["timeout_match 0", "time_left 2147483647"]), None);
    assert_eq!(allowance(&["timeout_turn 500", "time_left -40"]), Some(0));
}

#[test]
fn yixin_boards_endless_turn_is_no_clock() {
    let mut info = ManagerInfo::default();
    info.is_yixin = true;
    info.set("timeout_match 100000000");
    info.set("timeout_turn 2000000");
    assert_eq!(info.allowance(), None);
}

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn main_time_is_shared_among_the_moves_to_go() {
    let mut clock = GtpClock::new(64 * SECOND, Duration::ZERO, 0);
    assert_eq!(clock.allowance(60), Some(2 * SECOND));
    clock.spend(32 * SECOND);
    assert_eq!(clock.allowance(60), Some(SECOND));
    clock.set_left(6 * SECOND, 0);
    assert_eq!(clock.allowance(1), Some(3 * SECOND));
}

#[test]
fn a_period_is_shared_among_its_moves() {
    let mut clock = GtpClock::new(Duration::ZERO, 30 * SECOND, 10);
    assert_eq!(clock.allowance(60), Some(3 * SECOND));
    clock.set_left(4 * SECOND, 2);
    assert_eq!(clock.allowance(60), Some(2 * SECOND));
}

#[test]
fn a_period_without_moves_is_no_limit() {
    assert_eq!(GtpClock::new(SECOND, SECOND, 0).allowance(60), None);
    assert_eq!(GtpClock::default().allowance(60), None);
}

#[test]
fn an_engine_keeps_a_margin_and_to_its_own_limit() {
    let ms = |count| Some(Duration::from_millis(count));
    let free = EngineSettings { level: Level::Expert, time: None, seed: Seed(0) };
    assert_eq!(free.thinking_time(None), None);
    assert_eq!(free.thinking_time(ms(1000)), ms(890));
    assert_eq!(free.thinking_time(ms(0)), ms(1));
    let limited = EngineSettings { time: ms(200), ..free };
    assert_eq!(limited.thinking_time(None), ms(200));
    assert_eq!(limited.thinking_time(ms(1000)), ms(200));
    assert_eq!(limited.thinking_time(ms(100)), ms(80));
}
