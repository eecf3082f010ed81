//! What a tournament prints, and its sheet.

use std::collections::BTreeMap;
use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::field::SetAside;
use crate::basics::{Locale, phrase, tr};
use crate::system::file::FileKind;
use crate::system::text::pad;
use crate::tools::marking::{has_header, write_sheet};
use crate::tools::matches::standings::{Standing, Standings};

/// Scripts read the sheet's header, so it is the same in every language.
const HEADER: [&str; 11] = [
    "rank", "player", "points", "games", "wins", "draws", "losses", "forfeits", "rating", "error",
    "note",
];

pub(super) const STANDINGS: FileKind = FileKind {
    name: phrase!("a sheet of standings", "排名表"),
    recognises: |text| has_header(text, &HEADER.map(String::from)),
};

/// A tournament as far as it has come.
pub(super) struct Report {
    pub standings: Standings,
    pub set_aside: Vec<SetAside>,
    /// Each player's first forfeit in the order of the games, by the player's number.
    pub forfeits: BTreeMap<usize, FirstForfeit>,
    /// The games of the whole tournament.
    pub games: usize,
    pub sheet: Option<PathBuf>,
    pub locale: Locale,
}

pub(super) struct FirstForfeit {
    pub game: usize,
    pub line: String,
    pub evidence: String,
}

impl Report {
    pub fn progress(&self) -> String {
        let (played, games) = (self.standings.games(), self.games);
        tr!(self.locale, "{played} of {games} games played", "已赛 {played} 局，共 {games} 局")
    }

    /// The forfeits, the table, and a last line that counts it all.
    pub fn page(&self) -> String {
        let forfeits =
            self.forfeits.values().map(|first| format!("{}\n{}\n", first.line, first.evidence));
        let (locale, players, aside) =
            (self.locale, self.standings.records.len(), self.set_aside.len());
        let progress = self.progress();
        let summary = tr!(
            locale,
            "Tournament: {players} players, {progress}, {aside} set aside",
            "循环赛：{players} 名选手参赛，{progress}；另有 {aside} 名未能参赛"
        );
        format!("{}{}{summary}", forfeits.collect::<String>(), self.table())
    }

    fn table(&self) -> String {
        let header = tr!(
            self.locale,
            "Rank,Player,Points,Games,Wins,Draws,Losses,Forfeits,Rating,+/-",
            "名次,选手,积分,局数,胜,和,负,被判负,等级分,误差"
        );
        let mut rows = vec![header.split(',').map(String::from).collect()];
        rows.extend(self.standings.table().iter().map(cells));
        let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        let cell = |(column, text): (usize, &String)| match HEADER[column] {
            "player" => pad(text, widths[column]),
            _ => " ".repeat(widths[column] - text.width()) + text,
        };
        let line =
            |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
        rows.iter().map(|row| line(row) + "\n").collect()
    }

    /// Writes the sheet, if one is wanted. Those who were set aside come last, with no rank.
    pub fn write_sheet(&self) -> Result<(), String> {
        let Some(path) = &self.sheet else { return Ok(()) };
        let unfinished = (self.standings.games() < self.games).then(|| self.progress());
        let mut rows = vec![HEADER.map(String::from).to_vec()];
        for place in self.standings.table() {
            let player =
                self.standings.records.iter().position(|record| record.name == place.record.name);
            let forfeit = player.and_then(|player| self.forfeits.get(&player));
            let note = unfinished.clone().or(forfeit.map(|first| first.line.clone()));
            rows.push([cells(&place), vec![note.unwrap_or_default()]].concat());
        }
        for SetAside { name, reason, .. } in &self.set_aside {
            let note = tr!(self.locale, "set aside: {reason}", "未能参赛：{reason}");
            rows.push(
                ["", name, "0", "0", "0", "0", "0", "0", "", "", &note].map(String::from).to_vec(),
            );
        }
        write_sheet(path, &rows, self.locale)
    }
}

fn cells(Standing { rank, record, rating, error }: &Standing) -> Vec<String> {
    let counts = [record.games(), record.wins, record.draws, record.losses, record.forfeits];
    let mut cells = vec![rank.to_string(), record.name.clone(), format!("{:.1}", record.points())];
    cells.extend(counts.map(|count| count.to_string()));
    // Whole numbers have no negative zero.
    cells.extend([rating, error].map(|points| (points.round() as i64).to_string()));
    cells
}
