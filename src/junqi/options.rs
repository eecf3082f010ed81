//! Junqi's options with their flags, and the state that it keeps beside them.

use std::path::Path;

use super::layout::Layout;
use super::layout::files::LARGEST_FILE;
use super::notes::PieceNotes;
use super::rules::Junqi;
use super::variant::{BoardKind, Variant};
use crate::basics::reading::looks_like_record;
use crate::basics::{BySide, Locale, Say, Side, phrase, tr};
use crate::console::save::lines::is_save;
use crate::console::{BadFlag, Flag, FlagInfo, FlagValue, Options, Scope, Source, switch};
use crate::system::file::{self, cannot_read};

/// Junqi's own options. The board and its rules are those of the start position.
#[derive(Clone, Default)]
pub(crate) struct JunqiOptions {
    /// `--open`: whether all ranks are shown.
    pub open: bool,
    /// `--red` and `--green`: layouts that skip the layout step.
    pub given_layouts: BySide<Option<Layout>>,
    /// `--protocol coursework`: whether a network game may use the protocol that sends every rank.
    pub allows_coursework: bool,
    /// `--peer-port`: where the original program listens, if not on its usual port.
    pub peer_port: Option<u16>,
    /// Not an option. It is here because a session has no other place for one game's own data.
    pub state: JunqiState,
}

/// What Junqi must remember while it is played, and no flag sets.
#[derive(Clone, Default)]
pub(crate) struct JunqiState {
    // For the present game.
    /// The players' guesses at each other's pieces.
    pub notes: PieceNotes,
    /// Whether the game has ended once already, so that every rank has been seen.
    pub ranks_were_shown: bool,
    /// Who has the keyboard, when two players must not see each other's ranks.
    pub keyboard_holder: Option<Side>,
    /// Whether the welcome that is about to be printed leaves out the board's legend.
    pub welcome_is_short: bool,

    // For the next layout step.
    /// The layouts of the last game, from which a person at a terminal arranges the next.
    pub last_layouts: Option<BySide<Layout>>,
    /// The layout that was being arranged when `connect` started the step again.
    pub unfinished_layout: Option<Layout>,
    /// Whether a side's last layout was dealt by a seed that the user has been shown.
    pub is_dealt_by_seed: BySide<bool>,

    // The network.
    /// The layout that this end has chosen for a new network game.
    pub own_layout: Option<Layout>,
    /// Whether the other side's ranks are made up, because the peer has not opened its layout.
    pub enemy_is_made_up: bool,
    /// Set by `connect` during a game. The loop then asks the questions, which a command cannot.
    pub wants_to_connect: bool,
}

impl JunqiOptions {
    pub fn is_open(&self) -> bool {
        self.open || self.state.ranks_were_shown
    }

    /// To name the original program's port is to ask for its protocol too.
    pub fn asks_for_coursework(&self) -> bool {
        self.allows_coursework || self.peer_port.is_some()
    }
}

/// The board and the rules that two players share, in words.
pub(super) fn describe_rules(options: &Options<Junqi>, locale: Locale) -> String {
    let variant = options.start.variant();
    let mut parts = vec![tr!(locale, "board {}", "{} 棋盘", variant.board)];
    parts.push(match variant.draw_after {
        0 => tr!(locale, "no draw rule", "不判和"),
        moves => {
            tr!(locale, "a draw after {moves} moves without a fight", "连续 {moves} 步无交战判和")
        }
    });
    if variant.flying_bombs {
        parts.push(tr!(locale, "flying bombs", "炸弹可以拐弯"));
    }
    if options.own.open {
        parts.push(tr!(locale, "all ranks open", "明棋"));
    }
    parts.join(&tr!(locale, ", ", "，"))
}

pub(super) fn flags() -> Vec<Flag<Junqi>> {
    vec![
        Flag {
            info: FlagInfo {
                name: "board",
                value: "SIZE",
                help: phrase!("17x17 or 12x5", "棋盘：17x17 或 12x5"),
                scope: Scope::Rules,
            },
            set: |options, value| {
                let board = value.one_of("17x17, 12x5", BoardKind::named)?;
                set_variant(options, value, Variant { board, ..options.start.variant() })
            },
            get: |options| Some(options.start.variant().board.to_string()),
        },
        Flag {
            info: FlagInfo {
                name: "draw-after",
                value: "N",
                help: phrase!(
                    "Moves without a fight that draw (70; 0: never)",
                    "连续多少步无交战判和（默认 70，0 为不判和）"
                ),
                scope: Scope::Rules,
            },
            set: |options, value| {
                let draw_after = value.number(0..=u32::MAX)?;
                set_variant(options, value, Variant { draw_after, ..options.start.variant() })
            },
            get: |options| Some(options.start.variant().draw_after.to_string()),
        },
        Flag {
            info: FlagInfo {
                name: "flying-bombs",
                value: "",
                help: phrase!("Bombs turn corners as engineers do", "炸弹可以像工兵一样拐弯"),
                scope: Scope::Rules,
            },
            set: |options, value| {
                value.check_switch()?;
                set_variant(
                    options,
                    value,
                    Variant { flying_bombs: true, ..options.start.variant() },
                )
            },
            get: |options| switch(options.start.variant().flying_bombs),
        },
        Flag {
            info: FlagInfo {
                name: "open",
                value: "",
                help: phrase!("Show all ranks", "明棋"),
                scope: Scope::Game,
            },
            set: show_all_ranks,
            get: |options| switch(options.own.is_open()),
        },
        Flag {
            info: FlagInfo {
                name: "red",
                value: "FILE",
                help: phrase!("Red's layout", "红方的布局"),
                scope: Scope::Machine,
            },
            set: |options, value| set_layout(options, value, Side::Red),
            get: |options| options.own.given_layouts[Side::Red].map(|red| red.one_line()),
        },
        Flag {
            info: FlagInfo {
                name: "green",
                value: "FILE",
                help: phrase!("Green's layout", "绿方的布局"),
                scope: Scope::Machine,
            },
            set: |options, value| set_layout(options, value, Side::Green),
            get: |options| options.own.given_layouts[Side::Green].map(|green| green.one_line()),
        },
    ]
}

/// A loaded game keeps the board and the rules that its moves were made under.
fn set_variant(
    options: &mut Options<Junqi>,
    value: &FlagValue,
    variant: Variant,
) -> Result<(), BadFlag> {
    if value.source == Source::LoadedGame && variant != options.start.variant() {
        let cause = tr!(
            value.locale,
            "a saved Junqi game keeps its board and rules",
            "军棋存档的棋盘和规则不能更改"
        );
        return Err(cause.into());
    }
    options.start = options.start.restarted(variant);
    Ok(())
}

fn show_all_ranks(options: &mut Options<Junqi>, value: &FlagValue) -> Result<(), BadFlag> {
    if options.own.state.enemy_is_made_up {
        let cause = tr!(
            value.locale,
            "a network game cannot be made open after it has begun",
            "联机对局开始后不能改成明棋"
        );
        return Err(cause.into());
    }
    value.check_switch()?;
    options.own.open = true;
    Ok(())
}

/// The command line names a file, and a save holds the layout itself.
fn set_layout(options: &mut Options<Junqi>, value: &FlagValue, side: Side) -> Result<(), BadFlag> {
    let layout = if value.source == Source::Save {
        value.read("", |text| Layout::from_text(text).ok())?
    } else {
        read_layout_file(Path::new(value.text), value.locale).map_err(BadFlag::Unreadable)?
    };
    options.own.given_layouts[side] = Some(layout);
    Ok(())
}

/// Reads a layout file of any form.
pub(super) fn read_layout_file(path: &Path, locale: Locale) -> Result<Layout, String> {
    let bytes = file::read(path, LARGEST_FILE)
        .map_err(|error| cannot_read(path, &error.say(locale), locale))?;
    let bad = match Layout::from_bytes(&bytes) {
        Ok(layout) => return Ok(layout),
        Err(bad) => bad,
    };
    let text = file::decode(&bytes);
    let cause = if is_save(&text) || looks_like_record(&text) {
        tr!(
            locale,
            "it is a game, not a layout: open it with --load",
            "这是存档或棋谱，不是布局，请用 --load 打开"
        )
    } else {
        bad.say(locale)
    };
    Err(cannot_read(path, &cause, locale))
}
