//! Gomoku against a computer that blocks every five that is simply built.

use crate::mark::Marks;
use crate::mark::doubts::mark_changed;

/// A computer that scores each square by the lines that either side would have through it.
const COMPUTER: &str = r#"
void choose(int *best_row, int *best_column) {
    int best = -1;
    for (int cell = 0; cell < SIZE * SIZE; cell++) {
        int row = cell / SIZE, column = cell % SIZE, score = 0;
        for (int way = 0; way < 8; way++) {
            int down = way % 4 > 0, right = way % 4 == 0 ? 1 : way % 4 - 2, side = 1 + way / 4;
            int length = run(row, column, down, right, side) + run(row, column, -down, -right, side);
            score += (4 + side) << 3 * length;
        }
        if (!board[row][column] && score > best) best = score, *best_row = row, *best_column = column;
    }
}

int is_five(int row, int column, int down, int right, int side) {
    int end_row = row + 4 * down, end_column = column + 4 * right;
    if (end_row >= SIZE || end_column < 0 || end_column >= SIZE) return 0;
    for (int step = 0; step < 5; step++)
        if (board[row + step * down][column + step * right] != side) return 0;
    return 1;
}

int has_five(int side) {
    for (int cell = 0; cell < SIZE * SIZE; cell++)
        for (int way = 0; way < 4; way++)
            if (is_five(cell / SIZE, cell % SIZE, way > 0, way == 0 ? 1 : way - 2, side)) return 1;
    return 0;
}

int main"#;

const REPLY: &str = r#"
    if (has_five(1)) return puts("You win.") < 0;
    choose(&row, &column);
    board[row][column] = 2;
    if (has_five(2)) return puts("I win.") < 0;
    continue;"#;

/// Marks the game against that computer, with some `faults` written into it.
fn mark_with_computer(name: &str, faults: &[(&str, &str)]) -> Marks {
    let end_of_turn = r#"if (wins(row, column, side)) return puts("Five!") < 0;"#;
    let changes = [("SIZE = 7", "SIZE = 11"), ("int main", COMPUTER), (end_of_turn, REPLY)];
    mark_changed(name, &[&changes, faults].concat())
}

#[test]
fn a_right_game_against_a_computer_that_blocks_passes() {
    mark_with_computer("blocks.c", &[]).passes();
}

#[test]
fn a_scan_that_stops_short_of_one_edge_fails() {
    for (name, right, wrong) in [
        ("short_below.c", "end_row >= SIZE", "end_row + down >= SIZE"),
        ("short_left.c", "end_column < 0", "end_column + (right < 0) * right < 0"),
        ("short_right.c", "end_column >= SIZE", "end_column + (right > 0) >= SIZE"),
    ] {
        mark_with_computer(name, &[(right, wrong)]).fails(["stops short of the edge", "", "", ""]);
    }
}

#[test]
fn a_line_that_runs_on_into_the_next_row_fails() {
    let fault = ("end_column >= SIZE", "end_row * SIZE + end_column >= SIZE * SIZE");
    mark_with_computer("runs_on.c", &[fault]).fails(["no five", "", "", ""]);
}

#[test]
fn a_slow_computer_is_never_failed_for_what_only_its_optimised_build_does() {
    let thinks = r#"int best = -1;
#ifdef __OPTIMIZE__
        abort();
#endif
        static int moves;
        if (moves++ == 2) for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 5;) {}"#;
    let marks = mark_with_computer(
        "slow.c",
        &[("int best = -1;", thinks), ("end_row >= SIZE", "end_row >= 5")],
    );
    marks.fails(["do not win", "", "", ""]);
}
