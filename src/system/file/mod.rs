//! Reading files however they were saved, and writing them without risk to the old contents.

mod backup;
mod bytes;
mod encoding;
mod lines;
mod output;

pub(crate) use backup::{
    back_up, back_up_as, backup_path, has_contents, holds_something, is_free_name,
};
pub(crate) use bytes::{
    Contents, FileError, LARGEST_RECORD, cannot_read, cannot_write, check_writable, confine,
    extension, is_confined, read, read_text, write, write_file, write_private,
};
pub(crate) use encoding::{decode, utf16_encoding};
pub(crate) use lines::{LineSplitter, SplitLine};
pub(crate) use output::{FileKind, Inputs, Output};
