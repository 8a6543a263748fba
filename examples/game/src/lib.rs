//! A 32 Hz game in the terminal.
