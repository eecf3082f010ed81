//! Awkward hand-ins cost only their own rows. Which file is chosen is tested beside that rule.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::mark::mark;

#[test]
fn each_awkward_hand_in_has_its_own_row_and_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let long_name = "长".repeat(84);
    fs::create_dir_all(path("class/toss")).unwrap();
    fs::create_dir(path(&format!("class/{long_name}"))).unwrap();
    for name in ["toss/a.c", "toss/b.c", "0071.docx", "Ann.rar", "ann.7z", "index.html"] {
        fs::write(path("class").join(name), format!("int main() {{ puts(\"{name}\"); }}")).unwrap();
    }
    symlink("toss/a.c", path("class/link.c")).unwrap();
    assert!(Command::new("mkfifo").arg(path("class/fifo.c")).status().unwrap().success());

    let [class, sheet] = [path("class"), path("m.csv")].map(|path| path.display().to_string());
    let marks = mark(&["gomoku", "--class", &class, "--csv", &sheet]);
    assert!(marks.out.contains("\nLeft out: index.html: "), "{}{}", marks.out, marks.err);
    let sheet = fs::read_to_string(sheet).unwrap();
    for row in ["'0071,error,", "fifo,error,", "link,error,", "toss,unknown,", &long_name] {
        assert!(sheet.contains(&format!("\n{row}")), "{row} in\n{sheet}");
    }
    assert!(sheet.contains("the page is ann (2).txt"), "{sheet}");
    assert_eq!(path("m-feedback").read_dir().unwrap().count(), 7);
    let page = |name: &str| fs::read_to_string(path("m-feedback").join(name)).unwrap();
    assert!(page("ann (2).txt").contains("ann.7z") && page("Ann.txt").contains("Ann.rar"));
    assert!(page("toss.txt").starts_with("Rules: unknown, any of toss/a.c, toss/b.c"));
    assert!(page("toss.txt").contains("\nNot checked: rules; illegal moves;"));
}

#[test]
fn the_page_names_the_file_marked_and_those_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let work = folder.path().join("ann");
    fs::create_dir_all(work.join("old")).unwrap();
    fs::write(work.join("main.c"), "int main() { return missing; }").unwrap();
    fs::write(work.join("old/main.c"), "int main() {}").unwrap();
    let marks = mark(&["gomoku", work.to_str().unwrap()]);
    let lines = "\nMarked: ann/main.c\nPassed over: ann/old/main.c (named as a test";
    assert!(marks.status == 2 && marks.err.contains(lines), "{}", marks.err);
}
