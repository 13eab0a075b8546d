//! Landblocks, and what drawing one needs. Points are relative to its south-west corner.

use crate::ffi::{self, fetch};
use crate::records::*;
use crate::{sys, Cell, InstanceFlags, Pack, Result};

view! {
    /// A square of the world, 192 m on a side.
    Landblock(acp_landblock)
    values { id: u32, first_cell: u32, bounds: Bounds }
    slices {
        placed[placed_count]: Placed,
        buildings[building_count]: Building,
        building_portals[building_portal_count]: BuildingPortal,
        building_cells[building_cell_count]: u16,
        restrictions[restriction_count]: Restriction,
    }
}

finders! {
    /// Finds a landblock. The low 16 bits are ignored, so a cell's id finds its landblock.
    landblock(id) -> Landblock = acp_find_landblock;
}

/// All that drawing a landblock can use. Keep it, and later lists reuse its memory.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// Ascending.
    pub mesh_ids: Vec<u32>,
    /// Ascending.
    pub textures: Vec<TextureNeed>,
    /// One cell for each distinct shape.
    pub cell_ids: Vec<u32>,
}

impl<'pack> Landblock<'pack> {
    /// `None` when the DATs had none, or a damaged one.
    pub fn terrain(&self) -> Option<&'pack Terrain> {
        // SAFETY: it is null or in the pack.
        unsafe { self.raw.terrain.as_ref() }
    }

    /// Its cells in ascending order of id.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Result<Cell<'pack>>> {
        (0..self.raw.cell_count).map(move |index| {
            // SAFETY: the view is of this pack.
            let raw = unsafe { fetch(|cell| sys::acp_cell_at(self.pack.as_raw(), &self.raw, index, cell)) }?;
            Ok(Cell { raw, pack: self.pack })
        })
    }

    /// Its first cell that contains the point.
    #[inline]
    pub fn containing_cell(&self, point: Vector) -> Result<Option<Cell<'pack>>> {
        let pack = self.pack;
        // SAFETY: the view is of this pack.
        let found =
            unsafe { fetch(|cell| sys::acp_find_containing_cell(pack.as_raw(), &self.raw, &point, cell)) };
        ffi::optional(found.map(|raw| Cell { raw, pack }))
    }

    /// Replaces `needs` with what an instance of it with these flags can use from any distance.
    pub fn list_needs(&self, flags: InstanceFlags, needs: &mut Needs) -> Result<()> {
        let Needs { mesh_ids, textures, cell_ids } = needs;
        mesh_ids.clear();
        textures.clear();
        cell_ids.clear();
        loop {
            let mut raw = sys::acp_needs {
                mesh_ids: mesh_ids.as_mut_ptr(),
                textures: textures.as_mut_ptr(),
                cell_ids: cell_ids.as_mut_ptr(),
                mesh_capacity: ffi::count(mesh_ids.capacity()),
                texture_capacity: ffi::count(textures.capacity()),
                cell_capacity: ffi::count(cell_ids.capacity()),
                ..Default::default()
            };
            // SAFETY: each array has its capacity.
            let code = unsafe { sys::acp_list_needs(self.pack.as_raw(), &self.raw, flags.0, &mut raw) };
            if code != sys::ACP_TOO_SMALL {
                // SAFETY: on success, C has written that many.
                return ffi::check(code).map(|()| unsafe {
                    mesh_ids.set_len(raw.mesh_count as usize);
                    textures.set_len(raw.texture_count as usize);
                    cell_ids.set_len(raw.cell_count as usize);
                });
            }
            ffi::reserve(mesh_ids, raw.mesh_count as usize)?;
            ffi::reserve(textures, raw.texture_count as usize)?;
            ffi::reserve(cell_ids, raw.cell_count as usize)?;
        }
    }
}

impl Pack {
    /// Asks the system to start reading a landblock's own records. It does not wait for the disk.
    pub fn prefetch_landblock(&self, id: u32) -> Result<()> {
        // SAFETY: the pack is open.
        ffi::check(unsafe { sys::acp_prefetch_landblock(self.as_raw(), id) })
    }

    /// The same for geometry, collision and texels.
    pub fn prefetch_needs(&self, needs: &Needs) -> Result<()> {
        let [mesh_count, texture_count, cell_count] =
            [needs.mesh_ids.len(), needs.textures.len(), needs.cell_ids.len()].map(ffi::count);
        let raw = sys::acp_needs {
            mesh_ids: needs.mesh_ids.as_ptr() as *mut _,
            textures: needs.textures.as_ptr() as *mut _,
            cell_ids: needs.cell_ids.as_ptr() as *mut _,
            mesh_capacity: mesh_count,
            texture_capacity: texture_count,
            cell_capacity: cell_count,
            mesh_count,
            texture_count,
            cell_count,
        };
        // SAFETY: the call only reads the arrays, and looks each id up.
        ffi::check(unsafe { sys::acp_prefetch_needs(self.as_raw(), &raw) })
    }
}
