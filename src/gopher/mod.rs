//! Gopher: typed menus, the daemons' file dialects, a client and a preview server. Nothing here
//! knows of mazes.

mod address;
pub(crate) mod client;
mod deadline;
mod dialect;
mod menu;
pub(crate) mod server;
mod url;
pub(crate) mod wire;

pub use self::address::{AddressError, Host, Selector};
pub use self::dialect::Dialect;
pub(crate) use self::dialect::Format;
pub(crate) use self::menu::{Block, Item, Kind, Line, Link, Menu, Server};
pub use self::url::Url;
