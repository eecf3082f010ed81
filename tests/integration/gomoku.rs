//! The three Gomoku programs, their faults, and mistakes that other programs have shipped.

use qipan::gomoku::Gomoku;
use qipan::{Game, Outcome, Side, Square};

use crate::run::{cases, qipan};

#[test]
fn the_classic_opponent_plays_the_known_games() {
    for case in cases("gomoku-classic.txt") {
        let [size, colour, moves, record, winner] = &case[..] else { panic!("{case:?}") };
        let script = moves.replace(' ', "\n") + "\nrecord\n";
        let run = qipan(&format!("gomoku --quiet --size {size} --play {colour}"), script).clean();
        assert_eq!(run.only("Record:"), record);
        assert!(run.only("Result:").starts_with(winner.as_str()));
    }
}

#[test]
fn every_five_wins_whichever_stone_comes_last_even_at_edges_and_corners() {
    const SIZE: i32 = 7;
    let mut fives = 0;
    for start in 0..SIZE * SIZE {
        for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            let points =
                (0..5).map(|step| (start / SIZE + step * down, start % SIZE + step * right));
            let on_board = points
                .filter(|(row, column)| (0..SIZE).contains(row) && (0..SIZE).contains(column));
            let mut five: Vec<Square> =
                on_board.map(|(row, column)| Square::new(row as u8, column as u8)).collect();
            for _ in 0..if five.len() == 5 { 5 } else { 0 } {
                five.rotate_left(1);
                let mut game = Gomoku::new(SIZE as usize).unwrap();
                for &stone in &five[..4] {
                    game.play(stone).unwrap();
                    game.play(game.moves().into_iter().find(|free| !five.contains(free)).unwrap())
                        .unwrap();
                }
                assert_eq!(game.outcome(), None);
                game.play(five[4]).unwrap();
                assert_eq!(game.outcome(), Some(Outcome::Win(Side::Black)), "{five:?}");
                fives += 1;
            }
        }
    }
    assert_eq!(fives, 5 * (2 * 21 + 2 * 9));
}

#[test]
fn a_line_does_not_run_on_past_the_edge() {
    let run = qipan("duel --quiet", "position ...xx/xx.../...../...../oo.oo black\n2c\n").clean();
    assert!(run.after("Result:").is_empty());
}

const THREE_AND_TWO: &str = "......./xxx.xx./......./..oo.../......./o....../o.....o";

#[test]
fn joining_three_and_two_wins_and_the_whole_line_is_marked() {
    let run = qipan("gomoku", format!("position {THREE_AND_TWO} black\n2d\n")).clean();
    assert_eq!(run.only("Result:"), "black wins, 6 in a row from 2a to 2f");
    assert!(run.out.contains(" 2| X | X | X | X | X | X |   |"));
}

#[test]
fn the_computer_takes_and_blocks_a_join_of_three_and_two() {
    for level in ["classic", "hard", "expert --time 0.01"] {
        for (user, computer) in [("black", "white"), ("white", "black")] {
            let script = format!("position {THREE_AND_TWO} {computer}\n");
            let run = qipan(&format!("gomoku --quiet --play {user} --level {level}"), script);
            assert_eq!(run.after("Computer plays").last(), Some(&"2d"), "{level} as {computer}");
        }
    }
}

#[test]
fn the_edge_is_a_closed_end() {
    let run = qipan("duel --quiet", "position xx.../...../...../...../..... black\nexplain 1c\n");
    assert!(run.out.contains("2 in a row, 1 open"), "{}", run.out);
}

#[test]
fn a_full_board_draws_unless_its_last_stone_wins() {
    let drawn = qipan("easy --quiet", "position xxoox/ooxxo/xxoox/ooxxo/xxoo. black\n5e\n");
    assert_eq!(drawn.only("Result:"), "draw, the board is full");
    let won = qipan("easy --quiet", "position xxoox/ooxxo/xxoox/ooxoo/xxxx. black\n5e\n");
    assert!(won.only("Result:").starts_with("black wins"));
}

#[test]
fn the_classic_opponent_never_replays_a_taken_cell() {
    // The only free cell touches runs of two with no open end, so it scores 0.
    let run = qipan("gomoku --quiet", "position .xxoo/xxoox/xoxxo/oxoox/xooxo white\n").clean();
    assert_eq!(run.only("Computer plays"), "1a");
}

#[test]
fn undo_leaves_no_stone_behind_and_redo_doubles_none() {
    let run = qipan(
        "gomoku --quiet",
        "10j\nposition\n11k\nposition\nundo\nposition\nredo\nposition\nundo\n11k\nposition\n",
    )
    .clean();
    let seen = run.after("Position:");
    assert_eq!([seen[2], seen[3], seen[4]], [seen[0], seen[1], seen[1]]);
    assert_eq!(seen[1].matches(['x', 'o']).count(), 4);
}

#[test]
fn nonsense_plays_no_square() {
    let script = "a\n３\nwe 4rtr\n4294967298 2\n0 0\n6a\n7\nrecord\n2,3\nrecord\n";
    let run = qipan("easy --quiet --play both", script);
    let run = run.refuses(&[
        "not a square",
        "not a square",
        "not a square",
        "rows are 1-5",
        "--zero-based",
        "columns a-e",
        "not a square",
    ]);
    assert_eq!(run.after("Record:"), ["", "2c"]);
}

#[test]
fn the_originals_scripts_run_unchanged() {
    let run = qipan("easy --zero-based", "1\n0 0\nrecord\nresign\n1\nrecord\nresign\n0\nrecord\n")
        .clean();
    assert!(run.out.contains("    0   1   2   3   4\n  +---+---+---+---+---+\n 0| x |"));
    assert!(matches!(run.after("Record:")[..], [first, ""] if first.starts_with("0,0 ")));
    assert!(qipan("easy", "0\nrecord\n").clean().after("Record:").is_empty());
}

#[test]
fn the_random_mover_takes_each_free_cell_about_equally_often() {
    let run = qipan("easy --quiet", "3c\nnew\n".repeat(4800)).clean();
    let mut counts = std::collections::BTreeMap::new();
    run.after("Computer plays")
        .into_iter()
        .for_each(|square| *counts.entry(square).or_insert(0) += 1);
    assert_eq!(counts.len(), 24);
    assert!(counts.values().all(|count| (150..250).contains(count)), "{counts:?}");
}

#[test]
fn every_style_keeps_its_columns_under_their_labels() {
    for style in ["grid", "compact", "lines"] {
        for (numbering, square, label) in [("", "12l", "l"), ("--zero-based", "11 11", "11")] {
            let run = qipan(
                &format!("duel --quiet --size 12 --style {style} {numbering}"),
                format!("{square}\nboard\n"),
            )
            .clean();
            let lines: Vec<&str> = run.out.lines().skip(2).collect();
            let stone =
                lines.iter().find_map(|line| line.chars().position(|c| c == 'x' || c == '●'));
            assert!(lines[0].ends_with(label));
            assert_eq!(stone, Some(lines[0].len() - 1), "{}", run.out);
        }
    }
}

#[test]
fn counting_from_0_takes_the_originals_letters_where_both_numbers_are_letters() {
    let run = qipan("gomoku --zero-based --play both", "a b\nJ,A\n3 e\nk a\nab\nrecord\n");
    let run = run.refuses(&["off the board", "not a square"]);
    assert_eq!(run.only("Record:"), "10,11 19,10 3,4");
    qipan("gomoku", "a b\n").refuses(&["not a square"]);
}

#[test]
fn another_games_command_gets_no_error_of_that_game() {
    let run = qipan("gomoku", "swap\nedit\nscore\n");
    let run = run.refuses(&["not a square or a command", "type a move such as", "is for Reversi"]);
    assert!(!run.out.contains("Junqi") && !run.out.contains("swap A B"));
}
