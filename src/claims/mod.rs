//! The claims of the command line.
