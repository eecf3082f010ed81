//! Cutting a stream of bytes into lines, in bounded memory.

use crate::system::file::decode_narrow;

/// No command or answer comes near this many bytes. The rest of a longer line is dropped.
const LONGEST: usize = 4096;

/// The line that has begun to arrive.
#[derive(Debug, Default)]
pub(super) struct LineCutter {
    begun: Vec<u8>,
    too_long: bool,
}

impl LineCutter {
    /// Takes the next byte, and gives the line that it ends, if any. CR and LF both end a line.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        match byte {
            b'\r' | b'\n' => return self.finish(),
            _ if self.begun.len() < LONGEST => self.begun.push(byte),
            _ => self.too_long = true,
        }
        None
    }

    /// Ends the line here, and gives it unless it is blank. A line that was cut short ends in
    /// an ellipsis, so that its start cannot pass for a whole command.
    pub fn finish(&mut self) -> Option<String> {
        let LineCutter { begun, too_long } = std::mem::take(self);
        let text = decode_narrow(&begun).unwrap_or_else(|| String::from_utf8_lossy(&begun));
        let line = text.trim_start_matches('\u{feff}').trim();
        if too_long { Some(format!("{line}...")) } else { (!line.is_empty()).then(|| line.into()) }
    }
}
