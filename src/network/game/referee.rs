//! How one end checks the other's moves.
//!
//! Where nothing is hidden, a move is one message and the game's rules check it. The default
//! methods of [`Referee`] do that. A game with secrets replaces them: each end commits to what it
//! hides, a move may take several messages, and the end of the game opens the commitments.

use std::fmt;
use std::rc::Rc;

use crate::basics::{Game, History, Say, Side, words};

/// One end's referee for one game. It is given every move, of both sides.
pub(crate) trait Referee<G: Game> {
    /// What this end says before the first move. It binds the end to what it hides.
    fn commitment(&self) -> String {
        String::new()
    }

    /// The start position, as far as this end can know it from the peer's commitment.
    fn start(&mut self, peers_commitment: &str) -> Result<G, PeerFoul>;

    /// The first message of a legal move of this end's.
    fn write_move(&self, _history: &History<G>, chosen: G::Move) -> String {
        chosen.to_string()
    }

    /// Takes the first message of a move. It makes the move, unless more messages must follow.
    fn read_move(&mut self, history: &mut History<G>, text: &str) -> Result<(), PeerFoul> {
        let mut legal = history.now().moves();
        legal.extend(history.now().pass_move());
        for chosen in legal {
            if chosen.to_string().trim() == text && history.play(chosen).is_ok() {
                return Ok(());
            }
        }
        Err(PeerFoul::IllegalMove(text.to_owned()))
    }

    /// The side that must send the next message of an unfinished move.
    fn awaited(&self) -> Option<Side> {
        None
    }

    /// That message, when this end is the awaited one.
    fn write_reply(&self, _history: &History<G>) -> Result<String, PeerFoul> {
        Err(PeerFoul::OutOfTurn)
    }

    /// Takes that message. After the last one it makes the move.
    fn read_reply(&mut self, _history: &mut History<G>, _text: &str) -> Result<(), PeerFoul> {
        Err(PeerFoul::OutOfTurn)
    }

    /// The number of moves at the start of the game that cannot be taken back, because they have
    /// told a player something that was hidden.
    fn final_moves(&self) -> usize {
        0
    }

    /// What this end hides, to be sent when the game is over. It is empty if nothing is hidden.
    fn opening(&self) -> String {
        String::new()
    }

    /// Checks all that the peer has said against its opening, and gives the true start position.
    fn verify(&self, history: &History<G>, _peers_opening: &str) -> Result<G, PeerFoul> {
        Ok(history.start().clone())
    }
}

/// Random bytes that an end draws from the operating system for one game, never from a seed.
/// All of its referee's randomness comes from them, so a resumed game repeats the same messages.
#[derive(Clone, Copy)]
pub(crate) struct Secret(pub [u8; 32]);

impl Secret {
    pub fn fresh() -> Secret {
        Secret(rand::random())
    }

    /// Reads what a secret displays as.
    pub fn read(hexadecimal: &str) -> Option<Secret> {
        Some(Secret(base16ct::lower::decode_vec(hexadecimal).ok()?.try_into().ok()?))
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&base16ct::lower::encode_string(&self.0))
    }
}

/// The referee of a game in which both players see everything.
pub(crate) struct PlainReferee<G> {
    pub start: G,
}

impl<G: Game> Referee<G> for PlainReferee<G> {
    fn start(&mut self, _peers_commitment: &str) -> Result<G, PeerFoul> {
        Ok(self.start.clone())
    }
}

/// Something that no honest peer does.
#[derive(Clone)]
pub(crate) enum PeerFoul {
    /// This message cannot be read, or has no place here.
    Nonsense(String),
    OutOfTurn,
    IllegalMove(String),
    /// The peer acted as if this end had accepted an offer.
    NotAgreed,
    /// The peer claimed a result that the game does not show.
    FalseClaim,
    /// The peer played on, though the rules had ended the game.
    HidTheEnd,
    /// The peer sent message after message, and no move.
    Flood,
    /// A foul that only one game has, in that game's words.
    OfThisGame(Rc<dyn Say>),
}

words! { PeerFoul, locale,
    PeerFoul::Nonsense(text) =>
        ("its message {} makes no sense", "发来的消息{}无法理解", locale.quote(&text)),
    PeerFoul::OutOfTurn => ("it moved out of turn", "还没轮到就走了棋"),
    PeerFoul::IllegalMove(text) => ("its move {} is illegal", "{}这步棋不能走", locale.quote(&text)),
    PeerFoul::NotAgreed =>
        ("it acted on an offer that you had not accepted", "你没有同意，对方就自行做了决定"),
    PeerFoul::FalseClaim =>
        ("it claimed a result that the game does not show", "宣布的胜负与棋局不符"),
    PeerFoul::HidTheEnd =>
        ("it played on although it had no move", "已经无棋可走，却隐瞒不报"),
    PeerFoul::Flood => ("it sent far too many messages", "发来的消息太多"),
    PeerFoul::OfThisGame(foul) => { foul.say(locale) },
}
