//! `qipan engine`, as a GUI or a tournament manager meets it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use qipan::Dice;

/// Eight moves after which black, who is to move, must pass.
const BLACK_MUST_PASS: &str =
    "play b d3\nplay w c3\nplay b b3\nplay w b2\nplay b f5\nplay w a3\nplay b a1\nplay w c1\n";

fn start(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qipan"));
    command.arg("engine").args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// All that an engine writes in answer to `input`.
fn talk(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let mut engine = start(arguments);
    let (mut pipe, input) = (engine.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || pipe.write_all(&input));
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The replies to some GTP commands, after the `setup` commands have succeeded.
fn gtp(setup: &str, commands: &str) -> Vec<String> {
    let text = talk("gtp --level classic", format!("{setup}{commands}"));
    assert!(text.ends_with("\n\n"));
    let mut replies = text.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned());
    assert!(replies.by_ref().take(setup.lines().count()).all(|reply| reply == "="), "{text}");
    replies.collect()
}

fn gomocup(commands: &str) -> Vec<String> {
    talk("gomocup --level classic", commands).lines().map(String::from).collect()
}

#[test]
fn gtp_takes_ids_comments_tabs_and_control_characters() {
    let input = "# hello\n\n  \r\n7\tna\u{1}me # who?\r\n8 dance\n9\nprotocol_version";
    assert_eq!(
        talk("gtp", input),
        "=7 qipan\n\n?8 unknown command\n\n?9 unknown command\n\n= 2\n\n"
    );
}

#[test]
fn gtp_knows_every_command_that_it_lists_and_all_that_are_required() {
    let list = gtp("", "list_commands\n").remove(0);
    let listed: Vec<&str> = list.trim_start_matches("= ").lines().collect();
    let required = "protocol_version name version known_command list_commands quit \
                    boardsize clear_board komi play genmove";
    assert!(required.split(' ').all(|name| listed.contains(&name)));
    for name in listed {
        let replies = gtp("", &format!("known_command {name}\n{name}\n"));
        assert!(replies[0] == "= true" && replies[1] != "? unknown command", "{name}");
    }
    assert_eq!(gtp("", "known_command dance\nquit\nname\n"), ["= false", "="]);
}

#[test]
fn gtp_refuses_with_the_words_of_the_specification() {
    for (command, refusal) in [
        ("boardsize 19", "? unacceptable size"),
        ("boardsize eight", "? syntax error"),
        ("play black a1", "? illegal move"),
        ("play black k9", "? illegal move"),
        ("play white f5", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play blue f5", "? syntax error"),
        ("play black", "? syntax error"),
        ("genmove white", "? the other side is to move"),
        ("komi much", "? syntax error"),
        ("time_left black NaN 0", "? syntax error"),
        ("undo", "? cannot undo"),
        ("final_score", "? cannot score"),
        ("set_game Go", "? unsupported game"),
    ] {
        assert_eq!(gtp("", &format!("{command}\nplay B F5\n")), [refusal, "="], "{command}");
    }
}

#[test]
fn gtp_draws_the_board_with_row_1_on_top() {
    let setup = "set_game Othello\nboardsize 4\nclear_board\nkomi 6.5\nplay black b1\n";
    let board = "= \n  a b c d\n1 . * . .\n2 . * * .\n3 . * o .\n4 . . . .";
    assert_eq!(gtp(setup, "showboard\nreg_genmove w\nshowboard\n"), [board, "= a1", board]);
}

#[test]
fn gtp_takes_a_pass_spelt_out_or_left_out() {
    let left_out = gtp(BLACK_MUST_PASS, "play w e3\nshowboard\n");
    assert_eq!(gtp(BLACK_MUST_PASS, "play b PASS\nplay w e3\nshowboard\n")[1..], left_out);
    let asked = gtp(BLACK_MUST_PASS, "genmove b\nplay w e3\nshowboard\n");
    assert_eq!((&asked[0][..], &asked[1..]), ("= pass", &left_out[..]));
}

#[test]
fn gtp_undo_counts_a_pass_only_if_it_was_spelt_out() {
    let before = gtp(BLACK_MUST_PASS, "showboard\n").pop();
    for commands in ["play w e3\nundo\n", "play b pass\ngenmove w\nundo\nundo\n"] {
        assert_eq!(gtp(BLACK_MUST_PASS, &format!("{commands}showboard\n")).pop(), before);
    }
}

#[test]
fn gtp_gives_the_empty_squares_to_the_winner() {
    let wipe_out = "play b e6\nplay w f4\nplay b e3\nplay w f6\nplay b g5\n\
                    play w d6\nplay b e7\nplay w f5\nplay b c5\n";
    assert_eq!(
        gtp(wipe_out, "final_score\ngenmove w\ngenmove b\n"),
        ["= B+64", "= pass", "= pass"]
    );
}

#[test]
fn gomocup_squares_are_column_then_row_and_stones_come_in_any_order() {
    // Its own four stand in column 2, and the opponent's four in column 5.
    let board =
        "BOARD\r\n5,0,2\r\n5,1,2\r\n2,3,1\r\n2,1,1\r\n5,2,2\r\n2,0,1\r\n5,3,2\r\n2,2,1\r\nDONE\r\n";
    let replies = gomocup(&format!("START 9\r\n{board}TURN 5,4\r\n"));
    assert_eq!(replies, ["OK", "2,4", "ERROR the game is over"]);
}

#[test]
fn gomocup_takes_back_and_restarts() {
    let replies = gomocup(
        "start 20\nINFO timeout_turn 0\nINFO folder C:\\a b\nBEGIN\nTURN 10,10\nTAKEBACK 10,10\n\
         TAKEBACK 10,10\nTURN 0,0\nRESTART\nBEGIN\nRECTSTART 7,7\nBEGIN\nEND\nABOUT\n",
    );
    let (occupied, empty) = ("ERROR that square is occupied", "ERROR that square is empty");
    assert_eq!(replies, ["OK", "10,10", occupied, "OK", empty, "1,0", "OK", "10,10", "OK", "3,3"]);
}

#[test]
fn gomocup_answers_each_bad_command_once_and_carries_on() {
    for (command, first_word) in [
        ("START 4", "ERROR"),
        ("START 27", "ERROR"),
        ("RECTSTART 30,20", "ERROR"),
        ("TURN 9,0", "ERROR"),
        ("TURN 256,-1", "ERROR"),
        ("BOARD\n1,1,3\n2,2,1\nDONE", "ERROR"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "ERROR"),
        ("SWAP2BOARD\n1,1\nDONE", "UNKNOWN"),
        ("DANCE", "UNKNOWN"),
    ] {
        let replies = gomocup(&format!("START 9\n{command}\nBEGIN\n"));
        assert!(replies[1].starts_with(first_word) && replies[2..] == ["4,4"], "{replies:?}");
    }
    assert_eq!(gomocup("BEGIN\n"), ["ERROR START must come first"]);
}

#[test]
fn gomocup_refuses_an_unknown_rule_when_it_is_asked_to_move() {
    for (rule, refusal) in [
        ("2", "ERROR a continuous game (rule 2) is not played"),
        ("3", "ERROR a continuous game (rule 2) is not played"),
        ("6", "ERROR a continuous game (rule 2) is not played"),
        ("8", "ERROR Caro (rule 8) is not played"),
        ("9", "ERROR Caro (rule 8) is not played"),
        ("20", "ERROR the rule must be a sum of 1, 2, 4 and 8"),
        ("-4", "ERROR the rule must be a sum of 1, 2, 4 and 8"),
        ("renju", "ERROR the rule must be a sum of 1, 2, 4 and 8"),
    ] {
        let replies = gomocup(&format!("INFO rule {rule}\nSTART 15\nBEGIN\nINFO rule 0\nBEGIN\n"));
        assert_eq!(replies, ["OK", refusal, "7,7"]);
    }
}

#[test]
fn gomocup_plays_renju_with_exact_fives_as_renju_and_says_so_once() {
    let board = format!("YXBOARD\r\n{OVERLINE}DONE\r\nYXSHOWFORBID\r\n");
    let replies = gomocup(&format!("START 15\r\nINFO rule 5\r\nBEGIN\r\nTURN 0,0\r\n{board}"));
    assert!(replies[1].starts_with("MESSAGE rule 5 is played as Renju"), "{replies:?}");
    assert_eq!((replies.len(), &replies[2][..], &replies[4][..]), (5, "7,7", "FORBID 0507."));
}

#[test]
fn gomocup_knows_its_colour_when_a_side_has_passed() {
    let is_black = |before: &str, after: &str| {
        let input = format!("START 15\nINFO rule 4\n{before}{OVERLINE}{after}DONE\nYXSHOWFORBID\n");
        gomocup(&input) == ["OK", "FORBID 0507."]
    };
    // The first stone is black's, with equal counts or very unequal ones.
    assert!(!is_black("YXBOARD\n7,14,2\n", "10,12,1\n"));
    assert!(is_black("YXBOARD\n", "7,14,2\n10,12,2\n"));
    assert!(is_black("INFO color black\nYXBOARD\n", "7,14,2\n"));
    assert!(!is_black("INFO color white\nYXBOARD\n", ""));
}

/// The engine's five stones in row 7, which 5,7 would make six, and five stones far apart.
const OVERLINE: &str = "2,7,1\n0,0,2\n3,7,1\n14,0,2\n4,7,1\n0,14,2\n6,7,1\n14,14,2\n7,7,1\n7,0,2\n";

#[test]
fn gomocup_plays_an_overline_only_where_it_wins() {
    let wins = |rule: u8, more: &str| {
        let input = format!("START 15\nINFO rule {rule}\nBOARD\n{OVERLINE}{more}DONE\nTURN 9,12\n");
        talk("gomocup --level hard", input) == "OK\n5,7\nERROR the game is over\n"
    };
    // One more stone of the opponent's makes the engine white.
    let as_white = "7,14,2\n";
    assert!(wins(0, "") && wins(0, as_white) && wins(4, as_white));
    assert!(!wins(1, "") && !wins(1, as_white) && !wins(4, ""));
}

#[test]
fn yixin_board_is_shown_forbidden_points_and_answered_as_the_other_side() {
    let shown =
        format!("START 15 15\nyxshowinfo\nINFO rule 2\nyxboard\n{OVERLINE}done\nyxshowforbid\n");
    // Black, whom that list calls 1, then makes a four, and the engine must block it.
    assert_eq!(gomocup(&format!("{shown}turn 1,7\n")), ["OK", "FORBID 0507.", "0,7"]);
    assert_eq!(gomocup("START 15 20\n"), ["ERROR the board must be square"]);
}

#[test]
fn under_an_engines_name_it_needs_no_arguments() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for name in ["pbrain-qipan", "Engine"] {
        let copy = folder.path().join(name).with_extension(std::env::consts::EXE_EXTENSION);
        std::fs::hard_link(env!("CARGO_BIN_EXE_qipan"), &copy).unwrap();
        let mut engine =
            Command::new(copy).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writeln!(engine.stdin.as_mut().unwrap(), "START 15").unwrap();
        assert_eq!(engine.wait_with_output().unwrap().stdout, b"OK\n");
    }
}

#[test]
fn each_reply_comes_before_the_input_ends() {
    for (protocol, question, answer) in
        [("gtp", "name", "= qipan"), ("gomocup", "ABOUT", "name=\"qipan\", version=\"")]
    {
        let mut engine = start(protocol);
        writeln!(engine.stdin.as_mut().unwrap(), "{question}").unwrap();
        let reply = BufReader::new(engine.stdout.as_mut().unwrap()).lines().next();
        assert!(reply.unwrap().unwrap().starts_with(answer));
        assert!(engine.wait().unwrap().success());
    }
}

#[test]
fn an_overlong_line_is_one_bad_command() {
    let line = format!("quit{}x\n", " ".repeat(1 << 20));
    assert_eq!(gtp("", &format!("{line}name\n")), ["? unknown command", "= qipan"]);
}

#[test]
fn no_jumble_of_words_stops_an_engine() {
    let gtp = "boardsize clear_board play genmove undo time_settings time_left final_score";
    let gomocup =
        "START RECTSTART RESTART BEGIN TURN BOARD DONE TAKEBACK INFO YXBOARD YXSHOWFORBID";
    let values =
        "b w pass c4 a0 z26 0 1 5 -1 1e308 4294967295 2,2 1,3,2 0,4,1 time_left rule 4 棋 \0";
    let values: Vec<&str> = values.split(' ').collect();
    for (protocol, commands, ending, last_reply) in
        [("gtp", gtp, "name", "= qipan\n\n"), ("gomocup", gomocup, "DONE\nSTART 5", "OK\n")]
    {
        let commands: Vec<&str> = commands.split(' ').collect();
        let mut dice = Dice::new(1);
        let mut input = b"\xff\xfe\n".to_vec();
        for count in (0..4).cycle().take(20_000) {
            write!(input, "{}", dice.pick(&commands).unwrap()).unwrap();
            (0..count).for_each(|_| write!(input, " {}", dice.pick(&values).unwrap()).unwrap());
            input.push(b'\n');
        }
        input.extend(ending.bytes());
        assert!(talk(&format!("{protocol} --level easy"), input).ends_with(last_reply));
    }
}

#[test]
fn bad_settings_are_refused() {
    for (arguments, cause) in [
        ("uci", "takes one of gtp, gomocup"),
        ("gtp --level best", "takes one of easy, classic, hard, expert"),
        ("gomocup --time 0", "--time takes"),
    ] {
        let output = start(arguments).wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments}");
    }
}
