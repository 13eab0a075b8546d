//! Animations, and playing them.

use crate::ffi::{self, fetch};
use crate::records::*;
use crate::{sys, Hook, HookList, Pack, Result};

view! {
    /// A placement for each part in each frame.
    Animation(acp_animation)
    values { id: u32, part_count: u32, frame_count: u32 }
    slices { hooks[hook_count]: Hook }
}

view! {
    /// Which clips a command plays.
    MotionTable(acp_motion_table)
    values { id: u32, default_style: u32 }
    slices {
        styles[style_count]: MotionStyle,
        cycles[cycle_count]: MotionEntry,
        modifiers[modifier_count]: MotionEntry,
        links[link_count]: MotionEntry,
        clips[clip_count]: Clip,
    }
}

finders! {
    /// Finds an animation.
    animation(id) -> Animation = acp_find_animation;
    /// Finds a motion table.
    motion_table(id) -> MotionTable = acp_find_motion_table;
}

impl<'pack> Animation<'pack> {
    /// The travel in each frame, or empty if the animation stays in place.
    pub fn root_frames(&self) -> &'pack [Placement] {
        // SAFETY: it is null, or has one for each frame.
        unsafe { ffi::optional_slice(self.raw.root_frames, self.frame_count() as usize) }
    }

    /// Part p of frame f is at f * part_count + p.
    pub fn part_frames(&self) -> &'pack [Placement] {
        // SAFETY: that is the array's length.
        unsafe { ffi::slice(self.raw.part_frames, self.frame_count() as usize * self.part_count() as usize) }
    }
}

flags! {
    /// How a pose is worked out.
    PoseFlags {
        SMOOTH = ACP_POSE_SMOOTH,
    }
}

view! {
    /// One object's motion. Nothing here allocates.
    Player(acp_player)
    values {
        part_count: u32,
        frame: u32,
        progress: f64,
        motion_table_id: u32,
        style: u32,
        motion: u32,
        speed: f32,
        velocity: Vector,
        omega: Vector,
    }
}

impl<'pack> Player<'pack> {
    /// Starts in the default motion. A `motion_table_id` of 0 takes the setup's own table.
    pub fn new(pack: &'pack Pack, setup_id: u32, motion_table_id: u32) -> Result<Self> {
        // SAFETY: the pack is open.
        let raw = unsafe {
            fetch(|player| sys::acp_start_player(pack.as_raw(), setup_id, motion_table_id, player))
        }?;
        Ok(Self { raw, pack })
    }

    /// The queue: the first is playing, and the last loops.
    pub fn clips(&self) -> &[Clip] {
        &self.raw.clips[..self.raw.clip_count as usize]
    }

    /// The newest first.
    pub fn modifiers(&self) -> &[Modifier] {
        &self.raw.modifiers[..self.raw.modifier_count as usize]
    }

    /// Queues the clips that lead to a command. `NOT_FOUND` if the table has no way there.
    #[inline]
    pub fn play(&mut self, command: u32, speed: f32) -> Result<()> {
        // SAFETY: only C has changed the player.
        ffi::check(unsafe { sys::acp_play_motion(&mut self.raw, command, speed) })
    }

    /// Leaves the present state for the style's default, or removes a modifier.
    #[inline]
    pub fn stop(&mut self, command: u32) -> Result<()> {
        // SAFETY: only C has changed the player.
        ffi::check(unsafe { sys::acp_stop_motion(&mut self.raw, command) })
    }

    /// Moves time on, and gives the travel: multiply the object's transform by it, on the right.
    #[inline]
    pub fn advance(&mut self, seconds: f64, fired: Option<&mut HookList<'pack>>) -> Result<Transform> {
        // SAFETY: only C has changed the player, and the list borrows the pack.
        HookList::lend(fired, |fired| unsafe {
            fetch(|root| sys::acp_advance_player(&mut self.raw, seconds, root, fired))
        })
    }

    /// Replaces `parts` with a transform for each part. It allocates only if they do not fit.
    #[inline]
    pub fn pose(&self, flags: PoseFlags, parts: &mut Vec<Transform>) {
        parts.resize(self.part_count() as usize, Transform::IDENTITY);
        // SAFETY: there is room for every part.
        unsafe { sys::acp_get_pose(&self.raw, flags.0, parts.as_mut_ptr()) }
    }
}
