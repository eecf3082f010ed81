//! Chinese commands and output.

use unicode_width::UnicodeWidthStr;

use crate::run::qipan;

#[test]
fn chinese_commands_work_in_english_output() {
    let run = qipan("reversi --quiet", "３ｅ\n悔棋\n提示\n难度 困难\n认输\n是\n认输\n否\nrecord\n")
        .clean();
    assert_eq!(
        (run.after("Hint:").len(), run.after("Result:").len(), run.only("Level:")),
        (1, 2, "hard")
    );
    assert!(run.after("Record:").is_empty());
}

#[test]
fn chinese_output_holds_no_english_and_both_languages_fit_80_columns() {
    let script = "帮助\n规则\n开始\n帮助\n规则\n3e\n12g 11g\n解释\n提示\n悔棋\n重做\n认输\n退出\n";
    for game in ["reversi", "gomoku", "duel", "easy", "junqi"] {
        let chinese = qipan(&format!("{game} --lang zh"), script).out;
        let words = chinese.split(|c: char| !c.is_ascii_lowercase()).filter(|word| word.len() > 2);
        let names = ["qipan", "test", "pgn", "ggf", "sgf", "psq"];
        assert_eq!(
            words.filter(|word| !names.contains(word)).collect::<Vec<_>>(),
            [""; 0],
            "{game}"
        );
        for line in chinese.lines().chain(qipan(game, script).out.lines()) {
            assert!(
                line.width() <= 80 || line.starts_with("Error") || line.starts_with("错误"),
                "{line}"
            );
        }
    }
}

#[test]
fn flags_are_described_and_refused_in_chinese() {
    assert!(qipan("gomoku --help --lang zh", "").clean().out.contains("不显示欢迎语和棋盘"));
    assert!(qipan("match --lang zh --help", "").clean().out.contains("用法"));
    assert!(qipan("--lang=zh reversi --size 7", "").err.contains("棋盘大小"));
    assert!(qipan("--lang zh --nonsense", "").err.contains("无法识别"));
}

#[test]
fn strict_accepts_an_expected_error_in_chinese() {
    assert_eq!(
        qipan("reversi --lang zh --strict", "1a\n期望 错误\n3e\n期望 电脑走 3f\n").status,
        0
    );
}

#[test]
fn a_name_that_works_in_one_place_works_in_the_others() {
    assert_eq!(qipan("easy --play 双人", "3c"), qipan("easy --play both", "3c").clean());
    let english = qipan("match gomoku easy classic --games 2 --size 7", "").clean();
    assert_eq!(qipan("match 五子棋 简单 经典 --games 2 --size 7", ""), english);
    for pass in ["停着", "跳过", "弃权"] {
        let script = format!(
            "position o*..../....../o*..../....../o*..../...... white\n连走 1c {pass} 3c\n棋谱"
        );
        assert_eq!(qipan("reversi", script).clean().only("Record:"), "1c pass 3c pass");
    }
}
