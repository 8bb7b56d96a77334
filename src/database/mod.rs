//! Endgame databases.
