//! The lines of a protocol: trimmed, and never blank.

use crate::system::file::{LineSplitter, SplitLine};

/// No command or answer comes near this many bytes. The rest of a longer line is dropped.
const LONGEST: usize = 4096;

/// Cuts what a program writes into the lines of a protocol.
#[derive(Debug)]
pub(super) struct ProtocolLines(LineSplitter);

impl Default for ProtocolLines {
    fn default() -> ProtocolLines {
        ProtocolLines(LineSplitter::new(LONGEST))
    }
}

impl ProtocolLines {
    /// Takes the next byte, and gives the line that it ends, if any.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        protocol_line(self.0.push(byte)?)
    }

    /// At the end of the stream, gives a last line that has no line end.
    pub fn finish(&mut self) -> Option<String> {
        protocol_line(self.0.finish()?)
    }
}

/// A line that was cut short ends in an ellipsis, so that its start cannot pass for a command.
fn protocol_line(line: SplitLine) -> Option<String> {
    let text = line.text.trim();
    if line.is_too_long {
        Some(format!("{text}..."))
    } else if text.is_empty() {
        None
    } else {
        Some(text.to_owned())
    }
}
