//! Parell guanya, the game where the even total wins.
