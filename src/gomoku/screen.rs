//! How Gomoku looks and reads.

use super::rules::{Gomoku, Illegal};
use crate::basics::{
    Board, BySide, Game, Locale, Outcome, Phrase, Say, Side, Square, phrase, read_rows, tr,
};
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
        picture.caption = last_moves(scene);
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

const RULES: Phrase = phrase!(
    "Black starts, and the sides take turns to put a stone on any empty square.\n\
     The first with five or more in a row, across, down or diagonally, wins.\n\
     No move is forbidden. If the board fills up first, the game is a draw.",
    "黑方先走，双方轮流在任意空位落子。\n\
     先在横、竖或斜线上连成五子或更多的一方获胜。\n\
     没有禁手。棋盘下满仍未分出胜负则为和棋。"
);

pub(super) fn manual(session: &Session<Gomoku>) -> Manual {
    // The example is a square that every board has.
    Manual { rules: RULES(session.locale()), ..manual_on_squares(session, Square::new(2, 3)) }
}
