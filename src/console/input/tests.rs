//! Lines from bytes, however they were saved.

use std::io::{self, Cursor, Read};

use super::line::{LONGEST_LINE, Line};
use super::stream::Stream;

fn lines(bytes: impl Read + 'static) -> Vec<Line> {
    let mut stream = Stream::new(bytes);
    std::iter::from_fn(|| stream.read().ok()).collect()
}

fn text(line: &str) -> Line {
    Line::Text(line.to_owned())
}

/// Hands over one byte at a time, as a slow pipe may.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, 1).read(out)
    }
}

#[test]
fn every_way_of_saving_gives_the_same_lines() {
    let units = || "\u{feff}3e\r\n\r\n悔棋\r\n".encode_utf16();
    let saved: [Vec<u8>; 7] = [
        "3e\n\n悔棋\n".into(),
        "3e\r\n\r\n悔棋".into(),
        "3e\r\r悔棋\r".into(),
        "\u{feff}3e\n\n悔棋\n".into(),
        encoding_rs::GBK.encode("3e\r\n\r\n悔棋\r\n").0.into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in saved {
        let expected = [text("3e"), text(""), text("悔棋")];
        assert_eq!(lines(Cursor::new(bytes.clone())), expected, "{bytes:?}");
        assert_eq!(lines(Trickle(Cursor::new(bytes.clone()))), expected, "{bytes:?}");
    }
}

#[test]
fn junk_spoils_only_its_own_line() {
    let junk = Line::Undecodable("3\u{fffd}".to_owned());
    assert_eq!(lines(&b"3e\n3\xFF\n4f\n"[..]), [text("3e"), junk, text("4f")]);
}

#[test]
fn each_line_has_its_own_encoding() {
    let mixed = ["悔棋\n".as_bytes(), &encoding_rs::GBK.encode("提示\n").0, b"3e\x1a"].concat();
    assert_eq!(lines(Cursor::new(mixed)), [text("悔棋"), text("提示"), text("3e")]);
}

#[test]
fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
    let longest = "a".repeat(LONGEST_LINE);
    let input = format!("{longest}\r\n{longest}a\n3e");
    assert_eq!(lines(Cursor::new(input)), [text(&longest), Line::TooLong, text("3e")]);
}
