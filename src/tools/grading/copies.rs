//! Copies: flagging sources that are identical, and laying all of them out for `compare50`, which
//! finds those that are only alike.

use std::collections::HashMap;
use std::path::Path;

use super::matching::GradeRow;
use crate::basics::{Locale, tr};
use crate::system::text::escape;
use crate::tools::course::{model_solution, starters};
use crate::tools::feedback::{distinct_file_names, write_in};
use crate::tools::marking::{HandInContents, MarkedGame};

/// A shorter source, such as a header or an editor's template, may be the same by chance.
const SHORTEST_COMPARED: usize = 300;
/// A cell names at most this many others who have the same source.
const MOST_NAMED: usize = 5;

/// For each row, a line on each of its sources that is somebody else's too, or the model solution.
/// A starter that is handed in unchanged is no copy.
pub(super) fn identical_sources(
    rows: &[GradeRow],
    contents: &[HandInContents],
    game: MarkedGame,
    locale: Locale,
) -> Vec<Vec<String>> {
    let given = starters(game).map(|file| without_spacing(file.text));
    let model = without_spacing(model_solution(game).text);
    let mut owners: HashMap<String, Vec<usize>> = HashMap::new();
    for (row, files) in contents.iter().enumerate() {
        for source in &files.sources {
            let rows_with_it = owners.entry(without_spacing(&source.text)).or_default();
            if rows_with_it.last() != Some(&row) {
                rows_with_it.push(row);
            }
        }
    }

    let mut flags = Vec::new();
    for (row, files) in contents.iter().enumerate() {
        let mut lines = Vec::new();
        for source in &files.sources {
            let text = without_spacing(&source.text);
            if text.chars().count() < SHORTEST_COMPARED || given.contains(&text) {
                continue;
            }
            let mut others = Vec::new();
            if text == model {
                others.push(tr!(locale, "the model solution", "参考答案"));
            }
            for &other in owners[&text].iter().filter(|&&other| other != row) {
                others.push(rows[other].person.label());
            }
            if !others.is_empty() {
                lines.push(format!("{} = {}", escape(&source.name), short_list(others, locale)));
            }
        }
        flags.push(lines);
    }
    flags
}

/// An editor may change a copy's indentation and line ends, so all white space is ignored.
fn without_spacing(text: &str) -> String {
    text.split_whitespace().collect()
}

fn short_list(mut names: Vec<String>, locale: Locale) -> String {
    if names.len() > MOST_NAMED {
        let more = names.len() - MOST_NAMED;
        names.truncate(MOST_NAMED);
        names.push(tr!(locale, "{more} more", "另外 {more} 人"));
    }
    names.join(&tr!(locale, ", ", "、"))
}

/// Writes `students/NAME/`, `starter/` and `model/` in a folder. All the files are in UTF-8.
pub(super) fn lay_out_sources(
    folder: &Path,
    names: &[String],
    contents: &[HandInContents],
    game: MarkedGame,
    locale: Locale,
) -> Result<(), String> {
    for starter in starters(game) {
        write_in(&folder.join("starter"), starter.name, starter.text, locale)?;
    }
    let model = model_solution(game);
    write_in(&folder.join("model"), model.name.trim_start_matches("teacher/"), model.text, locale)?;

    for (name, files) in names.iter().zip(contents) {
        let own_folder = folder.join("students").join(name);
        // A file keeps its extension, by which `compare50` knows its language.
        let mut stems = Vec::new();
        let mut extensions = Vec::new();
        for source in &files.sources {
            let path = source.name.to_lowercase();
            let path = Path::new(path.trim_end_matches(".txt"));
            stems.push(for_compare50(&path.file_stem().unwrap_or_default().to_string_lossy()));
            extensions.push(path.extension().unwrap_or_default().to_string_lossy().into_owned());
        }
        let stems = distinct_file_names(stems.iter().map(String::as_str));
        for (index, source) in files.sources.iter().enumerate() {
            let file_name = format!("{}.{}", stems[index], extensions[index]);
            write_in(&own_folder, &file_name, &source.text, locale)?;
        }
    }
    Ok(())
}

/// `compare50` reads `[` in a name as a pattern, and passes over a name that starts with a dot.
/// Windows drops a folder's last dot.
pub(super) fn for_compare50(name: &str) -> String {
    let name = name.replace('[', "(").replace(']', ")");
    let name = name.trim_matches(['.', ' ']);
    if name.is_empty() { "_".to_owned() } else { name.to_owned() }
}
