//! Materials, meshes and setups.

use crate::ffi::{self, fetch};
use crate::records::*;
use crate::{sys, Pack, Result};

view! {
    /// The part of each pool that a mesh or a cell draws from.
    Geometry(acp_geometry)
    values { first_vertex: u32, first_index: u32 }
    slices { vertices[vertex_count]: Vertex, indices[index_count]: u16 }
}

view! {
    /// A GfxObj.
    Mesh(acp_mesh)
    values { id: u32, index: u32, bounds: Bounds, sphere: Sphere, sort_center: Vector }
    slices { draws[draw_count]: Draw, lods[lod_count]: Lod }
}

view! {
    /// The trees and polygons that a mesh or a room collides with.
    Collision(acp_collision)
    slices {
        nodes[node_count]: PhysicsNode,
        references[reference_count]: u16,
        polygons[polygon_count]: Polygon,
        cell_nodes[cell_node_count]: CellNode,
        portal_polygons[portal_polygon_count]: Polygon,
        corners[corner_count]: Vector,
    }
}

view! {
    /// A model of several meshes.
    Setup(acp_setup)
    values { id: u32, rest_placement: u32, bounds: Bounds }
    references { traits: SetupTraits }
    slices {
        parts[part_count]: Part,
        placement_keys[placement_count]: u32,
        holding_locations[holding_location_count]: Location,
        connection_points[connection_point_count]: Location,
        cylinders[cylinder_count]: Cylinder,
        spheres[sphere_count]: Sphere,
        lights[light_count]: Light,
        emitters[emitter_count]: Emitter,
    }
}

finders! {
    /// Finds a mesh.
    mesh(id) -> Mesh = acp_find_mesh;
    /// Finds what a mesh collides with.
    mesh_collision(id) -> Collision = acp_find_mesh_collision;
    /// Finds a setup.
    setup(id) -> Setup = acp_find_setup;
}

impl Pack {
    /// The whole vertex pool. The first call checks all of it, as do those for the other tables.
    pub fn vertices(&self) -> Result<&[Vertex]> {
        self.table(sys::acp_get_vertices)
    }

    /// The whole index pool.
    pub fn indices(&self) -> Result<&[u16]> {
        self.table(sys::acp_get_indices)
    }

    /// The draws of all meshes and rooms.
    pub fn draws(&self) -> Result<&[Draw]> {
        self.table(sys::acp_get_draws)
    }

    /// All materials, by [`Draw::material_index`].
    pub fn materials(&self) -> Result<&[Material]> {
        self.table(sys::acp_get_materials)
    }

    /// Finds a material.
    #[inline]
    pub fn material(&self, id: u32) -> Result<&Material> {
        // SAFETY: on success the pointer leads into the pack.
        unsafe { fetch(|found| sys::acp_find_material(self.as_raw(), id, found)).map(|found| &*found) }
    }

    /// A material as it is with another texture.
    pub fn swap_texture(&self, material: &Material, texture_id: u32) -> Result<Material> {
        // SAFETY: the call uses no field of the material as an index.
        unsafe { fetch(|swapped| sys::acp_swap_texture(self.as_raw(), material, texture_id, swapped)) }
    }
}

impl<'pack> Mesh<'pack> {
    /// Its vertices and indices.
    #[inline]
    pub fn geometry(&self) -> Geometry<'pack> {
        Geometry { raw: self.raw.geometry, pack: self.pack }
    }

    /// The mesh to draw at a distance. It may be 0 or absent, and then nothing is drawn.
    #[inline]
    pub fn select_lod(&self, distance: f32) -> u32 {
        // SAFETY: the view is as C made it.
        unsafe { sys::acp_select_lod(&self.raw, distance) }
    }

    /// Turns it towards the camera if its level of detail asks for that, and gives the level's mode.
    pub fn face_camera(&self, camera: Vector, transform: &mut Transform) -> u32 {
        // SAFETY: the view is as C made it.
        unsafe { sys::acp_face_camera(&self.raw, &camera, transform) }
    }
}

impl<'pack> Setup<'pack> {
    /// One for each part, for each of [`placement_keys`](Self::placement_keys) in turn.
    pub fn placements(&self) -> &'pack [Placement] {
        // SAFETY: that is the array's length.
        unsafe { ffi::slice(self.raw.placement_frames, self.placement_keys().len() * self.parts().len()) }
    }

    /// Writes a transform for each part, or fails with `TOO_SMALL`.
    pub fn rest_pose(&self, parts: &mut [Transform]) -> Result<()> {
        let parts = ffi::room(parts, self.parts().len())?;
        // SAFETY: there is room for every part.
        unsafe { sys::acp_rest_pose(&self.raw, parts.as_mut_ptr()) };
        Ok(())
    }

    /// The same for the placement with a key.
    pub fn placement_pose(&self, key: u32, parts: &mut [Transform]) -> Result<()> {
        let parts = ffi::room(parts, self.parts().len())?;
        // SAFETY: there is room for every part.
        ffi::check(unsafe { sys::acp_placement_pose(&self.raw, key, parts.as_mut_ptr()) })
    }
}
