//! Junqi's options for the board, the rules and the layouts.

use std::path::Path;

use super::layout::{LARGEST_FILE, Layout};
use super::rules::Junqi;
use super::variant::{BoardKind, Variant};
use crate::basics::reading::looks_like_record;
use crate::basics::{Locale, Say, Side, phrase, tr};
use crate::console::save::lines::is_save;
use crate::console::{BadFlag, Flag, FlagInfo, FlagValue, Options, Scope, Source, switch};
use crate::system::file::{self, cannot_read};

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
                change_variant(options, value, |variant| variant.board = board)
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
                change_variant(options, value, |variant| variant.draw_after = draw_after)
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
                change_variant(options, value, |variant| variant.flying_bombs = true)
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
            set: |options, value| {
                given_layout(value).map(|red| options.own.layouts[Side::Red] = Some(red))
            },
            get: |options| options.own.layouts[Side::Red].map(|red| red.one_line()),
        },
        Flag {
            info: FlagInfo {
                name: "green",
                value: "FILE",
                help: phrase!("Green's layout", "绿方的布局"),
                scope: Scope::Machine,
            },
            set: |options, value| {
                given_layout(value).map(|green| options.own.layouts[Side::Green] = Some(green))
            },
            get: |options| options.own.layouts[Side::Green].map(|green| green.one_line()),
        },
    ]
}

/// A loaded game keeps the board and the rules that its moves were made under.
fn change_variant(
    options: &mut Options<Junqi>,
    value: &FlagValue,
    change: impl Fn(&mut Variant),
) -> Result<(), BadFlag> {
    let mut variant = options.start.variant();
    change(&mut variant);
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
    if options.own.seat.is_some() && !options.own.open {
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
fn given_layout(value: &FlagValue) -> Result<Layout, BadFlag> {
    match value.source {
        Source::Save => value.read("", |text| Layout::from_text(text).ok()),
        _ => read_layout(Path::new(value.text), value.locale).map_err(BadFlag::Unreadable),
    }
}

/// Reads a layout file of any form.
pub(super) fn read_layout(path: &Path, locale: Locale) -> Result<Layout, String> {
    let refuse = |cause: String| cannot_read(path, &cause, locale);
    let bytes = file::read(path, LARGEST_FILE).map_err(|error| refuse(error.say(locale)))?;
    Layout::from_bytes(&bytes).map_err(|bad| {
        let text = file::decode(&bytes);
        refuse(match is_save(&text) || looks_like_record(&text) {
            true => tr!(
                locale,
                "it is a game, not a layout: open it with --load",
                "这是存档或棋谱，不是布局，请用 --load 打开"
            ),
            false => bad.say(locale),
        })
    })
}
