//! The C track's programs: each stage of a brief turns just the check that it promises.

use std::fs;
use std::process::Command;

use super::texts;
use super::tools::{gcc, has_gcc, has_python};
use crate::run::{cases, finish, project, qipan_in, start};

const STRICT: [&str; 5] = ["-std=c99", "-pedantic", "-O1", "-Wall", "-Wextra"];
const CHECKS: [(&str, &str); 5] = [
    ("Rules", "规则"),
    ("Illegal moves", "非法着法"),
    ("Bad input", "无效输入"),
    ("End of input", "输入结束"),
    ("Opponent", "电脑对手"),
];

/// A row of a brief's table of stages.
#[derive(Debug, PartialEq)]
struct Stage {
    functions: Vec<String>,
    check: &'static str,
}

fn read(file: &str) -> String {
    fs::read_to_string(project("examples").join(file)).unwrap()
}

fn stages(brief: &str) -> Vec<Stage> {
    let stage = |row: &str| {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let named = cells[3].trim_matches('`');
        Stage {
            functions: cells[2].split('`').skip(1).step_by(2).map(String::from).collect(),
            check: CHECKS.iter().find(|&&(en, zh)| named == en || named == zh).unwrap().0,
        }
    };
    let text = read(brief);
    let rows = text.rsplit("\n## ").next().unwrap().lines().filter(|line| line.starts_with("| "));
    rows.skip(1).map(stage).collect()
}

/// The starter, with the model solution's functions for the stages that are done.
fn solution(game: &str, done: &[Stage]) -> String {
    const END: &str = "\n}\n";
    let starter = read(&format!("c/{game}.c"));
    let model = read(&format!("teacher/{game}.c"));
    let mut functions: Vec<&str> = starter.split(END).collect();
    for (number, stage) in (1..).zip(done) {
        for name in &stage.functions {
            // A function is defined before it is called.
            let at = functions.iter().position(|text| text.contains(&format!(" {name}("))).unwrap();
            assert!(functions[at].contains(&format!("/* Stage {number}.")), "{name}");
            assert!(functions[at].contains(&format!("第 {number} 关")), "{name}");
            functions[at] = model.split(END).nth(at).unwrap();
        }
    }
    functions.join(END)
}

/// Marks the solution of the first stages. The checks that pass must be theirs and no others.
fn check_marks(game: &str, done: usize) {
    let stages = stages(&format!("c/{game}.md"));
    let folder = tempfile::tempdir().unwrap();
    let mut source = solution(game, &stages[..done]);
    if done < stages.len() {
        // Gomoku is marked in half the time on a small board.
        source = source.replace("#define SIZE 20", "#define SIZE 9");
    }
    fs::write(folder.path().join("game.c"), source).unwrap();
    gcc(folder.path(), STRICT.into_iter().chain(["game.c", "-o", "game"]));
    let run = qipan_in(folder.path(), &format!("mark {game} ./game --brief"), "");
    for (nth, Stage { check, .. }) in stages.iter().enumerate() {
        let verdict = if nth < done { "pass," } else { "fail," };
        let line = run.only(&format!("{check}:"));
        assert!(line.starts_with(verdict), "{game} after stage {done}:\n{}", run.out);
    }
    assert!(run.only("Announcements:").starts_with("pass,"), "{}", run.out);
    assert_eq!(run.only("Result:").starts_with("pass,"), done >= 3, "{}", run.out);
    assert_eq!(run.status == 0, done == stages.len(), "{}", run.out);
}

#[test]
fn each_reversi_stage_turns_its_own_check_to_pass() {
    if has_gcc("marking the stages of Reversi") {
        for done in 0..=5 {
            check_marks("reversi", done);
        }
    }
}

#[test]
fn each_gomoku_stage_turns_its_own_check_to_pass() {
    if has_gcc("marking the stages of Gomoku") {
        for done in 0..=5 {
            check_marks("gomoku", done);
        }
    }
}

#[test]
fn both_briefs_lead_from_the_starter_to_the_model_solution() {
    for game in ["reversi", "gomoku"] {
        let english = stages(&format!("c/{game}.md"));
        assert_eq!(english, stages(&format!("c/{game}.zh.md")));
        let less_title = |text: String| text.split_once("*/").unwrap().1.to_owned();
        let model = read(&format!("teacher/{game}.c"));
        assert_eq!(less_title(solution(game, &english)), less_title(model));
    }
}

#[test]
fn the_gomoku_briefs_give_the_model_solutions_points() {
    let model = read("teacher/gomoku.c");
    for brief in ["c/gomoku.md", "c/gomoku.zh.md"] {
        let text = read(brief).replace('、', ", ");
        let rows = text.lines().skip_while(|line| !line.starts_with("| 0 |")).take(5);
        for (column, name) in [(2, "attack"), (3, "defence")] {
            let cells = rows.clone().map(|row| row.split('|').nth(column).unwrap().trim());
            let table = cells.collect::<Vec<_>>().join("}, {");
            assert!(
                model.contains(&format!("{name}[5][3] = {{{{{table}}}}};")),
                "{brief}: {table}"
            );
        }
    }
}

#[test]
fn the_model_solutions_play_the_classic_games_move_for_move() {
    if !has_gcc("the model solutions' games") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for (game, size, person, menu) in
        [("reversi", "8", "white", ""), ("gomoku", "20", "black", "1")]
    {
        let source = project(&format!("examples/teacher/{game}.c"));
        gcc(folder.path(), STRICT.into_iter().chain([source.to_str().unwrap(), "-o", game]));
        let mut games = cases(&format!("{game}-classic.txt"));
        games.retain(|case| case[0] == size && case[1] == person);
        assert!(games.len() >= 5);
        for case in games {
            let typed: Vec<&str> = case[2].split(' ').collect();
            let input = format!("{menu} {}", case[2]).trim().replace(' ', "\n");
            let run = finish(start(&mut Command::new(folder.path().join(game)), input));
            let replies = case[3].split(' ').filter(|it| *it != "pass" && !typed.contains(it));
            assert_eq!(run.after("Computer plays"), replies.collect::<Vec<_>>());
            let result = match &case[4..] {
                [black, white] => format!("You {white}, computer {black}."),
                winner => format!("{} wins.", winner[0]),
            };
            assert!(run.out.to_lowercase().contains(&result.to_lowercase()), "{result}");
        }
    }
}

#[test]
fn the_c_and_python_players_play_the_same_games() {
    if !has_gcc("comparing the players") || !has_python("comparing the players") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let source = project("examples/c/player.c");
    gcc(folder.path(), STRICT.into_iter().chain([source.to_str().unwrap(), "-o", "player"]));
    for game in ["reversi --size 4", "gomoku --size 7"] {
        let [c, python] = ["c", "py"].map(|kind| {
            let arguments = format!("{game} --quiet --opponent simple:player.{kind}");
            let input = if game.starts_with('r') { "1c\n3a\nrecord\n" } else { "4d\n7g\nrecord\n" };
            qipan_in(project("examples/c"), &arguments, input).clean().only("Record:").to_owned()
        });
        assert!(c == python && c.split(' ').count() == 4, "{c} and {python}");
    }
}

/// A compiler that takes UTF-8 for GBK may swallow the byte after a Chinese character, and an
/// editor may save the file as GBK. Neither may change the program.
#[test]
fn chinese_in_c_stays_inside_comments_and_fits_gbk() {
    let sources = texts("c").into_iter().filter(|(path, _)| path.starts_with(project("examples")));
    let mut checked = 0;
    for (path, text) in sources {
        let (_, _, has_lost_some) = encoding_rs::GBK.encode(&text);
        assert!(!has_lost_some, "{path:?}");
        for piece in text.split("*/") {
            let (code, comment) = piece.split_once("/*").unwrap_or((piece, " "));
            assert!(code.is_ascii() && comment.ends_with(' '), "{path:?}: {piece}");
        }
        checked += 1;
    }
    assert!(checked >= 5);
}
