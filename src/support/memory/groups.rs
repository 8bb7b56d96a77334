//! The memory limit of a container or a cluster job, from Linux's control groups.

use std::fs;
use std::path::Path;

/// The least limit on this process's groups and on those above them. `root` is `/`, but in tests.
///
/// A container sees its own group at the top, whatever its name, so missing folders are passed over.
pub fn limit(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let mut limits = Vec::new();
    for line in memberships.lines() {
        let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else {
            continue;
        };
        let files: &[&str] = match controllers {
            // Version 2. Above `memory.high` a process is not killed, but slowed to a crawl.
            "" => &["memory.max", "memory.high"],
            _ if controllers.split(',').any(|name| name == "memory") => &["memory.limit_in_bytes"],
            _ => continue,
        };
        let mount = root.join("sys/fs/cgroup").join(controllers);
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            limits.extend(files.iter().filter_map(|file| number_in(&mount.join(group).join(file))));
        }
    }
    limits.into_iter().min()
}

/// The word `max` stands for no limit.
fn number_in(file: &Path) -> Option<u64> {
    fs::read_to_string(file).ok()?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_with(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        };
        write("proc/self/cgroup", memberships);
        for (path, text) in files {
            write(&format!("sys/fs/cgroup/{path}"), text);
        }
        limit(root.path())
    }

    #[test]
    fn version_2_gives_the_least_of_both_limits_in_every_ancestor() {
        let free = [("job/step/memory.max", "max"), ("other/memory.max", "1")];
        assert_eq!(limit_with("0::/job/step", &free), None);
        let mut files = vec![("job/step/memory.max", "900"), ("job/memory.max", "800")];
        assert_eq!(limit_with("0::/job/step", &files), Some(800));
        files.push(("job/step/memory.high", "700"));
        assert_eq!(limit_with("0::/job/step", &files), Some(700));
    }

    #[test]
    fn version_1_is_read_beside_other_controllers_and_inside_a_container() {
        let memberships = "5:cpu,cpuacct:/other\n4:memory:/slurm/job:7\n0::/";
        let files = [
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/slurm/job:7/memory.limit_in_bytes", "4096"),
            ("memory/other/memory.limit_in_bytes", "1"),
        ];
        assert_eq!(limit_with(memberships, &files), Some(4096));
        let top = [("memory/memory.limit_in_bytes", "512")];
        assert_eq!(limit_with("4:memory:/docker/abc", &top), Some(512));
    }
}
