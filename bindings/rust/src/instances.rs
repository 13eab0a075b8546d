//! Things to draw.

use crate::records::*;
use crate::{ffi, sys, Pack, Result};
use std::ptr;

choices! {
    /// What an instance's id names.
    InstanceKind: u32 {
        MODEL = ACP_INSTANCE_MODEL,
        BUILDING = ACP_INSTANCE_BUILDING,
        CELL = ACP_INSTANCE_CELL,
        LANDBLOCK = ACP_INSTANCE_LANDBLOCK,
    }
}

flags! {
    /// What a cell or a landblock is drawn with.
    InstanceFlags {
        WITHOUT_OBJECTS = ACP_WITHOUT_OBJECTS,
        WITHOUT_CELLS = ACP_WITHOUT_CELLS,
        WITH_SCENERY = ACP_WITH_SCENERY,
    }
}

/// What sets one creature apart from its setup.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Appearance<'a> {
    /// A transform for each part, or empty for the rest pose.
    pub pose: &'a [Transform],
    /// Of several that apply to one part, the last is taken.
    pub part_swaps: &'a [PartSwap],
    /// Likewise.
    pub texture_swaps: &'a [TextureSwap],
}

/// A model, a building, a cell or a landblock, somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance<'a> {
    /// For a cell, that of its landblock.
    pub transform: Transform,
    /// What the id names.
    pub kind: InstanceKind,
    /// One that the pack lacks draws nothing.
    pub id: u32,
    /// For cells and landblocks.
    pub flags: InstanceFlags,
    /// 0 draws nothing; below 1, solid batches are blended.
    pub opacity: f32,
    /// Copied to each of its draws.
    pub user_data: u32,
    /// For a model or a building.
    pub appearance: Option<Appearance<'a>>,
}

impl Instance<'_> {
    /// At the origin, opaque, and with nothing else.
    #[inline]
    pub const fn new(kind: InstanceKind, id: u32) -> Self {
        let flags = InstanceFlags::NONE;
        Self { transform: Transform::IDENTITY, kind, id, flags, opacity: 1.0, user_data: 0, appearance: None }
    }

    /// A mesh or a setup.
    #[inline]
    pub const fn model(id: u32, transform: Transform) -> Self {
        Self { transform, ..Self::new(InstanceKind::MODEL, id) }
    }

    /// Takes a cell or a landblock apart into pieces that draw the same, to be culled and sorted.
    /// Any other instance is its own one piece.
    pub fn split(&self, pack: &Pack) -> Result<Vec<Self>> {
        if !matches!(self.kind, InstanceKind::CELL | InstanceKind::LANDBLOCK) {
            return Ok(vec![*self]);
        }
        let (whole, mut pieces) = (self.to_raw(), Vec::new());
        // SAFETY: the call keeps to the capacity, and sets the count.
        unsafe {
            ffi::append(&mut pieces, |first, capacity, count| {
                sys::acp_split_instance(pack.as_raw(), &whole, first, capacity, count)
            })
        }?;
        Ok(pieces.iter().map(Self::from_raw).collect())
    }

    /// Both conversions leave the appearance out.
    #[inline]
    pub(crate) fn from_raw(raw: &sys::acp_instance) -> Self {
        let sys::acp_instance { transform, id, opacity, user_data, .. } = *raw;
        let (kind, flags) = (InstanceKind(raw.kind), InstanceFlags(raw.flags));
        Self { transform, kind, id, flags, opacity, user_data, appearance: None }
    }

    #[inline]
    fn to_raw(self) -> sys::acp_instance {
        let Self { transform, kind, id, flags, opacity, user_data, .. } = self;
        sys::acp_instance {
            transform,
            kind: kind.0,
            id,
            flags: flags.0,
            opacity,
            user_data,
            appearance: ptr::null(),
        }
    }
}

/// Holds instances as C wants them, for the length of one call. Because it keeps no borrow, its memory
/// serves frame after frame, which a caller's `Vec<Instance<'a>>` could not.
#[derive(Default)]
pub(crate) struct Staging<T> {
    items: Vec<T>,
    appearances: Vec<(usize, sys::acp_appearance)>,
}

impl<T: AsMut<sys::acp_instance>> Staging<T> {
    /// The result's pointers are good while the sources' borrows last, and until the next call.
    #[inline]
    pub fn fill<'a, Wrap: FnOnce(sys::acp_instance) -> T>(
        &mut self,
        sources: impl Iterator<Item = (Instance<'a>, Wrap)>,
    ) -> &mut [T] {
        self.appearances.clear();
        self.items.clear();
        self.items.extend(sources.enumerate().map(|(index, (instance, wrap))| {
            if let Some(Appearance { pose, part_swaps, texture_swaps }) = instance.appearance {
                let raw = sys::acp_appearance {
                    pose: ffi::start(pose),
                    part_swaps: ffi::start(part_swaps),
                    texture_swaps: ffi::start(texture_swaps),
                    pose_count: ffi::count(pose.len()),
                    part_swap_count: ffi::count(part_swaps.len()),
                    texture_swap_count: ffi::count(texture_swaps.len()),
                };
                self.appearances.push((index, raw));
            }
            wrap(instance.to_raw())
        }));
        // Only now have the appearances stopped moving.
        for (index, appearance) in &self.appearances {
            self.items[*index].as_mut().appearance = appearance;
        }
        &mut self.items
    }
}

impl AsMut<Self> for sys::acp_instance {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl AsMut<sys::acp_instance> for sys::acp_actor {
    fn as_mut(&mut self) -> &mut sys::acp_instance {
        &mut self.instance
    }
}
