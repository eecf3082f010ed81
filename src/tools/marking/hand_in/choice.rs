//! The rule that chooses one of a student's programs. Its steps are in [`choose_program`].

use super::names::{
    COMPUTER_WORDS, GAME_WORDS, GOMOKU_WORDS, PLAYER_WORDS, REVERSI_WORDS, SIDE_WORDS,
    VERSION_WORDS, count_words, name_words, stem,
};
use super::passed_over::{PassReason, PassedOver};
use super::programs::{CandidateFile, CandidateProgram};

/// Which of a student's programs is looked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WantedProgram<'a> {
    pub role: ProgramRole,
    /// The name of the game, such as `reversi`. It is empty if any will do.
    pub game: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProgramRole {
    /// The whole game, which people play at the keyboard.
    Game,
    /// The tournament player, which reads a position and prints a move.
    Player,
}

impl WantedProgram<'_> {
    /// The words for the game that is not wanted.
    fn other_game_words(&self) -> &'static [&'static str] {
        if count_words(self.game, REVERSI_WORDS) > 0 {
            GOMOKU_WORDS
        } else if count_words(self.game, GOMOKU_WORDS) > 0 {
            REVERSI_WORDS
        } else {
            &[]
        }
    }
}

/// The programs that are still in the running, and those that have dropped out.
pub(super) struct Shortlist<'a> {
    files: &'a [CandidateFile],
    pub programs: Vec<CandidateProgram>,
    pub dropped: Vec<PassedOver>,
}

/// Narrows the programs down, step by step. If more than one is left, it is a toss-up.
pub(super) fn choose_program<'a>(
    files: &'a [CandidateFile],
    programs: Vec<CandidateProgram>,
    wanted: WantedProgram,
) -> Shortlist<'a> {
    let mut list = Shortlist { files, programs, dropped: Vec::new() };
    // A Python file that only defines things is no program.
    list.prefer(PassReason::Unused, |program| {
        let main = &files[program.main()];
        main.outline.has_main || file_words(&main.name) == ["main"]
    });
    match wanted.role {
        ProgramRole::Game => list.keep_fewest(PLAYER_WORDS, PassReason::NamedAsPlayer),
        ProgramRole::Player => list.keep_most(PLAYER_WORDS, PassReason::NotNamedAsPlayer),
    }
    list.prefer(PassReason::ReadsNoInput, |program| {
        program.parts.iter().any(|&part| files[part].outline.reads_input())
    });
    list.keep_fewest(wanted.other_game_words(), PassReason::OtherGame);
    list.keep_fewest(SIDE_WORDS, PassReason::TestOrCopy);
    list.drop_parts_of_others();
    list.drop_exact_copies();

    if list.has_later_version() {
        return list;
    }
    match wanted.role {
        ProgramRole::Game => list.prefer_main_name(),
        ProgramRole::Player => {
            list.keep_most(COMPUTER_WORDS, PassReason::NotNamedAsPlayer);
            let game_words = [GAME_WORDS, REVERSI_WORDS, GOMOKU_WORDS].concat();
            list.keep_fewest(&game_words, PassReason::NotNamedAsPlayer);
        }
    }
    list.prefer(PassReason::NotNamedAsMain, |program| {
        let path = &files[program.main()].path;
        path.ends_with("main.py") || path.ends_with("__main__.py")
    });
    list
}

impl Shortlist<'_> {
    /// The path of each program's main file, as the student knows it.
    pub fn names(&self) -> Vec<String> {
        self.programs.iter().map(|program| self.files[program.main()].name.clone()).collect()
    }

    /// Keeps the programs that pass a test. If none does, all stay.
    fn prefer(&mut self, reason: PassReason, passes: impl Fn(&CandidateProgram) -> bool) {
        if !self.programs.iter().any(&passes) {
            return;
        }
        for program in std::mem::take(&mut self.programs) {
            if passes(&program) {
                self.programs.push(program);
            } else {
                let name = &self.files[program.main()].name;
                self.dropped.push(PassedOver::new(name, reason.clone()));
            }
        }
    }

    /// Keeps the programs with the fewest of these words in their paths. The words are counted,
    /// so that one in the name of the student's own folder changes nothing.
    fn keep_fewest(&mut self, words: &[&str], reason: PassReason) {
        let files = self.files;
        let count = |program: &CandidateProgram| count_words(&files[program.main()].name, words);
        let fewest = self.programs.iter().map(count).min();
        self.prefer(reason, |program| Some(count(program)) == fewest);
    }

    fn keep_most(&mut self, words: &[&str], reason: PassReason) {
        let files = self.files;
        let count = |program: &CandidateProgram| count_words(&files[program.main()].name, words);
        let most = self.programs.iter().map(count).max();
        self.prefer(reason, |program| Some(count(program)) == most);
    }

    /// Drops a module or a class that could run alone, if another program uses it. A file that is
    /// called `main` stays.
    fn drop_parts_of_others(&mut self) {
        let files = self.files;
        let all = self.programs.clone();
        self.prefer(PassReason::Unused, |program| {
            let main = program.main();
            let is_part =
                all.iter().any(|other| other.main() != main && other.parts.contains(&main));
            !is_part || file_words(&files[main].name) == ["main"]
        });
    }

    /// Of programs with the same text, keeps the one with the shortest path.
    fn drop_exact_copies(&mut self) {
        let files = self.files;
        self.programs.sort_by_key(|program| files[program.main()].name.len());
        let mut seen: Vec<Vec<&str>> = Vec::new();
        let mut originals = Vec::new();
        for program in &self.programs {
            let mut texts =
                Vec::from_iter(program.parts.iter().map(|&part| files[part].text.trim()));
            texts.sort_unstable();
            if !seen.contains(&texts) {
                seen.push(texts);
                originals.push(program.main());
            }
        }
        self.prefer(PassReason::SameText, |program| originals.contains(&program.main()));
    }

    /// Whether one program is named as another version, like `final.c` or `main2.py` beside
    /// `main.py`. The student may then mean either.
    fn has_later_version(&self) -> bool {
        let mut marks = Vec::new();
        for name in self.names() {
            let words = file_words(&name);
            let has_counter = words.iter().any(|word| word.parse::<u8>().is_ok());
            let is_other_main = words.len() > 1 && words.iter().any(|word| word == "main");
            marks.push((count_words(&name, VERSION_WORDS), has_counter, is_other_main));
        }
        marks.iter().any(|mark| *mark != marks[0])
    }

    /// Prefers a file that is called `main`, or after the game.
    fn prefer_main_name(&mut self) {
        let files = self.files;
        let main_words = [&["main"], GAME_WORDS, REVERSI_WORDS, GOMOKU_WORDS].concat();
        self.prefer(PassReason::NotNamedAsMain, |program| {
            let words = file_words(&files[program.main()].name);
            words.iter().any(|word| main_words.contains(&word.as_str()))
        });
    }
}

/// The words of a file's own name, less its folders and its extension.
fn file_words(path: &str) -> Vec<String> {
    name_words(stem(path.rsplit('/').next().unwrap_or_default()))
}
