//! The web of the command line.
