//! Files that qipan knows, and that are not records of games.

use super::errors::Cause;
use crate::basics::reading::{Cursor, Start, read_moves};
use crate::console::save::lines::is_save;
use crate::junqi::is_layout;
use crate::system::file::Contents;

/// How the files of zip, gzip, RAR and 7-Zip start.
const ARCHIVES: [&[u8]; 4] = [b"PK\x03\x04", b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf"];

/// Why a file is not to be read as a record, if that shows at once.
pub(super) fn misplaced(Contents { bytes, text }: &Contents) -> Option<Cause> {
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
    cursor.eat_next("#[") && cursor.rest_of_line().matches("][").count() >= 3
}

/// A script's commands would pass for titles.
fn is_script(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    let has_header = cursor.eat_next("#") && cursor.eat_next("qipan ");
    let is_command = |line: &str| {
        let line = line.split('#').next().unwrap_or_default().trim();
        let first_word = line.split_whitespace().next();
        first_word.is_some_and(|word| read_moves(word).any(|deed| deed.is_err()))
    };
    cursor.rest_of_line();
    cursor.skip_blanks_and_remarks();
    has_header && Start::at(cursor).is_none() && text.lines().any(is_command)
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

/// Other bytes would show a move here and there by chance.
fn is_binary(text: &str) -> bool {
    let is_odd = |c: &char| c.is_ascii_control() && !"\n\t\0\x0c\x1a\x1b".contains(*c);
    text.chars().take(256).filter(is_odd).count() > 8
}
