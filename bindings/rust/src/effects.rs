//! An object's scripts, hooks and emitters.

use crate::ffi::{self, fetch, output};
use crate::records::*;
use crate::{sys, ErrorKind, Hook, HookList, Instance, Pack, Result};
use std::marker::PhantomData;

view! {
    /// Hooks in order of time.
    Script(acp_script)
    values { id: u32, length: f64 }
    slices { hooks[hook_count]: Hook }
}

view! {
    /// Which script an effect plays.
    ScriptTable(acp_script_table)
    values { id: u32 }
    slices { effects[effect_count]: ScriptEffect, choices[choice_count]: ScriptChoice }
}

finders! {
    /// Finds a script.
    script(id) -> Script = acp_find_script;
    /// Finds a script table.
    script_table(id) -> ScriptTable = acp_find_script_table;
}

impl Pack {
    /// The script that a script table plays for an effect.
    pub fn choose_script(&self, table_id: u32, effect: u32, intensity: f32) -> Result<Option<u32>> {
        // SAFETY: the pack is open.
        let id =
            unsafe { fetch(|id| sys::acp_choose_script(self.as_raw(), table_id, effect, intensity, id)) }?;
        Ok((id != 0).then_some(id))
    }
}

flags! {
    /// What hooks have done to a whole object.
    LookFlags {
        HIDDEN = ACP_LOOK_HIDDEN,
        ETHEREAL = ACP_LOOK_ETHEREAL,
        LIGHTS_OFF = ACP_LOOK_LIGHTS_OFF,
        BUSY = ACP_LOOK_BUSY,
    }
}

/// Zero is the default of every field.
#[derive(Clone, Copy, Debug, Default)]
pub struct EffectsOptions {
    /// How many emitters can run at once; 0 for 8.
    pub emitter_room: u32,
    /// The particles of each; 0 for 64.
    pub particle_room: u32,
    /// The object's, until a hook changes it; 0 for 1.
    pub scale: f32,
    /// The same seed and calls give the same result.
    pub seed: u64,
}

/// How hooks have changed an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look<'effects> {
    /// For [`Actor::looks`](crate::Actor::looks). Empty until a hook changes a part.
    pub parts: &'effects [PartLook],
    /// Whether it is hidden, and so on.
    pub flags: LookFlags,
    /// Draw the object with it.
    pub scale: f32,
    /// Turn the object by it, in radians a second.
    pub omega: Vector,
}

/// The running effects of one object. Only `new` allocates.
pub struct Effects<'pack> {
    raw: *mut sys::acp_effects,
    part_count: usize,
    _memory: Vec<ffi::Word>,
    _pack: PhantomData<&'pack Pack>,
}

// SAFETY: all its state is in its own memory.
unsafe impl Send for Effects<'_> {}
// SAFETY: the calls that take `&self` only read.
unsafe impl Sync for Effects<'_> {}

impl<'pack> Effects<'pack> {
    /// Queues a setup's default script. `model_id` is a setup, a mesh, or 0 for an effect with no body.
    pub fn new(pack: &'pack Pack, model_id: u32, options: &EffectsOptions) -> Result<Self> {
        let EffectsOptions { emitter_room, particle_room, scale, seed } = *options;
        let struct_size = ffi::struct_size::<sys::acp_effects_options>();
        let options = sys::acp_effects_options { struct_size, emitter_room, particle_room, scale, seed };
        // SAFETY: the memory has the size that C asks for, and never moves, because the vector never grows.
        unsafe {
            let size = fetch(|size| sys::acp_get_effects_size(pack.as_raw(), model_id, &options, size))?;
            let mut memory = ffi::aligned_memory(size)?;
            let start = memory.as_mut_ptr().cast();
            let raw = fetch(|effects| {
                sys::acp_start_effects(pack.as_raw(), model_id, &options, start, size, effects)
            })?;
            let part_count = output(|look| sys::acp_get_look(raw, look)).part_count as usize;
            Ok(Self { raw, part_count, _memory: memory, _pack: PhantomData })
        }
    }

    /// Queues a script after those that are playing. One that the pack lacks is ignored.
    pub fn play_script(&mut self, script_id: u32) -> Result<()> {
        // SAFETY: the effects are started.
        ffi::check(unsafe { sys::acp_play_script(self.raw, script_id) })
    }

    /// Moves time on, acts on a player's hooks in `fired`, and adds the scripts' own to it.
    /// `pose` is empty for the rest pose; with too few parts, the call fails with `BAD_ARGUMENT`.
    #[inline]
    pub fn update(
        &mut self,
        seconds: f64,
        transform: &Transform,
        pose: &[Transform],
        fired: Option<&mut HookList<'pack>>,
    ) -> Result<()> {
        if (1..self.part_count).contains(&pose.len()) {
            return Err(ErrorKind::BAD_ARGUMENT.into());
        }
        // SAFETY: the pose has every part, and the list and the effects borrow each other's packs.
        ffi::check(HookList::lend(fired, |fired| unsafe {
            sys::acp_update_effects(self.raw, seconds, transform, ffi::start(pose), fired)
        }))
    }

    /// How to draw the object now.
    #[inline]
    pub fn look(&self) -> Look<'_> {
        // SAFETY: the parts lie in the effects' memory, which the result borrows.
        unsafe {
            let raw = output(|look| sys::acp_get_look(self.raw, look));
            let parts = ffi::optional_slice(raw.parts, raw.part_count as usize);
            Look { parts, flags: LookFlags(raw.flags), scale: raw.scale, omega: raw.omega }
        }
    }

    /// Adds the live particles to a list, which allocates only if they do not fit.
    #[inline]
    pub fn add_particles(&self, list: &mut ParticleList) -> Result<()> {
        // SAFETY: the call keeps to the capacity, and sets the count.
        unsafe {
            ffi::append(&mut list.0, |first, capacity, count| {
                sys::acp_get_particles(self.raw, first, capacity, count)
            })
        }
    }
}

/// Collects the particles of any number of objects. Clear it at every frame.
#[derive(Debug, Default)]
pub struct ParticleList(Vec<sys::acp_instance>);

// SAFETY: particles have no appearance, so it holds no pointer.
unsafe impl Send for ParticleList {}
// SAFETY: as for Send.
unsafe impl Sync for ParticleList {}

impl ParticleList {
    /// With room for so many before it has to grow.
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    /// Empties it.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The particles as models, in the space of their objects' transforms.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Instance<'_>> {
        self.0.iter().map(Instance::from_raw)
    }
}
