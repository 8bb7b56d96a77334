//! The memory of a Slurm job. Some clusters enforce it by watching, with no control group.

/// What the job was given on this node, in bytes, from its environment's variables.
pub fn limit(variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    // `--mem=0` asks for the whole node.
    let number = |name| variable(name)?.trim().parse::<u64>().ok().filter(|&number| number > 0);
    let mebibytes = number("SLURM_MEM_PER_NODE").or_else(|| {
        let cpus = number("SLURM_CPUS_ON_NODE").or_else(|| number("SLURM_CPUS_PER_TASK"));
        Some(number("SLURM_MEM_PER_CPU")?.saturating_mul(cpus.unwrap_or(1)))
    })?;
    Some(mebibytes.saturating_mul(1 << 20))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_with(variables: &[(&str, &str)]) -> Option<u64> {
        limit(|name| Some(variables.iter().find(|(key, _)| *key == name)?.1.to_owned()))
    }

    #[test]
    fn memory_is_given_by_the_node_or_by_the_cpu() {
        assert_eq!(limit_with(&[("SLURM_MEM_PER_NODE", "4096")]), Some(4 << 30));
        let by_cpu = [("SLURM_MEM_PER_CPU", "512"), ("SLURM_CPUS_ON_NODE", "6")];
        assert_eq!(limit_with(&by_cpu), Some(3 << 30));
        assert_eq!(limit_with(&[("SLURM_MEM_PER_NODE", "0")]), None);
        assert_eq!(limit_with(&[("SLURM_CPUS_ON_NODE", "6")]), None);
    }
}
