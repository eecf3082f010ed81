//! What must hold across the whole table of programs: of its commands, options and saves.

use std::rc::Rc;

use super::programs::{built_in, gomoku, junqi, reversi};
use crate::basics::{Dice, GameRecord, Locale, Say, Side};
use crate::console::save::lines::BadSave;
use crate::console::{
    AnyGame, Console, FlagValues, ParsedLine, Playable, Program, Session, Stop, closest_command,
};
use crate::gomoku::Gomoku;
use crate::junqi::rules::Junqi;
use crate::junqi::tests::{BOARDS, on};
use crate::reversi::Reversi;
use crate::tests::{fuzz_rounds, random_history};

fn read_line(line: &str) -> Result<(Option<&'static str>, String), String> {
    let parsed = ParsedLine::read(line, &reversi().commands.specs(), Locale::default())?;
    Ok((parsed.command.map(|command| command.english_name()), parsed.argument))
}

#[test]
fn commands_ignore_case_width_and_language() {
    for line in ["undo", "UNDO", " Undo  # oops", "ｕｎｄｏ", "悔棋", "悔棋＃下错了"] {
        assert_eq!(read_line(line), Ok((Some("undo"), String::new())), "{line}");
    }
}

#[test]
fn a_hash_is_part_of_a_file_name_or_an_expectation() {
    assert_eq!(read_line("save My Game #2.txt"), Ok((Some("save"), "My Game #2.txt".into())));
    assert_eq!(read_line("expect Black #1"), Ok((Some("expect"), "Black #1".into())));
    assert_eq!(read_line("play 3e 3f # the opening"), Ok((Some("play"), "3e 3f".into())));
}

#[test]
fn columns_n_and_y_are_not_answers() {
    assert_eq!(read_line("n 3"), Ok((None, "n 3".into())));
    assert_eq!(read_line("Y"), Ok((Some("y"), String::new())));
}

#[test]
fn too_much_or_too_little_after_a_command_is_refused() {
    assert_eq!(
        read_line("quit now").unwrap_err(),
        "quit takes nothing after it, but \"now\" follows"
    );
    assert_eq!(read_line("play # nothing").unwrap_err(), "play needs more after it: play MOVES");
}

#[test]
fn a_near_miss_finds_its_command() {
    let commands = reversi().commands.specs();
    assert_eq!(closest_command("udno", &commands), Some("undo"));
    assert_eq!(closest_command("pos", &commands), Some("position"));
    assert_eq!(closest_command("xyzzy", &commands), None);
}

/// A name that stood for two commands would reach only the first.
#[test]
fn no_two_commands_of_a_game_share_a_name() {
    for program in built_in().catalogue.programs.iter() {
        let mut names = Vec::new();
        for name in program.commands().iter().flat_map(|command| command.names()) {
            assert!(!names.contains(&name), "{name}");
            names.push(name);
        }
    }
}

/// A save of each game, with moves undone or a resignation, and unusual options.
fn saves(seed: u64) -> [String; 3] {
    fn vary<G: Playable>(
        program: Program<G>,
        start: G,
        flags: &[(&'static str, &str)],
        seed: u64,
    ) -> String {
        let dice = &mut Dice::new(seed);
        let (catalogue, locale) = (built_in().catalogue, Locale::default());
        let record = GameRecord::from(random_history(start, 80, dice));
        let mut game = Session::of(&Rc::new(program)).with_record(record).unwrap();
        let mut given = FlagValues(flags.iter().map(|&(name, text)| (name, text.into())).collect());
        given.0.extend([("play", "both".into()), ("seed", (u64::MAX - seed).to_string().into())]);
        catalogue.set(&mut game, &given, locale).unwrap();
        let lines =
            "undo\n".repeat(dice.pick(&[0, 1, 12]).unwrap()) + dice.pick(&["", "resign"]).unwrap();
        let mut console = Console::script(std::io::Cursor::new(lines), locale);
        assert!(matches!(game.play(&mut console, &catalogue, None), Err(Stop::Quit)));
        game.save_text()
    }
    let squares = [("time", "0.123"), ("zero-based", ""), ("style", "lines"), ("cursor", "")];
    let mut variant = on(BOARDS[1]);
    (variant.flying_bombs, variant.draw_after) = (true, 0);
    let junqi = vary(junqi(), Junqi::dealt(variant, &mut Dice::new(seed)), &[("open", "")], seed);
    [
        vary(reversi(), Reversi::with_size(6, Side::White).unwrap(), &squares, seed),
        vary(gomoku(), Gomoku::new(12).unwrap(), &squares, seed),
        junqi.replace("\nstart ", "\ngreen 972336.B.284.B31.2.5M74615FMM1\nstart "),
    ]
}

/// What a save is written as, once it has been read.
fn read_back(text: &str) -> Result<String, BadSave> {
    built_in().catalogue.read_save(text, Locale::default()).map(|game| game.save_text())
}

#[test]
fn a_save_reads_back_whatever_its_case_and_spacing() {
    let texts: Vec<String> = (0..8).flat_map(saves).collect();
    for key in ["\nundone ", "\nresigned ", "\nsize 6\n", "\nflying-bombs\n", "\ntime 0.123\n"] {
        assert!(texts.iter().any(|text| text.contains(key)), "{key}");
    }
    for text in texts {
        assert_eq!(read_back(&text).as_ref(), Ok(&text));
        let untidy = format!(
            "\n# a note\n{}",
            text.to_uppercase().replace(' ', " \t").replace('\n', " \n\n  ")
        );
        assert_eq!(read_back(&untidy), Ok(text));
    }
}

#[test]
fn a_save_that_is_cut_short_never_reads() {
    let [text, ..] = saves(0);
    for length in 0..text.trim_end().len() {
        assert!(read_back(&text[..length]).is_err(), "{}", &text[..length]);
    }
}

#[test]
fn a_damaged_save_is_refused_in_words_or_reads_as_a_game() {
    let texts = saves(1);
    let splinters: Vec<&str> =
        "| |\n|/|-|0|9|99999999999|x|o|red|black|moves |end|军".split('|').collect();
    for seed in 0..fuzz_rounds(600) {
        let dice = &mut Dice::new(seed);
        let mut text = texts[seed as usize % 3].clone();
        let at = dice.below(text.len() - 8);
        text.replace_range(
            at..at + dice.pick(&[0, 1, 2, 8]).unwrap(),
            dice.pick(&splinters).unwrap(),
        );
        match read_back(&text) {
            Ok(again) => assert_eq!(read_back(&again), Ok(again), "seed {seed}"),
            Err(bad) => assert!(bad.say(Locale::default()).starts_with("line ")),
        }
    }
}
