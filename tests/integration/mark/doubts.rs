//! Nothing fails for what the marker's own reading, compiler or limits can explain.

use crate::mark::{Marks, mark_source};

/// A right Gomoku whose board is a grid with no labels, and whose squares count from 0.
const GAME: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
enum { SIZE = 7, PRINTED_ROWS = SIZE };
int board[SIZE][SIZE];

int run(int row, int column, int down, int right, int side) {
    row += down, column += right;
    if (row < 0 || row >= SIZE || column < 0 || column >= SIZE || board[row][column] != side) return 0;
    return 1 + run(row, column, down, right, side);
}

int wins(int row, int column, int side) {
    for (int way = 0; way < 4; way++) {
        int down = way > 0, right = way == 0 ? 1 : way - 2;
        if (run(row, column, down, right, side) + run(row, column, -down, -right, side) >= 4) return 1;
    }
    return 0; /* no five */
}

int main(void) {
    char line[80];
    int row, column, side = 1;
    /* start */
    for (int turn = 0; turn < 200; turn++) {
        for (int cell = 0; cell < PRINTED_ROWS * SIZE; cell++)
            printf(" %c%s", "+XO"[board[cell / SIZE][cell % SIZE]], (cell + 1) % SIZE ? "" : "\n");
        printf("Your move: ");
        if (!fgets(line, sizeof line, stdin)) return 0;
        if (sscanf(line, "%d %d", &row, &column) != 2) continue;
        if (row < 0 || row >= SIZE || column < 0 || column >= SIZE || board[row][column]) continue;
        board[row][column] = side;
        if (wins(row, column, side)) return puts("Five!") < 0;
        side = 3 - side;
    }
}
"#;

/// Marks the game with each first text replaced by the second.
pub(super) fn mark_changed(name: &str, changes: &[(&str, &str)]) -> Marks {
    let mut source = GAME.to_owned();
    for (old, new) in changes {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    mark_source("gomoku", name, &source)
}

#[test]
fn the_edges_of_a_grid_are_not_taken_for_its_frame() {
    let marks = mark_changed("grid.c", &[]).passes();
    assert!(marks.out.contains("Played on 7x7"), "{}", marks.out);
}

#[test]
fn a_square_may_be_on_a_board_that_is_printed_with_a_row_too_few() {
    let marks = mark_changed("short.c", &[("ROWS = SIZE", "ROWS = SIZE - 1")]);
    assert!(marks.line("Illegal moves").contains("may be on the board"), "{}", marks.out);
    assert!(!marks.out.contains(": fail"), "{}", marks.out);
}

#[test]
fn a_fault_that_depends_on_a_missing_return_is_unknown() {
    // The function's last call leaves a value where its own would be.
    let marks = mark_changed(
        "no_return.c",
        &[("return 0; /* no five */", "atoi(row == 5 ? \"1\" : \"0\");")],
    );
    let reason = "unknown, a function ends with no return";
    assert!(marks.line("Rules").starts_with(reason), "{}", marks.out);
}

#[test]
fn a_program_may_print_a_whole_game_after_the_end_of_input() {
    let keeps_going = "{ printf(\"%300s\\n\", \"\"); continue; }";
    mark_changed("counted.c", &[("stdin)) return 0;", &format!("stdin)) {keeps_going}"))]).passes();
}

#[test]
fn the_clock_neither_draws_lots_nor_keeps_the_marker_waiting() {
    let delay =
        "void delay(int seconds) { time_t end = time(0) + seconds; while (time(0) < end); }";
    let start = "delay(100); srand(time(0)); if (rand() != LOT) return 0;";
    let lot = 1_700_000_000_u32.wrapping_mul(214_013).wrapping_add(2_531_011) >> 16 & 0x7fff;
    let top = format!("enum {{ LOT = {lot} }}; {delay} int main");
    mark_changed("clock.c", &[("int main", &top), ("/* start */", start)]).passes();
}

#[test]
fn a_stone_that_the_program_puts_in_the_centre_is_not_played_on() {
    mark_changed("centre.c", &[("SIZE = 7", "SIZE = 9"), ("/* start */", "board[4][4] = 2;")])
        .passes();
}

#[test]
fn the_first_colour_may_differ_from_run_to_run() {
    let include = "#include <unistd.h>\n#include <time.h>";
    let lot = "side += (getpid() * 2654435761u >> 16) % 2;";
    mark_changed("lots.c", &[("#include <time.h>", include), ("/* start */", lot)]).passes();
}

#[test]
fn a_saved_game_that_is_not_there_does_not_crash_the_start() {
    let start =
        r#"FILE *saved = fopen("saved.txt", "r"); fscanf(saved, "%d", &row); fclose(saved);"#;
    mark_changed("no_save.c", &[("/* start */", start)]).passes();
}

#[test]
fn mistakes_are_tried_away_from_the_squares_that_crash() {
    let put = "board[row][column] = side;";
    let crash = format!("if (row > 2 and row < 5 and column > 1) abort(); {put}");
    mark_changed("bad_squares.c", &[(put, &crash)]).fails(["crashes", "", "", ""]);
}

#[test]
fn a_test_for_row_0_alone_is_not_enough() {
    let read = "!= 2) continue;";
    let from_one = format!("{read} if (row < 0) abort(); row--, column--;");
    mark_changed("negative.c", &[(read, &from_one)]).fails(["", "\"-1 ", "", ""]);
}

#[test]
fn a_line_above_a_board_with_no_labels_is_not_its_first_row() {
    let first_cell = "for (int cell = 0;";
    let heading = format!(r#"if (turn > 6) puts(" + + + + 1 2 3"); {first_cell}"#);
    mark_changed("heading.c", &[(first_cell, &heading)]).passes();
}

#[test]
fn a_board_of_thirty_rows_is_played() {
    let marks =
        mark_changed("thirty.c", &[("SIZE = 7", "SIZE = 30"), ("turn < 200", "1")]).passes();
    assert!(marks.out.contains("Played on 30x30"), "{}", marks.out);
}

#[test]
fn lines_of_text_under_a_blank_board_are_not_taken_for_broken_rows() {
    let row = r#"printf(" %c%s", "+XO"[board[cell / SIZE][cell % SIZE]], (cell + 1) % SIZE ? "" : "\n");"#;
    let framed_row = r#"printf("%s %c %s", cell % SIZE ? "" : "|", " XO"[board[cell / SIZE][cell % SIZE]],
        (cell + 1) % SIZE ? "" : "|\n");
        puts("Black is X.\nWhite is O.\nFive win.\nType a row,\nthen a column.");"#;
    mark_changed("blank.c", &[(row, framed_row)]).passes();
}
