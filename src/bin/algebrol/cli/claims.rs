//! `algebrol claims`.

use std::collections::BTreeMap;

use console::style;

use super::args::{LimitArgs, RuleArgs};
use super::databases::DatabaseArgs;
use super::status::{Failure, Status};
use super::{output, progress};
use crate::claims::{self, Claim, Game, Request, Verdict};

const EXAMPLES: &str = "\
Examples:
  algebrol claims
  algebrol claims negative-worse --db results/height3.agdb
  algebrol claims --game algebrol --on-zero positive
  algebrol claims mirror-zero K2-copy --json";

/// Where the text of a claim wraps.
const WIDTH: usize = 96;

/// Check what the blog posts and their comments claim
///
/// Every verdict is computed when the command runs. The exit status is 1 if, under the default
/// rules, one differs from the documented verdict. The rule switches apply to Álgebrol only.
/// A database only adds the census of the 15-cell board to the evidence.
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
    databases: DatabaseArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.plain_rules("claims")?;
    let databases = &args.databases.open()?;
    let control = &args.limits.start()?;
    let request = Request {
        game: args.game,
        ids: &args.ids,
        rules,
        databases,
        memory: args.limits.memory,
        control,
    };
    let claims = progress::watch("checking", "claims", control, || claims::check(&request))
        .map_err(Failure::bad_input)?;
    for claim in &claims {
        if args.json { output::json(claim)? } else { output::line(describe(claim))? }
    }
    if !args.json {
        output::line(summary(&claims))?;
    }
    Ok(claims
        .iter()
        .map(|claim| status(claim, request.is_documented(claim.game)))
        .max()
        .unwrap_or_default())
}

fn status(claim: &Claim, is_documented: bool) -> Status {
    match claim.finding.verdict {
        Verdict::Unknown => Status::Unknown,
        _ if is_documented && differs(claim) => Status::Failed,
        _ => Status::Answered,
    }
}

fn differs(claim: &Claim) -> bool {
    ![claim.documented, Verdict::Unknown].contains(&claim.finding.verdict)
}

fn summary(claims: &[Claim]) -> String {
    let mut tally = BTreeMap::<Verdict, usize>::new();
    claims.iter().for_each(|claim| *tally.entry(claim.finding.verdict).or_default() += 1);
    let counts: Vec<_> =
        tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    let differing: Vec<_> =
        claims.iter().filter(|claim| differs(claim)).map(|claim| &*claim.id).collect();
    match differing.join(", ") {
        ids if ids.is_empty() => format!("In all: {}.", counts.join(", ")),
        ids => format!(
            "In all: {}. Not as documented for the default rules: {ids}.",
            counts.join(", ")
        ),
    }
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
    lines.extend(wrap("  Evidence: ", &output::harmless(&claim.finding.evidence)));
    lines.extend(
        claim
            .finding
            .replay
            .iter()
            .map(|command| format!("  Replay:   {}", output::harmless(command))),
    );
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::claims::Finding;

    #[test]
    fn only_a_differing_verdict_under_the_documented_rules_fails() {
        let claim = |verdict| Claim {
            id: String::new(),
            game: Game::Algebrol,
            by: "",
            statement: String::new(),
            documented: Verdict::Confirmed,
            finding: Finding::new(verdict, ""),
        };
        assert_eq!(status(&claim(Verdict::Refuted), true), Status::Failed);
        assert_eq!(status(&claim(Verdict::Refuted), false), Status::Answered);
        assert_eq!(status(&claim(Verdict::Confirmed), true), Status::Answered);
        assert_eq!(status(&claim(Verdict::Unknown), true), Status::Unknown);
    }
}
