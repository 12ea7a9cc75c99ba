//! What a user can set. A row of the `table` defines each option, for the command line, help, the
//! man page, a project and a config alike. Each of those sources gives a [`Layer`] of values.

pub(super) mod command_line;
mod layer;
mod row;
mod spelling;
mod table;
pub(super) mod values;

pub(super) use self::layer::{Argument, FileLine, KeyStyle, Layer, RoomWords, Value};
pub(super) use self::row::{Choices, Form, Role, Row, ValueKind};
pub(super) use self::spelling::name_of_key;
pub(super) use self::table::{ROWS, row, row_named};
