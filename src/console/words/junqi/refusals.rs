//! Why a move, a layout or a position is refused.

use crate::Square;
use crate::console::words::{Say, Voice, errors_in_english, game_over, off_board, quote, tr};
use crate::junqi::{BadLayout, BadPosition, Illegal, Map, Move, Rank};

errors_in_english!(Illegal);

impl Say for Illegal {
    fn say(&self, voice: Voice) -> String {
        let name = |square: Square| square.say(voice);
        match *self {
            Illegal::GameOver => game_over(voice),
            Illegal::OffBoard(square, board) => {
                off_board(&name(square), Map::of(board).rows(), Map::of(board).columns(), voice)
            }
            Illegal::NoStation(square) => no_station(square, voice),
            Illegal::Empty(square) => {
                tr!(voice, "there is no piece on {}", "{} 没有棋子", name(square))
            }
            Illegal::NotYours(square) => {
                tr!(voice, "the piece on {} is not yours", "{} 不是你的棋子", name(square))
            }
            Illegal::NeverMoves(square, rank) => tr!(
                voice,
                "{} holds your {}, which never moves",
                "{} 是{}，不能移动",
                name(square),
                rank.say(voice)
            ),
            Illegal::InHeadquarters(square) => tr!(
                voice,
                "{} is a headquarters, and a piece there never moves",
                "{} 是大本营，里面的棋子不能移动",
                name(square)
            ),
            Illegal::GoesNowhere(square) => tr!(
                voice,
                "the move starts and ends on {}",
                "起点和终点都是 {}，棋子必须移动",
                name(square)
            ),
            Illegal::OwnPiece(square) => {
                tr!(voice, "your own piece is on {}", "{} 上是你自己的棋子", name(square))
            }
            Illegal::SafeInCamp(square) => tr!(
                voice,
                "{} is a camp, and a piece there cannot be attacked",
                "{} 是行营，里面的棋子不能被攻击",
                name(square)
            ),
            Illegal::Mountain(Move { from, to }) => tr!(
                voice,
                "a mountain stands between {from} and {to}",
                "{from} 和 {to} 之间有山界，不能通行"
            ),
            Illegal::Blocked(square) => {
                tr!(voice, "the railway is blocked at {}", "铁路在 {} 被棋子挡住了", name(square))
            }
            Illegal::NoFreeTrack(Move { from, to }) => tr!(
                voice,
                "every railway route from {from} to {to} is blocked",
                "从 {from} 到 {to} 的铁路都被棋子挡住了"
            ),
            Illegal::Corner { flying_bombs: false } => tr!(
                voice,
                "only an engineer may turn a corner on the railways",
                "只有工兵可以在铁路上拐弯"
            ),
            Illegal::Corner { flying_bombs: true } => tr!(
                voice,
                "only an engineer or a bomb may turn a corner on the railways",
                "只有工兵和炸弹可以在铁路上拐弯"
            ),
            Illegal::TooFar(Move { from, to }) => tr!(
                voice,
                "no railway joins {from} to {to}, and they are not one step apart by road",
                "{from} 和 {to} 之间没有铁路，沿公路一步也走不到"
            ),
        }
    }
}

fn no_station(square: Square, voice: Voice) -> String {
    tr!(voice, "there is no station on {}", "{} 不是可以停棋的位置", square.say(voice))
}

impl Say for BadLayout {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadLayout::InCamp(rank) => tr!(
                voice,
                "the {} cannot start in a camp: camps stay empty",
                "{}不能放在行营里：布局时行营必须空着",
                rank.say(voice)
            ),
            BadLayout::Gap { row, place } => tr!(
                voice,
                "place {place} of row {row} from the front has no piece: only camps stay empty",
                "从前往后第 {row} 排的第 {place} 个位置没有棋子：只有行营可以空着"
            ),
            BadLayout::Count { extra, missing } => tr!(
                voice,
                "too many of the {} and too few of the {}: a side has {} and {}",
                "{}太多，{}太少：每方应当分别有 {} 枚和 {} 枚",
                extra.say(voice),
                missing.say(voice),
                extra.count(),
                missing.count()
            ),
            BadLayout::FlagOutsideHeadquarters => {
                tr!(voice, "the flag must stand in a headquarters", "军旗必须放在大本营里")
            }
            BadLayout::MineTooFarForward => {
                tr!(voice, "a mine must stand in the back two rows", "地雷只能放在最后两排")
            }
            BadLayout::BombInFrontRow => {
                tr!(voice, "a bomb cannot start in the front row", "炸弹不能放在第一排")
            }
            BadLayout::NotHome(square) => {
                tr!(voice, "{} is outside your home area", "{} 不在你的阵地里", square.say(voice))
            }
            BadLayout::Unreadable { line, text } => tr!(
                voice,
                "line {line}: {} is not a piece (9 to 1, B, M, F, or . for a camp)",
                "第 {line} 行：{} 不是棋子（可写棋子名称、9 到 1、B、M、F，行营写 .）",
                quote(text)
            ),
            BadLayout::RowLength { line, found } => tr!(
                voice,
                "line {line}: a row has 5 cells, not {found} (write . for a camp)",
                "第 {line} 行：每排应有 5 个位置，这里有 {found} 个（行营写 .）"
            ),
            BadLayout::Rows(found) => {
                tr!(voice, "a layout has 6 rows, not {found}", "布局应有 6 排，这里有 {found} 排")
            }
            BadLayout::Length { found, wanted } => tr!(
                voice,
                "a layout file of this form has {wanted} bytes, not {found}",
                "这种布局文件应有 {wanted} 字节，这里有 {found} 字节"
            ),
            BadLayout::Byte { at, value } => tr!(
                voice,
                "the file is damaged: byte {at} cannot be {value}",
                "文件已损坏：第 {at} 个字节不应是 {value}"
            ),
        }
    }
}

impl Say for BadPosition {
    fn say(&self, voice: Voice) -> String {
        match self {
            BadPosition::Rows(found) => tr!(
                voice,
                "a Junqi position has 17 or 12 rows, not {found}",
                "军棋局面应有 17 行或 12 行，这里有 {found} 行"
            ),
            BadPosition::RowLength { row, found, wanted } => tr!(
                voice,
                "row {row} must have {wanted} squares, not {found}",
                "第 {row} 行应有 {wanted} 格，这里有 {found} 格"
            ),
            BadPosition::Unreadable { row, text } => tr!(
                voice,
                "row {row}: {} is not a piece, such as r9 or gM, nor . or -",
                "第 {row} 行：{} 既不是棋子（如 r9、gM），也不是 . 或 -",
                quote(text)
            ),
            BadPosition::Hidden(square) => tr!(
                voice,
                "the piece on {} has no rank: a position must give them all",
                "{} 的棋子没有写明是什么：摆局面时每枚棋子都要写明",
                square.say(voice)
            ),
            BadPosition::NoStation(square) => no_station(*square, voice),
            BadPosition::TooMany(side, rank) => tr!(
                voice,
                "{} has too many of the {}: a side has {}",
                "{}的{}太多：每方只有 {} 枚",
                side.say(voice),
                rank.say(voice),
                rank.count()
            ),
            BadPosition::NoFlag(side) => {
                tr!(voice, "{} has no flag", "{}没有军旗", side.say(voice))
            }
            BadPosition::Misplaced(square, Rank::Flag) => tr!(
                voice,
                "the flag on {} is not in one of its own headquarters",
                "{} 的军旗不在本方大本营里",
                square.say(voice)
            ),
            BadPosition::Misplaced(square, _) => tr!(
                voice,
                "the mine on {} is not in its own back two rows",
                "{} 的地雷不在本方最后两排",
                square.say(voice)
            ),
        }
    }
}
