//! What a text puts on the board, against which a merged text is checked.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{Settings, Square};
use crate::variant::edit::lists::{Squares, ruled_squares};

/// Of the versions `[base, preferred, other]`, the one that has changed; `preferred` if both have.
pub(super) fn newer<T: PartialEq>([base, preferred, other]: [T; 3]) -> T {
    if preferred == base { other } else { preferred }
}

#[derive(PartialEq)]
pub(super) struct Drawing {
    size: (usize, usize),
    /// Holes, regions and each start's discs: by what it is and where, its character.
    paint: BTreeMap<(String, Square), char>,
    /// The other squares that rules name. They may follow a region, so they are not paint.
    ruled: (Vec<Squares>, BTreeMap<Square, i32>, Vec<Vec<Square>>),
}

impl Drawing {
    pub(super) fn of(settings: &Settings) -> Drawing {
        let (board, mut paint) = (&settings.board, BTreeMap::new());
        let mut add = |layer: &str, at: Square, it: char| paint.insert((layer.to_owned(), at), it);
        for &hole in &board.unplayable {
            add("holes", hole, if board.blank.contains(&hole) { '_' } else { '*' });
        }
        for (name, squares) in &board.regions {
            squares.iter().for_each(|&at| _ = add(&format!("region {name}"), at, '+'));
        }
        for start in &settings.starts {
            let layer = format!("start {}", start.id);
            start.discs.iter().for_each(|(&at, &disc)| _ = add(&layer, at, settings.letter(disc)));
        }
        let sets = ruled_squares(settings).into_iter().filter(|it| !it.is_empty()).cloned();
        let ruled = (sets.collect(), settings.score.values.clone(), board.extra_lines.clone());
        Drawing { size: (board.width, board.height), paint, ruled }
    }

    /// Whether this has the changes of both to `base`, and no others. Squares mean something else on
    /// a board of another size, so then it must be one of the two whole.
    pub(super) fn joins(&self, versions: [&Drawing; 3]) -> bool {
        if versions.iter().any(|it| it.size != self.size) {
            return self == newer(versions);
        }
        let all = versions.into_iter().chain([self]);
        let places: BTreeSet<_> = all.flat_map(|it| it.paint.keys()).collect();
        places
            .into_iter()
            .all(|at| self.paint.get(at) == newer(versions.map(|it| it.paint.get(at))))
    }
}
