//! `flipwright match`.

use std::fmt;
use std::io::{self, Write};
use std::str::FromStr;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::anyhow;
use clap::value_parser;
use serde::Serialize;

use super::exit::{self, Status, wrong_call};
use super::interrupt;
use super::options::{OpeningArgs, VariantArgs};
use super::output::print_json;
use super::progress::with_progress;
use super::record_args::OpeningsArgs;
use crate::engine::{Move, Rules, Start};
use crate::gtp::EngineCommand;
use crate::lab::arena::{
    self, Arena, Budget, Competitor, Contestant, Failure, Results, Tally, locked,
};
use crate::record::Openings;
use crate::render::wrapped;
use crate::search::{Bot, Searcher};
use crate::support::text::{counted, grouped, printable};

const MOST_GAMES: u64 = 1_000_000_000;

/// Play computer players or GTP engines against each other, and say which is stronger
#[derive(clap::Args)]
#[command(after_help = "Examples:
  flipwright match --player computer:6 --player computer:5 --games 200
  flipwright match othello --player computer:250ms --player \"gtp:gtp-rhino -l 4\"")]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// random, computer, computer:LEVEL (1 to 10), computer:250ms or gtp:COMMAND. Give one a seat
    /// (or a team), or two, the second filling the others
    #[arg(long = "player", value_name = "PLAYER", required = true)]
    players: Vec<Entrant>,
    /// How many games; each opening is played once from every seat
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// How many random moves open each game [default: a tenth of the squares, at most 6; none
    /// after --openings]
    #[arg(long, value_name = "N")]
    opening_moves: Option<usize>,
    #[command(flatten)]
    opening: OpeningArgs,
    #[command(flatten)]
    list: OpeningsArgs,
    /// The seed for all that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How long a GTP engine may take to answer
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u64).range(1..))]
    timeout: u64,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
enum Entrant {
    Bot(Bot),
    Engine(EngineCommand),
}

impl Entrant {
    fn bot(&self) -> Option<Bot> {
        if let Entrant::Bot(bot) = self { Some(*bot) } else { None }
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Entrant, String> {
        match text.split_once(':') {
            Some((kind, command)) if kind.eq_ignore_ascii_case("gtp") => {
                Ok(Entrant::Engine(command.parse()?))
            }
            _ if Bot::is_meant(text) => {
                text.parse::<Bot>().map(Entrant::Bot).map_err(|it| it.to_string())
            }
            _ => Err("a match is between random, computer, computer:LEVEL, computer:250ms and \
                      gtp:COMMAND; people use `flipwright play`"
                .to_owned()),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entrant::Bot(bot) => write!(f, "{bot}"),
            Entrant::Engine(command) => write!(f, "gtp:{command}"),
        }
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let rules = args.variant.load()?;
    let (start, moves) = args.opening.read(&rules)?;
    let openings = args.list.read(&rules, start, args.seed)?;
    check_players(&args.players, &rules, start, openings.as_ref())?;
    let usual_opening = if openings.is_some() { 0 } else { arena::default_opening(&rules) };
    let searcher = Searcher::for_players(&rules, args.players.iter().filter_map(Entrant::bot))?;
    let contestants = args.players.iter().map(|player| match player {
        Entrant::Bot(bot) => Contestant::Bot(*bot, &searcher),
        Entrant::Engine(command) => Contestant::Engine(command, Duration::from_secs(args.timeout)),
    });
    let arena = Arena {
        moves: &moves,
        openings: openings.as_ref(),
        random_moves: args.opening_moves.unwrap_or(usual_opening),
        ..Arena::new(&rules, start, contestants.collect(), args.seed)
    };
    let (stop, mut tally, so_far) =
        (interrupt::stop()?, Tally::new(&rules), Mutex::<Results>::default());
    let failure = with_progress("Playing", |bar| {
        bar.set_length(args.games);
        arena.play(0..args.games, Budget::until(&stop, bar), &mut tally, &|game| {
            let mut results = locked(&so_far);
            game.outcome.iter().for_each(|&it| *results += Results::of(&rules, it, game.lineup));
            let (wins, draws) = wins_and_draws(&rules, &results, args.players.len());
            let wins: Vec<String> = wins.iter().map(u64::to_string).collect();
            bar.set_message(format!("{}, {draws} drawn", wins.join("-")));
        })
    });
    let error = failure.map(|failure| describe(&args.players, &failure));
    let weights = searcher.is_trained().then(|| searcher.description());
    let mut out = anstream::stdout();
    if args.json {
        print_json(&to_json(&args.players, &tally, weights, error.clone()))?;
    } else if tally.games() > 0 {
        report(&mut out, &args.players, &arena, &tally)?;
        weights.map_or(Ok(()), |weights| writeln!(out, "Computer: {weights}."))?;
    }
    let played = format!("{} of {}", grouped(tally.games()), counted(args.games, "game"));
    if let Some(error) = error {
        return Err(anyhow!("{error}\nThe match ended after {played}."));
    }
    if tally.games() < args.games {
        exit::warn(format!("interrupted after {played}"));
        return Ok(Status::Interrupted);
    }
    Ok(Status::Fine)
}

fn check_players(
    players: &[Entrant],
    rules: &Rules,
    start: &Start,
    openings: Option<&Openings>,
) -> anyhow::Result<()> {
    let sides = rules.sides().len();
    if ![2, sides].contains(&players.len()) {
        let or = match (sides, side_noun(rules)) {
            (2, "seats") => String::new(),
            (2, _) => ": each plays all the seats of a team".to_owned(),
            (_, noun) => format!(", or once for each of the {sides} {noun}"),
        };
        return Err(wrong_call(format!("give --player twice{or}")));
    }
    if players.iter().all(|player| player.bot().is_some()) {
        return Ok(());
    }
    if openings.is_some_and(|it| !it.all_begin_at(&rules.begin(start, 0))) {
        let cause = "an opening has a position of its own, and GTP cannot tell an engine one";
        return Err(wrong_call(format!("{cause}: give --openings a file of moves")));
    }
    if start.is_random() {
        let id = &start.id;
        return Err(wrong_call(format!(
            "the start `{id}` is random, and GTP cannot tell an engine a position"
        )));
    }
    Ok(())
}

/// What the players take turns to have.
fn side_noun(rules: &Rules) -> &'static str {
    if rules.sides() == rules.seats() { "seats" } else { "sides" }
}

/// The games in which no other player shared first place, by player, and the rest.
fn wins_and_draws(rules: &Rules, results: &Results, players: usize) -> (Vec<u64>, u64) {
    let wins: Vec<u64> =
        (0..players).map(|it| results.wins(rules, Competitor::Player(it))).collect();
    let draws = results.games - wins.iter().sum::<u64>();
    (wins, draws)
}

fn describe(players: &[Entrant], failure: &Failure) -> String {
    let Failure { contestant, game, moves, error } = failure;
    let message = format!("in game {}, {} {error}", game + 1, players[*contestant]);
    if moves.is_empty() { message } else { format!("{message}\nMoves: {}", Move::join(moves)) }
}

fn report(
    out: &mut impl Write,
    players: &[Entrant],
    arena: &Arena<'_>,
    tally: &Tally,
) -> io::Result<()> {
    let (variant, games) = (printable(arena.rules.name()), counted(tally.games(), "game"));
    let (wins, draws) = wins_and_draws(arena.rules, &tally.results, players.len());
    let random = counted(arena.random_moves as u64, "random move");
    let source = match arena.openings.map(|list| counted(list.count() as u64, "opening")) {
        None => format!("openings of {random}"),
        Some(listed) if arena.random_moves == 0 => format!("a list of {listed}"),
        Some(listed) => format!("a list of {listed} and then {random}"),
    };
    writeln!(out, "{variant}: {games} from {source}, seed {}\n", arena.seed)?;
    writeln!(out, "{:>9}  {:>6}  player", "wins", "score")?;
    let names: Vec<String> = players.iter().map(|player| printable(&player.to_string())).collect();
    for (index, name) in names.iter().enumerate() {
        let sides = if index + 1 == names.len() { arena.rules.sides().len() - index } else { 1 };
        let note = if sides > 1 {
            format!(", in {sides} {}", side_noun(arena.rules))
        } else {
            String::new()
        };
        let (wins, percent) = (grouped(wins[index]), 100.0 * tally.part(Competitor::Player(index)));
        writeln!(out, "{wins:>9}  {percent:>5.1}%  {name}{note}")?;
    }
    writeln!(out, "{:>9}  {:>6}  drawn", grouped(draws), "")?;
    let rival = if names.len() == 2 { &names[1] } else { "the others" };
    if let Some(elo) = tally.elo() {
        writeln!(out, "\n{} against {rival}: {elo}.", names[0])?;
    }
    tally.repeats_in_words().map_or(Ok(()), |it| writeln!(out, "{}", wrapped("", &it)))
}

/// `docs/matches.md` explains the fields. An infinite rating becomes `null`.
#[derive(Serialize)]
struct MatchJson {
    games: u64,
    players: Vec<String>,
    player_wins: Vec<u64>,
    draws: u64,
    player_scores: Vec<f64>,
    elo: Option<f64>,
    elo_interval: [Option<f64>; 2],
    distinct: u64,
    distinct_of: u64,
    weights: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

fn to_json(
    players: &[Entrant],
    tally: &Tally,
    weights: Option<String>,
    error: Option<String>,
) -> MatchJson {
    let (player_wins, draws) = wins_and_draws(&tally.rules, &tally.results, players.len());
    let (elo, tenths) = (tally.elo(), |elo: f64| (elo * 10.0).round() / 10.0);
    MatchJson {
        games: tally.games(),
        players: players.iter().map(Entrant::to_string).collect(),
        player_wins,
        draws,
        player_scores: (0..players.len()).map(|it| tally.part(Competitor::Player(it))).collect(),
        elo: elo.map(|it| tenths(it.value)),
        elo_interval: [elo.map(|it| tenths(it.low)), elo.map(|it| tenths(it.high))],
        distinct: tally.distinct().0,
        distinct_of: tally.distinct().1,
        weights: weights.unwrap_or_else(|| "untrained".to_owned()),
        error,
    }
}
