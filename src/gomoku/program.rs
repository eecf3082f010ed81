//! The Gomoku program: its options, and what its presets change.

use super::rule::Rule;
use super::rules::Gomoku;
use super::screen::{forbidden_points, manual};
use crate::basics::{Game, Humans, Level, Numbering, Say, Side, list_of, phrase, plain, tr};
use crate::console::{
    Flag, NO, Next, Obeyed, Options, Program, Question, Scope, Session, YES, list_moves,
    program_on_squares, size_words, type_move,
};

/// You are black and start, on a board of this size, against a level.
pub(crate) fn gomoku_program(size: u8, level: Level) -> Program<Gomoku> {
    let options = Options::new(Gomoku::start(size), Side::Black, level);
    let mut program = program_on_squares(options, flags());
    program.commands.describe(
        "save",
        phrase!(
            "save the game (for other programs: .sgf .psq)",
            "保存对局（给其他程序用：.sgf .psq）"
        ),
    );
    program.commands.change(&["moves"], |command| command.action = moves_in_short);
    program.questions.extend(questions());
    Program {
        game_name: phrase!("Gomoku", "五子棋"),
        manual,
        rows_from_bottom: |game| Some(game.board().size()),
        under_new_rules: Some(|start, options| start.clone().under(options.start.rule())),
        ..program
    }
}

/// As clubs play: on 15×15, under a rule of theirs and in their notation.
pub(crate) fn for_clubs(rule: Rule) -> Program<Gomoku> {
    let mut program = gomoku_program(15, Level::Classic);
    program.options.start = program.options.start.under(rule);
    program.options.look.numbering = Numbering::Club;
    program.commands.describe(
        "pass",
        phrase!("place no stone; two passes in a row draw", "停一着；双方连续停着为和棋"),
    );
    program
}

/// Two people, called player 1 and player 2, with the arrow keys.
pub(crate) fn for_two(size: u8) -> Program<Gomoku> {
    let mut program = gomoku_program(size, Level::Classic);
    (program.options.humans, program.options.look.cursor) = (Humans::Both, true);
    Program { numbers_players: true, ..program }
}

/// Hundreds of squares would push the board off a screen, so a person gets them with `moves all`.
fn moves_in_short(session: &mut Session<Gomoku>, argument: &str) -> Obeyed {
    const MOST_LISTED: usize = 60;
    let (scene, count) = (session.scene(), session.history.now().moves().len());
    if matches!(plain(argument).as_str(), "all" | "全部") {
        return list_moves(session, "");
    } else if !(scene.at_terminal && session.is_persons_turn() && argument.is_empty())
        || count <= MOST_LISTED
    {
        return list_moves(session, argument);
    }
    let which = match forbidden_points(&scene) {
        points if points.is_empty() || scene.game().turn() != Side::Black => {
            tr!(scene.locale, "any empty square", "任意空位")
        }
        points => tr!(
            scene.locale,
            "any empty square but {}",
            "除 {} 以外的任意空位",
            scene.list(&points)
        ),
    };
    session.say(tr!(
        scene.locale,
        "Moves: {which} (moves all lists the {count})",
        "走法：{which}（“走法 全部”列出这 {count} 处）"
    ));
    Ok(())
}

fn questions() -> [Question<Gomoku>; 2] {
    [
        Question {
            flag: "size",
            words: |session| size_words(session, &tr!(session.locale(), "5 to 26", "5 到 26")),
        },
        Question {
            flag: "rule",
            words: |session| {
                let (locale, rules) = (session.locale(), list_of(&Rule::ALL, session.locale()));
                let question = tr!(locale, "Rule ({rules})", "规则（{rules}）");
                Some([question, session.options.start.rule().say(locale)])
            },
        },
    ]
}

fn flags() -> Vec<Flag<Gomoku>> {
    vec![
        Flag {
            name: "size",
            value: "N",
            help: phrase!("The board's rows: 5 to 26", "棋盘的行数：5 到 26"),
            scope: Scope::Rules,
            set: |options, value| {
                let start = Gomoku::new(value.size()?).map_err(|bad| bad.say(value.locale))?;
                options.start = start.under(options.start.rule());
                Ok(())
            },
            get: |options| Some(options.start.board().size().to_string()),
        },
        Flag {
            name: "rule",
            value: "RULE",
            help: phrase!(
                "What wins: freestyle, standard (exactly 5) or renju",
                "freestyle（无禁手）、standard（恰好五子）或 renju"
            ),
            scope: Scope::Rules,
            set: |options, value| {
                let rule = value.one_of("freestyle, standard, renju", Rule::read)?;
                options.start = options.start.clone().under(rule);
                Ok(())
            },
            get: |options| Some(options.start.rule().to_string()),
        },
    ]
}

/// The 5×5 coursework has a menu before and after a game: 1 starts and 0 leaves.
/// Any other line is a move.
pub(crate) fn menu_or_move(session: &mut Session<Gomoku>, line: &str) -> Obeyed {
    let has_moved =
        || session.history.turns().iter().any(|&(side, _)| session.options.humans.includes(side));
    match (plain(line).as_str(), session.to_move()) {
        ("1", None) => return session.command(YES.id(), ""),
        ("0", None) => return session.command(NO.id(), ""),
        ("1", _) if !has_moved() => {}
        ("0", _) if !has_moved() => session.next = Some(Next::Back),
        _ => return type_move(session, line),
    }
    Ok(())
}
