//! A study as one web page that needs no script and no other file.

mod charts;
mod legend;
mod replay;

use super::Study;
use super::finding::player_name;
use super::maps::MAPS;
use super::report::Report;
use super::sample::Sample;
use crate::engine::Rules;
use crate::lab::arena::has_leads;
use crate::lab::comparison::Comparison;
use crate::render::rules_in_words;
use crate::render::svg::{self, escaped};
use crate::support::stop::Stop;
use crate::support::text::counted;

/// Only the first so many subjects get boards and charts, which is most of the page's size.
const MOST_PICTURED: usize = 12;

/// A sample has no game to step through if its games take more turns than this.
const LONGEST_REPLAYED: f64 = 5_000.0;

const TERMS: [(&str, &str); 7] = [
    ("Level", "How well the computer plays, from 1 to 10. From level 5 on it counts as strong."),
    ("Points", "A win is one, and a draw is shared."),
    ("Lead", "At the end, in score, before any empty squares are awarded."),
    (
        "Even komi",
        "The komi at which two seats would have won equally often, or more seats have had equal mean scores.",
    ),
    ("Wipe-out", "A game that ends with a side that has no disc."),
    (
        "Decided at",
        "How far through a game the winner takes the lead in score for good, with komi left out.",
    ),
    ("Skill", "A stronger level's points against weaker ones, from each side in turn."),
];

impl Study {
    /// The whole page. `stop` cuts a computer's sample game short, and it is then left out.
    pub(crate) fn page(&self, stop: &Stop) -> String {
        let title = escaped(&self.title());

        let others = self.reports.iter().filter(|&it| !std::ptr::eq(it, self.featured()));
        let pictured = [self.featured()].into_iter().chain(others).take(MOST_PICTURED).enumerate();
        let subjects: String = pictured.map(|(index, it)| self.subject(it, index, stop)).collect();
        let tables: String = self.tables().iter().map(table).collect();
        let has_leads = self.reports.iter().any(|report| has_leads(&report.subject.rules));
        let terms = TERMS
            .iter()
            .filter(|it| has_leads || !["Lead", "Even komi", "Decided at"].contains(&it.0));
        let terms = definitions(terms.map(|&(term, meaning)| (term, meaning.to_owned())));
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}{steps}
</style>
</head>
<body>
{header}
<main>
{answer}
<section class="verdicts">{verdicts}</section>
<section><h2>Who wins</h2><div class="pair">{shares}</div></section>
{subjects}
<section><h2>All the figures</h2><div class="tables">{tables}</div></section>
<section><h2>How to read this</h2><h3>Legend</h3>{legend}<h3>Words</h3>{terms}<p class="note">{notes}</p></section>
</main>
<footer>Made with Flipwright {version}, a sandbox for Othello rule variants.</footer>
</body>
</html>
"#,
            style = include_str!("page.css"),
            steps = replay::step_rules(&subjects),
            legend = legend::of(&self.featured().subject.rules),
            answer = self
                .first_sentence()
                .map(|it| format!(r#"<p class="answer">{}</p>"#, escaped(&it)))
                .unwrap_or_default(),
            header = self.header(&title),
            verdicts = self.verdict_cards(),
            shares =
                self.players().into_iter().map(|it| charts::shares(self, it)).collect::<String>(),
            notes = escaped(&self.notes().join(" ")),
            version = env!("CARGO_PKG_VERSION"),
        )
    }

    fn header(&self, title: &str) -> String {
        let first = &self.reports[0].subject;
        let is_alone = self.reports.iter().all(|report| report.subject.variant == first.variant);
        let about = first.rules.settings().about.as_deref().filter(|_| is_alone).unwrap_or("");
        let board = svg::position(&first.rules.begin(first.start(), self.options.seed), None);
        let samples = self.reports.iter().flat_map(Report::played);
        let rungs =
            self.reports.iter().flat_map(|report| &report.ladder).map(|it| it.tally.games());
        let games = counted(samples.map(|it| it.tally.games()).chain(rungs).sum(), "game");
        let drawn = if first.start().is_random() { " Each begins with its own draw." } else { "" };
        let cut = if self.is_interrupted { ", until it was interrupted" } else { "" };
        format!(
            r#"<header><div><h1>{title}</h1><p>{}</p><p class="note">From {games}{cut}.{drawn}</p></div>{board}</header>"#,
            escaped(about)
        )
    }

    fn verdict_cards(&self) -> String {
        let sentence = |sentence: &String| match sentence.split_once(": ") {
            Some((lead, rest)) => format!("<p><b>{}:</b> {}</p>", escaped(lead), escaped(rest)),
            None => format!("<p>{}</p>", escaped(sentence)),
        };
        let cards = self.verdicts(&self.reports).into_iter().map(|verdict| {
            let sentences: String = verdict.sentences.iter().map(sentence).collect();
            format!("<div><h2>{}</h2>{sentences}</div>", verdict.topic)
        });
        cards.collect()
    }

    /// One subject's rules, game, maps and charts. All but the first are folded away.
    fn subject(&self, report: &Report, index: usize, stop: &Stop) -> String {
        let rules = &report.subject.rules;
        let topics = rules_in_words(rules).into_iter().map(|it| (it.name, it.sentences.join(" ")));
        let flaw = report.playtest.flaw(&report.subject).and_then(|flaw| {
            let (first, moves) = flaw.example?.game(&report.subject);
            Some(replay::figure(&first, &moves, index, "A game that shows the flaw"))
        });
        let mut samples = report.computer().into_iter().chain(report.played());
        let game = flaw.or_else(|| {
            samples.find_map(|Sample { player, tally, .. }| {
                let arena = report.subject.arena(&[*player], self.options);
                let game = match arena.can_play_in_bulk() {
                    _ if tally.length.value() > LONGEST_REPLAYED => return None,
                    true => arena.bulk_game(0),
                    false => arena.game(0, stop)?,
                };
                Some(replay::figure(
                    &game.first,
                    &game.moves,
                    index,
                    &format!("A game between {} players", player_name(*player)),
                ))
            })
        });
        let close_up = report.best_detailed().map(|sample| close_up(report, sample));
        let body = format!(
            r#"<div class="pair">{}<div><h3>The rules</h3>{}</div></div>{}<div class="pair">{}{}</div>"#,
            game.unwrap_or_default(),
            definitions(topics),
            close_up.unwrap_or_default(),
            first_moves(report).unwrap_or_default(),
            if index == 0 || report.subject.start == 0 { file(rules) } else { String::new() }
        );
        if self.reports.len() == 1 {
            return format!("<section><h2>The game</h2>{body}</section>\n");
        }
        let (open, name) = (if index == 0 { " open" } else { "" }, escaped(&report.name()));
        format!("<details{open}><summary><h2>Up close: {name}</h2></summary>{body}</details>\n")
    }
}

fn first_moves(report: &Report) -> Option<String> {
    let (mut moves, swap) = report.by_first_move()?;
    let title = std::mem::replace(&mut moves.title, "move".to_owned());
    let swap = escaped(&swap.unwrap_or_default());
    Some(format!(r#"<div><h3>{title}</h3>{}<p class="note">{swap}</p></div>"#, table(&moves)))
}

/// It extends nothing, so that whoever is sent the page can play the game.
fn file(rules: &Rules) -> String {
    let lines: Vec<String> = rules.to_toml().lines().map(escaped).collect();
    format!(
        r#"<div><h3>The variant's file</h3><pre>{}</pre><p class="note">Save it as mine.toml, and run <code>flipwright play mine.toml</code>.</p></div>"#,
        lines.join("\n")
    )
}

fn close_up(report: &Report, sample: &Sample) -> String {
    let (rules, details) = (&report.subject.rules, &sample.details);
    let maps = MAPS.iter().filter_map(|map| {
        let picture = svg::heat_map(rules, map.title, &map.heat(sample)?);
        Some(format!("<figure><figcaption>{}</figcaption>{picture}</figure>", map.title))
    });
    let kind = if rules.width() > 9 { "pair" } else { "maps" };
    let games = counted(details.games, &format!("{} game", player_name(sample.player)));
    let maps = Some(maps.collect::<String>()).filter(|maps| !maps.is_empty()).map(|maps| format!(
        r#"<h3>Each square</h3><p class="note">In {games}. Point at a square for its interval.</p><div class="{kind}">{maps}</div>"#
    ));
    format!(
        r#"<div class="pair">{}{}{}</div>{}"#,
        if has_leads(rules) { charts::margins(sample) } else { String::new() },
        charts::ends(sample),
        charts::choices(report),
        maps.unwrap_or_default()
    )
}

fn definitions<'a>(pairs: impl Iterator<Item = (&'a str, String)>) -> String {
    let pair = |(term, text): (&str, String)| format!("<dt>{term}</dt><dd>{}</dd>", escaped(&text));
    format!("<dl>{}</dl>", pairs.map(pair).collect::<String>())
}

fn table(table: &Comparison) -> String {
    let heading = |parts: &Vec<String>| {
        let parts: Vec<String> = parts.iter().map(|part| escaped(part)).collect();
        format!("<th>{}</th>", parts.join("<br>"))
    };
    let cell = |cell: &String| match escaped(cell).split_once(" ±") {
        Some((value, reach)) => format!("<td>{value} <small>±{reach}</small></td>"),
        None => format!("<td>{}</td>", escaped(cell)),
    };
    let rows = table.rows.iter().map(|(label, cells)| {
        format!(
            "<tr><th>{}</th>{}</tr>",
            escaped(label),
            cells.iter().map(cell).collect::<String>()
        )
    });
    format!(
        r#"<div class="scroll"><table><thead><tr><th>{}</th>{}</tr></thead><tbody>{}</tbody></table></div>"#,
        escaped(&table.title),
        table.headings.iter().map(heading).collect::<String>(),
        rows.collect::<String>()
    )
}
