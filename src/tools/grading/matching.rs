//! The workbook's rows: which hand-in is whose, by the numbers and names on the roster.

use super::roster::{Enrolled, Roster};
use crate::basics::{Locale, normalise, to_half_width, tr};
use crate::system::text::escape;
use crate::tools::marking::{
    Student, holds_chinese_name, is_student_number, name_words, personal_words,
};

/// One row of the workbook.
pub(super) struct GradeRow {
    pub person: Enrolled,
    pub work: Option<Student>,
    /// What the teacher must settle about whose work is whose.
    pub doubt: Option<String>,
}

pub(super) struct ClassRows {
    pub rows: Vec<GradeRow>,
    /// Lines for the teacher: on the roster, and on each hand-in whose owner is not clear.
    pub remarks: Vec<String>,
}

/// Whose a hand-in is. The numbers are places on the roster.
#[derive(Debug, PartialEq, Eq)]
enum WorkOwner {
    Certain(usize),
    /// It fits several students, or has one student's name with a number that is nobody's.
    Doubtful(Vec<usize>),
    Nobody,
}

pub(super) fn rows_without_roster(hand_ins: &[Student]) -> ClassRows {
    ClassRows { rows: hand_ins.iter().map(own_row).collect(), remarks: Vec::new() }
}

/// A row for everyone on the roster, in its order, and then for each hand-in with no clear owner.
pub(super) fn match_to_roster(hand_ins: &[Student], roster: &Roster, locale: Locale) -> ClassRows {
    let mut remarks = roster.remarks.clone();
    let mut rows = Vec::new();
    for person in &roster.students {
        rows.push(GradeRow { person: person.clone(), work: None, doubt: None });
    }
    let keys: Vec<RosterKey> = roster.students.iter().map(RosterKey::of).collect();

    for hand_in in hand_ins {
        let name = escape(&hand_in.name);
        let doubt = match find_owner(&hand_in.name, &keys) {
            WorkOwner::Certain(owner) => {
                add_work(&mut rows[owner], hand_in);
                continue;
            }
            WorkOwner::Nobody => {
                tr!(locale, "{name} matches nobody on the roster", "{name} 对不上名单里的任何人")
            }
            WorkOwner::Doubtful(owners) => {
                let labels: Vec<String> =
                    owners.iter().map(|&owner| roster.students[owner].label()).collect();
                let list = labels.join(&tr!(locale, " or ", " 或 "));
                let doubt = tr!(locale, "{name} may belong to {list}", "{name} 可能是 {list} 的");
                for owner in owners {
                    rows[owner].doubt = Some(doubt.clone());
                }
                doubt
            }
        };
        remarks.push(tr!(locale, "Not matched: {doubt}", "未能对应：{doubt}"));
        // The row has no number, so that a lookup by number cannot find the wrong one.
        let person = Enrolled { number: String::new(), name: hand_in.name.clone() };
        rows.push(GradeRow { person, work: Some(hand_in.clone()), doubt: Some(doubt) });
    }
    ClassRows { rows, remarks }
}

/// Two hand-ins of one student, such as `0071.c` and `张三_player.c`, are marked as one.
fn add_work(row: &mut GradeRow, hand_in: &Student) {
    match &mut row.work {
        Some(work) => {
            work.entries.extend(hand_in.entries.clone());
            if work.flags.is_none() {
                work.flags = hand_in.flags.clone();
            }
        }
        None => row.work = Some(hand_in.clone()),
    }
}

/// The row of a hand-in in a run without a roster.
fn own_row(hand_in: &Student) -> GradeRow {
    let whole_name = Enrolled { number: String::new(), name: hand_in.name.clone() };
    let person = number_and_name(&hand_in.name).unwrap_or(whole_name);
    GradeRow { person, work: Some(hand_in.clone()), doubt: None }
}

/// `0071` and `张三` for `0071_张三`, if one number starts or ends the name of a hand-in.
/// The folder of a section stays with the name: `1班/张三`.
fn number_and_name(hand_in: &str) -> Option<Enrolled> {
    let own_part = last_part(hand_in);
    let section = hand_in.strip_suffix(own_part)?;
    let mut numbers = name_words(own_part);
    numbers.retain(|word| is_student_number(word));
    let [number] = &numbers[..] else { return None };

    let rest = match own_part.strip_prefix(number) {
        Some(after) => after,
        None => {
            let before = own_part.strip_suffix(number)?;
            // In `U2014` the letter belongs to the number, and is no name.
            if before.ends_with(|c: char| c.is_ascii_uppercase()) {
                return None;
            }
            before
        }
    };
    let name = rest.trim_matches([' ', '_', '-', '+', '.']);
    Some(Enrolled { number: number.clone(), name: format!("{section}{name}") })
}

/// A hand-in's name less the folder of its section: `0071` for `1班/0071`.
fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// A student's number and name, in the form in which they are compared.
struct RosterKey {
    number: String,
    name_words: Vec<String>,
}

impl RosterKey {
    fn of(person: &Enrolled) -> RosterKey {
        let mut words = name_words(&normalise(&person.name));
        // A list pads a Chinese name of two characters with a space.
        if !words.iter().any(|word| word.is_ascii()) {
            words = name_words(&words.concat());
        }
        RosterKey { number: normalise(&person.number), name_words: words }
    }

    /// Whether the number is in a hand-in's name, and is not just a part of a longer one.
    /// A spreadsheet may have dropped its leading zeros, and a student its leading letter.
    fn has_number(&self, text: &str, words: &[String]) -> bool {
        let digits = self.number.trim_start_matches(|c: char| c == '0' || c.is_ascii_alphabetic());
        let is_ours = |word: &String| word.len() >= 3 && word.trim_start_matches('0') == digits;
        if !digits.is_empty() && words.iter().any(is_ours) {
            return true;
        }
        // One digit may be a version or a copy.
        if self.number.len() < 2 {
            return false;
        }
        let is_digit = |c: char| c.is_ascii_digit();
        text.match_indices(&self.number).any(|(start, number)| {
            !text[..start].ends_with(is_digit)
                && !text[start + number.len()..].starts_with(is_digit)
        })
    }

    /// Whether the whole name is among a hand-in's words: `lee_ann`, `annlee` or `张三期末总结`.
    fn has_name(&self, words: &[String]) -> bool {
        if self.name_words.is_empty() {
            return false;
        }
        let joined = self.name_words.concat();
        let backwards: String = self.name_words.iter().rev().map(String::as_str).collect();
        self.name_words.iter().all(|word| words.contains(word))
            || words.contains(&joined)
            || words.contains(&backwards)
            || words.iter().any(|word| holds_chinese_name(word, &joined))
    }

    /// Whether a word has the look of a number like this one, as a mistyped number does.
    fn resembles_number(&self, word: &str) -> bool {
        let digits = self.number.chars().filter(char::is_ascii_digit).count();
        is_student_number(word) && word.len() == digits
    }
}

fn find_owner(hand_in: &str, roster: &[RosterKey]) -> WorkOwner {
    let hand_in = last_part(hand_in);
    let text = normalise(hand_in);
    let half_width: String = hand_in.chars().map(to_half_width).collect();
    let words = name_words(&half_width);

    let by_number = find_students(roster, |key| key.has_number(&text, &words));
    let mut by_name = find_students(roster, |key| key.has_name(&words));
    drop_shorter_names(&mut by_name, roster);
    if by_number.is_empty() && by_name.is_empty() {
        // `ann.c` has only a part of a name.
        let part = personal_words(&half_width);
        if !part.is_empty() {
            by_name =
                find_students(roster, |key| part.iter().all(|it| key.name_words.contains(it)));
        }
    }

    let mut by_both = by_number.clone();
    by_both.retain(|index| by_name.contains(index));
    if let [only] = by_both[..] {
        return WorkOwner::Certain(only);
    }
    match (&by_number[..], &by_name[..]) {
        ([], []) => WorkOwner::Nobody,
        ([only], []) => WorkOwner::Certain(*only),
        ([], [only]) if !words.iter().any(|word| roster[*only].resembles_number(word)) => {
            WorkOwner::Certain(*only)
        }
        _ => {
            let mut owners = [by_number, by_name].concat();
            owners.sort();
            owners.dedup();
            WorkOwner::Doubtful(owners)
        }
    }
}

/// The places on the roster of the students who fit.
fn find_students(roster: &[RosterKey], fits: impl Fn(&RosterKey) -> bool) -> Vec<usize> {
    let mut found = Vec::new();
    for (index, key) in roster.iter().enumerate() {
        if fits(key) {
            found.push(index);
        }
    }
    found
}

/// Drops a student whose name was found only as a part of another's: `张三` in `张三丰`.
fn drop_shorter_names(found: &mut Vec<usize>, roster: &[RosterKey]) {
    let names: Vec<String> = found.iter().map(|&index| roster[index].name_words.concat()).collect();
    found.retain(|&index| {
        let own = roster[index].name_words.concat();
        !names.iter().any(|other| *other != own && other.contains(&own))
    });
}

#[cfg(test)]
mod tests {
    use super::WorkOwner::{Certain, Doubtful, Nobody};
    use super::*;

    #[test]
    fn without_a_roster_the_number_comes_from_either_end_of_the_hand_ins_name() {
        for (hand_in, label) in [
            ("0071_张三", Some("0071 张三")),
            ("ann-0071", Some("0071 ann")),
            ("0071_LI", Some("0071 LI")),
            ("1班/0071_张三", Some("0071 1班/张三")),
            ("U2014", None),
            ("0071_0072", None),
        ] {
            assert_eq!(number_and_name(hand_in).map(|it| it.label()).as_deref(), label);
        }
    }

    #[test]
    fn a_hand_in_is_matched_by_number_or_name_and_a_doubt_is_never_settled_by_guessing() {
        let roster = [
            ("71", "张　三"),
            ("0072", "张三丰"),
            ("0073", "王伟"),
            ("0074", "王伟"),
            ("U201411123", "Ann Lee"),
            ("0076", "Lee, Bob"),
            ("0077", "José"),
        ];
        let keys = roster.map(|(number, name)| {
            RosterKey::of(&Enrolled { number: number.into(), name: name.into() })
        });
        for (hand_in, owner) in [
            ("0071", Certain(0)),
            ("张三期末总结", Certain(0)),
            ("1班/张三丰的黑白棋", Certain(1)),
            ("张三丰期末总结", Certain(1)),
            ("００７４王伟", Certain(3)),
            ("201411123", Certain(4)),
            ("AnnLee_123456_assignsubmission", Certain(4)),
            ("bob", Certain(5)),
            ("lee", Doubtful(vec![4, 5])),
            ("王伟", Doubtful(vec![2, 3])),
            ("0073_张三", Doubtful(vec![0, 2])),
            ("0099_张三丰", Doubtful(vec![1])),
            ("0072_0076", Doubtful(vec![1, 5])),
            ("100720", Nobody),
            ("王伟东", Nobody),
            ("joséphine", Nobody),
            ("main (1)", Nobody),
        ] {
            assert_eq!(find_owner(hand_in, &keys), owner, "{hand_in}");
        }
    }
}
