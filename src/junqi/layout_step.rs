//! The layout step: before the first move, each side gets its layout from a person at a prompt,
//! a file, the computer or the peer.

use super::board::{self, Spacing};
use super::commands::{
    CONNECT, LAYOUT, LOAD_LAYOUT, SAVE_LAYOUT, SHUFFLE, START, SWAP, layout_path, require_offline,
    save_layout,
};
use super::layout::Layout;
use super::map::Map;
use super::menu::connect;
use super::moves::Move;
use super::options::read_layout_file;
use super::rules::Junqi;
use super::turns::hand_over_keyboard;
use super::variant::Variant;
use super::view::View;
use crate::basics::{BySide, Game, History, Humans, Level, Say, Side, did_you_mean, tr};
use crate::console::{
    BOARD, CommandResult, CommandSpec, EXPECT, EXPECT_NOT, HELP, LEVEL, LOAD, NEW, Next,
    ParsedLine, Prompt, QUIT, RULES, SAVE, Session, Stop, closest_command, help_page, typed_move,
};

/// The commands that the layout step runs itself, in the order that `help` lists them.
const OWN_COMMANDS: [CommandSpec; 8] =
    [SWAP, SHUFFLE, LAYOUT, SAVE_LAYOUT, LOAD_LAYOUT, CONNECT, START, BOARD];
/// The game's commands that work in the layout step too.
const GAME_COMMANDS: [CommandSpec; 8] = [NEW, LEVEL, LOAD, EXPECT, EXPECT_NOT, RULES, HELP, QUIT];

/// Gets this end's layouts and puts the new game in the session, unless the user wants something
/// else.
pub(super) fn get_layouts(session: &mut Session<Junqi>) -> Result<(), Stop> {
    let usual = BySide([Layout::standard(); 2]);
    let mut layouts = session.options.own.state.last_layouts.unwrap_or(usual);
    if let Some(peer) = session.peer.clone() {
        let connection_words = peer.borrow_mut().connect(session)?;
        return get_layout_for_peer(session, layouts[session.options.watched], connection_words);
    }

    // The news is kept back for the welcome, which follows this step.
    let news = std::mem::take(&mut session.news);
    for side in Junqi::SIDES {
        layouts[side] = get_layout(session, side, layouts[side], None)?;
        if session.next.is_some() {
            return Ok(());
        }
    }
    session.news = news;
    session.replace(History::new(Junqi::new(session.options.start.variant(), layouts)));
    Ok(())
}

/// In a network game this end sets up one side. The game is made once the peer is ready too.
fn get_layout_for_peer(
    session: &mut Session<Junqi>,
    mut offered: Layout,
    connection_words: Option<String>,
) -> Result<(), Stop> {
    let locale = session.locale();
    let side = session.options.watched;
    let peer_side = !side;
    if session.next.is_some() {
        return Ok(());
    }
    if session.options.own.given_layouts[peer_side].take().is_some() {
        session.say(tr!(
            locale,
            "--{peer_side} is not used: that side sets up its own pieces.",
            "--{peer_side} 不起作用：那一方由对方自己布阵。"
        ));
    }
    let state = &mut session.options.own.state;
    if std::mem::take(&mut state.is_dealt_by_seed[side]) && !session.console.seed_is_given {
        state.unfinished_layout = None;
        offered = Layout::random(&mut session.options.seed.dice_for_setup(side.index()));
        session.say(tr!(
            locale,
            "Your layout is shuffled anew, since the last game's seed would give it away.",
            "已重新随机布阵：凭上一局的随机种子可以算出原来的布局。"
        ));
    }

    let layout = get_layout(session, side, offered, connection_words)?;
    session.options.own.state.own_layout = Some(layout);
    if session.next.is_none() {
        let peer_side = peer_side.say(locale);
        session.say(tr!(locale, "Waiting for {peer_side}'s layout...", "等待{peer_side}布阵……"));
    }
    Ok(())
}

/// One side's layout: from a file, from a person or from the computer.
fn get_layout(
    session: &mut Session<Junqi>,
    side: Side,
    offered: Layout,
    connection_words: Option<String>,
) -> Result<Layout, Stop> {
    let given = session.options.own.given_layouts[side];
    if given.is_none() && session.options.humans.includes(side) {
        return arrange(session, side, offered, connection_words);
    }
    if let Some(words) = connection_words {
        session.say(words);
    }
    session.options.own.state.is_dealt_by_seed[side] = given.is_none() && session.peer.is_none();
    Ok(given.unwrap_or_else(|| computers_layout(session, side)))
}

/// `easy` takes the first random layout, and every other level one that guards its flag.
fn computers_layout(session: &Session<Junqi>, side: Side) -> Layout {
    let dice = &mut session.options.seed.dice_for_setup(side.index());
    if session.options.computer.level == Level::Easy {
        Layout::random(dice)
    } else {
        Layout::guarded(dice)
    }
}

/// Lets a person edit the `offered` layout until `start`, or until something else is to be played.
fn arrange(
    session: &mut Session<Junqi>,
    side: Side,
    offered: Layout,
    connection_words: Option<String>,
) -> Result<Layout, Stop> {
    if session.options.humans == Humans::Both && !session.options.own.open {
        hand_over_keyboard(session, side)?;
    }
    let layout = session.options.own.state.unfinished_layout.take().unwrap_or(offered);
    let mut editor = LayoutEditor { session, side, layout, shuffles: 0, is_done: false };
    editor.print_opening(connection_words, layout == offered);

    let prompt = editor.prompt();
    while !editor.is_done && editor.session.next.is_none() {
        let Some(line) = editor.ask(&prompt)? else { continue };
        if line.is(CONNECT) {
            editor.connect()?;
        } else if let Err(cause) = editor.run_command(&line) {
            editor.session.console.reject(&cause);
        }
    }
    Ok(editor.layout)
}

/// One person's turn at arranging the pieces.
struct LayoutEditor<'a> {
    session: &'a mut Session<Junqi>,
    side: Side,
    layout: Layout,
    shuffles: usize,
    is_done: bool,
}

// The commands.
impl LayoutEditor<'_> {
    /// `None` means that the peer has done something before a line was typed.
    fn ask(&mut self, prompt: &Prompt) -> Result<Option<ParsedLine>, Stop> {
        let Some(peer) = self.session.peer.clone() else {
            return self.session.console.ask(prompt).map(Some);
        };
        let board = self.variant().board;
        let line = peer.borrow_mut().ask_before_game(self.session, prompt)?;
        // A host that answers late may have the other board.
        if self.variant().board != board {
            self.set_layout(self.layout);
        }
        Ok(line)
    }

    fn run_command(&mut self, line: &ParsedLine) -> CommandResult {
        let argument = line.argument.as_str();
        let Some(command) = line.command else { return Err(self.not_a_command(line)) };
        if command == SWAP {
            self.swap(argument)?;
        } else if command == SHUFFLE {
            self.shuffle();
        } else if command == LAYOUT {
            self.layout_command(argument)?;
        } else if command == SAVE_LAYOUT {
            save_layout(self.session, self.layout, argument)?;
        } else if command == LOAD_LAYOUT {
            self.load(argument)?;
        } else if command == START {
            self.is_done = true;
        } else if command == BOARD {
            self.print_board();
        } else if command == HELP {
            self.print_help();
        } else if GAME_COMMANDS.contains(&command) {
            self.session.run_command(command, argument)?;
        } else {
            return Err(self.not_a_command(line));
        }
        Ok(())
    }

    fn swap(&mut self, squares: &str) -> CommandResult {
        let locale = self.session.locale();
        let Ok(Move { from, to }) = typed_move(self.session, squares) else {
            let text = locale.quote(squares);
            return Err(tr!(
                locale,
                "{text} is not two squares of the board",
                "{text}不是棋盘上的两个坐标"
            ));
        };
        let swapped = self.layout.swapped(self.variant().board, self.side, from, to);
        self.set_layout(swapped.map_err(|bad| bad.say(locale))?);
        Ok(())
    }

    fn shuffle(&mut self) {
        // A seed's layouts 0 and 1 are the computer's. After them the two sides take turns.
        self.shuffles += 1;
        let number = 2 * self.shuffles + self.side.index();
        self.set_layout(Layout::random(&mut self.session.options.seed.dice_for_setup(number)));
        self.note_origin(self.session.peer.is_none());
    }

    /// `layout save FILE`, `layout load FILE`, or `layout` and the 30 cells.
    fn layout_command(&mut self, argument: &str) -> CommandResult {
        let locale = self.session.locale();
        let Ok(rest) = ParsedLine::read(argument, &[SAVE, LOAD], locale) else {
            return Err(LAYOUT.needs_more(locale));
        };
        if rest.is(SAVE) {
            save_layout(self.session, self.layout, &rest.argument)
        } else if rest.is(LOAD) {
            self.load(&rest.argument)
        } else {
            self.set_layout(Layout::from_text(argument).map_err(|bad| bad.say(locale))?);
            self.note_origin(false);
            Ok(())
        }
    }

    fn load(&mut self, name: &str) -> CommandResult {
        self.set_layout(read_layout_file(&layout_path(name), self.session.locale())?);
        self.note_origin(false);
        Ok(())
    }

    /// Goes online, and starts the step again. The person keeps the layout, whichever side they get.
    fn connect(&mut self) -> Result<(), Stop> {
        if let Err(cause) = require_offline(self.session) {
            self.session.console.reject(&cause);
        } else if connect(self.session)? {
            let options = &mut self.session.options;
            options.own.given_layouts[options.watched] = None;
            let state = &mut options.own.state;
            state.unfinished_layout = Some(self.layout);
            state.is_dealt_by_seed[options.watched] = state.is_dealt_by_seed[self.side];
            self.session.next = Some(Next::NewGame);
        }
        Ok(())
    }

    fn note_origin(&mut self, is_dealt_by_seed: bool) {
        self.session.options.own.state.is_dealt_by_seed[self.side] = is_dealt_by_seed;
    }

    fn set_layout(&mut self, layout: Layout) {
        self.layout = layout;
        if !self.session.console.quiet {
            self.print_board();
        }
    }

    fn variant(&self) -> Variant {
        self.session.options.start.variant()
    }
}

// What the person is shown.
impl LayoutEditor<'_> {
    fn print_opening(&mut self, mut connection_words: Option<String>, is_unedited: bool) {
        let quiet = self.session.console.quiet;
        // The board and the lines under it fill a small window, so there nothing goes above it.
        if quiet || !self.session.console.at_terminal() {
            if let Some(words) = connection_words.take() {
                self.session.say(words);
            }
        }
        if quiet {
            return;
        }
        self.print_board();
        self.session.say(board::legend(self.spacing(), self.session.locale()));
        if let Some(words) = connection_words {
            self.session.say(words);
        }
        if is_unedited {
            self.say_where_the_layout_is_from();
        }
        self.session.say(self.instructions());
    }

    fn say_where_the_layout_is_from(&mut self) {
        let locale = self.session.locale();
        let options = &self.session.options;
        let is_against_a_person = self.session.peer.is_some() || options.humans == Humans::Both;
        let is_standard = self.layout == Layout::standard();
        if is_standard && is_against_a_person {
            self.session.say(tr!(
                locale,
                "The other player starts from this layout too, so change it.",
                "双方的默认布局是一样的，最好先改一改。"
            ));
        } else if is_against_a_person {
            self.session.say(tr!(
                locale,
                "This is your layout of the last game, so the other player may know it.",
                "这是你上一局的布局，对方可能还记得。"
            ));
        } else if !is_standard {
            self.session.say(tr!(
                locale,
                "This is your layout of the last game.",
                "这是你上一局的布局。"
            ));
        }
    }

    fn instructions(&self) -> String {
        let locale = self.session.locale();
        let map = Map::of(self.variant().board);
        let first = map.home(self.side, 0);
        let second = map.home(self.side, 1);
        tr!(
            locale,
            "Junqi. Arrange {}'s pieces: swap {first} {second}, shuffle, or help. Then type start.",
            "军棋。请{}布阵：可输入“交换 {first} {second}”“随机”“帮助”，摆好后输入“开始”。",
            self.side.say(locale)
        )
    }

    fn print_help(&mut self) {
        let locale = self.session.locale();
        self.session.say(help_page(&self.instructions(), &self.commands(), locale));
        self.session.say(tr!(
            locale,
            "The original's buttons: connect, save-layout, load-layout, start, new, quit.",
            "原版的按钮就是命令：联机、保存布阵、读取布阵、开始对战、重新开始、退出游戏。"
        ));
    }

    fn print_board(&mut self) {
        let view = View::of_layout(self.variant(), self.side, &self.layout);
        let paint = self.session.console.paint;
        self.session.say(board::draw(&view, &[], self.spacing(), self.session.locale(), paint));
    }

    fn spacing(&self) -> Spacing {
        Spacing::to_fit(self.variant().board, self.session.console.window())
    }

    fn prompt(&self) -> Prompt {
        let locale = self.session.locale();
        let mut prompt =
            Prompt::new(tr!(locale, "Layout, {}> ", "{}布阵> ", self.side.say(locale)));
        prompt.commands = self.commands();
        // The game's other commands are known too, so that none is taken for a mistyped one.
        for spec in self.session.program.commands.specs() {
            prompt.commands.push(spec.unlisted());
        }
        prompt
    }

    /// The commands that work in this step. Those of the game have the game's lines of help.
    fn commands(&self) -> Vec<CommandSpec> {
        let mut specs = OWN_COMMANDS.to_vec();
        for spec in self.session.program.commands.specs() {
            if GAME_COMMANDS.contains(&spec) {
                specs.push(spec);
            }
        }
        specs
    }

    fn not_a_command(&self, line: &ParsedLine) -> String {
        let locale = self.session.locale();
        let advice = match closest_command(&line.text, &self.commands()) {
            Some(name) if line.command.is_none() => did_you_mean(name, locale),
            _ => tr!(
                locale,
                "start begins the game, and help lists the rest",
                "输入“开始”开局，输入“帮助”查看其他命令"
            ),
        };
        let text = locale.quote(&line.text);
        tr!(
            locale,
            "{text} is not a command of the layout step; {advice}",
            "布阵阶段不能使用{text}；{advice}"
        )
    }
}
