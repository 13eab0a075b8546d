//! Rooms.

use crate::ffi::fetch;
use crate::records::*;
use crate::{sys, Collision, Geometry, Result};

flags! {
    /// The bits of an EnvCell record.
    CellFlags {
        SEEN_OUTSIDE = ACP_CELL_SEEN_OUTSIDE,
        RESTRICTED = ACP_CELL_RESTRICTED,
    }
}

view! {
    /// An EnvCell. Its id is 0xXXYYnnnn, where nnnn is its number in the landblock.
    Cell(acp_cell)
    values { id: u32, restriction_id: u32, shape_index: u32 }
    references { frame: Placement, bounds: Bounds }
    slices { draws[draw_count]: Draw, portals[portal_count]: CellPortal, placed[placed_count]: Placed }
}

finders! {
    /// Finds a cell.
    cell(id) -> Cell = acp_find_cell;
    /// Finds a room's collision, before the cell's frame applies.
    cell_collision(id) -> Collision = acp_find_cell_collision;
}

impl<'pack> Cell<'pack> {
    /// Its flags.
    pub fn flags(&self) -> CellFlags {
        CellFlags(self.raw.flags)
    }

    /// The room's vertices and indices.
    #[inline]
    pub fn geometry(&self) -> Geometry<'pack> {
        Geometry { raw: self.raw.geometry, pack: self.pack }
    }

    /// Whether the cell with this number is in its visible set.
    #[inline]
    pub fn sees(&self, number: u16) -> bool {
        // SAFETY: the view is as C made it.
        unsafe { sys::acp_cell_sees(&self.raw, number) != 0 }
    }

    /// Replaces `numbers` with its visible set, ascending.
    pub fn list_visible(&self, numbers: &mut Vec<u16>) {
        numbers.resize(self.raw.visible.count as usize, 0);
        // SAFETY: there is room for the whole set.
        unsafe { sys::acp_list_visible(&self.raw, numbers.as_mut_ptr()) }
    }

    /// Whether a point, relative to the landblock, is in it.
    #[inline]
    pub fn contains(&self, point: Vector) -> Result<bool> {
        // SAFETY: the pack is open.
        Ok(unsafe { fetch(|inside| sys::acp_cell_contains(self.pack.as_raw(), self.id(), &point, inside)) }?
            != 0)
    }
}
