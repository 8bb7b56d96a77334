//! The batch of the command line.
