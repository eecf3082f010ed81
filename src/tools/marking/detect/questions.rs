//! Reading a menu or a question, to guess which answers lead to a game.
//!
//! The words only decide the order in which answers are tried. Whether an answer was right is shown
//! by the screen that follows it.

use super::menu_items::{
    MOST_KEYS_IN_LINE, MenuItem, ascii_words, has_words, items_in_line, menu_items,
};
use crate::tools::marking::drive::{QuestionTime, SideQuestion};
use crate::tools::marking::screen::Page;

// Words are looked for in lower case, in text whose blanks and dashes have been removed.
const MOVE_WORDS: &[&str] =
    &["move", "coordinate", "position", "place", "坐标", "座標", "落子", "位置", "下棋", "移动"];
/// These ask for a move too, unless they ask for a size or a length.
const LINE_WORDS: &[&str] = &["row", "column", "行号", "行列"];
const PAUSE_WORDS: &[&str] = &[
    "pressenter",
    "hitenter",
    "enterto",
    "'enter'",
    "<enter>",
    "[enter]",
    "anykey",
    "continu",
    "回车",
    "任意键",
    "按enter",
];
const NAME_WORDS: &[&str] = &[
    "name",
    "nombre",
    "nome",
    "nomdu",
    "votrenom",
    "이름",
    "名前",
    "姓名",
    "名字",
    "昵称",
    "名称",
    "用户名",
];
const SIZE_WORDS: &[&str] = &[
    "size",
    "dimension",
    "rows",
    "columns",
    "width",
    "height",
    "taille",
    "tamanho",
    "tamaño",
    "サイズ",
    "大小",
    "尺寸",
    "维度",
    "规格",
    "边长",
    "行数",
    "列数",
    "宽度",
    "高度",
];
/// A question about one of these is best answered with no.
const EXTRA_WORDS: &[&str] = &[
    "rules",
    "instruction",
    "help",
    "load",
    "saved",
    "hint",
    "timer",
    "禁手",
    "计时",
    "规则",
    "说明",
    "帮助",
    "读取",
    "存档",
    "提示",
    "音乐",
];
const COMPUTER_WORDS: &[&str] = &["computer", "电脑", "计算机"];
/// A question with one of these asks whether to play against the computer.
const AGAINST_COMPUTER_WORDS: &[&str] = &[
    "against",
    "withthecomputer",
    "withai",
    "vsai",
    "contre",
    "人机",
    "theai",
    "anai",
    "arobot",
    "与电脑",
    "和电脑",
];
const PLAYER_COUNT_WORDS: &[&str] = &[
    "howmanyplayers",
    "howmanyhuman",
    "numberofplayers",
    "numberofhuman",
    "人数",
    "几个人",
    "几人",
];
/// A question with one of these asks how many stones win.
const LINE_LENGTH_WORDS: &[&str] =
    &["towin", "consecutive", "inarow", "winlength", "wincount", "几子", "连子数", "获胜所需"];
const SYMBOL_WORDS: &[&str] = &["symbol", "符号"];

// The items of a menu, from the best to the worst.
const TWO_PEOPLE_WORDS: &[&str] = &[
    "humanvshuman",
    "humanvs.human",
    "humanagainsthuman",
    "playervsplayer",
    "playervs.player",
    "pvp",
    "twoplay",
    "2player",
    "withplayer",
    "personvsperson",
    "twopeople",
    "multiplayer",
    "doubleplay",
    "twohuman",
    "withothers",
    "anotherp",
    "anotherhuman",
    "humanhuman",
    "manvsman",
    "uservsuser",
    "player1vsplayer2",
    "1v1",
    "p2p",
    "玩家与玩家",
    "2人",
    "好友",
    "friend",
    "人人",
    "双人",
    "两人",
    "二人",
    "人与人",
    "人对人",
    "玩家对战",
    "玩家比赛",
    "玩家对玩家",
    "玩家vs玩家",
    "人vs人",
    "对抗",
    "雙人",
];
/// An item that says no more than this makes one side a person.
const PERSON_WORDS: &[&str] = &["human", "person", "人类", "玩家"];
const EASY_WORDS: &[&str] = &[
    "easy", "beginner", "random", "simple", "novice", "简单", "簡單", "初级", "容易", "入门",
    "随机", "新手",
];
const START_WORDS: &[&str] = &[
    "start",
    "play",
    "new",
    "first",
    "human",
    "black",
    "nextmove",
    "makeamove",
    "落子",
    "开始",
    "開始",
    "新游戏",
    "对战",
    "对弈",
    "人机",
    "先",
    "黑",
];
const DEAD_END_WORDS: &[&str] = &[
    "exit",
    "quit",
    "help",
    "rules",
    "about",
    "load",
    "replay",
    "undo",
    "takeback",
    "悔棋",
    "setting",
    "history",
    "online",
    "network",
    "computervscomputer",
    "aivsai",
    "电脑vs电脑",
    "退出",
    "结束",
    "結束",
    "离开",
    "返回",
    "帮助",
    "规则",
    "说明",
    "关于",
    "读取",
    "复盘",
    "历史",
    "设置",
    "排行",
    "联机",
    "网络",
    "机机",
];
const NO_WORDS: &[&str] = &["no", "否", "不", "关闭"];

// The questions that may come with each move.
const COLOUR_WORDS: &[&str] =
    &["color", "colour", "whichplayer", "whose", "颜色", "顏色", "哪方", "哪一方"];
const BOTH_COLOURS: [[&str; 2]; 2] = [["black", "white"], ["黑", "白"]];
const CONFIRMING_WORDS: &[&str] = &["confirm", "sure", "correct", "确认", "确定", "確認", "確定"];
const YES_WORDS: &[&str] = &["yes", "confirm", "是", "确", "確"];
/// What is confirmed in these words is no move.
const LEAVING_WORDS: &[&str] = &["quit", "exit", "undo", "resign", "退出", "悔棋", "认输"];

// The commands of a program that is a command shell.
const MOVE_COMMANDS: [&str; 6] = ["play", "put", "move", "place", "set", "drop"];
pub(super) const COMPUTER_COMMANDS: [&str; 4] = ["cont", "genmove", "go", "next"];

const REFUSAL_WORDS: &[&str] =
    &["invalid", "tryagain", "error", "wrong", "错误", "无效", "有误", "非法", "重新输入"];

const PLAYER_NAMES: [&str; 2] = ["Ann", "Bob"];
/// What gets past most screens whose words say nothing.
const USUAL_ANSWERS: [&str; 5] = ["", "1", "y", "2", "0"];
const UNUSUAL_ANSWERS: [&str; 6] = ["Y", "n", "yes", "start", "black", "X"];
/// Under a board, only this many lines at the end of the page are read, unless a menu is longer.
const LINES_UNDER_BOARD: usize = 3;

/// What a screen seems to ask.
pub(super) struct ScreenQuestion {
    /// The lines to try, with the likeliest first.
    pub answers: Vec<String>,
    /// The screen plainly asks for something other than a move.
    pub is_plain: bool,
    /// The screen asks for a name, a size or Enter, so the first answer is by far the likeliest.
    pub has_plain_answer: bool,
    pub is_for_move: bool,
    /// The same words may come twice running, as when each player is asked for a name.
    pub may_repeat: bool,
    pub is_menu: bool,
}

/// The lines of a page that are not blank, less the echo of the line that was `typed` before it.
pub(super) fn printed_lines(page: &Page, typed: Option<&String>) -> Vec<String> {
    let mut lines: Vec<String> = page.text().map(|line| line.trim().to_owned()).collect();
    if typed.is_some_and(|typed| lines.first().is_some_and(|first| first.ends_with(typed))) {
        lines.remove(0);
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// Whether these few lines say that the last answer was not accepted.
pub(super) fn is_refusal(lines: &[String]) -> bool {
    lines.len() <= 2 && mentions(&lines.concat(), REFUSAL_WORDS)
}

pub(super) fn asks_for_move(prompt: &str) -> bool {
    mentions(prompt, MOVE_WORDS)
        || (mentions(prompt, LINE_WORDS)
            && !mentions(prompt, &[SIZE_WORDS, LINE_LENGTH_WORDS].concat()))
}

/// The keys of the two colours, if a prompt asks which of them is to move.
pub(super) fn colour_answers(prompt: &str) -> Option<[String; 2]> {
    let names_both = BOTH_COLOURS
        .iter()
        .any(|&[black, white]| mentions(prompt, &[black]) && mentions(prompt, &[white]));
    if !names_both && !mentions(prompt, COLOUR_WORDS) {
        return None;
    }
    match items_in_line(prompt).as_slice() {
        [first, second, ..] => Some([first.key.clone(), second.key.clone()]),
        _ => None,
    }
}

/// The question that a prompt asks about a square that has just been typed, if it asks one.
pub(super) fn question_within_move(prompt: &str) -> Option<SideQuestion> {
    if mentions(prompt, CONFIRMING_WORDS) && !mentions(prompt, LEAVING_WORDS) {
        let items = items_in_line(prompt);
        let is_y = |item: &&MenuItem| ["y", "yes"].contains(&item.key.to_lowercase().as_str());
        let says_yes =
            |item: &&MenuItem| mentions(&item.words, YES_WORDS) && !mentions(&item.words, NO_WORDS);
        let yes = items.iter().find(is_y).or(items.iter().rfind(says_yes))?;
        return Some(SideQuestion::new(prompt, [&yes.key, &yes.key], QuestionTime::AfterSquare));
    }
    let [first, second] = colour_answers(prompt)?;
    Some(SideQuestion::new(prompt, [&first, &second], QuestionTime::AfterSquare))
}

/// The commands that may have to come before a square. Those that the pages use come first.
pub(super) fn move_commands(pages: &[Page]) -> Vec<&'static str> {
    let mut words = Vec::new();
    for line in pages.iter().flat_map(Page::text) {
        words.extend(ascii_words(&line).into_iter().map(|word| line[word].to_owned()));
    }
    let mut commands = Vec::from(MOVE_COMMANDS);
    commands.sort_by_key(|&command| !words.iter().any(|word| word == command));
    commands
}

/// Whether a page speaks of the centre of the board.
pub(super) fn names_centre(page: &Page) -> bool {
    page.text().any(|line| mentions(&line, &["天元", "thecenter", "thecentre"]))
}

/// The example with which a message ends: `3e` in "Type a square, such as 3e."
pub(super) fn example_in(message: &str) -> Option<&str> {
    for introduction in ["such as", "e.g.", "example", "like", "如"] {
        if let Some((_, example)) = message.split_once(introduction) {
            return Some(example.trim_matches(|c: char| !c.is_ascii_alphanumeric()));
        }
    }
    None
}

/// Reads the question that ends some `lines`. `size` is the size of board to ask for, and `earlier`
/// are the answers given so far.
pub(super) fn read_question(
    lines: &[String],
    has_board: bool,
    size: u8,
    earlier: &[String],
) -> ScreenQuestion {
    let prompt = lines.last().map_or("", String::as_str);
    // The numbers in `Row (1-8):` and `Such as 3 5:` have no words of their own.
    let mut choices = items_in_line(prompt);
    choices.retain(|item| item.key.contains(char::is_alphabetic) || has_words(&item.words));
    choices.retain(|item| !PLAYER_NAMES.contains(&item.key.as_str()));
    let prompt_has_choices = choices.len() > 1;
    // If the prompt offers choices, what looked like a board may be the box round a menu.
    let mut first_line = 0;
    if has_board && !prompt_has_choices {
        first_line = lines.len().saturating_sub(LINES_UNDER_BOARD);
        while first_line > 0 && is_numbered_item(&lines[first_line - 1]) {
            first_line -= 1;
        }
    }
    let mut items = menu_items(&lines[first_line..]);
    let starts_game = |item: &MenuItem| mentions(&item.words, &[START_WORDS, EASY_WORDS].concat());
    let is_menu = items.len() > 1 && items.iter().any(starts_game);

    let mut answers = Vec::new();
    let mut may_repeat = false;
    if mentions(prompt, NAME_WORDS) && !prompt_has_choices {
        let has_first_name = earlier.iter().any(|line| line == PLAYER_NAMES[0]);
        answers.push(PLAYER_NAMES[usize::from(has_first_name)].to_owned());
        may_repeat = true;
    } else if mentions(prompt, PAUSE_WORDS) && !prompt_has_choices {
        answers.push(String::new());
        may_repeat = true;
    } else if mentions(prompt, LINE_LENGTH_WORDS) && !prompt_has_choices && !asks_for_move(prompt) {
        answers.push("5".to_owned());
    } else if mentions(prompt, SYMBOL_WORDS) && !prompt_has_choices && !asks_for_move(prompt) {
        let has_first_symbol = earlier.iter().any(|line| line == "X");
        answers.push(if has_first_symbol { "O" } else { "X" }.to_owned());
        may_repeat = true;
    } else if mentions(prompt, SIZE_WORDS)
        || (!has_board && is_range_of_sizes(prompt) && !asks_for_move(prompt))
    {
        let size = range_in(prompt).map_or(size, |(least, most)| size.clamp(least, most));
        answers.extend([size.to_string(), format!("{size} {size}")]);
    } else if mentions(prompt, PLAYER_COUNT_WORDS) {
        answers.push("2".to_owned());
    }
    let offers = |key: &str| choices.iter().any(|item| item.key.eq_ignore_ascii_case(key));
    let is_for_move = asks_for_move(prompt) && !(offers("y") && offers("n"));
    let is_plain = !is_for_move && (!answers.is_empty() || is_menu || prompt_has_choices);

    let has_plain_answer = !answers.is_empty();
    let is_about_extra =
        mentions(prompt, &[EXTRA_WORDS, COMPUTER_WORDS, AGAINST_COMPUTER_WORDS].concat());
    items.sort_by_key(|item| item_rank(item, is_about_extra, size));
    // In "Computer plays (B/W)", White lets the person start.
    if mentions(prompt, COMPUTER_WORDS) {
        items.sort_by_key(|item| !["W", "w", "O", "o"].contains(&item.key.as_str()));
    }
    let mut dead_ends = Vec::new();
    for item in &items {
        if item_rank(item, is_about_extra, size) == ItemRank::DeadEnd {
            dead_ends.push(item.key.clone());
            continue;
        }
        answers.push(item.key.clone());
        // A program may show `X` and want `x`.
        if item.key.contains(char::is_uppercase) {
            answers.push(item.key.to_lowercase());
        }
    }
    let mut usual_answers = Vec::from(USUAL_ANSWERS.map(str::to_owned));
    usual_answers.push(size.to_string());
    if !has_board {
        usual_answers.extend(last_resorts(lines));
    }
    for usual in usual_answers {
        if !answers.contains(&usual) && !dead_ends.contains(&usual) {
            answers.push(usual);
        }
    }
    answers.extend(dead_ends);
    ScreenQuestion { answers, is_plain, has_plain_answer, is_for_move, may_repeat, is_menu }
}

/// Whether a line starts like `2) Play` or `2.人机`, as no row of a board does.
fn is_numbered_item(line: &str) -> bool {
    let Some(rest) = line.strip_prefix(|c: char| c.is_ascii_digit()) else { return false };
    let Some(words) = rest.strip_prefix(['.', ')', '、', ':']) else { return false };
    let letters = words.trim_start().chars().take_while(|c| c.is_alphabetic()).count();
    letters >= 2
}

/// Answers for a screen whose keys were not recognised: the lone letters on it, and some words.
fn last_resorts(lines: &[String]) -> Vec<String> {
    let mut answers = Vec::new();
    for line in lines.iter().rev() {
        for word in ascii_words(line) {
            let word = line[word].to_owned();
            if word.len() == 1 && !answers.contains(&word) && answers.len() < MOST_KEYS_IN_LINE {
                answers.push(word);
            }
        }
    }
    answers.extend(UNUSUAL_ANSWERS.map(str::to_owned));
    answers
}

/// How well a menu's item suits the marker. The best comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ItemRank {
    /// With two people the marker makes every move, and so can check the most.
    Best,
    /// The weakest computer answers soonest, and lets the marker build the most shapes.
    Easy,
    Starts,
    Unknown,
    DeadEnd,
}

fn item_rank(item: &MenuItem, is_about_extra: bool, size: u8) -> ItemRank {
    let says_no = item.key.eq_ignore_ascii_case("n") || mentions(&item.words, NO_WORDS);
    let has_size = mentions(&item.words, &[&format!("{size}x{size}"), &format!("{size}*{size}")]);
    let words = item.words.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is_person = PERSON_WORDS.contains(&words.as_str());
    if (is_about_extra && says_no)
        || has_size
        || is_person
        || mentions(&item.words, TWO_PEOPLE_WORDS)
    {
        ItemRank::Best
    } else if mentions(&item.words, DEAD_END_WORDS) {
        ItemRank::DeadEnd
    } else if item.key == size.to_string() {
        ItemRank::Best
    } else if mentions(&item.words, EASY_WORDS) {
        ItemRank::Easy
    } else if mentions(&item.words, START_WORDS) {
        ItemRank::Starts
    } else {
        ItemRank::Unknown
    }
}

fn mentions(text: &str, words: &[&str]) -> bool {
    let text = text.to_lowercase().replace(|c: char| c.is_whitespace() || c == '-' || c == '—', "");
    words.iter().any(|word| text.contains(word))
}

/// Whether a prompt gives a range that starts too high for a menu's keys or a board's rows.
fn is_range_of_sizes(prompt: &str) -> bool {
    range_in(prompt).is_some_and(|(least, most)| least >= 3 && most >= 8)
}

/// The least and the greatest answer that a prompt allows, as in `(5-12)`.
fn range_in(prompt: &str) -> Option<(u8, u8)> {
    let mut numbers = Vec::new();
    for word in prompt.split(|c: char| !c.is_ascii_digit()) {
        if let Ok(number) = word.parse::<u8>() {
            numbers.push(number);
        }
    }
    match numbers[..] {
        [least, most, ..] if least < most && most > 4 => Some((least, most)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(screen: &str) -> ScreenQuestion {
        let lines: Vec<String> = screen.lines().map(str::to_owned).collect();
        read_question(&lines, false, 15, &[])
    }

    #[test]
    fn the_words_of_a_screen_give_its_likeliest_answer() {
        for (screen, answer) in [
            ("1. Help\n2. Quit\n3. New game\nChoose:", "3"),
            ("║ 1.人机对战  2.双 人 对 战 ║\n请输入1或2：", "2"),
            ("退出请按1，开始请按2，请选择：", "2"),
            ("1.人-机对战(随机)\n2.人-人对战", "2"),
            ("0: Human\n1: Easy AI\nWho plays White?", "0"),
            ("[a] Rules  [b] Start", "b"),
            ("是否使用禁手 (1-是, 0-否):", "0"),
            ("Do you want instructions? (Y/N)", "N"),
            ("Ready? (y/n)", "y"),
            ("1) Take back a move\n2) Enter next move\nChoice:", "2"),
            ("Press Q to leave, B to start.", "B"),
            ("A: Human vs. Computer\nB: Human vs. Human\nChoice:", "B"),
            ("Type \"solo\" to play alone.\nType \"two players\" to play.", "two players"),
            ("1. Play a hard game\n2. Play an easy game", "2"),
            ("Play against the computer? (y/n)", "n"),
            ("How many players?", "2"),
            ("Press 1 for one player\nPress 2 for 2 players", "2"),
            ("For a human type H or else type C\nHere:", "H"),
            ("Shall the AI move for you? (y/n)", "n"),
            ("Is White a computer? (Y/N)", "N"),
            ("Is the first player an AI? (y/N):", "N"),
            ("How many stones in a row win?", "5"),
            ("Choose a symbol:", "X"),
            ("你要用X还是O？", "X"),
            ("¿Quieres ser X u O?", "X"),
            ("2 ┠┼┼┨\n1 ┗┷┷┛\n模式：人机(输入2)/人人(输入1)", "1"),
            ("The computer takes (B/W):", "W"),
            ("Computer plays (B/W):", "W"),
            ("Name of player 1:", "Ann"),
            ("Start the game? yes/no", "yes"),
            ("人机模式：\n输入AI\n双人模式：\n输入WAR", "WAR"),
            ("1. Play on 9x9\n2. Play on 15x15", "2"),
            ("请输入棋盘大小：", "15"),
            ("Board size (5-12):", "12"),
            ("Goban (4 < n < 20):", "15"),
            ("1. Black starts.\n2. Five win.\nPress Enter to begin", ""),
        ] {
            let question = question(screen);
            assert_eq!(question.answers[0], answer, "{screen}");
            assert!(question.is_plain, "{screen}");
        }
    }

    #[test]
    fn a_long_menu_under_a_board_is_read_whole() {
        let screen =
            "9 . . .\n1) Two players\n2) Play black\n3) Play white\n4) Demo\n5) Quit\nChoice:";
        let lines: Vec<String> = screen.lines().map(str::to_owned).collect();
        assert_eq!(read_question(&lines, true, 15, &[]).answers[0], "1");
    }

    #[test]
    fn a_capital_is_tried_in_lower_case_too() {
        assert_eq!(question("Do you want X or O?").answers[..2], ["X", "x"]);
    }

    #[test]
    fn a_prompt_for_a_move_is_no_plain_question() {
        for prompt in [
            "Your move, such as 3 5, then press Enter:",
            "请输入坐标后按回车",
            "Black>",
            "Black (e.g., 0 1):",
            "X (1-8):",
            "\"Ann\" (X), what now?",
            "Player 1: 2\nPlayer 2: 2\nPlayer 1 :",
        ] {
            assert!(!question(prompt).is_plain, "{prompt}");
        }
    }
}
