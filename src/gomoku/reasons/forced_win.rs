//! A forced win that the search has found, and the name that players give to its kind.

use crate::basics::{Locale, Say, SearchReport, Side, Square, tr};
use crate::gomoku::threats::{Attack, Stones};

/// Nobody follows a line of more moves than this in their head, so only its start is shown.
const LONGEST_LINE: usize = 15;
const START_SHOWN: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::gomoku) struct ForcedWin {
    /// The moves of both sides, the winner's first.
    pub line: Vec<Square>,
    pub method: WinMethod,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gomoku) enum WinMethod {
    /// Every move is a four (VCF), so each reply is forced.
    Fours,
    /// Every move is a four or an open three (VCT).
    FoursAndThrees,
    /// White makes a four that black would have to block on this forbidden point.
    ForbiddenPoint(Square),
    /// Some move is no four and no three, so only the search knows that the line is forced.
    Search,
}

impl ForcedWin {
    /// The win that begins with the move of a `report`.
    pub fn of_report(start: &Stones, winner: Side, report: &SearchReport) -> ForcedWin {
        let mut line = vec![report.best];
        line.extend(&report.then);
        ForcedWin::new(start, winner, line)
    }

    pub fn is_long(&self) -> bool {
        self.line.len() > LONGEST_LINE
    }

    /// Plays the `line` of a win for `winner`, to see what kind of win it is.
    pub fn new(start: &Stones, winner: Side, line: Vec<Square>) -> ForcedWin {
        let mut stones = start.clone();
        let mut method = WinMethod::Fours;
        // Each pair is a move of the winner's, and the reply to it.
        for pair in line.chunks(2) {
            let attack = stones.attack(pair[0], winner);
            stones = stones.with(pair[0], winner);
            match attack {
                Some(Attack::UnblockableFour) => {
                    if let Some(&block) = stones.five_points(winner).first() {
                        method = WinMethod::ForbiddenPoint(block);
                    }
                    break;
                }
                Some(attack) if attack.has_four() => {}
                Some(_) if method != WinMethod::Search => method = WinMethod::FoursAndThrees,
                _ => method = WinMethod::Search,
            }
            if let Some(&reply) = pair.get(1) {
                stones = stones.with(reply, !winner);
            }
        }
        ForcedWin { line, method }
    }
}

/// The win as a noun, such as "a forced win by fours: h8 h9 ...".
impl Say for ForcedWin {
    fn say(&self, locale: Locale) -> String {
        let line = if self.is_long() {
            let start = self.line[..START_SHOWN].say(locale);
            let length = self.line.len();
            tr!(locale, "{start} and so on, {length} moves in all", "{start} 等，共 {length} 手")
        } else {
            self.line.say(locale)
        };
        match self.method {
            WinMethod::Fours => {
                tr!(locale, "a forced win by fours: {line}", "连续冲四胜（VCF）：{line}")
            }
            WinMethod::FoursAndThrees => tr!(
                locale,
                "a forced win by threes and fours: {line}",
                "活三、冲四连续进攻的杀棋（VCT）：{line}"
            ),
            WinMethod::ForbiddenPoint(point) => tr!(
                locale,
                "a forced win, as black may not block on the forbidden point {}: {line}",
                "抓禁手的杀棋（黑方不能挡在 {}）：{line}",
                point.say(locale)
            ),
            WinMethod::Search => {
                tr!(locale, "a forced win (found by search): {line}", "搜索算出的杀棋：{line}")
            }
        }
    }
}
