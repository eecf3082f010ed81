//! Fights in words: the last one, and the page that `fights` prints.

use super::clues::{Battle, Clues};
use super::deduce::possible;
use super::lines::listed;
use super::notes::Notes;
use super::piece::Seen;
use super::rank::Fight;
use super::ranks::Ranks;
use super::rules::Junqi;
use super::view::View;
use crate::basics::{Game, Locale, Say, Side, tr};
use crate::system::text::capital;

/// One line on the last move's fight and any flag that it showed, or `None` if it was no fight.
pub(super) fn fight_report(view: &View, locale: Locale) -> Option<String> {
    let event = view.last()?;
    let result = result(event.fight?, view.fighters()?.map(|piece| piece.say(locale)), locale);
    let station = event.chosen.to.say(locale);
    let mut report = tr!(locale, "Fight at {station}: {result}", "{station} 交战：{result}");
    for side in Junqi::SIDES {
        if let Some(flag) = event.flags_shown[side] {
            let (side, flag) = (side.say(locale), flag.say(locale));
            report +=
                &tr!(locale, "; {side}'s flag is shown at {flag}", "；{side}在 {flag} 亮出军旗");
        }
    }
    Some(report)
}

/// The latest fight, however long ago, in three short lines with the pieces as the board has them.
pub(super) fn last_fight(view: &View, locale: Locale) -> Option<[String; 3]> {
    let clues = Clues::of(view);
    let battle @ &Battle { number, event, fight, own, suspect } = clues.battles.last()?;
    let own = Seen { side: view.side(), rank: Some(own) };
    let enemy = Seen { side: !view.side(), rank: clues.suspects[suspect].shown };
    let [attacker, defender] = in_order(battle, view, own, enemy).map(|it| it.label(locale));
    let station = event.chosen.to.say(locale);
    Some([
        tr!(locale, "Last fight", "最近一次交战"),
        tr!(locale, "move {number}, at {station}", "第 {number} 手，在 {station}"),
        result(fight, [attacker, defender], locale),
    ])
}

/// Every fight so far, each side's losses, and what the enemies that fought and stayed can be.
pub(super) fn fights_page(view: &View, notes: &Notes, locale: Locale) -> String {
    let clues = Clues::of(view);
    let possible = possible(view, &clues);
    let mut page = vec![tr!(locale, "Fights: {}", "交战：{} 次", clues.battles.len())];
    let (mut own_losses, mut enemy_losses) = (Vec::new(), Vec::new());
    for battle @ &Battle { number, event, fight, own, suspect } in &clues.battles {
        let (own, enemy) = (Ranks::only(own), possible[suspect]);
        let names = [(view.side(), own), (!view.side(), enemy)];
        let [own_name, enemy_name] = names.map(|(side, ranks)| piece_name(side, ranks, locale));
        let result = result(fight, in_order(battle, view, own_name, enemy_name), locale);
        let made = event.chosen.say(locale);
        page.push(tr!(locale, "  {number}. {made}: {result}", "  第 {number} 手 {made}：{result}"));

        let winner = fight.survivor(event.side, !event.side);
        own_losses.extend((winner != Some(view.side())).then_some(own));
        enemy_losses.extend((winner != Some(!view.side())).then_some(enemy));
    }
    if !clues.battles.is_empty() {
        page.push(losses(view.side(), &own_losses, locale));
        page.push(losses(!view.side(), &enemy_losses, locale));
    }
    for (nth, suspect) in clues.suspects.iter().enumerate() {
        let has_fought = clues.battles.iter().any(|battle| battle.suspect == nth);
        let Some(square) = suspect.now.filter(|_| has_fought) else { continue };
        let (side, square) = ((!view.side()).say(locale), square.say(locale));
        let (side, ranks) = (capital(&side), possible[nth]);
        let mut line = match ranks.certain().map(|rank| rank.say(locale)) {
            Some(rank) => {
                tr!(
                    locale,
                    "{side}'s piece on {square} is: {rank}",
                    "{square} 的{side}棋子是{rank}"
                )
            }
            None => tr!(
                locale,
                "{side}'s piece on {square} can be: {}",
                "{square} 的{side}棋子可能是：{}",
                ranks.say(locale)
            ),
        };
        if let Some(note) = notes.0.get(&suspect.start) {
            line += &tr!(locale, " (your note: {note})", "（你的标记：{note}）");
        }
        page.push(line);
    }
    page.join("\n")
}

fn result(fight: Fight, [attacker, defender]: [String; 2], locale: Locale) -> String {
    match fight {
        Fight::AttackerStays => {
            tr!(locale, "{attacker} takes {defender}", "{attacker}吃掉{defender}")
        }
        Fight::DefenderStays => {
            tr!(locale, "{attacker} falls to {defender}", "{attacker}进攻{defender}，阵亡")
        }
        Fight::BothGo => {
            tr!(locale, "{attacker} and {defender} both go", "{attacker}与{defender}同归于尽")
        }
    }
}

/// The attacker, and then the defender.
fn in_order<T>(battle: &Battle, view: &View, own: T, enemy: T) -> [T; 2] {
    if battle.event.side == view.side() { [own, enemy] } else { [enemy, own] }
}

/// A piece by its rank, or else with the ranks that it can have.
fn piece_name(side: Side, ranks: Ranks, locale: Locale) -> String {
    let name = Seen { side, rank: ranks.certain() }.say(locale);
    match ranks.certain() {
        Some(_) => name,
        None => tr!(locale, "{name} ({})", "{name}（{}）", ranks.say(locale)),
    }
}

/// A side's losses, in the order that they fell.
fn losses(side: Side, lost: &[Ranks], locale: Locale) -> String {
    let (side, count) = (capital(&side.say(locale)), lost.len());
    if lost.is_empty() {
        return tr!(locale, "{side} has lost nothing", "{side}没有损失");
    }
    let lost: Vec<String> = lost.iter().map(|ranks| ranks.say(locale)).collect();
    let title = tr!(locale, "{side} has lost {count}: ", "{side}损失 {count} 枚：");
    listed(&title, &lost, &tr!(locale, ", ", "、"))
}
