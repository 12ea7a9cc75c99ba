//! Menus as they cross the network (RFC 1436).

pub(crate) const TEXT: char = 'i';
pub(crate) const DOCUMENT: char = '0';
pub(crate) const MENU: char = '1';
pub(crate) const ERROR: char = '3';

/// One line of a menu. A field that the line lacks is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MenuLine<'a> {
    pub(crate) item_type: char,
    pub(crate) text: &'a str,
    pub(crate) selector: &'a str,
    pub(crate) host: &'a str,
    pub(crate) port: &'a str,
}

impl<'a> MenuLine<'a> {
    /// A line that leads nowhere, with the fields that daemons give such a line.
    pub(crate) fn unlinked(item_type: char, text: &'a str) -> Self {
        Self { item_type, text, selector: "/", host: "null.host", port: "1" }
    }

    fn read(line: &'a str) -> Self {
        let mut characters = line.chars();
        let item_type = characters.next().unwrap_or(TEXT);
        let mut fields = characters.as_str().split('\t');
        let [text, selector, host, port] = [(); 4].map(|()| fields.next().unwrap_or_default());
        Self { item_type, text, selector, host, port: port.trim() }
    }

    pub(crate) fn is_link(self) -> bool {
        matches!(self.item_type, MENU | DOCUMENT)
    }

    pub(crate) fn write(self, reply: &mut String) {
        reply.push(self.item_type);
        reply.extend([self.text, "\t", self.selector, "\t", self.host, "\t", self.port, "\r\n"]);
    }
}

/// The line that ends a menu.
pub(crate) const END: &str = ".\r\n";

/// The lines of a reply, read as they are asked for, so that a reply of millions costs no memory.
pub(crate) fn read_menu(reply: &str) -> impl Iterator<Item = MenuLine<'_>> + Clone {
    reply.lines().take_while(|&line| line != ".").map(MenuLine::read)
}
