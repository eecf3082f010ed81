//! The library's public face. Programs are written against it, so none of this may break.

use std::collections::HashSet;
use std::error::Error;

use qipan::arena::{Match, Openings, Tally};
use qipan::gomoku::{self, Gomoku};
use qipan::reversi::{self, Reversi};
use qipan::{
    BadMove, BadSize, BadSquare, Board, Dice, Direction, Forfeit, Game, Level, Outcome, Playable,
    Player, Scene, ScriptFailed, Side, Square, Turn,
};

fn at(square: &str) -> Square {
    square.parse().unwrap()
}

/// An error's words, from a type that has all that errors have had since release 1.
fn words(error: impl Error + Clone + Eq + Send + Sync + 'static) -> String {
    error.to_string()
}

/// Take one or two from a heap, and win by taking the last.
#[derive(Clone)]
struct Heap(u8, Side);

impl Game for Heap {
    type Move = u8;
    type View = u8;
    type Illegal = BadSquare;
    const SIDES: [Side; 2] = [Side::Red, Side::Green];

    fn turn(&self) -> Side {
        self.1
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 0).then_some(Outcome::Win(!self.1))
    }

    fn moves(&self) -> Vec<u8> {
        (1..=self.0.min(2)).collect()
    }

    fn play(&mut self, taken: u8) -> Result<(), BadSquare> {
        self.moves()
            .contains(&taken)
            .then(|| *self = Heap(self.0 - taken, !self.1))
            .ok_or(BadSquare::OutOfRange)
    }

    fn view(&self, _: Side) -> u8 {
        self.0
    }
}

impl Openings for Heap {}

impl Playable for Heap {
    type Options = ();

    fn display(scene: &Scene<Heap>) -> String {
        format!("{} {}", scene.game().0, scene.translate("left", "枚"))
    }

    fn read_move(text: &str, _: &Scene<Heap>) -> Result<u8, BadMove> {
        match text.parse() {
            Ok(0) => Err(BadMove::Impossible("is too few".into())),
            read => read.or(Err(BadMove::Unreadable)),
        }
    }
}

/// Plays perfectly, and counts its moves.
#[derive(Default)]
struct Perfect {
    moves: usize,
}

impl Player<Heap> for Perfect {
    fn your_move(&mut self, mut turn: Turn<'_, Heap>) -> Result<u8, Forfeit> {
        self.moves += 1;
        assert!(!turn.played.is_empty());
        Some(turn.view % 3)
            .filter(|&taken| taken > 0)
            .or(turn.dice.pick(&[1]))
            .ok_or(Forfeit::Resigned)
    }
}

#[test]
fn release_1_has_its_squares_sides_and_dice() {
    let Square { row, column } = Square::new(2, 4);
    assert_eq!((row, column, Square { row, column }.to_string()), (2, 4, "3e".into()));
    assert!(at("1b") < at("2a") && HashSet::from([at("3e")]).contains(&at("e3")));
    for (text, bad) in
        [("x", BadSquare::Unreadable), ("0a", BadSquare::Zero), ("99a", BadSquare::OutOfRange)]
    {
        assert_eq!(text.parse::<Square>(), Err(bad));
    }
    assert_eq!(words(BadSquare::Zero), "numbers start at 1, not 0");
    assert_eq!(-Direction::ALL[0], Direction::ALL[7]);
    let sides = [Side::Black, Side::White, Side::Red, Side::Green];
    assert_eq!(sides.map(|side| (!side).to_string()), ["white", "black", "green", "red"]);
    assert_eq!(HashSet::from(sides).len(), 4);
    let (mut dice, numbers) = (Dice::new(7), Vec::from_iter(0..100));
    assert_eq!(dice.clone().pick(&numbers), dice.pick(&numbers));
}

#[test]
fn release_1_has_its_reversi_and_its_board() {
    let mut game = Reversi::new(Side::White);
    let board: &Board = game.board();
    assert_eq!((board.size(), board.squares().count(), board.count(Side::Red)), (8, 64, 0));
    assert!(board.contains(at("8h")) && board.at(at("4d")) == Some(Side::White));
    assert_eq!(board.step(at("2b"), Direction::ALL[0]), Some(at("1a")));
    assert_eq!((game.flips(at("3e")), game.moves().len()), (vec![at("4e")], 4));
    assert_eq!(game.play(at("1a")), Err(reversi::Illegal::FlipsNothing(at("1a"))));
    assert_eq!(game.play(at("4d")), Err(reversi::Illegal::Occupied(at("4d"))));
    assert_eq!(game.play(at("9a")), Err(reversi::Illegal::OffBoard(at("9a"), 8)));
    assert_eq!(words(reversi::Illegal::GameOver), "the game is over");
    assert_eq!((game.turn(), game.passed(), game.outcome()), (Reversi::SIDES[1], None, None));
    assert_eq!(game.view(Side::Black), game.clone());
    assert_eq!(game.opening(&mut Dice::new(0)).len(), 6);
    assert!(words(BadSize::Reversi(5)).contains("4, 6 or 8"));
}

#[test]
fn release_1_has_its_gomoku() {
    assert_eq!(Gomoku::new(4), Err(BadSize::Gomoku(4)));
    let mut game = Gomoku::new(5).unwrap();
    assert_eq!(game.play(at("6a")), Err(gomoku::Illegal::OffBoard(at("6a"), 5)));
    "1a 2a 1b 2b 1c 2c 1d 2d 1e".split(' ').for_each(|square| game.play(at(square)).unwrap());
    assert_eq!(
        (game.outcome(), game.board().count(Side::Black)),
        (Some(Outcome::Win(Side::Black)), 5)
    );
    assert_ne!(game.outcome(), Some(Outcome::Draw));
    assert_eq!(game.play(at("5e")), Err(gomoku::Illegal::GameOver));
    assert_eq!(words(gomoku::Illegal::Occupied(at("1a"))), "1a is occupied");
}

#[test]
fn release_1_has_its_players_matches_and_scripts() {
    let series = Match::new(Gomoku::new(5).unwrap()).games(2).seed(3);
    for level in [Level::Easy, Level::Classic, Level::Hard, Level::Expert] {
        let gives_up = |_: &Gomoku, _: &mut Dice| None;
        let Tally { wins, draws, losses, .. } = series.clone().play(gives_up, level);
        assert_eq!((wins, draws, losses), (0, 0, 2));
    }
    assert_eq!(Tally::default().to_string(), "Match: 0 wins, 0 draws, 0 losses");
    assert_ne!(Forfeit::Illegal(String::new()), Forfeit::Resigned.clone());
    let tally =
        Match::new(Heap(20, Side::Red)).play(Perfect::default(), |_: &u8, _: &mut Dice| Some(1));
    assert!(tally.wins > tally.losses);

    assert!(qipan::run_script("# qipan easy\n3c\n").unwrap().contains("Computer plays"));
    let failed: ScriptFailed = qipan::run_script("# qipan easy\nexpect nothing\n").unwrap_err();
    assert!(words(failed).starts_with("line 2"));
    let _: fn() -> std::process::ExitCode = qipan::main;
}

#[test]
fn a_board_can_be_filled_and_a_level_asked_for_one_move() {
    let mut board = Board::empty(6);
    ["2a", "2b", "2c", "2d"].into_iter().for_each(|square| board.put(at(square), Side::Black));
    let game = Gomoku::from_board(board.clone(), Side::White).unwrap();
    for level in [Level::Classic, Level::Hard] {
        assert_eq!(level.choose(&game, &mut Dice::new(0)), Some(at("2e")));
    }
    board.put(at("2a"), Side::White);
    assert_eq!(Reversi::from_board(board, Side::White).unwrap().moves(), [at("2e")]);
    assert_eq!(Reversi::from_board(Board::empty(5), Side::White), Err(BadSize::Reversi(5)));
}

#[test]
fn a_player_can_be_kept_after_a_match() {
    let (mut a, mut b) = (Perfect::default(), Perfect::default());
    let tally = Match::new(Heap(20, Side::Red)).games(4).play_borrowed(&mut a, &mut b);
    assert_eq!((tally.wins, tally.losses), (2, 2));
    assert!(a.moves > 0 && a.moves == b.moves);
}

#[test]
fn a_game_from_outside_has_the_prompt_with_its_commands_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("heap").display().to_string();
    let run = |flags: &str, lines: &str| {
        let script = format!("# qipan heap {flags}\n{lines}");
        qipan::play_script("heap", Heap(7, Side::Red), Perfect::default(), &script).unwrap()
    };
    let first = run("", &format!("x\n0\n3\n2\nundo\nredo\nmoves\nsave {file}\n"));
    for line in [
        "Heap. You are red; the computer is green.\nType a move such as 1.",
        "Error: \"x\" is not a move or a command",
        "Error: \"0\" is too few",
        "Error: off the board",
        "5 left\nComputer plays 2\n3 left",
        "Undone: 2 2",
        "Moves: 1 2",
    ] {
        assert!(first.contains(line), "{line} in {first}");
    }
    let second = run("--lang zh", &format!("load {file}\n棋谱\n1\n"));
    assert!(second.contains("棋谱：2 2") && second.contains("0 枚\n结果：绿方获胜"), "{second}");
}

#[test]
fn an_opponent_that_breaks_the_rules_at_the_prompt_forfeits() {
    let greedy = |_: &u8, _: &mut Dice| Some(3);
    let out = qipan::play_script("heap", Heap(7, Side::Red), greedy, "# qipan heap\n1\n").unwrap();
    assert!(
        out.contains("forfeits: illegal move: off the board") && out.contains("Result: red wins")
    );
}

#[test]
fn a_game_from_outside_is_played_over_the_network_if_both_start_alike() {
    for (guests_heap, is_played) in [(4, true), (5, false)] {
        let port = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let play = |heap, script: String| {
            qipan::play_script("heap", Heap(heap, Side::Red), Perfect::default(), &script)
        };
        let host = std::thread::spawn(move || play(4, format!("# qipan --host {port}\n1\n1\n")));
        let guest = play(guests_heap, format!("# qipan --join 127.0.0.1:{port} --port 0\n2\n"));
        let host = host.join().unwrap().unwrap();
        assert_eq!(host.contains("Result: red wins"), is_played, "{host}");
        assert_eq!(guest.is_ok_and(|guest| guest.contains("Result: red wins")), is_played);
    }
}
