//! `qipan grade`: from hand-ins to a workbook.

use std::fs::{self, File};
use std::io::{Cursor, Write, read_to_string};
use std::path::Path;

use crate::docs::tools::has_gcc;
use crate::run::{project, qipan_in};

/// A cell as the file holds it.
#[derive(Debug, Default)]
struct Cell {
    value: String,
    is_text: bool,
    is_formula: bool,
}

/// The rows of the first sheet. Each has a cell for every heading.
fn read_workbook(path: &Path) -> Vec<Vec<Cell>> {
    let mut zip = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
    let mut part = |name: &str| read_to_string(zip.by_name(name).unwrap()).unwrap();
    let (strings, sheet) = (part("xl/sharedStrings.xml"), part("xl/worksheets/sheet1.xml"));
    let strings = roxmltree::Document::parse(&strings).unwrap();
    let strings: Vec<_> = strings.descendants().filter(|node| node.has_tag_name("t")).collect();
    let sheet = roxmltree::Document::parse(&sheet).unwrap();

    let mut rows = Vec::new();
    for row in sheet.descendants().filter(|node| node.has_tag_name("row")) {
        let mut cells: Vec<Cell> = (0..26).map(|_| Cell::default()).collect();
        for node in row.children() {
            let child = |tag: &str| node.children().find(|child| child.has_tag_name(tag));
            let mut value = child("v").and_then(|it| it.text()).unwrap_or_default();
            let is_text = node.attribute("t") == Some("s");
            if is_text {
                value = strings[value.parse::<usize>().unwrap()].text().unwrap();
            }
            let column = usize::from(node.attribute("r").unwrap().as_bytes()[0] - b'A');
            cells[column] = Cell { value: value.into(), is_text, is_formula: child("f").is_some() };
        }
        rows.push(cells);
    }
    rows
}

/// The values of all students under a heading.
fn column<'a>(rows: &'a [Vec<Cell>], heading: &str) -> Vec<&'a str> {
    let index = rows[0].iter().position(|cell| cell.value == heading).unwrap();
    rows[2..].iter().map(|row| row[index].value.as_str()).collect()
}

fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

fn example(name: &str) -> String {
    fs::read_to_string(project("examples").join(name)).unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "elsewhere each program takes minutes to mark")]
fn an_untidy_class_gets_its_grades_and_a_second_run_marks_only_what_is_new() {
    if !has_gcc("grading a class") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let model = example("teacher/reversi.c");
    let copy = model.replace("    ", "\t").replace('\n', "\r\n");
    let strong = example("c/player.c").replace(
        "return neighbours;",
        "int down = row < 4 ? row : 7 - row, across = col < 4 ? col : 7 - col;
         return down + across == 0 ? 99 : down < 2 && across < 2 ? -9 : neighbours;",
    );
    write(folder, "class/0071.c", &model);
    write(folder, "class/张三_player.c", strong);
    write(folder, "class/李四/main.c", encoding_rs::GBK.encode(&copy).0);
    write(folder, "class/李四/player.c", "int main(void) { return 0; }");
    write(folder, "class/王伟.c", "int main(");
    write(folder, "scripts/reply.moves", "3e\nexpect 3f\nexpect-not 3d\n");
    let roster = "名单\n学号;姓名\n0071;张三\n201411000123;李四\n0073;王伟\n0074;王伟\n0075;=1+1\n";
    write(folder, "list.csv", encoding_rs::GBK.encode(roster).0);

    let command = "grade reversi class --out g.xlsx --roster list.csv --scripts scripts --open";
    let run = qipan_in(folder, command, "").clean();
    assert_eq!(run.only("Not matched:"), "王伟 may belong to 0073 王伟 or 0074 王伟");
    let rows = read_workbook(&folder.join("g.xlsx"));
    assert_eq!(column(&rows, "Number"), ["0071", "201411000123", "0073", "0074", "0075", ""]);
    assert!(rows[2][0].is_text && rows[3][0].is_text && rows[2][2].is_formula);
    assert!(rows[6][1].value == "=1+1" && !rows[6][1].is_formula);
    assert_eq!(column(&rows, "Rules"), ["1", "1", "unknown", "unknown", "0", "error"]);
    assert_eq!(column(&rows, "reply.moves")[..2], ["1", "1"]);
    assert_eq!(column(&rows, "Beats classic")[..2], ["1", "0"]);
    // 李四 has 45 of the 60 in weights.
    assert_eq!(column(&rows, "Total"), ["45", "33.8", "to check", "to check", "0", "to check"]);
    let flag = "李四/main.c = the model solution, 0071 张三";
    assert_eq!(column(&rows, "Identical sources")[1], flag);

    let page = fs::read_to_string(folder.join("g-feedback/201411000123 李四.txt")).unwrap();
    assert!(page.contains("Player: fail, ") && !page.contains("张三"), "{page}");
    let source = folder.join("g-sources/students/201411000123 李四/main.c");
    assert_eq!(fs::read_to_string(source).unwrap(), copy.replace('\r', ""));

    fs::remove_file(folder.join("class/王伟.c")).unwrap();
    write(folder, "class/0074.c", example("c/reversi.c"));
    let again = qipan_in(folder, command, "");
    assert_eq!(again.after("[").len(), 1, "{}", again.out);
    assert_eq!(again.only("Against classic:"), run.only("Against classic:"));
    let totals = ["45", "33.8", "0", "0", "0"];
    assert_eq!(column(&read_workbook(&folder.join("g.xlsx")), "Total"), totals);
    assert_eq!(read_workbook(&folder.join("g.old.xlsx")).len(), rows.len());
}

/// Types numbers into cells of the first sheet, as a teacher would.
fn type_into(path: &Path, cells: &[(&str, f64)]) {
    let mut old = zip::ZipArchive::new(Cursor::new(fs::read(path).unwrap())).unwrap();
    let mut new = zip::ZipWriter::new(File::create(path).unwrap());
    for index in 0..old.len() {
        let part = old.by_index(index).unwrap();
        let name = part.name().to_owned();
        let mut xml = read_to_string(part).unwrap();
        if name == "xl/worksheets/sheet1.xml" {
            for (cell, number) in cells {
                let sheet = roxmltree::Document::parse(&xml).unwrap();
                let found = sheet.descendants().find(|node| node.attribute("r") == Some(cell));
                let place = found.unwrap().range();
                xml.replace_range(place, &format!("<c r=\"{cell}\"><v>{number}</v></c>"));
            }
        }
        new.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(xml.as_bytes()).unwrap();
    }
    new.finish().unwrap();
}

#[test]
fn the_teachers_marks_are_carried_over_unless_they_judge_work_that_has_changed() {
    // No hand-in holds a program, so every check is an error and nothing is run.
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["ann", "bob", "cat", "dan"] {
        write(folder, &format!("class/{name}/main.c"), "");
    }
    let grade = |flags: &str| {
        qipan_in(
            folder,
            &format!("grade reversi class --out g.xlsx --open --unconfined {flags}"),
            "",
        )
    };
    assert!(!grade("").clean().out.contains("arried over"));
    let workbook = folder.join("g.xlsx");
    let anns = [("D3", 18.0), ("I3", 1.0), ("J3", 1.0), ("K3", 0.5), ("L3", 0.5)];
    type_into(&workbook, &anns);
    type_into(&workbook, &[("E4", 30.0), ("F4", 9.0), ("D5", 7.0), ("F6", 12.0), ("F2", 40.0)]);
    type_into(&workbook, &[("I2", 1.0), ("J2", 1.0), ("K2", 1.0), ("L2", 1.0)]);

    write(folder, "class/bob/main.c", "/* late */");
    fs::rename(folder.join("class/cat"), folder.join("class/abe")).unwrap();
    let again = grade("");
    assert!(again.only("Carried over:").starts_with("12 of your marks"), "{}", again.out);
    assert_eq!(
        again.after("Not carried over:"),
        [
            "bob, Result, by you: your 9 was for work that has changed since",
            "your marks for cat, whose row is gone or has another name"
        ]
    );
    // The marks also outlast a third run.
    let rows = read_workbook(&workbook);
    assert!(grade("").after("Not carried over:").is_empty());
    for rows in [rows, read_workbook(&workbook)] {
        assert_eq!(column(&rows, "Name"), ["abe", "ann", "bob", "dan"]);
        assert_eq!(column(&rows, "Ability"), ["", "", "30", ""]);
        assert_eq!(column(&rows, "Total"), ["to check", "48", "to check", "12"]);
    }
    assert!(grade("--lang zh").only("未沿用：").contains("读不到其中的工作表“成绩”"));
}

#[test]
fn a_mistake_of_the_teachers_is_refused_before_anything_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write(folder, "class/ann.c", example("c/reversi.c"));
    write(folder, "typo/a.moves", "3e\nexpet 3f\n");
    write(folder, "idle/a.moves", "3e\n");
    write(folder, "notes.xlsx", "my notes");
    write(folder, "book.csv", b"PK\x03\x04");
    for (flags, cause) in [
        ("--out g.csv", "must end in .xlsx"),
        ("--out notes.xlsx", "it is not a workbook"),
        ("--out g.xlsx --scripts typo", "line 2"),
        ("--out g.xlsx --scripts idle", "it checks nothing"),
        ("--out g.xlsx --roster book.csv", "save it as CSV"),
        ("--out g.xlsx --games 0", "--games"),
    ] {
        let run = qipan_in(folder, &format!("grade reversi class {flags}"), "");
        assert!(run.status == 2 && run.err.contains(cause), "{flags}: {}", run.err);
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), 5);
}
