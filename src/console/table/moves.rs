//! The commands that enter moves and positions, and why they are refused.

use super::{Obeyed, Seat, Table};
use crate::BadSquare;
use crate::console::command::{nearest, read_side};
use crate::console::games::{Playable, Scene};
use crate::console::words::{Say, did_you_mean, game_over, not_your_turn, off_board, quote, tr};
use crate::history::History;
use crate::notation::plain;
use crate::settings::{Program, Typed};
use crate::sitting::Sitting;

impl<G: Playable> Table<'_, '_, G> {
    /// A line that is no command should be a move.
    pub(super) fn type_move(&mut self, text: &str) -> Obeyed {
        let voice = self.console.voice;
        let chosen = match G::read_move(text, voice.numbering) {
            Err(BadSquare::Unreadable) => return Err(self.not_understood(text)),
            chosen => {
                self.require_my_turn().and(chosen.map_err(|bad| self.bad_square(text, bad)))?
            }
        };
        let side = self.game.history.now().turn();
        self.game
            .enter(chosen)
            .map_err(|illegal| self.game.history.now().refusal(&illegal, voice))?;
        self.moved(side, chosen);
        Ok(())
    }

    pub(super) fn read_move(&self, text: &str) -> Result<G::Move, String> {
        G::read_move(text, self.console.voice.numbering).map_err(|bad| self.bad_square(text, bad))
    }

    /// Forced passes are made without waiting, so a typed one only confirms that there was one.
    pub(super) fn pass(&mut self) -> Obeyed {
        if self.game.accept_pass() { Ok(()) } else { Err(self.no_pass(&self.game)) }
    }

    /// `play MOVES` makes them all on a copy, so that a bad one leaves the game as it was.
    pub(super) fn play_moves(&mut self, text: &str) -> Obeyed {
        let voice = self.console.voice;
        self.require_no_peer()?;
        if G::keeps_secrets(&self.scene()) && self.game.settings.typed != Typed::Both {
            return Err(tr!(
                voice,
                "play would move the computer's hidden pieces; it needs --open or --play both",
                "“连走”会移动电脑的暗棋；请使用 --open 或 --play both"
            ));
        }
        let mut copy = self.game.clone();
        let mut news = Vec::new();
        for (number, turn) in self.read_turns(text)?.into_iter().enumerate() {
            let made = match turn {
                _ if copy.history.resigned.is_some() => Err(game_over(voice)),
                Some(chosen) => copy
                    .enter(chosen)
                    .map_err(|illegal| copy.history.now().refusal(&illegal, voice)),
                None if copy.accept_pass() => continue,
                None => Err(self.no_pass(&copy)),
            };
            made.map_err(|cause| {
                tr!(
                    voice,
                    "nothing was played; move {} of the list: {cause}",
                    "一步也没有走；所列第 {} 步：{cause}",
                    number + 1
                )
            })?;
            news.extend(Scene { history: &copy.history, ..self.scene() }.consequences());
        }
        if copy.history.moves().len() > self.game.history.moves().len() {
            self.choices.split_off(&self.game.history.moves().len());
            self.changed = true;
        }
        self.game = copy;
        self.report(news);
        Ok(())
    }

    /// Reads a list of moves, with `None` for each `pass` among them.
    fn read_turns(&self, text: &str) -> Result<Vec<Option<G::Move>>, String> {
        let mut turns = Vec::new();
        for between_passes in plain(text).replace("停着", "pass").split("pass") {
            let moves = G::read_moves(between_passes, self.console.voice.numbering);
            turns.extend(
                moves
                    .map_err(|bad| self.bad_list(between_passes.trim(), bad))?
                    .into_iter()
                    .map(Some),
            );
            turns.push(None);
        }
        turns.pop();
        if turns.is_empty() { Err(self.bad_list(text, BadSquare::Unreadable)) } else { Ok(turns) }
    }

    pub(super) fn list_moves(&mut self, argument: &str) -> Obeyed {
        let voice = self.console.voice;
        let now = self.game.history.now();
        let moves = match self.seat_to_move() {
            None => Vec::new(),
            Some(_) if argument.is_empty() => self.require_my_turn().map(|()| now.moves())?,
            Some(_) => {
                self.require_my_turn()?;
                let square =
                    voice.numbering.read(argument).map_err(|bad| self.bad_square(argument, bad))?;
                now.moves_from(square, voice)?
            }
        };
        self.console.say(tr!(voice, "Moves: {}", "走法：{}", moves.say(voice)).trim_end());
        Ok(())
    }

    pub(super) fn set_position(&mut self, argument: &str) -> Obeyed {
        let voice = self.console.voice;
        self.require_no_peer()?;
        if G::keeps_secrets(&self.scene()) {
            return Err(tr!(
                voice,
                "a position can be set up only with --open",
                "只有使用 --open 时才能摆局面"
            ));
        }
        let [first, second] = G::SIDES.map(|side| side.say(voice));
        let form = || {
            tr!(
                voice,
                "a position is its rows joined by /, then the side to move: {first} or {second}",
                "局面的写法是用 / 连接各行，再写轮到哪一方：{first}或{second}"
            )
        };
        let [rows, turn] = argument.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(form());
        };
        let over = plain(turn) == "over";
        let side = read_side(turn).or(over.then_some(G::SIDES[0]));
        let side = side.filter(|side| G::SIDES.contains(side)).ok_or_else(form)?;
        let start = G::from_rows(rows, side, &self.game.settings).map_err(|bad| bad.say(voice))?;
        if over && start.outcome().is_none() {
            return Err(tr!(voice, "that game is not over; {}", "这个局面还没有结束；{}", form()));
        }
        self.game = Sitting::new(self.game.settings.clone(), History::new(start));
        self.choices.clear();
        self.changed = true;
        self.report(self.scene().consequences());
        Ok(())
    }

    pub(super) fn require_my_turn(&self) -> Obeyed {
        let voice = self.console.voice;
        match self.seat_to_move() {
            Some(Seat::Person) => Ok(()),
            Some(_) => Err(not_your_turn(voice)),
            None => Err(tr!(voice, "{}: answer y or n", "{}：请回答“是”或“否”", game_over(voice))),
        }
    }

    fn no_pass(&self, game: &Sitting<G>) -> String {
        let voice = self.console.voice;
        match game.history.outcome() {
            Some(_) => game_over(voice),
            None => game.history.now().cannot_pass(voice),
        }
    }

    fn not_understood(&self, text: &str) -> String {
        let voice = self.console.voice;
        let advice = match (nearest(text, &Self::verbs()), self.seat_to_move()) {
            (Some(name), _) => did_you_mean(name, voice),
            (None, None) => {
                tr!(voice, "answer y or n, or type help", "请回答“是”或“否”，或输入“帮助”")
            }
            (None, Some(_)) => {
                let example = G::example(&self.game.settings, voice);
                tr!(
                    voice,
                    "type a move such as {example}, or help",
                    "请输入 {example} 这样的着法，或输入“帮助”"
                )
            }
        };
        tr!(
            voice,
            "{} is not a {} or a command; {advice}",
            "{} 既不是{}也不是命令；{advice}",
            quote(text),
            G::move_noun(voice)
        )
    }

    fn bad_list(&self, text: &str, bad: BadSquare) -> String {
        let voice = self.console.voice;
        if bad != BadSquare::Unreadable {
            return self.bad_square(text, bad);
        }
        let example = G::example(&self.game.settings, voice);
        tr!(
            voice,
            "{} is not a list of moves written like {example}",
            "{} 不是一串 {example} 这样的着法",
            quote(text)
        )
    }

    fn bad_square(&self, text: &str, bad: BadSquare) -> String {
        let voice = self.console.voice;
        let (rows, columns) = self.game.history.now().extent();
        let off = off_board(&quote(text), rows, columns, voice);
        match bad {
            BadSquare::Unreadable => tr!(voice, "{} is not a square", "{} 不是坐标", quote(text)),
            BadSquare::Zero if self.game.settings.program != Program::Junqi => {
                tr!(
                    voice,
                    "{off}; to count from 0, use --zero-based",
                    "{off}；要从 0 开始编号，请使用 --zero-based"
                )
            }
            BadSquare::Zero | BadSquare::OutOfRange => off,
        }
    }
}
