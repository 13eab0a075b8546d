//! What a world asks the client to upload and to free.

use crate::ffi::{self, output};
use crate::records::*;
use crate::{sys, Geometry, Pack, ReadFlags, Result, World};
use std::ptr;

choices! {
    /// What a resource is.
    ResourceKind: u32 {
        GEOMETRY = ACP_CHANGE_GEOMETRY,
        TEXTURE = ACP_CHANGE_TEXTURE,
        GROUND = ACP_CHANGE_GROUND,
    }
}

flags! {
    /// Which arrivals to hear of.
    ChangeFlags {
        ONLY_MISSED = ACP_ONLY_MISSED,
    }
}

/// Something that came into range, or left it.
#[derive(Clone, Copy, Debug)]
pub struct Change<'world, 'pack> {
    /// Names it for as long as the world lasts. It is small enough to index an array.
    pub resource: u32,
    /// What to do about it.
    pub event: Event<'world, 'pack>,
}

/// After an arrival, upload it and call [`World::set_uploaded`].
#[derive(Clone, Copy, Debug)]
pub enum Event<'world, 'pack> {
    /// A mesh or a room arrived.
    Geometry(Geometry<'pack>),
    /// A texture arrived. Read it with these flags.
    Texture(Texture, ReadFlags),
    /// A landblock's ground arrived. Copy it to this place in the buffer of patches.
    Ground(&'world GroundPatch, u32),
    /// Frames no longer use it, so it can be freed.
    Left(ResourceKind),
}

type Uploader = unsafe extern "C" fn(*mut sys::acp_world, u32, *const Upload) -> sys::acp_result;

impl<'pack> World<'pack> {
    /// Departures come first, then what the last frame missed, then all other arrivals, nearest first.
    /// Stop whenever time is up.
    #[inline]
    pub fn next_change(&mut self, flags: ChangeFlags) -> Option<Change<'_, 'pack>> {
        let mut found = 0;
        // SAFETY: this thread has the world to itself.
        let raw =
            unsafe { output(|change| found = sys::acp_next_change(self.raw.as_ptr(), flags.0, change)) };
        let event = match ResourceKind(raw.kind) {
            _ if found == 0 => return None,
            kind if raw.arrived == 0 => Event::Left(kind),
            ResourceKind::TEXTURE => {
                Event::Texture(raw.texture, ReadFlags(raw.read_flags) | ReadFlags::ALL_LEVELS)
            }
            // SAFETY: the patch lasts until the world's next call, which the borrow rules out.
            ResourceKind::GROUND => Event::Ground(unsafe { &*raw.patch }, raw.patch_index),
            _ => Event::Geometry(Geometry { raw: raw.geometry, pack: self.pack }),
        };
        Some(Change { resource: raw.resource, event })
    }

    /// Lets frames use a resource. A later call moves it, and `None` withdraws it.
    /// `NOT_FOUND` if it has left in the meantime.
    pub fn set_uploaded(&mut self, resource: u32, upload: Option<Upload>) -> Result<()> {
        self.upload(sys::acp_set_uploaded, resource, upload)
    }

    /// The same for a dyed texture, by the handle that [`Outfit::dress`](crate::Outfit::dress) was given.
    pub fn set_handle_uploaded(&mut self, handle: u32, upload: Option<Upload>) -> Result<()> {
        self.upload(sys::acp_set_handle_uploaded, handle, upload)
    }

    fn upload(&mut self, set: Uploader, number: u32, upload: Option<Upload>) -> Result<()> {
        // SAFETY: both calls check the number.
        ffi::check(unsafe {
            set(self.raw.as_ptr(), number, upload.as_ref().map_or(ptr::null(), |upload| upload))
        })
    }
}

impl Pack {
    /// Does the slow part of bringing a landblock into range, for any world, on any thread.
    /// It is never required.
    pub fn prepare_landblock(&self, id: u32) -> Result<()> {
        // SAFETY: the pack is open.
        ffi::check(unsafe { sys::acp_prepare_landblock(self.as_raw(), id) })
    }
}
