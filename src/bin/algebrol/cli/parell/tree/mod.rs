//! `algebrol parell tree`.

mod formats;
mod grow;

use algebrol::parell::{Player, Position, Solution, Value, Winner};

use super::args::{PositionArgs, RuleArgs, SearchArgs};
use super::words;
use crate::cli::output::{self, grouped};
use crate::cli::status::{Failure, Status};
use grow::{Shape, Size};

/// Text is indented by depth, so a long thin tree is as hard to draw as a wide one.
const MAX_DEPTH: u64 = 1000;

const EXAMPLES: &str = "\
Examples:
  algebrol parell tree --counters 5 --takes 1-2
  algebrol parell tree --counters 9 --takes 1-3 --strategy --format svg > strategy.svg
  algebrol parell tree --counters 7 --takes 1-3 --format dot | dot -Tpdf > tree.pdf";

/// Draw every way that the game can go, or just the winner's strategy
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Keep one best take for the winner, and every take for the opponent; in a drawn game, name
    /// the player (default: the mover)
    #[arg(long, value_name = "PLAYER")]
    strategy: Option<Option<Player>>,
    /// How to write the tree
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// Print one JSON object for each node, parents first
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Refuse a tree with more nodes than this, up to 200000
    #[arg(long, value_name = "N", default_value = "5000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=200_000))]
    max_nodes: u32,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Dot,
    Svg,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules();
    let root = args.position.position(&rules)?;
    let solution = args.search.solve_for(rules, root.pile());
    let owner = args.strategy.map(|named| owner(&solution, &root, named)).transpose()?;
    let shape = Shape { solution: &solution, owner };
    check_size(&shape, &root, args.max_nodes)?;
    let nodes = shape.nodes(&root)?;
    if args.json {
        nodes.iter().try_for_each(output::json)?;
        return Ok(Status::Answered);
    }
    let kind =
        owner.map_or("Every game".to_owned(), |owner| format!("The {owner} player's strategy"));
    let caption = [
        words::rules(solution.rules()),
        words::position(&root, true),
        format!("{kind}: {}.", output::counted(nodes.len() as u64, "node")),
    ];
    output::line(match args.format {
        Format::Text => formats::text(&nodes, &caption),
        Format::Dot => formats::dot(&nodes, &caption),
        Format::Svg => formats::svg(&nodes, &caption),
    })?;
    Ok(Status::Answered)
}

/// The player whose strategy is drawn.
fn owner(solution: &Solution, root: &Position, named: Option<Player>) -> Result<Player, Failure> {
    match (solution.winner(root)?, named) {
        (winner, Some(player)) if winner.value_for(player) == Value::Lost => Err(
            Failure::bad_input(format!("the {player} player loses, and has no strategy to draw")),
        ),
        (Winner::First, _) => Ok(Player::First),
        (Winner::Second, _) => Ok(Player::Second),
        (Winner::Draw, named) => Ok(named.unwrap_or(root.to_move())),
    }
}

fn check_size(shape: &Shape, root: &Position, max_nodes: u32) -> Result<(), Failure> {
    let Size { nodes, depth, is_exact } = shape.size(root, max_nodes.into())?;
    let excess = if nodes > max_nodes.into() {
        format!("the limit is {} (--max-nodes)", grouped(max_nodes))
    } else if depth > MAX_DEPTH {
        format!("is {} moves deep, past the limit of {}", grouped(depth), grouped(MAX_DEPTH))
    } else {
        return Ok(());
    };
    Err(Failure::bad_input(format!(
        "the tree has {}{} nodes, and {excess}; try {}a smaller pile",
        if is_exact { "" } else { "at least " },
        grouped(nodes),
        if shape.owner.is_none() { "--strategy or " } else { "" },
    )))
}
