//! Strategies that hold at every height.
