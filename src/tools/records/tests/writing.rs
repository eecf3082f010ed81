//! What is written reads back as the same game.

use std::path::Path;

use super::{WIPE_OUT, assert_reads_back, games, write};
use crate::basics::{Board, Dice, Ending, Game, History, Outcome, Side, Square};
use crate::gomoku::{Gomoku, Rule};
use crate::reversi::Reversi;
use crate::tests::random_history;
use crate::tools::records::record::{AnyHistory, CannotHold, Format};

/// A board with pieces strewn over it, of any density.
fn random_board(size: u8, dice: &mut Dice) -> Board {
    let mut board = Board::empty(size);
    let sparseness = 2 + dice.below(8);
    for square in board.squares() {
        if let Some(&side) = Reversi::SIDES.get(dice.below(sparseness)) {
            board.put(square, side);
        }
    }
    board
}

#[test]
fn every_reversi_game_reads_back() {
    let dice = &mut Dice::new(1);
    let mut passes = 0;
    for round in 0..300 {
        let (size, first) = (dice.pick(&[4, 6, 8]).unwrap(), dice.pick(&Reversi::SIDES).unwrap());
        let start = match round % 2 {
            0 => Reversi::with_size(size.into(), first),
            _ => Reversi::from_board(random_board(size, dice), first),
        };
        let game = random_history(start.unwrap(), dice.below(100), dice);
        passes += game.turns().len() - game.moves().len();
        assert_reads_back(&AnyHistory::Reversi(game));
    }
    assert!(passes > 50);
}

#[test]
fn every_gomoku_game_reads_back() {
    let dice = &mut Dice::new(2);
    for size in Gomoku::SIZES.map(|size| size as u8) {
        for first in Gomoku::SIDES {
            for board in [Board::empty(size), Board::empty(size), random_board(size, dice)] {
                let start =
                    Gomoku::from_board(board, first).unwrap().under(dice.pick(&Rule::ALL).unwrap());
                assert_reads_back(&AnyHistory::Gomoku(random_history(
                    start,
                    dice.below(200),
                    dice,
                )));
            }
        }
    }
}

fn resigned<G: Game>(start: G, moves: &[&str], loser: Side) -> History<G>
where
    Square: Into<G::Move>,
{
    let mut game = History::new(start);
    for made in moves {
        game.play(made.parse::<Square>().unwrap().into()).unwrap();
    }
    game.ended = Some(Ending::Resigned(loser));
    game
}

#[test]
fn reversi_is_written_as_other_programs_expect() {
    let game =
        AnyHistory::Reversi(resigned(Reversi::new(Side::White), &["3e", "3f", "3g"], Side::Black));
    assert_eq!(
        write(&game, Format::Pgn).unwrap(),
        "[Event \"?\"]\n[Site \"qipan\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[Black \"?\"]\n\
         [White \"?\"]\n[Result \"0-1\"]\n[Termination \"resignation\"]\n\
         [SetUp \"1\"]\n[FEN \"8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1\"]\n\n\
         1. E3 F3 2. G3 0-1\n\n"
    );
    assert_eq!(
        write(&game, Format::Ggf).unwrap(),
        "(;GM[Othello]PC[qipan]PB[?]PW[?]TY[8]RE[-64.000:r]BO[8 -------- -------- -------- \
         ---O*--- ---*O--- -------- -------- -------- O]W[E3]B[F3]W[G3];)\n"
    );
    let sgf = write(&game, Format::Sgf).unwrap();
    assert!(
        sgf.ends_with("SZ[8]RE[W+R]\nAB[e4][d5]\nAW[d4][e5]PL[W]\n;W[e3];B[f3];W[g3])\n"),
        "{sgf}"
    );
}

#[test]
fn every_ending_reads_back_with_its_reason() {
    let stated = [Outcome::Win(Side::White), Outcome::Draw].map(Ending::Stated);
    let ways = [Ending::Resigned, Ending::TimedOut, Ending::Forfeited];
    for ending in ways.into_iter().flat_map(|way| Reversi::SIDES.map(way)).chain(stated) {
        let mut reversi = resigned(Reversi::new(Side::Black), &["5f"], Side::Black);
        let mut gomoku = resigned(Gomoku::start(15).under(Rule::Standard), &["8h"], Side::Black);
        (reversi.ended, gomoku.ended) = (Some(ending), Some(ending));
        let (reversi, gomoku) = (AnyHistory::Reversi(reversi), AnyHistory::Gomoku(gomoku));
        let mut pairs = vec![(&reversi, Format::Pgn), (&reversi, Format::Sgf)];
        pairs.extend([(&gomoku, Format::Sgf), (&gomoku, Format::Psq)]);
        // GGF has no mark for a forfeit.
        pairs.extend((!matches!(ending, Ending::Forfeited(_))).then_some((&reversi, Format::Ggf)));
        for (game, format) in pairs {
            assert_eq!(
                games(&write(game, format).unwrap()),
                std::slice::from_ref(game),
                "{format}"
            );
        }
    }
}

#[test]
fn a_forbidden_move_is_written_as_the_last() {
    let game = games("(;RU[4]AB[ch:eh][gh:hh]PL[B];B[fh])").remove(0);
    let sgf = write(&game, Format::Sgf).unwrap();
    assert!(sgf.contains("RU[Renju]RE[W+F]") && sgf.ends_with(";B[fh])\n"), "{sgf}");
    assert_eq!(games(&sgf), [game]);
}

#[test]
fn a_result_gives_empty_squares_to_the_winner() {
    let game = games(WIPE_OUT).remove(0);
    assert!(write(&game, Format::Pgn).unwrap().ends_with("5. C5 64-0\n\n"));
    assert!(write(&game, Format::Ggf).unwrap().contains("RE[+64.000]"));
}

#[test]
fn gomoku_is_written_as_other_programs_expect() {
    let game = AnyHistory::Gomoku(resigned(Gomoku::new(20).unwrap(), &["2a", "20t"], Side::White));
    let sgf = write(&game, Format::Sgf).unwrap();
    assert!(
        sgf.starts_with("(;FF[4]GM[4]")
            && sgf.ends_with("SZ[20]RU[Freestyle]RE[B+R]\n;B[ab];W[tt])\n")
    );
    assert_eq!(
        write(&game, Format::Psq).unwrap(),
        "Piskvorky 20x20, 0:0, 0\n1,2,0\n20,20,0\nhomo-1\nhomo-2\n-1\n1,Freestyle\nwhite resigned\n"
    );
    // Release 0.2 wrote the rule as a number, and no lines for the players.
    for old in [
        "(;FF[4]GM[4]CA[UTF-8]AP[qipan:0.2.0]SZ[20]RU[0]RE[B+R]\n;B[ab];W[tt])\n",
        "Piskvorky 20x20, 0:0, 0\n1,2,0\n20,20,0\n-1\n1,Freestyle\nwhite resigned\n",
    ] {
        let found = super::read(old).remove(0).unwrap();
        assert_eq!((&found.record, found.info), (&game, Default::default()));
    }
}

#[test]
fn a_format_refuses_what_it_cannot_hold() {
    for (text, format, refusal) in [
        ("f5", Format::Psq, CannotHold::Reversi(Format::Psq)),
        ("(;B[aa])", Format::Ggf, CannotHold::Gomoku(Format::Ggf)),
        ("(;GM[Othello]TY[6];)", Format::Pgn, CannotHold::Size(6)),
        ("(;AB[aa])", Format::Psq, CannotHold::SetUp),
        ("(;RU[Renju];B[hh];W[])", Format::Psq, CannotHold::Pass),
        ("(;PL[W])", Format::Psq, CannotHold::WhiteFirst),
    ] {
        assert_eq!(write(&games(text)[0], format), Err(refusal));
    }
}

#[test]
fn the_extension_chooses_the_format() {
    assert_eq!(Format::of(Path::new("对局 1.PGN")), Some(Format::Pgn));
    assert_eq!(Format::of(Path::new("a.sgf.psq")), Some(Format::Psq));
    assert_eq!(Format::of(Path::new("ggf")), None);
}
