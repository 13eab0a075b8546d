//! From instances to indirect draw commands, for a client that culls and streams by itself.

use crate::callback::Callback;
use crate::instances::Staging;
use crate::records::*;
use crate::{ffi, sys, Geometry, Instance, Pack, Result, Target};
use std::convert::identity;
use std::ffi::c_void;

flags! {
    /// How a draw list is recorded.
    DrawFlags {
        DETAIL = ACP_DRAW_DETAIL,
        BINDLESS = ACP_DRAW_BINDLESS,
    }
}

/// Says where the client has put the geometry of a mesh or a room, by its kind and index.
/// `None` leaves the piece out.
pub type Rebase<'a> = &'a mut dyn FnMut(Kind, u32, Geometry) -> Option<GeometryBase>;

/// The default has no detail, no camera, and offsets into the pack's two pools.
#[derive(Default)]
pub struct DrawOptions<'a> {
    /// Detail textures and bindless runs.
    pub flags: DrawFlags,
    /// For objects; `CELL` is worked out.
    pub target: Target,
    /// Picks each mesh's level of detail.
    pub camera: Option<Vector>,
    /// With a camera, draws the instances from far to near, as blending needs.
    pub sort: bool,
    /// For a client that uploads geometry piece by piece.
    pub rebase: Option<Rebase<'a>>,
}

/// Commands and their runs. Keep it, and later builds reuse its memory.
#[derive(Default)]
pub struct DrawList {
    raw: sys::acp_draw_list,
    commands: Vec<DrawCommand>,
    data: Vec<DrawData>,
    runs: Vec<Run>,
    scratch: Vec<sys::acp_deferred_draw>,
    instances: Staging<sys::acp_instance>,
    sort_keys: Vec<u64>,
}

// SAFETY: between calls, it follows only pointers into its own vectors.
unsafe impl Send for DrawList {}
// SAFETY: `&self` only reads them.
unsafe impl Sync for DrawList {}

unsafe extern "C" fn call_rebase(
    context: *mut c_void,
    kind: sys::acp_kind,
    index: u32,
    geometry: *const sys::acp_geometry,
    base: *mut GeometryBase,
) -> u32 {
    let found = Callback::enter(context, |(pack, rebase): &mut (&Pack, &mut Option<Rebase>)| {
        rebase.as_mut()?(Kind(kind), index, Geometry { raw: *geometry, pack })
    });
    found.flatten().map(|found| base.write(found)).is_some().into()
}

impl DrawList {
    getters! {
        '_, acp_draw_list;
        values { first_clip_run: u32, first_alpha_run: u32, missing_count: u32 }
        slices { commands[draw_count]: DrawCommand, data[draw_count]: DrawData, runs[run_count]: Run }
    }

    /// Replaces what the list held. After a failure it is empty.
    pub fn build<'a>(
        &mut self,
        pack: &Pack,
        instances: impl IntoIterator<Item = Instance<'a>>,
        mut options: DrawOptions,
    ) -> Result<()> {
        self.raw = Default::default();
        let instances = self.instances.fill(instances.into_iter().map(|instance| (instance, identity)));
        let (count, first) = (ffi::count(instances.len()), instances.as_mut_ptr());
        if let (true, Some(camera)) = (options.sort, &options.camera) {
            ffi::reserve(&mut self.sort_keys, 2 * count as usize)?;
            let keys = self.sort_keys.as_mut_ptr();
            // SAFETY: there are two keys for each instance.
            ffi::check(unsafe { sys::acp_sort_far_to_near(pack.as_raw(), camera, first, count, keys) })?;
        }
        let mut raw_options = sys::acp_draw_options {
            flags: options.flags.0,
            target: options.target.0,
            camera: ffi::start(options.camera.as_ref().map_or(&[], std::slice::from_ref)),
            rebase: options.rebase.is_some().then_some(call_rebase as _),
            ..Default::default()
        };
        loop {
            let mut raw = self.empty();
            let code = Callback::lend((pack, &mut options.rebase), |context| {
                raw_options.context = context;
                // SAFETY: the instances' borrows last for this call, and each array has the capacity.
                unsafe { sys::acp_build_draw_list(pack.as_raw(), first, count, &raw_options, &mut raw) }
            });
            if code != sys::ACP_TOO_SMALL {
                return ffi::check(code).map(|()| self.raw = raw);
            }
            self.grow(raw.draw_count as usize)?;
        }
    }

    /// The vectors stay empty: C writes into their spare room, and `raw` says how much.
    fn empty(&mut self) -> sys::acp_draw_list {
        let capacity = self.commands.capacity().min(self.data.capacity());
        sys::acp_draw_list {
            commands: self.commands.as_mut_ptr(),
            data: self.data.as_mut_ptr(),
            runs: self.runs.as_mut_ptr(),
            scratch: self.scratch.as_mut_ptr(),
            capacity: ffi::count(capacity.min(self.runs.capacity()).min(self.scratch.capacity())),
            ..Default::default()
        }
    }

    fn grow(&mut self, capacity: usize) -> Result<()> {
        ffi::reserve(&mut self.commands, capacity)?;
        ffi::reserve(&mut self.data, capacity)?;
        ffi::reserve(&mut self.runs, capacity)?;
        ffi::reserve(&mut self.scratch, capacity)
    }
}
