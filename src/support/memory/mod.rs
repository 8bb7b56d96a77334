//! How much memory there is: the one place that asks the system.
//!
//! A process on a cluster or in a container may use far less than its machine has, and is killed
//! if it takes more. So every limit that applies is read, and the tightest one counts.

mod groups;
mod slurm;

use std::path::Path;
use std::{env, fmt, fs};

use rustix::process::{Resource, getrlimit};
use sysinfo::{MemoryRefreshKind, System};

/// A size, which prints as `--memory` takes it, rounded up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let tenths = (u128::from(self.0) * 10).div_ceil(1 << (10 * power));
        match ["B", "K", "M", "G", "T"][power as usize] {
            "B" => write!(f, "{}B", self.0),
            unit => write!(f, "{}.{}{unit}", tenths / 10, tenths % 10),
        }
    }
}

/// Work that does not fit in memory, and so was not begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this needs about {needed} of memory, and {} leaves {}", room.limit, Bytes(room.bytes))]
pub struct Shortage {
    needed: Bytes,
    room: Room,
}

/// What one limit leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Room {
    bytes: u64,
    limit: &'static str,
}

/// The bytes that this process may still take, unless the system does not tell.
///
/// It is the least that is left of the machine's memory, of the limits of the process's control
/// groups (versions 1 and 2) and of its Slurm job, and of `ulimit -v` and `ulimit -d`.
pub fn available() -> Option<u64> {
    tightest(None).map(|room| room.bytes)
}

/// The bytes that are left after `needed`, within the system's limits and the `allowed` bytes.
pub(crate) fn spare_after(needed: u64, allowed: Option<u64>) -> Result<u64, Shortage> {
    let Some(room) = tightest(allowed) else { return Ok(u64::MAX) };
    room.bytes.checked_sub(needed).ok_or(Shortage { needed: Bytes(needed), room })
}

fn tightest(allowed: Option<u64>) -> Option<Room> {
    let used = Usage::of_this_process().unwrap_or_default();
    let limits = [
        ("the memory limit", allowed, 0),
        ("the machine", free_in_machine().or_else(total_without_proc), 0),
        ("the control group", groups::limit(Path::new("/")), used.resident),
        ("the Slurm job", slurm::limit(|name| env::var(name).ok()), used.resident),
        ("`ulimit -v`", getrlimit(Resource::As).current, used.addresses),
        ("`ulimit -d`", getrlimit(Resource::Data).current, used.data),
    ];
    let rooms = limits.into_iter().filter_map(|(limit, bytes, used)| {
        Some(Room { bytes: bytes?.saturating_sub(used), limit })
    });
    rooms.min()
}

fn free_in_machine() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A figure that cannot be had is zero.
    [system.available_memory(), system.total_memory()].into_iter().find(|&bytes| bytes > 0)
}

#[cfg(target_os = "linux")]
fn total_without_proc() -> Option<u64> {
    let system = rustix::system::sysinfo();
    Some(system.totalram as u64 * u64::from(system.mem_unit))
}

#[cfg(not(target_os = "linux"))]
fn total_without_proc() -> Option<u64> {
    None
}

/// What a process holds already, in bytes, as each kind of limit counts it.
#[derive(Default)]
struct Usage {
    addresses: u64,
    resident: u64,
    data: u64,
}

impl Usage {
    fn of_this_process() -> Option<Usage> {
        let report = fs::read_to_string("/proc/self/statm").ok()?;
        let page = rustix::param::page_size() as u64;
        let field = |index| Some(report.split(' ').nth(index)?.parse::<u64>().ok()? * page);
        Some(Usage { addresses: field(0)?, resident: field(1)?, data: field(5)? })
    }
}
