//! Fights in words: the line after a move, the panel beside the board, and the `fights` page.

use super::deduction::{Clues, FightRecord, possible_ranks};
use super::notes::{PieceNotes, wrapped_list};
use super::piece::{FightResult, Rank, RankSet, SeenPiece};
use super::rules::Junqi;
use super::view::View;
use crate::basics::{Game, Language, Locale, Say, Side, Square, tr};
use crate::system::text::{capital, width};

/// One of the two pieces in a fight: what the text calls it, and its rank if that is known.
struct Fighter {
    name: String,
    rank: Option<Rank>,
}

/// One line on the last move's fight and any flag that it showed, or `None` if it was no fight.
pub(super) fn fight_report(view: &View, locale: Locale) -> Option<String> {
    let played = view.last()?;
    let [attacker, defender] =
        view.fighters()?.map(|piece| Fighter { name: piece.say(locale), rank: piece.rank });
    let result = describe_result(played.fight?, &attacker, &defender, locale);
    let station = played.chosen.to.say(locale);
    let mut report = tr!(locale, "Fight at {station}: {result}", "{station} 交战：{result}");
    for side in Junqi::SIDES {
        if let Some(flag) = played.flags_shown[side] {
            let side = side.say(locale);
            let flag = flag.say(locale);
            report +=
                &tr!(locale, "; {side}'s flag is shown at {flag}", "；{side}在 {flag} 亮出军旗");
        }
    }
    Some(report)
}

/// A sentence that starts with the attacker's name. Chinese players have a word of their own for
/// taking the flag, and one for clearing a mine.
fn describe_result(
    result: FightResult,
    attacker: &Fighter,
    defender: &Fighter,
    locale: Locale,
) -> String {
    let is_flag = defender.rank == Some(Rank::Flag);
    // Apart from the flag, a mine is the only piece that an engineer beats.
    let is_mine = defender.rank == Some(Rank::Mine) || attacker.rank == Some(Rank::Engineer);
    let attacker = &attacker.name;
    let defender = &defender.name;
    match result {
        FightResult::AttackerStays if is_flag => {
            tr!(locale, "{attacker} takes {defender}", "{attacker}扛旗成功")
        }
        FightResult::AttackerStays if is_mine => {
            tr!(locale, "{attacker} takes {defender}", "{attacker}挖雷成功")
        }
        FightResult::AttackerStays => {
            tr!(locale, "{attacker} takes {defender}", "{attacker}吃掉{defender}")
        }
        FightResult::DefenderStays => {
            tr!(locale, "{attacker} falls to {defender}", "{attacker}进攻{defender}，阵亡")
        }
        FightResult::BothGo => {
            tr!(locale, "{attacker} and {defender} both go", "{attacker}与{defender}同归于尽")
        }
    }
}

/// The latest fight, however long ago, in a few lines for a panel of so many `columns`.
pub(super) fn last_fight(view: &View, columns: usize, locale: Locale) -> Vec<String> {
    let clues = Clues::of(view);
    let Some(fight) = clues.fights.last() else { return Vec::new() };
    let own = SeenPiece { side: view.side(), rank: Some(fight.own_rank) };
    let enemy = SeenPiece { side: !view.side(), rank: clues.enemies[fight.enemy].shown };
    let [attacker, defender] =
        attacker_first(fight, view, panel_fighter(own, locale), panel_fighter(enemy, locale));

    let number = fight.number;
    let station = fight.played.chosen.to.say(locale);
    let mut lines = vec![
        tr!(locale, "Last fight", "最近一次交战"),
        tr!(locale, "move {number}, at {station}", "第 {number} 手，在 {station}"),
    ];
    let result = describe_result(fight.result, &attacker, &defender, locale);
    match result.strip_prefix(&attacker.name) {
        Some(rest) if width(&result) > columns => lines.extend([attacker.name, rest.to_owned()]),
        _ => lines.push(result),
    }
    lines
}

/// English names are too long for the panel, so there a piece has its label on the board.
fn panel_fighter(piece: SeenPiece, locale: Locale) -> Fighter {
    let name = match locale.language {
        Language::English => piece.label(locale),
        Language::Chinese => piece.say(locale),
    };
    Fighter { name, rank: piece.rank }
}

fn attacker_first(fight: &FightRecord, view: &View, own: Fighter, enemy: Fighter) -> [Fighter; 2] {
    if fight.played.side == view.side() { [own, enemy] } else { [enemy, own] }
}

/// Every fight so far, each side's losses, and what the enemies that fought and stayed can be.
pub(super) fn fights_page(view: &View, notes: &PieceNotes, locale: Locale) -> String {
    let own_side = view.side();
    let enemy_side = !own_side;
    let clues = Clues::of(view);
    let possible = possible_ranks(view, &clues);
    let mut page = vec![tr!(locale, "Fights: {}", "交战：{} 次", clues.fights.len())];

    let mut own_losses = Vec::new();
    let mut enemy_losses = Vec::new();
    for fight in &clues.fights {
        page.push(fight_line(fight, view, possible[fight.enemy], locale));
        let winner = fight.result.survivor(fight.played.side, !fight.played.side);
        if winner != Some(own_side) {
            own_losses.push(RankSet::only(fight.own_rank));
        }
        if winner != Some(enemy_side) {
            enemy_losses.push(possible[fight.enemy]);
        }
    }
    if !clues.fights.is_empty() {
        page.push(losses_line(own_side, &own_losses, locale));
        page.push(losses_line(enemy_side, &enemy_losses, locale));
    }

    for (index, enemy) in clues.enemies.iter().enumerate() {
        let Some(square) = enemy.now else { continue };
        if clues.fights.iter().any(|fight| fight.enemy == index) {
            let mut line = survivor_line(enemy_side, square, possible[index], locale);
            if let Some(note) = notes.by_start.get(&enemy.start) {
                line += &tr!(locale, " (your note: {note})", "（你的标记：{note}）");
            }
            page.push(line);
        }
    }
    page.join("\n")
}

fn fight_line(fight: &FightRecord, view: &View, enemy_ranks: RankSet, locale: Locale) -> String {
    let own = page_fighter(view.side(), RankSet::only(fight.own_rank), locale);
    let enemy = page_fighter(!view.side(), enemy_ranks, locale);
    let [attacker, defender] = attacker_first(fight, view, own, enemy);
    let result = describe_result(fight.result, &attacker, &defender, locale);
    let number = fight.number;
    let made = fight.played.chosen.say(locale);
    tr!(locale, "  {number}. {made}: {result}", "  第 {number} 手 {made}：{result}")
}

/// A piece by its rank, or else with the ranks that it can have.
fn page_fighter(side: Side, ranks: RankSet, locale: Locale) -> Fighter {
    let rank = ranks.certain();
    let mut name = SeenPiece { side, rank }.say(locale);
    if rank.is_none() {
        name += &tr!(locale, " ({})", "（{}）", ranks.say(locale));
    }
    Fighter { name, rank }
}

/// A side's losses, in the order that they fell.
fn losses_line(side: Side, lost: &[RankSet], locale: Locale) -> String {
    let side = capital(&side.say(locale));
    if lost.is_empty() {
        return tr!(locale, "{side} has lost nothing", "{side}没有损失");
    }
    let title = tr!(locale, "{side} has lost {}: ", "{side}损失 {} 枚：", lost.len());
    let names: Vec<String> = lost.iter().map(|ranks| ranks.say(locale)).collect();
    wrapped_list(&title, &names, &tr!(locale, ", ", "、"))
}

/// What the enemy on `square` can be.
fn survivor_line(side: Side, square: Square, ranks: RankSet, locale: Locale) -> String {
    let side = capital(&side.say(locale));
    let square = square.say(locale);
    if let Some(rank) = ranks.certain() {
        let rank = rank.say(locale);
        tr!(locale, "{side}'s piece on {square} is: {rank}", "{square} 的{side}棋子是{rank}")
    } else {
        let ranks = ranks.say(locale);
        tr!(
            locale,
            "{side}'s piece on {square} can be: {ranks}",
            "{square} 的{side}棋子可能是：{ranks}"
        )
    }
}
