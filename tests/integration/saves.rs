//! `save` and `load`.

use std::fs;

use crate::run::{project, qipan_in};

#[test]
fn a_loaded_game_goes_on_exactly_as_the_unsaved_one() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, before, after) in [
        (
            "reversi --level easy --seed 9 --size 6",
            "resign\ny\n2b\nlevel hard\nlevel easy\n",
            "hint\nundo\nrecord\nresign\ny\nrecord\n",
        ),
        (
            "reversi",
            "position o*..../....../o*..../....../o*..../...... white\n1c\n",
            "pass\npass\n3c\nnew\nposition\n",
        ),
        ("easy --zero-based --seed 4", "0 0\n4 4\nundo\n", "redo\n2 2\nexplain\nrecord\n"),
        ("duel --style lines", "1a\nresign\n", "board\nundo\n2b\nrecord\n"),
        (
            "junqi --board 12x5 --flying-bombs --draw-after 9",
            "shuffle\nstart\n7a 6a\n",
            "7e 6e\nboard\nhint\nundo\nrules\n",
        ),
    ] {
        let whole = qipan_in(
            &folder,
            &format!("{flags} --quiet"),
            format!("{before}save 存档 1\nmoves\n{after}"),
        );
        let rest = |out: &str| out.split_once("moves\nMoves:").unwrap().1.to_owned();
        let by_flag = qipan_in(&folder, "--quiet --load '存档 1'", format!("moves\n{after}"));
        let at_prompt =
            qipan_in(&folder, "gomoku --quiet", format!("1a\nload \"存档 1\"\nmoves\n{after}"));
        assert_eq!(rest(&by_flag.out), rest(&whole.out), "{flags}");
        assert_eq!(rest(&at_prompt.out), rest(&whole.out), "{flags}");
    }
}

/// These files and scripts must never change: every release has to open them.
#[test]
fn the_samples_of_version_1_open() {
    let run = qipan_in(project("tests/saves/v1"), "test .", "").clean();
    assert!(run.out.ends_with("5 passed, 0 failed\n"), "{}", run.out);
}

#[test]
fn the_samples_of_later_versions_open() {
    for (folder, samples) in [("tests/saves/v2", 4), ("tests/saves/v3", 2), ("tests/saves/v4", 4)] {
        let run = qipan_in(project(folder), "test .", "").clean();
        assert!(run.out.ends_with(&format!("{samples} passed, 0 failed\n")), "{}", run.out);
    }
}

#[test]
fn other_programs_formats_are_written_by_extension_and_read_by_content() {
    let folder = tempfile::tempdir().unwrap();
    for (game, first, extension) in [
        ("reversi", "3e", "pgn"),
        ("reversi", "3e", "GGF"),
        ("reversi", "3e", "sgf"),
        ("renju", "e3", "sgf"),
        ("renju", "e3", "psq"),
        ("gomoku", "3e", "sgf"),
        ("gomoku", "3e", "psq"),
    ] {
        let saved =
            qipan_in(&folder, game, format!("{first}\nsave a.{extension}\nrecord\nposition"))
                .clean();
        fs::rename(folder.path().join(format!("a.{extension}")), folder.path().join("unnamed"))
            .unwrap();
        assert!(!fs::read_to_string(folder.path().join("unnamed")).unwrap().starts_with("qipan"));
        let loaded = qipan_in(&folder, game, "load unnamed\nrecord\nposition").clean();
        assert_eq!(
            (loaded.only("Record:"), loaded.only("Position:")),
            (saved.only("Record:"), saved.only("Position:"))
        );
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.psq"), "precious").unwrap();
    qipan_in(&folder, "reversi", "3e\nsave old.psq\nsave no/such/folder\nsave .\n").refuses(&[
        "Reversi",
        "no such file",
        "folder",
    ]);
    qipan_in(&folder, "junqi", "start\nsave old.psq\n").refuses(&["cannot hold Junqi"]);
    assert_eq!(fs::read_to_string(folder.path().join("old.psq")).unwrap(), "precious");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_failed_load_names_the_line_and_leaves_the_game() {
    let folder = tempfile::tempdir().unwrap();
    qipan_in(&folder, "reversi", "3e\nsave good").clean();
    let good = fs::read_to_string(folder.path().join("good")).unwrap();
    for (from, to, cause) in [
        ("save 3", "save 9", "line 1: it is a save of version \"9\""),
        ("3e 3f", "3e 3e", "line 10: move 2: 3e is occupied"),
        ("end\n", "", "cut short"),
        ("level classic", "level grand", "line 3: \"grand\""),
        ("seed 0", "seed 0\nseed 1", "line 6: \"seed\" is given twice"),
        ("seed 0", "colour blue", "line 5: \"colour\""),
        (&good, "dear diary", "not a game record"),
    ] {
        fs::write(folder.path().join("bad"), good.replace(from, to)).unwrap();
        let run = qipan_in(&folder, "reversi", "4f\nload bad\nrecord").refuses(&[cause]);
        assert_eq!(run.only("Record:"), "4f 3d");
        assert_eq!(qipan_in(&folder, "--load bad", "").status, 2);
    }
}

#[test]
fn flags_win_over_a_save_and_pick_one_game_of_many() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("many.txt"), "f5d6\nf5f6e6\n").unwrap();
    let run = qipan_in(&folder, "reversi --load many.txt --game 2 --play both", "record\nsave one")
        .clean();
    assert_eq!(run.only("Record:"), "5f 6f 6e");
    assert_eq!(
        qipan_in(&folder, "--load one --play black", "").clean().after("Computer plays").len(),
        1
    );
    assert!(qipan_in(&folder, "easy --load one", "").err.contains("reversi, not easy"));
    let counting_from_0 = qipan_in(&folder, "reversi --zero-based", "load one\nrecord").clean();
    assert_eq!(counting_from_0.only("Record:"), "4,5 5,5 5,4");
    assert!(qipan_in(&folder, "--load many.txt --game 3", "").err.contains("no game 3"));
}

#[test]
fn a_record_brings_its_board_to_the_welcome_and_to_the_next_game() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("small"), "(;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- O]W[C1];)")
        .unwrap();
    fs::write(folder.path().join("nine"), "(;GM[4]SZ[9];B[ee])").unwrap();
    for (flags, first) in [("--load small", ""), ("reversi", "load small\n")] {
        let run = qipan_in(&folder, flags, format!("{first}new\n1c\nposition\n")).clean();
        assert!(
            run.after("Type a square as")
                .ends_with(&["1c, c1 or 1 3 (row, column). Commands: help"; 2])
        );
        assert_eq!(run.only("Position:").matches('/').count(), 3);
    }
    assert_eq!(qipan_in(&folder, "gomoku", "load nine\nnew\n").after("Gomoku 9x9").len(), 2);
    let set_up = qipan_in(&folder, "reversi", "position ..../.o*./.*o./.... white\nwhat\n");
    set_up.refuses(&["such as 1c"]);
}

#[test]
fn a_resigned_save_has_nothing_to_redo() {
    let folder = tempfile::tempdir().unwrap();
    qipan_in(&folder, "reversi", "3e\nundo\nsave game").clean();
    let path = folder.path().join("game");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("undone 3e 3f\n", "undone 3e 3f\nresigned white\n")).unwrap();
    let run = qipan_in(&folder, "--load game", "redo\nrecord\n").refuses(&["nothing to redo"]);
    assert!(run.only("Record:").is_empty() && run.only("Result:").ends_with("white resigned"));
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_links_even_to_a_file_that_is_not_there_yet() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("games")).unwrap();
    for (link, target) in [("first", "games/second"), ("games/second", "real"), ("loop", "loop")] {
        symlink(target, at(link)).unwrap();
    }
    qipan_in(&folder, "reversi", "save first\nsave loop\n").refuses(&["cannot write loop"]);
    assert!(fs::read_to_string(at("games/real")).unwrap().starts_with("qipan save"));
    assert!(["first", "games/second", "loop"].iter().all(|link| at(link).is_symlink()));
}

#[cfg(unix)]
#[test]
fn a_limit_on_the_size_of_files_fails_the_save_and_not_the_game() {
    use crate::run::{finish, start};

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "precious").unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -f 0; exec \"$0\" reversi", env!("CARGO_BIN_EXE_qipan")]);
    let run = finish(start(limited.current_dir(&folder), "3e\nsave old\nrecord\n"));
    assert_eq!(run.refuses(&["limit on a file's size"]).only("Record:"), "3e 3f");
    assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "precious");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn save_says_when_another_program_could_not_open_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let script = "save a.wtb\nsave a.pgn\nsave a.ggf\nsave a.sgf\nsave a.qipan\n";
    let run = qipan_in(&folder, "reversi", script).clean();
    let [own, edax] = run.after("Warning:")[..] else { panic!("{}", run.out) };
    assert!(own.contains("qipan's own format") && edax.contains("for Edax, save as .ggf"));
    assert!(qipan_in(&folder, "othello", "save a.pgn").clean().after("Warning:").is_empty());
}

#[test]
fn a_file_in_the_wrong_place_is_named_with_the_flag_that_takes_it() {
    let folder = tempfile::tempdir().unwrap();
    qipan_in(&folder, "junqi", "layout save a.jql\nlayout save a.txt\nstart\nsave game").clean();
    for (arguments, advice) in [
        ("--load a.jql", "--red FILE"),
        ("replay a.txt", "--red FILE"),
        ("match reversi easy easy --openings a.txt", "--red FILE"),
        ("solve game", "--load"),
    ] {
        let run = qipan_in(&folder, arguments, "");
        assert!(run.status == 2 && run.err.contains(advice), "{arguments}: {}", run.err);
    }
}

const TEN_MOVES: &str = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7";

#[test]
fn save_writes_the_game_as_played_wherever_goto_has_led() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["v.pgn", "v.sgf", "v.ggf"] {
        for tried in ["", "c5\n", "undo\n"] {
            let script = format!("play {TEN_MOVES}\ngoto 4\n{tried}save {name}\n");
            qipan_in(&folder, "othello --play both", script).clean();
            let loaded = qipan_in(&folder, &format!("othello --play both --load {name}"), "record");
            assert_eq!(loaded.clean().only("Record:"), TEN_MOVES, "{name} after {tried}");
        }
    }
}

#[test]
fn save_says_that_a_record_lacks_the_moves_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let run = qipan_in(&folder, "othello", "f5\nundo\nsave a.ggf\nsave a.qipan\n").clean();
    assert!(run.only("Warning:").contains("undo took back"));
}

#[test]
fn a_file_that_holds_more_than_the_save_is_kept_under_another_name() {
    let club = "[Event \"Cup\"]\n1. f5 {a comment} d6 *\n[Event \"Cup\"]\n1. f5 f6 *\n";
    for (name, old) in [("club.pgn", club), ("mine.c", "int main(void) {}"), ("notes", "f5 f4")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), old).unwrap();
        let script = format!("play f5 d6\nsave {name}\n");
        let run = qipan_in(&folder, "othello --play both", script).clean();
        let backup = run.only(&format!("The old {name} is kept as"));
        assert_eq!(fs::read_to_string(folder.path().join(backup)).unwrap(), old);
    }
}

#[test]
fn saving_a_game_as_it_goes_on_leaves_one_file_and_another_game_leaves_two() {
    for name in ["game.qipan", "game.pgn", "game.ggf", "game.sgf"] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("f5\nsave {name}\nsave {name}\nc3\nsave {name}\n");
        qipan_in(&folder, "othello", script).clean();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "{name}");
        qipan_in(&folder, "othello", format!("d3\nsave {name}\n")).clean();
        let old = name.replace('.', ".old.");
        let run = qipan_in(&folder, &format!("othello --load {old}"), "record").clean();
        assert!(run.only("Record:").starts_with("f5"), "{name}");
    }
}

#[test]
fn script_and_layout_save_keep_the_file_that_they_replace() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["bug.moves", "mine.c"] {
        fs::write(folder.path().join(name), "precious").unwrap();
    }
    qipan_in(&folder, "reversi", "3e\nscript bug\n").clean();
    qipan_in(&folder, "junqi", "layout save mine.c\n").clean();
    for name in ["bug.old.moves", "mine.old.c"] {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "precious");
    }
}

#[test]
fn a_test_that_saves_twice_passes_again_and_again() {
    let folder = tempfile::tempdir().unwrap();
    let script = "# qipan othello --quiet\nf5\nsave game\nnew\nd3\nsave game\n";
    fs::write(folder.path().join("twice.moves"), script).unwrap();
    qipan_in(&folder, "test . --bless", "").clean();
    qipan_in(&folder, "test .", "").clean();
    let files = folder.path().read_dir().unwrap().count();
    qipan_in(&folder, "test .", "").clean();
    assert_eq!(folder.path().read_dir().unwrap().count(), files);
}

#[test]
fn load_picks_a_game_by_its_number() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my games"), "f5d6\nf5f6e6f4\n").unwrap();
    for line in ["load my games 2", "load \"my games\" 2", "读取 my games ２"] {
        let run = qipan_in(&folder, "othello", format!("{line}\nrecord\n")).clean();
        assert_eq!(run.only("Record:"), "f5 f6 e6 f4");
    }
    qipan_in(&folder, "othello", "load my games 3\nload my games 0\n")
        .refuses(&["no game 3", "no game 0"]);
}

#[cfg(unix)]
mod resume {
    use std::fs;

    use nix::sys::signal::Signal;
    use tempfile::tempdir;
    use walkdir::WalkDir;

    use crate::run::{finish, start};
    use crate::window::{Window, at_home};

    #[test]
    fn a_second_window_cannot_lose_the_game_of_the_first() {
        let home = tempdir().unwrap();
        let mut first = Window::open("reversi --quiet", &home);
        first.see("Move 1").press("3e\r").see("Move 3");
        let mut second = Window::open("resume --quiet", &home);
        second.see("Move 3").press("resign\r").see("Play again?").press("n\r").wait();
        first.signal(Signal::SIGKILL).wait();
        Window::open("resume --quiet", &home).see("Move 3").press("resign\r").see("Play again?");
        assert_eq!(Window::open("resume", &home).see("no unfinished game").wait(), Some(2));
    }

    #[test]
    fn a_game_stays_kept_whatever_replaces_it() {
        let other_position = "position ..../.o*./.*o./.... black\r";
        for replace in ["new\r", other_position, "load other\r", "menu\reasy\r"] {
            let home = tempdir().unwrap();
            fs::write(home.path().join("other"), "f5f6").unwrap();
            let mut window = Window::open("othello --quiet", &home);
            window.see("Move 1").press("f5\r").see("Move 3").press("c3\r").see("Move 5");
            window.press(replace).press("quit\r").wait();
            let mut list = Window::open("resume --list", &home);
            let screen = list.see("goes on with").screen();
            let line = screen.lines().find(|line| line.contains("othello, move 5")).unwrap();
            let number = line.split_whitespace().next().unwrap();
            let mut resumed = Window::open(&format!("resume {number} --quiet"), &home);
            resumed.see("Move 5").press("record\r").see("Record: f5 d6 c3");
        }
    }

    #[test]
    fn no_number_of_later_games_pushes_one_out() {
        let home = tempdir().unwrap();
        let mut window = Window::open("gomoku --play both --size 26 --quiet", &home);
        window.see("Move 1");
        for row in 1..=22 {
            window.press(&format!("{row}a\rrecord\rnew\r")).see(&format!("Record: {row}a"));
        }
        window.press("quit\r").wait();
        let files = WalkDir::new(&home).into_iter().map(|entry| entry.unwrap().into_path());
        assert_eq!(
            files.filter(|path| path.extension().is_some_and(|it| it == "qipan")).count(),
            22
        );
    }

    #[test]
    fn the_menu_lists_the_kept_games_and_takes_one_by_number() {
        let home = tempdir().unwrap();
        for (game, square) in [("othello --quiet", "f5\r"), ("renju --quiet", "h8\r")] {
            Window::open(game, &home)
                .see("Move 1")
                .press(square)
                .see("Move 3")
                .press("quit\r")
                .wait();
        }
        let mut menu = Window::open("", &home);
        menu.see("List all 2").press("l\r").see("othello, move 3").press("r 3\r").see("1 to 2");
        menu.press("r 2\r").see("Move 3").press("record\r").see("Record: f5");
    }

    #[test]
    fn a_game_resumes_in_its_own_language_unless_another_is_asked_for() {
        let home = tempdir().unwrap();
        let mut window = Window::open("reversi --quiet --lang zh", &home);
        window.see("第 1 手").press("3e\r").see("第 3 手").press("quit\r").wait();
        Window::open("resume --quiet", &home).see("第 3 手").press("quit\r").wait();
        let piped = finish(start(&mut at_home("resume --quiet", &home), "record\n")).clean();
        assert!(piped.only("Record:").starts_with("3e "));
        Window::open("resume --quiet --lang en", &home).see("Move 3");
    }

    #[test]
    fn the_computer_waits_in_a_loaded_record_and_in_a_set_position() {
        for open in ["load game\r", "position ..../.o*./.*o./.... white\r"] {
            let home = tempdir().unwrap();
            fs::write(home.path().join("game"), "f5d6c3").unwrap();
            let mut window = Window::open("othello --quiet", &home);
            window.see("Move 1").press(open).see("The computer waits").see("white (o)>");
            assert!(!window.screen().contains("Computer plays"));
            window.press("go\r").see("Computer plays");
        }
    }

    #[test]
    fn a_damaged_newest_game_is_reported_and_left() {
        let home = tempdir().unwrap();
        Window::open("reversi --quiet", &home)
            .see("Move 1")
            .press("3e\r")
            .see("Move 3")
            .press("quit\r")
            .wait();
        let mut files = WalkDir::new(&home).into_iter().map(|entry| entry.unwrap().into_path());
        let kept = files.find(|path| path.extension().is_some_and(|it| it == "qipan")).unwrap();
        let damaged = kept.with_file_name("unfinished-damaged.qipan");
        fs::write(&damaged, fs::read_to_string(&kept).unwrap().replace("end\n", "")).unwrap();
        let older = fs::File::options().write(true).open(&kept).unwrap();
        older.set_modified(std::time::UNIX_EPOCH).unwrap();
        Window::open("resume --quiet", &home)
            .see("an unfinished game is passed over")
            .see("Move 3");
        assert!(damaged.exists());
    }
}
