//! `algebrol serve`.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use algebrol::database::{Database, Ledger};
use algebrol::solver::Solver;

use super::args::LimitArgs;
use super::databases::{DATABASE_HINT, DatabaseArgs};
use super::output;
use super::status::{Failure, Status};
use crate::threads;
use crate::web::{self, Limits, Searches};
use algebrol::solver::SOLVED_HEIGHT;

const EXAMPLES: &str = "\
Examples:
  algebrol serve
  algebrol serve --port 0 --db results/height3.agdb
  algebrol serve --bind 0.0.0.0 --allow-host lab.example --time-limit 5
  curl -G http://127.0.0.1:8015/api/query --data-urlencode 'position=(2+_)?(_?3)'";

const TIME_LIMIT: Duration = Duration::from_secs(30);
const MEMORY: u64 = 1 << 30;
const RULE_SETS: u64 = 4;
/// About what one rule set holds at height 3, whatever `--memory` says.
const FIXED_TABLES: u64 = 128 << 20;

/// Serve the explorer: a page to study and play both games, and its JSON API
///
/// It runs until Ctrl-C. --time-limit (30 seconds by default) and --threads hold for each search.
/// Above height 3 a request that names no time_limit gets at most 3 seconds.
/// --memory (1G) is shared between the four rule sets whose tables are kept.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "P", default_value = "8015")]
    port: u16,
    /// The address to listen on; any other than loopback lets the network in, with no password
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// Also answer to this host name, without a port; may be repeated
    #[arg(long, value_name = "NAME", value_parser = parse_name)]
    allow_host: Vec<String>,
    /// Searches that may run at once; further requests wait
    #[arg(long, value_name = "N", default_value = "4", value_parser = clap::value_parser!(u8).range(1..=64))]
    searches: u8,
    #[command(flatten)]
    database: DatabaseArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    args.limits.start_threads()?;
    threads::survive_refusals();
    // Half of it may go to fixed tables, and a quarter to searched positions.
    let available = algebrol::memory::available().unwrap_or(u64::MAX);
    let limits = Limits {
        searches: args.searches.into(),
        threads: rayon::current_num_threads(),
        time: args.limits.time_limit.unwrap_or(TIME_LIMIT),
        rule_sets: (available / 2 / FIXED_TABLES).clamp(1, RULE_SETS) as usize,
    };
    let memory = args.limits.memory.unwrap_or(MEMORY).min(available / 4) / limits.rule_sets as u64;
    let databases = args.database.open()?;
    let mut remarks = remarks(&args, &databases);
    // They are read-only, so that no request makes the server hold more.
    let mut ledgers = HashMap::new();
    for (path, rules) in args.database.ledgers()? {
        let ledger =
            ledgers.entry(rules).or_insert_with(|| Arc::new(Ledger::new(rules).read_only()));
        ledger.load(&path)?;
        remarks.insert(0, format!("Using {} for tall boards, rules: {rules}.", path.display()));
    }
    let make_solver = move |rules| {
        let mut fitting = databases.iter().filter(|database| *database.rules() == rules).cloned();
        let mut solver = Solver::new(rules).with_memory(memory);
        if let Some(ledger) = ledgers.get(&rules) {
            solver = solver.with_ledger(Arc::clone(ledger)).expect("the rules are the same");
        }
        fitting.try_fold(solver, Solver::with_database).expect("the rules are the same")
    };
    let searches = Searches::new(limits, make_solver)
        .map_err(|error| Failure::failed(format!("cannot start the threads: {error}")))?;

    let (listener, address) = listen(SocketAddr::new(args.bind, args.port))?;
    remarks.into_iter().for_each(output::note);
    output::line(format!("The explorer is at http://{address}/ (Ctrl-C stops it)"))?;
    web::serve(listener, args.allow_host, searches)
        .map_err(|error| Failure::failed(format!("the server stopped: {error}")))?;
    Ok(Status::Answered)
}

/// Which databases are in use, how to get the one that is missed, and who can reach the server.
fn remarks(args: &Args, databases: &[Arc<Database>]) -> Vec<String> {
    let used = |database: &Arc<Database>| {
        let (path, height) = (database.path().display(), database.height());
        format!("Using {path} for height {height}, rules: {}.", database.rules())
    };
    let mut remarks: Vec<_> = databases.iter().map(used).collect();
    if databases.iter().all(|database| database.height() < SOLVED_HEIGHT) {
        remarks.push(DATABASE_HINT.to_owned());
    }
    if !args.bind.is_loopback() {
        remarks.push("Whoever can reach this machine can use it for searches.".to_owned());
    }
    remarks
}

/// The listener, and an address at which this machine reaches it.
fn listen(wanted: SocketAddr) -> Result<(TcpListener, SocketAddr), Failure> {
    let bound =
        TcpListener::bind(wanted).and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (mut address, listener) = bound.map_err(|error| {
        let remedy = match error.kind() {
            ErrorKind::AddrInUse | ErrorKind::PermissionDenied => "choose another with --port",
            _ => "check --bind",
        };
        Failure::bad_input(format!("cannot listen on {wanted}: {error}; {remedy}"))
    })?;
    if address.ip().is_unspecified() {
        let v4 = address.is_ipv4();
        address.set_ip(if v4 { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    Ok((listener, address))
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    let name = text.trim().trim_end_matches('.');
    let is_plain = |found: char| found.is_ascii_alphanumeric() || matches!(found, '.' | '-' | '_');
    if name.is_empty() || !name.chars().all(is_plain) {
        return Err("give a bare host name, such as lab.example, with no scheme or port");
    }
    Ok(name.to_owned())
}
