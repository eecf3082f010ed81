//! Programs that are played with a cursor, or that ask questions first, need no flags.

use crate::mark::{Marks, mark_source};

/// Gomoku behind a name, a menu of single keys and a size. Its stones are double-width, and are
/// placed by column. The lines before this text define the keys.
const CURSOR_GAME: &str = r#"
#include <conio.h>
#include <stdio.h>
int board[30][30], size;

int count(int row, int column, int down, int right) {
    int side = board[row][column], stones = 0;
    while (board[row += down][column += right] == side) stones++;
    return stones;
}

int main(void) {
    char name[80];
    int key, row = 2, column = 3, side = 1;
    printf("Your name: ");
    scanf("%79s", name);
    do {
        printf("1. Quit\n2. Help\n3. New game\n");
        if ((key = getch()) == '1') return 0;
    } while (key != '3');
    printf("Board size (5-6): ");
    if (scanf("%d", &size) != 1 || size < 5 || size > 6) return 0;
    while (getchar() != '\n') {}

    printf("\033[H\033[2J");
    for (int cell = 1; cell <= size * size; cell++) printf(cell % size ? "┼" : "┼\n");
    for (;;) {
        printf("\033[%d;%dH", row, 2 * column - 1);
        key = getch();
        if (key == UP && row > 1) row--;
        if (key == DOWN && row < size) row++;
        if (key == LEFT && column > 1) column--;
        if (key == RIGHT && column < size) column++;
        if (key != PLACE || board[row][column]) continue;
        board[row][column] = side;
        printf(side == 1 ? "●" : "○");
        printf("\033[9;1H");
        for (int way = 0; way < 4; way++) {
            int down = way > 0, right = way == 0 ? 1 : way - 2;
            if (count(row, column, down, right) + count(row, column, -down, -right) >= 4) return 0;
        }
        side = 3 - side;
    }
}
"#;

const ARROW_KEYS: &str = "UP = 72, DOWN = 80, LEFT = 75, RIGHT = 77, PLACE = 32";

fn mark_cursor_game(name: &str, keys: &str, source: &str) -> Marks {
    mark_source("gomoku", name, &format!("enum {{ {keys} }};{source}"))
}

#[test]
fn a_cursor_is_steered_after_a_name_a_menu_and_a_size() {
    for (name, keys, how) in [
        ("arrows.c", ARROW_KEYS, "the arrows and Space"),
        ("wasd.c", "UP = 'w', DOWN = 's', LEFT = 'a', RIGHT = 'd', PLACE = 13", "WASD and Enter"),
    ] {
        let marks = mark_cursor_game(name, keys, CURSOR_GAME);
        assert!(marks.out.contains(how), "{}{}", marks.out, marks.err);
        assert!(marks.out.contains(r#"starts after "Ann" "3" "6""#), "{}", marks.out);
        assert!(marks.line("Rules").starts_with("pass, "), "{}", marks.out);
        assert!(marks.line("Illegal moves").starts_with("pass, "), "{}", marks.out);
    }
}

#[test]
fn a_cursor_may_leave_the_board_only_if_no_stone_is_taken_there() {
    let leaves = CURSOR_GAME.replace("DOWN && row < size", "DOWN && row <= size");
    let marks = mark_cursor_game("leaves.c", ARROW_KEYS, &leaves);
    assert!(
        marks.line("Illegal moves").contains("past the edge is not on the board"),
        "{}",
        marks.out
    );

    let refuses = leaves.replace("key != PLACE", "key != PLACE || row > size");
    let wraps = CURSOR_GAME.replace("DOWN && row < size) row++", "DOWN) row = row % size + 1");
    for (name, source) in [("refuses.c", refuses), ("wraps.c", wraps)] {
        let marks = mark_cursor_game(name, ARROW_KEYS, &source);
        assert!(marks.line("Illegal moves").starts_with("pass, "), "{}", marks.out);
    }
}

#[test]
fn a_mark_on_the_square_where_the_cursor_starts_is_no_stone() {
    let marked = r#"printf("\033[2;5H※"); for (;;) {"#;
    let marks = mark_cursor_game("star.c", ARROW_KEYS, &CURSOR_GAME.replace("for (;;) {", marked));
    assert!(marks.line("Rules").starts_with("pass, every five won"), "{}", marks.out);
}

#[test]
fn a_drawn_cursor_may_look_like_the_grid_and_hide_its_corner() {
    let draw = r#"printf("\033[H");
        for (int cell = 0; cell < size * size; cell++) {
            int stone = board[1 + cell / size][1 + cell % size];
            int is_cursor = cell == (row - 1) * size + column - 1;
            printf(is_cursor ? "+" : stone == 1 ? "X" : stone == 2 ? "O" : cell ? "┼" : "┌");
            printf((cell + 1) % size ? " " : "\n");
        }"#;
    let source = CURSOR_GAME
        .replace("row = 2, column = 3", "row = 1, column = 1")
        .replace(r#"printf("\033[%d;%dH", row, 2 * column - 1);"#, draw)
        .replace(r#"printf(cell % size ? "┼" : "┼\n");"#, "{}")
        .replace(r#"printf(side == 1 ? "●" : "○");"#, "")
        .replace(r#"printf("\033[9;1H");"#, "");
    let marks = mark_cursor_game("plus.c", ARROW_KEYS, &source);
    assert!(marks.line("Rules").starts_with("pass, "), "{}", marks.out);
}

#[test]
fn a_cursor_that_slides_off_a_stone_is_not_failed_for_it() {
    let refusal = "if (key != PLACE || board[row][column]) continue;";
    let slide = r#"
        if (key != PLACE) continue;
        while (board[row][column]) column = column % size + 1;
        printf("\033[%d;%dH", row, 2 * column - 1);"#;
    let marks = mark_cursor_game("sliding.c", ARROW_KEYS, &CURSOR_GAME.replace(refusal, slide));
    assert!(marks.line("Illegal moves").starts_with("unknown, its cursor may"), "{}", marks.out);
}

#[test]
fn a_cursor_that_jumps_over_stones_is_not_failed_for_it() {
    let step = "if (key == RIGHT && column < size) column++;";
    let jump =
        format!("{step} while (key == RIGHT && column < size && board[row][column]) column++;");
    let marks = mark_cursor_game("jumping.c", ARROW_KEYS, &CURSOR_GAME.replace(step, &jump));
    assert!(marks.line("Rules").starts_with("unknown, its cursor does not"), "{}", marks.out);
    assert!(!marks.out.contains(": fail"), "{}", marks.out);
}

#[test]
fn a_cursor_that_skips_stones_is_steered_round_them() {
    let first_step = "if (key == UP && row > 1) row--;";
    let skip = r#"
        int down = (key == DOWN) - (key == UP), right = (key == RIGHT) - (key == LEFT);
        while (down + right && board[row + down][column + right]) row += down, column += right;"#;
    let source = CURSOR_GAME.replace(first_step, &format!("{skip} {first_step}"));
    let marks = mark_cursor_game("skipping.c", ARROW_KEYS, &source.replace(">= 4", ">= 5"));
    assert!(marks.line("Rules").contains("do not win"), "{}", marks.out);
    assert!(marks.line("Illegal moves").starts_with("pass, "), "{}", marks.out);
}

#[test]
fn a_stone_that_is_steered_to_may_have_to_be_confirmed() {
    let refusal = "if (key != PLACE || board[row][column]) continue;";
    let source = CURSOR_GAME.replace(refusal, &format!("{refusal} if (getch() != 'y') continue;"));
    let marks = mark_cursor_game("confirmed.c", ARROW_KEYS, &source);
    assert!(marks.out.contains("the arrows and Space, then y"), "{}", marks.out);
    assert!(marks.line("Rules").starts_with("pass, "), "{}", marks.out);
}

#[test]
fn each_side_may_have_a_key_of_its_own() {
    let source = CURSOR_GAME.replace("key != PLACE", "key != (side == 1 ? 'j' : 'k')");
    let marks = mark_cursor_game("two_keys.c", ARROW_KEYS, &source);
    let how = "the arrows and j, and by the second player with the arrows and k";
    assert!(marks.out.contains(how), "{}", marks.out);
    assert!(marks.line("Rules").starts_with("pass, "), "{}", marks.out);
}

/// A right Reversi, whose cursor hides its square and starts in the corner.
const CURSOR_REVERSI: &str = r#"
import msvcrt
N = 6
board = {(2, 2): "O", (3, 3): "O", (2, 3): "X", (3, 2): "X"}
squares = [(r, c) for r in range(N) for c in range(N)]
steps = {"w": (-1, 0), "s": (1, 0), "a": (0, -1), "d": (0, 1)}
cursor, side, other = (0, 0), "X", "O"

def flips(at, side):
    if at in board:
        return []
    found = []
    for down in (-1, 0, 1):
        for right in (-1, 0, 1):
            line, next = [], (at[0] + down, at[1] + right)
            while board.get(next, side) != side:
                line, next = line + [next], (next[0] + down, next[1] + right)
            found += line if next in board else []
    return found

while any(flips(at, side) for at in squares):
    print("\033[H\033[2J", end="")
    for r in range(N):
        print(*("@" if (r, c) == cursor else board.get((r, c), ".") for c in range(N)))
    key = msvcrt.getwch()
    if key in steps:
        cursor = tuple((a + b) % N for a, b in zip(cursor, steps[key]))
    elif key == " " and flips(cursor, side):
        board.update(dict.fromkeys(flips(cursor, side) + [cursor], side))
        if any(flips(at, other) for at in squares):
            side, other = other, side
        # after a move
"#;

#[test]
fn a_reversi_is_not_failed_for_where_its_cursor_goes() {
    let marks = mark_source("reversi", "cursor.py", CURSOR_REVERSI);
    assert!(marks.line("Rules").starts_with("pass, "), "{}{}", marks.out, marks.err);

    let jump = "if len(board) == 14: cursor = (0, 0)";
    let marks = mark_source("reversi", "jump.py", &CURSOR_REVERSI.replace("# after a move", jump));
    assert!(marks.line("Rules").starts_with("unknown, its cursor"), "{}", marks.out);
    assert!(!marks.out.contains(": fail"), "{}", marks.out);
}

#[test]
fn a_reversi_with_a_cursor_fails_if_it_hangs_in_its_first_moves() {
    let hang = "while len(board) == 7: pass";
    let marks = mark_source("reversi", "hang.py", &CURSOR_REVERSI.replace("# after a move", hang));
    assert!(marks.line("Rules").starts_with("fail, "), "{}", marks.out);
    assert!(
        marks.line("Rules").contains("hangs") && marks.out.contains("  Input: "),
        "{}",
        marks.out
    );
}

#[test]
fn the_stand_in_for_pythons_getch_does_not_crash_at_the_end_of_input() {
    let source = "import msvcrt\nprint('Press a key')\nwhile True:\n    msvcrt.getch()\n";
    let marks = mark_source("reversi", "keys.py", source);
    assert!(marks.line("End of input").starts_with("unknown, "), "{}", marks.out);
}

/// It reads two characters at a time, so after `abc` it is one character out of step for good.
const TWO_CHARACTER_GAME: &str = r#"
#include <stdio.h>
int main(void) {
    char board[9][9] = {0}, side = 'X', letter, digit;
    for (;;) {
        printf("  A B C D E F G H I");
        for (int cell = 0; cell < 81; cell++) {
            char stone = board[cell / 9][cell % 9];
            if (cell % 9 == 0) printf("\n%d", cell / 9 + 1);
            printf(" %c", stone ? stone : '.');
        }
        printf("\nMove: ");
        if (scanf(" %c %c", &letter, &digit) != 2) return 0;
        int row = digit - '1', column = letter - 'A';
        if (row < 0 || row > 8 || column < 0 || column > 8 || board[row][column]) continue;
        board[row][column] = side;
        side = side == 'X' ? 'O' : 'X';
    }
}
"#;

#[test]
fn junk_that_spoils_every_later_move_fails() {
    let marks = mark_source("gomoku", "two_characters.c", TWO_CHARACTER_GAME);
    assert!(marks.line("Bad input").starts_with("fail, "), "{}", marks.out);
    assert!(marks.line("Bad input").contains("abc"), "{}", marks.out);
}

/// A game that refuses every illegal move, since it reads `E10` whole.
fn whole_number_game() -> String {
    TWO_CHARACTER_GAME.replace(" %c %c", " %c %hhd").replace("digit - '1'", "digit - 1")
}

#[test]
fn a_question_between_moves_is_answered() {
    let last_step = "side = side == 'X' ? 'O' : 'X';";
    let question = r#"
        if (side == 'X') printf("1 to go on: "), scanf(" %c", &digit);
        if (side == 'X' && digit != '1') return 0;"#;
    let source = whole_number_game().replace(last_step, &format!("{last_step}{question}"));
    let marks = mark_source("gomoku", "question.c", &source);
    assert!(marks.out.contains(r#""1 to go on:" is answered "1""#), "{}", marks.out);
    assert!(marks.line("Illegal moves").starts_with("pass, "), "{}", marks.out);
}

#[test]
fn a_mistake_is_tried_by_the_first_player_too() {
    let source = whole_number_game()
        .replace("if (row < 0", "if (side == 'X' && column == 9) *(char *)0 = 0; if (row < 0");
    let marks = mark_source("gomoku", "first_player.c", &source);
    assert!(marks.line("Illegal moves").contains("crashes"), "{}", marks.out);
}

#[test]
fn a_source_that_was_converted_from_gbk_gets_its_strings_in_gbk() {
    let in_two_bytes = r#"printf("%.2s", !stone ? "┼" : stone == 'X' ? "●" : "○");"#;
    let source =
        whole_number_game().replace(r#"printf(" %c", stone ? stone : '.');"#, in_two_bytes);
    let marks = mark_source("gomoku", "converted.c", &source);
    assert!(marks.line("Illegal moves").starts_with("pass, "), "{}{}", marks.out, marks.err);
}

#[test]
fn a_program_with_no_game_passes_nothing() {
    let marks = mark_source(
        "reversi",
        "no_game.c",
        "#include <stdio.h>\nint main(void) { puts(\"hello\"); getchar(); }",
    );
    assert!(marks.line("End of input").starts_with("unknown, "), "{}", marks.out);
    assert!(!marks.out.contains(": pass"), "{}", marks.out);
}
