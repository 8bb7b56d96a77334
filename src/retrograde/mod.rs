//! Every position of a board, solved from the end.
