//! The engine's choice of move.
