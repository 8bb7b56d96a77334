//! The formats in which results leave for papers and for the OEIS.

pub mod bfile;
pub mod latex;
