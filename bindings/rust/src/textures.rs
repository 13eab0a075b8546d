//! Textures and palettes.

use crate::ffi::{self, fetch};
use crate::records::*;
use crate::{sys, ErrorKind, Pack, Result};
use std::ptr::NonNull;

flags! {
    /// What a texture read delivers.
    ReadFlags {
        ALL_LEVELS = ACP_READ_ALL_LEVELS,
        CLIP_MAP = ACP_READ_CLIP_MAP,
        AS_RGBA8 = ACP_READ_AS_RGBA8,
    }
}

view! {
    /// The colours of paletted textures, as 0xAARRGGBB.
    Palette(acp_palette)
    values { id: u32 }
    slices { colors[color_count]: u32 }
}

finders! {
    /// Finds a palette.
    palette(id) -> Palette = acp_find_palette;
}

/// How to lay a texture out. The default is level 0, tightly packed.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    /// Which levels, which variant and which format.
    pub flags: ReadFlags,
    /// Bytes between level 0's rows; 0 to have it worked out.
    pub row_pitch: u32,
    /// Every pitch that is worked out is a multiple of this.
    pub row_alignment: u32,
    /// Every level starts on a multiple of this.
    pub level_alignment: u32,
    /// Colours from other palettes, applied in order.
    pub overrides: &'a [PaletteRange],
}

impl ReadOptions<'_> {
    #[inline]
    pub(crate) fn to_raw(self) -> sys::acp_read_options {
        sys::acp_read_options {
            flags: self.flags.0,
            row_pitch: self.row_pitch,
            row_alignment: self.row_alignment,
            level_alignment: self.level_alignment,
            overrides: ffi::start(self.overrides),
            override_count: ffi::count(self.overrides.len()),
        }
    }
}

impl From<ReadFlags> for ReadOptions<'_> {
    fn from(flags: ReadFlags) -> Self {
        Self { flags, ..Self::default() }
    }
}

impl Pack {
    /// Finds a texture's size and format. A [`Decoder`] reads its texels.
    #[inline]
    pub fn texture(&self, id: u32) -> Result<Texture> {
        // SAFETY: the pack is open.
        unsafe { fetch(|texture| sys::acp_find_texture(self.as_raw(), id, texture)) }
    }

    /// A hash of the image that a texture came from, the same in any pack. It decodes nothing.
    pub fn texture_hash(&self, id: u32) -> Result<u64> {
        // SAFETY: the pack is open.
        unsafe { fetch(|hash| sys::acp_get_texture_hash(self.as_raw(), id, hash)) }
    }
}

impl Texture {
    /// Where a read puts each level, and how large its buffer must be.
    pub fn layout(&self, options: &ReadOptions) -> Result<TextureLayout> {
        // SAFETY: the call checks the size and the format.
        unsafe { fetch(|layout| sys::acp_get_texture_layout(self, &options.to_raw(), layout)) }
    }

    /// What a copy to the GPU needs to know, beside the layout.
    pub fn copy(&self, options: &ReadOptions) -> Result<TextureCopy> {
        // SAFETY: the call checks the size and the format.
        unsafe { fetch(|copy| sys::acp_get_texture_copy(self, &options.to_raw(), copy)) }
    }
}

/// Working memory for texture reads, with any pack. Keep one for each thread.
#[derive(Debug)]
pub struct Decoder(pub(crate) NonNull<sys::acp_decoder>);

// SAFETY: it is tied to no thread.
unsafe impl Send for Decoder {}
// SAFETY: every use takes `&mut self`.
unsafe impl Sync for Decoder {}

impl Decoder {
    /// Fails only when out of memory.
    pub fn new() -> Result<Self> {
        // SAFETY: it takes nothing.
        NonNull::new(unsafe { sys::acp_create_decoder() })
            .map(Self)
            .ok_or_else(|| ErrorKind::OUT_OF_MEMORY.into())
    }

    /// Decodes a texture into `out`, which is never read, and allocates nothing.
    /// `TOO_SMALL` if `out` is shorter than the layout's size.
    #[inline]
    pub fn read(&mut self, pack: &Pack, id: u32, options: &ReadOptions, out: &mut [u8]) -> Result<()> {
        let (options, size) = (options.to_raw(), out.len() as u64);
        // SAFETY: the call checks the size.
        ffi::check(unsafe {
            sys::acp_read_texture(pack.as_raw(), self.0.as_ptr(), id, &options, out.as_mut_ptr().cast(), size)
        })
    }

    /// Decodes a texture into a new vector.
    pub fn read_to_vec(&mut self, pack: &Pack, id: u32, options: &ReadOptions) -> Result<Vec<u8>> {
        let size = usize::try_from(pack.texture(id)?.layout(options)?.size).unwrap_or(usize::MAX);
        let mut texels = Vec::new();
        ffi::reserve(&mut texels, size)?;
        texels.resize(size, 0);
        self.read(pack, id, options, &mut texels).map(|()| texels)
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        // SAFETY: this is its only owner.
        unsafe { sys::acp_destroy_decoder(self.0.as_ptr()) }
    }
}
