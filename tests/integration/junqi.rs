//! Junqi at the prompt: the layout step, and the secrets that must be kept.

use crate::run::{cases, qipan, qipan_in};

pub const LAYOUT: &str = "872317.B.296.B34.2.5M134615MFM";
/// The same, with two pieces of its fifth row exchanged.
const EXCHANGED: &str = "872317.B.296.B34.2.5M314615MFM";

#[test]
fn the_known_games_can_be_typed_at_one_keyboard() {
    for case in cases("junqi-games.txt") {
        let [board, flying, red, green, moves, counts, winner] = &case[..] else {
            panic!("{case:?}")
        };
        let flags = format!(
            "junqi --quiet --play both --board {board} {}",
            if flying == "yes" { "--flying-bombs" } else { "" }
        );
        let turns: String = moves.split(' ').map(|made| format!("moves\n{made}\n")).collect();
        let run =
            qipan(&flags, format!("layout {red}\nstart\nlayout {green}\nstart\n{turns}")).clean();
        let listed: Vec<String> =
            run.after("Moves:").iter().map(|list| list.split(' ').count().to_string()).collect();
        assert_eq!(&listed.join(" "), counts);
        assert!(run.only("Result:").starts_with(winner.as_str()));
    }
}

#[test]
fn a_move_is_two_squares_in_any_form() {
    for form in ["12g 11g", "12g-11g", "G12 g11", "12 7 11 7", "(12, 7) (11, 7)", "１２ｇ－１１ｇ"]
    {
        let run =
            qipan("junqi --quiet --play both", format!("start\nstart\n{form}\nrecord")).clean();
        assert_eq!(run.only("Record:"), "12g-11g");
    }
}

#[test]
fn moves_lists_one_pieces_moves() {
    let run = qipan(
        "junqi --quiet",
        format!("layout {LAYOUT}\nstart\nmoves 13i\nmoves 17j\nmoves 6g\nmoves 1a\n"),
    );
    assert_eq!(run.after("Moves:"), ["13i-13h 13i-13j 13i-14i", ""]);
    assert_eq!(run.after("Error:").len(), 2);
}

#[test]
fn layouts_are_edited_saved_and_loaded_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let position = |flags: &str, script: &str| {
        qipan_in(&folder, &format!("junqi --quiet {flags}"), format!("{script}\nposition"))
            .clean()
            .only("Position:")
            .to_owned()
    };
    for name in ["我的 布局.txt", "a.jql", "MyFile.txt"] {
        let edited = position("", &format!("shuffle\nswap 12g 12h\nlayout save {name}\nstart"));
        assert_ne!(edited, position("", "start"));
        assert_eq!(edited, position("", &format!("layout load {name}\nstart")));
        assert_eq!(edited, position(&format!("--red '{name}'"), ""));
    }
}

#[test]
fn a_refused_layout_names_the_piece_and_the_rule() {
    let script = format!(
        "layout {LAYOUT}\nswap 17j 12g\nswap 13i 12g\nswap 16g 12g\nswap 12g 13h\n12g 11g\n"
    );
    qipan("junqi --quiet", script).refuses(&["flag", "bomb", "mine", "camp", "start"]);
}

#[test]
fn exchanging_two_hidden_pieces_changes_no_output() {
    let folder = tempfile::tempdir().unwrap();
    let transcript = |flags: &str, green: &str, script: &str| {
        std::fs::write(folder.path().join("green.txt"), green).unwrap();
        qipan_in(&folder, &format!("junqi --green green.txt {flags}"), script).out
    };
    let probes = "start\nboard\nposition\nhint\nmoves\nmoves 2j\n2j 3j\n2i 3i\n12g 2g\nexplain\nreview\nrecord\n\
        fights\nnote 2j mine\nnote 2i 3\nnote 2j\nnote\n";
    for flags in ["", "--lang zh", "--color always", "--play both", "--level 3"] {
        assert_eq!(
            transcript(flags, LAYOUT, probes),
            transcript(flags, EXCHANGED, probes),
            "{flags}"
        );
    }
    // With this seed the computer's reply does not move either of the two.
    let fought = "start\n12g 6g\nfights\nnote 2i 3\nboard\n";
    for flags in ["--level 1 --seed 1", "--level easy --lang zh --seed 1"] {
        assert!(transcript(flags, LAYOUT, fought).contains("12g-6g"));
        assert_eq!(transcript(flags, LAYOUT, fought), transcript(flags, EXCHANGED, fought));
    }
    // At one keyboard, quiet, the two sides fight elsewhere.
    let fights = "start\n12g 6g\n6k 12k\nboard\nposition\nhint\nfights\nnote 2j M\nboard\n";
    assert_eq!(
        transcript("--play both --quiet", LAYOUT, fights),
        transcript("--play both --quiet", EXCHANGED, fights)
    );
    for (flags, script) in [("--open", probes), ("", "start\nresign\n")] {
        assert_ne!(transcript(flags, LAYOUT, script), transcript(flags, EXCHANGED, script));
    }
}

#[test]
fn commands_that_would_give_a_rank_away_are_refused() {
    let script = "12g 11g\nundo\nplay 12k-11k\nposition x red\n";
    qipan("junqi --quiet", format!("start\n{script}")).refuses(&["hidden pieces", "--open"]);
    qipan("junqi --quiet --play both", "start\nstart\nplay 12g-11g 6g-7g\nundo\nredo\ngoto 0\n")
        .refuses(&["taken back"; 3]);
    qipan("junqi --quiet --play both --open", "start\nstart\n12g 11g\nundo\nredo\n").clean();
}

#[test]
fn an_open_position_can_be_set_up_again() {
    let first = qipan("junqi --quiet --open --board 12x5", "start\n7a 6a\nposition").clean();
    let again = qipan(
        "junqi --quiet --open",
        format!("start\nposition {}\nposition", first.only("Position:")),
    )
    .clean();
    assert_eq!(first.only("Position:"), again.only("Position:"));
}

#[test]
fn the_draw_rule_can_be_changed() {
    let run =
        qipan("junqi --quiet --play both --draw-after 2", "start\nstart\n12g 11g\n6g 7g\n").clean();
    assert_eq!(run.only("Result:"), "draw, 2 moves without a fight");
}

#[test]
fn undoing_the_end_at_one_keyboard_leaves_that_game_open() {
    for back in ["undo", "goto 0", "undo\nmenu\nresume"] {
        let script = format!(
            "start\nstart\n12g 11g\nresign\n{back}\nposition\nnew\nstart\nstart\nposition\n"
        );
        let run = qipan("junqi --quiet --play both", script).clean();
        let hidden: Vec<bool> = run.after("Position:").iter().map(|it| it.contains('?')).collect();
        assert_eq!(hidden, [false, true], "{back}");
    }
}

#[test]
fn where_the_computer_waits_its_pieces_cannot_be_tried() {
    let script = "start\n12g 11g\ngoto 1\nmoves\nmoves 6g\nhint\n6g 7g\nposition\n";
    let run = qipan("junqi --quiet", script).refuses(&["not your turn"; 4]);
    assert!(run.only("Position:").contains("g?"));
}

#[test]
fn a_note_moves_with_its_piece_and_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let script = "start\nstart\nnote 6g 军长\nnote 6 k Big， or a bomb\n12k 11k\n\
        note 11k 7\n6g 7g\nnote\nsave game\nnew\nstart\nstart\nnote\nload game\nboard\nnote 7g\nnote\n";
    let run = qipan_in(&folder, "junqi --quiet --play both", script).clean();
    // Green's note on 11k is not shown to red.
    let both = "6k Big， or a bomb; 7g 军长";
    assert_eq!(run.after("Notes:"), [both, "none", both, "6k Big， or a bomb"]);
    assert!(run.out.contains("==?8*") && run.out.contains("==?B\n"), "{}", run.out);
}

#[test]
fn notes_and_fights_follow_undo() {
    let script = format!("layout {LAYOUT}\nstart\nnote 6g 7\n12g 6g\nnote\nundo\nnote\nfights\n");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("green"), "735274.1.5B8.9B1.3.16M462MFM23").unwrap();
    let run = qipan_in(&folder, "junqi --quiet --green green", script).clean();
    assert_eq!((run.after("Notes:"), run.only("Fights:")), (vec!["none", "6g 7"], "0"));
}

#[test]
fn a_note_needs_an_enemy_piece_and_a_short_text() {
    let long = "x".repeat(31);
    let script = format!("start\nnote 12g 8\nnote 9i 8\nnote big one\nnote 6g\nnote 6g {long}\n");
    let causes = ["no green piece", "no green piece", "not a square", "no note", "30 characters"];
    qipan("junqi --quiet", script).refuses(&causes);
}

#[test]
fn a_scripts_next_game_starts_from_the_usual_layout() {
    let run =
        qipan("junqi --quiet", "start\nposition\nnew\nshuffle\nstart\nnew\nstart\nposition\n");
    assert!(matches!(run.after("Position:")[..], [first, third] if first == third));
}

#[test]
fn a_layout_may_name_its_camps_and_a_game_given_as_a_layout_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let named = "师长 连长 团长 排长 师长\n营长 行营 工兵 行营 团长\n炸弹 军长 行营 司令 炸弹\n\
        工兵 行营 连长 行营 工兵\n旅长 地雷 营长 旅长 排长\n地雷 军旗 地雷 排长 连长\n";
    std::fs::write(folder.path().join("named"), named).unwrap();
    std::fs::write(folder.path().join("record"), "f5d6c3").unwrap();
    let run = qipan_in(&folder, "junqi --quiet --red named", "position\nsave game\n").clean();
    assert_eq!(run.only("Position:"), qipan("junqi --quiet", "start\nposition").only("Position:"));
    for name in ["game", "record"] {
        let run = qipan_in(&folder, &format!("junqi --red {name}"), "");
        assert!(run.status == 2 && run.err.contains("--load"), "{run:?}");
    }
}

#[test]
fn going_back_from_the_end_against_the_computer_keeps_the_ranks_shown() {
    for back in ["goto 1", "undo", "goto 2\ngoto 0"] {
        let script = format!("start\n12g 11g\nresign\n{back}\nposition\nnew\nstart\nposition\n");
        let run = qipan("junqi --quiet", script).clean();
        let hidden: Vec<bool> = run.after("Position:").iter().map(|it| it.contains('?')).collect();
        assert_eq!(hidden, [false, true], "{back}");
    }
}

/// The original's buttons in both languages, in the order that the layout step's help names them.
const BUTTONS: [[&str; 6]; 2] = [
    ["connect", "save-layout", "load-layout", "start", "new", "quit"],
    ["联机", "保存布阵", "读取布阵", "开始对战", "重新开始", "退出游戏"],
];

#[test]
fn the_originals_buttons_are_commands() {
    let position =
        |script: &str| qipan("junqi --quiet", script).clean().only("Position:").to_owned();
    let usual = position("start\nposition");
    let edited = position(&format!("layout {LAYOUT}\nstart\nposition"));
    for [_, save, load, start, new, quit] in BUTTONS {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            "layout {LAYOUT}\n{save}\n{new}\n{start}\nposition\n{save} my usual\n\
             {new}\n{load}\n{start}\nposition\n\
             {new}\nshuffle\n{load} my usual\n{start}\nposition\n{new}\n{quit}\nnot reached\n"
        );
        let run = qipan_in(&folder, "junqi --quiet", script).clean();
        let red_rows = |position: &str| position.splitn(12, '/').last().unwrap().to_owned();
        let played: Vec<String> = run.after("Position:").into_iter().map(red_rows).collect();
        assert_eq!(played, [red_rows(&usual), red_rows(&edited), red_rows(&usual)]);
        assert_eq!(std::fs::read(folder.path().join("MyFile.txt")).unwrap().len(), 90);
    }
}

#[test]
fn help_shows_the_buttons_and_one_that_cannot_work_says_why() {
    for (language, buttons) in ["en", "zh"].into_iter().zip(BUTTONS) {
        let help = qipan(&format!("junqi --quiet --lang {language}"), "help").out;
        for button in buttons {
            let is_listed =
                help.lines().any(|line| line.starts_with("  ") && line.contains(button));
            assert!(is_listed, "{button} in {help}");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let script = "读取布阵\n联机\n7\n1\n70000\n\n0\n开始对战\n读取布阵\n开始对战\n";
    let causes = ["MyFile.txt", "0 to 2", "not a port", "layout step", "layout step"];
    qipan_in(&folder, "junqi --quiet", script).refuses(&causes);
}

#[test]
fn script_does_not_save_a_layout_again() {
    let folder = tempfile::tempdir().unwrap();
    let script = "start\n12g 11g\nsave-layout mine\nconnect\n0\n12k 11k\nscript test\n";
    qipan_in(&folder, "junqi --quiet --level easy", script).clean();
    let written = std::fs::read_to_string(folder.path().join("test.moves")).unwrap();
    assert!(written.contains("12g-11g\n12k-11k\n"), "{written}");
    assert!(!written.contains("save-layout") && !written.contains("connect"), "{written}");
}

#[cfg(unix)]
mod at_a_terminal {
    use tempfile::tempdir;

    use crate::window::{Window, at_home};

    #[test]
    fn the_welcome_and_each_fight_are_shown_once_and_in_sight() {
        for (language, layout_prompt, first, welcome, third, fight) in [
            ("en", "Layout, red", "Move 1,", "You are red", "Move 3,", "Fight at 6g"),
            ("zh", "红方布阵>", "第 1 手，红方", "你是红方", "第 3 手，红方", "6g 交战"),
        ] {
            // The tall window holds all that is printed, and the usual one what a player sees.
            for rows in [24, 200] {
                let home = tempdir().unwrap();
                let flags = format!("junqi --level easy --seed 1 --lang {language}");
                let mut window = Window::sized(&mut at_home(&flags, &home), 80, rows);
                let screen = window.see(layout_prompt).press("start\r").see(first).screen();
                assert_eq!(screen.matches(welcome).count(), 1, "{screen}");
                let screen = window.press("12g 6g\r").see(third).screen();
                assert_eq!(screen.matches(fight).count(), 1, "{screen}");
            }
        }
    }

    #[test]
    fn a_window_too_small_for_the_board_has_the_fight_under_it() {
        let home = tempdir().unwrap();
        let mut window = Window::sized(&mut at_home("junqi --level easy", &home), 80, 15);
        window.see("Layout, red").press("start\r").see("Move 1").press("12g 6g\r");
        window.see("Move 3").see("Red plays 12g-6g\nFight at 6g").see("Green plays");
    }

    #[test]
    fn the_column_letters_stand_under_your_own_pieces_too() {
        for (side, letters) in [("red", "g     h     i"), ("green", "k     j     i")] {
            let home = tempdir().unwrap();
            let mut window = Window::open(&format!("junqi --level easy --play {side}"), &home);
            let screen = window.see("Layout, ").press("start\r").see("Move ").screen();
            let lines: Vec<&str> = screen.lines().collect();
            let flag_row = lines.iter().rposition(|line| line.contains("F]")).unwrap();
            assert!(lines[flag_row + 1].contains(letters), "{screen}");
        }
    }

    #[test]
    fn the_menu_offers_the_small_board_and_tells_the_rules() {
        let home = tempdir().unwrap();
        let mut window = Window::open("--level easy --play red", &home);
        window.see("Choose>").press("5\r").see("Junqi>").press("3\r");
        window.see("[17x17]>").press("12x5\r").see("Welcome to Junqi!").see("Press Enter");
        window.press("\r").see("Layout, red").see("^^^");
    }
}

#[test]
fn six_moves_down_the_edge_do_not_take_the_flag() {
    let script = "shuffle\nstart\n5e 6e\n6e 8e\n8e 10e\n10e 11e\n11e 12e\n12e 12d\n";
    let run = qipan("junqi --board 12x5 --play green --seed 63 --quiet", script);
    assert!(run.out.contains("Computer plays") && !run.out.contains("green wins"), "{}", run.out);

    // This is the layout that lost in that way. It is still the one that `easy` gets.
    let folder = tempfile::tempdir().unwrap();
    let flags = "junqi --board 12x5 --play green --seed 63 --quiet --level easy";
    qipan_in(&folder, flags, "start\nsave easy\n").clean();
    let save = std::fs::read_to_string(folder.path().join("easy")).unwrap();
    assert!(save.contains("start 575466.3.89B.271.1.1MMB2233MF4 "), "{save}");
}

#[test]
fn reasons_are_given_and_a_review_waits_for_the_end() {
    let script =
        "start\nhint\nexplain 12g 11g\n12g 11g\nexplain\nreview\nresign\nexplain\nreview\n";
    let flags = "junqi --quiet --seed 1 --level expert --time 0.005";
    let run = qipan(flags, script).refuses(&["hidden ranks"]);
    assert_eq!(run.after("Why:").len(), 4, "{}", run.out);
    assert!(run.only("Verdict:").contains("12g-11g"));
    assert_eq!(run.out.matches("secret until the game is over").count(), 1, "{}", run.out);
    assert!(run.only("Review of").contains("2 of 2 moves"));
}

/// Green's piece beats a major general, and red then attacks it with a brigadier.
#[test]
fn a_review_lists_an_attack_that_was_sure_to_fail() {
    let red = "763218.B.297.B34.2.5M134615MFM";
    let green = "132798.B.276.B34.2.5M134615MFM";
    let script = format!(
        "layout {red}\nstart\nlayout {green}\nstart\n7c 8b\n6a 7a\n7b 7a\nresign\nreview\n"
    );
    let run = qipan("junqi --board 12x5 --play both --quiet", script).clean();
    let (_, listed) = run.out.split_once("  move 3: 7b-7a cost about").expect(&run.out);
    let reason = listed.lines().nth(1).unwrap();
    assert!(reason.ends_with("Why: The brigadier (6) attacks 7a: it is sure to fall."), "{listed}");
}

#[test]
fn the_thinking_time_can_be_set_at_the_prompt() {
    let run = qipan("junqi --quiet", "start\ntime 2\n").clean();
    assert!(run.only("Time:").contains("2 s"));
}
