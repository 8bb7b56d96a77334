//! The last few moves on a board of any height.
