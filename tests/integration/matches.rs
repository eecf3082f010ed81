//! Matches, through the library and through `qipan match`.

use std::process::{Command, Output};

use qipan::arena::Match;
use qipan::gomoku::Gomoku;
use qipan::reversi::Reversi;
use qipan::{Dice, Level, Side, Square};

const QIPAN: &str = env!("CARGO_BIN_EXE_qipan");

/// `qipan match` with these arguments, split as a shell would.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(QIPAN);
    command.arg("match").args(shlex::split(arguments).unwrap());
    command
}

/// What a match that runs to its end prints.
fn report(arguments: &str) -> String {
    let Output { status, stdout, stderr } = command(arguments).output().unwrap();
    assert!(status.success() && stderr.is_empty(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Why a match is refused.
fn refusal(arguments: &str) -> String {
    let output = command(arguments).output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

/// One argument, however many spaces and quotation marks it holds.
fn quoted(text: &str) -> String {
    shlex::try_quote(text).unwrap().into()
}

#[test]
fn the_library_and_the_command_print_the_same() {
    let start = Reversi::new(Side::Black);
    let tally = Match::new(start).games(9).seed(7).play(Level::Classic, Level::Easy);
    assert_eq!(tally.wins + tally.draws + tally.losses, 9);
    assert_eq!(report("reversi classic easy --games 9 --seed 7"), format!("{tally}\n"));
}

#[test]
fn a_player_that_never_varies_is_level_with_itself() {
    let tally = Match::new(Gomoku::new(11).unwrap()).games(10).play(Level::Classic, Level::Classic);
    assert_eq!(tally.wins, tally.losses);
    assert!(tally.wins > 0);
}

#[test]
fn the_seed_fixes_the_result() {
    let play =
        |seed| Match::new(Reversi::new(Side::Black)).seed(seed).play(Level::Easy, Level::Easy);
    assert_eq!(play(1), play(1));
    assert!((2..6).any(|seed| play(seed) != play(1)));
}

#[test]
fn a_function_that_moves_illegally_or_not_at_all_is_told_why_it_lost() {
    let two_games = Match::new(Reversi::new(Side::Black)).games(2);
    let centre = |_: &Reversi, _: &mut Dice| Some(Square::new(3, 3));
    let text = two_games.play(centre, Level::Classic).to_string();
    assert!(text.starts_with("Game 1: A (black) forfeits at move 7: illegal move: 4d is occupied"));
    assert!(text.ends_with("\nMatch: 0 wins, 0 draws, 2 losses"));

    let silent = |_: &Reversi, _: &mut Dice| None;
    let text = two_games.play(Level::Classic, silent).to_string();
    assert!(text.contains("Game 2: B (black) forfeits at move 7: it resigned or gave no move"));
}

#[test]
fn a_level_plays_the_same_through_its_protocol() {
    for (game, protocol) in [
        ("reversi --size 4", "gtp"),
        ("reversi", "gtp"),
        ("gomoku --size 9", "gomocup"),
        ("gomoku --size 9 --rule standard", "gomocup"),
        ("gomoku --size 9 --rule renju", "gomocup"),
    ] {
        let engine =
            quoted(&format!("{protocol}:{} engine {protocol} --level classic", quoted(QIPAN)));
        assert_eq!(
            report(&format!("{game} {engine} easy --games 12 --time 0.5")),
            report(&format!("{game} classic easy --games 12")),
        );
    }
}

#[test]
fn junqi_is_played_by_the_rules_asked_for() {
    let on_the_small_board =
        |rule| report(&format!("junqi easy easy --games 4 --board 12x5 {rule}"));
    assert!(on_the_small_board("--draw-after 1").ends_with("Match: 0 wins, 4 draws, 0 losses\n"));
    assert!(on_the_small_board("--draw-after 0 --flying-bombs").contains(" 0 draws"));
}

#[test]
fn times_are_given_on_request_and_apart_from_the_result() {
    let output = command("easy easy classic --times").output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), report("easy easy classic"));
    let times = String::from_utf8(output.stderr).unwrap();
    assert!(times.starts_with("Time a move for A: mean ") && times.lines().count() == 2);
}

#[test]
fn openings_come_from_a_file_in_turn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openings.txt");
    let flag = format!("--openings {}", quoted(path.to_str().unwrap()));
    // Black has four in a row and the move, so every game is black's, even against `classic`.
    std::fs::write(&path, "0,0, 0,2, 1,0, 1,3, 2,0, 2,5, 3,0, 5,4\r\n").unwrap();
    let text = report(&format!("gomoku classic classic --games 3 {flag}"));
    assert!(text.ends_with("\nMatch: 2 wins, 0 draws, 1 losses\n"), "{text}");

    std::fs::write(&path, "f5d6\nf5a1\n").unwrap();
    let words = refusal(&format!("reversi easy easy {flag}"));
    assert!(words.contains("openings.txt: line 2: 1a flips nothing"), "{words}");
}

#[test]
fn each_game_is_saved_in_a_folder_made_for_it() {
    let parent = tempfile::tempdir().unwrap();
    for game in ["reversi", "easy", "junqi"] {
        let folder = parent.path().join(game).join("games");
        report(&format!("{game} easy easy --games 2 --save {}", quoted(folder.to_str().unwrap())));
        let saved = ["game-1.qipan", "game-2.qipan"].map(|name| std::fs::read(folder.join(name)));
        assert_ne!(saved[0].as_ref().unwrap(), saved[1].as_ref().unwrap());
        assert_eq!(folder.read_dir().unwrap().count(), 2);
    }
    let file = parent.path().join("easy/games/game-1.qipan");
    let words = refusal(&format!("easy easy easy --save {}", quoted(file.to_str().unwrap())));
    assert!(words.contains("game-1.qipan: "), "{words}");
}

#[test]
fn a_saved_game_that_would_be_replaced_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let play = |flags: &str| {
        let mut command = command(&format!("reversi easy easy --games 2 --save . {flags}"));
        let output = command.current_dir(&folder).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let files = || folder.path().read_dir().unwrap().count();
    play("--seed 1");
    let first = [read("game-1.qipan"), read("game-2.qipan")];

    // The same games again need no copy, and a run that fails makes none.
    assert_eq!((play("--seed 1"), files()), ((0, String::new()), 2));
    assert_eq!((play("--seed 2 --size 5").0, files()), (2, 2));

    let (status, said) = play("--seed 2");
    assert!(status == 0 && said.lines().count() == 1, "{said}");
    assert!(said.contains("game-1.old.qipan"), "{said}");
    assert_eq!([read("game-1.old.qipan"), read("game-2.old.qipan")], first);
    assert_ne!(read("game-1.qipan"), first[0]);

    std::fs::write(folder.path().join("game-2.qipan"), "my notes").unwrap();
    let (status, said) = play("--seed 3");
    assert!(status == 2 && said.contains("it is not a saved game"), "{said}");
    assert_eq!((read("game-2.qipan"), files()), (b"my notes".to_vec(), 4));
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    for (arguments, cause) in [
        ("chess easy easy", "takes one of reversi, gomoku, duel, easy, junqi, othello, renju, not"),
        (
            "reversi easy best",
            "not one of easy, classic, hard, expert, 1 to 10, gtp:COMMAND, simple:",
        ),
        ("gomoku gtp:x easy", "gomocup:COMMAND"),
        ("reversi easy gtp:", "needs a command"),
        ("reversi easy \"gtp:'x\"", "quotation marks"),
        ("reversi easy gtp:./no-such-engine", "cannot start \"./no-such-engine\""),
        ("reversi easy simple:./no-such-player", "cannot start \"./no-such-player\""),
        (r"reversi easy 'gtp:.\student.exe'", r".\student.exe"),
        ("reversi easy easy --games 0", "--games takes a whole number from 1"),
        ("reversi easy easy --seed -1", "--seed takes a whole number from 0"),
        ("reversi easy easy --size 5", "4, 6 or 8"),
        ("gomoku easy easy --size big", "--size takes a number"),
        ("junqi classic easy", "not one of easy, hard"),
        ("junqi easy easy --board 9x9", "--board takes one of 17x17, 12x5"),
        ("junqi easy easy --size 8", "junqi has no use for --size"),
        ("gomoku easy easy --flying-bombs", "gomoku has no use for --flying-bombs"),
        ("reversi easy easy --time 2 --timeout 1", "less than --time"),
        ("reversi easy easy --openings no-such-file", "no-such-file: no such file"),
    ] {
        assert!(refusal(arguments).contains(cause), "{arguments}: {}", refusal(arguments));
    }
    for seconds in ["0", "-1", "NaN", "inf", "1e300", "soon"] {
        let words = refusal(&format!("reversi easy easy --time {seconds}"));
        assert!(words.contains("--time takes 0.001 to 3600 seconds"), "{words}");
    }
}

/// Engines that go wrong, played by small shell scripts.
#[cfg(unix)]
mod stand_ins {
    use std::io::Read;
    use std::path::Path;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use super::*;

    /// The arguments for a match between `classic` and a script.
    fn against(game: &str, script: &str) -> String {
        let protocol = if game.starts_with("reversi") { "gtp" } else { "gomocup" };
        format!("{game} classic {}", quoted(&format!("{protocol}:sh -c {}", quoted(script))))
    }

    /// A GTP engine that agrees to everything, and runs `genmove` when asked for a move.
    fn gtp(genmove: &str) -> String {
        format!("while read word rest; do case $word in genmove) {genmove};; *) echo =; esac; done")
    }

    /// Checks that a script loses both of two games for the same reason.
    fn loses(game: &str, script: &str, reason: &str) {
        let text = report(&format!("{} --games 2", against(game, script)));
        assert_eq!(text.lines().filter(|line| line.contains(reason)).count(), 2, "{text}");
        assert!(text.ends_with("\nMatch: 2 wins, 0 draws, 0 losses\n"), "{text}");
    }

    #[test]
    fn a_crash_loses_with_its_last_words() {
        let reason = "(status 3) before answering \"boardsize 8\"; it last wrote \"\\u{1b}oops\"";
        loses("reversi", "printf '\\033oops' >&2; exit 3", reason);
        loses("reversi", &gtp("kill -KILL $$"), "killed by a signal, SIGKILL");
        loses("gomoku", "sleep 60 & exit 1", "(status 1) before answering \"START 20\"");
    }

    #[test]
    fn a_hang_loses() {
        for script in
            ["sleep 60", "exec >&- 2>&- <&-; sleep 60", "while echo DEBUG; do sleep 0.01; done"]
        {
            loses(
                "gomoku --timeout 0.1",
                script,
                "timed out, with no answer to \"START 20\" in 0.1 s",
            );
        }
    }

    #[test]
    fn a_flood_loses() {
        for script in ["yes chatter", "yes chatter >&2", "cat /dev/zero", "cat /dev/zero >&2"] {
            loses("reversi", script, "flooded its output");
        }
    }

    #[test]
    fn a_bad_answer_loses() {
        loses("reversi", &gtp("echo = d4"), "illegal move: 4d is occupied");
        loses("reversi", &gtp("echo = z9"), "illegal move: 9z is off the board");
        loses("reversi", &gtp("echo = PASS"), "it passed, though it could move");
        loses("reversi", &gtp("echo = resign"), "it resigned");
        loses("reversi", &gtp("echo = 35"), "not a square of the board; it last wrote \"= 35\"");
        loses("reversi", &gtp("echo '? no idea'"), "it refused \"genmove ");
        loses("gomoku", "echo ERROR too big; cat >&2", "it refused \"START 20\"");
        loses("gomoku", "echo OK; echo 256,0; cat >&2", "not a square of the board");
        loses("gomoku", "echo OK; echo 0,0; echo 0,0; cat >&2", "illegal move: 1a is occupied");
    }

    #[test]
    fn a_forfeit_shows_the_board_the_exchange_and_the_likely_mistake() {
        // 你好 in GBK.
        let script = gtp("printf '\\304\\343\\272\\303\\n= 2b\\n'");
        let text = report(&format!("{} --games 4", against("reversi", &script)));
        let exchange = "\n  It was sent:\n    genmove white\n  It wrote:\n    你好\n    = 2b\n  \
                        Note: \"2b\" should have been \"b2\"\nGame 2: ";
        assert!(text.contains(exchange), "{text}");
        assert_eq!((text.matches("a b c d").count(), text.matches("forfeits").count()), (1, 4));

        for (game, script, advice) in [
            ("reversi --timeout 0.2", "sleep 60", "call fflush(stdout)"),
            ("gomoku", "echo OK; echo 1 2; cat >&2", "\"1 2\" should have been \"1,2\""),
            ("gomoku", "echo OK; echo 20,20; cat >&2", "counted from 0"),
        ] {
            let text = report(&format!("{} --games 1", against(game, script)));
            assert!(text.contains(advice), "{text}");
        }
    }

    #[test]
    fn a_banner_is_no_answer() {
        let banner = "echo =====; echo '= My Othello ='; echo '???'";
        let script = format!("{banner}; exec {} engine gtp --level classic", quoted(QIPAN));
        assert_eq!(
            report(&format!("{} --games 2", against("reversi", &script))),
            report("reversi classic classic --games 2"),
        );
    }

    /// The `Result:` line of the first game of a match, as `replay` gives it from the save.
    fn replayed(arguments: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        report(&format!(
            "{arguments} --games 1 --save {}",
            quoted(folder.path().to_str().unwrap())
        ));
        let mut replay = Command::new(QIPAN);
        replay.args(["replay", "--quiet"]).arg(folder.path().join("game-1.qipan"));
        String::from_utf8(replay.output().unwrap().stdout).unwrap()
    }

    #[test]
    fn a_save_says_how_the_game_was_lost() {
        assert!(replayed(&against("reversi", "exit")).ends_with("white forfeited\n"));
        assert!(replayed(&against("reversi", &gtp("echo = resign"))).ends_with("white resigned\n"));

        // Black's two twos cross at the centre, which the engine plays if it is told of Renju.
        let book = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&book, "1,0, -7,-7, 2,0, 7,7, 0,1, -7,7, 0,2, 7,-7").unwrap();
        let script =
            "echo OK; while read line; do [ \"$line\" = 'INFO rule 4\r' ] && echo 7,7; done";
        let engine = quoted(&format!("gomocup:sh -c {}", quoted(script)));
        let book = quoted(book.path().to_str().unwrap());
        let result =
            replayed(&format!("gomoku {engine} easy --size 15 --rule renju --openings {book}"));
        assert!(result.ends_with("white wins, black played the forbidden point 8h\n"), "{result}");
    }

    /// What a match of one game prints, with a script as the `simple:` player.
    fn simple(script: &str, flags: &str) -> String {
        let player = quoted(&format!("simple:sh -c {}", quoted(script)));
        report(&format!("reversi {player} classic --games 1 {flags}"))
    }

    #[test]
    fn a_simple_player_reads_its_own_side_as_x() {
        let book = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&book, "b1").unwrap();
        let flags =
            format!("--size 4 --games 2 --openings {}", quoted(book.path().to_str().unwrap()));
        let text = simple("tr '\\n' /; exit 1", &flags);
        assert!(text.contains("it last wrote \"4/.O../.OO./.OX./..../3/1 1/1 3/3 1/\""), "{text}");
    }

    #[test]
    fn a_simple_players_answer_is_its_last_square_in_any_form() {
        let plain = simple("tail -n 1", "");
        assert!(!plain.contains("forfeits"), "{plain}");
        for script in [
            "cat; echo thinking; echo 1234 56; echo 1 1 >&2; exit 7",
            "printf '(%s, %s)' $(tail -n 1)",
            "printf '%s，%s\\r\\n' $(tail -n 1)",
            "sleep 60 & tail -n 1",
        ] {
            assert_eq!(simple(script, "--size 4"), simple("tail -n 1", "--size 4"), "{script}");
        }
    }

    #[test]
    fn a_simple_player_is_told_its_mistake() {
        for (script, flags, words) in [
            ("echo I play 3 5", "", "holds only a square"),
            ("cat; echo 0 3", "", "counted from 1"),
            ("tail -n 1 | { read r c; echo $c $r; }", "", "the row comes first"),
            ("tail -n 1; kill -SEGV $$", "", "SIGSEGV: often a bad pointer"),
            ("tail -n 1; sleep 60", "--timeout 0.2", "must end once it has answered"),
            ("yes 1 1", "", "flooded"),
        ] {
            let text = simple(script, flags);
            assert!(text.contains(words) && text.ends_with("0 draws, 1 losses\n"), "{text}");
        }
    }

    #[test]
    fn every_line_to_a_gomocup_engine_ends_in_crlf() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let path = quoted(log.path().to_str().unwrap());
        let script = format!("tee {path} | {} engine gomocup --level easy", quoted(QIPAN));
        let text = report(&format!("{} --games 1", against("gomoku", &script)));
        assert!(!text.contains("forfeits"), "{text}");
        let sent = std::fs::read_to_string(&log).unwrap();
        assert!(sent.contains("\nBOARD\r\n") && sent.contains("\nTURN "), "{sent}");
        assert!(sent.split_inclusive('\n').all(|line| line.ends_with("\r\n")), "{sent:?}");
    }

    #[test]
    fn chatter_and_suggestions_are_understood() {
        // It fills the top row, which no opening reaches, until `classic` wins.
        let script = "x=0; echo Welcome; while read word rest; do case $word in
            START) printf 'MESSAGE hello\\rOK\\r\\n';;
            DONE?|TURN) echo DEBUG 1,1; echo 12 nodes; echo ----; echo SUGGEST $x,0; x=$((x + 2));;
            PLAY) echo $rest;;
            INFO) echo UNKNOWN;;
            esac; done";
        let text = report(&format!("{} --games 2", against("gomoku", script)));
        assert!(!text.contains("forfeits"), "{text}");
    }

    #[test]
    fn an_engine_that_needs_to_hear_of_passes_is_told() {
        // The real engine, behind a filter that refuses two moves in a row by one side.
        let filter = "while read word side rest; do
            case $word in play|genmove) [ $side = \"$last\" ] && word=refuse; last=$side;; esac
            echo $word $side $rest; done";
        let script = format!("{filter} | {} engine gtp --level classic", quoted(QIPAN));
        assert_eq!(
            report(&format!("{} --games 12", against("reversi --size 4", &script))),
            report("reversi --size 4 classic classic --games 12"),
        );
    }

    /// A script whose grandchild holds a named pipe open, and that then runs `rest`.
    /// Reading the pipe ends only when the script and all its descendants are gone.
    fn with_grandchild(pipe: &Path, rest: &str) -> String {
        assert!(Command::new("mkfifo").arg(pipe).status().unwrap().success());
        let pipe = quoted(pipe.to_str().unwrap());
        format!("exec 3>{pipe}; (trap '' TERM INT HUP; sleep 60; echo survived >&3) & {rest}")
    }

    #[test]
    fn no_process_outlives_its_game_or_an_interrupted_match() {
        let endings = [
            (gtp("echo = resign"), None),
            ("exit".into(), None),
            ("wait".into(), Some(Signal::SIGINT)),
            ("wait".into(), Some(Signal::SIGTERM)),
            #[cfg(target_os = "linux")]
            ("wait".into(), Some(Signal::SIGHUP)),
        ];
        for (rest, signal) in endings {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("pipe");
            // Reading a command first shows that the match has the engine in hand.
            let script = format!("read first; echo =; {}", with_grandchild(&path, &rest));
            let mut command = command(&format!("{} --games 1", against("reversi", &script)));
            let mut running = command.stdout(std::process::Stdio::null()).spawn().unwrap();
            let mut pipe = std::fs::File::open(&path).unwrap();
            if let Some(signal) = signal {
                kill(Pid::from_raw(running.id() as i32), signal).unwrap();
            }
            assert_eq!(running.wait().unwrap().success(), signal.is_none());
            let mut written = String::new();
            pipe.read_to_string(&mut written).unwrap();
            assert_eq!(written, "");
        }
    }
}
