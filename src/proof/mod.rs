//! Certificates, and their checker.
