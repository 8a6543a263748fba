//! Why a save or a load failed, in formats that forget it too.

use std::cell::RefCell;
use std::fmt::{self, Debug, Display};

thread_local! {
    /// Inside [`SaveError::catch`]: the first cause that has been reported, if any.
    static CAUSE: RefCell<Option<Option<String>>> = const { RefCell::new(None) };
}

/// Passes on the message for an error of serde's, and notes it for [`SaveError::catch`].
#[cold]
pub(crate) fn noted(cause: impl Display) -> String {
    let cause = cause.to_string();
    CAUSE.with_borrow_mut(|catching| match catching {
        Some(first) => _ = first.get_or_insert_with(|| cause.clone()),
        None => log::error!("{cause}"),
    });
    cause
}

/// Why a save or a load failed.
///
/// JSON and RON carry the cause in their own errors. Postcard drops every message, so wrap its
/// calls in [`catch`](Self::catch). Outside `catch`, the cause is also logged as an error.
#[derive(Clone, PartialEq, Eq)]
pub struct SaveError(String);

impl SaveError {
    /// Runs a save or a load of anything that contains a table. If it fails, the error has the
    /// table's own account of the cause, or else the format's.
    ///
    /// # Errors
    /// If `attempt` fails.
    pub fn catch<T, E: Display>(attempt: impl FnOnce() -> Result<T, E>) -> Result<T, SaveError> {
        struct Outer(Option<Option<String>>);

        impl Drop for Outer {
            fn drop(&mut self) {
                CAUSE.set(self.0.take());
            }
        }

        let _outer = Outer(CAUSE.replace(Some(None)));
        attempt().map_err(|error| {
            let told = error.to_string();
            // A format that kept the message has added the line and column.
            SaveError(CAUSE.take().flatten().filter(|cause| !told.contains(cause)).unwrap_or(told))
        })
    }
}

impl Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

// `unwrap` and `main` print with `Debug`, and the message is what is needed there.
impl Debug for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for SaveError {}
