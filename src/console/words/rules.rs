//! The `rules` pages of Reversi and Gomoku.

use super::{Voice, tr};

pub(in crate::console) fn reversi(voice: Voice) -> String {
    tr!(
        voice,
        "Put a disc on an empty square so that it brackets at least one straight line of\n\
         the other side's discs, in any of eight directions, against a disc of yours.\n\
         Every line that it brackets flips to your colour.\n\
         A side with no such move passes. The game ends when neither side can move, and\n\
         the side with more discs wins. Empty squares count for nobody.",
        "把棋子下在空格上，使它和己方的另一颗棋子沿横、竖或斜线夹住对方的棋子，\n\
         至少要夹住一颗。所有被夹住的棋子都翻成己方的颜色。\n\
         无棋可走的一方停一着。双方都无棋可走时对局结束，棋子多的一方获胜。\n\
         空格不计入任何一方。"
    )
}

pub(in crate::console) fn gomoku(voice: Voice) -> String {
    tr!(
        voice,
        "Black starts, and the sides take turns to put a stone on any empty square.\n\
         The first with five or more in a row, across, down or diagonally, wins.\n\
         No move is forbidden. If the board fills up first, the game is a draw.",
        "黑方先走，双方轮流在任意空位落子。\n\
         先在横、竖或斜线上连成五子或更多的一方获胜。\n\
         没有禁手。棋盘下满仍未分出胜负则为和棋。"
    )
}
