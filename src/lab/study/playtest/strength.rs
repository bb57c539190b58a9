//! Which level to play in the time, and what its games and the weaker ones' say of strong play.

use crate::lab::arena::{Competitor, Estimate, Tally, Z_95};
use crate::lab::comparison::percent;
use crate::lab::cost::Pace;
use crate::lab::study::TOLERANCE;
use crate::lab::study::finding::{Finding, player_name};
use crate::lab::study::subject::Subject;
use crate::search::{Bot, Effort};
use crate::support::text::{counted, listed};

/// The lowest level whose games can show a game to be sound or lopsided. Level 4 may give a seat one
/// game in twenty where every stronger level gives it all.
pub(in crate::lab) const STRONG_LEVEL: u8 = 5;
/// A level is played in place of the one below if the time allows so many of its games.
const GAMES_TO_CLIMB: [(u8, u64); 5] = [(10, 400), (9, 400), (8, 400), (7, 32), (6, 40)];
/// The most games that a sample counts for when it is one, two or three levels below the strongest.
/// Its share differs from that one's by more than luck, however many games it has.
const WEAKER_GAMES: [f64; 3] = [30.0, 12.0, 6.0];

/// Shares above even. Up to the first a game is sound, the second must be ruled out for that, and
/// from the last it is enough that the lead is real.
const SOUND_EDGE: f64 = 0.1;
const RUINOUS_EDGE: f64 = 0.25;
const CLEAR_EDGE: f64 = 0.15;
/// Fewer different games clear no variant, and fewer games are no figure to show.
const FEWEST_DISTINCT: u64 = 10;
const FEWEST_GAMES: u64 = 16;

/// The games of one player against itself. Lists of these have the weakest first.
pub(in crate::lab) type Played<'a> = (Bot, &'a Tally);

/// The level to spend so many seconds on, and its games.
pub(in crate::lab) fn strongest_affordable(pace: Pace, seconds: f64) -> (u8, u64) {
    let climbed =
        GAMES_TO_CLIMB.into_iter().find(|&(it, games)| pace.games_in(seconds, it) >= games);
    let level = climbed.map_or(STRONG_LEVEL, |it| it.0);
    (level, pace.games_in(seconds, level))
}

pub(in crate::lab::study) fn level_of(player: Bot) -> u8 {
    match player {
        Bot::Random => 0,
        Bot::Computer { effort: Effort::Level(level), .. } => level,
        Bot::Computer { effort: Effort::Time(_), .. } => STRONG_LEVEL,
    }
}

/// Such as `Black wins 52%, White 45% and 3% are drawn`.
pub(in crate::lab) fn results_in_words(subject: &Subject, tally: &Tally) -> String {
    let mut all = Competitor::judged(&tally.rules);
    all.sort_by_key(|&it| std::cmp::Reverse(tally.wins(it)));
    let (games, draws) = (tally.games(), tally.results.draws);
    if draws == games {
        return "every game is drawn".to_owned();
    } else if tally.wins(all[0]) == games {
        return format!("{} wins every game", subject.name_of(all[0]));
    }
    let part = |some: u64| percent(some as f64 / games as f64);
    let wins = all.iter().enumerate().map(|(place, &it)| {
        let verb = if place == 0 { " wins" } else { "" };
        format!("{}{verb} {}", subject.name_of(it), part(tally.wins(it)))
    });
    listed(wins.chain((draws > 0).then(|| format!("{} are drawn", part(draws)))), "and")
}

/// How the seats stand between the strongest players that were tried.
pub(in crate::lab::study) struct Lean<'a> {
    player: Bot,
    pub(in crate::lab::study) tally: &'a Tally,
    pub(super) leader: Competitor,
    /// The leader's and the last one's share above even, with the weaker levels' games weighed in.
    edge: Estimate,
    lag: Estimate,
}

impl<'a> Lean<'a> {
    /// A handful of games at a high level, as after Ctrl-C, does not displace the level below.
    pub(in crate::lab::study) fn of(played: &[Played<'a>]) -> Option<Lean<'a>> {
        let top = played.iter().rposition(|it| it.1.games() >= FEWEST_GAMES && level_of(it.0) >= 4);
        let top = top.or(played.iter().rposition(|it| it.1.games() > 0))?;
        let (player, tally) = played[top];
        let weight = |&(other, games): &Played<'_>| match level_of(player) - level_of(other) {
            0 => games.games() as f64,
            _ if level_of(other) < STRONG_LEVEL || games.games() == 0 => 0.0,
            below => WEAKER_GAMES
                .get(usize::from(below) - 1)
                .map_or(0.0, |most| 1.0 / (1.0 / most + 1.0 / games.games() as f64)),
        };
        let (played, all) = (&played[..=top], Competitor::judged(&tally.rules));
        let games: f64 = played.iter().map(weight).sum();
        let edge = |&it: &Competitor| {
            let share = played.iter().map(|one| weight(one) * one.1.part(it)).sum::<f64>() / games;
            Some((it, Estimate::wilson(share, 1, games, Z_95)?.plus(-1.0 / all.len() as f64)))
        };
        let mut edges: Vec<(Competitor, Estimate)> = all.iter().filter_map(edge).collect();
        edges.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
        let (&(leader, edge), &(_, lag)) = edges.first().zip(edges.last())?;
        Some(Lean { player, tally, leader, edge, lag })
    }

    fn even(&self) -> f64 {
        1.0 / self.tally.rules.sides().len() as f64
    }

    /// The leader's edge in the strongest games alone.
    fn own_edge(&self) -> Option<Estimate> {
        let Lean { tally, leader, .. } = *self;
        Some(Estimate::wilson(tally.part(leader), tally.games(), 1.0, Z_95)?.plus(-self.even()))
    }

    /// Whether the players make no blunders on purpose.
    pub(super) fn is_competent(&self) -> bool {
        level_of(self.player) >= 4
    }

    /// Whether they are strong, and have played enough to go by.
    pub(super) fn is_strong(&self) -> bool {
        level_of(self.player) >= STRONG_LEVEL && self.tally.games() >= FEWEST_GAMES
    }

    pub(super) fn is_always_drawn(&self) -> bool {
        let Lean { tally, .. } = self;
        tally.games() >= FEWEST_GAMES / 2 && 10 * tally.results.draws >= 9 * tally.games()
    }

    pub(super) fn is_lopsided(&self) -> bool {
        let is_clear = |it: Estimate| it.low > SOUND_EDGE || it.low > 0.0 && it.value >= CLEAR_EDGE;
        let is_shut_out = self.lag.high < -self.even() / 3.0;
        let own = self.own_edge().filter(|own| own.value > SOUND_EDGE || is_shut_out);
        self.is_strong() && own.is_some_and(|it| is_clear(it) || is_clear(self.edge) || is_shut_out)
    }

    pub(super) fn is_even(&self) -> bool {
        let own_bias =
            Competitor::judged(&self.tally.rules).into_iter().map(|it| self.tally.part(it));
        self.is_strong()
            && self.tally.distinct().0 >= FEWEST_DISTINCT
            && self.edge.value.max(-self.lag.value) <= SOUND_EDGE
            && self.edge.high < RUINOUS_EDGE
            && own_bias.fold(0.0, f64::max) < self.even() + CLEAR_EDGE
    }

    /// Whether the leader is further ahead than in a sound game, be it by luck.
    pub(super) fn has_leader(&self) -> bool {
        self.edge.value > SOUND_EDGE
    }

    /// Such as `strong players`.
    pub(super) fn players(&self) -> String {
        if self.is_strong() {
            "strong players".to_owned()
        } else {
            player_name(self.player) + " players"
        }
    }

    /// `sure_winner` is whoever has a short forced win or a trick.
    pub(in crate::lab::study) fn finding(
        &self,
        subject: &Subject,
        sure_winner: Option<Competitor>,
    ) -> Finding {
        let claim = match subject.name_of(self.leader) {
            _ if sure_winner.is_some_and(|it| it != self.leader || !self.is_lopsided()) => {
                "they miss that win".to_owned()
            }
            _ if self.is_always_drawn() => "drawn".to_owned(),
            leader if self.is_lopsided() => format!("it favours {leader}"),
            _ if self.is_even() => "about even".to_owned(),
            _ => "not clear".to_owned(),
        };
        let (games, player) = (counted(self.tally.games(), "game"), player_name(self.player));
        let results = results_in_words(subject, self.tally);
        Finding::new(claim, format!("In {games} at {player}, {results}."))
    }
}

/// Someone's share surely differs between two players, and by more than is still fair.
pub(in crate::lab::study) fn trend(subject: &Subject, played: &[Played<'_>]) -> Option<Finding> {
    let played: Vec<Played<'_>> =
        played.iter().copied().filter(|it| it.1.games() >= FEWEST_GAMES).collect();
    let shares = |it: Competitor| -> Vec<Estimate> {
        let share = |one: &Played<'_>| Estimate::wilson(one.1.part(it), one.1.games(), 1.0, Z_95);
        played.iter().filter_map(share).collect()
    };
    let falls = |shares: &[Estimate]| {
        let later =
            |at: usize| shares[at..].iter().any(|&it| shares[at].is_surely_above(it, TOLERANCE));
        (0..shares.len()).any(later)
    };
    let (all, (_, strongest)) = (Competitor::judged(&subject.rules), played.last()?);
    let leader =
        all.into_iter().max_by(|&a, &b| strongest.part(a).total_cmp(&strongest.part(b)))?;
    let (name, mut shares) = (subject.name_of(leader), shares(leader));
    let has_fallen = falls(&shares);
    let has_risen = shares.last()?.is_surely_above(shares[0], TOLERANCE);
    let is_decisive = 2 * strongest.results.draws < strongest.games();
    // That random players fare otherwise is no news.
    shares.drain(..played.iter().filter(|it| it.0 == Bot::Random).count());
    let reversed: Vec<Estimate> = shares.iter().rev().copied().collect();
    let claim = match has_risen && !has_fallen && is_decisive {
        true => format!("the better the players, the more {name} wins"),
        false if falls(&shares) || falls(&reversed) => "the levels disagree".to_owned(),
        false => return None,
    };
    let wins = played.iter().map(|&(player, tally)| {
        let part = percent(tally.wins(leader) as f64 / tally.games() as f64);
        format!("{part} at {}", player_name(player))
    });
    Some(Finding::new(claim, format!("{name} wins {}.", listed(wins, "and"))))
}
