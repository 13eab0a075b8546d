//! Opening a pack, and asking what it holds.

use crate::ffi::{self, fetch, output};
use crate::{sys, Kind, Problem, Result, Source};
use std::fmt;
use std::path::Path;
use std::ptr::NonNull;

/// An open pack. Any number of threads may use it at once, and all that it gives out borrows it.
pub struct Pack {
    raw: NonNull<sys::acp_pack>,
    _memory: Vec<ffi::Word>,
}

// SAFETY: the C library lets any thread use a pack, and close it once no other does.
unsafe impl Send for Pack {}
// SAFETY: as for Send.
unsafe impl Sync for Pack {}

view! {
    /// What a pack was made from, and by what.
    Info(acp_info)
    values {
        encoder_id: u64,
        format_version: u32,
        recipe: u32,
        sources: [Source; sys::ACP_DAT_COUNT as usize],
        problem_count: u32,
    }
    slices { bytes[size]: u8 }
}

/// A part of the file, for reports on size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Section {
    pub name: &'static str,
    pub offset: u64,
    pub size: u64,
}

/// The release of the C library, such as "1.2.0".
pub fn version() -> &'static str {
    // SAFETY: the text is a constant of the library's.
    unsafe { ffi::name(sys::acp_version()) }
}

/// The one recipe that the library reads.
pub fn recipe() -> u32 {
    // SAFETY: it takes nothing.
    unsafe { sys::acp_recipe() }
}

impl Pack {
    /// Maps a file. As with any mapping, no program may cut it short or rewrite it in place while it is
    /// open. The baker never does: it renames a new file over the old.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = ffi::path(path.as_ref())?;
        // SAFETY: the path ends with a NUL.
        let raw = ffi::create(|error| unsafe { sys::acp_open(path.as_ptr(), error) })?;
        Ok(Self { raw, _memory: Vec::new() })
    }

    /// Opens a copy of the bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut memory = ffi::aligned_memory(bytes.len() as u64)?;
        let copy = memory.as_mut_ptr().cast::<u8>();
        // SAFETY: the memory is large enough, and the pack keeps it until after it is closed.
        let raw = ffi::create(|error| unsafe {
            copy.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            sys::acp_open_memory(copy.cast(), bytes.len() as u64, error)
        })?;
        Ok(Self { raw, _memory: memory })
    }

    /// The C handle, for calls to [`sys`].
    #[inline]
    pub fn as_raw(&self) -> *const sys::acp_pack {
        self.raw.as_ptr()
    }

    /// Checks every byte and every reference, and decodes every image.
    pub fn verify(&self) -> Result<()> {
        // SAFETY: the pack is open.
        ffi::explained(|error| unsafe { sys::acp_verify(self.as_raw(), error) })
    }

    /// Its versions, sources and bytes.
    pub fn info(&self) -> Info<'_> {
        // SAFETY: the pack is open.
        Info { raw: unsafe { output(|info| sys::acp_get_info(self.as_raw(), info)) }, pack: self }
    }

    /// The parts of the file.
    pub fn sections(&self) -> impl Iterator<Item = Section> + '_ {
        // SAFETY: the call checks the index, and names are constants of the library's.
        (0..).map_while(|index| unsafe {
            let found = fetch(|section| sys::acp_get_section(self.as_raw(), index, section)).ok()?;
            Some(Section { name: ffi::name(found.name), offset: found.offset, size: found.size })
        })
    }

    /// False if the release that baked the pack did not know the kind.
    pub fn has_kind(&self, kind: Kind) -> bool {
        // SAFETY: the pack is open.
        unsafe { sys::acp_has_kind(self.as_raw(), kind.0) != 0 }
    }

    /// How many assets of a kind there are.
    #[inline]
    pub fn count(&self, kind: Kind) -> u32 {
        // SAFETY: the pack is open.
        unsafe { sys::acp_count(self.as_raw(), kind.0) }
    }

    /// The assets of a kind are numbered from 0 in ascending order of id.
    #[inline]
    pub fn id_at(&self, kind: Kind, index: u32) -> Result<u32> {
        // SAFETY: the call checks the index.
        unsafe { fetch(|id| sys::acp_id_at(self.as_raw(), kind.0, index, id)) }
    }

    /// All ids of a kind, ascending.
    pub fn ids(&self, kind: Kind) -> impl ExactSizeIterator<Item = Result<u32>> + '_ {
        (0..self.count(kind)).map(move |index| self.id_at(kind, index))
    }

    /// All that the bake found wrong with the DATs.
    pub fn problems(&self) -> Result<&[Problem]> {
        self.table(sys::acp_get_problems)
    }

    /// The problem of one asset, whether or not it was left out.
    pub fn problem(&self, kind: Kind, id: u32) -> Result<Option<&Problem>> {
        // SAFETY: on success the pointer leads into the pack.
        ffi::optional(unsafe {
            fetch(|found| sys::acp_find_problem(self.as_raw(), kind.0, id, found)).map(|found| &*found)
        })
    }

    pub(crate) fn table<T>(&self, get: TableGetter<T>) -> Result<&[T]> {
        let mut count = 0;
        // SAFETY: each of these functions gives an array in the pack, and its length.
        unsafe {
            fetch(|first| get(self.as_raw(), first, &mut count))
                .map(|first| ffi::slice(first, count as usize))
        }
    }
}

type TableGetter<T> = unsafe extern "C" fn(*const sys::acp_pack, *mut *const T, *mut u32) -> sys::acp_result;

impl Drop for Pack {
    fn drop(&mut self) {
        // SAFETY: nothing borrows it any more.
        unsafe { sys::acp_close(self.raw.as_ptr()) }
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Pack").field(&self.info()).finish()
    }
}

impl Kind {
    /// Every kind that the library knows.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..sys::ACP_KIND_COUNT).map(Self)
    }

    /// Such as "mesh".
    pub fn name(self) -> &'static str {
        // SAFETY: the row and its text are constants of the library's.
        unsafe { sys::acp_get_kind(self.0).as_ref().map_or("unknown", |row| ffi::name(row.name)) }
    }
}

/// The reason, such as "its texture 0x05FFFFFF is missing".
impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: the call takes any cause.
        out.write_str(&ffi::text(&unsafe { output(|text| sys::acp_describe_problem(self, text)) }.reason))
    }
}
