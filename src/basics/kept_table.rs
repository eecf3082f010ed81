//! Keeps a transposition table from one move to the next.
//!
//! A search against the clock does not repeat anyway, so it may start from what the last one
//! learnt. A search that counts positions always starts with an empty table, so that it repeats.

use std::any::Any;
use std::cell::RefCell;

use super::thinking::Effort;

/// A table, and the searches that it suits.
struct KeptTable<Setup, Table> {
    setup: Setup,
    effort: Effort,
    table: Table,
}

thread_local! {
    /// The [`KeptTable`] of this thread's last search against the clock. Each game has its own
    /// type of table, which `dyn Any` hides, much as `void *` does in C.
    static KEPT: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// Runs `search` with the kept table, if that was made for the same `setup` (the board's size and
/// rule) and the same `effort`. Otherwise it runs with a table from `new_table`.
pub(crate) fn with_table<Setup: PartialEq + 'static, Table: 'static, Answer>(
    setup: Setup,
    effort: Effort,
    new_table: impl FnOnce() -> Table,
    search: impl FnOnce(&mut Table) -> Answer,
) -> Answer {
    if matches!(effort, Effort::Positions(_)) {
        return search(&mut new_table());
    }
    let mut table = take_kept_table(&setup, effort).unwrap_or_else(new_table);
    let answer = search(&mut table);
    KEPT.set(Some(Box::new(KeptTable { setup, effort, table })));
    answer
}

/// The kept table, if it suits. One that does not is freed.
fn take_kept_table<Setup: PartialEq + 'static, Table: 'static>(
    setup: &Setup,
    effort: Effort,
) -> Option<Table> {
    let kept = KEPT.take()?.downcast::<KeptTable<Setup, Table>>().ok()?;
    if kept.setup == *setup && kept.effort == effort { Some(kept.table) } else { None }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_table_is_kept_only_for_the_same_board_against_the_same_clock() {
        let searches_so_far = |size: u8, effort| {
            let search = |count: &mut u32| {
                *count += 1;
                *count
            };
            with_table(size, effort, || 0, search)
        };
        let [second, minute] = [1, 60].map(|seconds| Effort::Time(Duration::from_secs(seconds)));
        let counted = Effort::Positions(9);
        let searches =
            [(8, second), (8, second), (8, counted), (8, counted), (6, second), (6, minute)];
        assert_eq!(
            searches.map(|(size, effort)| searches_so_far(size, effort)),
            [1, 2, 1, 1, 1, 1]
        );
    }
}
