//! Gopher on the wire: selectors, URLs, a client and a preview server. Nothing here knows of mazes.

mod address;
pub(crate) mod client;
pub(crate) mod server;
pub(crate) mod wire;

pub use self::address::{AddressError, Host, Selector, Url};
