//! How Reversi looks and reads: the coursework's `display`, and the game's words.

use super::rules::{Illegal, Reversi, final_lead};
use super::{explain, reasons, search};
use crate::basics::{
    Board, BySide, Effort, Game, Locale, Phrase, Say, Score, SearchReport, SearchTask, Side,
    Square, phrase, read_rows, tr,
};
use crate::console::{
    BadMove, BoardGame, GameTexts, Ink, Picture, Playable, Scene, Session, Style, bad_square,
    board_game_texts,
};

/// Reversi's own options.
#[derive(Clone, Default)]
pub struct ReversiOptions {
    /// Whether the board marks the legal squares and the discs just flipped.
    pub(super) marks: bool,
}

impl Playable for Reversi {
    type Options = ReversiOptions;

    fn display(scene: &Scene<Reversi>) -> String {
        Reversi::picture(scene).draw(None)
    }

    fn read_move(text: &str, scene: &Scene<Reversi>) -> Result<Square, BadMove> {
        scene.locale.numbering.read(text).map_err(|bad| bad_square(bad, scene))
    }

    fn read_moves(text: &str, scene: &Scene<Reversi>) -> Result<Vec<Square>, BadMove> {
        scene.locale.numbering.read_many(text).map_err(|bad| bad_square(bad, scene))
    }

    fn write_move(square: Square, scene: &Scene<Reversi>) -> String {
        square.say(scene.locale)
    }

    fn refusal(illegal: &Illegal, scene: &Scene<Reversi>) -> String {
        match illegal {
            Illegal::FlipsNothing(_) => with_legal_moves(illegal.say(scene.locale), scene),
            _ => illegal.say(scene.locale),
        }
    }

    fn side_name(side: Side, scene: &Scene<Reversi>) -> String {
        tr!(scene.locale, "{} ({})", "{}（{}）", side.say(scene.locale), disc(side, scene))
    }

    fn detail(scene: &Scene<Reversi>) -> Option<String> {
        let [black, white] = Reversi::SIDES.map(|side| scene.game().board().count(side));
        Some(tr!(scene.locale, "black {black}, white {white}", "黑方 {black} 子，白方 {white} 子"))
    }
}

impl BoardGame for Reversi {
    const PIECES: BySide<char> = BySide(['*', 'o']);
    const DECISIVE_LEAD: f32 = 32.0;
    const SLIGHT_LEAD: f32 = 2.0;
    const EXPERT_EFFORT: Effort = search::EXPERT_EFFORT;
    const QUICK_EFFORT: Effort = Effort::Positions(400_000);
    const MOVES_ANALYSED: usize = usize::MAX;

    fn board(&self) -> &Board {
        self.board()
    }

    fn picture(scene: &Scene<Reversi>) -> Picture {
        let board = scene.game().board();
        let last = scene.history.moves().last();
        let mut picture = Picture::new(board.size(), scene.look, scene.paint);
        for square in board.squares() {
            if let Some(side) = board.at(square) {
                let ink =
                    if last == Some(&square) { Ink::LastMove(side) } else { Ink::Piece(side) };
                picture.put(square, disc(side, scene), ink);
            }
        }
        if scene.at_terminal {
            picture.captions.push(score_line(scene));
        }
        if scene.own.marks {
            mark(&mut picture, scene);
        }
        if scene.look.numbers {
            picture.number_moves(scene.history.moves(), scene.locale);
        }
        picture
    }

    fn with_rows(&self, rows: &str, turn: Side, locale: Locale) -> Result<Reversi, String> {
        let board = read_rows(rows, Reversi::PIECES, |size| Reversi::with_size(size, turn));
        let board = board.map_err(|bad| bad.say(locale))?;
        Reversi::from_board(board, turn).map_err(|bad| bad.say(locale))
    }

    fn explain_classic(scene: &Scene<Reversi>, chosen: Square) -> String {
        explain::explain_classic(scene, chosen)
    }

    fn explain_move(scene: &Scene<Reversi>, chosen: Square) -> String {
        explain::explain_move(scene, chosen)
    }

    fn merits(&self, report: &SearchReport, locale: Locale) -> Vec<String> {
        let merits = reasons::merits(self, report);
        merits.iter().map(|merit| merit.sentence(self.turn(), locale)).collect()
    }

    fn flaws(&self, played: &SearchReport, best: &SearchReport, locale: Locale) -> Vec<String> {
        match reasons::main_flaw(self, played, best) {
            Some(flaw) => vec![flaw.sentence(self.turn(), locale)],
            None => Vec::new(),
        }
    }

    fn best_moves(&self, task: SearchTask) -> Vec<SearchReport> {
        search::best_moves(self, task)
    }

    fn final_score(&self, side: Side) -> Score {
        Score::Exact(final_lead(self.board(), side))
    }
}

/// The `Score:` line.
pub(super) fn score_line(scene: &Scene<Reversi>) -> String {
    tr!(scene.locale, "Score: {}", "比分：{}", Reversi::detail(scene).unwrap_or_default())
}

/// Marks the legal squares and the discs just flipped, with shapes that show without colour.
fn mark(picture: &mut Picture, scene: &Scene<Reversi>) {
    let board = scene.game().board();
    let history = scene.history;
    let (legal, flipped) = match scene.look.style_for(board.size()) {
        Style::Grid => ('.', BySide(['@', 'O'])),
        Style::Compact => ('+', BySide(['@', 'O'])),
        Style::Lines => ('*', BySide(['◆', '◇'])),
    };
    let before = history.up_to(history.moves().len().saturating_sub(1));
    for square in board.squares() {
        let Some(side) = board.at(square) else { continue };
        if before.now().board().at(square) == Some(!side) {
            picture.put(square, flipped[side], Ink::Piece(side));
        }
    }
    for square in scene.game().moves() {
        picture.put(square, legal, Ink::Notice);
    }
    let BySide([black, white]) = flipped;
    picture.captions.push(tr!(
        scene.locale,
        "Marks: {legal} is a legal move; {black} and {white} have just been flipped",
        "图例：{legal} 是可以落子的位置，{black} 和 {white} 是刚翻转的棋子"
    ));
}

fn disc(side: Side, scene: &Scene<Reversi>) -> char {
    match scene.look.style_for(scene.game().board().size()) {
        Style::Lines => ['●', '○'][side.index()],
        Style::Grid | Style::Compact => Reversi::PIECES[side],
    }
}

fn with_legal_moves(cause: String, scene: &Scene<Reversi>) -> String {
    let moves = scene.list(&scene.game().moves());
    tr!(scene.locale, "{cause}; the legal moves are {moves}", "{cause}；可以下在 {moves}")
}

pub(super) fn texts(session: &Session<Reversi>) -> GameTexts {
    let scene = session.scene();
    // The example is a first move, on the board that is being played on.
    let start = Reversi::start(scene.game().board().size(), session.options.start.turn());
    let example = start.moves().first().copied().unwrap_or(Square::new(0, 0));
    let only_without_a_move =
        scene.translate("only a side with no move passes", "只有无处落子时才能跳过");
    GameTexts {
        introduction: INTRODUCTION(scene.locale),
        rules: RULES(scene.locale),
        no_pass: with_legal_moves(only_without_a_move, &scene),
        ..board_game_texts(session, example)
    }
}

const INTRODUCTION: Phrase = phrase!(
    "Welcome to Reversi!\n\
     Trap a line of the other side's discs between a new disc and one of your own,\n\
     and they all flip to your colour. If you cannot trap any, you pass.\n\
     When neither side can move, whoever has more discs wins. Good luck!",
    "欢迎来下黑白棋！\n\
     用新下的棋子和自己原有的棋子夹住对方的一排棋子，它们就都翻成你的颜色。\n\
     没有可夹的棋子时停一着。双方都无棋可走时，棋子多的一方获胜。祝你好运！"
);

const RULES: Phrase = phrase!(
    "Put a disc on an empty square so that it brackets at least one straight line of\n\
     the other side's discs, in any of eight directions, against a disc of yours.\n\
     Every line that it brackets flips to your colour.\n\
     A side with no such move passes. The game ends when neither side can move, and\n\
     the side with more discs wins. Empty squares count for nobody.",
    "把棋子下在空格上，使它和己方的另一颗棋子沿横、竖或斜线夹住对方的棋子，\n\
     至少要夹住一颗。所有被夹住的棋子都翻成己方的颜色。\n\
     无棋可走的一方停一着。双方都无棋可走时对局结束，棋子多的一方获胜。\n\
     空格不计入任何一方。"
);
