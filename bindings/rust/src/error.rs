//! How a call fails.

use crate::{ffi, sys};
use std::fmt;

choices! {
    /// Why a call failed.
    ErrorKind: i32 {
        NOT_FOUND = ACP_NOT_FOUND,
        LEFT_OUT = ACP_LEFT_OUT,
        DAMAGED = ACP_DAMAGED,
        TOO_SMALL = ACP_TOO_SMALL,
        BAD_ARGUMENT = ACP_BAD_ARGUMENT,
        OUT_OF_MEMORY = ACP_OUT_OF_MEMORY,
        IO_ERROR = ACP_IO_ERROR,
        NOT_A_PACK = ACP_NOT_A_PACK,
        OLDER_PACK = ACP_OLDER_PACK,
        NEWER_PACK = ACP_NEWER_PACK,
        BAD_DATS = ACP_BAD_DATS,
        HAS_PROBLEMS = ACP_HAS_PROBLEMS,
        CANCELLED = ACP_CANCELLED,
        BUSY = ACP_BUSY,
        NO_SPACE = ACP_NO_SPACE,
        NEEDS_DATS = ACP_NEEDS_DATS,
        CALLBACK_FAILED = ACP_CALLBACK_FAILED,
        NOT_BAKED = ACP_NOT_BAKED,
    }
}

/// A failure. That of a lookup has no message of its own, so a miss allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    // One word: with two, a lookup that succeeds still moves the unused one, which costs it 4%.
    message: Option<Box<Box<str>>>,
}

/// What a call that can fail gives.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Box<str>>) -> Self {
        Self { kind, message: Some(Box::new(message.into())) }
    }

    /// What to match on.
    #[inline]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<ErrorKind> for Error {
    #[inline]
    fn from(kind: ErrorKind) -> Self {
        Self { kind, message: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match &self.message {
            Some(message) => message,
            // SAFETY: the text is a constant of the library's.
            None => unsafe { ffi::name(sys::acp_result_text(self.kind.0)) },
        })
    }
}

impl std::error::Error for Error {}
