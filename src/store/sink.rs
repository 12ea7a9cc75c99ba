//! Where files go as they are made: to the disk, to a comparison, or only into a count.

use std::sync::Mutex;

use super::{Error, Sum, parallel};
use crate::address::Address;
use crate::progress::Cancelled;

/// Takes directories and files. A directory comes before all that is in it.
pub(crate) trait Sink: Send {
    type Error: Send + Sync + From<Error> + From<Cancelled>;

    fn directory(&mut self, address: &Address) -> Result<(), Self::Error>;
    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), Self::Error>;
}

/// The sink of a dry run.
pub(crate) struct Discard;

impl Sink for Discard {
    type Error = Error;

    fn directory(&mut self, _: &Address) -> Result<(), Error> {
        Ok(())
    }

    fn file(&mut self, _: &Address, _: &str, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }
}

/// Passes everything on to a subdirectory of another sink.
pub(crate) struct Within<'a, S> {
    directory: &'a Address,
    sink: S,
}

impl<'a, S> Within<'a, S> {
    pub(crate) fn new(directory: &'a Address, sink: S) -> Self {
        Self { directory, sink }
    }
}

impl<S: Sink> Sink for Within<'_, S> {
    type Error = S::Error;

    fn directory(&mut self, address: &Address) -> Result<(), S::Error> {
        self.sink.directory(&self.directory.join(address))
    }

    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), S::Error> {
        self.sink.file(&self.directory.join(directory), name, content)
    }
}

/// What went into a sink.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Totals {
    pub(crate) directories: u64,
    pub(crate) bytes: u64,
    /// Whole blocks for each file, and one for each directory.
    pub(crate) blocks: u64,
    pub(super) sum: Sum,
    /// Of the directories alone.
    pub(super) addresses: Sum,
}

impl Totals {
    /// Counts what `emit` sends, and keeps none of it.
    pub(crate) fn of(
        block_size: u64,
        emit: impl FnOnce(&mut Counted<'_, Discard>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let totals = Mutex::default();
        emit(&mut Counted::new(Discard, block_size, &totals))?;
        Ok(parallel::unlock(totals))
    }
}

/// Counts what goes into a sink. Each thread counts by itself, and adds its share to the whole when
/// its sink is dropped.
pub(crate) struct Counted<'a, S> {
    sink: S,
    block_size: u64,
    share: Totals,
    whole: &'a Mutex<Totals>,
}

impl<'a, S> Counted<'a, S> {
    pub(super) fn new(sink: S, block_size: u64, whole: &'a Mutex<Totals>) -> Self {
        Self { sink, block_size, share: Totals::default(), whole }
    }
}

impl<S: Sink> Sink for Counted<'_, S> {
    type Error = S::Error;

    fn directory(&mut self, address: &Address) -> Result<(), S::Error> {
        self.share.directories += 1;
        self.share.addresses.add_address(address);
        self.share.blocks += 1;
        self.sink.directory(address)
    }

    fn file(&mut self, directory: &Address, name: &str, content: &[u8]) -> Result<(), S::Error> {
        self.share.bytes += content.len() as u64;
        self.share.blocks += (content.len() as u64).div_ceil(self.block_size);
        self.share.sum.add(directory, name, content);
        self.sink.file(directory, name, content)
    }
}

impl<S> Drop for Counted<'_, S> {
    fn drop(&mut self) {
        let mut whole = parallel::lock(self.whole);
        whole.directories += self.share.directories;
        whole.bytes += self.share.bytes;
        whole.blocks += self.share.blocks;
        whole.sum += self.share.sum;
        whole.addresses += self.share.addresses;
    }
}
