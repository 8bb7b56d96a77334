//! A board drawn as a tree.
