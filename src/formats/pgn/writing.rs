//! Writing a game as PGN.

use super::fen::write_fen;
use crate::basics::{Ending, Game, History, Outcome, Side};
use crate::formats::record::CannotHold;
use crate::formats::writing::{tournament_score, write_square};
use crate::reversi::Reversi;

/// Keeps a written line within PGN's 80 columns.
const PAIRS_A_LINE: usize = 6;

/// Writes a game on the 8×8 board, the only one that PGN's readers know. Passes are left out.
pub(crate) fn write(game: &History<Reversi>) -> Result<String, CannotHold> {
    let (start, usual) = (game.start(), Reversi::new(Side::Black));
    if start.board().size() != usual.board().size() {
        return Err(CannotHold::Size(start.board().size()));
    }
    let result = result(game);
    let mut text = format!(
        "[Event \"?\"]\n[Site \"qipan\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
         [Black \"?\"]\n[White \"?\"]\n[Result \"{result}\"]\n"
    );
    if let Some(why) = game.ended.and_then(termination) {
        text += &format!("[Termination \"{why}\"]\n");
    }
    if *start != usual {
        text += &format!("[SetUp \"1\"]\n[FEN \"{}\"]\n", write_fen(start));
    }
    text.push('\n');
    for (number, pair) in (1..).zip(game.moves().chunks(2)) {
        let pair: Vec<String> = pair.iter().copied().map(write_square).collect();
        text += &format!("{number}. {}", pair.join(" "));
        text.push(if number % PAIRS_A_LINE == 0 { '\n' } else { ' ' });
    }
    Ok(text + &result + "\n\n")
}

/// Black's score comes first. A game that ended early has only its winner.
fn result(game: &History<Reversi>) -> String {
    let (black, white) = tournament_score(game.now().board());
    match game.outcome() {
        _ if game.now().outcome().is_some() => format!("{black}-{white}"),
        Some(Outcome::Win(Side::Black)) => "1-0".to_owned(),
        Some(Outcome::Win(_)) => "0-1".to_owned(),
        Some(Outcome::Draw) => "1/2-1/2".to_owned(),
        None => "*".to_owned(),
    }
}

fn termination(ending: Ending) -> Option<&'static str> {
    match ending {
        Ending::Resigned(_) => Some("resignation"),
        Ending::TimedOut(_) => Some("time forfeit"),
        Ending::Forfeited(_) | Ending::Forbidden(..) => Some("rules infraction"),
        Ending::Stated(_) => None,
    }
}
