//! The manual tells the truth: its transcripts are real, and its links and test names exist.

mod course;
mod stages;
pub mod tools;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::run::{project, qipan_in};

fn texts(extension: &str) -> Vec<(PathBuf, String)> {
    let paths = ["src", "tests", "examples"]
        .into_iter()
        .flat_map(|folder| WalkDir::new(project(folder)))
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|found| found == extension));
    let readme = (extension == "md").then(|| project("README.md"));
    paths.chain(readme).map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// What was typed on a line of a transcript, if it shows a prompt.
fn typed(line: &str) -> Option<&str> {
    let prompted = ["Move ", "Choose", "Layout, ", "第 ", "请选择"]
        .iter()
        .any(|start| line.starts_with(start));
    line.split_once("> ")
        .filter(|_| prompted)
        .map(|(_, typed)| typed)
        .or(line.strip_prefix("Play again? (y/n) "))
}

/// A block marked `console` is a command and its output. `...` at the end of a line stands for
/// the rest of it and any more lines.
fn check_transcript(page: &Path, block: &str, folder: &Path) {
    let (command, shown) = block.split_once('\n').unwrap();
    let input: String = shown.lines().filter_map(typed).map(|line| format!("{line}\n")).collect();
    let run = qipan_in(folder, command.strip_prefix("$ qipan").unwrap(), input);
    let (out, shown) = (run.out.replace('\\', "/"), shown.replace('\\', "/"));
    let mut rest = out.as_str();
    for (nth, part) in shown.split("...\n").enumerate() {
        let at = rest.find(part).filter(|&at| at == 0 || nth > 0);
        let at = at.unwrap_or_else(|| panic!("{page:?}: {command} printed\n{out}{}", run.err));
        rest = &rest[at + part.len()..];
    }
    let only_a_prompt =
        rest.lines().count() <= 1 && rest.lines().all(|line| typed(line) == Some(""));
    assert!(shown.ends_with("...\n") || only_a_prompt, "{page:?}: {command} went on with\n{rest}");
}

/// A page's fenced blocks in order, each as its language and its lines.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

#[test]
fn every_transcript_is_what_the_program_prints() {
    let mut checked = 0;
    for (path, text) in texts("md").iter().filter(|(path, _)| !course::is_a_guide(path)) {
        for (_, block) in blocks(text).filter(|&(language, _)| language == "console") {
            check_transcript(path, block, &project(""));
            checked += 1;
        }
    }
    assert!(checked >= 10);
}

#[test]
fn every_example_that_a_command_names_exists() {
    let mut checked = 0;
    for (path, text) in texts("md").into_iter().chain(texts("rs")) {
        for rest in text.split(concat!("--", "example ")).skip(1) {
            let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap();
            let example = project("examples").join(name);
            assert!(example.is_dir() || example.with_extension("rs").exists(), "{path:?}: {name}");
            checked += 1;
        }
    }
    assert!(checked >= 10);
}

/// A heading's anchor is its words in lower case, joined by dashes.
fn has_heading(page: &Path, anchor: &str) -> bool {
    let anchor_of = |heading: &str| {
        let words = heading.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        words.trim().to_lowercase().replace(' ', "-")
    };
    let text = fs::read_to_string(page).unwrap();
    text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

/// A link from a page to a file or folder of the project.
struct Link {
    target: PathBuf,
    /// The heading named after `#`, or an empty string.
    anchor: String,
}

/// The links of a page, apart from those to the web and those inside fenced blocks.
fn links(page: &Path, text: &str) -> Vec<Link> {
    let prose: String = text.split("```").step_by(2).collect();
    let mut links = Vec::new();
    for rest in prose.split("](").skip(1) {
        let address = rest.split(')').next().unwrap();
        if address.starts_with("http") {
            continue;
        }
        let (file, anchor) = address.split_once('#').unwrap_or((address, ""));
        let target = if file.is_empty() { page.to_path_buf() } else { page.with_file_name(file) };
        links.push(Link { target, anchor: anchor.to_string() });
    }
    links
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for (page, text) in texts("md") {
        for Link { target, anchor } in links(&page, &text) {
            let found = target.exists() && (anchor.is_empty() || has_heading(&target, &anchor));
            if !found {
                broken.push(format!("{page:?} links to {target:?} #{anchor}"));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

/// A link to a folder counts as a link to its `README.md`, which repository browsers show there.
#[test]
fn every_page_can_be_reached_from_the_readme() {
    let mut reached = HashSet::new();
    let mut to_visit = vec![project("README.md")];
    while let Some(mut page) = to_visit.pop() {
        if page.is_dir() {
            page.push("README.md");
        }
        let is_a_page = page.is_file() && page.extension() == Some("md".as_ref());
        if is_a_page && reached.insert(page.canonicalize().unwrap()) {
            for link in links(&page, &fs::read_to_string(&page).unwrap()) {
                to_visit.push(link.target);
            }
        }
    }
    let mut missed = Vec::new();
    for (page, _) in texts("md") {
        if !reached.contains(&page.canonicalize().unwrap()) {
            missed.push(page);
        }
    }
    assert!(missed.is_empty(), "no chain of links leads from the README to {missed:#?}");
}

/// Tests have long names, so any name of five words or more must be a function.
#[test]
fn every_test_that_the_manual_names_exists() {
    let code: String = texts("rs").into_iter().map(|(_, text)| text).collect();
    for (path, text) in texts("md") {
        let names = text.split('`').filter(|name| {
            name.matches('_').count() >= 4
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        });
        names.for_each(|name| assert!(code.contains(&format!("fn {name}(")), "{path:?}: {name}"));
    }
}

/// Each block of plain text on the page of formats is a sample record.
#[test]
fn every_sample_record_can_be_replayed() {
    let page = fs::read_to_string(project("src/manual/records.md")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut checked = 0;
    for (language, block) in blocks(&page) {
        if language == "text" {
            fs::write(folder.path().join("sample"), block).unwrap();
            let run = qipan_in(&folder, "replay --quiet sample", "").clean();
            assert!(!run.out.contains("Warning:"), "{block}{}", run.out);
            checked += 1;
        }
    }
    assert!(checked >= 10);
}
