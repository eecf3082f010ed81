//! Who is in a class: which entries of its folder or zip belong to which student's row.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::entry::HandedEntry;
use super::names::{
    EntryKind, GAME_WORDS, PLAYER_WORDS, holds_chinese_name, is_student_number, name_words,
    personal_words,
};
use super::passed_over::{MOST_CLASS_ENTRIES, PassReason, PassedOver};
use crate::basics::{Locale, Say, tr};
use crate::system::file::{self, Inputs, cannot_read};
use crate::system::text::{escape, file_name};

/// How the name of a folder of feedback ends. Such a folder is nobody's program.
pub(crate) const FEEDBACK_SUFFIX: &str = "-feedback";
/// The same for the folder in which `qipan grade` lays out the sources, and its file of results.
pub(crate) const SOURCES_SUFFIX: &str = "-sources";
pub(crate) const PROGRESS_EXTENSION: &str = "progress";

/// How many folders or zips may be wrapped round a class, one inside another.
const MOST_TOP_FOLDERS: usize = 3;

/// One student's work, still where it was handed in.
#[derive(Clone, Debug)]
pub(crate) struct Student {
    /// The name of the first entry, less its extension unless another student's is the same.
    pub name: String,
    pub entries: Vec<HandedEntry>,
    /// The `.flags` file beside the work.
    pub flags: Option<HandedEntry>,
    /// The words of the name that may say whose it is.
    personal_words: Vec<String>,
}

/// Every entry of a class: each is a student's, or is left out.
#[derive(Default)]
pub(crate) struct ClassList {
    pub students: Vec<Student>,
    left_out: Vec<PassedOver>,
    /// The folder or zip on the disk, and any top folder or zip in it.
    read_from: Vec<PathBuf>,
}

impl ClassList {
    /// Lists a folder or a zip, or says why it holds no class.
    pub fn read(path: &Path, locale: Locale) -> Result<ClassList, String> {
        let unreadable = |cause: String| cannot_read(path, &cause, locale);
        let entry = HandedEntry::at(path).map_err(|error| unreadable(error.say(locale)))?;
        if entry.kind() == EntryKind::ClosedArchive {
            return Err(unreadable(PassReason::ClosedArchive.say(locale)));
        }
        let mut class = ClassList::inside(&entry).map_err(|why| unreadable(why.say(locale)))?;
        for _ in 0..MOST_TOP_FOLDERS {
            class.enter_top_folders();
        }
        if class.students.is_empty() {
            let name = file_name(path);
            let mut lines = vec![tr!(locale, "{name} holds no programs", "{name} 里没有程序")];
            lines.extend(class.left_out_lines(locale));
            return Err(lines.join("\n"));
        }
        Ok(class)
    }

    /// A line for each entry that belongs to no row.
    pub fn left_out_lines(&self, locale: Locale) -> Vec<String> {
        let mut lines = Vec::new();
        for PassedOver { name, reason } in &self.left_out {
            let name = escape(name);
            let reason = reason.say(locale);
            lines.push(tr!(locale, "Left out: {name}: {reason}", "未计入：{name}：{reason}"));
        }
        lines
    }

    /// Notes all that the class is read from, so that no output is written over it.
    pub fn add_to_inputs(&self, inputs: &mut Inputs) {
        for path in &self.read_from {
            inputs.add_search(path, would_get_a_row);
        }
        for path in self.disk_paths() {
            inputs.add(&path);
        }
    }

    /// The files and folders that hold the students' work: their own, or the zip of them all.
    pub fn disk_paths(&self) -> Vec<PathBuf> {
        let mut paths = self.read_from.clone();
        paths.retain(|path| !path.is_dir());
        for student in &self.students {
            paths.extend(student.disk_paths());
        }
        paths
    }

    /// Whether the rows are students. If not, they are the parts of one student's project.
    pub fn is_whole_class(&self) -> bool {
        self.looks_like_a_class(0)
    }

    /// Sorts what a folder or a zip holds into rows.
    fn inside(holder: &HandedEntry) -> Result<ClassList, PassReason> {
        let mut class = ClassList::default();
        class.read_from.extend(holder.disk_path().map(Path::to_owned));
        let mut entries = if holder.is_folder() {
            holder.children()?
        } else {
            let zip = holder.open_zip()?;
            class.left_out = zip.refused;
            zip.folder.children()?
        };
        if entries.len() > MOST_CLASS_ENTRIES {
            return Err(PassReason::MoreEntriesThan(MOST_CLASS_ENTRIES));
        }
        // The programs make the rows, so they come first. Of one student's, the shortest names it.
        entries.sort_by_key(|entry| (placing_order(entry.kind()), entry.short_name().len()));
        let mut flags_files = Vec::new();
        for entry in entries {
            if entry.kind() == EntryKind::Litter {
                class.leave_out(&entry, PassReason::Litter);
            } else if is_own_output(&entry) {
                class.leave_out(&entry, PassReason::OwnOutput);
            } else if entry.name.ends_with(".flags") {
                flags_files.push(entry);
            } else {
                class.place(entry);
            }
        }
        class.give_out_flags(flags_files);
        class.make_names_unique();
        class.students.sort_by(|a, b| a.name.cmp(&b.name));
        class.left_out.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(class)
    }

    fn leave_out(&mut self, entry: &HandedEntry, reason: PassReason) {
        self.left_out.push(PassedOver::new(&entry.name, reason));
    }

    /// Adds an entry to its student's row, or to a new one, or leaves it out.
    fn place(&mut self, entry: HandedEntry) {
        let name = entry.short_name().to_owned();
        let words = personal_words(&name);
        let kind = entry.kind();
        let has_same_stem = |student: &Student| student.name == name;
        let is_same_student = |student: &Student| student.has_another_program(&name, &words);
        let owners = if is_program(kind) {
            self.find_students(is_same_student)
        } else if kind == EntryKind::Executable && student_numbers(&words).is_empty() {
            self.find_students(|student| has_same_stem(student) || is_same_student(student))
        } else {
            self.owners_of_companion(&name, &words)
        };

        if let [owner] = owners[..] {
            self.students[owner].add(entry);
        } else if !owners.is_empty() && !is_program(kind) {
            self.leave_out(&entry, PassReason::SeveralOwners);
        } else if deserves_a_row(kind, &words) {
            let entries = vec![entry];
            self.students.push(Student { name, entries, flags: None, personal_words: words });
        } else {
            self.leave_out(&entry, PassReason::NoOwner);
        }
    }

    fn find_students(&self, fits: impl Fn(&Student) -> bool) -> Vec<usize> {
        (0..self.students.len()).filter(|&index| fits(&self.students[index])).collect()
    }

    /// The students whom a report or another loose file may belong to, by the closest kind of match.
    fn owners_of_companion(&self, name: &str, words: &[String]) -> Vec<usize> {
        let by_stem = self.find_students(|student| student.name == name);
        if !by_stem.is_empty() || words.is_empty() {
            return by_stem;
        }
        let by_words = self.find_students(|student| student.personal_words == words);
        if !by_words.is_empty() {
            return by_words;
        }
        // `张三报告.doc` goes with `0071张三.c`, and `0071张三.doc` with `0071.c`.
        let by_some_words = self.find_students(|student| {
            let own = &student.personal_words;
            let has_all_of_ours = !own.is_empty() && own.iter().all(|word| words.contains(word));
            has_all_of_ours || words.iter().all(|word| own.contains(word))
        });
        if !by_some_words.is_empty() {
            return by_some_words;
        }
        let names_inside = |own: &String| words.iter().any(|word| holds_chinese_name(word, own));
        let numbers = student_numbers(words);
        let by_name = self.find_students(|student| student.personal_words.iter().any(names_inside));
        if by_name.len() == 1 && numbers.is_empty() {
            return by_name;
        }
        // A number that several students have is the class's, or a date.
        let by_number = self.find_students(|student| {
            !numbers.is_empty() && student_numbers(&student.personal_words) == numbers
        });
        if by_number.len() == 1 { by_number } else { Vec::new() }
    }

    /// `ann.flags` or, before it, `ann.c.flags` is for the student who handed in `ann.c`.
    fn give_out_flags(&mut self, flags_files: Vec<HandedEntry>) {
        for flags in flags_files {
            let name = flags.short_name();
            let mut is_used = false;
            for student in &mut self.students {
                let names_an_entry = student.entries.iter().any(|entry| entry.name == name);
                let names_student = student.name == name
                    || student.entries.iter().any(|entry| entry.short_name() == name);
                if names_an_entry || (names_student && student.flags.is_none()) {
                    student.flags = Some(flags.clone());
                }
                if names_an_entry || names_student {
                    is_used = true;
                }
            }
            if !is_used {
                self.leave_out(&flags, PassReason::NoOwner);
            }
        }
    }

    /// `ann.c` and `ann.py` are two students, so each keeps its extension.
    fn make_names_unique(&mut self) {
        let mut uses: HashMap<String, usize> = HashMap::new();
        for student in &self.students {
            *uses.entry(student.name.clone()).or_default() += 1;
        }
        for student in &mut self.students {
            if uses[&student.name] > 1 {
                student.name = student.entries[0].name.clone();
            }
        }
    }

    /// If each program here is a folder or a zip that itself holds a class, goes into them. Where
    /// there are several, such as `1班` and `2班`, a student's name starts with that of the folder.
    fn enter_top_folders(&mut self) {
        let mut tops = Vec::new();
        let mut beside = Vec::new();
        for student in &self.students {
            for entry in student.entries.iter().chain(&student.flags) {
                if is_program(entry.kind()) { tops.push(entry) } else { beside.push(entry) }
            }
        }
        if tops.is_empty() {
            return;
        }
        let is_alone = tops.len() == 1;
        let mut whole = ClassList::default();
        for top in tops {
            let Some(inner) = ClassList::wrapped_in(top, is_alone) else { return };
            let prefix = if is_alone { String::new() } else { format!("{}/", top.name) };
            for student in inner.students {
                whole
                    .students
                    .push(Student { name: format!("{prefix}{}", student.name), ..student });
            }
            for file in inner.left_out {
                whole.left_out.push(PassedOver { name: format!("{prefix}{}", file.name), ..file });
            }
            whole.read_from.extend(inner.read_from);
        }
        for entry in beside {
            whole.leave_out(entry, PassReason::BesideClass);
        }
        whole.left_out.append(&mut self.left_out);
        whole.read_from.append(&mut self.read_from);
        *self = whole;
    }

    /// The class in a folder or a zip, unless that is one student's. Beside other folders, it is
    /// taken for a class only if it has several students with numbers.
    fn wrapped_in(top: &HandedEntry, is_alone: bool) -> Option<ClassList> {
        if !top.is_folder() && !top.is_zip() {
            return None;
        }
        let inner = ClassList::inside(top).ok()?;
        let rows = inner.students.len();
        let top_has_number = !student_numbers(&personal_words(top.short_name())).is_empty();
        let is_class = if rows == 1 && top_has_number {
            false
        } else if is_alone {
            inner.looks_like_a_class(MOST_TOP_FOLDERS)
        } else {
            rows >= 2 && 2 * inner.numbered_rows() > rows
        };
        if is_class { Some(inner) } else { None }
    }

    fn numbered_rows(&self) -> usize {
        self.find_students(|student| !student_numbers(&student.personal_words).is_empty()).len()
    }

    /// Whether these rows are students, and not the parts of one student's project: most have a
    /// student's number, or else most are programs with personal names, and none is `main` or `src`.
    /// A lone folder is looked into, so many `levels` down.
    fn looks_like_a_class(&self, levels: usize) -> bool {
        let numbered = self.numbered_rows();
        let mut personal = 0;
        let mut has_project_part = false;
        for student in &self.students {
            if !student.personal_words.is_empty() && may_stand_alone(&student.entries[0]) {
                personal += 1;
            }
            if ["main", "src"].contains(&student.name.to_lowercase().as_str()) {
                has_project_part = true;
            }
        }
        let all = self.students.len();
        if all == 1 && numbered == 0 && levels > 0 {
            let only = &self.students[0].entries[0];
            let may_hold_class = only.is_folder() || only.is_zip();
            return may_hold_class
                && ClassList::inside(only).is_ok_and(|inner| inner.looks_like_a_class(levels - 1));
        }
        2 * numbered > all || (personal >= 2 && 2 * personal > all && !has_project_part)
    }
}

impl Student {
    /// A student who handed in just this.
    pub fn of(entry: HandedEntry) -> Student {
        let name = entry.short_name().to_owned();
        Student { name, entries: vec![entry], flags: None, personal_words: Vec::new() }
    }

    /// Adds an entry. With `0071_player.c` beside `0071_game.c`, the row is called `0071`.
    fn add(&mut self, entry: HandedEntry) {
        if is_program(entry.kind()) {
            let mut common = self.name.clone();
            while !entry.short_name().starts_with(&common) {
                common.pop();
            }
            let common = common.trim_end_matches([' ', '_', '-', '.']);
            if personal_words(common) == self.personal_words {
                self.name = common.to_owned();
            }
        }
        self.entries.push(entry);
    }

    /// The student's files and folders, unless they lie in a zip.
    pub fn disk_paths(&self) -> Vec<PathBuf> {
        let entries = self.entries.iter().chain(&self.flags);
        entries.filter_map(|entry| entry.disk_path().map(Path::to_owned)).collect()
    }

    /// Whether a program of this name is the same student's. To join two students would lose one,
    /// so the names must have a number and differ only in general words, as `0071_game` and
    /// `0071_player (1)` do, or differ only in the word for the role, as `ann` and `ann_player` do.
    fn has_another_program(&self, name: &str, words: &[String]) -> bool {
        if words.is_empty() || self.personal_words != words {
            return false;
        }
        if !student_numbers(words).is_empty() {
            return true;
        }
        let is_role = |word: &str| PLAYER_WORDS.contains(&word) || GAME_WORDS.contains(&word);
        let mut ours = name_words(&self.name);
        let mut theirs = name_words(name);
        let differ = ours != theirs;
        ours.retain(|word| !is_role(word));
        theirs.retain(|word| !is_role(word));
        differ && ours == theirs
    }
}

/// Whether an entry of this kind is a program, or may hold one.
fn is_program(kind: EntryKind) -> bool {
    use EntryKind::{ClosedArchive, Folder, Source, Zip};
    matches!(kind, Source | Folder | Zip | ClosedArchive)
}

fn placing_order(kind: EntryKind) -> u8 {
    match kind {
        _ if is_program(kind) => 0,
        EntryKind::Executable => 1,
        EntryKind::Document | EntryKind::Other => 2,
        _ => 3,
    }
}

/// Whether an entry that belongs to nobody else is a student's. A report alone is, so that its
/// author is not lost, but `README` and `index.html` are not.
fn deserves_a_row(kind: EntryKind, personal_words: &[String]) -> bool {
    match kind {
        EntryKind::Litter => false,
        EntryKind::Header | EntryKind::Data => !student_numbers(personal_words).is_empty(),
        _ => is_program(kind) || !personal_words.is_empty(),
    }
}

/// Whether a new file at this path would be taken for a student's work. A sheet never is.
fn would_get_a_row(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let words = personal_words(&path.file_stem().unwrap_or_default().to_string_lossy());
    file::extension(path) != "csv" && deserves_a_row(EntryKind::of(&name, false), &words)
}

fn student_numbers(words: &[String]) -> Vec<&String> {
    words.iter().filter(|word| is_student_number(word)).collect()
}

/// Whether an entry may be a whole program. A source in C or Java needs a `main` for that.
fn may_stand_alone(entry: &HandedEntry) -> bool {
    const LARGEST_READ: u64 = 1 << 20;
    match entry.kind() {
        EntryKind::Source => match entry.read_text(LARGEST_READ) {
            Ok(text) => text.contains("main") || text.contains("input("),
            Err(_) => false,
        },
        kind => is_program(kind) || kind == EntryKind::Executable,
    }
}

/// Whether an entry is a sheet, something that is written beside one, or a folder that `--save`
/// has filled.
fn is_own_output(entry: &HandedEntry) -> bool {
    let extension = |entry: &HandedEntry| file::extension(Path::new(&entry.name));
    if !entry.is_folder() {
        return ["csv", PROGRESS_EXTENSION].contains(&extension(entry).as_str());
    }
    let children = entry.children().unwrap_or_default();
    if entry.name.ends_with(FEEDBACK_SUFFIX) {
        return !children.iter().any(|child| is_program(child.kind()));
    }
    if entry.name.ends_with(SOURCES_SUFFIX) {
        return children.iter().any(|child| child.name == "students");
    }
    !children.is_empty() && children.iter().all(|child| extension(child) == "qipan")
}
