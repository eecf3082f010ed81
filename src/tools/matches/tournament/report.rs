//! What a tournament prints, and its sheet.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::entries::SetAside;
use super::standings::{RankedPlayer, Standings};
use crate::basics::{Locale, phrase, tr};
use crate::system::file::FileKind;
use crate::system::text::{pad, width};
use crate::tools::marking::{has_header, write_sheet};
use crate::tools::matches::rating::rounded;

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
pub(super) struct TournamentReport {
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

impl TournamentReport {
    /// Keeps a forfeit, unless the player has one from an earlier game. Games end in any order.
    pub fn add_forfeit(&mut self, player: usize, forfeit: FirstForfeit) {
        let has_earlier = self.forfeits.get(&player).is_some_and(|kept| kept.game < forfeit.game);
        if !has_earlier {
            self.forfeits.insert(player, forfeit);
        }
    }

    pub fn progress(&self) -> String {
        let played = self.standings.games();
        let games = self.games;
        tr!(self.locale, "{played} of {games} games played", "已赛 {played} 局，共 {games} 局")
    }

    /// The forfeits, the table, and a last line that counts it all.
    pub fn page(&self) -> String {
        let mut lines = Vec::new();
        for forfeit in self.forfeits.values() {
            lines.push(forfeit.line.clone());
            lines.push(forfeit.evidence.clone());
        }
        lines.extend(self.table());
        let players = self.standings.players.len();
        let progress = self.progress();
        let aside = self.set_aside.len();
        lines.push(tr!(
            self.locale,
            "Tournament: {players} players, {progress}, {aside} set aside",
            "循环赛：{players} 名选手参赛，{progress}；另有 {aside} 名未能参赛"
        ));
        lines.join("\n")
    }

    /// The lines of the table. Names are aligned on the left, and numbers on the right.
    fn table(&self) -> Vec<String> {
        let header = tr!(
            self.locale,
            "Rank,Player,Points,Games,Wins,Draws,Losses,Forfeits,Rating,+/-",
            "名次,选手,积分,局数,胜,和,负,被判负,等级分,误差"
        );
        let mut rows: Vec<Vec<String>> = vec![header.split(',').map(String::from).collect()];
        for player in self.standings.ranking() {
            rows.push(cells(&player));
        }

        let mut widths = [0; HEADER.len()];
        for row in &rows {
            for (column, cell) in row.iter().enumerate() {
                widths[column] = widths[column].max(width(cell));
            }
        }
        let mut lines = Vec::new();
        for row in &rows {
            let mut padded = Vec::new();
            for (column, cell) in row.iter().enumerate() {
                if HEADER[column] == "player" {
                    padded.push(pad(cell, widths[column]));
                } else {
                    padded.push(" ".repeat(widths[column] - width(cell)) + cell);
                }
            }
            lines.push(padded.join("  "));
        }
        lines
    }

    /// Writes the sheet, if one is wanted. Those who were set aside come last, with no rank.
    pub fn write_sheet(&self) -> Result<(), String> {
        let Some(path) = &self.sheet else { return Ok(()) };
        let mut rows = vec![HEADER.map(String::from).to_vec()];
        for player in self.standings.ranking() {
            let mut row = cells(&player);
            row.push(self.note_on(player.number));
            rows.push(row);
        }
        for SetAside { name, reason, .. } in &self.set_aside {
            let note = tr!(self.locale, "set aside: {reason}", "未能参赛：{reason}");
            let row = ["", name, "0", "0", "0", "0", "0", "0", "", "", &note];
            rows.push(row.map(String::from).to_vec());
        }
        write_sheet(path, &rows, self.locale)
    }

    /// The last cell of a player's row: that the tournament is unfinished, or its first forfeit.
    fn note_on(&self, player: usize) -> String {
        if self.standings.games() < self.games {
            self.progress()
        } else if let Some(forfeit) = self.forfeits.get(&player) {
            forfeit.line.clone()
        } else {
            String::new()
        }
    }
}

/// A player's cells under [`HEADER`], all but the note.
fn cells(player: &RankedPlayer) -> Vec<String> {
    let results = player.results;
    vec![
        player.rank.to_string(),
        results.name.clone(),
        format!("{:.1}", results.points()),
        results.games().to_string(),
        results.wins.to_string(),
        results.draws.to_string(),
        results.losses.to_string(),
        results.forfeits.to_string(),
        rounded(player.rating).to_string(),
        rounded(player.error).to_string(),
    ]
}
