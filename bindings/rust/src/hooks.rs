//! Hooks: the events of animations and scripts.

use crate::records::*;
use crate::{ffi, sys};
use std::fmt;
use std::ptr;

choices! {
    /// What a hook does.
    HookType: u32 {
        NOTHING = ACP_HOOK_NOTHING,
        SOUND = ACP_HOOK_SOUND,
        SOUND_TYPE = ACP_HOOK_SOUND_TYPE,
        ATTACK = ACP_HOOK_ATTACK,
        DONE = ACP_HOOK_DONE,
        SWAP_MESH = ACP_HOOK_SWAP_MESH,
        ETHEREAL = ACP_HOOK_ETHEREAL,
        PART_TRANSLUCENCY = ACP_HOOK_PART_TRANSLUCENCY,
        LUMINOSITY = ACP_HOOK_LUMINOSITY,
        PART_LUMINOSITY = ACP_HOOK_PART_LUMINOSITY,
        DIFFUSE = ACP_HOOK_DIFFUSE,
        PART_DIFFUSE = ACP_HOOK_PART_DIFFUSE,
        SCALE = ACP_HOOK_SCALE,
        START_EMITTER = ACP_HOOK_START_EMITTER,
        DESTROY_EMITTER = ACP_HOOK_DESTROY_EMITTER,
        STOP_EMITTER = ACP_HOOK_STOP_EMITTER,
        HIDDEN = ACP_HOOK_HIDDEN,
        DEFAULT_SCRIPT = ACP_HOOK_DEFAULT_SCRIPT,
        PART_SCRIPT = ACP_HOOK_PART_SCRIPT,
        PLAY_SCRIPT = ACP_HOOK_PLAY_SCRIPT,
        TRANSLUCENCY = ACP_HOOK_TRANSLUCENCY,
        TUNED_SOUND = ACP_HOOK_TUNED_SOUND,
        OMEGA = ACP_HOOK_OMEGA,
        SCROLL = ACP_HOOK_SCROLL,
        PART_SCROLL = ACP_HOOK_PART_SCROLL,
        LIGHTS = ACP_HOOK_LIGHTS,
        START_NEW_EMITTER = ACP_HOOK_START_NEW_EMITTER,
    }
}

/// One event. Its type's C constant says which fields it uses; the others are 0.
// It hides C's union, which safe code could otherwise build with some bytes undefined.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Hook {
    raw: sys::acp_hook,
}

macro_rules! numbers {
    ($($field:ident: $type:ty),*) => {$(
        #[doc = concat!("Its numbers, for a type that has `", stringify!($field), "`.")]
        pub fn $field(&self) -> $type {
            // SAFETY: a hook comes from a pack, so every byte is set, and any bytes are floats.
            unsafe { self.raw.numbers.$field }
        }
    )*};
}

impl Hook {
    getters! {
        '_, acp_hook;
        values { time: f64, frame: u32, direction: i32, part: i32, id: u32, value: u32 }
    }

    numbers!(offset: Placement, ramp: HookRamp, sound: HookSound, attack: HookAttack);
    numbers!(scroll: HookScroll, omega: Vector, pause: f32);

    /// What it does.
    pub fn hook_type(&self) -> HookType {
        HookType(self.raw.r#type)
    }
}

impl fmt::Debug for Hook {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Hook({:?}, id {:#010X}, part {})", self.hook_type(), self.id(), self.part())
    }
}

/// A hook whose time has come.
#[derive(Clone, Copy, Debug)]
pub struct FiredHook<'pack> {
    /// What to do.
    pub hook: &'pack Hook,
    /// The animation or the script that holds it.
    pub source_id: u32,
    /// An animation's: its clip's place in the queue as the step began.
    pub clip: u32,
    /// And the frame that ended.
    pub frame: u32,
}

/// Collects the hooks of a player and its effects. It never grows, so clear it at every step.
// The lifetime is that of every pack whose hooks it is given.
#[derive(Clone, Debug)]
pub struct HookList<'pack> {
    hooks: Box<[sys::acp_fired_hook]>,
    count: u32,
    dropped_count: u32,
    _packs: std::marker::PhantomData<&'pack Hook>,
}

// SAFETY: its pointers lead into packs, which never change.
unsafe impl Send for HookList<'_> {}
// SAFETY: as for Send.
unsafe impl Sync for HookList<'_> {}

impl<'pack> HookList<'pack> {
    /// With room for so many hooks in one step.
    pub fn with_capacity(capacity: usize) -> Self {
        let hooks = vec![Default::default(); capacity].into();
        Self { hooks, count: 0, dropped_count: 0, _packs: Default::default() }
    }

    /// Empties it.
    #[inline]
    pub fn clear(&mut self) {
        (self.count, self.dropped_count) = (0, 0);
    }

    /// The hooks, in the order that they fired.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = FiredHook<'pack>> + '_ {
        self.hooks[..self.count as usize].iter().map(
            |&sys::acp_fired_hook { hook, source_id, clip, frame }| {
                // SAFETY: C gave a hook in a pack that the list borrows.
                FiredHook { hook: unsafe { &*hook.cast() }, source_id, clip, frame }
            },
        )
    }

    /// How many fired but found no room.
    pub fn dropped_count(&self) -> u32 {
        self.dropped_count
    }

    /// Lets C add to the list, if there is one.
    #[inline]
    pub(crate) fn lend<R>(list: Option<&mut Self>, call: impl FnOnce(*mut sys::acp_hook_list) -> R) -> R {
        let list = match list {
            Some(list) => list,
            None => return call(ptr::null_mut()),
        };
        let mut raw = sys::acp_hook_list {
            capacity: ffi::count(list.hooks.len()),
            hooks: list.hooks.as_mut_ptr(),
            count: list.count,
            dropped_count: list.dropped_count,
        };
        let result = call(&mut raw);
        (list.count, list.dropped_count) = (raw.count, raw.dropped_count);
        result
    }
}
