//! The prompt at which a person arranges a layout, and its commands.

use super::board::{self, Spacing};
use super::layout::Layout;
use super::map::Map;
use super::moves::Move;
use super::network::meeting::{follow_peer_out, peer_has_gone};
use super::options::read_layout;
use super::rules::Junqi;
use super::turns::hand_over;
use super::view::View;
use crate::basics::{Humans, Locale, Say, Side, did_you_mean, phrase, tr};
use crate::console::{
    BOARD, CommandResult, CommandSpec, Commands, EXPECT, HELP, LEVEL, LOAD, NO, ParsedLine, Prompt,
    QUIT, RULES, SAVE, Session, Stop, Takes, closest_command, help_page, typed_move, typed_path,
};
use crate::system::file::write_file;
use crate::system::text::file_name;

/// The game's own commands that work in this step too.
const BORROWED: [CommandSpec; 6] = [LEVEL, LOAD, EXPECT, RULES, HELP, QUIT];

/// One person's turn at arranging.
struct Arranging<'a> {
    session: &'a mut Session<Junqi>,
    side: Side,
    layout: Layout,
    shuffles: usize,
    done: bool,
}

fn commands<'a>() -> Commands<Arranging<'a>> {
    Commands(vec![
        CommandSpec::new(&["swap"], &["交换"])
            .takes(Takes::Words, phrase!("A B", "坐标 坐标"))
            .help(phrase!("exchange two of your pieces", "对调自己的两枚棋子"))
            .does(swap),
        CommandSpec::new(&["shuffle"], &["随机", "打乱"])
            .help(phrase!("take a random layout", "随机换一个布局"))
            .does(shuffle),
        LAYOUT.does(layout_command),
        CommandSpec::new(&["start"], &["开始"])
            .help(phrase!("keep this layout and play", "就用这个布局，开始下棋"))
            .does(|step, _| {
                step.done = true;
                Ok(())
            }),
        BOARD.does(|step, _| {
            step.print_board();
            Ok(())
        }),
    ])
}

const LAYOUT: CommandSpec = CommandSpec::new(&["layout"], &["布局", "布阵"])
    .takes(Takes::File, phrase!("save|load FILE", "保存|读取 文件"))
    .help(phrase!(
        "write or read a layout; layout ROWS types one in",
        "保存或读取布局；也可直接写出 30 个位置"
    ));

pub(super) fn layout_commands() -> Vec<CommandSpec> {
    commands().specs()
}

/// Lets a person edit `layout` until `start`, or until something else is to be played.
pub(super) fn arrange(
    session: &mut Session<Junqi>,
    side: Side,
    layout: Layout,
) -> Result<Layout, Stop> {
    let (locale, options) = (session.locale(), session.options.clone());
    if options.humans == Humans::Both && !options.own.open {
        hand_over(session, side)?;
    }
    let mut step = Arranging { session, side, layout, shuffles: 0, done: false };
    if !step.session.console.quiet {
        step.print_board();
        step.session.say(board::legend(step.spacing(), locale));
        let has_rival = options.own.peer.is_some() || options.humans == Humans::Both;
        if let Some(origin) = origin(layout, has_rival, locale) {
            step.session.say(origin);
        }
        step.session.say(step.introduction(locale));
    }
    let mut prompt = Prompt::new(tr!(locale, "Layout, {}> ", "{}布阵> ", side.say(locale)));
    prompt.commands = step.verbs();
    // The game's other commands are known too, so that none is taken for a mistyped one.
    for spec in step.session.program.commands.specs() {
        prompt.commands.push(spec.unlisted());
    }
    while !step.done && step.session.next.is_none() {
        let request = step.session.console.ask(&prompt)?;
        // After the notice that the peer has gone, Enter stands for `n`. Any other line is obeyed.
        let has_gone = peer_has_gone(step.session);
        if !(has_gone && request.is(NO)) {
            step.obey(&request).unwrap_or_else(|cause| step.session.console.reject(&cause));
        }
        if has_gone {
            follow_peer_out(step.session)?;
        }
    }
    Ok(step.layout)
}

/// What a person should know of the layout that is offered. A rival is another person.
fn origin(layout: Layout, has_rival: bool, locale: Locale) -> Option<String> {
    Some(match (layout == Layout::standard(), has_rival) {
        (true, false) => return None,
        (true, true) => tr!(
            locale,
            "The other player starts from this layout too, so change it.",
            "双方的默认布局是一样的，最好先改一改。"
        ),
        (false, false) => {
            tr!(locale, "This is your layout of the last game.", "这是你上一局的布局。")
        }
        (false, true) => tr!(
            locale,
            "This is your layout of the last game, so the other player may know it.",
            "这是你上一局的布局，对方可能还记得。"
        ),
    })
}

impl Arranging<'_> {
    fn verbs(&self) -> Vec<CommandSpec> {
        let of_the_game = self.session.program.commands.specs().into_iter();
        let borrowed = of_the_game.filter(|verb| BORROWED.contains(verb));
        layout_commands().into_iter().chain(borrowed).collect()
    }

    fn obey(&mut self, request: &ParsedLine) -> CommandResult {
        let locale = self.session.locale();
        if let Some(spec) = request.command {
            if let Some(command) = commands().find(spec) {
                return command.run(self, &request.argument);
            } else if spec == HELP {
                self.session.say(help_page(&self.introduction(locale), &self.verbs(), locale));
                return Ok(());
            } else if BORROWED.contains(&spec) {
                return self.session.run_command(spec, &request.argument);
            }
        }
        let closest = closest_command(&request.text, &self.verbs());
        let advice = match closest.filter(|_| request.command.is_none()) {
            Some(name) => did_you_mean(name, locale),
            None => tr!(
                locale,
                "start begins the game, and help lists the rest",
                "输入“开始”开局，输入“帮助”查看其他命令"
            ),
        };
        Err(tr!(
            locale,
            "{} is not a command of the layout step; {advice}",
            "布阵阶段不能使用{}；{advice}",
            locale.quote(&request.text)
        ))
    }

    fn introduction(&self, locale: Locale) -> String {
        let map = Map::of(self.session.options.start.variant().board);
        let [a, b] = [0, 1].map(|cell| map.home(self.side, cell));
        tr!(
            locale,
            "Junqi. Arrange {}'s pieces: swap {a} {b}, shuffle, or help. Then type start.",
            "军棋。请{}布阵：可输入“交换 {a} {b}”“随机”“帮助”，摆好后输入“开始”。",
            self.side.say(locale)
        )
    }

    fn change(&mut self, layout: Layout) {
        self.layout = layout;
        if !self.session.console.quiet {
            self.print_board();
        }
    }

    fn print_board(&mut self) {
        let view = View::of_layout(self.session.options.start.variant(), self.side, &self.layout);
        let (locale, paint) = (self.session.locale(), self.session.console.paint);
        self.session.say(board::draw(&view, &[], self.spacing(), locale, paint));
    }

    fn spacing(&self) -> Spacing {
        Spacing::to_fit(self.session.options.start.variant().board, self.session.console.window())
    }
}

fn swap(step: &mut Arranging, squares: &str) -> CommandResult {
    let (locale, kind) = (step.session.locale(), step.session.options.start.variant().board);
    let Move { from, to } = typed_move(step.session, squares).map_err(|_| {
        tr!(
            locale,
            "{} is not two squares of the board",
            "{}不是棋盘上的两个坐标",
            locale.quote(squares)
        )
    })?;
    let swapped = step.layout.swapped(kind, step.side, from, to);
    step.change(swapped.map_err(|bad| bad.say(locale))?);
    Ok(())
}

fn shuffle(step: &mut Arranging, _: &str) -> CommandResult {
    // The first two layouts of a seed are the computer's.
    step.shuffles += 1;
    let mut dice = step.session.options.seed.dice_for_setup(2 * step.shuffles + step.side.index());
    step.change(Layout::random(&mut dice));
    Ok(())
}

/// `layout save FILE`, `layout load FILE`, or `layout` and the 30 cells.
fn layout_command(step: &mut Arranging, argument: &str) -> CommandResult {
    let locale = step.session.locale();
    let request =
        ParsedLine::read(argument, &[SAVE, LOAD], locale).map_err(|_| LAYOUT.needs_more(locale))?;
    let path = typed_path(&request.argument);
    match request.command.map(|command| command.english_name()) {
        Some("load") => step.change(read_layout(&path, locale)?),
        Some("save") if step.session.console.may_replace(&[&path]) => {
            let bytes = step.layout.to_bytes(&path);
            if path.is_file() && read_layout(&path, locale).is_err() {
                step.session.console.keep_old_file(&path, &bytes)?;
            }
            write_file(&path, &bytes, locale)?;
            let name = file_name(&path);
            step.session.say(tr!(locale, "Saved the layout in {name}", "布局已保存到 {name}"));
        }
        Some("save") => {}
        _ => step.change(Layout::from_text(argument).map_err(|bad| bad.say(locale))?),
    }
    Ok(())
}
