//! A search against the clock does not repeat anyway, so it may start from what the last one
//! learnt. A search that counts positions always starts afresh.

use std::any::Any;
use std::cell::RefCell;

use super::thinking::Effort;

thread_local! {
    /// The table of this thread's last search, if that was against the clock, and what it was for.
    static KEPT: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// Makes a `search` with the kept table, if that was `made_for` the same board and the same
/// effort. Otherwise the table is a `new` one.
pub(crate) fn with_table<Board: PartialEq + 'static, Table: 'static, Found>(
    made_for: Board,
    effort: Effort,
    new: impl FnOnce() -> Table,
    search: impl FnOnce(&mut Table) -> Found,
) -> Found {
    if matches!(effort, Effort::Positions(_)) {
        return search(&mut new());
    }
    let wanted = (made_for, effort);
    let kept = KEPT.take().and_then(|kept| kept.downcast::<((Board, Effort), Table)>().ok());
    let mut kept =
        kept.filter(|kept| kept.0 == wanted).unwrap_or_else(|| Box::new((wanted, new())));
    let found = search(&mut kept.1);
    KEPT.set(Some(kept));
    found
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
