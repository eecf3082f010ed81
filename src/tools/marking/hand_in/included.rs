//! The files that go with a source which a user has named alone: those that it includes or imports.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::entry::HandedEntry;
use super::names::EntryKind;
use super::outline::SourceOutline;
use super::passed_over::{LARGEST_HAND_IN, PassedOver};
use super::private_copy::{CopyTarget, PrivateCopy};
use crate::system::file;
use crate::tools::marking::source_language::SourceLanguage;

/// Copies what the copied sources include or import from the `original` folder, and from no other.
pub(super) fn add_included_files(
    copy: &mut PrivateCopy,
    original: &Path,
    private: &Path,
) -> Result<(), PassedOver> {
    // The list of files grows as it is read, so includes of includes are found too.
    let mut next = 0;
    while let Some(source) = copy.files.get(next).cloned() {
        next += 1;
        let text = file::read_text(&source.path, LARGEST_HAND_IN).unwrap_or_default();
        let language = SourceLanguage::of(&source.path);
        let outline = SourceOutline::of(&text, language);
        let mut includes = outline.includes;
        if language == Some(SourceLanguage::Java) {
            includes.extend(outline.words.iter().map(|class| format!("{class}.java")));
        }

        let own_folder = Path::new(&source.name).parent().unwrap_or(Path::new(""));
        for include in includes {
            for relative in [own_folder.join(&include), PathBuf::from(&include)] {
                copy_included_file(copy, &relative, original, private)?;
            }
        }
    }
    Ok(())
}

/// Copies the source or header at a `relative` path, in any letter case, if there is one.
fn copy_included_file(
    copy: &mut PrivateCopy,
    relative: &Path,
    original: &Path,
    private: &Path,
) -> Result<(), PassedOver> {
    if !relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Ok(());
    }
    let subfolder = relative.parent().unwrap_or(Path::new(""));
    let name = relative.file_name().unwrap_or_default();
    let Ok(holder) = HandedEntry::at(&Path::new(".").join(original).join(subfolder)) else {
        return Ok(());
    };
    for entry in holder.children().unwrap_or_default() {
        let is_code = matches!(entry.kind(), EntryKind::Source | EntryKind::Header);
        // In Java, `board` is a variable and only `Board` is the class.
        let is_named = if file::extension(relative) == "java" {
            name == entry.name.as_str()
        } else {
            name.eq_ignore_ascii_case(&entry.name)
        };
        let folder = private.join(subfolder);
        if is_code && is_named && !folder.join(&entry.name).exists() {
            fs::create_dir_all(&folder)
                .map_err(|error| PassedOver::new(&entry.name, error.into()))?;
            let name_prefix = subfolder.join("").to_string_lossy().into_owned();
            copy.add(&entry, &CopyTarget::new(&folder, &name_prefix))?;
        }
    }
    Ok(())
}
