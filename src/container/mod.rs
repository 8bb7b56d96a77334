//! The checksummed file that holds a solved table.
