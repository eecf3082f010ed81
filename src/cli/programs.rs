//! The table of programs: the one place that lists the games.

use super::contest::Contest;
use super::row::{Programs, Row};
use crate::basics::{Level, Locale, phrase, tr};
use crate::console::{Catalogue, Program};
use crate::formats::{book, shelf};
use crate::gomoku::program::{for_two, gomoku_program, menu_or_move};
use crate::gomoku::{Gomoku, Rule};
use crate::junqi::program::{deals, junqi_program};
use crate::junqi::rules::Junqi;
use crate::reversi::Reversi;
use crate::reversi::program::reversi_program;
use crate::{gomoku, reversi};

/// The five coursework programs and the two club presets, in the order of the menu.
pub(super) fn built_in() -> Programs {
    let rows = vec![
        reversi_row(reversi_program().called(
            ["reversi", "黑白棋"],
            phrase!("Reversi against the computer", "黑白棋，和电脑对战"),
        )),
        gomoku_row(gomoku_program(20, Level::Classic).called(
            ["gomoku", "五子棋"],
            phrase!("Gomoku on 20x20 against the computer", "五子棋，20x20，和电脑对战"),
        )),
        gomoku_row(for_two(19).called(
            ["duel", "双人五子棋"],
            phrase!("Gomoku for two players, with the arrow keys", "双人五子棋，用方向键落子"),
        )),
        gomoku_row(Program { type_move: menu_or_move, ..gomoku_program(5, Level::Easy) }.called(
            ["easy", "简易五子棋"],
            phrase!("Gomoku on 5x5 against a random mover", "简易五子棋，5x5，电脑随机落子"),
        )),
        junqi_row(junqi_program().called(
            ["junqi", "军棋"],
            phrase!(
                "Junqi: over the network, against the computer or at one keyboard",
                "军棋：联机、和电脑对战或两人共用键盘"
            ),
        )),
        reversi_row(reversi::program::for_clubs().extra().called(
            ["othello", "奥赛罗"],
            phrase!(
                "Reversi as clubs play it: black starts",
                "黑白棋，按比赛惯例：黑先，坐标写作 f5"
            ),
        )),
        gomoku_row(gomoku::program::for_clubs(Rule::Renju).extra().called(
            ["renju", "连珠"],
            phrase!(
                "Gomoku on 15x15 with black's forbidden moves",
                "连珠：15x15 的五子棋，黑方有禁手"
            ),
        )),
    ];
    let catalogue =
        Catalogue { records: shelf::RECORDS, elsewhere, resumes: true, ..Catalogue::default() };
    Programs::new(rows, catalogue)
}

/// Joins a Reversi program to the openings of that game.
fn reversi_row(program: Program<Reversi>) -> Row {
    Row::new(program, Contest::varied(Some(book::REVERSI)))
}

fn gomoku_row(program: Program<Gomoku>) -> Row {
    Row::new(program, Contest::varied(Some(book::GOMOKU)))
}

fn junqi_row(program: Program<Junqi>) -> Row {
    Row::new(program, Contest::dealt(deals))
}

/// What a game says of a command or flag that another game has, if more than that it lacks it.
fn elsewhere(id: &str, name: &str, locale: Locale) -> Option<String> {
    Some(match id {
        "explain" | "review" => {
            tr!(
                locale,
                "explain and review are for Reversi and Gomoku",
                "只有黑白棋和五子棋可以解释和复盘"
            )
        }
        "analyse" => tr!(locale, "analyse is for Reversi and Gomoku", "只有黑白棋和五子棋可以分析"),
        "score" | "marks" => tr!(locale, "{name} is for Reversi", "“{name}”只用于黑白棋"),
        "moves" => {
            tr!(locale, "moves takes a square only in Junqi", "只有军棋的“走法”后面可以跟坐标")
        }
        "swap" | "shuffle" | "layout" | "start" => tr!(
            locale,
            "{name} belongs to Junqi's layout step, before the first move",
            "“{name}”只能在军棋开局前的布阵阶段使用"
        ),
        "--host" | "--join" => {
            tr!(locale, "only junqi is played over the network", "只有 junqi（军棋）可以联机")
        }
        _ => return None,
    })
}
