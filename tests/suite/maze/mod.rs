//! The maze library.

mod algorithms;
mod difficulty;
mod hex;
mod loops;
mod routes;
mod shapes;
