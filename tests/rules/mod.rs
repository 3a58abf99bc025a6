//! Diagonals, costs, arrows, broken walls and cells to collect.

mod command;
mod oracle;
mod properties;
mod scenarios;
