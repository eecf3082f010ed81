//! The picture of a Gomoku board: its stones, its marks, and the lines under it.

use super::renju;
use super::rules::Gomoku;
use crate::basics::{BySide, Say, Side, Square, tr};
use crate::console::{Ink, Picture, Scene, Style};

pub(super) const STONES: BySide<char> = BySide(['x', 'o']);

/// The board as the game shows it.
pub(super) fn whole_picture(scene: &Scene<Gomoku>) -> Picture {
    let mut picture = stones(scene);
    if scene.at_terminal {
        add_star_points(&mut picture, scene);
    }
    picture.captions.extend(last_moves(scene));
    let forbidden = forbidden_points(scene);
    for &point in &forbidden {
        picture.put(point, '!', Ink::Error);
    }
    if !forbidden.is_empty() {
        let points = scene.list(&forbidden);
        picture.captions.push(tr!(
            scene.locale,
            "Forbidden to black (!): {points}",
            "黑方禁手（!）：{points}"
        ));
    }
    if scene.look.numbers {
        picture.number_moves(scene.history.moves(), scene.locale);
    }
    picture
}

/// Marks nine points as a wooden board does, so that a square is easier to find on a large one.
fn add_star_points(picture: &mut Picture, scene: &Scene<Gomoku>) {
    const SMALLEST_WITH_STARS: u8 = 11;
    let board = scene.game().board();
    let size = board.size();
    if size < SMALLEST_WITH_STARS {
        return;
    }
    let star = if scene.look.style_for(size) == Style::Lines { '╋' } else { '+' };
    let lines = [3, (size - 1) / 2, size - 4];
    for row in lines {
        for column in lines {
            let point = Square::new(row, column);
            if board.at(point).is_none() {
                picture.put(point, star, Ink::Star);
            }
        }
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
    let game = scene.game();
    let board = game.board();
    if !game.rule().restricts(Side::Black) || !game.winning_line().is_empty() {
        return Vec::new();
    }
    board.empty_squares().filter(|&point| renju::forbidden(board, point).is_some()).collect()
}

/// A winning stone has a shape of its own, so that the line shows without colour.
pub(super) fn stone(side: Side, winning: bool, scene: &Scene<Gomoku>) -> char {
    match (scene.look.style_for(scene.game().board().size()), winning) {
        (Style::Lines, false) => ['●', '○'][side.index()],
        (Style::Lines, true) => ['◆', '◇'][side.index()],
        (_, false) => STONES[side],
        (_, true) => STONES[side].to_ascii_uppercase(),
    }
}

/// Both sides' last moves, which the 20×20 coursework reports under its board.
fn last_moves(scene: &Scene<Gomoku>) -> Option<String> {
    let locale = scene.locale;
    let moves = scene.history.moves();
    let mut last = Vec::new();
    for &square in &moves[moves.len().saturating_sub(2)..] {
        // A pass leaves no stone, and is not listed.
        if let Some(side) = scene.game().board().at(square) {
            last.push(format!("{} {}", side.say(locale), square.say(locale)));
        }
    }
    if last.is_empty() {
        return None;
    }
    Some(tr!(locale, "Last moves: {}", "最近落子：{}", last.join(&tr!(locale, ", ", "，"))))
}
