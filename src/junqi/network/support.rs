//! Junqi's part in a network game: its terms, its referees, and the flags for its protocols.

use std::rc::Rc;

use super::other_programs::{OtherPrograms, greet_other_programs};
use super::referee::{OpenReferee, OwnArmy, SecretReferee};
use crate::basics::{Side, phrase};
use crate::console::{Flag, FlagInfo, Options, Scope, Session, Stop};
use crate::junqi::layout::Layout;
use crate::junqi::options::describe_rules;
use crate::junqi::rules::Junqi;
use crate::network::{Link, NetworkSupport, Referee, Secret, only_beside, read_port};

#[derive(Default)]
pub(crate) struct JunqiSupport {
    other_programs: OtherPrograms,
}

const OPEN: &str = "open";

impl NetworkSupport<Junqi> for JunqiSupport {
    fn host_side(&self) -> Option<Side> {
        Some(Side::Red)
    }

    fn write_own_terms(&self, options: &Options<Junqi>) -> String {
        if options.own.open { OPEN.to_owned() } else { String::new() }
    }

    fn read_own_terms(&self, options: &mut Options<Junqi>, text: &str) {
        options.own.open = text == OPEN;
    }

    fn describe_terms(&self, session: &Session<Junqi>) -> String {
        describe_rules(&session.options, session.locale())
    }

    fn referee(
        &self,
        session: &Session<Junqi>,
        side: Side,
        secret: Secret,
    ) -> Box<dyn Referee<Junqi>> {
        let options = &session.options;
        // A new game has just had its layout step, and a kept game has its start.
        let kept_layout = session.history.start().layouts().map(|layouts| layouts[side]);
        let layout = options.own.state.own_layout.or(kept_layout).unwrap_or(Layout::standard());
        let own = OwnArmy { variant: options.start.variant(), side, layout };

        if options.own.open {
            Box::new(OpenReferee { own })
        } else {
            Box::new(SecretReferee::new(own, secret))
        }
    }

    fn note_knowledge(&self, options: &mut Options<Junqi>, knows_all: bool) {
        options.own.state.enemy_is_made_up = !knows_all && !options.own.open;
    }

    fn greet_other_programs(&self, options: &Options<Junqi>, link: &Link) {
        greet_other_programs(options, link);
    }

    fn meet_other_programs(
        &mut self,
        session: &mut Session<Junqi>,
        link: &Rc<Link>,
    ) -> Result<bool, Stop> {
        self.other_programs.meet(session, link)
    }
}

/// The flags that ask for the coursework's protocol.
pub(crate) fn protocol_flags() -> Vec<Flag<Junqi>> {
    vec![
        Flag {
            info: FlagInfo {
                name: "protocol",
                value: "NAME",
                help: phrase!(
                    "qipan, or coursework, which sends your ranks",
                    "联机协议：qipan，或会把布局发给对方的 coursework"
                ),
                scope: Scope::Machine,
            },
            set: |options, value| {
                options.own.allows_coursework =
                    value.one_of("qipan, coursework", |name| match name {
                        "qipan" => Some(false),
                        "coursework" => Some(true),
                        _ => None,
                    })?;
                Ok(())
            },
            get: |_| None,
        },
        Flag {
            info: FlagInfo {
                name: "peer-port",
                value: "PORT",
                help: phrase!(
                    "Where the original program listens (4444)",
                    "原版程序监听的端口（默认 4444）"
                ),
                scope: Scope::Machine,
            },
            set: |options, value| {
                only_beside(value, "host")?;
                let port = read_port(&value.text.to_string_lossy(), value.locale)?;
                options.own.peer_port = Some(port);
                Ok(())
            },
            get: |_| None,
        },
    ]
}
