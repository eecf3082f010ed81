//! Programs that do not speak qipan's protocol: the coursework's, which is played only when the
//! user asks for it, and release 0.2, which is turned away.

use std::net::SocketAddr;
use std::rc::Rc;

use super::coursework::peer::{OtherProgram, play_other_program};
use super::coursework::wire::{CourseworkMessage, Dialect};
use crate::basics::{Locale, tr};
use crate::console::{NO, Options, Prompt, Session, Stop, YES, answer_y_or_n};
use crate::junqi::rules::Junqi;
use crate::network::{Link, PeerStatus, cannot_join};
use crate::system::file;

/// A field of this release's `join|`, by which a host of this release knows to ignore it.
const PROBE_FIELD: &str = "|qipan 2|";
/// Release 0.2 ends each datagram with this, its session and a sequence number.
const OLD_STAMP: &str = "|qipan,1,";
/// The user is told of at most this many programs that were turned away.
const MOST_REFUSED: usize = 16;

/// Lets a guest send the coursework's `join|` too, in each dialect by turns, so that it finds out
/// what the host is. A guest that has asked for that protocol sends nothing else.
pub(super) fn greet_other_programs(options: &Options<Junqi>, link: &Link) {
    if link.role().is_host() {
        return;
    }
    link.with(|endpoint| {
        // Without its stamp, release 0.2 would take this for the coursework and send its ranks.
        let mut join = format!("join{PROBE_FIELD}keeps{OLD_STAMP}{},0", rand::random::<u32>());
        if options.own.allows_coursework && endpoint.is_joining {
            endpoint.is_joining = false;
            join = "join|".to_owned();
        }
        endpoint.greetings =
            [Dialect::Report.encode(&join), Dialect::Original.encode(&join)].into();
    });
}

#[derive(Default)]
pub(super) struct OtherPrograms {
    /// Those that have been turned away. The user hears of each only once.
    refused: Vec<SocketAddr>,
}

impl OtherPrograms {
    /// Answers the datagrams of other protocols. `true` means that a sender has become the peer.
    pub fn meet(&mut self, session: &mut Session<Junqi>, link: &Rc<Link>) -> Result<bool, Stop> {
        let role = link.role();
        while let Some((from, bytes)) = link.receive_foreign() {
            let text = file::decode(&bytes);
            let is_stranger = !role.is_host() && from.ip() != role.host_address().ip();
            if is_stranger || text.contains(PROBE_FIELD) {
                continue;
            }
            if let Some((command, stamp)) = text.split_once(OLD_STAMP) {
                self.turn_old_release_away(session, link, from, command, stamp)?;
                continue;
            }

            let Some((message, dialect)) = CourseworkMessage::from_bytes(&bytes) else { continue };
            let other = OtherProgram::at_other_end(role, from, dialect, &session.options);
            // A host waits for a `join|`. The coursework has no reply to that, so a guest takes
            // any other message as one.
            let wants_to_play = (message == CourseworkMessage::Join) == role.is_host();
            if !wants_to_play || !other.has_sent(from, dialect) || !session.is_new {
                continue;
            }
            if self.may_play(session, link, other)? {
                link.with(|endpoint| endpoint.foreign.push_front((from, bytes)));
                play_other_program(session, link, other);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The coursework's protocol needs the user's consent. Otherwise anyone could get this end's
    /// ranks, simply by speaking it.
    fn may_play(
        &mut self,
        session: &mut Session<Junqi>,
        link: &Link,
        other: OtherProgram,
    ) -> Result<bool, Stop> {
        let locale = session.locale();
        if session.options.own.asks_for_coursework() {
            return Ok(true);
        }
        let is_new = self.note_refusal(other.address);
        if is_new && session.console.at_terminal() && user_agrees(session, link, other.address)? {
            return Ok(true);
        }
        let cause = tr!(
            locale,
            "the program at {} speaks the coursework's protocol, which sends it all your ranks; --protocol coursework allows that",
            "{} 上的程序使用课程设计的协议，会把你的布局全部发给它；要和它下棋，请加上 --protocol coursework",
            other.address
        );
        if !link.role().is_host() {
            return Err(cannot_join(session, &cause));
        }
        link.send_foreign(other.address, CourseworkMessage::Busy.to_bytes(other.dialect));
        if is_new {
            session.say(guest_is_refused(&cause, locale));
        }
        Ok(false)
    }

    /// Release 0.2 shows no text of a peer's. So it is told what ends its wait, and the user at
    /// this end is told why.
    fn turn_old_release_away(
        &mut self,
        session: &mut Session<Junqi>,
        link: &Link,
        from: SocketAddr,
        command: &str,
        stamp: &str,
    ) -> Result<(), Stop> {
        /// Its answer is not repeated, so it is sent this many times.
        const COPIES: usize = 8;
        let locale = session.locale();
        let (old_session, _) = stamp.split_once(',').unwrap_or((stamp, ""));
        let Ok(old_session) = old_session.parse::<u64>() else { return Ok(()) };
        let answer = |word: &str| {
            link.send_foreign(from, format!("{word}|keeps{OLD_STAMP}{old_session},0").into_bytes());
        };
        let cause = tr!(
            locale,
            "the other player has qipan 0.2, which cannot keep ranks secret: ask them to upgrade",
            "对方用的是 qipan 0.2，它不能为布局保密：请对方升级"
        );
        if !link.role().is_host() {
            for _ in 0..COPIES {
                answer("leave");
            }
            return Err(cannot_join(session, &cause));
        }
        // `lost` makes a guest that is still in its game ask for it again.
        answer(if command.starts_with("ack") { "lost" } else { "busy" });
        if self.note_refusal(from) {
            session.say(guest_is_refused(&cause, locale));
        }
        Ok(())
    }

    /// Says whether the user has yet to hear of this program.
    fn note_refusal(&mut self, address: SocketAddr) -> bool {
        let is_new = !self.refused.contains(&address) && self.refused.len() < MOST_REFUSED;
        if is_new {
            self.refused.push(address);
        }
        is_new
    }
}

fn guest_is_refused(cause: &str, locale: Locale) -> String {
    tr!(
        locale,
        "A guest is refused: {cause}. Still waiting.",
        "已拒绝一位加入者：{cause}。继续等待中。"
    )
}

/// Asks the user. A copy of qipan that connects meanwhile answers the question with no.
fn user_agrees(
    session: &mut Session<Junqi>,
    link: &Link,
    address: SocketAddr,
) -> Result<bool, Stop> {
    let locale = session.locale();
    session.say(tr!(
        locale,
        "The program at {address} speaks the coursework's protocol, which sends it all your ranks before the first move.",
        "{address} 上的程序使用课程设计的协议：开局前就会把你的布局全部发给它。"
    ));
    let mut prompt = Prompt::new(tr!(locale, "Play it anyway? (y/n) ", "仍然和它下吗？（是/否）"));
    prompt.commands.extend([YES, NO]);
    let has_guest = || link.status() == PeerStatus::Connected;
    while let Some(line) = session.console.ask_until(&prompt, &has_guest)? {
        if line.is(YES) || line.is(NO) {
            return Ok(line.is(YES));
        }
        session.console.error(&answer_y_or_n(locale));
    }
    Ok(false)
}
