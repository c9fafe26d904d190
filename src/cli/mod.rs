//! The `papersift` command.
