//! Renlib's `.lib`: a header, and then a tree of Renju moves in depth-first order.
//!
//! A node is a byte for its square and a byte of flags, and then whatever the flags announce.
//! The main line comes first, so the reading stops at its end.

use super::errors::{Cause, NO_LINE};
use super::referee::{ParseResult, RecordReferee};
use crate::basics::reading::{MoveOrPass, square_from_one};
use crate::gomoku::{Gomoku, Rule};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
const SIZE: u8 = 15;

// The flags of a node.
const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const HAS_COMMENT: u8 = 0x08;
/// The node only holds a label for its square.
const IS_NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow.
const IS_EXTENDED: u8 = 0x01;
/// In the second of those bytes.
const HAS_BOARD_TEXT: u8 = 0x01;

/// The main line, if the bytes start with Renlib's header.
pub(super) fn read(bytes: &[u8]) -> Option<ParseResult> {
    if !bytes.starts_with(SIGNATURE) {
        return None;
    }
    let nodes = bytes.get(HEADER..).unwrap_or_default();
    Some(main_line(nodes))
}

fn main_line(mut nodes: &[u8]) -> ParseResult {
    let mut referee = RecordReferee::new(Gomoku::start(SIZE).under(Rule::Renju));
    let mut is_first = true;
    loop {
        // Renlib opens a file whose last node is not marked as a leaf, so that is only a warning.
        if nodes.is_empty() && !is_first {
            referee.warn(Cause::CutShort, NO_LINE);
            break;
        }
        let [square, flags] = take_node(&mut nodes).ok_or(Cause::CutShort.at(NO_LINE))?;
        let is_root = is_first && square == 0;
        let is_move = !is_root && flags & IS_NO_MOVE == 0;
        if is_move {
            referee.take_move(NO_LINE, None, read_move(square))?;
        }
        // If the leaf is only a label, the line goes on with the move beside it.
        if flags & IS_LEAF != 0 && (is_move || flags & HAS_SIBLING == 0) {
            break;
        }
        is_first = false;
    }
    Ok(referee.finish(NO_LINE))
}

/// The high four bits are the row from 0 at the top, and the low four the column from 1.
fn read_move(byte: u8) -> Result<MoveOrPass, Cause> {
    if byte == 0 {
        return Ok(MoveOrPass::Pass);
    }
    let square = square_from_one(usize::from(byte / 16) + 1, usize::from(byte % 16));
    square.map(MoveOrPass::Play).ok_or_else(|| Cause::NotAMove(format!("{byte:#04x}")))
}

/// Takes a node's square and flags, and moves past its texts.
fn take_node(nodes: &mut &[u8]) -> Option<[u8; 2]> {
    let [square, flags] = take_pair(nodes)?;
    let mut more_flags = 0;
    if flags & IS_EXTENDED != 0 {
        more_flags = take_pair(nodes)?[1];
    }
    // A text takes whole pairs of bytes. It ends at a zero or, in old files, at a high byte.
    if flags & HAS_OLD_COMMENT != 0 {
        while take_pair(nodes)?.is_ascii() {}
    } else if flags & HAS_COMMENT != 0 {
        while !take_pair(nodes)?.contains(&0) {}
    }
    if more_flags & HAS_BOARD_TEXT != 0 {
        while !take_pair(nodes)?.contains(&0) {}
    }
    Some([square, flags])
}

fn take_pair(bytes: &mut &[u8]) -> Option<[u8; 2]> {
    let (pair, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*pair)
}
