//! The commands of a network game: offers and their answers, `say`, and what is not allowed.

use super::LiveGame;
use crate::basics::{Game, History, Locale, Say, Side, phrase, tr};
use crate::console::{
    ANALYSE, BACK, CommandResult, CommandSpec, Commands, DRAW, EXPLAIN, GO, GOTO, HINT, LOAD, MENU,
    NEW, NO, PLAY, POSITION, Playable, REDO, REVIEW, SAVE, SCRIPT, Session, TIMEOUT, UNDO, YES,
    typed_count,
};
use crate::network::game::Verification;
use crate::network::game::message::{Message, Offer};
use crate::network::peer::Peer;
use crate::network::waiting::SAY;

const ACCEPT: CommandSpec = CommandSpec::new(&["accept"], &["同意", "接受"])
    .help(phrase!("accept the other player's offer, as y does", "同意对方的提议，也可以输入“是”"));

const DECLINE: CommandSpec = CommandSpec::new(&["decline"], &["不同意", "拒绝"])
    .help(phrase!("decline it, as n does", "拒绝对方的提议，也可以输入“否”"));

/// The commands that only a network game between two copies of qipan has.
pub(crate) const BETWEEN_COPIES_OF_QIPAN: [CommandSpec; 3] = [SAY, DECLINE, ACCEPT];

/// Adds the commands that only a network game has. Its peer runs them.
pub(crate) fn add_commands<G: Playable>(commands: &mut Commands<Session<G>>) {
    for spec in BETWEEN_COPIES_OF_QIPAN {
        commands.add_after(DRAW, spec.does(|session, _| Err(needs_a_peer(session.locale()))));
    }
    commands.set_guard(&BETWEEN_COPIES_OF_QIPAN, |session| match session.peer {
        Some(_) => Ok(()),
        None => Err(needs_a_peer(session.locale())),
    });
}

pub(crate) fn needs_a_peer(locale: Locale) -> String {
    tr!(
        locale,
        "this command is for a network game between two copies of qipan",
        "这个命令只用于两个 qipan 之间的联机对局"
    )
}

/// Says why a command cannot be used in a network game, if it cannot. `is_over` tells whether
/// there is a result, and `has_secrets` whether anything of the peer's is still hidden.
pub(crate) fn check_command(
    spec: CommandSpec,
    is_over: bool,
    has_secrets: bool,
    locale: Locale,
) -> CommandResult {
    let changes_the_position = [REDO, GOTO, GO, BACK, PLAY].contains(&spec);
    let asks_the_computer = [EXPLAIN, ANALYSE, REVIEW].contains(&spec);
    let writes_a_file = [SAVE, SCRIPT].contains(&spec);
    let needs_the_true_game =
        changes_the_position || asks_the_computer || writes_a_file || spec == UNDO;
    let needs_the_result =
        changes_the_position || asks_the_computer || (writes_a_file && has_secrets);
    if [LOAD, MENU, TIMEOUT].contains(&spec) {
        Err(not_in_a_network_game(locale))
    } else if !is_over && needs_the_result {
        Err(tr!(
            locale,
            "this is not allowed in a network game until it is over",
            "联机对局结束前不能使用这个命令"
        ))
    } else if is_over && has_secrets && needs_the_true_game {
        Err(tr!(
            locale,
            "the other player's pieces are still hidden, so this network game is not known in full; record lists its moves",
            "对方没有公开暗子，这局联机对局的记录不完整；输入“棋谱”可以列出着法"
        ))
    } else {
        Ok(())
    }
}

pub(crate) fn not_in_a_network_game(locale: Locale) -> String {
    tr!(locale, "this is not allowed in a network game", "联机对局中不能使用这个命令")
}

impl<G: Playable> LiveGame<G> {
    pub fn allows(&self, spec: CommandSpec, locale: Locale) -> CommandResult {
        let has_secrets = match self.result_shown {
            Some(verification) => verification == Verification::NotOpened,
            None => self.game.has_secrets(),
        };
        check_command(spec, self.result_shown.is_some(), has_secrets, locale)
    }

    /// Runs a command that concerns the peer. `None` leaves it to the prompt loop.
    pub fn run_command(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        spec: CommandSpec,
        argument: &str,
    ) -> Option<CommandResult> {
        let locale = session.locale();
        let is_over = self.result_shown.is_some();
        let message = if spec == POSITION && !argument.is_empty() {
            Err(not_in_a_network_game(locale))
        } else if spec == SAY && is_over && !self.game.is_settled() {
            // To send it would keep the game again, with any moves that have been tried since.
            Err(tr!(locale, "the other player is not answering", "对方没有回应"))
        } else if spec == SAY {
            peer.saying(argument, locale)
        } else if spec == ACCEPT || (spec == YES && !is_over) {
            self.answer(true, locale)
        } else if spec == DECLINE || (spec == NO && !is_over) {
            self.answer(false, locale)
        } else if is_over {
            if spec == YES || spec == NEW {
                peer.stop_keeping(session, self.game.opening());
            }
            return None;
        } else if spec == DRAW {
            self.offer(Offer::Draw, locale)
        } else if spec == NEW {
            self.offer(Offer::NewGame, locale)
        } else if spec == UNDO {
            self.undo_offer(argument, locale).and_then(|offer| self.offer(offer, locale))
        } else {
            if spec == HINT && session.is_persons_turn() {
                // The hint is given as usual, and the other player is told of it.
                peer.queue(&Message::Hint);
                self.keep(peer, session);
            }
            return None;
        };
        match message {
            Ok(message) => {
                Some(self.send(peer, session, &message).map_err(|foul| foul.say(locale)))
            }
            Err(cause) => Some(Err(cause)),
        }
    }

    fn answer(&self, accepts: bool, locale: Locale) -> Result<Message, String> {
        let step = self.game.step();
        match self.game.open_offer(!self.game.own_side) {
            Some(offer) if accepts => Ok(Message::Offer { step, offer }),
            Some(offer) => Ok(Message::Decline { step, offer }),
            None => Err(tr!(
                locale,
                "there is no offer to answer; an offer lapses with the next move",
                "没有需要回答的提议；提议在下一步棋之后就失效了"
            )),
        }
    }

    fn offer(&self, offer: Offer, locale: Locale) -> Result<Message, String> {
        let own_side = self.game.own_side;
        if self.game.is_in_mid_move() {
            Err(tr!(locale, "the last move is not complete yet", "上一步棋还没有走完"))
        } else if self.game.has_offered(own_side, offer) {
            Err(tr!(locale, "you have asked for that already", "你已经提议过了"))
        } else if self.game.was_declined(offer) && !self.game.has_offered(!own_side, offer) {
            Err(tr!(
                locale,
                "that has just been declined; you can ask again after a move",
                "对方刚刚拒绝过，走一步棋之后才能再提"
            ))
        } else {
            Ok(Message::Offer { step: self.game.step(), offer })
        }
    }

    /// The offer to go back so many `times` to this player's own turn.
    fn undo_offer(&self, times: &str, locale: Locale) -> Result<Offer, String> {
        let times = typed_count(times, 1, locale)?;
        let stops = moves_before_each_move_of(self.game.own_side, &self.game.history);
        if stops.is_empty() {
            return Err(tr!(locale, "there is no move of yours to undo", "没有可以悔的棋"));
        } else if times > stops.len() {
            return Err(tr!(locale, "undo can go back only {}", "最多只能悔 {} 步", stops.len()));
        }
        let moves_left = stops[stops.len() - times];
        let number = self.game.final_moves();
        if moves_left < number {
            return Err(tr!(
                locale,
                "move {number} told both players something hidden, so it cannot be taken back",
                "第 {number} 手已经让双方知道了暗藏的情况，不能收回"
            ));
        }
        Ok(Offer::Undo(moves_left))
    }
}

/// For each move that `side` has made, the number of moves that came before it.
fn moves_before_each_move_of<G: Game>(side: Side, history: &History<G>) -> Vec<usize> {
    let mut counts = Vec::new();
    for (count, position) in history.positions().enumerate() {
        if count < history.moves().len() && position.turn() == side {
            counts.push(count);
        }
    }
    counts
}
