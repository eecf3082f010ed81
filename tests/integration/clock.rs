//! The clock and `draw`, at one keyboard and against the computer.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use qipan::{BadMove, Dice, Game, Outcome, Playable, Scene, Side};
use tempfile::tempdir;

use crate::run::{command, qipan, qipan_in};

/// A save of Reversi for two, with these lines about its clock.
fn save_with(clock_lines: &str) -> String {
    let start = "..../.o*./.*o./.... white";
    format!("qipan save 4\ngame reversi\nplay both\nstart {start}\nmoves 1c\n{clock_lines}\nend\n")
}

#[test]
fn a_silent_pipe_loses_on_time_and_the_next_line_is_read_whole() {
    for (game, first_lines, result) in [
        ("easy", "rec", "Result: white wins, black ran out of time"),
        ("junqi", "start\nrec", "Result: green wins, red ran out of time"),
    ] {
        let mut program = command(&format!("{game} --quiet --clock 0.005"));
        let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        input.write_all(first_lines.as_bytes()).unwrap();
        assert_eq!(lines.find(|line| line.starts_with("Result:")).unwrap(), result);
        input.write_all(b"ord\nn\n").unwrap();
        assert_eq!(lines.next().unwrap(), "Play again? (y/n) record");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_save_keeps_both_times_and_only_a_different_clock_resets_them() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a"), save_with("clock 60+600\ntime-left 83 3000")).unwrap();
    let play = |flags: &str, input: &str| {
        qipan_in(&folder, &format!("--quiet --load a {flags}"), input).clean().out
    };
    let out = play("", "1d\nsave b\nnew\n");
    assert!(out.contains("[black 1:23, white 50:00] Move 2, black (*)> "), "{out}");
    assert!(out.contains("[black 11:"), "the move earns ten minutes: {out}");
    assert!(out.contains("[black 60:00, white 60:00] Move 1"), "{out}");
    let saved = fs::read_to_string(folder.path().join("b")).unwrap();
    assert!(saved.starts_with("qipan save 4\n") && saved.contains("\ntime-left 6"), "{saved}");

    assert!(play("--clock 60+600", "").contains("[black 1:23, white 50:00]"));
    assert!(play("--clock 2", "").contains("[black 2:00, white 2:00]"));
    assert!(play("--clock none", "save c\n").contains("\nMove 2"));
    assert!(fs::read_to_string(folder.path().join("c")).unwrap().starts_with("qipan save 3\n"));
    assert!(play("", "goto 0\n").contains("\nMove 1"), "a position under study has no clock");

    for bad in ["clock 5\ntime-left 1", "clock 5\ntime-left -1 nan", "time-left 1 1", "clock 0"] {
        fs::write(folder.path().join("bad"), save_with(bad)).unwrap();
        let run = qipan_in(&folder, "--load bad", "");
        assert!(run.status == 2 && run.err.contains("line "), "{bad}: {}", run.err);
    }
}

#[test]
fn undo_after_a_loss_on_time_goes_on_without_the_clock() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a"), save_with("clock 5\ntime-left 0 300")).unwrap();
    let run = qipan_in(&folder, "--quiet --load a", "undo\nsave b\nload b\n1d\nnew\n").clean();
    assert!(run.only("Result:").ends_with("black ran out of time"));
    assert!(run.out.contains("without the clock.\nMove 2"), "{}", run.out);
    assert!(run.out.contains("\nMove 3") && run.out.contains("white 5:00] Move 1"), "{}", run.out);
}

#[test]
fn saves_records_and_scripts_keep_a_loss_on_time_and_an_agreed_draw() {
    for (flags, input, result) in [
        ("reversi --clock 9", "3e\ntimeout\n", "white ran out of time"),
        ("reversi --play both", "3d\ndraw\ny\n", "by agreement"),
        ("duel", "3e\ndraw\ny\n", "by agreement"),
    ] {
        let folder = tempdir().unwrap();
        let record = if flags == "duel" { "a.psq" } else { "a.pgn" };
        let input = format!("{input}save a\nsave {record}\nscript typed\nload a\nscript loaded\n");
        qipan_in(&folder, &format!("{flags} --quiet"), input).clean();
        let replayed = qipan_in(&folder, &format!("replay --quiet a {record}"), "").clean();
        assert_eq!(replayed.out.matches(result).count(), 2, "{}", replayed.out);
        for transcript in ["typed.out", "loaded.out"] {
            assert!(fs::read_to_string(folder.path().join(transcript)).unwrap().contains(result));
        }
        assert!(qipan_in(&folder, "test .", "").clean().out.ends_with("2 passed, 0 failed\n"));
    }
}

#[test]
fn a_draw_needs_the_other_players_word() {
    let input = "draw\n1a\nn\n1a\n求和\n同意\ndraw\nundo\nrecord\n";
    let run = qipan("duel --quiet", input).refuses(&["answer y or n", "the game is over"]);
    assert!(run.out.contains("Black offers a draw. Does white accept? (y/n) n\nWhite declines"));
    assert_eq!(run.only("Result:"), "draw, by agreement");
    assert_eq!(run.only("Record:"), "1a");
}

#[test]
fn the_computer_takes_a_draw_only_where_it_cannot_win() {
    // On 4×4 the second player wins.
    let winning = qipan("reversi --size 4 --quiet", "draw\n").clean();
    assert!(winning.out.contains("declines") && winning.after("Result:").is_empty());
    let losing = qipan("reversi --size 4 --quiet --first black", "draw\n").clean();
    assert!(losing.only("Result:").ends_with("by agreement"), "{}", losing.out);
    assert!(qipan("junqi --quiet", "start\ndraw\n").clean().out.contains("declines"));
}

/// Two sides take turns to `draw 1` or to call `timeout`, for ever.
#[derive(Clone)]
struct Cards(Side);

impl Game for Cards {
    type Move = &'static str;
    type View = Cards;
    type Illegal = std::convert::Infallible;
    const SIDES: [Side; 2] = [Side::Black, Side::White];

    fn turn(&self) -> Side {
        self.0
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn moves(&self) -> Vec<&'static str> {
        vec!["draw 1", "timeout"]
    }

    fn play(&mut self, _: &'static str) -> Result<(), Self::Illegal> {
        self.0 = !self.0;
        Ok(())
    }

    fn view(&self, _: Side) -> Cards {
        self.clone()
    }
}

impl qipan::arena::Openings for Cards {
    fn opening(&self, _: &mut Dice) -> Vec<&'static str> {
        Vec::new()
    }
}

impl Playable for Cards {
    type Options = ();

    fn display(_: &Scene<Cards>) -> String {
        String::new()
    }

    fn read_move(text: &str, scene: &Scene<Cards>) -> Result<&'static str, BadMove> {
        scene.game().moves().into_iter().find(|&known| known == text).ok_or(BadMove::Unreadable)
    }
}

#[test]
fn a_game_from_outside_has_a_clock_and_keeps_moves_that_are_named_like_commands() {
    let opponent = |game: &Cards, dice: &mut Dice| dice.pick(&game.moves());
    let script = "# qipan cards --play both --clock 90\ndraw 1\ntimeout\nrecord\n";
    let out = qipan::play_script("cards", Cards(Side::Black), opponent, script).unwrap();
    assert!(out.contains("[black 90:00, white 90:00] Move 1"), "{out}");
    assert!(out.contains("Record: draw 1 timeout\n"), "{out}");
}

/// Without the clock, each of these moves would take an hour.
#[test]
fn a_search_is_cut_short_to_fit_the_clock() {
    let flags = "reversi --quiet --level expert --time 3600 --clock 0.5 --play black --first white";
    assert_eq!(qipan(flags, "").clean().after("Computer plays").len(), 1);
}

#[cfg(unix)]
mod at_a_terminal {
    use nix::sys::signal::Signal;
    use tempfile::tempdir;

    use crate::window::{Window, at_home};

    #[test]
    fn time_runs_out_in_the_middle_of_a_line_and_the_next_prompt_works() {
        for (arguments, terminal) in [("gomoku", "xterm"), ("duel", "xterm"), ("gomoku", "dumb")] {
            let home = tempdir().unwrap();
            let mut command = at_home(&format!("{arguments} --quiet --clock 0.01"), &home);
            let mut window = Window::sized(command.env("TERM", terminal), 80, 24);
            window.see("black").press("10").see("black ran out of time").see("Play again?");
            window.press("record\r").see("Record:\nPlay again?");
            assert!(!window.screen().contains("Error"), "{}", window.screen());
            assert_eq!(window.press("n\r").wait(), Some(0));
            assert!(window.is_as_it_was_found(), "{}", window.screen());
        }
    }

    #[test]
    fn closing_the_window_gains_no_time() {
        let home = tempdir().unwrap();
        let mut window = Window::open("easy --quiet --clock 1", &home);
        window.see("Move 1").press("1a\r").see("Move 3").see("black 0:56");
        window.signal(Signal::SIGHUP).wait();
        let screen = Window::open("resume --quiet", &home).see("Move 3").screen();
        let time = screen.split_once("black 0:").expect(&screen).1;
        assert!(time[..2].parse::<u8>().unwrap() <= 57, "{screen}");
    }

    #[test]
    fn the_prompts_clock_ticks_and_a_game_that_is_put_away_keeps_its_times() {
        let home = tempdir().unwrap();
        let mut window = Window::open("gomoku --quiet --play both --clock 10", &home);
        window.see("Move 1").press("1a\r").see("Move 2").press("2").see("white 9:5");
        window.press("b\r").see("Move 3");
        assert_eq!(window.press("quit\r").wait(), Some(0));
        Window::open("resume --quiet", &home).see("white 9:5").see("Move 3");
    }

    #[test]
    fn another_program_that_does_not_answer_loses_on_time() {
        let arguments = "reversi --quiet --play none --clock 0.005 --opponent 'simple:sleep 600'";
        let home = tempdir().unwrap();
        Window::open(arguments, &home).see("black ran out of time");
    }
}
