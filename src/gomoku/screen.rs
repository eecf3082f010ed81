//! How Gomoku looks and reads.

use super::picture::{STONES, stone, whole_picture};
use super::rules::{Gomoku, Illegal, Rule};
use super::{explain, reasons, search};
use crate::basics::{
    Board, BySide, Effort, Game, Humans, Locale, Numbering, Outcome, Say, Score, SearchReport,
    SearchTask, Side, Square, read_rows, tr,
};
use crate::console::{
    BadMove, BoardGame, GameTexts, Picture, Playable, Scene, Session, bad_square, board_game_texts,
    describe_players,
};

/// Gomoku's own options.
#[derive(Clone, Default)]
pub struct GomokuOptions {
    /// Whether the sides are called player 1 and player 2, as in the coursework for two.
    pub(super) numbers_players: bool,
}

impl Playable for Gomoku {
    type Options = GomokuOptions;

    fn display(scene: &Scene<Gomoku>) -> String {
        Gomoku::picture(scene).draw(None)
    }

    fn read_move(text: &str, scene: &Scene<Gomoku>) -> Result<Square, BadMove> {
        if scene.locale.numbering == Numbering::FromZero {
            if let Some(square) = read_two_letters(text) {
                return Ok(square);
            }
        }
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
        let name = colour_and_stone(side, scene);
        if scene.own.numbers_players {
            return tr!(scene.locale, "player {}, {name}", "玩家 {}，{name}", side.index() + 1);
        }
        name
    }

    fn club_rows_from_bottom(&self) -> Option<u8> {
        Some(self.board().size())
    }

    fn detail(scene: &Scene<Gomoku>) -> Option<String> {
        let locale = scene.locale;
        let line = scene.game().winning_line();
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
                let length = line.len();
                let from = line.first()?.say(locale);
                let to = line.last()?.say(locale);
                tr!(
                    locale,
                    "{length} in a row from {from} to {to}",
                    "从 {from} 到 {to} 连成 {length} 子"
                )
            }
        })
    }
}

impl BoardGame for Gomoku {
    const PIECES: BySide<char> = STONES;
    const DECISIVE_LEAD: f32 = 1000.0;
    const SLIGHT_LEAD: f32 = 100.0;
    const EXPERT_EFFORT: Effort = search::EXPERT_EFFORT;
    const QUICK_EFFORT: Effort = Effort::Positions(240_000);
    const MOVES_ANALYSED: usize = 5;

    fn board(&self) -> &Board {
        self.board()
    }

    fn picture(scene: &Scene<Gomoku>) -> Picture {
        whole_picture(scene)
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

    fn explain_classic(scene: &Scene<Gomoku>, chosen: Square) -> String {
        explain::explain_classic(scene, chosen)
    }

    fn explain_move(scene: &Scene<Gomoku>, chosen: Square) -> String {
        explain::explain_move(scene, chosen)
    }

    fn merits(&self, report: &SearchReport, locale: Locale) -> Vec<String> {
        let merits = reasons::merits(self, report);
        merits.iter().map(|merit| merit.sentence(self.turn(), locale)).collect()
    }

    fn flaws(&self, played: &SearchReport, best: &SearchReport, locale: Locale) -> Vec<String> {
        let flaws = reasons::flaws(self, played, best);
        flaws.iter().map(|flaw| flaw.sentence(self.turn(), locale)).collect()
    }

    fn best_moves(&self, task: SearchTask) -> Vec<SearchReport> {
        search::best_moves(self, task)
    }

    fn final_score(&self, side: Side) -> Score {
        match self.outcome() {
            Some(Outcome::Win(winner)) if winner == side => Score::WinIn(0),
            Some(Outcome::Win(_)) => Score::LossIn(0),
            _ => Score::Points(0),
        }
    }
}

/// The 20×20 original writes 10 as `a`, 11 as `b` and so on, so `a c` is row 10, column 12.
/// Only two letters can be read so. One letter beside a number is a column, as in `3 e`.
fn read_two_letters(text: &str) -> Option<Square> {
    let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let [row, column] = words[..] else { return None };
    let number = |word: &str| match word.as_bytes() {
        [letter @ b'a'..=b'p'] => Some(10 + (letter - b'a')),
        _ => None,
    };
    Some(Square::new(number(row)?, number(column)?))
}

/// A side as the prompt names it, such as `black (x)`.
fn colour_and_stone(side: Side, scene: &Scene<Gomoku>) -> String {
    tr!(scene.locale, "{} ({})", "{}（{}）", side.say(scene.locale), stone(side, false, scene))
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
             or two open threes. The board marks these forbidden points with !.\n\
             A four is four stones that one more would make five. An open three is three\n\
             that an allowed move would make an open four. If black cannot move, it is a draw.\n\
             Either side may type pass instead of a move. Two passes in a row are a draw.",
            "黑方先走，恰好连成五子获胜；白方连成五子或更多都算胜。\n\
             黑方不能下出长连（六子或更多）、四四或三三，同时成五的除外。\n\
             棋盘上用 ! 标出这些禁手点。\n\
             “四”是再下一子就能成五的棋形；“活三”是再下一子（不能是禁手）就成活四的棋形。\n\
             黑方无处可下时为和棋。任何一方都可以“停着”，双方连续停着为和棋。"
        ),
    }
}

fn introduction(rule: Rule, locale: Locale) -> String {
    let goal = match rule {
        Rule::Freestyle => tr!(
            locale,
            "Be the first to get five in a row: across, down or diagonally.",
            "谁先在横、竖或斜线上连成五子，谁就获胜。"
        ),
        Rule::Standard => tr!(
            locale,
            "Be the first to get exactly five in a row: across, down or diagonally.",
            "谁先在横、竖或斜线上恰好连成五子，谁就获胜。"
        ),
        Rule::Renju => tr!(
            locale,
            "Be the first to get five in a row: across, down or diagonally.\n\
             Black may not make two open threes, two fours or six in a row (marked !).",
            "谁先在横、竖或斜线上连成五子，谁就获胜。\n\
             黑方不能下出双活三、双四或长连（棋盘上标作 !）。"
        ),
    };
    tr!(
        locale,
        "Welcome to Gomoku! Black starts, and you take turns to place a stone.\n{goal}\n\
         Block an open three before it becomes a four. Good luck!",
        "欢迎来下五子棋！黑方先走，双方轮流落子。\n{goal}\n\
         看到对方的活三要及时挡住。祝你好运！"
    )
}

pub(super) fn texts(session: &Session<Gomoku>) -> GameTexts {
    let locale = session.locale();
    let scene = session.scene();
    let rule = scene.game().rule();
    // The example is a square that every board has.
    let mut texts = board_game_texts(session, Square::new(2, 3));
    if rule != Rule::Freestyle {
        texts.title += &tr!(locale, ", {}", "（{}）", rule.say(locale));
    }
    texts.introduction = introduction(rule, locale);
    texts.rules = rules(rule, locale);
    texts.no_pass = Illegal::Pass.say(locale);
    texts.players = if scene.own.numbers_players && scene.humans == Humans::Both {
        let [first, second] = Gomoku::SIDES.map(|side| colour_and_stone(side, &scene));
        tr!(
            locale,
            "Player 1 is {first}; player 2 is {second}.",
            "玩家 1 是{first}，玩家 2 是{second}。"
        )
    } else {
        describe_players(session, |side| colour_and_stone(side, &scene))
    };
    texts
}
