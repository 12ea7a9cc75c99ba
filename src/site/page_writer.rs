//! Writes a page's items as the files of a site's dialect.

use std::num::NonZeroU16;

use super::{Error, Options};
use crate::address::Address;
use crate::page::{Base, Dialect, Item, Place, Server, Syntax, Whole};
use crate::store::{Sink, TopFile};

#[derive(Debug)]
pub(super) struct PageWriter {
    dialect: Dialect,
    base: Base,
    server: Option<Server>,
    whole: Option<Whole>,
}

impl PageWriter {
    pub(super) fn new(options: &Options, whole: Option<Whole>) -> Self {
        let port = options.port.map(NonZeroU16::get);
        let server = options.host.as_ref().map(|host| Server { host: host.to_string(), port });
        Self { dialect: options.dialect, base: Base::new(options.base.as_str()), server, whole }
    }

    /// The files of the page at the top, and those that the dialect's pages rely on.
    pub(super) fn top_files(&self, items: &[Item<'_>]) -> Vec<TopFile> {
        let mut files = Vec::new();
        for &syntax in self.dialect.syntaxes() {
            let mut content = String::new();
            self.write(syntax, items, &Address::TOP, &mut content);
            files.push(TopFile { name: syntax.page_name(), content });
        }
        for file in self.dialect.first_syntax().shared_files() {
            files.push(TopFile { name: file.name, content: file.content.to_owned() });
        }
        files
    }

    /// The content of another file at the top, in the syntax of the pages.
    pub(super) fn document(&self, items: &[Item<'_>]) -> String {
        let mut content = String::new();
        self.write(self.dialect.first_syntax(), items, &Address::TOP, &mut content);
        content
    }

    /// Sends a directory and its page. The buffer is kept between pages, to save allocating it.
    pub(super) fn emit(
        &self,
        items: &[Item<'_>],
        address: &Address,
        sink: &mut Sink<'_>,
        buffer: &mut String,
    ) -> Result<(), Error> {
        sink.directory(address)?;
        for &syntax in self.dialect.syntaxes() {
            buffer.clear();
            self.write(syntax, items, address, buffer);
            sink.file(address, syntax.page_name(), buffer)?;
        }
        Ok(())
    }

    fn write(&self, syntax: &dyn Syntax, items: &[Item<'_>], address: &Address, file: &mut String) {
        let (server, whole) = (self.server.as_ref(), self.whole.as_ref());
        syntax.write(items, Place { base: &self.base, address, server, whole }, file);
    }
}
