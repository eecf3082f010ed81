//! `qipan test` and `script`, and the project's own transcripts, which are run by them.

use std::fs;

use tempfile::TempDir;

use crate::run::{project, qipan, qipan_in};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn the_projects_own_scripts_pass() {
    let run = qipan_in(project(""), "test tests/scripts examples/scripts", "");
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
fn each_kind_of_failure_is_named_and_counted() {
    let folder = folder_with(&[
        ("a/good.moves", "\n#QIPAN Reversi --QUIET\n3e\nexpect plays 3f\n"),
        ("b-expect.moves", "# qipan reversi --quiet\n3e\nexpect plays 3d\n"),
        ("c-unreached.moves", "# qipan reversi\nexpect Reversi\nquit\nexpect more\n"),
        ("d-nothing.moves", "# qipan reversi\n3e\n"),
        ("e-header.moves", "3e\nexpect 3f\n"),
        ("f-flags.moves", "# qipan reversi --size 5\n"),
        ("g-itself.moves", "# qipan test .\n"),
        ("h-out.moves", "# qipan reversi --quiet\n3e\nquit\n"),
        ("h-out.out", "Move 1, white (o)> 3e\nComputer plays 3d\n"),
    ]);
    let run = qipan_in(&folder, "test .", "");
    assert!(run.status == 1 && run.out.ends_with("\n1 passed, 7 failed\n"), "{}", run.out);
    for cause in [
        "line 3: expected \"plays 3d\"",
        "line 4: the run ended before",
        "checks nothing",
        "starts with its command",
        "line 1: a Reversi board",
        "only a game",
        "at line 2 (- expected, + printed):\n  @@ -1,2 +1,3 @@\n    Move 1, white (o)> 3e\n  - Computer plays 3d\n  + Computer plays 3f",
    ] {
        assert!(run.out.contains(cause), "{cause} in {}", run.out);
    }
}

#[test]
fn every_difference_is_shown_and_a_missing_line_shifts_nothing() {
    let script = format!("# qipan reversi --quiet\n{}", "moves\nrecord\n".repeat(6));
    let folder = folder_with(&[("a.moves", &script)]);
    qipan_in(&folder, "test . --bless", "");
    let path = folder.path().join("a.out");
    let blessed = fs::read_to_string(&path).unwrap();
    fs::write(path, format!("{}extra\n", blessed.split_once('\n').unwrap().1)).unwrap();
    let run = qipan_in(&folder, "test .", "");
    assert_eq!(
        (run.after("  +"), run.after("  -")),
        (vec!["Move 1, white (o)> moves"], vec!["extra"])
    );
}

#[test]
fn a_failed_expect_shows_the_words_and_not_the_boards() {
    for (header, lines, shown) in [
        ("reversi", "3e\nexpect Computer plays 3d", "Computer plays 3f"),
        ("gomoku --lang zh", "10j\nexpect 3d", "电脑走 9i"),
        ("junqi --level easy", "start\n12g 11g\nexpect Fight at 1a", "Computer plays"),
    ] {
        let run = qipan_in(
            folder_with(&[("a.moves", &format!("# qipan {header}\n{lines}\n"))]),
            "test .",
            "",
        );
        assert!(run.out.contains(shown) && !run.out.contains('|'), "{}", run.out);
    }
}

#[test]
fn a_rejected_line_that_nothing_expects_is_a_warning_and_under_strict_a_failure() {
    let script = |lines| format!("# qipan reversi --quiet\n{lines}\n3e\nexpect 3f\n");
    let folder = folder_with(&[
        ("expected.moves", &script("4d\nexpect occupied")),
        ("stray.moves", &script("4d")),
        ("typo.moves", &script("moves\nexpct 3e")),
    ]);
    let run = qipan_in(&folder, "test .", "").clean();
    let warnings = run.after("  warning: ");
    assert!(
        warnings.len() == 2 && warnings[1].starts_with("line 3: nothing expects"),
        "{}",
        run.out
    );
    assert!(qipan_in(&folder, "test . --strict", "").out.ends_with("1 passed, 2 failed\n"));

    // A transcript expects the stray line, but cannot excuse the typo.
    assert_eq!(qipan_in(&folder, "test . --bless", "").after("  warning: ").len(), 2);
    assert!(qipan_in(&folder, "test . --strict", "").out.ends_with("2 passed, 1 failed\n"));
}

#[test]
fn under_strict_a_script_writes_only_in_its_folder() {
    let folder = folder_with(&[
        ("in/a.moves", "# qipan reversi\nsave mine\nexpect Saved\n"),
        ("in/b.moves", "# qipan reversi\nsave ../saved\nscript ../scripted\nmoves\nexpect 3e\n"),
        ("in/c.moves", "# qipan reversi --opponent simple:anything\n3e\nexpect forfeits\n"),
    ]);
    let run = qipan_in(&folder, "test in --strict", "");
    assert!(
        run.out.ends_with("1 passed, 2 failed\n") && run.out.contains("starts no program"),
        "{}",
        run.out
    );
    assert!(
        folder.path().join("in/mine").exists() && folder.path().read_dir().unwrap().count() == 1
    );
}

#[test]
fn under_strict_a_script_opens_no_socket() {
    let peer = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = peer.local_addr().unwrap();
    let folder = folder_with(&[
        ("load.moves", "# qipan junqi\nstart\nload guest.qipan\nexpect Joining\n"),
        ("load-guest.moves", "# qipan --load guest.qipan\nexpect Joining\n"),
        ("load-host.moves", "# qipan --load host.qipan\nexpect Waiting\n"),
        ("host.moves", "# qipan junqi --host 127.0.0.1:0\nexpect Waiting\n"),
        ("join.moves", &format!("# qipan junqi --join {address} --port 0\nexpect Joining\n")),
        ("menu-load.moves", "# qipan\nload guest.qipan\nexpect Joining\n"),
    ]);
    qipan_in(&folder, "junqi", "start\nsave guest.qipan\n").clean();
    let save = fs::read_to_string(folder.path().join("guest.qipan")).unwrap();
    for (name, seat) in [("guest", format!("guest {address}")), ("host", "host 127.0.0.1:0".into())]
    {
        let path = folder.path().join(format!("{name}.qipan"));
        fs::write(path, save.replace("\nend", &format!("\nnetwork {seat} 0 1 2\nend"))).unwrap();
    }
    let run = qipan_in(&folder, "test . --strict --timeout 20", "");
    assert_eq!(run.out.matches("plays no network game").count(), 6, "{}", run.out);
    assert!(run.out.ends_with("0 passed, 6 failed\n"), "{}", run.out);
    peer.set_nonblocking(true).unwrap();
    assert!(peer.recv(&mut [0; 4096]).is_err());
}

#[test]
fn neither_the_report_nor_a_transcript_replaces_another_file() {
    let script = "# qipan reversi\nexpect Reversi\n";
    let files = [
        ("s/a.moves", script),
        ("s/b.moves", script),
        ("s/b.out", "\x7fELF\0\0\0"),
        ("typed.out", script),
        ("other.xml", "<?xml version=\"1.0\"?><testsuite name=\"theirs\"/>"),
    ];
    let folder = folder_with(&files);
    for (arguments, cause) in [
        ("--junit s/a.moves s/b.moves", "--junit would replace it. Give --junit a name of its own"),
        ("s --junit ./s/a.moves", "an input of this run"),
        ("s --junit s/a.out", "an input of this run"),
        ("s --junit s/new.moves", "the next run would find it in s"),
        ("s --junit other.xml", "it is not a report of qipan test"),
        ("s --junit nowhere/r.xml", "no such file or folder"),
        ("s --bless", "it is not a transcript"),
        ("s/b.moves --bless --program s/b.out", "an input of this run"),
        ("typed.out --bless", "an input of this run"),
    ] {
        let run = qipan_in(&folder, &format!("test {arguments}"), "");
        assert!(run.status == 2 && run.out.is_empty(), "{arguments}: {run:?}");
        assert!(run.err.contains(cause), "{arguments}: {}", run.err);
        for (name, text) in files {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
        }
        assert_eq!(walkdir::WalkDir::new(&folder).into_iter().count(), 7);
    }

    // Its own report is replaced, and no copies pile up.
    for _ in 0..3 {
        qipan_in(&folder, "test s/a.moves --junit r.xml", "").clean();
    }
    assert_eq!(walkdir::WalkDir::new(&folder).into_iter().count(), 8);
}

#[cfg(unix)]
#[test]
fn a_signal_during_a_write_leaves_no_temporary_file() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use crate::run::{command, finish, start};

    let is_temporary = |entry: fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    for signal in [Signal::SIGINT, Signal::SIGTERM].repeat(6) {
        let folder = tempfile::tempdir().unwrap();
        let is_writing = || folder.path().read_dir().unwrap().flatten().any(is_temporary);
        let lines: String = (0..2000).map(|number| format!("save {number}\n")).collect();
        let mut child = start(command("reversi --quiet").current_dir(&folder), lines);
        let mut output = child.stdout.take().unwrap();
        std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
        while child.try_wait().unwrap().is_none() {
            if is_writing() {
                kill(Pid::from_raw(child.id() as i32), signal).unwrap();
                break;
            }
        }
        finish(child);
        assert!(!is_writing(), "{signal}");
    }
}

#[test]
fn a_script_that_takes_too_long_fails_and_the_report_is_xml() {
    let folder = folder_with(&[
        ("a&b.moves", "# qipan reversi\nexpect <\"\x07\">\n"),
        ("fine.moves", "# qipan reversi\nexpect Reversi\n"),
        ("slow.moves", "# qipan gomoku --level expert --time 3600 --play none\n"),
    ]);
    let run = qipan_in(&folder, "test slow.moves --timeout 0.2", "");
    assert!(run.status == 1 && run.out.contains("timed out after 0.2 s"), "{}", run.out);

    assert_eq!(qipan_in(&folder, "test 'a&b.moves' fine.moves --junit r.xml", "").status, 1);
    let xml = fs::read_to_string(folder.path().join("r.xml")).unwrap();
    let report = roxmltree::Document::parse(&xml).unwrap();
    let all = |tag, attribute| -> Vec<&str> {
        let found = report.descendants().filter(|node| node.has_tag_name(tag));
        found.filter_map(|node| node.attribute(attribute)).collect()
    };
    assert_eq!(all("testcase", "name"), ["a&b.moves", "fine.moves"]);
    assert_eq!(all("testsuite", "failures"), ["1"]);
    assert!(all("failure", "message")[0].starts_with("line 2: expected \"<\""));
}

#[cfg(unix)]
#[test]
fn a_script_can_be_typed_at_a_students_own_program() {
    let game = "printf 'Your move: '; while read move; do case $move in
        '') echo Pressed;; crash) kill -SEGV $$;; spin) while :; do :; done;; quit) echo Bye; exit;;
        *) printf 'Taken\\nYour move: ';; esac; done";
    let folder = folder_with(&[
        ("game.sh", game),
        (
            "a.moves",
            "expect Your move\n3 5 # a comment\nexpect Taken\n<enter>\nexpect Pressed\nquit\nexpect Bye\n",
        ),
        ("b-echo.moves", "3 5\nexpect 3 5\n"),
        ("c-crash.moves", "expect Your\ncrash\n"),
        ("d-early.moves", "quit\n1 1\nexpect Taken\n"),
        ("e-typo.moves", "expct Your\n1 1\nexpect Taken\n"),
        ("spin.txt", "spin\n"),
    ]);
    let run = qipan_in(&folder, "test . --program 'sh game.sh' --strict", "");
    for words in [
        "ok      ./a.moves\n",
        "line 2: expected \"3 5\", but this was printed:\n  Taken\n  Your move:\n",
        "line 2: the program crashed",
        "line 3: the run ended before",
        "did you mean expect?\n1 passed, 4 failed\n",
    ] {
        assert!(run.out.contains(words), "{words} in {}", run.out);
    }
    let run = qipan_in(&folder, "test spin.txt --program 'sh game.sh' --timeout 0.3", "");
    assert!(run.out.contains("timed out after 0.3 s"), "{}", run.out);

    qipan_in(&folder, "test a.moves --program 'sh game.sh' --bless", "").clean();
    let transcript = fs::read_to_string(folder.path().join("a.out")).unwrap();
    assert!(
        transcript.starts_with("Your move:\n> expect Your move\n> 3 5 # a comment\nTaken\n"),
        "{transcript}"
    );
}

#[test]
fn finding_no_script_fails() {
    let run = qipan_in(folder_with(&[]), "test .", "");
    assert!(run.status == 1 && run.out.ends_with("0 passed, 0 failed\n"));
    assert_eq!(qipan_in(folder_with(&[]), "test missing", "").status, 2);
}

#[test]
fn bless_writes_what_a_pipe_prints_but_never_a_failure() {
    let script = "# qipan easy --seed 7\n3c\n";
    let folder =
        folder_with(&[("a.moves", script), ("b.moves", "# qipan easy\nexpect nonsense\n")]);
    assert!(qipan_in(&folder, "test . --bless", "").out.ends_with("1 passed, 1 failed\n"));
    let blessed = fs::read_to_string(folder.path().join("a.out")).unwrap();
    assert_eq!(blessed, qipan("easy --seed 7", script).out);
    assert!(!folder.path().join("b.out").exists());

    fs::write(folder.path().join("a.out"), format!("\u{feff}{}", blessed.replace('\n', "\r\n")))
        .unwrap();
    qipan_in(&folder, "test a.moves", "").clean();
}

#[test]
fn script_turns_any_game_into_a_test_that_passes() {
    let layout = crate::junqi::LAYOUT;
    let folder = folder_with(&[("record", "f5d6c3"), ("green", layout)]);
    let games = [
        (
            "reversi --level easy --seed 2",
            "resign\ny\nmoves\nexpect Moves\nquit x\nlevel classic\nhint\n",
        ),
        ("easy --zero-based", "0 0\n4 4\nundo\n"),
        ("reversi", "load record\n"),
        ("gomoku --lang zh --quiet", "position x..../...../...../...../..... white\n"),
        ("gomoku --level expert --time 0.01", "10j\nresign\n"),
        ("junqi", "shuffle\nstart\n12g 11g\n"),
        ("junqi --green green --level easy", "start\n12g 11g\n"),
    ];
    for (number, (flags, lines)) in games.iter().enumerate() {
        qipan_in(&folder, flags, format!("{lines}script bug {number}\n"));
    }
    assert!(qipan_in(&folder, "test .", "").clean().out.ends_with("7 passed, 0 failed\n"));
    let first = fs::read_to_string(folder.path().join("bug 0.moves")).unwrap();
    assert!(
        first.contains("--seed 1000002")
            && first.contains("--first black --notation classic\nmoves\nexpect Moves\nquit x\n"),
        "{first}"
    );
}

#[test]
fn a_transcript_that_is_named_beside_its_script_is_not_run() {
    let folder = tempfile::tempdir().unwrap();
    qipan_in(&folder, "reversi --quiet", "3e\nscript bug\n").clean();
    for flags in ["", "--bless"] {
        let run = qipan_in(&folder, &format!("test bug.moves bug.out {flags}"), "").clean();
        assert!(run.out.ends_with("1 passed, 0 failed\n"), "{}", run.out);
    }
}
