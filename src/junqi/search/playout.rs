//! A playout: the next few moves of a game, played quickly with one sample of the hidden ranks.
//!
//! The sample decides the fights, but neither side may look at it. Each chooses its moves by its
//! own ranks and its odds for the other's, so a playout can hold a bluff or a trap. The way in
//! which they choose is called the playout policy.

use super::battlefield::{Battlefield, MOST_SOLDIERS, SoldierMove, members, only};
use super::material::Material;
use super::survey::{Reputation, Survey};
use super::terrain::ByStation;
use crate::basics::{Budget, BySide, Dice, Outcome, Side};
use crate::junqi::map::Station;
use crate::junqi::moves::can_fly;
use crate::junqi::piece::Rank;

/// How many moves each side makes in a playout.
const PLAYOUT_TURNS: usize = 8;
/// Each turn counts this much of the one before, since it is less sure to be played.
const DISCOUNT: f32 = 0.8;
/// What a playout scores for winning the game.
const WIN_POINTS: f32 = 500.0;

// The weights of the policy, in points. A bonus near a flag is for a station right beside it.

/// The share of a threat that counts.
const FEAR: f32 = 0.24;
/// The share of that fear which is left where a bomb could strike back.
const FEAR_UNDER_COVER: f32 = 0.6;
/// The share of a threat that is gained by removing the enemy that makes it.
const RELIEF: f32 = 0.85;
/// The share of an attack's gain that counts when the attack is still one move away.
const AMBITION: f32 = 0.28;
/// The share of a station's value that counts for an attacker which wins it.
const FORESIGHT: f32 = 0.3;
/// The share of its own value that a piece gains near the other side's flag, and near its own.
const ADVANCE_SHARE: f32 = 0.1;
const GUARD_SHARE: f32 = 0.42;
/// What an engineer or a bomb gains near the other side's flag, where the mines are.
const SAPPER_VALUE: f32 = 18.0;
/// The bonus for removing a piece near the other side's flag.
const BREACH_VALUE: f32 = 22.0;
/// The bonuses for removing an enemy near one's own flag. The first falls off much more quickly.
const RESCUE_VALUE: f32 = 115.0;
const EARLY_RESCUE_VALUE: f32 = 12.0;
/// The bonus for standing in an enemy's way near one's own flag.
const BLOCK_VALUE: f32 = 10.0;
/// What it costs to move a piece that the other side takes for a mine.
const DISGUISE_VALUE: f32 = 6.0;
/// Each piece's moves are misjudged by up to this much, by chance, so that playouts differ.
const WHIM: f32 = 1.5;

#[derive(Clone)]
pub(super) struct Playout<'a> {
    pub field: Battlefield,
    survey: &'a Survey,
    /// For each soldier, what the other side makes of it.
    reputations: Vec<Reputation>,
    /// For each side, how near each station is to its own flag.
    near_home: BySide<&'a ByStation>,
    /// For each soldier, by how much its moves are misjudged.
    whims: [f32; MOST_SOLDIERS],
}

impl<'a> Playout<'a> {
    pub fn new(field: &Battlefield, survey: &'a Survey) -> Playout<'a> {
        let mut reputations = Vec::with_capacity(MOST_SOLDIERS);
        for soldier in &field.soldiers {
            reputations.push(survey.reputation(soldier.side, &soldier.odds));
        }
        let near_home = BySide([Side::Red, Side::Green].map(|side| survey.near_flag(field, side)));
        Playout {
            field: field.clone(),
            survey,
            reputations,
            near_home,
            whims: [0.0; MOST_SOLDIERS],
        }
    }

    pub fn draw_whims(&mut self, dice: &mut Dice) {
        for index in members(self.field.mobile) {
            self.whims[index] = WHIM * dice.error();
        }
    }

    /// Plays the `first` move and those that follow. Gives the lead of the side that began,
    /// averaged over the turns. The last turn stands for all that would come after it.
    pub fn run(mut self, first: SoldierMove, budget: &mut Budget) -> f32 {
        let side = self.field.turn;
        let mut points = 0.0;
        let mut weight_left = 1.0;
        self.play(first, budget);
        self.play_best_move(budget);
        for _ in 1..PLAYOUT_TURNS {
            points += weight_left * (1.0 - DISCOUNT) * self.lead(side);
            weight_left *= DISCOUNT;
            self.play_best_move(budget);
            self.play_best_move(budget);
        }
        points + weight_left * self.lead(side)
    }

    fn play(&mut self, chosen: SoldierMove, budget: &mut Budget) {
        budget.visit();
        if let Some(index) = self.field.play(chosen) {
            let soldier = &self.field.soldiers[index];
            self.reputations[index] = self.survey.reputation(soldier.side, &soldier.odds);
        }
    }

    /// The side to move makes the move that looks best to it, unless the game is over.
    fn play_best_move(&mut self, budget: &mut Budget) {
        if self.field.outcome.is_some() {
            return;
        }
        let mut best = None;
        let mut best_score = f32::NEG_INFINITY;
        self.for_each_move(|chosen, score| {
            let score = score + self.whims[chosen.soldier];
            if score > best_score {
                best = Some(chosen);
                best_score = score;
            }
        });
        match best {
            Some(chosen) => self.play(chosen, budget),
            None => self.field.outcome = Some(Outcome::Win(!self.field.turn)),
        }
    }

    /// How well `side` stands. A lead in material is flattened, so that none is worth a win.
    fn lead(&self, side: Side) -> f32 {
        match self.field.outcome {
            Some(Outcome::Win(winner)) if winner == side => WIN_POINTS,
            Some(Outcome::Win(_)) => -WIN_POINTS,
            Some(Outcome::Draw) => 0.0,
            None => {
                let material = Material::counted(&self.field);
                WIN_POINTS * flatten((material.total(side) - material.total(!side)) / WIN_POINTS)
            }
        }
    }
}

/// A sigmoid curve: small numbers stay much as they are, and large ones approach -1 or 1.
/// Unlike `tanh`, a square root gives the same result on every machine.
pub(super) fn flatten(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}

// The policy: a rough and quick score for each move.
impl Playout<'_> {
    /// Visits the moves of the side to move, each with its score. Flights that turn a corner are
    /// many, so only those that attack are visited.
    pub fn for_each_move(&self, mut visit: impl FnMut(SoldierMove, f32)) {
        let field = &self.field;
        let movers = field.alive[field.turn] & field.mobile;
        let enemies = field.alive[!field.turn];
        let mut value_of_staying = [0.0; MOST_SOLDIERS];
        for soldier in members(movers) {
            value_of_staying[soldier] = self.value_of_staying(soldier);
        }

        for (to, &kind) in field.terrain.kinds.iter().enumerate() {
            let reaching = field.in_reach[to] & movers;
            if reaching == 0 {
                continue;
            }
            if let Some(other) = field.occupant(to) {
                if enemies & only(other) == 0 || kind == Station::Camp {
                    continue;
                }
            }
            for soldier in members(reaching) {
                let chosen = SoldierMove { soldier, to };
                visit(chosen, self.value_of_going(chosen) - value_of_staying[soldier]);
            }
        }

        for soldier in members(movers) {
            if !can_fly(field.soldiers[soldier].rank, field.variant) {
                continue;
            }
            let from = field.soldiers[soldier].station;
            for enemy in members(field.met_in_flight(from) & enemies & !field.in_reach[from]) {
                let chosen = SoldierMove { soldier, to: field.soldiers[enemy].station };
                visit(chosen, self.value_of_going(chosen) - value_of_staying[soldier]);
            }
        }
    }

    /// The score of any one move.
    pub fn score(&self, chosen: SoldierMove) -> f32 {
        self.value_of_going(chosen) - self.value_of_staying(chosen.soldier)
    }

    fn value_of_staying(&self, index: usize) -> f32 {
        let soldier = &self.field.soldiers[index];
        self.station_value(index, soldier.station) + DISGUISE_VALUE * soldier.odds.of(Rank::Mine)
    }

    fn value_of_going(&self, chosen: SoldierMove) -> f32 {
        match self.field.occupant(chosen.to) {
            Some(enemy) => self.attack_value(chosen.soldier, enemy),
            None => self.station_value(chosen.soldier, chosen.to),
        }
    }

    /// How well a soldier would stand on `station`: how near the flags are, what it could attack
    /// from there, and what it must fear.
    fn station_value(&self, index: usize, station: usize) -> f32 {
        let field = &self.field;
        let side = field.soldiers[index].side;
        let rank = field.soldiers[index].rank;
        let own_value = self.survey.values[side][rank as usize];
        let kind = field.terrain.kinds[station];
        if kind == Station::Headquarters {
            return -own_value;
        }
        let is_sapper = rank == Rank::Engineer || rank == Rank::Bomb;
        let advance = if is_sapper { SAPPER_VALUE } else { ADVANCE_SHARE * own_value };
        let near_home = self.near_home[side][station];
        let mut value =
            advance * self.survey.near_goal[side][station] + GUARD_SHARE * own_value * near_home;
        let enemies = field.in_reach[station] & field.alive[!side];
        if enemies == 0 {
            return value;
        }

        let mut best_attack: f32 = 0.0;
        let mut worst_threat: f32 = 0.0;
        for enemy in members(enemies) {
            if field.kind_under(enemy) != Station::Camp {
                best_attack = best_attack.max(self.gain_of_attack(side, rank, enemy));
            }
            if field.kind_under(enemy) != Station::Headquarters {
                worst_threat = worst_threat.max(self.reputations[enemy].threat[rank as usize]);
            }
        }
        value += AMBITION * best_attack;
        if kind != Station::Camp {
            let own_bombs = field.alive[side] & field.bombs & !only(index);
            if field.in_reach[station] & own_bombs != 0 {
                worst_threat *= FEAR_UNDER_COVER;
            }
            value += BLOCK_VALUE * near_home * near_home - FEAR * worst_threat;
        }
        value
    }

    /// What an attack by this side and rank gains at once, with the bonuses near either flag.
    fn gain_of_attack(&self, side: Side, rank: Rank, enemy: usize) -> f32 {
        let station = self.field.soldiers[enemy].station;
        let near_home = self.near_home[side][station];
        let bonus = BREACH_VALUE * self.survey.near_goal[side][station]
            + RESCUE_VALUE * near_home * near_home * near_home
            + EARLY_RESCUE_VALUE * near_home;
        let reputation = &self.reputations[enemy];
        reputation.gain[rank as usize] + reputation.removal[rank as usize] * bonus
    }

    /// An attack's gain, the threat that it puts an end to, and how the attacker stands afterwards.
    fn attack_value(&self, index: usize, enemy: usize) -> f32 {
        let field = &self.field;
        let side = field.soldiers[index].side;
        let rank = field.soldiers[index].rank;
        let station = field.soldiers[enemy].station;
        let reputation = &self.reputations[enemy];

        let mut threat: f32 = 0.0;
        if field.kind_under(enemy) != Station::Headquarters {
            for victim in members(field.in_reach[station] & field.alive[side] & !only(index)) {
                if field.kind_under(victim) != Station::Camp {
                    threat = threat.max(reputation.threat[field.soldiers[victim].rank as usize]);
                }
            }
        }
        self.gain_of_attack(side, rank, enemy)
            + reputation.removal[rank as usize] * RELIEF * threat
            + reputation.survival[rank as usize] * FORESIGHT * self.station_value(index, station)
    }
}
