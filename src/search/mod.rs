//! The exact search, up to height 3.
