//! Checking where a tournament will write, before any program is built.

use std::path::{self, Path};

use super::contested::Contested;
use super::report::STANDINGS;
use crate::basics::tr;
use crate::system::file::{self, Output};
use crate::tools::failure::Failure;
use crate::tools::marking::{holds_sources, is_hand_in};
use crate::tools::matches::contest::entrant::Entry;
use crate::tools::matches::contest::saved_games::SavedGames;
use crate::tools::matches::contest::venue::Venue;

/// Checks the `sheet` and the folder for `--save`, and makes that folder.
/// `players` are the words of the command line, which stand for the `entries`.
pub(super) fn check_outputs<G: Contested>(
    venue: &mut Venue<G>,
    players: &[String],
    entries: &[(String, Entry<G>)],
    sheet: Option<&Path>,
) -> Result<(), Failure> {
    let locale = venue.conditions.locale;
    let mut inputs = venue.inputs(entries.iter().map(|(_, entry)| entry));
    let mut classes = Vec::new();
    for word in players {
        if venue.choices.read(word, locale).is_err() && Path::new(word).is_dir() {
            classes.push(Path::new(word));
            inputs.add_search(Path::new(word), is_hand_in);
        }
    }
    if let Some(sheet) = sheet {
        let output =
            Output { flag: "--csv", example: Some("standings.csv"), inputs: &inputs, locale };
        output.check_file(sheet, STANDINGS).map_err(Failure::Usage)?;
    }
    // `--save p/*` takes the first student's folder away from the players.
    if let Some(folder) = &venue.conditions.terms.save {
        if classes.iter().any(|class| are_side_by_side(class, folder)) && holds_sources(folder) {
            let cause = tr!(
                locale,
                "it holds programs, as the players' folders beside it do",
                "它和旁边的选手文件夹一样存放着程序"
            );
            let refusal = SavedGames::output(&inputs, locale).refusal(folder, &cause);
            return Err(Failure::Usage(refusal));
        }
    }
    venue.make_folder(&inputs)?;
    // This comes last, since the sheet may lie in that folder.
    if let Some(sheet) = sheet {
        file::check_writable(sheet, locale).map_err(Failure::Usage)?;
    }
    Ok(())
}

/// Whether these are two different folders in the same folder.
fn are_side_by_side(a: &Path, b: &Path) -> bool {
    let (Ok(a), Ok(b)) = (path::absolute(a), path::absolute(b)) else { return false };
    a != b && a.parent() == b.parent()
}
