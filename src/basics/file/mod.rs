//! Reading files however they were saved, and writing them without risk to the old contents.

mod backup;
mod bytes;
mod encoding;

pub(crate) use backup::{back_up, backup_path, has_contents};
pub(crate) use bytes::{
    Contents, FileError, LARGEST_RECORD, cannot_read, cannot_write, extension, keep_inside, read,
    read_text, write, write_file,
};
pub(crate) use encoding::{decode, decode_narrow, utf16};
