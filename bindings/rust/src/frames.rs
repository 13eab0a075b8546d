//! From a camera to a whole frame.

use crate::ffi::{self, fetch};
use crate::instances::Staging;
use crate::records::*;
use crate::{sys, Instance, Pack, Result, Target};
use std::ptr::NonNull;

flags! {
    /// How the client draws a world.
    WorldFlags {
        WHOLE_POOLS = ACP_WORLD_WHOLE_POOLS,
        ANY_WRAP = ACP_WORLD_ANY_WRAP,
        ANY_REFERENCE = ACP_WORLD_ANY_REFERENCE,
        WITHOUT_SCENERY = ACP_WORLD_WITHOUT_SCENERY,
    }
}

flags! {
    /// What a frame leaves out, or does differently.
    ViewFlags {
        DETAIL = ACP_VIEW_DETAIL,
        STILL = ACP_VIEW_STILL,
        WITHOUT_SKY = ACP_VIEW_WITHOUT_SKY,
        WITHOUT_GROUND = ACP_VIEW_WITHOUT_GROUND,
        WITHOUT_OBJECTS = ACP_VIEW_WITHOUT_OBJECTS,
        NEAREST_LEVELS = ACP_VIEW_NEAREST_LEVELS,
        CUTAWAY = ACP_VIEW_CUTAWAY,
        UNCULLED = ACP_VIEW_UNCULLED,
        UNBATCHED = ACP_VIEW_UNBATCHED,
    }
}

flags! {
    /// Where a pass draws, and what it clears.
    PassFlags {
        SHADOW_MAP = ACP_PASS_SHADOW_MAP,
        CLEAR_DEPTH = ACP_PASS_CLEAR_DEPTH,
    }
}

typed_fields! {
    FramePass { flags = flags: PassFlags }
}

/// The fields of [`sys::acp_world_options`]. A capacity of 0 suits the game's own data.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct WorldOptions {
    pub flags: WorldFlags,
    /// Of objects, in landblocks; 0 is the eye's own alone.
    pub radius: u32,
    pub ground_radius: u32,
    pub part_capacity: u32,
    pub instance_capacity: u32,
    pub handle_capacity: u32,
    pub room_cache_size: u32,
}

/// The fields of [`sys::acp_view`]. Positions are relative to the landblock of `cell_id`.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct View {
    pub flags: ViewFlags,
    /// A room, or 0xXXYYFFFF for outdoors. With 0 there is no world, only the actors and the sky.
    pub cell_id: u32,
    pub target: Target,
    pub eye: Vector,
    pub forward: Vector,
    pub up: Vector,
    /// Vertical, in degrees. It must be set, as must `forward` and `aspect`.
    pub field_of_view: f32,
    pub aspect: f32,
    pub near_distance: f32,
    pub far_distance: f32,
    pub viewer_light: Vector,
    pub sky_time: SkyTime,
    pub seconds: f64,
    pub shadow_sphere: Sphere,
    pub particle_distance: f32,
    pub landblock_limit: u32,
}

impl View {
    #[inline]
    fn to_raw(self) -> sys::acp_view {
        sys::acp_view {
            struct_size: ffi::struct_size::<sys::acp_view>(),
            flags: self.flags.0,
            cell_id: self.cell_id,
            target: self.target.0,
            eye: self.eye,
            forward: self.forward,
            up: self.up,
            field_of_view: self.field_of_view,
            aspect: self.aspect,
            near_distance: self.near_distance,
            far_distance: self.far_distance,
            viewer_light: self.viewer_light,
            sky_time: self.sky_time,
            seconds: self.seconds,
            shadow_sphere: self.shadow_sphere,
            particle_distance: self.particle_distance,
            landblock_limit: self.landblock_limit,
        }
    }
}

/// Something of the client's own: a creature, a door, a particle.
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    /// A model or a building, relative to the landblock of its cell.
    pub instance: Instance<'a>,
    /// 0 is outdoors, relative to the eye's landblock.
    pub cell_id: u32,
    /// Empty, or by part, as from [`Look::parts`](crate::Look::parts).
    pub looks: &'a [PartLook],
}

impl<'a> Actor<'a> {
    /// An instance in a cell, with its materials as they are.
    #[inline]
    pub const fn new(instance: Instance<'a>, cell_id: u32) -> Self {
        Self { instance, cell_id, looks: &[] }
    }
}

/// What is in range of the eye, and where the client has put it.
pub struct World<'pack> {
    pub(crate) raw: NonNull<sys::acp_world>,
    pub(crate) pack: &'pack Pack,
    sizes: WorldSizes,
    frame: sys::acp_frame_data,
    actors: Staging<sys::acp_actor>,
}

// SAFETY: a world is tied to no thread, and the staged pointers are never followed after their call.
unsafe impl Send for World<'_> {}
// SAFETY: every C call takes `&mut self`.
unsafe impl Sync for World<'_> {}

impl<'pack> World<'pack> {
    /// Takes all the memory that the C library will need.
    pub fn new(pack: &'pack Pack, options: &WorldOptions) -> Result<Self> {
        let options = sys::acp_world_options {
            struct_size: ffi::struct_size::<sys::acp_world_options>(),
            flags: options.flags.0,
            radius: options.radius,
            ground_radius: options.ground_radius,
            part_capacity: options.part_capacity,
            instance_capacity: options.instance_capacity,
            handle_capacity: options.handle_capacity,
            room_cache_size: options.room_cache_size,
            memory: std::ptr::null_mut(),
        };
        // SAFETY: the call checks the options, and the world borrows the pack.
        let raw = ffi::create(|error| unsafe { sys::acp_create_world(pack.as_raw(), &options, error) })?;
        let mut world = Self {
            raw,
            pack,
            sizes: Default::default(),
            frame: Default::default(),
            actors: Staging::default(),
        };
        // SAFETY: the call checks the options.
        world.sizes = unsafe { fetch(|sizes| sys::acp_get_world_sizes(pack.as_raw(), &options, sizes)) }?;
        Ok(world)
    }

    /// What the client must have room for on the GPU.
    pub fn sizes(&self) -> WorldSizes {
        self.sizes
    }

    /// Moves the world to the eye, and builds the frame. It leaves out what is not uploaded: see
    /// [`next_change`](Self::next_change). It allocates only for more actors than any frame before had,
    /// and to explain a failure.
    pub fn build_frame<'a>(
        &mut self,
        view: &View,
        actors: impl IntoIterator<Item = Actor<'a>>,
    ) -> Result<Frame<'_>> {
        let actors = self.actors.fill(actors.into_iter().map(|Actor { instance, cell_id, looks }| {
            let (looks, look_count) = (ffi::start(looks), ffi::count(looks.len()));
            (instance, move |instance| sys::acp_actor { instance, cell_id, look_count, looks })
        }));
        let (view, count) = (view.to_raw(), ffi::count(actors.len()));
        // SAFETY: the actors' borrows last for this call, and a failure leaves the frame empty.
        ffi::explained(|error| unsafe {
            sys::acp_build_frame(self.raw.as_ptr(), &view, ffi::start(actors), count, &mut self.frame, error)
        })?;
        Ok(self.frame())
    }

    /// The last frame again, such as after uploading. It is empty before the first, and after a failure.
    #[inline]
    pub fn frame(&self) -> Frame<'_> {
        Frame { raw: &self.frame }
    }
}

impl Drop for World<'_> {
    fn drop(&mut self) {
        // SAFETY: no frame borrows it any more, and its pack is still open.
        unsafe { sys::acp_destroy_world(self.raw.as_ptr()) }
    }
}

/// What to copy to the GPU, and what to draw. It borrows the world.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'world> {
    raw: &'world sys::acp_frame_data,
}

// SAFETY: the arrays do not change while the world is borrowed.
unsafe impl Send for Frame<'_> {}
// SAFETY: as for Send.
unsafe impl Sync for Frame<'_> {}

impl<'world> Frame<'world> {
    getters! {
        'world, acp_frame_data;
        values { clear_color: Rgb, texture_count: u32, missing_count: u32, pending_landblock_count: u32 }
        slices {
            passes[pass_count]: FramePass,
            runs[run_count]: FrameRun,
            commands[command_count]: DrawCommand,
            instances[instance_count]: FrameInstance,
            lights[light_count]: PointLight,
            cell_ids[cell_count]: u32,
        }
    }

    /// The uniform block.
    pub fn uniforms(&self) -> &'world FrameUniforms {
        &self.raw.uniforms
    }

    /// Whether the outdoors is drawn.
    pub fn is_outside(&self) -> bool {
        self.raw.outside != 0
    }

    /// The runs of one of its passes. Panics for a pass that reaches past them.
    #[inline]
    pub fn runs_of(&self, pass: &FramePass) -> &'world [FrameRun] {
        &self.runs()[pass.first_run as usize..][..pass.run_count as usize]
    }
}
