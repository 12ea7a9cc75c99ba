//! Serves a built site to its operator, with no daemon installed.

mod files;
mod gopher;
mod web;

pub use self::gopher::Preview;
pub use self::web::WebPreview;
