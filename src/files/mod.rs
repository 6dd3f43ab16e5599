//! The one place that locks, replaces and appends to files, and decides whose a file is.
//!
//! | To | Use |
//! |---|---|
//! | Write into the user's own games, and lose none of their words | [`GameFile`] |
//! | Write a page, a book or a study, over nothing but an untouched earlier one | [`Output`], [`Seal`] |
//! | Keep a file for a whole run, and replace it again and again | [`HeldFile`] |
//! | Replace a file once, perhaps a very large one | [`draft`], [`replace`] |
//! | Add results to a file as they come | [`GrowingFile`] |

mod draft;
mod games;
mod growing;
mod held;
mod lock;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod ownership;
mod seal;

use std::path::Path;

#[cfg(feature = "cli")]
pub(crate) use draft::{check_targets, replace};
pub(crate) use draft::{draft, refuse_special};
pub(crate) use games::{GameFile, Own, RewriteError};
pub(crate) use growing::GrowingFile;
#[cfg(feature = "cli")]
pub(crate) use growing::open_log;
pub(crate) use held::HeldFile;
pub(crate) use lock::is_busy;
#[cfg(feature = "cli")]
pub(crate) use output::Output;
#[cfg(feature = "cli")]
pub(crate) use ownership::{OverwriteError, may_write, refuse_input, refuse_output_into};
pub(crate) use seal::Seal;

/// A path as a message shows it: whole, and with no control characters.
pub(crate) fn file_name(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}
