//! What the machine has to spare.

use std::fs;
use std::path::Path;

/// A build gains little from more, so it takes no more unless it is told to.
const AMPLE_MEMORY: u64 = 16_000_000_000;

/// The memory to use: what is `asked` for, or a default, and never more than the machine has.
pub fn memory_limit(asked: Option<u64>) -> u64 {
    let free = [free_in_system(), least_group_limit()].into_iter().flatten().min();
    match (asked, free) {
        (Some(asked), Some(free)) => asked.min(free),
        (Some(asked), None) => asked,
        (None, Some(free)) => AMPLE_MEMORY.min(free / 10 * 9),
        (None, None) => AMPLE_MEMORY / 2,
    }
}

fn free_in_system() -> Option<u64> {
    let report = fs::read_to_string("/proc/meminfo").ok()?;
    let line = report.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// The limit of a container or a cluster job, which the system's own figure ignores.
fn least_group_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let group = groups.lines().find_map(|line| line.strip_prefix("0::/"))?;
    let limit = |group: &Path| {
        let path = Path::new("/sys/fs/cgroup").join(group).join("memory.max");
        fs::read_to_string(path).ok()?.trim().parse().ok()
    };
    Path::new(group).ancestors().filter_map(limit).min()
}

/// The bytes that may still be written in `folder`, if its file system tells.
pub fn free_disk(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}
