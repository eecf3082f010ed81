//! The class's grades: the columns that count, and each student's marks, notes and page.

use std::collections::BTreeMap;

use super::copies::for_compare50;
use super::games::{GameChecks, GameMarks, Mark};
use super::matching::GradeRow;
use super::players::{PlayerOutcome, PlayerRecord};
use super::roster::Enrolled;
use super::tournament::PlayerFault;
use crate::basics::{Locale, Say, tr};
use crate::system::text::escape;
use crate::tools::feedback::distinct_file_names;
use crate::tools::marking::{Check, HandInContents};
use crate::tools::matches::tally::say_results;
use crate::tools::matches::tournament::standings::PlayerResults;

/// The checks that the brief's five stages lead to. The starter is given most of the rest.
const STAGES: [Check; 5] =
    [Check::EndOfInput, Check::BadInput, Check::Rules, Check::IllegalMoves, Check::Opponent];
/// The weight of each stage and of a working player, and that of any other check.
const STAGE_WEIGHT: f64 = 10.0;
const USUAL_WEIGHT: f64 = 5.0;

/// The place of the result among the three parts of the coursework's form.
pub(super) const RESULT_PART: usize = 2;

/// A part of the form, or a check that counts towards the result.
pub(super) struct GradeColumn {
    pub heading: String,
    pub weight: f64,
}

pub(super) struct StudentGrade {
    pub person: Enrolled,
    /// The names of what was handed in.
    pub hand_in: Vec<String>,
    /// Whether the notes ask the teacher to settle whose work is whose.
    pub is_in_doubt: bool,
    /// The hash of what was handed in.
    pub fingerprint: u64,
    /// What the checks gave, one for each column.
    pub marks: Vec<Mark>,
    /// What the teacher has typed over some of those, by their places.
    pub typed_checks: BTreeMap<usize, f64>,
    /// What the teacher has given for each part of the form.
    pub form_marks: [Option<f64>; 3],
    pub against_classic: String,
    pub rank: Option<usize>,
    pub copies: Vec<String>,
    pub notes: Vec<String>,
    /// The page is for the student, so it names no classmate and no suspicion.
    pub page: String,
    /// The name of the page's file, less `.txt`. No two students have the same.
    pub page_name: String,
    pub failing_inputs: Vec<(String, String)>,
}

pub(super) struct ClassGrades {
    /// The parts of the coursework's form: conduct, ability and the result.
    pub form: [GradeColumn; 3],
    pub columns: Vec<GradeColumn>,
    /// Whether the last columns are for tournament players. A class that has none is not marked down.
    pub has_players: bool,
    pub students: Vec<StudentGrade>,
    /// Lines for the teacher that belong to no one student.
    pub remarks: Vec<String>,
}

impl ClassGrades {
    /// Puts the results together. Each list has one item for each of the `rows`.
    pub fn new(
        rows: &[GradeRow],
        contents: &[HandInContents],
        checks: &GameChecks,
        games: Vec<GameMarks>,
        players: Vec<PlayerOutcome>,
        copies: Vec<Vec<String>>,
        remarks: Vec<String>,
    ) -> ClassGrades {
        let locale = checks.settings.locale;
        let entered = players.iter().filter(|it| matches!(it, PlayerOutcome::Played(_))).count();
        // Without the brief, a second program that cannot play was probably never meant to.
        let has_failed_player = players.iter().any(|it| matches!(it, PlayerOutcome::SetAside(_)));
        let has_players = entered > 0 || (checks.settings.brief && has_failed_player);

        let labels: Vec<String> =
            rows.iter().map(|row| for_compare50(&row.person.label())).collect();
        let page_names = distinct_file_names(labels.iter().map(String::as_str));
        let mut students = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let mut game = games[index].clone();
            if matches!(&players[index], PlayerOutcome::Played(record) if record.is_only_program) {
                let why =
                    tr!(locale, "there is a player, but no game", "只有参赛程序，没有游戏程序");
                game = GameMarks::all(Mark::FAIL, why, checks);
            }
            let mut student = StudentGrade::new(row, game, copies[index].clone());
            student.fingerprint = contents[index].fingerprint;
            student.page_name = page_names[index].clone();
            if has_players && row.work.is_some() {
                student.add_player(&players[index], entered, locale);
            } else if has_players {
                // With no work, every check has the same mark, and so have the player's three.
                student.marks.extend([student.marks[0]; 3]);
            }
            students.push(student);
        }
        let columns = columns(checks, has_players);
        ClassGrades { form: form(locale), columns, has_players, students, remarks }
    }

    /// How many of a student's checks count, and are left to the teacher.
    pub fn checks_to_do(&self, student: &StudentGrade) -> usize {
        let mut count = 0;
        for (column, mark) in self.columns.iter().zip(student.final_marks()) {
            if column.weight != 0.0 && !matches!(mark, Mark::Earned(_)) {
                count += 1;
            }
        }
        count
    }

    /// The result by the checks, to one decimal, unless some are left to the teacher.
    pub fn checked_result(&self, student: &StudentGrade) -> Option<f64> {
        let mut earned = 0.0;
        let mut possible = 0.0;
        for (column, mark) in self.columns.iter().zip(student.final_marks()) {
            if let Mark::Earned(part) = mark {
                earned += part * column.weight;
            }
            possible += column.weight;
        }
        if self.checks_to_do(student) > 0 || possible == 0.0 {
            return None;
        }
        Some((10.0 * self.form[RESULT_PART].weight * earned / possible).round() / 10.0)
    }

    /// The teacher's marks and the result added up. The teacher's own result comes before the checks'.
    pub fn total(&self, student: &StudentGrade) -> Option<f64> {
        let [conduct, ability, own_result] = student.form_marks;
        let result = own_result.or(self.checked_result(student))?;
        Some(conduct.unwrap_or(0.0) + ability.unwrap_or(0.0) + result)
    }

    pub fn summary(&self, locale: Locale) -> String {
        let mut to_check = 0;
        let mut no_work = 0;
        let mut copies = 0;
        for student in &self.students {
            if student.is_in_doubt || self.total(student).is_none() {
                to_check += 1;
            } else if student.hand_in.is_empty() {
                no_work += 1;
            }
            if !student.copies.is_empty() {
                copies += 1;
            }
        }
        let all = self.students.len();
        tr!(
            locale,
            "Graded {all}: {to_check} for you to check, {no_work} with no work, {copies} with an identical source",
            "共 {all} 行：待人工评定 {to_check} 人，未交 {no_work} 人，源码雷同 {copies} 人"
        )
    }
}

fn form(locale: Locale) -> [GradeColumn; 3] {
    [
        GradeColumn { heading: tr!(locale, "Conduct", "平时表现"), weight: 20.0 },
        GradeColumn { heading: tr!(locale, "Ability", "能力水平"), weight: 35.0 },
        GradeColumn {
            heading: tr!(locale, "Result, by you", "成果（教师评）"), weight: 45.0
        },
    ]
}

fn columns(checks: &GameChecks, has_players: bool) -> Vec<GradeColumn> {
    let locale = checks.settings.locale;
    let mut columns = Vec::new();
    let mut add = |heading: String, weight: f64| columns.push(GradeColumn { heading, weight });
    for &check in checks.of_marker() {
        let weight = if STAGES.contains(&check) { STAGE_WEIGHT } else { USUAL_WEIGHT };
        add(check.say(locale), weight);
    }
    for script in &checks.scripts {
        add(script.name.clone(), USUAL_WEIGHT);
    }
    if has_players {
        add(player_heading(locale), STAGE_WEIGHT);
        add(beats_classic_heading(locale), USUAL_WEIGHT);
        // Two games a pair leave much to luck, so this counts only if the teacher gives it a weight.
        add(tr!(locale, "Tournament share", "循环赛得分率"), 0.0);
    }
    columns
}

fn player_heading(locale: Locale) -> String {
    tr!(locale, "Player", "参赛程序")
}

fn beats_classic_heading(locale: Locale) -> String {
    tr!(locale, "Beats classic", "胜过经典对手")
}

impl StudentGrade {
    fn new(row: &GradeRow, game: GameMarks, copies: Vec<String>) -> StudentGrade {
        let mut hand_in = Vec::new();
        if let Some(work) = &row.work {
            hand_in.extend(work.entries.iter().map(|entry| escape(&entry.name)));
        }
        let mut notes = Vec::from_iter(row.doubt.clone());
        notes.extend(game.notes);
        StudentGrade {
            person: row.person.clone(),
            hand_in,
            is_in_doubt: row.doubt.is_some(),
            fingerprint: 0,
            marks: game.marks,
            typed_checks: BTreeMap::new(),
            form_marks: [None; 3],
            against_classic: String::new(),
            rank: None,
            copies,
            notes,
            page: format!("{}\n\n{}", row.person.label(), game.page),
            page_name: String::new(),
            failing_inputs: game.failing_inputs,
        }
    }

    /// The marks that count: the teacher's own where there are any, and otherwise the checks'.
    pub fn final_marks(&self) -> Vec<Mark> {
        let mut marks = self.marks.clone();
        for (&check, &typed) in &self.typed_checks {
            marks[check] = Mark::Earned(typed);
        }
        marks
    }

    /// Adds the three marks for the player, of which `entered` have played in the tournament.
    fn add_player(&mut self, outcome: &PlayerOutcome, entered: usize, locale: Locale) {
        self.page.push('\n');
        match outcome {
            PlayerOutcome::Missing => {
                let why = tr!(locale, "none was handed in", "没有交");
                self.add_check(player_heading(locale), Mark::FAIL, &why, locale);
                self.marks.extend([Mark::FAIL; 2]);
            }
            PlayerOutcome::NotTried(mark, why) => {
                self.add_check(player_heading(locale), *mark, why, locale);
                self.marks.extend([*mark; 2]);
            }
            PlayerOutcome::SetAside(fault) => {
                self.add_forfeit(fault, locale);
                self.marks.extend([Mark::FAIL; 2]);
            }
            PlayerOutcome::Played(record) => self.add_record(record, entered, locale),
        }
    }

    fn add_record(&mut self, record: &PlayerRecord, entered: usize, locale: Locale) {
        match &record.first_forfeit {
            Some(fault) => self.add_forfeit(fault, locale),
            None => {
                let chosen = &record.chosen;
                let detail = tr!(locale, "{chosen} forfeited no game", "{chosen} 没有一局被判负");
                self.add_check(player_heading(locale), Mark::PASS, &detail, locale);
            }
        }
        self.against_classic = tally(&record.against_classic, locale);
        let mark = Mark::pass_if(record.beats_classic);
        self.add_check(beats_classic_heading(locale), mark, &self.against_classic.clone(), locale);

        let results = &record.in_tournament;
        if results.games() == 0 {
            // The class's only player has nobody to lose to.
            self.marks.push(Mark::PASS);
            return;
        }
        self.marks.push(Mark::Earned(results.points() / results.games() as f64));
        self.rank = Some(record.rank);
        self.page += &tr!(
            locale,
            "Tournament: rank {} of {entered}; {}\n",
            "循环赛：第 {} 名，共 {entered} 人；{}\n",
            record.rank,
            tally(results, locale)
        );
    }

    fn add_forfeit(&mut self, fault: &PlayerFault, locale: Locale) {
        self.add_check(player_heading(locale), Mark::FAIL, &fault.reason, locale);
        self.page += &format!("{}\n", fault.evidence);
    }

    /// Adds a mark and its line of the page. Unless it is a pass, the teacher gets a note too.
    fn add_check(&mut self, heading: String, mark: Mark, detail: &str, locale: Locale) {
        let verdict = mark.say(locale);
        self.marks.push(mark);
        self.page +=
            &tr!(locale, "{heading}: {verdict}, {detail}\n", "{heading}：{verdict}，{detail}\n");
        if mark != Mark::PASS && !self.notes.iter().any(|note| note == detail) {
            self.notes.push(tr!(locale, "{heading}: {detail}", "{heading}：{detail}"));
        }
    }
}

fn tally(results: &PlayerResults, locale: Locale) -> String {
    say_results(results.wins, results.draws, results.losses, locale)
}
