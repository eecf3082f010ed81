//! `qipan course`: writes out the C course's files, which are built into the program.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::flags::both;
use super::marking::{MarkedGame, game_named};
use crate::basics::{Language, Locale, Say, tr};
use crate::console::FlagValue;
use crate::system::file::cannot_write;
use crate::system::text::file_name;

#[derive(clap::Args)]
pub(crate) struct CourseArgs {
    #[arg(display_order = 0, value_name = "reversi|gomoku")]
    #[arg(help = both("The game", "黑白棋或五子棋"))]
    game: String,

    #[arg(help = both("Where to write it. No file is replaced", "写到哪个文件夹；已有的文件不会被覆盖"))]
    folder: PathBuf,

    #[arg(long)]
    #[arg(help = both(
        "Add the folder teacher, with the guide and the model solution",
        "另加 teacher 文件夹，内有教师指南和参考答案",
    ))]
    teacher: bool,
}

/// One file of a kit.
#[derive(Clone, Copy)]
pub(super) struct KitFile {
    /// Its path in the kit, with `/` between the parts.
    pub name: &'static str,
    pub text: &'static str,
}

/// A file of `examples/c`.
macro_rules! for_students {
    ($name:literal) => {
        KitFile { name: $name, text: include_str!(concat!("../../examples/c/", $name)) }
    };
}

/// A file of `examples/teacher`.
macro_rules! for_teachers {
    ($name:literal) => {
        KitFile {
            name: concat!("teacher/", $name),
            text: include_str!(concat!("../../examples/teacher/", $name)),
        }
    };
}

/// The sources that every student is given.
pub(super) fn starters(game: MarkedGame) -> [KitFile; 3] {
    let starter = match game {
        MarkedGame::Reversi => for_students!("reversi.c"),
        MarkedGame::Gomoku => for_students!("gomoku.c"),
    };
    [starter, for_students!("player.c"), for_students!("player.py")]
}

pub(super) fn model_solution(game: MarkedGame) -> KitFile {
    match game {
        MarkedGame::Reversi => for_teachers!("reversi.c"),
        MarkedGame::Gomoku => for_teachers!("gomoku.c"),
    }
}

fn brief(game: MarkedGame, language: Language) -> KitFile {
    match (game, language) {
        (MarkedGame::Reversi, Language::English) => for_students!("reversi.md"),
        (MarkedGame::Reversi, Language::Chinese) => for_students!("reversi.zh.md"),
        (MarkedGame::Gomoku, Language::English) => for_students!("gomoku.md"),
        (MarkedGame::Gomoku, Language::Chinese) => for_students!("gomoku.zh.md"),
    }
}

fn test_scripts(game: MarkedGame) -> [KitFile; 5] {
    match game {
        MarkedGame::Reversi => [
            for_students!("reversi-tests/stage2.moves"),
            for_students!("reversi-tests/stage3.moves"),
            for_students!("reversi-tests/stage4.moves"),
            for_students!("reversi-tests/stage5.moves"),
            for_students!("reversi-tests/whole-game.moves"),
        ],
        MarkedGame::Gomoku => [
            for_students!("gomoku-tests/stage2.moves"),
            for_students!("gomoku-tests/stage3.moves"),
            for_students!("gomoku-tests/stage4.moves"),
            for_students!("gomoku-tests/stage5.moves"),
            for_students!("gomoku-tests/whole-game.moves"),
        ],
    }
}

pub(crate) fn run_course(
    args: &CourseArgs,
    locale: Locale,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let game =
        FlagValue::new("course", &args.game, locale).one_of("reversi, gomoku", game_named)?;
    let [students_guide, report, teachers_guide] = match locale.language {
        Language::English => {
            [for_students!("README.md"), for_students!("report.md"), for_teachers!("README.md")]
        }
        Language::Chinese => [
            for_students!("README.zh.md"),
            for_students!("report.zh.md"),
            for_teachers!("README.zh.md"),
        ],
    };
    let mut kit = vec![students_guide, brief(game, locale.language), report];
    kit.extend(starters(game));
    kit.extend(test_scripts(game));
    if args.teacher {
        kit.extend([teachers_guide, model_solution(game)]);
    }

    for file in &kit {
        let path = path_of(file, &args.folder);
        let name = file_name(&path);
        let line = match write_new(&path, &text_in_kit(file, &kit, game)) {
            Ok(true) => tr!(locale, "Wrote {name}", "已写入 {name}"),
            Ok(false) => tr!(locale, "Kept {name}, which was there", "{name} 已存在，未改动"),
            Err(error) => {
                return Err(Failure::Usage(cannot_write(&path, &error.say(locale), locale)));
            }
        };
        writeln!(out, "{line}")?;
    }

    let first = if args.teacher { teachers_guide } else { students_guide };
    let first = file_name(&path_of(&first, &args.folder));
    writeln!(out, "{}", tr!(locale, "Start with {first}", "请先阅读 {first}"))?;
    if args.teacher {
        let warning = tr!(
            locale,
            "The folder teacher holds the model solution, so do not hand it out.",
            "teacher 文件夹里有参考答案，请不要发给学生。"
        );
        writeln!(out, "{warning}")?;
    }
    Ok(())
}

fn path_of(file: &KitFile, folder: &Path) -> PathBuf {
    let mut path = folder.to_owned();
    path.extend(file.name.split('/'));
    path
}

/// Writes a file unless its name is taken, and says whether it did.
fn write_new(path: &Path, text: &str) -> io::Result<bool> {
    if let Some(folder) = path.parent() {
        if folder.is_file() {
            return Err(ErrorKind::NotADirectory.into());
        }
        fs::create_dir_all(folder)?;
    }
    let mut file = match File::create_new(path) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
        Err(error) => return Err(error),
    };
    if let Err(error) = file.write_all(text.as_bytes()) {
        // The next run would keep half a file.
        drop(file);
        fs::remove_file(path)?;
        return Err(error);
    }
    Ok(true)
}

/// A page loses each paragraph that links to something outside the kit, such as its translation.
/// The guides are written for Reversi, so in Gomoku's kit their commands name that game.
fn text_in_kit(file: &KitFile, kit: &[KitFile], game: MarkedGame) -> String {
    if !file.name.ends_with(".md") {
        return file.text.to_owned();
    }
    let mut text = file.text.to_owned();
    if game == MarkedGame::Gomoku && file.name.contains("README") {
        text = text.replace("reversi", "gomoku");
    }
    let mut paragraphs: Vec<&str> = text.split("\n\n").collect();
    paragraphs.retain(|paragraph| links_stay_in_kit(paragraph, kit));
    paragraphs.join("\n\n").trim_end().to_owned() + "\n"
}

/// Whether each Markdown link of a paragraph leads to the web, a heading, or a file of the kit.
fn links_stay_in_kit(paragraph: &str, kit: &[KitFile]) -> bool {
    for link in paragraph.split("](").skip(1) {
        let target = link.split([')', '#']).next().unwrap_or_default();
        let is_in_kit = kit.iter().any(|file| file.name == target);
        if !is_in_kit && !target.is_empty() && !target.starts_with("https://") {
            return false;
        }
    }
    true
}
