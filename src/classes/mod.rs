//! Subtrees that play alike.
