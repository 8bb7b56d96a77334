//! `algebrol claims`.

use clap::ValueEnum;
use console::style;

use super::args::{LimitArgs, RuleArgs};
use super::status::{Failure, Status};
use super::{output, progress};
use crate::claims::{self, Claim, Game, Verdict};

const EXAMPLES: &str = "\
Examples:
  algebrol claims
  algebrol claims --game algebrol --on-zero positive
  algebrol claims mirror-zero K2-copy --json";

/// Where the text of a claim wraps.
const WIDTH: usize = 96;

/// Check what the blog posts and their comments claim
///
/// Every verdict is computed when the command runs. The exit status is 1 if, under the default
/// rules, one differs from the documented verdict. The rule switches apply to Álgebrol only.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Show only the claims with these ids [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Check the claims about one game [default: both]
    #[arg(long, ignore_case = true)]
    game: Option<Game>,
    /// Print one JSON object for each claim
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    args.rules.rules()?;
    let control = args.limits.start()?;
    let games = args.game.as_ref().map_or(Game::value_variants(), std::slice::from_ref);
    let mut status = Status::Answered;
    for &game in games {
        for claim in progress::watch("claims", "claims", &control, || claims::check(game, &control))
        {
            if !args.ids.is_empty() && !args.ids.contains(&claim.id) {
                continue;
            }
            if args.json {
                output::json(&claim)?
            } else {
                output::line(describe(&claim))?
            }
            status = status.max(match claim.finding.verdict {
                Verdict::Unknown => Status::Unknown,
                verdict if verdict != claim.documented => Status::Failed,
                _ => Status::Answered,
            });
        }
    }
    Ok(status)
}

fn describe(claim: &Claim) -> String {
    let verdict = style(claim.finding.verdict).bold();
    let verdict = match claim.finding.verdict {
        Verdict::Confirmed => verdict.green(),
        Verdict::Refuted => verdict.red(),
        Verdict::Typo | Verdict::Unknown => verdict.yellow(),
        Verdict::Answered => verdict.cyan(),
    };
    let mut lines = vec![format!("{} ({}): {verdict}", style(&claim.id).bold(), claim.by)];
    lines.extend(wrap("  Claim:    ", &claim.statement));
    lines.extend(wrap("  Evidence: ", &claim.finding.evidence));
    lines.extend(claim.finding.replay.iter().map(|command| format!("  Replay:   {command}")));
    lines.join("\n") + "\n"
}

/// Breaks `text` at spaces, with `label` before the first line and the others lined up under it.
fn wrap(label: &str, text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = label.to_owned();
    for word in text.split_whitespace() {
        if line.len() > label.len() && line.chars().count() + word.chars().count() > WIDTH {
            lines.push(line.trim_end().to_owned());
            line = " ".repeat(label.len());
        }
        line.push_str(word);
        line.push(' ');
    }
    lines.push(line.trim_end().to_owned());
    lines
}
