//! Long batches of jobs over rule variants.
//!
//! A [`Plan`] lists the jobs. Each result is appended to a journal in the batch's [`Folder`], and
//! the journals are the only state there is: a [`Register`] matches them against the plan, both to
//! see what is left to do and to write the reports. Resuming, editing a plan and merging shards
//! are therefore all the same operation.

mod error;
mod files;
mod folder;
mod gather;
mod job;
mod journal;
mod limit;
mod merge;
mod plan;
mod record;
mod register;
mod report;
mod shard;
mod variant;
mod work;

pub use error::FolderError;
pub use folder::Folder;
pub use gather::{Game, gather};
pub use job::{Job, Limits};
pub use merge::import;
pub use plan::{MAX_PLAN_BYTES, Plan};
pub use record::{Record, State};
pub use register::Register;
pub use report::{Selection, Sequence, Term, latex, publish};
pub use shard::Shard;
pub use work::Worker;
