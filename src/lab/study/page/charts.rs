//! The page's charts. Their colours come from its style sheet, so they suit a dark page too.

use crate::engine::{Cause, Piece, Rules, Seat};
use crate::lab::arena::{Competitor, Estimate, Z_95, side_name};
use crate::lab::causes;
use crate::lab::comparison::Unit;
use crate::lab::study::report::Report;
use crate::lab::study::sample::Sample;
use crate::lab::study::{Study, player_name};
use crate::render::svg::{colour_of, escaped, ink_of};
use crate::search::Bot;
use crate::support::text::{counted, grouped};

// The plot's place in a chart of 440 by 210.
const LEFT: f64 = 34.0;
const RIGHT: f64 = 424.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 170.0;
const MOST_BARS: i32 = 41;

/// For each subject, a bar of the sides' wins and the draws.
pub(super) fn shares(study: &Study, player: Bot) -> String {
    let bar = |report: &Report| {
        let (rules, tally) =
            (&report.subject.rules, &report.shown().find(|it| it.player == player)?.tally);
        let wins = |&seat: &Seat| {
            (side_name(rules, seat), Piece::Disc(seat), tally.wins(Competitor::Side(seat)))
        };
        let mut parts: Vec<(String, Piece, u64)> = rules.sides().iter().map(wins).collect();
        parts.insert(
            if parts.len() == 2 { 1 } else { parts.len() },
            ("Drawn".to_owned(), Piece::Neutral, tally.results.draws),
        );
        let part = |(name, piece, games): (String, Piece, u64)| {
            let share = tally.rate(games, Z_95).filter(|_| games > 0)?;
            let (name, figure) = (escaped(&name), Unit::Percent.figure(share));
            let text = match share.value {
                0.24.. => format!("{name} {}", Unit::Percent.value(share.value)),
                0.11.. => Unit::Percent.value(share.value),
                _ => String::new(),
            };
            let (fill, ink) = (colour_of(rules, piece), ink_of(rules, piece));
            Some(format!(
                r#"<span style="flex:{:.1};background:{fill};color:{ink}" title="{name}: {figure}">{text}</span>"#,
                1000.0 * share.value
            ))
        };
        Some(format!(
            r#"<p class="note">{}: {}, {} drawn</p><div class="bar">{}</div>"#,
            escaped(&report.name()),
            counted(tally.games(), "game"),
            grouped(tally.results.draws),
            parts.into_iter().filter_map(part).collect::<String>()
        ))
    };
    let bars: String = study.shown().iter().filter_map(bar).collect();
    format!("<figure><figcaption>{}</figcaption>{bars}</figure>", escaped(&study.between(player)))
}

/// Maps figures to places in a chart.
struct Plot {
    from: f64,
    to: f64,
    top: f64,
}

impl Plot {
    fn x(&self, value: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * (value - self.from) / (self.to - self.from)
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (value / self.top).clamp(0.0, 1.0)
    }

    fn figure(&self, title: &str, axis: &str, unit: &str, marks: &str) -> String {
        let across = ticks(self.from, self.to).map(|tick| {
            format!(r#"<text x="{:.0}" y="{}">{tick}</text>"#, self.x(tick), BOTTOM + 15.0)
        });
        let up = ticks(0.0, self.top).map(|tick| {
            let y = self.y(tick);
            format!(
                r#"<path class="grid" d="M{LEFT} {y:.0}H{RIGHT}"/><text x="16" y="{:.0}">{tick}{unit}</text>"#,
                y + 4.0
            )
        });
        format!(
            r#"<figure><figcaption>{title}</figcaption><svg class="chart" viewBox="0 0 440 210" role="img"><title>{title}</title>{}{marks}<text x="229" y="204">{}</text></svg></figure>"#,
            across.chain(up).collect::<String>(),
            escaped(axis)
        )
    }
}

/// A few round whole numbers in a range.
fn ticks(from: f64, to: f64) -> impl Iterator<Item = f64> {
    let steps = (0..10).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| (to - from) / step <= 6.0).unwrap_or(to - from);
    ((from / step).ceil() as i64..=(to / step).floor() as i64).map(move |index| index as f64 * step)
}

/// What ended the games, as a bar for each cause.
pub(super) fn ends(sample: &Sample) -> String {
    let bar = |(cause, share): (Cause, Option<Estimate>)| {
        Some(format!(
            r#"<p class="note">ended by {}: {}</p><meter value="{:.3}" style="width:100%"></meter>"#,
            causes::names(cause).1,
            Unit::Percent.figure(share?),
            share?.value,
        ))
    };
    let bars: String = sample.ends().filter_map(bar).collect();
    if bars.is_empty() {
        return bars;
    }
    format!(
        "<figure><figcaption>How {} games end</figcaption>{bars}</figure>",
        player_name(sample.player)
    )
}

/// How the games' margins are spread.
pub(super) fn margins(sample: &Sample) -> String {
    let (rules, tally) = (&sample.tally.rules, &sample.tally);
    let halves = || tally.margins.iter().map(|(halves, _)| halves);
    let (least, most) = (halves().min().unwrap_or(0).min(0), halves().max().unwrap_or(0).max(0));
    // Leads come in steps of two points, and any other width would give a comb.
    let width = ((most - least) / MOST_BARS / 4 + 1) * 4;
    // The draws have a bar of their own, so that no bar holds both seats' wins.
    let bar_of = |halves: i32| halves.signum() * ((halves.abs() + width / 2) / width).max(1);
    let mut games = vec![0_u64; (bar_of(most) - bar_of(least) + 1) as usize];
    tally
        .margins
        .iter()
        .for_each(|(at, count)| games[(bar_of(at) - bar_of(least)) as usize] += count);
    let percent = |count: u64| 100.0 * count as f64 / tally.games() as f64;
    let points = |bar: f64| bar * f64::from(width) / 2.0;
    let plot = Plot {
        from: points(f64::from(bar_of(least)) - 0.5),
        to: points(f64::from(bar_of(most)) + 0.5),
        top: percent(games.iter().copied().max().unwrap_or(1)) * 1.05,
    };
    let bars = (bar_of(least)..).zip(games).filter(|&(_, count)| count > 0).map(|(bar, count)| {
        let [left, right] = [-0.42, 0.42].map(|side| plot.x(points(f64::from(bar) + side)));
        format!(
            r#"<path class="column" fill="{}" d="M{left:.1} {BOTTOM}V{:.1}H{right:.1}V{BOTTOM}z"><title>About {}: {} of {}</title></path>"#,
            winners_colour(rules, bar),
            plot.y(percent(count)),
            points(bar.into()),
            grouped(count),
            grouped(tally.games()),
        )
    });
    let axis = match rules.sides() {
        &[first, _] => format!("{}'s lead at the end", side_name(rules, first)),
        _ => "The winner's lead at the end".to_owned(),
    };
    let title = format!("Margins in {} games", player_name(sample.player));
    plot.figure(&title, &axis, "%", &bars.collect::<String>())
}

fn winners_colour(rules: &Rules, lead: i32) -> String {
    let piece = match (rules.sides(), lead) {
        (_, 0) => Piece::Neutral,
        (&[first, second], _) => Piece::Disc(if lead > 0 { first } else { second }),
        _ => Piece::Empty,
    };
    colour_of(rules, piece)
}

/// The mean number of legal moves over a game, with its interval, for the two main samples.
pub(super) fn choices(report: &Report) -> String {
    let curve = |sample: &Sample| -> Vec<Estimate> {
        sample.choices_by_disc().flatten().take_while(|mean| mean.games > 1).collect()
    };
    let curves: Vec<(Bot, Vec<Estimate>)> =
        report.played().take(2).map(|it| (it.player, curve(it))).collect();
    let longest = curves.iter().map(|(_, curve)| curve.len()).max().unwrap_or(0);
    let highest = curves.iter().flat_map(|it| &it.1).map(|mean| mean.value).fold(1.0, f64::max);
    let plot = Plot { from: 1.0, to: longest.max(2) as f64, top: highest * 1.15 };
    let marks = curves.iter().enumerate().map(|(index, (player, curve))| {
        let points = |end: fn(&Estimate) -> f64| -> Vec<String> {
            let point = |(disc, mean)| format!("{:.1},{:.1}", plot.x(f64::from(disc)), plot.y(end(mean)));
            (1..).zip(curve).map(point).collect()
        };
        let mut band = points(|mean| mean.low);
        band.reverse();
        band.extend(points(|mean| mean.high));
        format!(
            r#"<g class="{}"><polygon points="{}"/><polyline points="{}"/><text x="385" y="{}">{}</text></g>"#,
            if *player == Bot::Random { "random" } else { "computer" },
            band.join(" "),
            points(|mean| mean.value).join(" "),
            24 + 15 * index,
            player_name(*player)
        )
    });
    let axis = if report.subject.rules.logic().moves_discs { "Turn" } else { "Disc placed" };
    plot.figure("Choices over the game", axis, "", &marks.collect::<String>())
}
