//! Single emitters, for particles that no script starts.

use crate::ffi::{self, fetch, output};
use crate::records::*;
use crate::{sys, Instance, Pack, Result};

impl Pack {
    /// Finds a particle emitter's settings.
    pub fn emitter(&self, id: u32) -> Result<&ParticleSettings> {
        // SAFETY: on success the pointer leads into the pack.
        unsafe { fetch(|found| sys::acp_find_emitter(self.as_raw(), id, found)).map(|found| &*found) }
    }
}

/// One emitter and its particles. Only `new` allocates.
#[derive(Debug)]
pub struct RunningEmitter<'pack> {
    raw: sys::acp_running_emitter,
    settings: &'pack ParticleSettings,
    parent: Transform,
    _particles: Vec<sys::acp_particle>,
}

// SAFETY: its pointers lead to its own particles, and to settings that never change.
unsafe impl Send for RunningEmitter<'_> {}
// SAFETY: the calls that take `&self` only read.
unsafe impl Sync for RunningEmitter<'_> {}

impl<'pack> RunningEmitter<'pack> {
    /// Bears the initial particles, at `origin` within `parent`, which has no scale.
    pub fn new(pack: &'pack Pack, id: u32, origin: Vector, parent: &Transform, seed: u64) -> Result<Self> {
        let settings = pack.emitter(id)?;
        let room = u32::try_from(settings.max_particles).unwrap_or(0).min(sys::ACP_MAX_PARTICLE_ROOM);
        let mut memory = Vec::new();
        ffi::reserve(&mut memory, room as usize)?;
        let particles = memory.as_mut_ptr();
        let mut raw =
            sys::acp_running_emitter { settings, particles, seed, origin, room, ..Default::default() };
        // SAFETY: the memory has the room, and never moves, because the vector never grows.
        unsafe { sys::acp_start_emitter(&mut raw, parent) };
        Ok(Self { raw, settings, parent: *parent, _particles: memory })
    }

    /// Old particles die, and at most one is born. The game makes 30 updates a second.
    pub fn update(&mut self, seconds: f64, parent: &Transform) {
        self.parent = *parent;
        // SAFETY: only C has changed the counts.
        unsafe { sys::acp_update_emitter(&mut self.raw, seconds, parent) }
    }

    /// It bears no more.
    pub fn stop(&mut self) {
        self.raw.stopped = 1;
    }

    /// Whether it has stopped, and its last particle has died.
    pub fn has_ended(&self) -> bool {
        self.raw.stopped != 0 && self.raw.particle_count == 0
    }

    /// The live particles as models.
    pub fn particles(&self) -> impl ExactSizeIterator<Item = Instance<'_>> {
        // SAFETY: C has written that many.
        let particles = unsafe { ffi::slice(self.raw.particles, self.raw.particle_count as usize) };
        particles.iter().map(|particle| {
            let (age, mut translucency) = (self.raw.time - particle.birth_time, 0.0);
            // SAFETY: all are plain numbers.
            let transform = unsafe {
                output(|placed| {
                    sys::acp_place_particle(
                        self.settings,
                        particle,
                        age,
                        &self.parent,
                        placed,
                        &mut translucency,
                    )
                })
            };
            Instance {
                opacity: 1.0 - translucency,
                ..Instance::model(self.settings.hardware_mesh_id, transform)
            }
        })
    }
}
