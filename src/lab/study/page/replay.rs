//! A game to step through, with no script: a radio button for each position.
//!
//! The checked button sets `--now` on the board, which shows the moves up to that one, and shows
//! the caption that follows it, whose labels point at the buttons before and after.

use crate::engine::{Move, Ply, State};
use crate::render::svg::{self, escaped};
use crate::render::{played_line, score_line, status_line};
use crate::support::text::printable;

/// Of a longer game, only the beginning is shown.
const MOST_STEPS: usize = 1_500;
const BUTTON: &str = r#"<input type="radio""#;
const FIGURE: &str = r#"<figure class="replay">"#;

/// `game` tells this one's buttons from those of the page's other games.
pub(super) fn figure(first: &State, moves: &[Move], game: usize, title: &str) -> String {
    let cut = if moves.len() > MOST_STEPS { ": its beginning" } else { "" };
    let (mut state, moves) = (first.clone(), &moves[..moves.len().min(MOST_STEPS)]);
    let mut captions = vec![caption("The start.", &state)];
    let mut plies: Vec<Ply> = Vec::new();
    for &played in moves {
        let ply = state.play_ply(played).expect("the game was played by these rules");
        let who = printable(state.rules().seat_name(ply.seat));
        let move_in_words = played_line(&who, &ply, &state);
        captions.push(caption(&move_in_words, &state));
        plies.push(ply);
    }
    let last = moves.len();
    let steps = captions.iter().enumerate().map(|(step, caption)| {
        let go = |to: usize, text: &str| {
            let idle = if to == step { r#" class="idle""# } else { "" };
            format!(r#"<label for="g{game}-{to}"{idle}>{text}</label>"#)
        };
        let checked = if step == 0 { " checked" } else { "" };
        format!(
            r#"{BUTTON} name="g{game}" id="g{game}-{step}" aria-label="Turn {step}"{checked}><div class="step"><nav>{}{}<span>{step} / {last}</span>{}{}</nav>{caption}</div>"#,
            go(0, "Start"),
            go(step.saturating_sub(1), "Back"),
            go(last.min(step + 1), "Next"),
            go(last, "End"),
        )
    });
    format!(
        r#"{FIGURE}<figcaption>{}{cut}</figcaption>{}<div class="stage">{}</div></figure>"#,
        escaped(title),
        steps.collect::<String>(),
        svg::game(first, &plies)
    )
}

fn caption(last_move: &str, state: &State) -> String {
    let standing = format!("{}. {}", score_line(state), status_line(state));
    format!("<p>{}<br>{}</p>", escaped(&standing), escaped(last_move))
}

/// The style rules that the longest game in `markup` needs.
pub(super) fn step_rules(markup: &str) -> String {
    let most = markup.split(FIGURE).map(|game| game.matches(BUTTON).count()).max().unwrap_or(0);
    let rule =
        |step: usize| format!("input:nth-of-type({}):checked~.stage{{--now:{step}}}", step + 1);
    (0..most).map(rule).collect()
}
