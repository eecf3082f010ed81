//! `qipan tournament`, and `--opponent`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const QIPAN: &str = env!("CARGO_BIN_EXE_qipan");

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(QIPAN);
    command.current_dir(folder).args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit status, and both outputs.
fn run(folder: &Path, arguments: &[&str], input: &str) -> (i32, String) {
    let mut child = command(folder, arguments).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn tournament(folder: &Path, arguments: &str) -> (i32, String) {
    let mut words = vec!["tournament"];
    words.extend(arguments.split(' '));
    if !cfg!(target_os = "linux") {
        words.push("--unconfined");
    }
    run(folder, &words, "")
}

fn sheet(path: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path).unwrap();
    let rows = text.strip_prefix('\u{feff}').unwrap().lines();
    rows.map(|row| row.split(',').map(String::from).collect()).collect()
}

#[test]
fn the_standings_are_the_same_for_any_number_of_jobs() {
    let folder = tempfile::tempdir().unwrap();
    for players in ["reversi easy 1 classic easy", "easy easy 1 classic easy --rule renju"] {
        let with = |jobs| tournament(folder.path(), &format!("{players} --games 4 --jobs {jobs}"));
        let (status, text) = with(1);
        assert_eq!((status, text.clone()), with(5));
        assert!(text.contains("easy (2)") && text.contains("4 players, 24 of 24 games"), "{text}");
    }
}

#[test]
fn a_pair_plays_the_games_of_its_match() {
    let folder = tempfile::tempdir().unwrap();
    tournament(
        folder.path(),
        "junqi easy easy --board 12x5 --games 6 --seed 4 --csv s.csv --save all",
    );
    let flags = "match junqi easy easy --board 12x5 --games 6 --seed 4 --save two";
    let (_, result) = run(folder.path(), &flags.split(' ').collect::<Vec<_>>(), "");
    let rows = sheet(&folder.path().join("s.csv"));
    assert_eq!(rows[0][..4], ["rank", "player", "points", "games"]);
    let first = rows.iter().find(|row| row[1] == "easy").unwrap();
    assert!(
        result.ends_with(&format!("{} wins, {} draws, {} losses\n", first[4], first[5], first[6]))
    );
    let saved = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(saved("all/game-6-easy-easy__2_.qipan"), saved("two/game-6.qipan"));
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    for (arguments, cause) in [
        ("reversi easy", "needs two players"),
        ("reversi easy simple:./nobody", "Set aside: simple:./nobody: cannot start"),
        ("reversi easy nobody", "simple:COMMAND, or a file or folder"),
        ("reversi easy hard empty", "empty holds no program"),
        ("junqi easy empty", "is not one of easy"),
        ("reversi easy hard --jobs 0", "--jobs takes a whole number from 1"),
        ("reversi easy hard --csv empty", "cannot write empty"),
    ] {
        let (status, text) = tournament(folder.path(), arguments);
        assert!(status == 2 && text.contains(cause), "{arguments}: {text}");
    }
}

/// Every file and folder under `folder`, with each file's contents.
fn contents(folder: &Path) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let mut all = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        all.push((path.clone(), fs::read(path).ok()));
    }
    all
}

#[test]
fn no_flag_writes_over_an_input_or_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for (name, text) in [
        ("p/ann.c", "int wins, draws, losses, points, games, rank, player;"),
        ("p/blank.c", ""),
        ("q/bob/main.c", "int main;"),
        ("q/cid/main.c", "int main;"),
        ("book.txt", "f5d6"),
        ("roster.csv", "player,note\nann,late"),
    ] {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), text).unwrap();
    }
    fs::hard_link(path("p/ann.c"), path("hard.csv")).unwrap();
    let mut refusals = vec![
        ("--csv p/ann.c p/blank.c easy", "--csv would replace it. Give --csv a name of its own"),
        ("--csv p/blank.c p/ann.c easy", "it is not a sheet of standings"),
        ("easy 1 --csv roster.csv", "it is not a sheet of standings"),
        ("p easy --csv q/../p/./ann.c", "an input of this run"),
        ("p easy --csv hard.csv", "ann.c, an input of this run"),
        ("simple:p/ann.c easy --csv p/ann.c", "an input of this run"),
        ("easy 1 --openings book.txt --csv book.txt", "it is book.txt, an input"),
        ("q easy --csv q/bob/s.csv", "it lies in q"),
        ("p easy --csv p/new.c", "the next run would find it in p"),
        ("q easy --save q/bob", "an input of this run"),
        ("q easy --save new/../q/bob/games", "it lies in q"),
        ("--save p/ann.c p/blank.c easy", "it is a file, not a folder. Give --save"),
        ("--save q/bob q/cid easy", "it holds programs"),
        ("p easy --csv nowhere/s.csv", "no such file or folder"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("p/ann.c", path("soft.csv")).unwrap();
        std::os::unix::fs::symlink("q/bob/new.csv", path("dangling.csv")).unwrap();
        refusals.push(("p easy --csv soft.csv", "ann.c, an input of this run"));
        refusals.push(("q easy --csv dangling.csv", "it lies in q"));
    }
    if path("P/ANN.C").exists() {
        refusals.push(("p easy --csv P/ANN.C", "an input of this run"));
    }
    let before = contents(folder.path());
    for (arguments, cause) in refusals {
        let (status, text) = tournament(folder.path(), &format!("reversi {arguments}"));
        assert!(status == 2 && text.starts_with("qipan: cannot write "), "{arguments}: {text}");
        assert!(text.contains(cause), "{arguments}: {text}");
        assert_eq!(contents(folder.path()), before, "{arguments}");
    }
}

#[test]
fn an_earlier_sheet_is_kept_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let edited =
        "一班\r\n学号;\"Rank\";player;points;games;wins;draws;losses;总评\r\n7;1;张三;2,5\r\n";
    let tabbed = format!("\u{feff}{}", edited.replace(';', "\t"));
    let forms = [
        ("s.old.csv", encoding_rs::GBK.encode(edited).0.into_owned()),
        ("s.old2.csv", format!("\u{feff}{}", edited.replace(';', ",")).into_bytes()),
        ("s.old3.csv", tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ];
    for (backup, earlier) in forms {
        fs::write(path("s.csv"), &earlier).unwrap();
        let before = contents(folder.path());
        assert_eq!(tournament(folder.path(), "reversi easy simple:./nobody --csv s.csv").0, 2);
        assert_eq!(contents(folder.path()), before);

        let (status, text) = tournament(folder.path(), "reversi easy 1 --size 4 --csv s.csv");
        assert!(status == 0 && text.contains(&format!("s.csv is kept as {backup}")), "{text}");
        assert_eq!(fs::read(path(backup)).unwrap(), earlier);
        assert_eq!(sheet(&path("s.csv")).len(), 3);
    }
}

#[test]
fn an_engine_at_the_prompt_follows_undo_new_games_and_set_up_positions() {
    let folder = tempfile::tempdir().unwrap();
    let moves = |game: &str, opponent: &str, lines: &str| {
        let arguments = [game, "--quiet", "--strict", "--opponent", opponent];
        let (status, text) = run(folder.path(), &arguments, lines);
        assert!(status == 0 && !text.contains("forfeits"), "{text}");
        text
    };
    let engine = |protocol| format!("{protocol}:'{QIPAN}' engine {protocol} --level classic");
    let lines = "10j\n10k\nundo\n5e\nnew\n3c\nposition xx.../o..../...../...../..... white\n1d\n";
    assert_eq!(moves("gomoku", &engine("gomocup"), lines), moves("gomoku", "classic", lines));

    // White starts, so the engine sees a mirror image.
    let text = moves("reversi", &engine("gtp"), "play 3e 3f 3g\nundo\nnew\n3e\nexplain\n");
    assert!(text.contains("  genmove white\n"), "{text}");
    assert_eq!(text.matches("Computer plays").count(), 2, "{text}");
}

/// A level plays the same through the protocol only if it has the right stones and colour.
#[test]
fn an_engine_at_the_prompt_follows_passes() {
    let folder = tempfile::tempdir().unwrap();
    let engine = format!("gomocup:'{QIPAN}' engine gomocup --level classic");
    // In the first two games a stone on h8 would make two threes, which only white may do.
    for (moves, person, may_play_h8) in [
        ("a1 i8 pass j8 a15 h9 o1 h10 o15", "black", true),
        ("i8 a1 pass a15 j8 o1 h9 o15 h10 a8", "white", false),
        ("pass", "black", true),
    ] {
        let set_up = format!("play {moves}\nsave a.qipan\n");
        assert_eq!(run(folder.path(), &["renju", "--play", "both", "--strict"], &set_up).0, 0);
        let play = |opponent: &str| {
            let arguments =
                ["--load", "a.qipan", "--play", person, "--quiet", "--opponent", opponent];
            run(folder.path(), &arguments, "pass\nm2\nundo\npass\nrecord\n")
        };
        let (status, text) = play(&engine);
        assert!(status == 0 && text.matches("Computer plays").count() >= 3, "{text}");
        assert_eq!(text.contains("Computer plays h8"), may_play_h8, "{text}");
        assert_eq!(text, play("classic").1);
        #[cfg(unix)]
        assert_eq!(play("simple:tail -n 1").1.matches("Computer plays").count(), 4);
    }
}

#[test]
fn no_save_starts_a_program() {
    let folder = tempfile::tempdir().unwrap();
    let opponent = format!("gtp:'{QIPAN}' engine gtp --level easy");
    run(folder.path(), &["reversi", "--opponent", &opponent], "3e\nsave a.qipan\n");
    let save = fs::read_to_string(folder.path().join("a.qipan")).unwrap();
    assert!(!save.contains("gtp"), "{save}");
    let edited = save.replace("\nlevel", &format!("\nopponent {opponent}\nlevel"));
    fs::write(folder.path().join("a.qipan"), edited).unwrap();
    let (status, text) = run(folder.path(), &["--load", "a.qipan"], "");
    assert!(status == 2 && text.contains("a save cannot name a program"), "{text}");
}

/// A player that needs no shell: this file's own test program, started again.
mod built_player {
    use std::io::{Read, stdin, stdout};
    use std::net::{TcpListener, TcpStream};
    use std::{env, process, thread};

    use super::*;

    const ARGUMENTS: [&str; 4] = ["--exact", "tournament::built_player::run", "--nocapture", "--"];

    /// Does nothing as a test. As a player it chatters in GBK, answers with CRLF, and leaves a
    /// child behind that stays connected to the test for as long as it lives.
    #[test]
    #[allow(clippy::zombie_processes)]
    fn run() {
        let words: Vec<String> = env::args().skip_while(|word| word != "--").collect();
        match &words[..] {
            [_, role, address] if role == "player" => {
                let mut child = Command::new(env::current_exe().unwrap());
                child.args(ARGUMENTS).args(["child", address]).stdout(Stdio::piped());
                let said = child.spawn().unwrap().stdout.unwrap();
                std::io::BufReader::new(said).bytes().find(|byte| matches!(byte, Ok(0)));
                let last = stdin().lines().last().unwrap().unwrap();
                let text = format!("\r\n我下\r\n{}\r\n", last.replace(' ', "，"));
                stdout().write_all(&encoding_rs::GBK.encode(&text).0).unwrap();
                process::exit(0);
            }
            [_, role, address] if role == "child" => {
                let mut line = TcpStream::connect(address).unwrap();
                stdout().write_all(b"\0\n").unwrap();
                thread::sleep(std::time::Duration::from_secs(120));
                line.write_all(b"still here").unwrap();
            }
            _ => {}
        }
    }

    #[test]
    fn gbk_and_crlf_are_read_and_no_process_is_left() {
        let (folder, listener) = (tempfile::tempdir(), TcpListener::bind("127.0.0.1:0").unwrap());
        let (program, address) = (env::current_exe().unwrap(), listener.local_addr().unwrap());
        let player =
            format!("simple:\"{}\" {} player {address}", program.display(), ARGUMENTS.join(" "));
        let arguments =
            ["tournament", "reversi", &player, "easy", "--size", "4", "--timeout", "60"];
        let (status, text) = super::run(folder.unwrap().path(), &arguments, "");
        assert!(status == 0 && text.ends_with("2 of 2 games played, 0 set aside\n"), "{text}");

        listener.set_nonblocking(true).unwrap();
        let mut children = 0;
        for mut line in listener.incoming().map_while(Result::ok) {
            line.set_nonblocking(false).unwrap();
            assert!(!matches!(line.read(&mut [0]), Ok(1)));
            children += 1;
        }
        assert!(children >= 6, "{children}: {text}");
    }
}

/// Students' programs, played by small shell scripts.
#[cfg(unix)]
mod class {
    use std::io::Read;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use super::*;

    /// A shell writes them, as a file that any thread of ours holds open cannot be started.
    fn class(folder: &Path, programs: &[(&str, &str)]) {
        for (name, script) in programs {
            let write = "mkdir -p class; printf '#!/bin/sh\\n%s\\n' \"$1\" >\"class/$0\"; chmod +x \"class/$0\"";
            let mut shell = Command::new("sh");
            assert!(
                shell
                    .current_dir(folder)
                    .args(["-c", write, name, script])
                    .status()
                    .unwrap()
                    .success()
            );
        }
    }

    #[test]
    fn a_class_is_ranked_and_those_who_cannot_play_are_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        class(
            folder.path(),
            &[
                ("张三", "touch litter; tail -n 1"),
                ("=1+1", "sed -n 7p"),
                ("crash", "kill -FPE $$"),
                // It has the 6 moves of a trial game in it, but not those of all its games.
                ("tires", "echo >>moves; [ $(wc -l <moves) -le 8 ] && tail -n 1"),
            ],
        );
        fs::write(folder.path().join("class/late.zip"), "PK").unwrap();
        let (status, text) =
            tournament(folder.path(), "reversi class classic --size 4 --csv s.csv --jobs 1");
        assert!(
            status == 0 && text.ends_with("4 players, 12 of 12 games played, 2 set aside\n"),
            "{text}"
        );
        assert!(
            text.starts_with("Set aside: crash: it crashed (killed by a signal, SIGFPE"),
            "{text}"
        );
        assert_eq!(text.matches(": tires (").count(), 1, "{text}");
        assert_eq!(folder.path().join("class").read_dir().unwrap().count(), 5);

        let rows = sheet(&folder.path().join("s.csv"));
        let row = |name: &str| rows.iter().find(|row| row[1] == name).unwrap();
        assert_eq!(rows[1..].iter().map(|row| row[2].parse::<f64>().unwrap()).sum::<f64>(), 12.0);
        assert!(row("张三")[7] == "0" && row("'=1+1")[3] == "6" && row("tires")[7] != "0");
        assert!(row("late")[0].is_empty() && row("late")[10].contains("cannot start"));
    }

    #[test]
    fn the_sheet_and_the_games_may_lie_beside_the_students_work() {
        let folder = tempfile::tempdir().unwrap();
        class(folder.path(), &[("ann", "tail -n 1")]);
        for seed in 1..=2 {
            let flags = format!("--size 4 --seed {seed} --csv s.csv --save games");
            let (status, text) =
                tournament(&folder.path().join("class"), &format!("reversi . easy {flags}"));
            assert!(status == 0 && text.contains("2 games played, 0 set aside"), "{text}");
        }
    }

    #[test]
    fn an_interrupted_tournament_keeps_its_games() {
        for signal in [Signal::SIGINT, Signal::SIGTERM] {
            let folder = tempfile::tempdir().unwrap();
            let (saved, pipe) = (folder.path().join("games"), folder.path().join("pipe"));
            assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
            // Once a game has been saved it hangs, and holds the pipe open until it is killed.
            let script = format!("ls {saved:?} | grep -q . && exec sleep 60 3>{pipe:?}; tail -n 1");
            class(folder.path(), &[("stalls", &script)]);
            let arguments = "tournament reversi class easy --size 4 --games 1000 --jobs 1 --timeout 60 --csv s.csv --save games --unconfined";
            let running = command(folder.path(), &arguments.split_whitespace().collect::<Vec<_>>())
                .spawn()
                .unwrap();
            let mut pipe = fs::File::open(&pipe).unwrap();
            kill(Pid::from_raw(running.id() as i32), signal).unwrap();
            let output = running.wait_with_output().unwrap();
            assert_eq!(output.status.code(), Some(128 + signal as i32));
            assert_eq!(pipe.read(&mut [0]).unwrap(), 0);

            let games = saved.read_dir().unwrap().count();
            let text = String::from_utf8(output.stdout).unwrap();
            assert!(text.contains(&format!(" {games} of 1000 games played")), "{text}");
            let rows = sheet(&folder.path().join("s.csv"));
            assert!(rows[1][3] == games.to_string() && rows[1][7] == "0", "{rows:?}");
        }
    }
}
