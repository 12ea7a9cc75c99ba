//! The command line, and the promises made of it.

mod config;
mod export;
mod manual;
mod messages;
mod releases;
