//! The table of programs: the one place that lists the games.

use std::rc::Rc;

use super::table::{AnyRow, ProgramTable, row};
use crate::basics::{Locale, phrase};
use crate::console::{Games, Program, RecordFormats, Session};
use crate::gomoku::Gomoku;
use crate::gomoku::program::{duel_program, easy_program, gomoku_program, renju_program};
use crate::junqi::program::{deals, junqi_program};
use crate::junqi::rules::Junqi;
use crate::network::{NothingHidden, add_network, network_game_from_menu};
use crate::reversi::Reversi;
use crate::reversi::program::{othello_program, reversi_program};
use crate::system::file::Contents;
use crate::tools::engines::{gomocup, gtp, simple};
use crate::tools::matches::opponent::{opponent_flag, opponent_help, set_opponent};
use crate::tools::matches::setup::{MatchSupport, random_openings};
use crate::tools::records::book;
use crate::tools::records::load::{export_gomoku, export_junqi, export_reversi, open_records};
use crate::tools::records::record::Assumed;

/// The five coursework programs and the two club presets, in the order of the menu.
pub(super) fn built_in() -> ProgramTable {
    let rows: Vec<Box<dyn AnyRow>> = vec![
        row(reversi(), REVERSI_MATCHES),
        row(gomoku(), GOMOKU_MATCHES),
        row(duel(), GOMOKU_MATCHES),
        row(easy(), GOMOKU_MATCHES),
        row(junqi(), JUNQI_MATCHES),
        row(othello(), REVERSI_MATCHES),
        row(renju(), GOMOKU_MATCHES),
    ];
    let mut table = ProgramTable::new(rows);
    table.catalogue.keeps_games = true;
    table.catalogue.network_menu = Some(network_game_from_menu);
    table
}

const REVERSI_MATCHES: MatchSupport<Reversi> = MatchSupport {
    openings: random_openings,
    book: Some(book::REVERSI),
    protocols: &[gtp::PROTOCOL, simple::protocol()],
};

const GOMOKU_MATCHES: MatchSupport<Gomoku> = MatchSupport {
    openings: random_openings,
    book: Some(book::GOMOKU),
    protocols: &[gomocup::PROTOCOL, simple::protocol()],
};

/// Each game of Junqi starts from layouts of its own, and no other program can play.
const JUNQI_MATCHES: MatchSupport<Junqi> =
    MatchSupport { openings: deals, book: None, protocols: &[] };

pub(super) fn reversi() -> Program<Reversi> {
    let mut program = with_reversi_tools(reversi_program());
    let about = phrase!("Reversi against the computer", "黑白棋，和电脑对战");
    program.set_name("reversi", "黑白棋", about);
    program
}

pub(super) fn gomoku() -> Program<Gomoku> {
    let mut program = with_gomoku_tools(gomoku_program());
    let about = phrase!("Gomoku on 20x20 against the computer", "五子棋，20x20，和电脑对战");
    program.set_name("gomoku", "五子棋", about);
    program
}

fn duel() -> Program<Gomoku> {
    let mut program = with_gomoku_tools(duel_program());
    let about = phrase!("Gomoku for two players, with the arrow keys", "双人五子棋，用方向键落子");
    program.set_name("duel", "双人五子棋", about);
    program
}

fn easy() -> Program<Gomoku> {
    let mut program = with_gomoku_tools(easy_program());
    let about = phrase!("Gomoku on 5x5 against a random mover", "简易五子棋，5x5，电脑随机落子");
    program.set_name("easy", "简易五子棋", about);
    program
}

pub(super) fn junqi() -> Program<Junqi> {
    let mut program = junqi_program();
    program.records = RecordFormats { read: read_in_junqi, write: export_junqi };
    let about = phrase!(
        "Junqi: over the network, against the computer or at one keyboard",
        "军棋：联机、和电脑对战或两人共用键盘"
    );
    program.set_name("junqi", "军棋", about);
    program
}

fn othello() -> Program<Reversi> {
    let mut program = with_reversi_tools(othello_program());
    let about = phrase!(
        "Reversi as clubs play it: black starts",
        "奥赛罗：按比赛惯例的黑白棋，黑先，坐标写作 f5"
    );
    program.set_name("othello", "奥赛罗", about);
    program.name.is_extra = true;
    program
}

fn renju() -> Program<Gomoku> {
    let mut program = with_gomoku_tools(renju_program());
    let about =
        phrase!("Gomoku on 15x15 with black's forbidden moves", "连珠：15x15 的五子棋，黑方有禁手");
    program.set_name("renju", "连珠", about);
    program.name.is_extra = true;
    program
}

// A game's folder knows nothing of the tools. Here it gets `--opponent`, other programs' records
// and the network.

fn with_reversi_tools(mut program: Program<Reversi>) -> Program<Reversi> {
    program.add_flag(opponent_flag(
        |locale| opponent_help(REVERSI_MATCHES.protocols, locale),
        |options, value| set_opponent(REVERSI_MATCHES.protocols, options, value),
    ));
    program.records = RecordFormats { read: read_in_reversi, write: export_reversi };
    add_network::<Reversi, NothingHidden>(&mut program);
    program
}

fn with_gomoku_tools(mut program: Program<Gomoku>) -> Program<Gomoku> {
    program.add_flag(opponent_flag(
        |locale| opponent_help(GOMOKU_MATCHES.protocols, locale),
        |options, value| set_opponent(GOMOKU_MATCHES.protocols, options, value),
    ));
    program.records = RecordFormats { read: read_in_gomoku, write: export_gomoku };
    add_network::<Gomoku, NothingHidden>(&mut program);
    program
}

// A record of the game that is being played takes the present options. Any other takes the usual.

fn read_in_reversi<'a>(
    file: &'a Contents,
    present: &Session<Reversi>,
    locale: Locale,
) -> Games<'a> {
    let gomoku = Session::of(&Rc::new(gomoku()));
    open_records(file, present.with_same_options(), gomoku, Assumed::default(), locale)
}

fn read_in_gomoku<'a>(file: &'a Contents, present: &Session<Gomoku>, locale: Locale) -> Games<'a> {
    let reversi = Session::of(&Rc::new(reversi()));
    let assumed = Assumed::playing(&present.options.start, present.locale().numbering);
    open_records(file, reversi, present.with_same_options(), assumed, locale)
}

fn read_in_junqi<'a>(file: &'a Contents, _: &Session<Junqi>, locale: Locale) -> Games<'a> {
    let reversi = Session::of(&Rc::new(reversi()));
    read_in_reversi(file, &reversi, locale)
}
