//! Where a point is and what a ray hits, followed through portals and doorways.

use crate::ffi::{self, fetch};
use crate::{sys, Result, Vector, World};

pub use crate::sys::{acp_hit as Hit, acp_place as Place};

flags! {
    /// What a ray may hit, or what it did.
    HitKinds {
        GROUND = ACP_HIT_GROUND,
        BUILDING = ACP_HIT_BUILDING,
        SCENERY = ACP_HIT_SCENERY,
        OBJECT = ACP_HIT_OBJECT,
        ROOM = ACP_HIT_ROOM,
        ANYTHING = ACP_HIT_ANYTHING,
        BY_COLLISION = ACP_HIT_BY_COLLISION,
    }
}

typed_fields! {
    Hit { kind = kind: HitKinds }
}

/// These work anywhere in the pack. They allocate nothing, but keep what they work out in the world.
impl World<'_> {
    /// Where a point is after moving straight to `to`, which is relative to the same landblock.
    /// Nothing stops it, so cast a ray first to keep it from going through walls.
    #[inline]
    pub fn follow_point(&mut self, from: Place, to: Vector) -> Result<Place> {
        // SAFETY: this thread has the world to itself, and the call checks the points.
        unsafe {
            fetch(|place| sys::acp_follow_point(self.raw.as_ptr(), from.cell_id, &from.position, &to, place))
        }
    }

    /// The room of a point with no past, such as after a teleport.
    #[inline]
    pub fn locate_point(&mut self, landblock_id: u32, point: Vector) -> Result<Option<u32>> {
        // SAFETY: this thread has the world to itself.
        ffi::optional(unsafe {
            fetch(|id| sys::acp_locate_point(self.raw.as_ptr(), landblock_id, &point, id))
        })
    }

    /// The first thing of these kinds between two points. If there is none, the hit is at `to`, and its
    /// kind is `NONE`.
    #[inline]
    pub fn cast_ray(&mut self, from: Place, to: Vector, kinds: HitKinds) -> Result<Hit> {
        // SAFETY: this thread has the world to itself, and the call checks the points.
        unsafe {
            fetch(|hit| sys::acp_cast_ray(self.raw.as_ptr(), from.cell_id, &from.position, &to, kinds.0, hit))
        }
    }
}
