//! The folders that are written beside a sheet, such as `marks-feedback` beside `marks.csv`.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::marking::safe_file_name;
use crate::basics::{Locale, Say};
use crate::system::file::{self, cannot_write, write_file};

/// `marks-feedback` for `marks.csv` and the suffix `-feedback`.
pub(super) fn folder_beside(sheet: &Path, suffix: &str) -> PathBuf {
    let mut folder = sheet.with_extension("").into_os_string();
    folder.push(suffix);
    folder.into()
}

/// Writes a text file, and first makes its folder if need be.
pub(super) fn write_in(
    folder: &Path,
    name: &str,
    text: &str,
    locale: Locale,
) -> Result<(), String> {
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error.say(locale), locale))?;
    write_file(&folder.join(name), text.as_bytes(), locale)
}

/// Keeps an earlier sheet and the folders beside it under names that still go together:
/// `marks.old.csv` and `marks.old-feedback`.
pub(super) fn keep_earlier(sheet: &Path, suffixes: &[&str], locale: Locale) -> Result<(), String> {
    let mut number = 1;
    while !are_backup_names_free(sheet, suffixes, number) {
        number += 1;
    }
    back_up(sheet, &file::backup_path(sheet, number), locale)?;
    for suffix in suffixes {
        let folder = folder_beside(sheet, suffix);
        let old_folder = backup_folder(sheet, suffix, number);
        back_up(&folder, &old_folder, locale)?;
        // A folder that only the teacher could read stays so.
        if let Ok(old) = fs::metadata(&old_folder) {
            let failed = |why: io::Error| cannot_write(&folder, &why.say(locale), locale);
            fs::create_dir(&folder).map_err(failed)?;
            fs::set_permissions(&folder, old.permissions()).map_err(failed)?;
        }
    }
    Ok(())
}

fn back_up(path: &Path, backup: &Path, locale: Locale) -> Result<(), String> {
    if file::holds_something(path) {
        let notice = file::back_up_as(path, backup, locale)?;
        let _ = writeln!(io::stderr(), "{notice}");
    }
    Ok(())
}

fn are_backup_names_free(sheet: &Path, suffixes: &[&str], number: usize) -> bool {
    file::is_free_name(&file::backup_path(sheet, number))
        && suffixes.iter().all(|suffix| file::is_free_name(&backup_folder(sheet, suffix, number)))
}

fn backup_folder(sheet: &Path, suffix: &str, number: usize) -> PathBuf {
    // Without an extension after it, `.old` would itself be taken for one.
    let old_sheet = file::backup_path(&sheet.with_extension("csv"), number);
    folder_beside(&old_sheet, suffix)
}

/// For each name, one that any system can give to a file, and that differs from the others even
/// where letter case does not count. After `Ann`, `ann` gets `ann (2)`.
pub(super) fn distinct_file_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut file_names = Vec::new();
    let mut taken = HashSet::new();
    for name in names {
        let wanted = safe_file_name(name);
        let mut file_name = wanted.clone();
        let mut number = 1;
        while !taken.insert(file_name.to_lowercase()) {
            number += 1;
            file_name = format!("{wanted} ({number})");
        }
        file_names.push(file_name);
    }
    file_names
}
