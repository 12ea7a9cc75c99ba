//! The maze library.

mod algorithms;
mod difficulty;
mod drawings;
mod grids;
mod hex;
mod loops;
mod mask_pictures;
mod routes;
mod shapes;
