//! The front door: picks a database, a search or a proof for each question.
