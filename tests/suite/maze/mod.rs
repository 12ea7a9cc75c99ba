//! The maze library.

mod algorithms;
mod difficulty;
mod drawings;
mod grids;
mod hex;
mod limits;
mod loops;
mod mask_pictures;
mod pictures;
mod routes;
mod shapes;
