//! The DATs' records as they are, for what gains nothing from baking, such as icons and sounds.

use crate::ffi::{self, fetch};
use crate::{sys, Dat, Result};
use std::path::Path;
use std::ptr::NonNull;

pub use crate::sys::acb_record_info as RecordInfo;

/// The open DAT files of one directory.
#[derive(Debug)]
pub struct Dats(NonNull<sys::acb_dats>);

// SAFETY: they are tied to no thread. They are not Sync, since C allows one thread at a time.
unsafe impl Send for Dats {}

/// A whole record, inflated. It lasts until the next read.
#[derive(Clone, Copy, Debug)]
pub struct Record<'dats> {
    /// Its content.
    pub bytes: &'dats [u8],
    /// Where it was found.
    pub dat: Dat,
}

/// A decoded image. It lasts until the next read.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Image<'dats> {
    /// R, G, B and A, top row first.
    pub pixels: &'dats [u8],
    pub width: u32,
    pub height: u32,
    pub id: u32,
    pub dat: Dat,
}

impl Dats {
    /// Reads the files' directories.
    pub fn open(directory: impl AsRef<Path>) -> Result<Self> {
        let directory = ffi::path(directory.as_ref())?;
        // SAFETY: the path ends with a NUL.
        ffi::create(|error| unsafe { sys::acb_open_dats(directory.as_ptr(), error) }).map(Self)
    }

    /// The records of one file, in ascending order of id.
    pub fn records(&self, dat: Dat) -> impl Iterator<Item = RecordInfo> + '_ {
        (0..).map_while(move |index| {
            // SAFETY: the call checks the index.
            unsafe { fetch(|info| sys::acb_record_at(self.0.as_ptr(), dat.0, index, info)) }.ok()
        })
    }

    /// Reads a record. With no `dat`, it looks as a bake does.
    pub fn read(&mut self, dat: Option<Dat>, id: u32) -> Result<Record<'_>> {
        let (dat, mut raw) = (dat.map_or(sys::ACB_ANY_DAT, Dat::raw), sys::acb_record::default());
        // SAFETY: the bytes last until the next read, which the borrow rules out.
        unsafe {
            ffi::explained(|error| sys::acb_read_record(self.0.as_ptr(), dat, id, &mut raw, error))?;
            Ok(Record { bytes: ffi::slice(raw.bytes, raw.size as usize), dat: Dat(raw.dat) })
        }
    }

    /// Decodes an image, or a texture's first image.
    pub fn read_image(&mut self, dat: Option<Dat>, id: u32) -> Result<Image<'_>> {
        let (dat, mut raw) = (dat.map_or(sys::ACB_ANY_DAT, Dat::raw), sys::acb_image::default());
        // SAFETY: the pixels last until the next read, which the borrow rules out.
        unsafe {
            ffi::explained(|error| sys::acb_read_image(self.0.as_ptr(), dat, id, &mut raw, error))?;
            let sys::acb_image { pixels, width, height, id, dat } = raw;
            let pixels = ffi::slice(pixels, 4 * width as usize * height as usize);
            Ok(Image { pixels, width, height, id, dat: Dat(dat) })
        }
    }
}

impl Drop for Dats {
    fn drop(&mut self) {
        // SAFETY: nothing borrows them any more.
        unsafe { sys::acb_close_dats(self.0.as_ptr()) }
    }
}
