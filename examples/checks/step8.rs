//! The check of step 8's exercise.

use qipan::run_script;

#[path = "../answers/step8.rs"]
mod answer;

fn check(script: &str) {
    assert!(script.contains("xxx.xx"), "set up xxx.xx with position (用 position 摆出 xxx.xx)");
    if let Err(failure) = run_script(script) {
        panic!("the script must pass (脚本应当通过): {failure}");
    }
    // A test must catch the fault that it is for. A random mover seldom blocks.
    let mut caught = false;
    for seed in 1..=5 {
        let random_mover = format!("# qipan gomoku --level easy --seed {seed}");
        let changed_script = script.replacen("# qipan gomoku", &random_mover, 1);
        if run_script(&changed_script).is_err() {
            caught = true;
        }
    }
    assert!(caught, "it must fail if the computer does not block (电脑不堵时脚本应当失败)");
}

#[test]
#[ignore = "fails until the exercise is done"]
fn exercise() {
    check(crate::MY_SCRIPT);
}

#[test]
fn worked_answer() {
    check(answer::MY_SCRIPT);
}
