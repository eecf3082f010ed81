//! Words for Junqi.

mod refusals;
mod rulebook;
#[cfg(test)]
mod tests;

pub(crate) use rulebook::rules;

use super::{Say, Voice, tr};
use crate::Game;
use crate::junqi::{Ending, Fight, Junqi, Move, Rank, Seen, View};

impl Say for Rank {
    fn say(&self, voice: Voice) -> String {
        let english = match self {
            Rank::Marshal => "marshal (9)",
            Rank::General => "general (8)",
            Rank::MajorGeneral => "major general (7)",
            Rank::Brigadier => "brigadier (6)",
            Rank::Colonel => "colonel (5)",
            Rank::Major => "major (4)",
            Rank::Captain => "captain (3)",
            Rank::Lieutenant => "lieutenant (2)",
            Rank::Engineer => "engineer (1)",
            Rank::Bomb => "bomb",
            Rank::Mine => "mine",
            Rank::Flag => "flag",
        };
        let chinese = self.full_name();
        tr!(voice, "{english}", "{chinese}")
    }
}

impl Say for Seen {
    fn say(&self, voice: Voice) -> String {
        let rank = self.rank.map_or_else(|| tr!(voice, "piece", "棋子"), |rank| rank.say(voice));
        tr!(voice, "{}'s {rank}", "{}{rank}", self.side.say(voice))
    }
}

impl Say for Move {
    fn say(&self, voice: Voice) -> String {
        format!("{}-{}", self.from.say(voice), self.to.say(voice))
    }
}

impl Say for Ending {
    fn say(&self, voice: Voice) -> String {
        match self {
            Ending::FlagTaken(side) => {
                tr!(voice, "{}'s flag is taken", "{}军旗被夺", side.say(voice))
            }
            Ending::FlagBombed(side) => {
                tr!(voice, "{}'s flag is bombed", "{}军旗被炸", side.say(voice))
            }
            Ending::NoMove(side) => tr!(voice, "{} has no move", "{}无棋可走", side.say(voice)),
            Ending::QuietMoves(1) => tr!(voice, "1 move without a fight", "1 步没有交战"),
            Ending::QuietMoves(moves) => {
                tr!(voice, "{moves} moves without a fight", "连续 {moves} 步没有交战")
            }
        }
    }
}

/// One line on the last move's fight and any flag that it showed, or `None` if it was no fight.
pub(crate) fn fight_report(view: &View, voice: Voice) -> Option<String> {
    let event = view.last()?;
    let [attacker, defender] = view.fighters()?.map(|piece| piece.say(voice));
    let result = match event.fight? {
        Fight::AttackerStays => {
            tr!(voice, "{attacker} takes {defender}", "{attacker}吃掉{defender}")
        }
        Fight::DefenderStays => {
            tr!(voice, "{attacker} falls to {defender}", "{attacker}进攻{defender}，阵亡")
        }
        Fight::BothGo => {
            tr!(voice, "{attacker} and {defender} both go", "{attacker}与{defender}同归于尽")
        }
    };
    let station = event.chosen.to.say(voice);
    let mut report = tr!(voice, "Fight at {station}: {result}", "{station} 交战：{result}");
    for side in Junqi::SIDES {
        if let Some(flag) = event.flags_shown[side] {
            let (side, flag) = (side.say(voice), flag.say(voice));
            report +=
                &tr!(voice, "; {side}'s flag is shown at {flag}", "；{side}在 {flag} 亮出军旗");
        }
    }
    Some(report)
}
