//! Rows and choices for files as they really arrive. Nothing here is compiled or run.

use std::io::{Cursor, Write};

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::passed_over::{DEEPEST_ARCHIVE, LARGEST_HAND_IN, MOST_HAND_IN_ENTRIES};
use super::*;

const GAME: WantedProgram = WantedProgram { role: ProgramRole::Game, game: "gomoku" };
const PLAYER: WantedProgram = WantedProgram { role: ProgramRole::Player, game: "gomoku" };

/// A program that reads input, and whose text is different for each name.
fn program(name: &str) -> String {
    if name.ends_with(".py") {
        format!("print(input('{name}'))\n")
    } else {
        format!("int main() {{ scanf(\"{name}\"); }}\n")
    }
}

/// A folder of files. Each is `NAME=TEXT`, or just a name, and then it is a whole program.
fn folder_of(files: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        let (name, text) = match file.split_once('=') {
            Some((name, text)) => (name, text.to_owned()),
            None => (*file, program(file)),
        };
        let path = folder.path().join("work").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The chosen files, or the reason why there are none.
fn outcome(hand_in: Result<HandIn, HandInError>) -> String {
    let text = match hand_in {
        Ok(hand_in) => hand_in.chosen(Locale::default()),
        Err(HandInError::TossUp(..)) => "toss-up".to_owned(),
        Err(error) => error.say(Locale::default()),
    };
    text.replace("work/", "")
}

fn chosen(files: &[&str], wanted: WantedProgram) -> String {
    outcome(HandIn::open_path(&folder_of(files).path().join("work"), wanted))
}

/// Each row as `NAME: ENTRY ENTRY`, and then the lines for what is left out.
fn rows(path: &Path) -> Vec<String> {
    let class = ClassList::read(path, Locale::default()).unwrap();
    let mut rows = Vec::new();
    for student in &class.students {
        let names: Vec<&str> = student.entries.iter().map(|entry| entry.name.as_str()).collect();
        rows.push(format!("{}: {}", student.name, names.join(" ")));
    }
    for line in class.left_out_lines(Locale::default()) {
        rows.push(format!("- {}", line.split(": ").nth(1).unwrap()));
    }
    rows
}

fn rows_of(files: &[&str]) -> Vec<String> {
    rows(&folder_of(files).path().join("work"))
}

#[test]
fn the_game_is_chosen_among_copies_tests_and_litter() {
    for (files, expected) in [
        (&["main.py", "backup/main.py", "examples/main.py"][..], "main.py"),
        (&["gomoku.py", "test_gomoku.py=import gomoku\nassert gomoku.N"], "gomoku.py"),
        (&["a.c", "tempCodeRunnerFile.c", "a - 副本.c", ".vscode/b.c"], "a.c"),
        (&["test.c", "player.c"], "test.c"),
        (&["two_player.c", "hello.c=int main() {}"], "two_player.c"),
        (&["五子棋.cpp", "黑白棋.cpp", "画图.py"], "五子棋.cpp"),
        (&["a.c=int main() { gets(s); }", "b/a.c=int main() { gets(s); }\r\n"], "a.c"),
        (&["run.py=import rules\nrules.play()", "rules.py"], "run.py"),
        (&["main.py", "gomoku.py"], "main.py"),
        (&["main.py", "timing.py=import main\nmain.play()"], "main.py"),
        (&["game.c.txt", "game.exe=MZ"], "game.c.txt"),
        (&["a.c", "b.c"], "toss-up"),
        (&["main.c", "gomoku.c"], "toss-up"),
        (&["main.py", "final.py"], "toss-up"),
        (&["gomoku.c", "gomoku (1).c"], "toss-up"),
        (&["v1/main.c", "v2/main.c"], "toss-up"),
    ] {
        assert_eq!(chosen(files, GAME), expected, "{files:?}");
    }
}

#[test]
fn a_tournament_takes_the_player_from_the_same_files() {
    assert_eq!(chosen(&["gomoku.c", "player.c", "old/player.c"], PLAYER), "player.c");
    assert_eq!(chosen(&["reversi_player.py", "gomoku_player.py"], PLAYER), "gomoku_player.py");
    assert_eq!(chosen(&["main.c", "ai.c"], PLAYER), "ai.c");
    assert_eq!(chosen(&["五子棋.c", "mine.c"], PLAYER), "mine.c");
}

#[test]
fn a_program_gets_the_files_that_it_needs_and_no_others() {
    let main = "main.c=#include \"Board.h\"\nint main() { draw(); return turn; }";
    let header = "include/board.h=void draw(void); extern int turn;";
    let board = "src/board.c=// int main() {}\nvoid draw() {}\n#ifdef TEST\nint main() {}\n#endif";
    let others = ["state.c=int turn = 1;", "old/board.c=void draw() {}", "notes.c=puts(\"x\");"];
    let files = [&[main, header, board][..], &others].concat();
    assert_eq!(chosen(&files, GAME), "main.c, state.c, src/board.c");
    assert_eq!(chosen(&[main, board, "src/board2.c=void draw() {}"], GAME), "toss-up");
    assert_eq!(chosen(&["a.c=#include \"b.c\"\nint main() { f(); }", "b.c=f() {}"], GAME), "a.c");
    let java = [
        "Run.java=class Run { static void main(String[] a) { new Grid(); } }",
        "Grid.java=class Grid { static void main(String[] a) { } }",
    ];
    assert_eq!(chosen(&java, GAME), "Run.java, Grid.java");
}

#[test]
fn a_source_that_is_named_alone_comes_with_its_includes_only() {
    let main = "in/ann.c=#include \"lib/A.h\"\n#include \"../up.h\"\n#include \"marks.csv\"";
    let folder = folder_of(&[
        main,
        "in/lib/a.h=#include \"b.h\"",
        "in/lib/b.h",
        "in/bob.c",
        "in/marks.csv",
        "up.h",
    ]);
    let hand_in = HandIn::open_path(&folder.path().join("work/in/ann.c"), GAME).unwrap();
    let mut names = Vec::new();
    for entry in WalkDir::new(&hand_in.root).min_depth(1).sort_by_file_name() {
        names.push(entry.unwrap().file_name().to_string_lossy().into_owned());
    }
    assert_eq!(names, ["ann.c", "lib", "a.h", "b.h"]);
}

#[test]
fn a_report_joins_its_student_and_two_students_are_never_joined() {
    let class = [
        "0071.c",
        "0071实验报告.doc",
        "0071_甲.exe",
        "0072_张三.cpp",
        "张三期末总结.pdf",
        "张三丰.doc",
        "0073_game.c",
        "0073_player.c",
        "2024_乙.c",
        "2024_丙.c",
        "2024_丁.doc",
        "ann.c",
        "ann.py",
        "ann.docx",
        "Thumbs.db",
        "作业要求.pdf",
        "string.h",
    ];
    let expected = [
        "0071: 0071.c 0071_甲.exe 0071实验报告.doc",
        "0072_张三: 0072_张三.cpp 张三期末总结.pdf",
        "0073: 0073_game.c 0073_player.c",
        "2024_丁: 2024_丁.doc",
        "2024_丙: 2024_丙.c",
        "2024_乙: 2024_乙.c",
        "ann.c: ann.c",
        "ann.py: ann.py",
        "张三丰: 张三丰.doc",
        "- Thumbs.db",
        "- ann.docx",
        "- string.h",
        "- 作业要求.pdf",
    ];
    assert_eq!(rows_of(&class), expected);
}

#[test]
fn a_top_folder_is_entered_but_a_lone_students_folder_is_not() {
    assert_eq!(rows_of(&["a/b/ann.c", "a/b/bob/x.c"]), ["ann: ann.c", "bob: bob"]);
    assert_eq!(rows_of(&["ann/main.c", "ann/rules.c=", "ann/draw.c="]), ["ann: ann"]);
    assert_eq!(rows_of(&["0071/0071.c", "0071/board.h"]), ["0071: 0071"]);
    let sections = rows_of(&["1班/001.c", "1班/002.c", "2班/001.c", "2班/002.c"]);
    assert_eq!(sections[1..3], ["1班/002: 002.c", "2班/001: 001.c"]);
}

#[test]
fn a_zip_from_windows_has_its_names_in_gbk() {
    let zip = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/class-from-windows.zip");
    let expected = [
        "0071_甲: 0071_甲.c",
        "0072_乙: 0072_乙",
        "0073_丙: 0073_丙.zip",
        "0074_丁: 0074_丁.docx",
        "0075_戊: 0075_戊.rar",
        "- index.html",
    ];
    assert_eq!(rows(&zip), expected);
    let class = ClassList::read(&zip, Locale::default()).unwrap();
    let expected = ["0071_甲.c", "0072_乙/黑白棋.c", ".zip/", "a document", "cannot be opened"];
    for (student, expected) in class.students.iter().zip(expected) {
        let outcome = outcome(HandIn::open(student, GAME));
        assert!(outcome.contains(expected), "{outcome}");
    }
}

#[test]
fn an_archive_stays_in_its_folder_and_within_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let open = |zip: &[u8]| {
        fs::write(folder.path().join("ann.zip"), zip).unwrap();
        HandIn::open_path(&folder.path().join("ann.zip"), GAME)
    };
    let source = program("a.c").into_bytes();

    let paths = ["../b.c", "/c.c", "C:\\d.c", "x\\..\\..\\e.c", "src\\a.c"];
    let hand_in = open(&zip_of(&paths.map(|path| (path, &source[..])))).unwrap();
    assert_eq!(hand_in.chosen_names, ["ann.zip/src/a.c"]);
    let refused = hand_in.passed_over.iter().filter(|file| file.reason == PassReason::LeadsOutside);
    assert_eq!(refused.count(), 4);

    let mut nested = zip_of(&[("a.c", &source)]);
    for _ in 0..DEEPEST_ARCHIVE {
        assert!(open(&nested).is_ok());
        nested = zip_of(&[("in.zip", &nested)]);
    }
    assert!(outcome(open(&nested)).contains("nested past the limit"));

    let names: Vec<String> =
        (0..MOST_HAND_IN_ENTRIES).map(|number| format!("{number}.o")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &[][..])).collect();
    assert!(outcome(open(&zip_of(&many))).contains("limit of 5000 files"));
    assert!(outcome(open(b"PK")).contains("damaged"));

    let large = folder_of(&["a.c"]);
    let data = fs::File::create(large.path().join("work/book.dat")).unwrap();
    data.set_len(LARGEST_HAND_IN).unwrap();
    assert!(outcome(HandIn::open_path(&large.path().join("work"), GAME)).contains("64 MiB"));
}
