//! A variant file as it is typed.
//!
//! These types are the format's one definition. Their schema is what `flipwright schema` prints and
//! what the loader holds a file against, and a key's doc comment is its help in editors and errors.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;

use super::values::{
    At, BoardShape, Directions, Given, Halves, LARGEST_AMOUNT, Limit, Named, Texts, Whole,
};
use crate::engine::{
    Effect, Empties, GridKind, LONGEST_SIDE, MOST_SEATS, PlaceRule, Stuck, Winner, Wrap,
};

/// The newest format that this program reads.
pub(super) const FORMAT: i64 = 1;

type SideLength = Whole<1, { LONGEST_SIDE as i64 }>;
pub(super) type Words = Vec<At<String>>;

/// The format as a JSON Schema, in the draft that TOML editors read.
pub(crate) fn schema() -> &'static serde_json::Value {
    static SCHEMA: LazyLock<serde_json::Value> = LazyLock::new(|| {
        let settings = SchemaSettings::draft07().with(|draft| draft.inline_subschemas = true);
        settings.into_generator().into_root_schema_for::<VariantFile>().to_value()
    });
    &SCHEMA
}

/// The rules of one Othello variant.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Flipwright variant")]
pub(super) struct VariantFile {
    /// The version of the file format: 1.
    format: Given<Whole<1, FORMAT>>,
    /// The name in lists and menus. The default is the file's stem; it is not inherited.
    pub(super) name: Given<String>,
    /// One line on what makes the variant special. It is not inherited.
    pub(super) about: Given<String>,
    /// The variant to build on: a name such as "othello", or a path such as "base.toml".
    extends: Given<String>,
    /// The board's size, shape and lines.
    pub(super) board: BoardTable,
    /// Names for sets of squares, to use wherever a rectangle can stand: `dock = "d"` for the squares drawn with that letter in the map, or `shore = ["a3:e3"]`. `corners`, `edges` and `centre` need no entry.
    pub(super) regions: Given<BTreeMap<At<String>, At<Texts>>>,
    /// The sides, in playing order, each under a `[[seats]]` header. The default is Black, then White.
    #[schemars(length(min = 2, max = MOST_SEATS))]
    pub(super) seats: Given<Vec<SeatTable>>,
    /// The starting positions, each under a `[[starts]]` header. The first is the default.
    #[schemars(length(max = 10_000))]
    pub(super) starts: Given<Vec<StartTable>>,
    /// Which discs a move flips.
    pub(super) flip: FlipTable,
    /// Where a disc may be placed.
    pub(super) place: PlaceTable,
    /// Who moves when.
    pub(super) turn: TurnTable,
    /// What counts, and who wins.
    pub(super) score: ScoreTable,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BoardTable {
    /// The width and the height of a square board, such as 8. Other boards give `width` and `height`.
    size: Given<SideLength>,
    /// The number of columns.
    pub(super) width: Given<SideLength>,
    /// The number of rows.
    pub(super) height: Given<SideLength>,
    /// Instead of a size, a picture between """ marks: `.` playable, `*` unplayable, `_` blank, a disc's letter, or a region's.
    pub(super) map: Given<String>,
    /// "rectangle" (the default), or "hexagon", which cuts two corners off a hex grid of equal and odd width and height.
    pub(super) shape: Given<Named<BoardShape>>,
    /// Squares, rectangles and regions that are out of play, such as `["a1", "c1:f1"]`.
    pub(super) unplayable: Given<Words>,
    /// "square" (the default), or "hex", which has no nw and se directions.
    pub(super) grid: Given<Named<GridKind>>,
    /// Which edges are joined: "none" (the default), "horizontal" (left and right), "vertical" or "both".
    pub(super) wrap: Given<Named<Wrap>>,
    /// More lines to flip along, such as `[["a1", "b3", "c5"]]`. One that ends on its first square is a loop.
    #[schemars(length(max = 1_000))]
    pub(super) extra_lines: Given<Vec<At<Words>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatTable {
    /// What the seat is called, such as "Black".
    pub(super) name: At<String>,
    /// One capital letter, such as "B": the seat's key everywhere else. N is kept for neutral discs.
    pub(super) disc: At<String>,
    /// With false, the seat's discs can be flipped, but it never moves, scores or wins.
    #[serde(default)]
    pub(super) plays: Given<bool>,
    /// The colour of its discs, such as "#c0392b" or "teal". The default goes by its name.
    #[serde(default)]
    pub(super) colour: Given<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct StartTable {
    /// What --start takes, such as "standard".
    pub(super) id: At<String>,
    /// The text in the menu. The default is the id.
    #[serde(default)]
    pub(super) name: Given<String>,
    /// Starts of one group share a menu entry with this text, which opens a second menu.
    #[serde(default)]
    pub(super) group: Given<String>,
    /// A picture of disc letters, N and `.` between """ marks, centred on the board. The default is WB over BW; "" places nothing.
    #[serde(default)]
    pub(super) pattern: Given<String>,
    /// Moves the pattern right and down, such as `[1, -1]`.
    #[serde(default)]
    #[schemars(length(equal = 2))]
    pub(super) shift: Given<Vec<Whole<{ i32::MIN as i64 }, { i32::MAX as i64 }>>>,
    /// More discs by square, such as `{ B = ["a1", "h8"] }`.
    #[serde(default)]
    pub(super) discs: Given<BTreeMap<At<String>, Words>>,
    /// The letter of the seat that begins, such as "W". The default is the turn order's first.
    #[serde(default)]
    pub(super) to_move: Given<String>,
    /// An opening that is played from those discs, such as "f5 d6 c3".
    #[serde(default)]
    pub(super) moves: Given<String>,
    /// After the opening, so many empty squares, drawn by the seed, become unplayable.
    #[serde(default)]
    pub(super) random_unplayable: Given<Whole<0>>,
    /// Last of all, so many discs are placed by legal moves drawn by the seed.
    #[serde(default)]
    pub(super) random_moves: Given<Whole<0>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FlipTable {
    /// The ways that lines leave the placed disc: "all" (the default), "orthogonal", "diagonal", or a list such as `["n", "se"]`.
    pub(super) directions: Given<Directions>,
    /// A run of fewer discs does not count. The default is 1.
    pub(super) min_run: Given<Whole<1>>,
    /// A run of more discs does not count. The default is "none".
    pub(super) max_run: Given<Limit<1>>,
    /// With true, lines skip unplayable squares instead of ending at them.
    pub(super) across_unplayable: Given<bool>,
    /// With true, a line that comes back to the placed disc is closed by it.
    pub(super) ring_closes: Given<bool>,
    /// With false, a run counts only if its discs are all of one colour.
    pub(super) mixed_runs: Given<bool>,
    /// Squares whose discs are part of runs but never change, such as `["a1", "d4:e5"]`.
    pub(super) locked: Given<Words>,
    /// "capture" (the default), or "fade": another seat's disc turns neutral, and a neutral one the mover's.
    pub(super) effect: Given<Named<Effect>>,
    /// With true, each disc that became the mover's flips in turn, as if it had just been placed.
    pub(super) chain: Given<bool>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PlaceTable {
    /// "must-flip" (the default), "adjacent" (next to any disc), "flip-else-adjacent" or "anywhere".
    pub(super) rule: Given<Named<PlaceRule>>,
    /// Squares that must be filled first, by moves that flip nothing, such as `["d4:e5"]`.
    pub(super) opening_zone: Given<Words>,
    /// The most discs that each seat may place. The default is "none".
    pub(super) supply: Given<Limit<0, LARGEST_AMOUNT>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TurnTable {
    /// A cycle that names every playing seat, such as `["B", "W", "W", "B"]`.
    #[schemars(length(max = 64))]
    pub(super) order: Given<Words>,
    /// What a seat that cannot move does: "pass" (the default), "end" the game, or "lose" it.
    pub(super) stuck: Given<Named<Stuck>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ScoreTable {
    /// Which score wins: "most" (the default) or "fewest".
    pub(super) winner: Given<Named<Winner>>,
    /// What a disc on a square counts instead of 1, such as `{ a1 = 3, "b2:c3" = -1 }`.
    pub(super) values: Given<BTreeMap<At<String>, Whole<{ -LARGEST_AMOUNT }, LARGEST_AMOUNT>>>,
    /// Points in a seat's favour, in halves, such as `{ W = 2.5 }`.
    pub(super) komi: Given<BTreeMap<At<String>, Halves>>,
    /// Who gets the squares that are empty at the end: "nobody" (the default), the "winner", or the "leader" before komi.
    pub(super) empties: Given<Named<Empties>>,
}
