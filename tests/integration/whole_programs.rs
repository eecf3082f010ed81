//! The three whole programs: `examples/reversi.rs`, `gomoku.rs` and `easy.rs`.
//!
//! They are compiled into this test binary as modules. To run one on a real pipe, the binary
//! starts itself again with `PROGRAM_VARIABLE` set, and the test `child_process` runs the program.

#[path = "../../examples/easy.rs"]
mod easy;
#[path = "../../examples/gomoku.rs"]
mod gomoku;
#[path = "../../examples/reversi.rs"]
mod reversi;

use std::process::{self, Command};
use std::{env, fs};

use rustyline::DefaultEditor;

use crate::run::{Run, cases, finish, project, start};

const PROGRAM_VARIABLE: &str = "QIPAN_WHOLE_PROGRAM";

/// Separates the test harness's own output from the program's.
const START_MARK: &str = "<program starts>\n";

/// Each program, with the line that starts a game and a legal first move.
const PROGRAMS: [(&str, &str, &str); 3] =
    [("reversi", "\n", "3e"), ("gomoku", "\n", "3e"), ("easy", "1\n", "3e")];

/// Runs a program's `main`, or one game of it: `reversi SIZE STARTER` or `gomoku SIZE USER`.
#[test]
#[ignore = "not a test: `run` starts it as a child process"]
fn child_process() {
    let Ok(request) = env::var(PROGRAM_VARIABLE) else { return };
    print!("{START_MARK}");
    let words: Vec<&str> = request.split(' ').collect();
    match words[..] {
        ["reversi"] => reversi::main().unwrap(),
        ["gomoku"] => gomoku::main().unwrap(),
        ["easy"] => easy::main().unwrap(),
        ["reversi", size, side] => {
            let first = if side == "black" { reversi::Side::Black } else { reversi::Side::White };
            reversi::play_game(&mut DefaultEditor::new().unwrap(), size.parse().unwrap(), first);
        }
        ["gomoku", size, side] => {
            let user = if side == "black" { gomoku::Side::Black } else { gomoku::Side::White };
            gomoku::play_game(&mut DefaultEditor::new().unwrap(), size.parse().unwrap(), user);
        }
        _ => panic!("no such program: {request}"),
    }
    process::exit(0);
}

/// Pipes `input` into a program, and checks that it ends well and prints no escape code.
fn run(request: &str, input: impl AsRef<[u8]>) -> Run {
    let (_crate_name, module) = module_path!().split_once("::").unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([&format!("{module}::child_process"), "--exact", "--ignored", "--nocapture"]);
    command.env(PROGRAM_VARIABLE, request).env_remove("CLICOLOR_FORCE");
    let mut run = finish(start(&mut command, input));
    run.out = run.out.split_once(START_MARK).unwrap().1.to_owned();
    assert!(run.status == 0 && run.err.is_empty(), "{request}: {}{}", run.out, run.err);
    assert!(!run.out.contains('\x1b'), "{request}: {}", run.out);
    run
}

/// Turns `3e 4f` into one line for each move.
fn lines(moves: &str) -> String {
    moves.replace(' ', "\n") + "\n"
}

/// The English half of each line that begins with `start`, without that beginning.
fn english<'a>(run: &'a Run, start: &str) -> Vec<&'a str> {
    run.after(start).into_iter().map(|line| line.split(" / ").next().unwrap()).collect()
}

/// The game as a record: the user's moves go where the program asked for them.
fn record(run: &Run, user_moves: &str) -> String {
    let mut user_moves = user_moves.split(' ');
    let mut moves = Vec::new();
    for line in run.out.lines() {
        if line.starts_with("Your move") {
            moves.push(user_moves.next().unwrap());
        } else if line.starts_with("Pass:") {
            moves.push("pass");
        } else if let Some(rest) = line.strip_prefix("Computer plays ") {
            moves.push(rest.split(' ').next().unwrap());
        }
    }
    moves.join(" ")
}

/// Checks that the output has these parts in this order.
#[track_caller]
fn assert_in_order(run: &Run, parts: &[&str]) {
    let mut rest = run.out.as_str();
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { panic!("{part:?} in\n{}", run.out) };
        rest = after;
    }
}

// ---- All three ----

#[test]
fn each_file_stands_alone() {
    for (program, _, _) in PROGRAMS {
        let code = fs::read_to_string(project(&format!("examples/{program}.rs"))).unwrap();
        for outside in ["qipan::", "crate::", "\nmod ", "include", "cfg(test)"] {
            assert!(!code.contains(outside), "{program} has {outside}");
        }
        for import in code.lines().filter_map(|line| line.strip_prefix("use ")) {
            let library = import.split("::").next().unwrap();
            assert!(["std", "rand", "rustyline", "colored"].contains(&library), "{import}");
        }
    }
}

#[test]
fn the_end_of_input_ends_each_program_at_its_prompt() {
    for (program, begin, first_move) in PROGRAMS {
        let at_the_start = run(program, "");
        assert!(at_the_start.out.ends_with("> \n") && !at_the_start.out.contains("Your move"));

        let at_the_first_move = run(program, begin);
        assert_eq!(at_the_first_move.after("Your move").len(), 1);
        assert!(at_the_first_move.after("Computer plays").is_empty());

        // A last line with no newline is still a line.
        let after_a_move = run(program, format!("{begin}{first_move}")).clean();
        assert_eq!(after_a_move.after("Computer plays").len(), 1);
        assert!(after_a_move.out.ends_with("> \n"));
    }
}

#[test]
fn a_byte_order_mark_crlf_capitals_and_spaces_change_nothing() {
    for (program, begin, first_move) in PROGRAMS {
        let plain = run(program, format!("{begin}{first_move}\n"));
        let from_windows = format!("\u{feff}{begin} {} \n", first_move.to_uppercase());
        let from_windows = run(program, from_windows.replace('\n', "\r\n")).clean();
        // `easy` replies at random, so compare up to the reply.
        let (expected, _) = plain.out.split_once("Computer plays").unwrap();
        assert!(from_windows.out.starts_with(expected), "{}", from_windows.out);
    }
}

#[test]
fn nonsense_plays_no_square_and_is_refused_line_by_line() {
    let typed = ["", "a", "we 4rtr", "３e", "2,3", "3e3f", "-1a", "4294967299e", "三", "\x1b[2J\0"];
    let mut nonsense: Vec<Vec<u8>> = typed.iter().map(|line| line.as_bytes().to_vec()).collect();
    nonsense.push(b"18446744073709551619e".to_vec());
    nonsense.push(b"0a".to_vec());
    nonsense.push(b"3\xFFe".to_vec());
    nonsense.push(vec![b'3'; 1_000_000]);

    for (program, begin, first_move) in PROGRAMS {
        let mut input = begin.as_bytes().to_vec();
        input.extend(nonsense.join(&b'\n'));
        input.extend(format!("\n{first_move}\n").as_bytes());
        let run = run(program, input);
        assert_eq!(run.after("Error:").len(), nonsense.len(), "{}", run.out);
        assert_eq!(run.after("Computer plays").len(), 1);
        assert!(run.out.len() < 20_000);
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_cause() {
    run("reversi", "\n9a\n1i\n4d\n1a\n").refuses(&[
        "9a is off the board",
        "1i is off the board",
        "4d is occupied",
        "1a flips nothing",
    ]);
    let causes = ["21a is off the board", "1u is off the board", "20t is occupied"];
    run("gomoku", "\n21a\n1u\n20t\n20t\n").refuses(&causes);
    let causes = ["6a is off the board", "1f is off the board", "5e is occupied"];
    run("easy", "1\n6a\n1f\n5e\n5e\n").refuses(&causes);
}

#[test]
fn a_move_typed_in_place_of_enter_is_not_dropped_in_silence() {
    for program in ["reversi", "gomoku"] {
        let run = run(program, "3e\n\n").refuses(&["press Enter"]);
        assert_eq!(run.after("Your move").len(), 1);
    }
}

// ---- Reversi ----

#[test]
fn reversi_plays_every_known_game_and_names_its_winner() {
    for case in cases("reversi-classic.txt") {
        let [size, first, moves, expected, black, white] = &case[..] else { panic!("{case:?}") };
        let run = run(&format!("reversi {size} {first}"), lines(moves)).clean();
        assert_eq!(&record(&run, moves), expected);

        let lead = white.parse::<i32>().unwrap() - black.parse::<i32>().unwrap();
        let winner = match lead {
            1.. => "white wins",
            0 => "draw",
            _ => "black wins",
        };
        assert_eq!(run.only("Result:"), format!("{winner}, black {black}, white {white}"));
        assert_eq!(run.out.contains("You win"), lead > 0);
        assert_eq!(run.out.contains("You lose"), lead < 0);
    }
}

#[test]
fn reversi_goes_on_after_two_passes_and_the_computer_starts_the_second_game() {
    let cases = cases("reversi-classic.txt");
    let first_game = cases.iter().find(|case| case[3].ends_with("pass 8g pass 2a pass 1a"));
    let second_game = cases.iter().find(|case| case[0] == "8" && case[1] == "black");
    let (first_game, second_game) = (first_game.unwrap(), second_game.unwrap());

    // An empty line must not answer "Play again?", and nothing is read after the "n".
    let input = format!("\n{}\ny\n{}n\n3e\n", lines(&first_game[2]), lines(&second_game[2]));
    let run = run("reversi", input).refuses(&["y or n"]);
    let user_moves = format!("{} {}", first_game[2], second_game[2]);
    assert_eq!(record(&run, &user_moves), format!("{} {}", first_game[3], second_game[3]));
    let start = " 4|   |   |   | o | * |   |   |   |";
    assert_in_order(&run, &["REVERSI", "黑白棋", "Press Enter", start, "Your move", "Result:"]);
    assert_in_order(&run, &["Result:", "结果", "Play again?", start, "Result:", "Play again?"]);
    assert!(run.out.ends_with("(y/n) \n"));
}

// ---- Gomoku ----

#[test]
fn gomoku_plays_every_known_game_and_names_its_winner() {
    for case in cases("gomoku-classic.txt") {
        let [size, user, moves, expected, winner] = &case[..] else { panic!("{case:?}") };
        let run = run(&format!("gomoku {size} {user}"), lines(moves)).clean();
        assert_eq!(&record(&run, moves), expected);
        assert!(run.only("Result:").starts_with(winner.as_str()));
        assert_eq!(run.out.contains("You win"), winner == user);
    }
}

#[test]
fn gomoku_reports_both_last_moves_and_offers_another_game() {
    let cases = cases("gomoku-classic.txt");
    let game = cases.iter().find(|case| case[0] == "20" && case[1] == "black").unwrap();
    let run = run("gomoku", format!("\n{}是\n10j\n", lines(&game[2]))).clean();
    let empty_row = "10 ├─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┼─┤";
    assert_in_order(&run, &["GOMOKU", "五子棋", "Press Enter", empty_row, "Your move", "Result:"]);
    assert_in_order(&run, &["Play again?", empty_row, "Last moves: black 10j, white 9i"]);

    // The end of input is an answer to "Play again?" too.
    assert!(self::run("gomoku", format!("\n{}", lines(&game[2]))).out.ends_with("(y/n) \n"));
}

/// The computer's reply to the last of the user's moves.
fn gomoku_reply(size: u8, moves: &str) -> String {
    let run = run(&format!("gomoku {size} black"), lines(moves)).clean();
    let replies = english(&run, "Computer plays");
    assert_eq!(replies.len(), moves.split(' ').count());
    replies.last().unwrap().to_string()
}

#[test]
fn gomoku_counts_the_edge_as_a_closed_end() {
    // Row 1 is .oxx. and with an open edge the computer would play 1e.
    assert_eq!(gomoku_reply(5, "1c 1d"), "2c");
}

#[test]
fn gomoku_blocks_and_takes_a_gap_between_five_stones() {
    // Row 1 is xxx.xx
    assert_eq!(gomoku_reply(6, "5d 4e 1b 1f 1a 1c 1e"), "1d");
    // Row 3 is oooo.o
    assert_eq!(gomoku_reply(6, "4b 2f 4f 4c 1b 1e"), "3e");
}

#[test]
fn gomoku_plays_a_free_square_when_every_score_is_zero() {
    // Only 4a and 5b are left, and both score 0.
    assert_eq!(gomoku_reply(5, "1e 4d 5e 2e 3a 4e 5c 1c 2b 1b 1a 5a"), "4a");
}

// ---- Easy ----

#[test]
fn easy_starts_for_1_leaves_for_0_and_refuses_any_other_choice() {
    let run = run("easy", "2\n-1\n\nx\n0\n1\n").refuses(&["1 or 0"; 4]);
    assert_in_order(&run, &["EASY GOMOKU", "简易五子棋", "1. Start", "0. Leave", "Choose"]);
    assert!(!run.out.contains("Your move"));
}

#[test]
fn easy_ends_with_the_final_board_the_result_and_the_menu() {
    // Trying every square in turn ends the game, wherever the computer plays.
    let mut input = String::from("1\n");
    for row in 1..=5 {
        for column in 'a'..='e' {
            input += &format!("{row}{column}\n");
        }
    }
    for _ in 0..10 {
        let run = run("easy", format!("{input}1\n"));
        let (game, afterwards) = run.out.split_once("Result: ").unwrap();
        let rows: Vec<&str> = game.lines().filter(|line| line.ends_with('|')).collect();
        let mut board = [[' '; 5]; 5];
        for (cells, text) in board.iter_mut().zip(&rows[rows.len() - 5..]) {
            *cells = [4, 8, 12, 16, 20].map(|index| char::from(text.as_bytes()[index]));
        }
        let expected = match easy::check_winner(&board) {
            'x' => "black wins",
            'o' => "white wins",
            _ => "draw",
        };
        assert!(afterwards.starts_with(expected), "{}", run.out);
        assert!(expected != "draw" || !board.as_flattened().contains(&' '), "{}", run.out);
        assert_in_order(&run, &["Result:", "1. Start", " 1|   |   |   |   |   |", "Your move"]);
    }
}

#[test]
fn easy_finds_all_twelve_fives_for_either_side_and_no_four() {
    let indices = [0, 1, 2, 3, 4];
    let mut fives = vec![indices.map(|i| (i, i)), indices.map(|i| (i, 4 - i))];
    for line in indices {
        fives.push(indices.map(|i| (line, i)));
        fives.push(indices.map(|i| (i, line)));
    }
    for (side, other) in [('x', 'o'), ('o', 'x')] {
        for five in &fives {
            let mut board = [[' '; 5]; 5];
            for &(row, column) in five {
                board[row][column] = side;
            }
            assert_eq!(easy::check_winner(&board), side);
            for &(row, column) in five {
                let mut broken = board;
                broken[row][column] = other;
                assert_eq!(easy::check_winner(&broken), ' ');
            }
        }
    }
}

#[test]
fn easy_takes_each_free_square_equally_often_and_no_other() {
    let free = [(0, 0), (0, 1), (2, 3), (4, 4)];
    let mut start = [['x'; 5]; 5];
    for (row, column) in free {
        start[row][column] = ' ';
    }
    let mut counts = [0; 4];
    for _ in 0..4000 {
        let mut board = start;
        easy::computer_move(&mut board);
        counts[free.iter().position(|&(row, column)| board[row][column] == 'o').unwrap()] += 1;
    }
    // The program takes no seed. The margin is nine standard deviations, so chance cannot fail it.
    assert!(counts.iter().all(|count| (750..=1250).contains(count)), "{counts:?}");
}

#[test]
fn the_two_gomokus_take_a_row_and_a_column_as_numbers_too() {
    run("gomoku", "\n3 5\n3e\n21 1\n0 0\n").refuses(&[
        "3e is occupied",
        "off the board",
        "such as",
    ]);
    run("easy", "1\n3 5\n3e\n6 1\n0 0\n").refuses(&["3e is occupied", "off the board", "such as"]);
}
