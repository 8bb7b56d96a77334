//! How large a plan may be.

/// The largest plan file.
pub const MAX_PLAN_BYTES: u64 = 1 << 20;
pub const MAX_JOBS: usize = 1_000_000;
pub const MAX_SWEEPS: usize = 10_000;

/// The complaint about a plan of `count` jobs.
pub fn too_many(count: u128) -> String {
    format!("the plan has {count} jobs or more, and the limit is 1,000,000; split it into several")
}
