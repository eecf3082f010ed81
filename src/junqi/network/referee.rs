//! Junqi's referees for a network game: one that keeps the ranks secret, and one for `--open`.

use std::rc::Rc;

use base16ct::lower::encode_string;
use sha2::{Digest, Sha256};

use super::fight::{Announcement, FIGHT_MESSAGES, SecretFight};
use super::made_up::play_against_made_up_army;
use crate::basics::{BySide, Game, History, Side, words};
use crate::junqi::layout::{BadLayout, Layout};
use crate::junqi::moves::Move;
use crate::junqi::rules::Junqi;
use crate::junqi::variant::Variant;
use crate::network::{PeerFoul, Referee, Secret};

/// What one player brings to a game.
#[derive(Clone, Copy)]
pub(super) struct OwnArmy {
    pub variant: Variant,
    pub side: Side,
    pub layout: Layout,
}

impl OwnArmy {
    /// The start of a game against this layout.
    fn against(self, enemy: Layout) -> Junqi {
        let mut layouts = BySide([enemy; 2]);
        layouts[self.side] = self.layout;
        Junqi::new(self.variant, layouts)
    }
}

/// In an open game, the layouts themselves are exchanged before the first move.
pub(super) struct OpenReferee {
    pub own: OwnArmy,
}

impl Referee<Junqi> for OpenReferee {
    fn commitment(&self) -> String {
        self.own.layout.one_line()
    }

    fn start(&mut self, peers_layout: &str) -> Result<Junqi, PeerFoul> {
        Ok(self.own.against(Layout::from_text(peers_layout).map_err(Lie::IllegalLayout)?))
    }
}

/// No rank leaves this end before the game is over, and then every message is checked.
pub(super) struct SecretReferee {
    own: OwnArmy,
    secret: Secret,
    peers_commitment: String,
    /// Every move that has been sent, those that were taken back included.
    log: Vec<SentMove>,
}

/// A move, and what was said about it.
struct SentMove {
    side: Side,
    /// The move's number, from 1.
    number: usize,
    chosen: Move,
    /// The messages of its fight so far. It is empty if the move is no attack.
    fight: Vec<String>,
}

impl SentMove {
    /// The attacker sends the first and the third message of a fight, and the defender the second.
    fn sender_of(&self, message: usize) -> Side {
        if message == 1 { !self.side } else { self.side }
    }

    /// The message that an honest player with this secret and these pieces sends in that place.
    fn honest_message(&self, message: usize, secret: &Secret, game: &Junqi) -> Option<String> {
        let fight = SecretFight { secret, game, attack: self.chosen, number: self.number };
        fight.next_message(&self.fight[..message])
    }
}

/// A hash that binds a side to its layout. The secret keeps anyone from trying layouts against it.
fn commitment_to(side: Side, opening: &str) -> String {
    encode_string(&Sha256::digest(format!("{side} {opening}")))
}

impl SecretReferee {
    pub fn new(own: OwnArmy, secret: Secret) -> SecretReferee {
        SecretReferee { own, secret, peers_commitment: String::new(), log: Vec::new() }
    }
}

impl Referee<Junqi> for SecretReferee {
    fn commitment(&self) -> String {
        commitment_to(self.own.side, &self.opening())
    }

    /// Until a move shows otherwise, any layout will do for the peer's.
    fn start(&mut self, peers_commitment: &str) -> Result<Junqi, PeerFoul> {
        self.peers_commitment = peers_commitment.to_owned();
        Ok(self.own.against(Layout::standard()))
    }

    /// The two squares, and for an attack the first message of its fight.
    fn write_move(&self, history: &History<Junqi>, chosen: Move) -> String {
        let game = history.now();
        if game.at(chosen.to).is_none() {
            return chosen.to_string();
        }
        let number = history.moves().len() + 1;
        let fight = SecretFight { secret: &self.secret, game, attack: chosen, number };
        format!("{chosen} {}", fight.next_message(&[]).unwrap_or_default())
    }

    fn read_move(&mut self, history: &mut History<Junqi>, text: &str) -> Result<(), PeerFoul> {
        let (squares, blinded_rank) = text.split_once(' ').unwrap_or((text, ""));
        let illegal = || PeerFoul::IllegalMove(squares.to_owned());
        let chosen = read_squares(squares).ok_or_else(illegal)?;
        let after =
            play_against_made_up_army(history, self.own.side, chosen, None).ok_or_else(illegal)?;

        let side = history.now().turn();
        let mut sent = SentMove { side, number: after.moves().len(), chosen, fight: Vec::new() };
        if history.now().at(chosen.to).is_some() {
            sent.fight.push(blinded_rank.to_owned());
        } else {
            *history = after;
        }
        self.log.push(sent);
        Ok(())
    }

    fn awaited(&self) -> Option<Side> {
        let last = self.log.last()?;
        let is_fighting = !last.fight.is_empty() && last.fight.len() < FIGHT_MESSAGES;
        if is_fighting { Some(last.sender_of(last.fight.len())) } else { None }
    }

    fn write_reply(&self, history: &History<Junqi>) -> Result<String, PeerFoul> {
        let attack = self.log.last().ok_or(PeerFoul::OutOfTurn)?;
        let reply = attack.honest_message(attack.fight.len(), &self.secret, history.now());
        Ok(reply.ok_or(Lie::AboutFight(attack.number))?)
    }

    fn read_reply(&mut self, history: &mut History<Junqi>, text: &str) -> Result<(), PeerFoul> {
        let attack = self.log.last_mut().ok_or(PeerFoul::OutOfTurn)?;
        attack.fight.push(text.to_owned());
        if attack.fight.len() == FIGHT_MESSAGES {
            let lie = Lie::AboutFight(attack.number);
            let announced = Announcement::read(text).ok_or(lie.clone())?;
            let after =
                play_against_made_up_army(history, self.own.side, attack.chosen, Some(announced));
            *history = after.ok_or(lie)?;
        }
        Ok(())
    }

    /// What a fight has told the players cannot be taken back.
    fn final_moves(&self) -> usize {
        let last_fight = self.log.iter().rfind(|sent| !sent.fight.is_empty());
        last_fight.map_or(0, |sent| sent.number)
    }

    fn opening(&self) -> String {
        format!("{} {}", self.secret, self.own.layout.one_line())
    }

    /// Plays the whole game again with the peer's true layout and secret.
    fn verify(&self, _history: &History<Junqi>, peers_opening: &str) -> Result<Junqi, PeerFoul> {
        let peer_side = !self.own.side;
        if commitment_to(peer_side, peers_opening) != self.peers_commitment {
            return Err(Lie::OtherLayout.into());
        }
        let (secret, layout) = peers_opening.split_once(' ').ok_or(Lie::OtherLayout)?;
        let peers_secret = Secret::read(secret).ok_or(Lie::OtherLayout)?;
        let start = self.own.against(Layout::from_text(layout).map_err(Lie::IllegalLayout)?);

        let mut game = History::new(start.clone());
        for sent in &self.log {
            if game.outcome().is_some() {
                return Err(PeerFoul::HidTheEnd);
            }
            if game.moves().len() >= sent.number {
                game = game.up_to(sent.number - 1);
            }
            let before = game.now().clone();
            if game.play(sent.chosen).is_err() {
                return Err(Lie::AboutMove(sent.number, sent.chosen).into());
            }
            for (index, message) in sent.fight.iter().enumerate() {
                if sent.sender_of(index) == peer_side
                    && sent.honest_message(index, &peers_secret, &before).as_ref() != Some(message)
                {
                    return Err(Lie::AboutFight(sent.number).into());
                }
            }
        }
        Ok(start)
    }
}

/// Reads a move as it displays: `12g-11g`.
fn read_squares(text: &str) -> Option<Move> {
    let (from, to) = text.split_once('-')?;
    Some(Move { from: from.parse().ok()?, to: to.parse().ok()? })
}

/// What a peer can say that its own layout proves false.
#[derive(Clone, Debug)]
enum Lie {
    /// What the peer opened is not what it had committed to.
    OtherLayout,
    IllegalLayout(BadLayout),
    /// The move with this number is one that its piece cannot make.
    AboutMove(usize, Move),
    /// A message of the fight at this move is not the one that the peer's rank gives.
    AboutFight(usize),
}

impl From<Lie> for PeerFoul {
    fn from(lie: Lie) -> PeerFoul {
        PeerFoul::OfThisGame(Rc::new(lie))
    }
}

words! { Lie, locale,
    Lie::OtherLayout =>
        ("the layout that it opened is not the one that it began with",
         "最后公开的布局不是开局时的那一个"),
    Lie::IllegalLayout(bad) => ("its layout is illegal: {}", "布局不合法，{}", bad.say(locale)),
    Lie::AboutMove(number, chosen) =>
        ("at move {number}, its piece could not go {chosen}", "第 {number} 手的 {chosen} 不是那枚棋子能走的"),
    Lie::AboutFight(number) =>
        ("it lied in the fight at move {number}", "在第 {number} 手的交战中说了谎"),
}
