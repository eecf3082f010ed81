//! Piped scripts: their transcript, their checks, and input that no person would type.

use std::io::Read;

use crate::run::{command, finish, qipan, start};

#[test]
fn each_prompt_is_followed_by_the_line_that_answered_it() {
    let run = qipan("reversi --quiet", "# opening\n\n  3e # the first move\nquit\n");
    assert_eq!(
        run.out,
        "Move 1, white (o)> 3e # the first move\nComputer plays 3f\nMove 3, white (o)> quit\n"
    );
}

#[test]
fn end_of_input_ends_the_run_at_any_prompt() {
    for (arguments, input) in [
        ("", ""),
        ("reversi", "3e"),
        ("easy", "resign"),
        ("duel", ""),
        ("junqi", ""),
        ("junqi", "start"),
    ] {
        assert!(qipan(arguments, input).clean().out.ends_with(" \n"));
    }
}

#[test]
fn the_transcript_depends_on_neither_terminal_nor_locale_nor_encoding() {
    let script = "3e\r\n提示\r\n（３，７）\r\nquit";
    let plain = qipan("reversi", script.replace('\r', "")).clean();
    let utf16: Vec<u8> =
        format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        utf16,
        encoding_rs::GBK.encode(script).0.into_owned(),
        format!("\u{feff}{script}").into_bytes(),
    ] {
        let mut program = command("reversi");
        program.envs([
            ("TERM", "dumb"),
            ("LANG", "zh_CN.UTF-8"),
            ("COLUMNS", "20"),
            ("CLICOLOR_FORCE", "1"),
        ]);
        assert_eq!(finish(start(&mut program, bytes)), plain);
    }
}

#[test]
fn junk_and_long_lines_are_rejected_one_by_one() {
    let input = [&b"\x1b[2J\x00\n\xFF\xFF\n"[..], &vec![b'3'; 5_000_000], b"\n3e\n"].concat();
    let run = qipan("reversi", input).refuses(&["\\u{1b}[2J\\u{0}", "not text", "too long"]);
    assert!(!run.out.contains('\x1b') && run.out.len() < 4000);
    assert_eq!(run.only("Computer plays"), "3f");
}

#[test]
fn a_failed_expect_ends_the_run_with_its_line_text_and_what_was_printed() {
    let run = qipan("reversi --quiet", "3e\nexpect plays 3f\n\nexpect plays 3\nrecord\n");
    assert_eq!((run.status, run.after("Record:").len()), (1, 0));
    assert_eq!(
        run.err,
        "qipan: line 4: expected \"plays 3\", but this was printed:\nComputer plays 3f\n"
    );
}

#[test]
fn expect_sees_only_what_the_last_line_printed() {
    for (script, status) in [
        ("expect Reversi", 0),
        ("moves # zebra\nexpect zebra", 1),
        ("moves\nrecord\nexpect Moves", 1),
        ("moves\nexpect 3e\nexpect 4f", 0),
    ] {
        assert_eq!(qipan("reversi --color always", script).status, status, "{script}");
    }
}

#[test]
fn strict_ends_at_a_rejected_line_unless_the_error_is_expected() {
    for script in
        ["3e\n1a\n3g", "3e\n1a", "3e\n1a\nquit", "3e\n1a\nexpect flips", "3e\n1a\nexpect Error: no"]
    {
        let run = qipan("reversi --strict", script);
        assert!(
            run.status == 1 && run.err.starts_with("qipan: line 2: 1a flips nothing"),
            "{script}: {run:?}"
        );
        assert_eq!(run.after("Computer plays").len(), 1);
    }
    assert_eq!(qipan("reversi --strict", "1a\n# why\nexpect Error: 1a flips\n3e").status, 0);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = start(&mut command("gomoku --play none"), "y\n".repeat(100_000));
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let run = finish(child);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[test]
fn colour_adds_nothing_but_colour() {
    for arguments in ["reversi", "gomoku --style lines", "junqi"] {
        let script = "start\n3e\n12g 11g\nexplain\n";
        let coloured = qipan(&format!("{arguments} --color always"), script).out;
        let mut pieces = coloured.split('\x1b');
        let stripped: String = pieces
            .next()
            .into_iter()
            .chain(pieces.map(|piece| piece.split_once('m').unwrap().1))
            .collect();
        assert!(coloured.contains('\x1b'));
        assert_eq!(stripped, qipan(arguments, script).out);
    }
}

#[test]
fn a_piped_run_writes_no_file() {
    let home = tempfile::tempdir().unwrap();
    let mut program = command("reversi");
    program.current_dir(&home).env("HOME", home.path()).env("XDG_STATE_HOME", home.path());
    finish(start(&mut program, "3e\n")).clean();
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn strict_fails_an_expect_that_is_never_reached() {
    for script in ["3e\nquit\nexpect 3f\n", "resign\nn\nexpect 3f\n"] {
        let run = qipan("reversi --strict", script);
        assert_eq!(
            (run.status, run.err.as_str()),
            (1, "qipan: line 3: the run ended before this expect\n")
        );
        qipan("reversi", script).clean();
    }
}
