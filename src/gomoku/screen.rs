//! How Gomoku looks and reads.

use super::renju;
use super::rule::Rule;
use super::rules::{Gomoku, Illegal};
use crate::basics::{Board, BySide, Game, Locale, Outcome, Say, Side, Square, read_rows, tr};
use crate::console::{
    BadMove, Ink, Manual, OnSquares, Picture, Playable, Scene, Session, Style, bad_square,
    manual_on_squares,
};

impl Playable for Gomoku {
    type Options = ();

    fn display(scene: &Scene<Gomoku>) -> String {
        Gomoku::picture(scene).draw(None)
    }

    fn read_move(text: &str, scene: &Scene<Gomoku>) -> Result<Square, BadMove> {
        scene.locale.numbering.read(text).map_err(|bad| bad_square(bad, scene))
    }

    fn read_moves(text: &str, scene: &Scene<Gomoku>) -> Result<Vec<Square>, BadMove> {
        scene.locale.numbering.read_many(text).map_err(|bad| bad_square(bad, scene))
    }

    fn write_move(square: Square, scene: &Scene<Gomoku>) -> String {
        square.say(scene.locale)
    }

    fn refusal(illegal: &Illegal, scene: &Scene<Gomoku>) -> String {
        illegal.say(scene.locale)
    }

    fn side_name(side: Side, scene: &Scene<Gomoku>) -> String {
        tr!(scene.locale, "{} ({})", "{}（{}）", side.say(scene.locale), stone(side, false, scene))
    }

    fn detail(scene: &Scene<Gomoku>) -> Option<String> {
        let (locale, line) = (scene.locale, scene.game().winning_line());
        Some(match scene.game().outcome()? {
            Outcome::Draw if scene.game().both_passed() => {
                tr!(locale, "both sides passed", "双方连续停着")
            }
            Outcome::Draw if scene.game().board().is_full() => {
                tr!(locale, "the board is full", "棋盘已满")
            }
            Outcome::Draw => {
                tr!(locale, "black has only forbidden points left", "黑方只剩下禁手点")
            }
            Outcome::Win(_) => {
                let (length, from, to) =
                    (line.len(), line.first()?.say(locale), line.last()?.say(locale));
                tr!(
                    locale,
                    "{length} in a row from {from} to {to}",
                    "从 {from} 到 {to} 连成 {length} 子"
                )
            }
        })
    }
}

impl OnSquares for Gomoku {
    const PIECES: BySide<char> = BySide(['x', 'o']);

    fn board(&self) -> &Board {
        self.board()
    }

    fn picture(scene: &Scene<Gomoku>) -> Picture {
        let mut picture = stones(scene);
        picture.captions.extend(last_moves(scene));
        let forbidden = forbidden_points(scene);
        forbidden.iter().for_each(|&point| picture.put(point, '!', Ink::Error));
        if !forbidden.is_empty() {
            let points = scene.list(&forbidden);
            picture.captions.push(tr!(
                scene.locale,
                "Forbidden to black (!): {points}",
                "黑方禁手（!）：{points}"
            ));
        }
        picture
    }

    fn with_rows(&self, rows: &str, turn: Side, locale: Locale) -> Result<Gomoku, String> {
        let board = read_rows(rows, Gomoku::PIECES, Gomoku::new).map_err(|bad| bad.say(locale))?;
        let game =
            Gomoku::from_board(board, turn).map_err(|bad| bad.say(locale))?.under(self.rule());
        if Gomoku::SIDES.iter().all(|&side| game.find_five(side).is_some()) {
            return Err(tr!(locale, "both sides have five in a row", "双方都已连成五子"));
        }
        Ok(game)
    }
}

/// The board with its stones, the last one and the winning line marked.
pub(super) fn stones(scene: &Scene<Gomoku>) -> Picture {
    let board = scene.game().board();
    let mut picture = Picture::new(board.size(), scene.look, scene.paint);
    for square in board.squares() {
        let Some(side) = board.at(square) else { continue };
        let winning = scene.game().winning_line().contains(&square);
        let ink = if winning {
            Ink::Winning
        } else if scene.history.moves().last() == Some(&square) {
            Ink::LastMove(side)
        } else {
            Ink::Piece(side)
        };
        picture.put(square, stone(side, winning, scene), ink);
    }
    picture
}

/// Where black may not play, whoever is to move: white plays to make use of these points.
pub(super) fn forbidden_points(scene: &Scene<Gomoku>) -> Vec<Square> {
    let (game, board) = (scene.game(), scene.game().board());
    if !game.rule().restricts(Side::Black) || !game.winning_line().is_empty() {
        return Vec::new();
    }
    board.empty_squares().filter(|&point| renju::forbidden(board, point).is_some()).collect()
}

/// A winning stone has a shape of its own, so that the line shows without colour.
fn stone(side: Side, winning: bool, scene: &Scene<Gomoku>) -> char {
    match (scene.look.style_for(scene.game().board().size()), winning) {
        (Style::Lines, false) => ['●', '○'][side.index()],
        (Style::Lines, true) => ['◆', '◇'][side.index()],
        (_, false) => Gomoku::PIECES[side],
        (_, true) => Gomoku::PIECES[side].to_ascii_uppercase(),
    }
}

/// Both sides' last moves, which the 20×20 coursework reports under its board.
fn last_moves(scene: &Scene<Gomoku>) -> Option<String> {
    let (locale, moves) = (scene.locale, scene.history.moves());
    let by_side = |&square: &Square| {
        Some(format!("{} {}", scene.game().board().at(square)?.say(locale), square.say(locale)))
    };
    let last: Vec<String> =
        moves[moves.len().saturating_sub(2)..].iter().filter_map(by_side).collect();
    (!last.is_empty())
        .then(|| tr!(locale, "Last moves: {}", "最近落子：{}", last.join(&tr!(locale, ", ", "，"))))
}

fn rules(rule: Rule, locale: Locale) -> String {
    match rule {
        Rule::Freestyle => tr!(
            locale,
            "Black starts, and the sides take turns to put a stone on any empty square.\n\
             The first with five or more in a row, across, down or diagonally, wins.\n\
             No move is forbidden. If the board fills up first, the game is a draw.",
            "黑方先走，双方轮流在任意空位落子。\n\
             先在横、竖或斜线上连成五子或更多的一方获胜。\n\
             没有禁手。棋盘下满仍未分出胜负则为和棋。"
        ),
        Rule::Standard => tr!(
            locale,
            "Black starts, and the sides take turns to put a stone on any empty square.\n\
             The first with exactly five in a row, across, down or diagonally, wins.\n\
             Six or more is allowed, but is no win. A full board is a draw.",
            "黑方先走，双方轮流在任意空位落子。\n\
             先在横、竖或斜线上恰好连成五子的一方获胜。\n\
             长连（六子或更多）不犯规，但也不算胜。棋盘下满则为和棋。"
        ),
        Rule::Renju => tr!(
            locale,
            "Black starts, and wins with exactly five in a row; white with five or more.\n\
             Unless it makes five, black may not make an overline (six or more), two fours\n\
             or two threes. The board marks these forbidden points with !.\n\
             A four is four stones that one more would make five. A three is three stones\n\
             that an allowed move would make an open four. If black cannot move, it is a draw.\n\
             Either side may type pass instead of a move. Two passes in a row are a draw.",
            "黑方先走，恰好连成五子获胜；白方连成五子或更多都算胜。\n\
             黑方不能下出长连（六子或更多）、四四或三三，同时成五的除外。\n\
             棋盘上用 ! 标出这些禁手点。\n\
             “四”是再下一子就能成五的棋形；“三”是再下一子（不能是禁手）就成活四的棋形。\n\
             黑方无处可下时为和棋。任何一方都可以“停着”，双方连续停着为和棋。"
        ),
    }
}

pub(super) fn manual(session: &Session<Gomoku>) -> Manual {
    let (locale, rule) = (session.locale(), session.history.now().rule());
    // The example is a square that every board has.
    let mut manual = manual_on_squares(session, Square::new(2, 3));
    if rule != Rule::Freestyle {
        manual.title += &tr!(locale, ", {}", "（{}）", rule.say(locale));
    }
    Manual { rules: rules(rule, locale), no_pass: Illegal::Pass.say(locale), ..manual }
}
