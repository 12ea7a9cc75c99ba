//! The command line, and the promises made of it.

mod config;
mod export;
mod inputs;
mod levels;
mod manual;
mod messages;
mod project;
mod reds;
mod releases;
mod signals;
