//! Reading what people write. The commands, batches and the server all build on it.

pub mod table;
pub mod text;
pub mod values;
