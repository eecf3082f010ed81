//! Files that qipan knows, and that are not records of games.

use super::errors::Cause;
use crate::basics::reading::{Cursor, FormatMark, count_if_only_moves};
use crate::console::save::lines::is_save;
use crate::junqi::is_layout;
use crate::system::file::Contents;

/// How the files of zip, gzip, RAR and 7-Zip start.
const ARCHIVES: [&[u8]; 4] = [b"PK\x03\x04", b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf"];

/// Why a file is not to be read as a record, if that shows at once.
pub(super) fn wrong_kind_of_file(file: &Contents) -> Option<Cause> {
    let Contents { bytes, text } = file;
    if is_save(text) {
        Some(Cause::Save)
    } else if is_layout(bytes) {
        Some(Cause::Layout)
    } else if ARCHIVES.iter().any(|start| bytes.starts_with(start)) {
        Some(Cause::Archive)
    } else if is_script(text) {
        Some(Cause::Script)
    } else if is_offsets(text) {
        Some(Cause::Offsets)
    } else if is_binary(text) || is_other_contest_game(text) {
        Some(Cause::UnknownFormat)
    } else {
        None
    }
}

/// The contests' records of Amazons and some other games open with what looks like a remark,
/// `#[AM][team]`, and their moves look like ours.
fn is_other_contest_game(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    cursor.eat_after_blanks("#[") && cursor.rest_of_line().matches("][").count() >= 3
}

/// Whether a text has a script's header, `# qipan ...`, and a command, which would pass for a title.
fn is_script(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    let has_header = cursor.eat_after_blanks("#") && cursor.eat_after_blanks("qipan ");
    cursor.rest_of_line();
    cursor.skip_blanks_and_remarks();
    has_header && FormatMark::at(cursor).is_none() && text.lines().any(starts_with_command)
}

fn starts_with_command(line: &str) -> bool {
    let without_remark = line.split('#').next().unwrap_or_default();
    let first_word = without_remark.split_whitespace().next().unwrap_or_default();
    count_if_only_moves(first_word).is_none()
}

/// Whether the first line is one of Gomocup's openings: `0,0, 1,-1`.
fn is_offsets(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    cursor.skip_blanks_and_remarks();
    let line = cursor.rest_of_line();
    let is_offset =
        |number: &str| number.trim().parse::<i8>().is_ok_and(|n| (-13..=13).contains(&n));
    line.contains(", ") && line.split(',').count() >= 4 && line.split(',').all(is_offset)
}

/// Whether a text starts with many control characters. Such bytes would show moves by chance.
fn is_binary(text: &str) -> bool {
    let is_odd = |c: &char| c.is_ascii_control() && !"\n\t\0\x0c\x1a\x1b".contains(*c);
    text.chars().take(256).filter(is_odd).count() > 8
}
