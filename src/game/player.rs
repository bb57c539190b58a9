//! Who sits in a seat.

use std::fmt;

use crate::engine::Rules;
use crate::search::Bot;
use crate::support::text::printable;

const LONGEST_NAME: usize = 200;

/// A person, or the computer.
///
/// ```
/// use flipwright::Player;
///
/// assert!(!Player::new("Ada")?.is_computer());
/// assert!(Player::new("computer:7")?.is_computer());
/// # Ok::<(), flipwright::PlayerError>(())
/// ```
#[derive(Clone, PartialEq, Debug)]
pub struct Player {
    name: String,
    bot: Option<Bot>,
}

/// Why someone cannot be seated.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// The name is empty, or only spaces.
    #[error("a name needs at least one character")]
    EmptyName,
    /// The name would not fit on its line of a save.
    #[error("a name is one line of at most {LONGEST_NAME} characters")]
    LongName,
    /// The name asks for a computer that there is not, such as `computer:11`.
    #[error("{0}")]
    UnknownComputer(String),
    /// Two people have this name.
    #[error("the name {} is taken: the players need different names", printable(.0))]
    SameName(String),
    /// There is not one player for each seat.
    #[error("this variant is for {seats} players, not {players}")]
    WrongNumber {
        /// How many seats play.
        seats: usize,
        /// How many players were given.
        players: usize,
    },
}

impl Player {
    /// A person of this name, less any spaces around it. The names `random`, `computer`,
    /// `computer:LEVEL` (1 to 10) and `computer:250ms` seat the computer instead.
    ///
    /// # Errors
    /// If the name is empty, too long, or that of a computer that there is not.
    pub fn new(name: &str) -> Result<Player, PlayerError> {
        let name = trimmed(name);
        if name.is_empty() {
            return Err(PlayerError::EmptyName);
        }
        if name.chars().count() > LONGEST_NAME || name.contains(['\n', '\r']) {
            return Err(PlayerError::LongName);
        }
        let bot = Bot::is_meant(name).then(|| name.parse::<Bot>()).transpose();
        let bot = bot.map_err(|error| PlayerError::UnknownComputer(error.to_string()))?;
        Ok(Player { name: name.to_owned(), bot })
    }

    /// The name as it was given. `Display` writes it with control characters escaped.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the program chooses this player's moves.
    pub fn is_computer(&self) -> bool {
        self.bot.is_some()
    }

    pub(crate) fn bot(&self) -> Option<Bot> {
        self.bot
    }

    /// This player, unless a person of the same name is among those `seated`.
    pub(crate) fn joining(self, seated: &[Player]) -> Result<Player, PlayerError> {
        if !self.is_computer() && seated.contains(&self) {
            return Err(PlayerError::SameName(self.name));
        }
        Ok(self)
    }

    /// Checks that `players` can take the first seats of a variant.
    pub(crate) fn check_seating(players: &[Player], rules: &Rules) -> Result<(), PlayerError> {
        let seats = rules.seats().len();
        if players.len() > seats {
            return Err(PlayerError::WrongNumber { seats, players: players.len() });
        }
        let mut arrivals = players.iter().enumerate();
        arrivals.try_for_each(|(at, player)| player.clone().joining(&players[..at]).map(drop))
    }

    /// A player for every seat: by `names` where they will do, else named after the seat.
    pub(crate) fn for_seats(rules: &Rules, names: &[String]) -> Vec<Player> {
        let mut players: Vec<Player> = Vec::new();
        for (index, &seat) in rules.seats().iter().enumerate() {
            let wished =
                names.get(index).map(String::as_str).into_iter().chain([rules.seat_name(seat)]);
            let numbered = (index + 1..).map(|number| format!("Player {number}"));
            let mut names = wished.map(str::to_owned).chain(numbered);
            players.extend(names.find_map(|name| Player::new(&name).ok()?.joining(&players).ok()));
        }
        players
    }
}

/// A byte order mark counts as a space: at the head of a save it would not survive.
pub(super) fn trimmed(name: &str) -> &str {
    name.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}')
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.name))
    }
}
