//! A variant file as it is typed.
//!
//! These types are the format's one definition. Their schema is what `flipwright schema` prints and
//! what the loader holds a file against, and a key's doc comment is its help in editors and errors.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::{Value, json};

use super::values::{
    At, BoardShape, Clearable, Directions, Distances, FormulaText, Given, Halves, LARGEST_AMOUNT,
    Limit, Named, Texts, Whole,
};
use crate::engine::{
    AtLimit, Effect, Empties, FlipBy, GridKind, LONGEST_SIDE, MOST_RULES, MOST_SEATS, PlaceRule,
    Stuck, Then, TurnRules, Whose, Winner, Wrap,
};

/// The newest format that this program reads.
pub(super) const FORMAT: i64 = 1;

type SideLength = Whole<1, { LONGEST_SIDE as i64 }>;
type RowLength = Limit<2, { LONGEST_SIDE as i64 }>;
pub(super) type Words = Vec<At<String>>;

/// The format as a JSON Schema, in the draft that TOML editors read.
pub(crate) fn schema() -> &'static serde_json::Value {
    static SCHEMA: LazyLock<serde_json::Value> = LazyLock::new(|| {
        let settings = SchemaSettings::draft07().with(|draft| draft.inline_subschemas = true);
        let mut schema = settings.into_generator().into_root_schema_for::<VariantFile>().to_value();
        allow_none(&mut schema["properties"]["for"]["additionalProperties"]);
        schema
    });
    &SCHEMA
}

/// Lets "none" stand for every key of a seat's own tables, where it lifts the key.
fn allow_none(own_tables: &mut Value) {
    fn inside(table: &mut Value) -> impl Iterator<Item = &mut Value> {
        table["properties"].as_object_mut().into_iter().flat_map(|keys| keys.values_mut())
    }
    for key in inside(own_tables).flat_map(inside) {
        let description = key.as_object_mut().and_then(|key| key.remove("description"));
        if !key.to_string().contains("\"none\"") {
            *key = json!({ "anyOf": [key.take(), { "type": "string", "enum": ["none"] }] });
        }
        key["description"] = description.into();
    }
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
    /// Your own paragraphs for the rulebook, with an empty line between them. They are not inherited.
    pub(super) notes: Given<String>,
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
    /// How a disc on the board may move, instead of a new one being placed.
    #[serde(rename = "move")]
    pub(super) movement: MoveTable,
    /// Goals that end the game at once.
    pub(super) win: WinTable,
    /// One playing seat's own rules, laid over the common ones: `flip.max_run = 2` under `[for.W]`. There, "none" lifts a key.
    #[serde(rename = "for")]
    pub(super) own: Given<BTreeMap<At<String>, OwnTables>>,
    /// Who moves when.
    pub(super) turn: TurnTable,
    /// What counts, and who wins.
    pub(super) score: ScoreTable,
    /// Names for formulas, to use in others: `rim = "edges | corners"`. "none" drops an inherited one.
    pub(super) define: Given<BTreeMap<At<String>, At<FormulaText>>>,
    /// Up to four sets of squares that rules can change, each with its first squares: `last = []`. "none" drops an inherited one.
    #[schemars(with = "Given<BTreeMap<String, Clearable<Words>>>")]
    pub(super) marks: Given<BTreeMap<At<String>, At<Texts>>>,
    /// Rules of your own, which run in order after each turn, each under a `[[rules]]` header.
    #[schemars(length(max = MOST_RULES))]
    pub(super) rules: Given<Vec<At<RuleTable>>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RuleTable {
    /// The rule in your own words, for players.
    pub(super) say: Given<String>,
    /// A playing seat's letter, such as "W": the rule runs only after that seat's turns.
    pub(super) seat: Given<String>,
    /// A condition, such as "placed & corners": the rule runs only when it holds.
    #[serde(rename = "if")]
    pub(super) condition: Given<FormulaText>,
    /// The squares that `become` or `mark` is about, such as "beside(placed) & theirs".
    pub(super) squares: Given<FormulaText>,
    /// What the `squares` become: "mine", "empty", "unplayable", "N" or a seat's letter.
    #[serde(rename = "become")]
    pub(super) target: Given<String>,
    /// The name of a mark, which becomes exactly the `squares`.
    pub(super) mark: Given<String>,
    /// A number to add to the mover's score, such as 3 or "count(flipped)".
    pub(super) points: Given<FormulaText>,
    /// The mover plays "again", or is to "win" or "lose"; the game is to "end"; or "forbid" the turn.
    pub(super) then: Given<Named<Then>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct OwnTables {
    /// Which discs this seat's moves flip.
    pub(super) flip: FlipTable,
    /// Where this seat may place a disc.
    pub(super) place: PlaceTable,
    /// How this seat's discs may move.
    #[serde(rename = "move")]
    pub(super) movement: MoveTable,
    /// This seat's goals.
    pub(super) win: WinTable,
}

/// The tables that govern one seat, whether they are its own or the common ones.
#[derive(Clone, Copy)]
pub(super) struct SeatTables<'a> {
    pub(super) flip: &'a FlipTable,
    pub(super) place: &'a PlaceTable,
    pub(super) movement: &'a MoveTable,
    pub(super) win: &'a WinTable,
}

impl OwnTables {
    pub(super) fn view(&self) -> SeatTables<'_> {
        SeatTables {
            flip: &self.flip,
            place: &self.place,
            movement: &self.movement,
            win: &self.win,
        }
    }
}

impl VariantFile {
    pub(super) fn common(&self) -> SeatTables<'_> {
        SeatTables {
            flip: &self.flip,
            place: &self.place,
            movement: &self.movement,
            win: &self.win,
        }
    }

    /// The tables of the seat with this disc.
    pub(super) fn of(&self, disc: char) -> SeatTables<'_> {
        let mut own = self.own.value().into_iter().flatten();
        let own = own.find(|(letter, _)| letter.value.chars().eq([disc]));
        own.map_or_else(|| self.common(), |(_, tables)| tables.view())
    }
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
    /// The name of its team, whose playing seats win and lose together by the sum of their scores.
    #[serde(default)]
    pub(super) team: Given<String>,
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
    /// An opening that is played from those discs, such as "f5 d6 c3"; or a list of them, from which the seed draws one.
    #[serde(default)]
    pub(super) moves: Given<Texts>,
    /// After the opening, so many empty squares, drawn by the seed, become unplayable.
    #[serde(default)]
    pub(super) random_unplayable: Given<Whole<0>>,
    /// Last of all, so many legal moves other than passes are drawn by the seed.
    #[serde(default)]
    pub(super) random_moves: Given<Whole<0>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FlipTable {
    /// "sandwich" (the default), "contact" (the first disc on each line changes, unless it is the mover's), or "none": nothing flips.
    pub(super) by: Given<Named<FlipBy>>,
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
    /// Squares whose discs are part of runs but never change, such as `["a1", "d4:e5"]`. It may name a mark.
    pub(super) locked: Given<Words>,
    /// "capture" (the default), "fade" (another seat's disc turns neutral, and a neutral one the mover's), or "remove": it leaves the board.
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
    /// With true, the square must be in the last row, or have a disc or an unplayable square below it.
    pub(super) gravity: Given<bool>,
    /// The square must be next to a disc of the mover's "own", or to a "rival" one. The default is "none".
    pub(super) touch: Given<Clearable<Named<Whose>>>,
    /// The square must not be next to a disc of the mover's "own", or to a "rival" one. The default is "none".
    pub(super) avoid: Given<Clearable<Named<Whose>>>,
    /// What "next to" means: one step in "all" directions (the default), "orthogonal" or "diagonal" ones, or those of a list.
    pub(super) neighbours: Given<Directions>,
    /// A formula for the only squares where a disc may be placed, such as "board - beside(mine)". The default is "none".
    pub(super) only: Given<FormulaText>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MoveTable {
    /// A disc may jump to any empty square so many steps away, over whatever lies between: 1 to 4, or a list such as `[1, 2]`. The default is "none".
    pub(super) jump: Given<Clearable<Distances>>,
    /// A disc may slide any way over empty squares: in "all" directions, "orthogonal" or "diagonal" ones, or those of a list. The default is "none".
    pub(super) slide: Given<Clearable<Directions>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WinTable {
    /// A row of at least so many of the mover's discs wins. The default is "none".
    pub(super) line: Given<RowLength>,
    /// With true, the row of `line` must be exactly so long.
    pub(super) exact: Given<bool>,
    /// Where rows count: "all" (the default), "orthogonal", "diagonal", or a list such as `["n", "se"]`.
    pub(super) directions: Given<Directions>,
    /// A seat wins once its turns have changed or removed so many discs. The default is "none".
    pub(super) captures: Given<Limit<1, LARGEST_AMOUNT>>,
    /// A seat wins by having discs on these squares, such as `["corners"]`.
    pub(super) hold: Given<Words>,
    /// How many of the squares of `hold` are enough. The default is all that are playable.
    pub(super) hold_count: Given<Limit<1>>,
    /// With true, a turn wins if it flips and leaves no disc to any playing seat of another side.
    pub(super) wipe_out: Given<bool>,
    /// A row of at least so many of the mover's discs loses, unless it meets a goal. The default is "none".
    pub(super) losing_line: Given<RowLength>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TurnTable {
    /// A cycle that names every playing seat, such as `["B", "W", "W", "B"]`.
    #[schemars(length(max = 64))]
    pub(super) order: Given<Words>,
    /// What a seat that cannot move does: "pass" (the default), "end" the game, or "lose" it.
    pub(super) stuck: Given<Named<Stuck>>,
    /// With true, the second of two players may exchange seats instead of making its first move.
    pub(super) swap: Given<bool>,
    /// The game ends after so many turns in a row that place no disc. The default is 100.
    pub(super) quiet_limit: Given<Whole<1, LARGEST_AMOUNT>>,
    /// The game ends after so many turns in all, passes included. The default is "none".
    pub(super) limit: Given<Limit<1, { TurnRules::MOST_TURNS as i64 }>>,
    /// What comes of a game that a limit ends: the "score" decides (the default), or it is a "draw".
    pub(super) at_limit: Given<Named<AtLimit>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ScoreTable {
    /// Which score wins: "most" (the default), "fewest", or "nobody": without a goal the game is a draw.
    pub(super) winner: Given<Named<Winner>>,
    /// What a disc on a square counts instead of 1, such as `{ a1 = 3, "b2:c3" = -1 }`.
    pub(super) values: Given<BTreeMap<At<String>, Whole<{ -LARGEST_AMOUNT }, LARGEST_AMOUNT>>>,
    /// Points in a seat's favour, in halves, such as `{ W = 2.5 }`.
    pub(super) komi: Given<BTreeMap<At<String>, Halves>>,
    /// Who gets the squares that are empty at the end: "nobody" (the default), the "winner", or the "leader" before komi.
    pub(super) empties: Given<Named<Empties>>,
    /// A formula for what a seat counts in place of its discs, such as "largest(mine)". The default is "none".
    pub(super) count: Given<FormulaText>,
}
