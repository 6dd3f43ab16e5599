//! The games of several files, as one input.

use std::ffi::{OsStr, OsString};
use std::slice;

use super::{Caller, Input, InputError, Unread, open_stream};
use crate::files::refuse_output_into;
use crate::notation::items::{Contents, Item, Known};

/// Indexes run on from file to file. A file that cannot be read is reported, and the rest go on.
pub(crate) struct Games<'a, C> {
    files: slice::Iter<'a, OsString>,
    format: (Contents, Known),
    input: Option<Input<C>>,
    /// The items in the files before this one.
    earlier: u64,
    has_failed: bool,
    pub(crate) unread: Unread,
}

impl<'a, C: Caller> Games<'a, C> {
    /// Fails if no file opens.
    pub(crate) fn open(files: &'a [OsString], caller: &C) -> Result<Self, C::Error> {
        // Wrong usage stops everything, so it must show before the first game.
        let format = caller.format()?;
        files.iter().try_for_each(|file| refuse_output_into(file)).map_err(InputError::from)?;
        let unread = Unread::default();
        let mut games =
            Self { files: files.iter(), format, input: None, earlier: 0, has_failed: false, unread };
        games.next_file();
        if games.input.is_some() { Ok(games) } else { Err(InputError::Reported.into()) }
    }

    pub(crate) fn next_among(&mut self, wanted: impl Fn(u64) -> bool) -> Option<Item> {
        loop {
            let earlier = self.earlier;
            match self.input.as_mut()?.next_among(|index| wanted(earlier + index)) {
                Some(item) => return Some(Item { index: earlier + item.index, ..item }),
                None => self.next_file(),
            }
        }
    }

    /// The file of the last item, and the item's place in it.
    pub(crate) fn place(&self, item: &Item) -> (&str, u64) {
        (self.input.as_ref().map_or("", Input::name), item.index - self.earlier)
    }

    pub(crate) fn finish(self) -> Result<(), C::Error> {
        if self.has_failed { Err(InputError::Reported.into()) } else { Ok(()) }
    }

    fn next_file(&mut self) {
        if let Some(input) = self.input.take() {
            self.earlier += input.items_seen();
            input.outcome().unwrap_or_else(|error| self.fail(error));
        }
        while let Some(file) = self.files.next() {
            match self.open_file(file) {
                Ok(input) => {
                    self.input = Some(input);
                    return;
                }
                Err(error) => {
                    self.unread.add(file, error.to_string());
                    self.fail(error);
                }
            }
        }
    }

    fn open_file(&self, file: &OsStr) -> Result<Input<C>, InputError> {
        let (name, stream) = open_stream(file)?;
        let input = Input { unread: self.unread.clone(), ..Input::new(name, stream, self.format)? };
        if input.holds_games() { Ok(input) } else { Err(InputError::NoGames(input.name)) }
    }

    fn fail(&mut self, error: InputError) {
        self.has_failed = true;
        C::report(error);
    }
}
