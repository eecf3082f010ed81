//! What a game may add to the network layer. A game that hides nothing needs none of it.

use std::rc::Rc;

use super::game::referee::{PlainReferee, Referee, Secret};
use super::link::Link;
use crate::basics::Side;
use crate::console::{Options, Playable, Session, Stop};

/// One game's part in its network games. A value lasts as long as the connection.
pub(crate) trait NetworkSupport<G: Playable> {
    /// The side that the host must play. With none, the host chooses.
    fn host_side(&self) -> Option<Side> {
        None
    }

    /// Any option of the host's that holds for both players, besides the rules and the clock.
    fn write_own_terms(&self, _options: &Options<G>) -> String {
        String::new()
    }

    /// Sets that option at the guest.
    fn read_own_terms(&self, _options: &mut Options<G>, _text: &str) {}

    /// The board and the rules, in words.
    fn describe_terms(&self, session: &Session<G>) -> String {
        session.texts().title
    }

    /// The referee for the game in `session`, at the end that plays `side`.
    fn referee(&self, session: &Session<G>, _side: Side, _secret: Secret) -> Box<dyn Referee<G>> {
        Box::new(PlainReferee { start: session.history.start().clone() })
    }

    /// Notes whether the session has the true game, or lacks what the peer hides.
    fn note_knowledge(&self, _options: &mut Options<G>, _knows_all: bool) {}

    /// Sets up a link that is about to be opened, for programs that speak other protocols.
    fn greet_other_programs(&self, _options: &Options<G>, _link: &Link) {}

    /// Before a game, answers such programs. `true` means that one of them has become the
    /// session's peer.
    fn meet_other_programs(
        &mut self,
        _session: &mut Session<G>,
        _link: &Rc<Link>,
    ) -> Result<bool, Stop> {
        Ok(false)
    }
}

/// The support of a game in which both players see everything.
#[derive(Default)]
pub(crate) struct NothingHidden;

impl<G: Playable> NetworkSupport<G> for NothingHidden {}
