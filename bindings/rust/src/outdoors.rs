//! Terrain, scenery, water and the ground's textures. A landblock without terrain gives `NOT_FOUND`.

use crate::ffi::{self, fetch, output};
use crate::records::*;
use crate::{sys, Decoder, Landblock, ReadOptions, Region, Result};

/// A landblock's terrain has 9 x 9 vertices. Vertex (x, y) is entry 9x + y.
pub const TERRAIN_VERTICES: usize = sys::ACP_TERRAIN_VERTICES as usize;
/// It has 8 x 8 squares. Square (x, y) is entry 8x + y.
pub const TERRAIN_SQUARES: usize = sys::ACP_TERRAIN_SQUARES as usize;

flags! {
    /// Which triangles shape the terrain's normals.
    NormalFlags {
        ORIGINAL = ACP_ORIGINAL_NORMALS,
    }
}

choices! {
    /// How much of a square is water.
    Wetness: u8 {
        DRY = ACP_DRY,
        PARTLY_WATER = ACP_PARTLY_WATER,
        ALL_WATER = ACP_ALL_WATER,
    }
}

choices! {
    /// One of the ground's two texture arrays.
    GroundLayers: u32 {
        COLORS = ACP_GROUND_COLORS,
        MASKS = ACP_GROUND_MASKS,
    }
}

view! {
    /// The ground's texture arrays.
    Ground(acp_ground)
    values { colors: GroundArray, masks: GroundArray }
}

view! {
    /// The objects that may grow around one terrain vertex.
    Scene(acp_scene)
    values { id: u32 }
    slices { objects[object_count]: SceneObject }
}

finders! {
    /// Works out what the Region says about the ground. Keep the result.
    ground() -> Ground = acp_get_ground;
    /// Finds a Scene.
    scene(id) -> Scene = acp_find_scene;
}

impl Ground<'_> {
    /// Reads one layer, as [`Decoder::read`] would read the array's `layer`.
    pub fn read_layer(
        &self,
        decoder: &mut Decoder,
        array: GroundLayers,
        layer: u32,
        options: &ReadOptions,
        out: &mut [u8],
    ) -> Result<()> {
        let (pack, decoder, options) = (self.pack.as_raw(), decoder.0.as_ptr(), options.to_raw());
        let (size, out) = (out.len() as u64, out.as_mut_ptr().cast());
        // SAFETY: the view is of this pack, and the call checks the layer and the size.
        ffi::check(unsafe {
            sys::acp_read_ground_layer(pack, decoder, &self.raw, array.0, layer, &options, out, size)
        })
    }

    /// All that a shader needs to know of each square.
    pub fn squares(&self, landblock: &Landblock) -> Result<[GroundSquare; TERRAIN_SQUARES]> {
        // SAFETY: the array has room for every square.
        unsafe {
            fetch(|out: *mut [_; TERRAIN_SQUARES]| {
                sys::acp_ground_squares(&self.raw, &landblock.raw, out.cast())
            })
        }
    }
}

impl Region<'_> {
    /// The heights of a landblock's vertices, in metres.
    pub fn terrain_heights(&self, landblock: &Landblock) -> Result<[f32; TERRAIN_VERTICES]> {
        // SAFETY: the array has room for every vertex.
        unsafe {
            fetch(|out: *mut [_; TERRAIN_VERTICES]| {
                sys::acp_terrain_heights(&self.raw, &landblock.raw, out.cast())
            })
        }
    }

    /// Their unit normals, which match the neighbouring landblocks' unless `ORIGINAL` is set.
    pub fn terrain_normals(
        &self,
        landblock: &Landblock,
        flags: NormalFlags,
    ) -> Result<[Vector; TERRAIN_VERTICES]> {
        let pack = landblock.pack.as_raw();
        // SAFETY: the array has room for every vertex.
        unsafe {
            fetch(|out: *mut [_; TERRAIN_VERTICES]| {
                sys::acp_terrain_normals(pack, &self.raw, &landblock.raw, flags.0, out.cast())
            })
        }
    }

    /// A landblock's terrain as triangles.
    pub fn terrain_mesh(&self, landblock: &Landblock) -> Result<TerrainMesh> {
        // SAFETY: the views are as C made them.
        unsafe { fetch(|mesh| sys::acp_terrain_triangles(&self.raw, &landblock.raw, mesh)) }
    }

    /// The height of those triangles at a point, with x and y from 0 to 192.
    #[inline]
    pub fn ground_height(&self, landblock: &Landblock, x: f32, y: f32) -> Result<f32> {
        // SAFETY: the call checks the point.
        unsafe { fetch(|height| sys::acp_ground_height(&self.raw, &landblock.raw, x, y, height)) }
    }

    /// The height, slope and water at a point.
    #[inline]
    pub fn footing(&self, landblock: &Landblock, x: f32, y: f32) -> Result<Footing> {
        // SAFETY: the call checks the point.
        unsafe { fetch(|footing| sys::acp_get_footing(&self.raw, &landblock.raw, x, y, footing)) }
    }
}

impl Landblock<'_> {
    /// Bit 8x + y is set if square (x, y) is cut from south-west to north-east.
    pub fn diagonals(&self) -> u64 {
        // SAFETY: it takes any id.
        unsafe { sys::acp_terrain_diagonals(self.id()) }
    }

    /// Replaces `objects` with its trees, rocks and the like.
    pub fn list_scenery(&self, objects: &mut Vec<SceneryObject>) -> Result<()> {
        objects.clear();
        let pack = self.pack.as_raw();
        // SAFETY: the call keeps to the capacity, and sets the count.
        unsafe {
            ffi::append(objects, |first, capacity, count| {
                sys::acp_list_scenery(pack, &self.raw, first, capacity, count)
            })
        }
    }

    /// Which of its squares are water.
    pub fn water(&self) -> Result<Water> {
        // SAFETY: the view is as C made it.
        unsafe { fetch(|water| sys::acp_get_water(&self.raw, water)) }
    }

    /// Paints its ground, unlit, with north up: RGBA8 rows of 8 * `square_pixels` pixels, and as many rows.
    pub fn paint_ground(&self, square_pixels: u32, out: &mut [u8]) -> Result<()> {
        let (size, out) = (out.len() as u64, out.as_mut_ptr().cast());
        // SAFETY: the call checks the size.
        ffi::check(unsafe { sys::acp_paint_ground(self.pack.as_raw(), &self.raw, square_pixels, out, size) })
    }
}

impl Water {
    /// `squares` as their type.
    pub fn squares(&self) -> [Wetness; TERRAIN_SQUARES] {
        self.squares.map(Wetness)
    }
}

impl SkyLight {
    /// The light at a terrain vertex, for the result of [`Region::ground_light`].
    pub fn on_ground(&self, normal: Vector) -> Rgb {
        // SAFETY: all are plain numbers.
        unsafe { output(|color| sys::acp_light_ground(self, &normal, color)) }
    }
}
