//! The contests' record, PlayOK, Othello Quest, Renlib, Yixin, Piskvork and Edax; and Renju's pass.

use super::{CONTEST, PLAYOK, QUEST, REC, RENLIB, TO_A_PASS, YIXIN, check, games, read, tell};
use crate::basics::{Ending, Game, History, Numbering, Outcome, Side};
use crate::gomoku::{Gomoku, Rule};
use crate::system::file::Contents;
use crate::tools::records::errors::{Cause, LARGEST_JSON};
use crate::tools::records::record::{AnyHistory, Assumed};

fn ending(text: &str) -> Option<Ending> {
    match games(text).remove(0) {
        AnyHistory::Reversi(game) => game.ended,
        AnyHistory::Gomoku(game) => game.ended,
    }
}

fn gomoku(text: &str) -> History<Gomoku> {
    match games(text).remove(0) {
        AnyHistory::Gomoku(game) => game,
        other => panic!("{other:?}"),
    }
}

const WHITE_WON: Option<Ending> = Some(Ending::Stated(Outcome::Win(Side::White)));

#[test]
fn a_contests_record_counts_rows_from_the_bottom() {
    check(CONTEST, &["8h 7h 8i", "15a"]);
    assert_eq!((ending(CONTEST), gomoku(CONTEST).start().rule()), (WHITE_WON, Rule::Renju));
    for text in [
        "{[C5];B(H,8);W(I,9);}",
        "｛［Ｃ５］［甲］；Ｂ（Ｈ，８）；Ｗ（Ｉ，９）｝",
        "{[c5][a][b][ ]B(h8) W[i9]}",
    ] {
        check(text, &["8h 7i"]);
    }
    for (bad, message) in [
        ("B(H,8);B(H,9)}", "move 2 (line 1): it is white's turn, not black's"),
        ("B(H,16);W(A,1)}", "move 1 (line 1): \"h16\" is not a square of the board"),
        ("B(8,8)}", "move 1 (line 1): \"8,8\" is not a move"),
        ("B(H,8);W(H", "line 1: \"W(H\" is not a move"),
        ("B(H,8);", "line 1: \"{\" is never closed"),
    ] {
        check(&format!("{{[C5][a][b];{bad}\n{{[C5];B(A,1)}}"), &[message, "15a"]);
    }
}

#[test]
fn playoks_names_and_result_follow_the_choice_of_colour() {
    for (moves, stones, first_seat_is_black) in [
        ("white 3. -- e11 4. g9", "4c 3d 4f 5e 7g", true),
        ("black 3. e11 g9", "4c 3d 4f 5e 7g", false),
        ("e11 3. g9 -- 4. white -- 5. f10", "4c 3d 4f 5e 7g 6f", false),
        ("e11 3. g9 -- 4. black f10", "4c 3d 4f 5e 7g 6f", true),
    ] {
        let text = PLAYOK.replace("black 3. e11 g9", moves);
        check(&text, &[stones]);
        let anns_side = if first_seat_is_black { Side::Black } else { Side::White };
        assert_eq!(read(text.as_str()).remove(0).unwrap().info.players[anns_side], "ann");
        assert_eq!(gomoku(&text).outcome(), Some(Outcome::Win(anns_side)), "{text}");
    }
    let start = gomoku(&PLAYOK.replace("61,15", "61,19")).start().clone();
    assert_eq!((start.board().size(), start.rule()), (19, Rule::Standard));
}

#[test]
fn othello_quests_status_speaks_of_the_side_whose_entry_it_is() {
    check(&format!("[{QUEST},{QUEST}]\n{{\"args\":[{QUEST}]}}"), &["5f 6d"; 3]);
    for (status, expected) in [
        ("LOSE:TIMEUP", Ending::TimedOut(Side::Black)),
        ("WIN:RESIGN", Ending::Resigned(Side::White)),
        ("LOSE:DISCONNECT", Ending::Forfeited(Side::Black)),
        ("DRAW", Ending::Stated(Outcome::Draw)),
    ] {
        assert_eq!(ending(&QUEST.replace("LOSE:TIMEUP", status)), Some(expected));
    }
    let squares = Numbering::FromOne.read_many(TO_A_PASS).unwrap();
    let entries: String = squares.iter().map(|square| format!(r#"{{"m":"{square}"}},"#)).collect();
    let with_pass =
        format!(r#"{{"position":{{"moves":[{entries}{{"m":"-"}},{{"s":"LOSE:RESIGN"}}]}}}}"#);
    assert_eq!(ending(&with_pass), Some(Ending::Resigned(Side::White)));
    check(&QUEST.replace("d6", "a1"), &["move 2: 1a flips nothing"]);
    assert!(tell(read(&QUEST[..QUEST.len() - 5]).remove(0)).starts_with("the JSON is damaged"));
    let padded = |length| format!("{QUEST}{}", " ".repeat(length - QUEST.len()));
    check(&padded(LARGEST_JSON), &["5f 6d"]);
    assert_eq!(read(padded(LARGEST_JSON + 1)), [Err(Cause::JsonTooBig.at(0))]);
}

#[test]
fn renlibs_main_line_is_found_among_its_texts_and_labels() {
    let found = read(RENLIB).remove(0).unwrap();
    assert_eq!(found.warning, None);
    assert_eq!(tell(Ok(found)), "8h 7i pass 8j");
    for length in 8..RENLIB.len() - 2 {
        let (Ok(Some(fault)) | Err(fault)) =
            read(&RENLIB[..length]).remove(0).map(|game| game.warning)
        else {
            panic!("{length}")
        };
        assert_eq!(fault.cause, Cause::CutShort);
    }
}

#[test]
fn yixin_gives_the_row_first_and_piskvork_the_column() {
    check(YIXIN, &["8h 7i 1o"]);
    check("15\n15\n0\n", &[""]);
    let short = "line 1: the file is cut short or damaged: its header counts 4 moves, and it has 3";
    check(&YIXIN.replace("\n3\n", "\n4\n"), &[short]);
    check(&YIXIN.replace("6 8", "6 x"), &["move 2 (line 5): \"6 x\" is not a move"]);
    check(REC, &["8h 7i 20a"]);
    check("Ann\nBo\n7,7,0\n-1", &["8h"]);
    check(&REC.replace("8,6", "8.6"), &["move 2 (line 4): \"8.6,120\" is not a move"]);
    assert_eq!(gomoku(REC).start().board().size(), 20);
}

#[test]
fn only_the_last_move_of_a_lost_psq_may_be_illegal() {
    let psq =
        |moves, result| format!("Piskvorky 9x9, 11:11, 0\n{moves}\nA.zip\nB.zip\n-1\n{result}");
    for last in ["1,1,5", "10,1,5", "0,0,5"] {
        let text = psq(format!("1,1,0\n{last}"), "2,Standard1");
        check(&text, &["1a"]);
        assert_eq!(ending(&text), Some(Ending::Forfeited(Side::White)));
    }
    let occupied = "move 2 (line 3): 1a is occupied";
    check(&psq("1,1,0\n1,1,0\n2,2,0".into(), "2,Standard1"), &[occupied]);
    check(&psq("1,1,0\n1,1,0".into(), "0,Standard1"), &[occupied]);
}

#[test]
fn edaxs_moves_follow_a_semicolon_and_answers_do_not() {
    for board in ["-----OX--XO----- O", ".....wb..bw..... w", "setboard .....WB..BW.....W"] {
        for (after, moves) in [
            (";C1D1", "1c 1d"),
            (";c1", "1c"),
            ("; c1 d1", "1c 1d"),
            ("; C1:+2; D2:+0;", ""),
            (";C1:+2", ""),
            ("; easy", ""),
            (";C1D", "move 2 (line 1): \"D\" is not a move"),
        ] {
            check(&format!("{board}{after}"), &[moves]);
        }
    }
}

#[test]
fn renju_has_a_pass_and_two_in_a_row_draw() {
    for text in [
        "(;RU[Renju];B[hh];W[];B[ii])",
        "(;RU[4];B[hh];W[tt];B[ii])",
        "<game><move>h8 pass i7</move></game>",
        "<game><move>h8 -- i7</move></game>",
    ] {
        check(text, &["8h pass 9i"]);
    }
    assert_eq!(gomoku("(;RU[Renju];B[hh];W[];B[])").now().outcome(), Some(Outcome::Draw));
    check("(;RU[Renju];B[hh];B[])", &["move 2 (line 1): it is white's turn, not black's"]);
    let renju = Assumed::playing(&Gomoku::start(15).under(Rule::Renju), Numbering::FromOne);
    let file = Contents::of("h8 pass i9\nh8 i9 停着\nh8 -- i9");
    let told: Vec<String> = crate::tools::records::read(&file, renju).map(tell).collect();
    assert_eq!(told, ["8h pass 9i", "8h 9i pass", "line 3: \"--\" is not a move"]);
}
