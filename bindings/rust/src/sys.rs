// Generated from the public headers by bindings/generate. Do not edit.

#![allow(non_camel_case_types, missing_docs, unused_parens, clippy::all, rustdoc::all)]

macro_rules! zero_by_default {
    ($name:ident) => {
        impl Default for $name {
            #[inline]
            fn default() -> Self {
                // SAFETY: every field is a number, a raw pointer or an optional function.
                unsafe { std::mem::zeroed() }
            }
        }
    };
}

macro_rules! debug_by_name {
    ($name:ident) => {
        impl std::fmt::Debug for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str(stringify!($name))
            }
        }
    };
}

// ======== acpack/motion_records.h ========

// The records of what moves: hooks, motion tables, clothing and script tables, as they lie in the pack.

// ---- Hooks: the events of animations and scripts ----

// acp_hook.type, each with the fields of acp_hook that it uses.
pub const ACP_HOOK_NOTHING: u32 = 0;
/// id: a Wave
pub const ACP_HOOK_SOUND: u32 = 1;
/// value: a row of the object's sound table
pub const ACP_HOOK_SOUND_TYPE: u32 = 2;
/// part, attack
pub const ACP_HOOK_ATTACK: u32 = 3;
/// does nothing
pub const ACP_HOOK_DONE: u32 = 4;
/// part, id: a mesh
pub const ACP_HOOK_SWAP_MESH: u32 = 5;
/// value: on or off
pub const ACP_HOOK_ETHEREAL: u32 = 6;
/// part, ramp
pub const ACP_HOOK_PART_TRANSLUCENCY: u32 = 7;
/// ramp
pub const ACP_HOOK_LUMINOSITY: u32 = 8;
/// part, ramp
pub const ACP_HOOK_PART_LUMINOSITY: u32 = 9;
/// ramp
pub const ACP_HOOK_DIFFUSE: u32 = 10;
/// part, ramp
pub const ACP_HOOK_PART_DIFFUSE: u32 = 11;
/// ramp, whose start is unused
pub const ACP_HOOK_SCALE: u32 = 12;
/// id: an emitter; part, offset, value: its instance
pub const ACP_HOOK_START_EMITTER: u32 = 13;
/// value: its instance
pub const ACP_HOOK_DESTROY_EMITTER: u32 = 14;
/// value: its instance
pub const ACP_HOOK_STOP_EMITTER: u32 = 15;
/// value: on or off
pub const ACP_HOOK_HIDDEN: u32 = 16;
/// none
pub const ACP_HOOK_DEFAULT_SCRIPT: u32 = 17;
/// part: where the object whose default script plays is held
pub const ACP_HOOK_PART_SCRIPT: u32 = 18;
/// id: a script; pause
pub const ACP_HOOK_PLAY_SCRIPT: u32 = 19;
/// ramp
pub const ACP_HOOK_TRANSLUCENCY: u32 = 20;
/// id: a Wave; sound
pub const ACP_HOOK_TUNED_SOUND: u32 = 21;
/// omega
pub const ACP_HOOK_OMEGA: u32 = 22;
/// scroll
pub const ACP_HOOK_SCROLL: u32 = 23;
/// part, scroll
pub const ACP_HOOK_PART_SCROLL: u32 = 24;
/// value: on or off
pub const ACP_HOOK_LIGHTS: u32 = 25;
/// as 13, but it leaves an instance that is in use alone
pub const ACP_HOOK_START_NEW_EMITTER: u32 = 26;
pub const ACP_HOOK_TYPE_COUNT: u32 = 27;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_hook_ramp {
    pub start: f32,
    pub end: f32,
    pub seconds: f32,
}
zero_by_default!(acp_hook_ramp);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_hook_sound {
    pub probability: f32,
    pub priority: f32,
    pub volume: f32,
}
zero_by_default!(acp_hook_sound);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_hook_attack {
    pub left: [f32; 2],
    pub right: [f32; 2],
    pub radius: f32,
    pub height: f32,
}
zero_by_default!(acp_hook_attack);

/// In texture widths and heights a second.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_hook_scroll {
    pub u: f32,
    pub v: f32,
}
zero_by_default!(acp_hook_scroll);

#[repr(C)]
#[derive(Clone, Copy)]
pub union acp_hook_numbers {
    pub offset: acp_frame,
    pub ramp: acp_hook_ramp,
    pub sound: acp_hook_sound,
    pub attack: acp_hook_attack,
    pub scroll: acp_hook_scroll,
    pub omega: acp_vector,
    /// the longest, in seconds
    pub pause: f32,
}
zero_by_default!(acp_hook_numbers);
debug_by_name!(acp_hook_numbers);

/// Fields that its type does not use are 0, except `part`. Ids and parts are as stored, and may name nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acp_hook {
    /// in a script: seconds from its start, never NaN
    pub time: f64,
    /// in an animation
    pub frame: u32,
    /// ACP_HOOK_*
    pub r#type: u32,
    /// in an animation: it fires forwards (1), backwards (-1) or both ways (0)
    pub direction: i32,
    /// -1: the whole object, or a type without a part
    pub part: i32,
    pub id: u32,
    pub value: u32,
    pub numbers: acp_hook_numbers,
    pub reserved: u32,
}
zero_by_default!(acp_hook);

// ---- Motion tables ----

/// A run of an animation's frames. low <= high, and both are frames of that animation.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_clip {
    pub animation_id: u32,
    pub low: u32,
    pub high: u32,
    /// frames a second, as stored; backwards if negative
    pub rate: f32,
}
zero_by_default!(acp_clip);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_motion_style {
    pub style: u32,
    pub default_motion: u32,
}
zero_by_default!(acp_motion_style);

/// A cycle, a modifier or a link.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_motion_entry {
    pub key: u32,
    /// where a link leads; 0 for the others
    pub command: u32,
    pub flags: u32,
    pub velocity: acp_vector,
    pub omega: acp_vector,
    /// in acp_motion_table.clips
    pub first_clip: u32,
    /// in acp_motion_table.clips
    pub clip_count: u32,
}
zero_by_default!(acp_motion_entry);

// ---- Clothing. Ranges lie in the arrays of acp_clothing. ----

/// How one setup wears the clothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_clothing_body {
    pub setup_id: u32,
    pub first_part: u32,
    pub part_count: u32,
}
zero_by_default!(acp_clothing_body);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_clothing_part {
    /// as stored, so the setup may lack it
    pub part: u32,
    pub mesh_id: u32,
    pub first_swap: u32,
    pub swap_count: u32,
}
zero_by_default!(acp_clothing_part);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_clothing_swap {
    pub old_texture_id: u32,
    pub new_texture_id: u32,
}
zero_by_default!(acp_clothing_swap);

/// One colour scheme.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_clothing_template {
    pub key: u32,
    pub icon_id: u32,
    pub first_dye: u32,
    pub dye_count: u32,
}
zero_by_default!(acp_clothing_template);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_dye {
    pub palette_set_id: u32,
    pub first_range: u32,
    pub range_count: u32,
}
zero_by_default!(acp_dye);

/// In colours, as stored.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_dye_range {
    pub start: u32,
    pub length: u32,
}
zero_by_default!(acp_dye_range);

// ---- Script tables ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_script_effect {
    pub r#type: u32,
    /// in acp_script_table.choices, in stored order
    pub first_choice: u32,
    /// in acp_script_table.choices, in stored order
    pub choice_count: u32,
}
zero_by_default!(acp_script_effect);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_script_choice {
    /// the highest intensity that it serves
    pub limit: f32,
    pub script_id: u32,
}
zero_by_default!(acp_script_choice);

// ======== acpack/records.h ========

// The records that the loader hands out as they lie in the pack: little-endian, with no padding.
// Space is right-handed, Z up, in metres. Colours are 0xAARRGGBB. An id of 0 means "none".
pub const ACP_NO_INDEX: u32 = 0xFFFFFFFF;

pub type acp_kind = u32;
pub const ACP_KIND_MATERIAL: acp_kind = 0;
pub const ACP_KIND_TEXTURE: acp_kind = 1;
pub const ACP_KIND_PALETTE: acp_kind = 2;
pub const ACP_KIND_MESH: acp_kind = 3;
pub const ACP_KIND_SETUP: acp_kind = 4;
/// those that have only cells or objects, and no terrain, too
pub const ACP_KIND_LANDBLOCK: acp_kind = 5;
pub const ACP_KIND_CELL: acp_kind = 6;
pub const ACP_KIND_EMITTER: acp_kind = 7;
pub const ACP_KIND_ANIMATION: acp_kind = 8;
pub const ACP_KIND_MOTION_TABLE: acp_kind = 9;
pub const ACP_KIND_PALETTE_SET: acp_kind = 10;
pub const ACP_KIND_CLOTHING: acp_kind = 11;
pub const ACP_KIND_SCRIPT: acp_kind = 12;
pub const ACP_KIND_SCRIPT_TABLE: acp_kind = 13;
pub const ACP_KIND_SCENE: acp_kind = 14;
/// grows from release to release
pub const ACP_KIND_COUNT: acp_kind = 15;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_kind_info {
    /// such as "mesh" and "meshes"
    pub name: *const std::os::raw::c_char,
    /// such as "mesh" and "meshes"
    pub plural: *const std::os::raw::c_char,
    /// the top byte of its ids; 0 for landblocks and cells, which use all of theirs
    pub id_type: u32,
}
zero_by_default!(acp_kind_info);

// ---- Shapes ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_vector {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}
zero_by_default!(acp_vector);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_quaternion {
    pub w: f32,
    pub x: f32,
    pub y: f32,
    pub z: f32,
}
zero_by_default!(acp_quaternion);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_frame {
    pub origin: acp_vector,
    pub rotation: acp_quaternion,
}
zero_by_default!(acp_frame);

/// A 3 x 4 matrix, row by row, for column vectors.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_transform {
    pub rows: [[f32; 4]; 3],
}
zero_by_default!(acp_transform);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_bounds {
    pub min: acp_vector,
    pub max: acp_vector,
}
zero_by_default!(acp_bounds);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_sphere {
    pub center: acp_vector,
    pub radius: f32,
}
zero_by_default!(acp_sphere);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_cylinder {
    pub origin: acp_vector,
    pub radius: f32,
    pub height: f32,
}
zero_by_default!(acp_cylinder);

/// A point p is in front when dot(normal, p) + offset > 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_plane {
    pub normal: acp_vector,
    pub offset: f32,
}
zero_by_default!(acp_plane);

// ---- Materials ----

// Bits of acp_material.type, as in the Surface record.
pub const ACP_SURFACE_SOLID: u32 = 0x1;
pub const ACP_SURFACE_IMAGE: u32 = 0x2;
pub const ACP_SURFACE_CLIP_MAP: u32 = 0x4;
pub const ACP_SURFACE_TRANSLUCENT: u32 = 0x10;
pub const ACP_SURFACE_ALPHA: u32 = 0x100;
pub const ACP_SURFACE_INVERSE_ALPHA: u32 = 0x200;
pub const ACP_SURFACE_ADDITIVE: u32 = 0x10000;
pub const ACP_BLEND_OPAQUE: u32 = 0;
pub const ACP_BLEND_STRAIGHT_ALPHA: u32 = 1;
pub const ACP_BLEND_ALPHA_ADDITIVE: u32 = 2;
pub const ACP_BLEND_ADDITIVE: u32 = 3;
pub const ACP_BLEND_INVERSE_ALPHA: u32 = 4;
pub const ACP_BLEND_INVERSE_ADDITIVE: u32 = 5;
pub const ACP_BLEND_CLIP: u32 = 6;
pub const ACP_BLEND_COUNT: u32 = 7;

// Bits of acp_material.state.
pub const ACP_STATE_ALPHA_TEST: u32 = 0x1;
pub const ACP_STATE_FOG: u32 = 0x2;
pub const ACP_STATE_DEPTH_WRITE: u32 = 0x4;
/// sample the texture as read with ACP_READ_CLIP_MAP
pub const ACP_STATE_CLIP_TEXELS: u32 = 0x8;

/// One Surface with its SetSurface state resolved. The table of them is a valid std430 buffer.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_material {
    pub id: u32,
    /// ACP_SURFACE_*, with any derived Translucent bit
    pub r#type: u32,
    pub translucency: f32,
    pub luminosity: f32,
    pub diffuse: f32,
    /// 0 when there is a texture
    pub color: u32,
    /// 0 when there is a colour
    pub texture_id: u32,
    /// the texture's place among the pack's textures, or ACP_NO_INDEX
    pub texture_index: u32,
    pub opacity: f32,
    /// ACP_BLEND_*
    pub blend: u32,
    /// in 255ths: 0, 100 or 200
    pub alpha_reference: u32,
    /// ACP_STATE_*
    pub state: u32,
}
zero_by_default!(acp_material);

// ---- Textures ----
pub const ACP_FORMAT_RGBA8: u32 = 0;
pub const ACP_FORMAT_BC1: u32 = 1;
pub const ACP_FORMAT_BC2: u32 = 2;
pub const ACP_FORMAT_BC3: u32 = 3;

// ---- Geometry ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_vertex {
    pub position: acp_vector,
    /// as stored: not normalised, and sometimes zero
    pub normal: acp_vector,
    pub u: f32,
    pub v: f32,
}
zero_by_default!(acp_vertex);

/// VkDrawIndexedIndirectCommand, and its twin in OpenGL, Direct3D 12 and WebGPU.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_draw_command {
    pub index_count: u32,
    pub instance_count: u32,
    pub first_index: u32,
    pub vertex_offset: i32,
    pub first_instance: u32,
}
zero_by_default!(acp_draw_command);

// Bits of acp_draw.mask. At most one of the last three is set.
/// the texture repeats; without this bit it clamps
pub const ACP_MASK_REPEAT: u32 = 0x1;
pub const ACP_MASK_BLENDED: u32 = 0x2;
pub const ACP_MASK_TRANSLUCENT: u32 = 0x4;
pub const ACP_MASK_CLIP: u32 = 0x8;

/// Counter-clockwise triangles with one material. A batch too large for 16-bit indices is several
/// consecutive draws with one slot.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_draw {
    /// one instance, with offsets into the pack's pools
    pub command: acp_draw_command,
    pub material_index: u32,
    /// ACP_MASK_*
    pub mask: u32,
    /// the place in the record's surface list
    pub slot: u32,
}
zero_by_default!(acp_draw);

/// One level of detail.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_lod {
    /// 0, or an id that the pack lacks, draws nothing
    pub mesh_id: u32,
    pub mode: u32,
    pub min_distance: f32,
    pub ideal_distance: f32,
    pub max_distance: f32,
}
zero_by_default!(acp_lod);

// ---- Collision ----
/// Tree nodes lie in pre-order, root first, so a child always comes after its parent.
pub const ACP_TAG_LEAF: u32 = 0x4C454146;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_physics_node {
    /// four letters, the first in the top byte
    pub tag: u32,
    /// node indices, or ACP_NO_INDEX
    pub positive: u32,
    /// node indices, or ACP_NO_INDEX
    pub negative: u32,
    /// the first node after all of this one's descendants
    pub subtree_end: u32,
    /// zero in a leaf
    pub plane: acp_plane,
    pub sphere: acp_sphere,
    pub leaf_index: i32,
    pub solid: i32,
    /// in acp_collision.references
    pub first_reference: u32,
    /// in acp_collision.references
    pub reference_count: u32,
}
zero_by_default!(acp_physics_node);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_cell_node {
    pub tag: u32,
    pub positive: u32,
    pub negative: u32,
    pub leaf_index: i32,
    pub plane: acp_plane,
}
zero_by_default!(acp_cell_node);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_polygon {
    /// all zeros when the polygon has no area
    pub plane: acp_plane,
    /// in acp_collision.corners
    pub first_corner: u32,
    pub corner_count: u16,
    pub key: u16,
    pub sides: i32,
}
zero_by_default!(acp_polygon);

// ---- Setups ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_part {
    /// 0 when the part draws nothing
    pub mesh_id: u32,
    /// as stored, or ACP_NO_INDEX; it has no bearing on the transform
    pub parent: u32,
    pub scale: acp_vector,
}
zero_by_default!(acp_part);

/// A holding location or a connection point.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_location {
    pub key: i32,
    pub part: i32,
    pub frame: acp_frame,
}
zero_by_default!(acp_location);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_light {
    pub r#type: i32,
    pub frame: acp_frame,
    pub color: u32,
    pub intensity: f32,
    pub falloff: f32,
    pub cone: f32,
}
zero_by_default!(acp_light);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_particle_range {
    pub direction: acp_vector,
    pub min: f32,
    pub max: f32,
}
zero_by_default!(acp_particle_range);

/// The fields of a ParticleEmitter record.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_particles {
    pub emitter_type: i32,
    pub particle_type: i32,
    pub mesh_id: u32,
    pub hardware_mesh_id: u32,
    pub birth_rate: f64,
    pub total_seconds: f64,
    pub lifespan: f64,
    pub lifespan_spread: f64,
    pub max_particles: i32,
    pub initial_particles: i32,
    pub total_particles: i32,
    pub offset: acp_particle_range,
    pub a: acp_particle_range,
    pub b: acp_particle_range,
    pub c: acp_particle_range,
    pub start_scale: f32,
    pub final_scale: f32,
    pub scale_spread: f32,
    pub start_translucency: f32,
    pub final_translucency: f32,
    pub translucency_spread: f32,
    pub parent_local: u32,
}
zero_by_default!(acp_particles);

/// A particle hook of a Setup's default script.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_emitter {
    pub start_time: f64,
    pub emitter_id: u32,
    /// -1: the object itself
    pub part: i32,
    pub frame: acp_frame,
    pub instance: u32,
    /// 13, or 26 when it blocks
    pub hook_type: u32,
    pub direction: i32,
    pub particles: acp_particles,
}
zero_by_default!(acp_emitter);

/// The fields that a Setup has once.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_setup_traits {
    pub flags: u32,
    pub height: f32,
    pub radius: f32,
    pub step_up: f32,
    pub step_down: f32,
    pub sorting_sphere: acp_sphere,
    pub selection_sphere: acp_sphere,
    pub animation_id: u32,
    pub script_id: u32,
    pub motion_table_id: u32,
    pub sound_table_id: u32,
    pub script_table_id: u32,
}
zero_by_default!(acp_setup_traits);

// ---- Cells and landblocks ----

/// An object at a frame relative to its landblock.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_placed {
    /// a mesh or a setup; an id that the pack lacks draws nothing
    pub model_id: u32,
    pub frame: acp_frame,
}
zero_by_default!(acp_placed);

/// As stored: some retail portals are one-way, or point past the neighbour's list.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_cell_portal {
    pub flags: u16,
    /// matches acp_polygon.key in acp_collision.portal_polygons
    pub polygon_key: u16,
    /// 0xFFFF: outside
    pub other_cell: u16,
    pub other_portal: u16,
}
zero_by_default!(acp_cell_portal);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_building {
    pub placed: acp_placed,
    pub leaf_count: u32,
    /// in acp_landblock.building_portals
    pub first_portal: u32,
    /// in acp_landblock.building_portals
    pub portal_count: u32,
}
zero_by_default!(acp_building);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_building_portal {
    pub flags: u16,
    pub other_cell: u16,
    pub other_portal: u16,
    pub cell_count: u16,
    /// in acp_landblock.building_cells
    pub first_cell: u32,
}
zero_by_default!(acp_building_portal);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_restriction {
    pub cell_id: u32,
    pub object_id: u32,
}
zero_by_default!(acp_restriction);
pub const ACP_TERRAIN_SIDE: u32 = 9;
pub const ACP_TERRAIN_VERTICES: u32 = 81;
pub const ACP_HEIGHT_STEPS: u32 = 256;

/// Vertex (x, y) is entry 9x + y. Vertices are 24 m apart.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_terrain {
    /// road in bits 0-1, terrain type in 2-6, scenery in 11-15
    pub words: [u16; (ACP_TERRAIN_VERTICES) as usize],
    /// indices into acp_region.land_heights
    pub heights: [u8; (ACP_TERRAIN_VERTICES) as usize],
    pub reserved: u8,
}
zero_by_default!(acp_terrain);

// ---- The Region ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_calendar {
    pub zero_time_of_year: f64,
    pub zero_year: u32,
    pub day_length: f32,
    pub days_per_year: u32,
    pub reserved: u32,
}
zero_by_default!(acp_calendar);

/// Its ranges lie in the arrays of acp_region.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_day_group {
    pub chance: f32,
    /// its name
    pub first_letter: u32,
    /// its name
    pub letter_count: u32,
    pub first_object: u32,
    pub object_count: u32,
    /// in stored order
    pub first_keyframe: u32,
    /// in stored order
    pub keyframe_count: u32,
}
zero_by_default!(acp_day_group);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_sky_object {
    pub begin_time: f32,
    pub end_time: f32,
    pub begin_angle: f32,
    pub end_angle: f32,
    pub u_velocity: f32,
    pub v_velocity: f32,
    pub model_id: u32,
    pub script_id: u32,
    pub properties: u32,
    /// zero for a setup or a missing mesh
    pub sort_center: acp_vector,
}
zero_by_default!(acp_sky_object);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_sky_keyframe {
    pub begin: f32,
    pub light_brightness: f32,
    pub light_heading: f32,
    pub light_pitch: f32,
    pub light_color: u32,
    pub ambient_brightness: f32,
    pub ambient_color: u32,
    pub fog_start: f32,
    pub fog_end: f32,
    pub fog_color: u32,
    pub fog_mode: u32,
    pub first_replacement: u32,
    pub replacement_count: u32,
}
zero_by_default!(acp_sky_keyframe);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_sky_replacement {
    /// within the day group; as stored, so it may name no object
    pub object_index: u32,
    pub mesh_id: u32,
    /// degrees, then percentages
    pub rotate: f32,
    /// degrees, then percentages
    pub transparent: f32,
    /// degrees, then percentages
    pub luminosity: f32,
    /// degrees, then percentages
    pub max_bright: f32,
    pub sort_center: acp_vector,
}
zero_by_default!(acp_sky_replacement);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_terrain_texture {
    pub terrain_type: u32,
    pub texture_id: u32,
    pub tiling: u32,
    pub vertex_tint: [u32; 6],
    pub detail_tiling: u32,
    pub detail_texture_id: u32,
}
zero_by_default!(acp_terrain_texture);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_blend_mask {
    pub code: u32,
    pub texture_id: u32,
}
zero_by_default!(acp_blend_mask);

/// Off when texture_id is 0; then the index is ACP_NO_INDEX and the tiling 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_detail {
    pub texture_id: u32,
    pub texture_index: u32,
    pub tiling: u32,
}
zero_by_default!(acp_detail);

// ---- Sources and problems ----
pub const ACP_DAT_PORTAL: u32 = 0;
pub const ACP_DAT_CELL: u32 = 1;
pub const ACP_DAT_HIGHRES: u32 = 2;
pub const ACP_DAT_COUNT: u32 = 3;

/// One DAT file as it was baked. All zeros for a file that was not there.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_source {
    pub size: u64,
    /// XXH3-64 of the whole file, seed 0
    pub hash: u64,
    pub iteration: i32,
    pub present: u32,
}
zero_by_default!(acp_source);

// acp_problem.cause. Where `detail` has a meaning, it is given.
pub const ACP_CAUSE_NONE: u16 = 0;
/// it ends early, loops or leaves the file
pub const ACP_CAUSE_BROKEN_CHAIN: u16 = 1;
pub const ACP_CAUSE_BAD_COMPRESSION: u16 = 2;
pub const ACP_CAUSE_TOO_SHORT: u16 = 3;
pub const ACP_CAUSE_WRONG_ID: u16 = 4;
pub const ACP_CAUSE_BAD_VERTEX_TYPE: u16 = 5;
pub const ACP_CAUSE_UNKNOWN_HOOK: u16 = 6;
pub const ACP_CAUSE_PAST_LIMIT: u16 = 7;
/// the image, if the texture names one
pub const ACP_CAUSE_MISSING_IMAGE: u16 = 8;
/// the palette
pub const ACP_CAUSE_MISSING_PALETTE: u16 = 9;
/// the image
pub const ACP_CAUSE_UNKNOWN_FORMAT: u16 = 10;
/// the image
pub const ACP_CAUSE_BAD_IMAGE_SIZE: u16 = 11;
/// the image
pub const ACP_CAUSE_BAD_JPEG: u16 = 12;
/// the texture
pub const ACP_CAUSE_MISSING_TEXTURE: u16 = 13;
/// the Environment
pub const ACP_CAUSE_MISSING_ROOM: u16 = 14;
/// the polygon's key
pub const ACP_CAUSE_MISSING_VERTEX: u16 = 15;
/// the slot
pub const ACP_CAUSE_MISSING_MATERIAL: u16 = 16;
/// its key
pub const ACP_CAUSE_MISSING_POLYGON: u16 = 17;
/// the part's index
pub const ACP_CAUSE_MISSING_PART: u16 = 18;
/// the DegradeInfo
pub const ACP_CAUSE_MISSING_LODS: u16 = 19;
/// the script
pub const ACP_CAUSE_MISSING_SCRIPT: u16 = 20;
/// the emitter
pub const ACP_CAUSE_MISSING_EMITTER: u16 = 21;
/// how many; only a scan minds them
pub const ACP_CAUSE_SURPLUS_BYTES: u16 = 22;
/// the animation
pub const ACP_CAUSE_MISSING_ANIMATION: u16 = 23;
/// the Scene
pub const ACP_CAUSE_MISSING_SCENE: u16 = 24;
/// its index
pub const ACP_CAUSE_MISSING_SCENE_TYPE: u16 = 25;
pub const ACP_CAUSE_COUNT: u16 = 26;

/// The first thing found wrong with one DAT record.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_problem {
    pub id: u32,
    pub detail: u32,
    /// ACP_CAUSE_*
    pub cause: u16,
    /// ACP_DAT_*: portal and cell ids overlap
    pub dat: u8,
    /// 0 when the rest of the asset was baked
    pub left_out: u8,
}
zero_by_default!(acp_problem);

// ======== acpack/result.h ========

// How a call ends. Shared by the loader, the baker and the migrations.

pub type acp_result = i32;
pub const ACP_OK: acp_result = 0;
/// no such asset, or no such file
pub const ACP_NOT_FOUND: acp_result = 1;
/// the DATs had the asset, but a problem kept it out: see acp_find_problem
pub const ACP_LEFT_OUT: acp_result = 2;
/// the pack fails a checksum or holds an impossible value
pub const ACP_DAMAGED: acp_result = 3;
/// a buffer of the caller's is too small; the call gives the size needed
pub const ACP_TOO_SMALL: acp_result = 4;
pub const ACP_BAD_ARGUMENT: acp_result = 5;
pub const ACP_OUT_OF_MEMORY: acp_result = 6;
pub const ACP_IO_ERROR: acp_result = 7;
pub const ACP_NOT_A_PACK: acp_result = 8;
/// an update will bring it to the current recipe
pub const ACP_OLDER_PACK: acp_result = 9;
/// a later release wrote it
pub const ACP_NEWER_PACK: acp_result = 10;
/// missing, damaged, past a limit, or changed while they were read
pub const ACP_BAD_DATS: acp_result = 11;
/// a strict bake met a problem
pub const ACP_HAS_PROBLEMS: acp_result = 12;
pub const ACP_CANCELLED: acp_result = 13;
/// another program holds the pack
pub const ACP_BUSY: acp_result = 14;
pub const ACP_NO_SPACE: acp_result = 15;
/// the update cannot be done from the pack alone
pub const ACP_NEEDS_DATS: acp_result = 16;
pub const ACP_CALLBACK_FAILED: acp_result = 17;
/// an earlier release baked the pack, without this; an update with the DATs adds it
pub const ACP_NOT_BAKED: acp_result = 18;

/// Filled when a call fails. Every call that takes one also accepts NULL.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_error {
    pub code: acp_result,
    /// names the file, the cause and what to do
    pub message: [std::os::raw::c_char; 1020],
}
zero_by_default!(acp_error);

// ======== acpack/scene_records.h ========

// The records from which scenery grows, as they lie in the pack.
/// in one Scene
pub const ACP_MAX_SCENE_OBJECTS: u32 = 1024;
/// of one object
pub const ACP_MAX_FOOTPRINT_SPHERES: u32 = 256;

/// One object of a Scene, as stored.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_scene_object {
    /// a mesh or a setup, which the pack may lack
    pub model_id: u32,
    pub frame: acp_frame,
    pub frequency: f32,
    pub spread_x: f32,
    pub spread_y: f32,
    pub min_scale: f32,
    pub max_scale: f32,
    pub max_heading: f32,
    pub min_slope: f32,
    pub max_slope: f32,
    /// 0 or 1
    pub align: u32,
    /// 0 or 1
    pub server: u32,
}
zero_by_default!(acp_scene_object);

// ---- The Region's scene tables. Ranges lie in the arrays of acp_scene_tables. ----

/// The scene types of one terrain type, chosen by a terrain word's scenery bits.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_terrain_slots {
    pub first_slot: u32,
    pub slot_count: u32,
}
zero_by_default!(acp_terrain_slots);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_scene_type {
    pub first_choice: u32,
    pub choice_count: u32,
}
zero_by_default!(acp_scene_type);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_scene_choice {
    pub scene_id: u32,
    /// none if the pack lacks the Scene
    pub first_object: u32,
    /// none if the pack lacks the Scene
    pub object_count: u32,
}
zero_by_default!(acp_scene_choice);

/// A Scene's object, with what placing it needs to know of its model.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_scenery_source {
    pub object: acp_scene_object,
    /// 0 or 1
    pub has_model: u32,
    /// its footprint, in the model's space
    pub first_sphere: u32,
    /// its footprint, in the model's space
    pub sphere_count: u32,
}
zero_by_default!(acp_scenery_source);

// ======== acpack/version.h ========

// The release of these headers, and the mark of a function that the libraries export.
pub const ACP_VERSION_MAJOR: u32 = 0;
pub const ACP_VERSION_MINOR: u32 = 2;
pub const ACP_VERSION_PATCH: u32 = 0;

// ======== acpack.h ========

// libacpack: reads a baked Asheron's Call pack where it lies.
//
// Lifetime   Every pointer in a view leads into the pack, and is valid until acp_close.
// Threads    Any number of threads may use one pack at once. Only acp_close needs it alone.
//            The first acp_prefetch_* or acp_create_world starts one thread, which passes hints
//            to the system until acp_close.
// Memory     Only acp_open, acp_open_memory, acp_verify, acp_create_decoder, acp_create_world and
//            acp_paint_ground allocate, as do a texture read that is given no decoder, a ground
//            layer that has to be stretched, and the start of that thread.
// Damage     Bytes are checked against their checksums on first use, and every range and index
//            before it is handed out, so a call gives the right answer or ACP_DAMAGED. The one thing
//            that cannot be caught is a pack cut short or rewritten in place while it is mapped.
//            The baker never does that.
// Results    A view is meaningful only after ACP_OK.
// Options    A struct that starts with `struct_size` may grow in a later release. Zero it, set that field
//            to its sizeof, and then set what you need: zero is the default of every other field.

// ======== acpack/assets.h ========

// Materials, meshes and setups.
// Each acp_find_ call gives ACP_OK, ACP_NOT_FOUND, ACP_LEFT_OUT or ACP_DAMAGED.

// ---- Whole tables, ready for the GPU. The first call checks all of one. ----

extern "C" {
    pub fn acp_get_vertices(pack: *const acp_pack, vertices: *mut *const acp_vertex, count: *mut u32) -> acp_result;
}

extern "C" {
    pub fn acp_get_indices(pack: *const acp_pack, indices: *mut *const u16, count: *mut u32) -> acp_result;
}

extern "C" {
    pub fn acp_get_draws(pack: *const acp_pack, draws: *mut *const acp_draw, count: *mut u32) -> acp_result;
}

extern "C" {
    pub fn acp_get_materials(pack: *const acp_pack, materials: *mut *const acp_material, count: *mut u32) -> acp_result;
}

// ---- Materials ----

extern "C" {
    pub fn acp_find_material(pack: *const acp_pack, id: u32, material: *mut *const acp_material) -> acp_result;
}

extern "C" {
    /// A material as it is with another texture, which can change its alpha reference and its clip variant.
    /// ACP_BAD_ARGUMENT for a material that has no texture to swap.
    pub fn acp_swap_texture(pack: *const acp_pack, material: *const acp_material, texture_id: u32, swapped: *mut acp_material) -> acp_result;
}

// ---- Meshes ----

/// The part of each pool that a mesh or a cell draws from. Equal shapes share one.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_geometry {
    /// the pool from first_vertex on
    pub vertices: *const acp_vertex,
    /// the pool from first_index on
    pub indices: *const u16,
    pub first_vertex: u32,
    pub vertex_count: u32,
    /// both even, so the range is aligned to 4 bytes
    pub first_index: u32,
    /// both even, so the range is aligned to 4 bytes
    pub index_count: u32,
}
zero_by_default!(acp_geometry);

/// A GfxObj.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_mesh {
    pub id: u32,
    pub index: u32,
    pub draws: *const acp_draw,
    pub lods: *const acp_lod,
    pub draw_count: u32,
    pub lod_count: u32,
    pub geometry: acp_geometry,
    pub bounds: acp_bounds,
    pub sphere: acp_sphere,
    pub sort_center: acp_vector,
}
zero_by_default!(acp_mesh);

extern "C" {
    pub fn acp_find_mesh(pack: *const acp_pack, id: u32, mesh: *mut acp_mesh) -> acp_result;
}

extern "C" {
    /// The mesh to draw for `mesh` at a distance: its own id if it has no levels. The result may be 0, or an id
    /// that the pack lacks, and then nothing is drawn.
    pub fn acp_select_lod(mesh: *const acp_mesh, distance: f32) -> u32;
}

// ---- Collision ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_collision {
    /// none when there is nothing to collide with
    pub nodes: *const acp_physics_node,
    /// the leaves' polygons, as indices into `polygons`
    pub references: *const u16,
    /// in stored order
    pub polygons: *const acp_polygon,
    /// cells only
    pub cell_nodes: *const acp_cell_node,
    /// cells only
    pub portal_polygons: *const acp_polygon,
    pub corners: *const acp_vector,
    pub node_count: u32,
    pub reference_count: u32,
    pub polygon_count: u32,
    pub cell_node_count: u32,
    pub portal_polygon_count: u32,
    pub corner_count: u32,
}
zero_by_default!(acp_collision);

extern "C" {
    pub fn acp_find_mesh_collision(pack: *const acp_pack, id: u32, collision: *mut acp_collision) -> acp_result;
}

// ---- Setups ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_setup {
    pub id: u32,
    /// an index into placement_keys, or ACP_NO_INDEX when there are none
    pub rest_placement: u32,
    /// of the rest pose
    pub bounds: acp_bounds,
    pub traits: *const acp_setup_traits,
    pub parts: *const acp_part,
    /// ascending
    pub placement_keys: *const u32,
    /// part_count for each key
    pub placement_frames: *const acp_frame,
    /// these two ascend by key, taken as unsigned
    pub holding_locations: *const acp_location,
    pub connection_points: *const acp_location,
    pub cylinders: *const acp_cylinder,
    pub spheres: *const acp_sphere,
    pub lights: *const acp_light,
    pub emitters: *const acp_emitter,
    pub part_count: u32,
    pub placement_count: u32,
    pub holding_location_count: u32,
    pub connection_point_count: u32,
    pub cylinder_count: u32,
    pub sphere_count: u32,
    pub light_count: u32,
    pub emitter_count: u32,
}
zero_by_default!(acp_setup);

extern "C" {
    pub fn acp_find_setup(pack: *const acp_pack, id: u32, setup: *mut acp_setup) -> acp_result;
}

extern "C" {
    /// Writes setup->part_count transforms, for the rest pose or for the placement with a key.
    /// ACP_NOT_FOUND if the setup has no such placement.
    pub fn acp_rest_pose(setup: *const acp_setup, parts: *mut acp_transform);
}

extern "C" {
    pub fn acp_placement_pose(setup: *const acp_setup, key: u32, parts: *mut acp_transform) -> acp_result;
}

extern "C" {
    /// The quaternion is used as stored, not normalised.
    pub fn acp_frame_transform(frame: *const acp_frame, transform: *mut acp_transform);
}

extern "C" {
    /// The transform that applies `inner`, then `outer`. `product` may be either of them.
    pub fn acp_multiply_transforms(outer: *const acp_transform, inner: *const acp_transform, product: *mut acp_transform);
}

// ======== acpack/cell_queries.h ========

// Where a point is and what a ray hits, followed through portals and doorways.
//
// A `cell_id` says where something starts: a room, or for outdoors any other id of a landblock, such as
// 0xXXYYFFFF. The points given with it are relative to that landblock, and may lie beyond it.
// These calls work anywhere in the pack, whatever the world has in range. They allocate nothing, but keep
// what they work out in the world, so they belong on the thread that builds its frames.
// Each may give ACP_DAMAGED, or ACP_TOO_SMALL for a place far more crowded than any of the game's.
/// The two calls that take `from` and `to` give ACP_BAD_ARGUMENT unless both are finite and at most this many
/// metres apart, and ACP_NOT_FOUND or ACP_LEFT_OUT if they start in a room that the pack lacks.
pub const ACP_LONGEST_PATH: u32 = 4000;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_place {
    /// a room, or 0xXXYYFFFF for the landblock under a point outdoors
    pub cell_id: u32,
    /// relative to that cell's landblock
    pub position: acp_vector,
}
zero_by_default!(acp_place);

extern "C" {
    /// Where a point is after moving in a straight line. Only portals and doorways change its room: nothing
    /// stops it, so cast a ray first to keep it from going through walls.
    pub fn acp_follow_point(world: *mut acp_world, cell_id: u32, from: *const acp_vector, to: *const acp_vector, place: *mut acp_place) -> acp_result;
}

extern "C" {
    /// For a point with no past, such as after a teleport: the cell that acp_find_containing_cell gives, or
    /// ACP_NOT_FOUND, but found through an index. Cells overlap, so prefer acp_follow_point.
    pub fn acp_locate_point(world: *mut acp_world, landblock_id: u32, point: *const acp_vector, cell_id: *mut u32) -> acp_result;
}

// acp_hit.kind, and the bits of `kinds`.
pub const ACP_HIT_NOTHING: u32 = 0x0;
pub const ACP_HIT_GROUND: u32 = 0x1;
pub const ACP_HIT_BUILDING: u32 = 0x2;
pub const ACP_HIT_SCENERY: u32 = 0x4;
/// a placed one, outdoors or in a room
pub const ACP_HIT_OBJECT: u32 = 0x8;
/// also a portal that leads nowhere
pub const ACP_HIT_ROOM: u32 = 0x10;
pub const ACP_HIT_ANYTHING: u32 = 0x1F;
/// Only in `kinds`: meet what things collide with instead of what is drawn, as a camera or a walker
/// should. That is a model's collision polygons, or else its cylinders, or else its spheres. Grass has
/// none.
pub const ACP_HIT_BY_COLLISION: u32 = 0x100;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_hit {
    pub kind: u32,
    /// of the model; for a room its cell's, and for ground its landblock's
    pub id: u32,
    /// where the ray was when it ended, as in acp_place
    pub cell_id: u32,
    /// from `from`, in metres
    pub distance: f32,
    /// relative to the landblock that the ray started in
    pub point: acp_vector,
    /// a unit vector, facing the ray
    pub normal: acp_vector,
}
zero_by_default!(acp_hit);

extern "C" {
    /// The first thing of these `kinds` between two points. A ray meets the fronts of drawn triangles, with
    /// objects in their rest pose, and no actors, nor scenery in a world without it. If it meets none, the result
    /// is ACP_OK with ACP_HIT_NOTHING at `to`.
    pub fn acp_cast_ray(world: *mut acp_world, cell_id: u32, from: *const acp_vector, to: *const acp_vector, kinds: u32, hit: *mut acp_hit) -> acp_result;
}

// ======== acpack/draw_list.h ========

// From things to draw to indirect draw commands, in memory that the caller owns. Nothing here allocates.
//
//     acp_instance instance;
//     acp_init_instance(&instance, ACP_INSTANCE_LANDBLOCK, 0xA9B4FFFF);
//     acp_build_draw_list(pack, &instance, 1, NULL, &list);
//
// Then, for each run in turn: bind its pipeline and texture, push its constants, and make one indirect
// call for its commands.

// ---- What to draw ----

// acp_instance.kind
/// a mesh or a setup, whichever the id names
pub const ACP_INSTANCE_MODEL: u32 = 0;
/// a model as a building's shell: no untextured batches, and takes detail
pub const ACP_INSTANCE_BUILDING: u32 = 1;
/// its room, then its objects
pub const ACP_INSTANCE_CELL: u32 = 2;
/// its objects, its buildings, then each cell; terrain is not in draw lists
pub const ACP_INSTANCE_LANDBLOCK: u32 = 3;

// Bits of acp_instance.flags, for cells and landblocks.
/// no placed objects, indoors or out; buildings stay
pub const ACP_WITHOUT_OBJECTS: u32 = 0x1;
/// a landblock without its rooms or their objects
pub const ACP_WITHOUT_CELLS: u32 = 0x2;
/// a landblock's scenery too, after its objects; none if the pack has no Scenes
pub const ACP_WITH_SCENERY: u32 = 0x4;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_part_swap {
    pub part: u32,
    /// 0 hides the part
    pub mesh_id: u32,
}
zero_by_default!(acp_part_swap);

/// Changes the batches of a part whose material has the texture `texture_id`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_texture_swap {
    /// ACP_NO_INDEX for every part
    pub part: u32,
    pub texture_id: u32,
    /// 0 keeps it; another may change the state, as in acp_swap_texture
    pub new_texture_id: u32,
    /// 0, or the caller's own number for a dyed copy, up to ACP_TEXTURE_NUMBER
    pub handle: u32,
}
zero_by_default!(acp_texture_swap);

/// What sets one creature apart from its setup. A mesh counts as a setup of one part.
/// Of several swaps that apply to one part or batch, the last is taken.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_appearance {
    /// one for each part, with its scale; NULL for the rest pose
    pub pose: *const acp_transform,
    pub part_swaps: *const acp_part_swap,
    pub texture_swaps: *const acp_texture_swap,
    pub pose_count: u32,
    pub part_swap_count: u32,
    pub texture_swap_count: u32,
}
zero_by_default!(acp_appearance);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_instance {
    /// for a cell, that of its landblock: the cell's own frame is added
    pub transform: acp_transform,
    pub kind: u32,
    pub id: u32,
    pub flags: u32,
    /// 0 draws nothing; below 1, solid batches are blended
    pub opacity: f32,
    /// copied to each of its draws
    pub user_data: u32,
    /// NULL, or for a model or building
    pub appearance: *const acp_appearance,
}
zero_by_default!(acp_instance);

extern "C" {
    /// The identity transform, opacity 1, and nothing else.
    pub fn acp_init_instance(instance: *mut acp_instance, kind: u32, id: u32);
}

extern "C" {
    /// Takes a cell or a landblock apart into models, buildings and bare cells that draw the same, so that
    /// they can be culled and sorted. Any other instance is its own one piece. `*count` gets the number of
    /// pieces, also with ACP_TOO_SMALL, when that is more than `capacity`.
    pub fn acp_split_instance(pack: *const acp_pack, whole: *const acp_instance, pieces: *mut acp_instance, capacity: u32, count: *mut u32) -> acp_result;
}

extern "C" {
    /// Puts instances in the order that blending needs, by the distance to a mesh's sort centre, the centre
    /// of a setup's sorting sphere, or the centre of a cell's or landblock's bounds. Equal distances keep their
    /// order. `scratch` is working memory for 2 * count words. On ACP_DAMAGED nothing has moved.
    pub fn acp_sort_far_to_near(pack: *const acp_pack, camera: *const acp_vector, instances: *mut acp_instance, count: u32, scratch: *mut u64) -> acp_result;
}

// ---- How to draw it ----

// Bits of acp_draw_options.flags.
/// Detail textures on building shells and rooms. Beware: the detail texel's alpha then replaces the
/// base texel's, and with the game's own detail textures glass and cut-outs there all but vanish.
pub const ACP_DRAW_DETAIL: u32 = 0x1;
/// Runs go on across changes of texture and wrap mode; shaders read acp_draw_data.texture_key.
pub const ACP_DRAW_BINDLESS: u32 = 0x2;

/// Where a client has put a copy of one acp_geometry, counted in vertices and indices.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_geometry_base {
    pub first_vertex: u32,
    pub first_index: u32,
}
zero_by_default!(acp_geometry_base);

/// Zeroed, or a NULL pointer: no detail, no camera, and offsets into the pack's two pools.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acp_draw_options {
    pub flags: u32,
    /// ACP_TARGET_* bits for objects; ACP_TARGET_CELL is worked out
    pub target: u32,
    /// Picks each mesh's level of detail, turns those that face it, and orders a setup's blended parts.
    /// NULL for a distance of 0.
    pub camera: *const acp_vector,
    /// For a client that uploads geometry piece by piece. Called for each mesh (ACP_KIND_MESH, with
    /// acp_mesh.index) and room (ACP_KIND_CELL, with acp_cell.shape_index) about to be drawn. It sets
    /// *base and returns 1, or returns 0 to leave the piece out because it is not uploaded yet.
    pub rebase: Option<unsafe extern "C" fn(context: *mut std::ffi::c_void, kind: acp_kind, index: u32, geometry: *const acp_geometry, base: *mut acp_geometry_base) -> u32>,
    pub context: *mut std::ffi::c_void,
}
zero_by_default!(acp_draw_options);

// ---- The result ----

// Fields of a texture key, which says in one word what to sample and how.
/// an acp_texture.index, or with ACP_TEXTURE_OWN a handle
pub const ACP_TEXTURE_NUMBER: u32 = 0xFFFFFF;
/// without it, use the material's colour
pub const ACP_TEXTURE_PRESENT: u32 = 0x1000000;
/// the number is an acp_texture_swap.handle
pub const ACP_TEXTURE_OWN: u32 = 0x2000000;
/// the texels as read with ACP_READ_CLIP_MAP
pub const ACP_TEXTURE_CLIP_MAP: u32 = 0x4000000;
/// the sampler repeats; without it, it clamps
pub const ACP_TEXTURE_REPEAT: u32 = 0x8000000;

/// 64 bytes, found through a command's first_instance. Bind an array of them as an instance-rate vertex
/// buffer. It is also a std430 buffer, but on OpenGL and Direct3D 12 the instance id leaves out
/// first_instance.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_draw_data {
    pub transform: acp_transform,
    /// for colour, luminosity and diffuse; state and texture are in the run
    pub material_index: u32,
    /// the material's times the instance's
    pub opacity: f32,
    pub user_data: u32,
    pub texture_key: u32,
}
zero_by_default!(acp_draw_data);

/// Neighbouring commands with the same state: one indirect call.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_run {
    pub first_command: u32,
    pub command_count: u32,
    /// an index for acp_get_pipeline and acp_pipeline_handles
    pub pipeline: u32,
    /// the id is 0 for no texture; both are 0 in bindless runs
    pub texture_id: u32,
    /// the id is 0 for no texture; both are 0 in bindless runs
    pub texture_key: u32,
    pub constants: acp_constants,
}
zero_by_default!(acp_run);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_deferred_draw {
    pub command: acp_draw_command,
    pub run: acp_run,
}
zero_by_default!(acp_deferred_draw);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_draw_list {
    /// Set by the caller: four arrays of `capacity` entries each, or NULL when that is 0.
    /// The first two are never read, so they may be write-combined GPU memory.
    pub commands: *mut acp_draw_command,
    pub data: *mut acp_draw_data,
    pub runs: *mut acp_run,
    /// working memory
    pub scratch: *mut acp_deferred_draw,
    pub capacity: u32,
    /// Set by acp_build_draw_list.
    /// entries in `commands` and in `data`; with ACP_TOO_SMALL, the capacity needed
    pub draw_count: u32,
    /// 0 after any failure
    pub run_count: u32,
    /// where the in-place runs end, and the clip list's
    pub first_clip_run: u32,
    /// where the in-place runs end, and the clip list's
    pub first_alpha_run: u32,
    /// instances and swaps that name what the pack lacks, and pieces not uploaded
    pub missing_count: u32,
}
zero_by_default!(acp_draw_list);
/// The most parts, and the most draws, that one instance may have. The game's own are far below it.
pub const ACP_MAX_INSTANCE_DRAWS: u32 = 0x80000;

extern "C" {
    /// Fills the list, replacing what it held. What the pack lacks draws nothing and is no error.
    /// The failures are ACP_TOO_SMALL, ACP_DAMAGED, ACP_BAD_DATS past ACP_MAX_INSTANCE_DRAWS, and ACP_BAD_ARGUMENT
    /// for an unknown kind, a pose with fewer transforms than there are parts, a handle that is too large, or more
    /// than 2^32 - 1 draws.
    pub fn acp_build_draw_list(pack: *const acp_pack, instances: *const acp_instance, instance_count: u32, options: *const acp_draw_options, list: *mut acp_draw_list) -> acp_result;
}

// ======== acpack/dressing.h ========

// From clothes to an appearance, in memory that the caller owns. Nothing here allocates.
//
// An outfit is what a server sends for a creature, or what acp_wear makes of clothing tables.
// acp_dress turns it into the swaps of an acp_appearance, and names the dyed textures that those need.

/// Three arrays of the caller's, each with `capacity` entries. Later entries win over earlier ones.
/// An id may lack its top byte, as the packed ids of a server do.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_outfit {
    pub part_swaps: *mut acp_part_swap,
    pub texture_swaps: *mut acp_texture_swap,
    pub ranges: *mut acp_palette_range,
    /// only acp_wear reads it
    pub capacity: u32,
    pub part_swap_count: u32,
    pub texture_swap_count: u32,
    pub range_count: u32,
    /// ranges dye the parts whose first paletted texture has it; 0 for every part
    pub palette_id: u32,
}
zero_by_default!(acp_outfit);
pub const ACP_MAX_SHADES: u32 = 4;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_garment {
    pub clothing_id: u32,
    /// 0 leaves it undyed
    pub template_key: u32,
    /// further dyes take the last shade, or 0 if there is none
    pub shade_count: u32,
    pub reserved: u32,
    /// in 0..1
    pub shades: [f64; (ACP_MAX_SHADES) as usize],
}
zero_by_default!(acp_garment);

extern "C" {
    /// Adds a garment's swaps and ranges to an outfit. `*fits` gets 0, and nothing is added, if the clothing table
    /// has nothing for this setup. Fails as acp_find_clothing does, with ACP_BAD_ARGUMENT for too many shades, or
    /// with ACP_TOO_SMALL: then the counts are those that the arrays must hold. Put them back to try again.
    pub fn acp_wear(pack: *const acp_pack, setup_id: u32, garment: *const acp_garment, outfit: *mut acp_outfit, fits: *mut u32) -> acp_result;
}

/// A texture as an outfit colours it. Its texels are those of acp_read_texture with `options`, to which you
/// may add flags and alignments.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_dyed_texture {
    /// a hash of the id and the overrides, the same in every run: cache the texture under it
    pub key: u64,
    pub texture_id: u32,
    /// with ACP_READ_CLIP_MAP if that is the variant drawn; the key is the same
    pub options: acp_read_options,
}
zero_by_default!(acp_dyed_texture);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acp_dressing {
    /// Set by the caller: two arrays of `capacity` entries, which the appearance will point to.
    pub part_swaps: *mut acp_part_swap,
    pub texture_swaps: *mut acp_texture_swap,
    pub capacity: u32,
    /// Called for each use of a dyed texture, which is valid only during the call. Returns your own number
    /// for the key, from 1 to ACP_TEXTURE_NUMBER, which comes back in texture keys with ACP_TEXTURE_OWN.
    /// 0 leaves that texture undyed, and NULL all of them.
    pub handle_for: Option<unsafe extern "C" fn(context: *mut std::ffi::c_void, dyed: *const acp_dyed_texture) -> u32>,
    pub context: *mut std::ffi::c_void,
    /// Set by acp_dress, with no pose. Swaps ascend by part, and none overrides another.
    /// With ACP_TOO_SMALL, each count is enough for its array.
    pub appearance: acp_appearance,
}
zero_by_default!(acp_dressing);
/// a server sends at most 255
pub const ACP_MAX_RANGES: u32 = 256;

extern "C" {
    /// Dresses a setup, or a mesh as its one part. Call it when the outfit changes, not in every frame.
    /// Ranges whose palette the pack lacks are skipped. Fails as acp_find_setup does, with ACP_TOO_SMALL, or
    /// with ACP_BAD_ARGUMENT for more than ACP_MAX_RANGES ranges or a handle that is too large.
    pub fn acp_dress(pack: *const acp_pack, model_id: u32, outfit: *const acp_outfit, dressing: *mut acp_dressing) -> acp_result;
}

// ======== acpack/effects.h ========

// Runs an object's scripts, hooks and emitters, in memory that the caller owns. Nothing here allocates, and
// the same seed and calls give the same result.
//
//     acp_advance_player(&player, seconds, &root, &fired);
//     acp_get_pose(&player, ACP_POSE_SMOOTH, pose);
//     acp_update_effects(effects, seconds, &transform, pose, &fired);
//     acp_get_particles(effects, instances, capacity, &count);

extern "C" {
    pub fn acp_find_emitter(pack: *const acp_pack, id: u32, particles: *mut *const acp_particles) -> acp_result;
}

extern "C" {
    /// The script that a script table plays for an effect, or 0 if there is none.
    /// Fails as acp_find_script_table does.
    pub fn acp_choose_script(pack: *const acp_pack, script_table_id: u32, effect: u32, intensity: f32, script_id: *mut u32) -> acp_result;
}

// ---- Starting ----

#[repr(C)]
pub struct acp_effects([u8; 0], std::marker::PhantomData<*mut u8>);
pub const ACP_MAX_SCRIPTS: u32 = 16;
pub const ACP_MAX_EMITTER_ROOM: u32 = 256;
pub const ACP_MAX_PARTICLE_ROOM: u32 = 65536;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_effects_options {
    pub struct_size: u32,
    /// how many can run at once; 0 for 8
    pub emitter_room: u32,
    /// for each of them; 0 for 64
    pub particle_room: u32,
    /// the object's, until a hook changes it; 0 for 1
    pub scale: f32,
    pub seed: u64,
}
zero_by_default!(acp_effects_options);

extern "C" {
    /// The memory that a model's effects need. `model_id` is a setup, a mesh, or 0 for an effect with no body.
    /// `options` may be NULL. Fails as acp_find_setup does, or with ACP_BAD_ARGUMENT for room past the limits.
    pub fn acp_get_effects_size(pack: *const acp_pack, model_id: u32, options: *const acp_effects_options, size: *mut u64) -> acp_result;
}

extern "C" {
    /// Makes effects in `memory`, which is aligned to 8 and must not move, and queues a setup's default script.
    /// There is nothing to destroy. Fails in the same ways, or with ACP_TOO_SMALL.
    pub fn acp_start_effects(pack: *const acp_pack, model_id: u32, options: *const acp_effects_options, memory: *mut std::ffi::c_void, size: u64, effects: *mut *mut acp_effects) -> acp_result;
}

extern "C" {
    /// Queues a script after those that are playing. One that the pack lacks, or one past ACP_MAX_SCRIPTS, is
    /// ignored. The only failure is ACP_DAMAGED.
    pub fn acp_play_script(effects: *mut acp_effects, script_id: u32) -> acp_result;
}

// ---- Running ----

extern "C" {
    /// Moves emitters, scripts and ramps on, acts on the hooks that a player has put in `fired`, and adds the
    /// scripts' hooks to that list. Of those hooks, sounds, attacks, mesh swaps and the scripts of held objects
    /// are yours to act on. `transform` is the object's, without its scale. `pose` has a transform for each part,
    /// or is NULL for the rest pose; `fired` may be NULL. Steps are limited as in acp_advance_player.
    /// The only failure is ACP_DAMAGED.
    pub fn acp_update_effects(effects: *mut acp_effects, seconds: f64, transform: *const acp_transform, pose: *const acp_transform, fired: *mut acp_hook_list) -> acp_result;
}

/// How hooks have changed the materials of one part.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_part_look {
    /// multiplies the material's
    pub opacity: f32,
    /// replace the material's, unless negative
    pub luminosity: f32,
    /// replace the material's, unless negative
    pub diffuse: f32,
    /// add to texture coordinates; in 0..1
    pub u: f32,
    /// add to texture coordinates; in 0..1
    pub v: f32,
}
zero_by_default!(acp_part_look);

// Bits of acp_object_look.flags.
pub const ACP_LOOK_HIDDEN: u32 = 0x1;
/// nothing collides with it
pub const ACP_LOOK_ETHEREAL: u32 = 0x2;
pub const ACP_LOOK_LIGHTS_OFF: u32 = 0x4;
/// a script or an emitter is running; an effect with no body is over without it
pub const ACP_LOOK_BUSY: u32 = 0x8;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_object_look {
    /// NULL until a hook changes one; they lie in the effects' memory
    pub parts: *const acp_part_look,
    pub part_count: u32,
    pub flags: u32,
    /// draw the object with it
    pub scale: f32,
    /// turn the object by it, in radians a second
    pub omega: acp_vector,
}
zero_by_default!(acp_object_look);

extern "C" {
    pub fn acp_get_look(effects: *const acp_effects, look: *mut acp_object_look);
}

extern "C" {
    /// The live particles as models, in the space of the object's transform. `*count` gets their number, also with
    /// ACP_TOO_SMALL, when the first `capacity` were written.
    pub fn acp_get_particles(effects: *const acp_effects, instances: *mut acp_instance, capacity: u32, count: *mut u32) -> acp_result;
}

// ======== acpack/frames.h ========

// From a camera to a whole frame: culled through portals, lit, sorted and batched, with ground and sky.
// The shaders' side is in acpack/frame_vertex.glsl and acpack/frame_fragment.glsl.
//
//     acp_build_frame(world, &view, actors, actor_count, &frame);
//     while (acp_next_change(world, 0, &change)) upload or free it, and call acp_set_uploaded;
//     copy frame.uniforms, .commands, .instances and .lights to the GPU;
//     for each pass: clear what it says, and set its stencil reference;
//         for each run: bind its pipeline, textures and constants, and make one indirect call.
//
// One thread uses a world at a time. Only acp_create_world allocates: the world, unless you give it memory,
// and the pack's thread for hints.

// ---- The world: what is in range of the eye ----

#[repr(C)]
pub struct acp_world([u8; 0], std::marker::PhantomData<*mut u8>);
pub const ACP_MAX_RADIUS: u32 = 32;
pub const ACP_MAX_GROUND_RADIUS: u32 = 64;
pub const ACP_MAX_PART_CAPACITY: u32 = 0x1000000;
pub const ACP_MAX_INSTANCE_CAPACITY: u32 = 0x100000;

// Bits of acp_world_options.flags.
/// The client has the pack's whole vertex and index pools, so no geometry arrives or leaves.
pub const ACP_WORLD_WHOLE_POOLS: u32 = 0x1;
/// Runs go on across wrap modes: the shader picks a sampler with acp_texture_repeats().
pub const ACP_WORLD_ANY_WRAP: u32 = 0x2;
pub const ACP_WORLD_WITHOUT_SCENERY: u32 = 0x4;
/// Runs go on across alpha references: theirs is 0, and each draw's is in its instance, where
/// acp_mesh_fragment finds it.
pub const ACP_WORLD_ANY_REFERENCE: u32 = 0x8;

/// A capacity of 0 takes a default, which suits the game's own data at the radius.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_world_options {
    pub struct_size: u32,
    pub flags: u32,
    /// of objects, in landblocks; 0 is the eye's own alone
    pub radius: u32,
    /// 0 for twice `radius`, and never less than `radius`
    pub ground_radius: u32,
    /// the parts of all placed objects and scenery in range
    pub part_capacity: u32,
    /// the draws of one frame
    pub instance_capacity: u32,
    /// above every acp_texture_swap.handle
    pub handle_capacity: u32,
    /// bytes for what is worked out about the rooms in sight; at least 16,384
    pub room_cache_size: u32,
    /// NULL to have it allocated. Or acp_world_sizes.bytes of your own, which must outlive the world.
    pub memory: *mut std::ffi::c_void,
}
zero_by_default!(acp_world_options);

/// What a world takes, and what a client must have room for on the GPU.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_world_sizes {
    /// the one allocation; the system backs only the pages that come into use
    pub bytes: u64,
    /// the most in one acp_frame_data
    pub instance_capacity: u32,
    /// the most in one acp_frame_data
    pub command_capacity: u32,
    /// the most in one acp_frame_data
    pub light_capacity: u32,
    /// the length of the client's buffer of acp_ground_patch
    pub ground_patch_count: u32,
}
zero_by_default!(acp_world_sizes);

extern "C" {
    /// ACP_BAD_ARGUMENT for an unknown flag, or a radius or capacity past its limit.
    pub fn acp_get_world_sizes(pack: *const acp_pack, options: *const acp_world_options, sizes: *mut acp_world_sizes) -> acp_result;
}

extern "C" {
    /// NULL on failure. The pack must outlive the world.
    pub fn acp_create_world(pack: *const acp_pack, options: *const acp_world_options, error: *mut acp_error) -> *mut acp_world;
}

extern "C" {
    /// accepts NULL
    pub fn acp_destroy_world(world: *mut acp_world);
}

extern "C" {
    /// Does the slow part of bringing a landblock into range, which is reading and checking all that it names.
    /// Any thread may call it at any time, for any world of this pack. It is never required.
    pub fn acp_prepare_landblock(pack: *const acp_pack, id: u32) -> acp_result;
}

// ---- Streaming ----

// acp_change.kind
/// of a mesh or a room
pub const ACP_CHANGE_GEOMETRY: u32 = 0;
pub const ACP_CHANGE_TEXTURE: u32 = 1;
pub const ACP_CHANGE_GROUND: u32 = 2;

/// One landblock's ground, as a std430 array element.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_ground_patch {
    /// the normal, then the height
    pub vertices: [[f32; 4]; (ACP_TERRAIN_VERTICES) as usize],
    pub squares: [acp_ground_square; (ACP_TERRAIN_SQUARES) as usize],
    /// acp_terrain_diagonals, low word first, then zeros
    pub diagonals: [u32; 4],
}
zero_by_default!(acp_ground_patch);

/// Something that came into range, or left it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_change {
    pub kind: u32,
    /// 0 when it left: frames no longer use it, and it is no longer uploaded
    pub arrived: u32,
    /// names it for as long as the world lasts; small enough to index an array
    pub resource: u32,
    /// A texture. Read it with acp_read_texture, these flags and ACP_READ_ALL_LEVELS.
    pub read_flags: u32,
    pub texture: acp_texture,
    /// Geometry.
    pub geometry: acp_geometry,
    /// Ground. Copy it to this place in the buffer before the world's next call. It needs no freeing.
    pub patch: *const acp_ground_patch,
    pub patch_index: u32,
}
zero_by_default!(acp_change);
/// What only actors or the sky have used leaves once so many frames have gone by without it.
pub const ACP_IDLE_FRAMES: u32 = 600;
/// The flag of acp_next_change: of the arrivals, only those that the last frame had to leave out.
pub const ACP_ONLY_MISSED: u32 = 0x1;

extern "C" {
    /// Returns 1 and fills `change`, or returns 0 if there is none. Departures come first, then what the last
    /// frame missed, then all other arrivals, from the nearest landblock outwards. Stop whenever time is up.
    pub fn acp_next_change(world: *mut acp_world, flags: u32, change: *mut acp_change) -> u32;
}
pub const ACP_MAX_BINDING: u32 = 0xFFFFFE;
pub const ACP_MAX_LAYER: u32 = 0xFFFFFF;

/// Where the client has put a resource. Draws whose textures have the same binding can share a run, so:
///
/// ```text
///     one texture at a time     the binding names the texture; the layer is 0
///     texture arrays            the binding names the array; the layer is the texture's place in it
///     bindless                  the binding is 0; the layer is the descriptor's index
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_upload {
    pub binding: u32,
    pub layer: u32,
    pub base: acp_geometry_base,
}
zero_by_default!(acp_upload);

extern "C" {
    /// Lets frames use a resource, however long after it arrived; a later call moves it, and NULL withdraws it.
    /// For ground, pass a zeroed `upload`. ACP_NOT_FOUND if the resource has left in the meantime.
    pub fn acp_set_uploaded(world: *mut acp_world, resource: u32, upload: *const acp_upload) -> acp_result;
}

extern "C" {
    /// The same for a dyed texture of the client's own, by its acp_texture_swap.handle.
    pub fn acp_set_handle_uploaded(world: *mut acp_world, handle: u32, upload: *const acp_upload) -> acp_result;
}

// ---- What to draw ----

// Bits of acp_view.flags.
/// as ACP_DRAW_DETAIL, with the same warning
pub const ACP_VIEW_DETAIL: u32 = 0x1;
/// placed objects keep their rest pose, and have no effects
pub const ACP_VIEW_STILL: u32 = 0x2;
pub const ACP_VIEW_WITHOUT_SKY: u32 = 0x4;
pub const ACP_VIEW_WITHOUT_GROUND: u32 = 0x8;
/// no placed objects or scenery; buildings and actors stay
pub const ACP_VIEW_WITHOUT_OBJECTS: u32 = 0x10;
/// each mesh's level of detail for a distance of 0
pub const ACP_VIEW_NEAREST_LEVELS: u32 = 0x20;
/// For a camera that is in no cell. Portals play no part: a room is drawn with its visible set, and an
/// outdoor id as the outdoors and all of that landblock's cells. Rooms have no outer side, so one sees
/// into them.
pub const ACP_VIEW_CUTAWAY: u32 = 0x40;
/// These two are for tests, and should change no pixel. The first keeps what is outside the frustum, and
/// in a dungeon all of the eye's visible set. The second gives each draw a command and a run of its own.
pub const ACP_VIEW_UNCULLED: u32 = 0x80;
pub const ACP_VIEW_UNBATCHED: u32 = 0x100;

/// Positions are relative to the landblock of `cell_id`, here and in the frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_view {
    pub struct_size: u32,
    pub flags: u32,
    /// Where the eye is: a room, or for outdoors 0xXXYYFFFF or a square, 0xXXYY0001 to 0xXXYY0040.
    /// With 0 there is no world, only the actors and the sky.
    pub cell_id: u32,
    /// ACP_TARGET_* bits for objects, as in acp_draw_options
    pub target: u32,
    pub eye: acp_vector,
    pub forward: acp_vector,
    /// zero for Z, or for Y when looking straight up or down
    pub up: acp_vector,
    /// vertical, in degrees
    pub field_of_view: f32,
    /// width over height
    pub aspect: f32,
    /// 0 for 0.1 m, and for as far as the ground reaches
    pub near_distance: f32,
    /// 0 for 0.1 m, and for as far as the ground reaches
    pub far_distance: f32,
    /// from the eye to the light that it carries indoors
    pub viewer_light: acp_vector,
    pub sky_time: acp_sky_time,
    /// on any steady clock: it scrolls the sky and plays placed objects
    pub seconds: f64,
    /// With a radius above 0, a first pass draws what casts shadows on this sphere into a shadow map.
    pub shadow_sphere: acp_sphere,
    /// placed objects farther off show no particles; 0 for 100 m
    pub particle_distance: f32,
    /// The most landblocks that this frame may bring into range, nearest first; 0 for all.
    pub landblock_limit: u32,
}
zero_by_default!(acp_view);

/// Something of the client's own: a creature, a door, a particle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_actor {
    /// a model or a building; its transform has any scale
    pub instance: acp_instance,
    /// The cell that it is in, as in acp_view. Its transform is relative to that cell's landblock.
    /// 0 is outdoors, relative to the eye's landblock.
    pub cell_id: u32,
    pub look_count: u32,
    /// NULL, or by part, as from acp_get_look. Their `diffuse` is not read: the game's light ignores it.
    pub looks: *const acp_part_look,
}
zero_by_default!(acp_actor);

// ---- Pipelines ----
/// The first ACP_PIPELINE_COUNT are those of acp_get_pipeline. The rest draw ground, sky, portals and
/// shadows. A client may create each when a run first names it.
pub const ACP_FRAME_PIPELINE_COUNT: u32 = 70;

// acp_frame_pipeline.program: which shaders. Only meshes read the vertex and index buffers. The commands of
// the others are for a draw without indices, with the same stride of 20 bytes.
pub const ACP_PROGRAM_MESH: u32 = 0;
pub const ACP_PROGRAM_GROUND: u32 = 1;
pub const ACP_PROGRAM_PORTAL: u32 = 2;
pub const ACP_PROGRAM_COUNT: u32 = 3;

// Numbered as in Vulkan; OpenGL's are GL_NEVER plus these, and Direct3D's are 1 more.
pub const ACP_COMPARE_LESS: u32 = 1;
pub const ACP_COMPARE_EQUAL: u32 = 2;
pub const ACP_COMPARE_LESS_OR_EQUAL: u32 = 3;
pub const ACP_COMPARE_ALWAYS: u32 = 7;

/// Triangle lists, whose front is counter-clockwise. The depth and stencil tests are on, except that a shadow
/// map needs no stencil.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_frame_pipeline {
    /// with ACP_TARGET_ATMOSPHERIC, the fragment shader reads the shadow map
    pub base: acp_pipeline,
    pub program: u32,
    /// 1 if it draws into the shadow map: one sample, and no colour attachment
    pub casts_shadow: u32,
    pub color_write: u32,
    pub cull_back_faces: u32,
    pub depth_compare: u32,
    /// 1 to clamp depth instead of clipping at the near and far planes
    pub depth_clamp: u32,
    /// the pass's reference on the left, the stored value on the right
    pub stencil_compare: u32,
    /// 1 to store the reference where both tests pass; else the value is kept
    pub stencil_write: u32,
}
zero_by_default!(acp_frame_pipeline);

extern "C" {
    /// ACP_NOT_FOUND from ACP_FRAME_PIPELINE_COUNT on.
    pub fn acp_get_frame_pipeline(index: u32, pipeline: *mut acp_frame_pipeline) -> acp_result;
}

// ---- The frame ----

/// One std140 uniform block. Matrices go column by column, to a clip space with y up and depth from 0 to 1.
/// A client may change its copy, to light a model for a portrait or to draw the fog in.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_frame_uniforms {
    pub view_projection: [f32; 16],
    pub shadow_projection: [f32; 16],
    pub lighting: acp_lighting,
    pub eye: acp_vector,
    /// 0 when the frame has no shadow pass
    pub shadow_energy: f32,
    pub ground_ambient: acp_rgb,
    /// of the shadow map, in metres
    pub shadow_width: f32,
    pub fog: acp_fog,
    pub reserved: [f32; 3],
}
zero_by_default!(acp_frame_uniforms);

// Bits of acp_frame_instance.style.
/// 0xRRGGBB; white when there is a texture
pub const ACP_STYLE_COLOR: u32 = 0xFFFFFF;
pub const ACP_STYLE_TEXTURED: u32 = 0x1000000;
pub const ACP_STYLE_REPEAT: u32 = 0x2000000;
/// drawn at a depth of 1
pub const ACP_STYLE_FARTHEST: u32 = 0x4000000;
/// seen through shadow_projection
pub const ACP_STYLE_CASTER: u32 = 0x8000000;

/// 80 bytes for each draw. Bind them as an instance-rate vertex buffer: three vec4 at locations 3 to 5, a
/// uvec4 at 6 and a uvec4 at 7. Locations 0 to 2 are acp_vertex's.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_frame_instance {
    pub transform: acp_transform,
    pub style: u32,
    /// The texture's acp_upload.layer, or for ground the patch's index. With ACP_WORLD_ANY_REFERENCE, the top
    /// byte is the alpha reference in 255ths.
    pub layer: u32,
    /// as in acpack/light.h
    pub light_key: u32,
    /// an actor's; 0 for all else
    pub user_data: u32,
    pub opacity: f32,
    pub luminosity: f32,
    /// 1, except in the sky
    pub sun_share: f32,
    /// to add to u and v: 65536ths, u in the low half
    pub scroll: u32,
}
zero_by_default!(acp_frame_instance);

/// Neighbouring commands with the same state: one indirect call.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_frame_run {
    pub first_command: u32,
    pub command_count: u32,
    pub pipeline: u32,
    /// The texture's acp_upload.binding, or ACP_NO_INDEX if no draw has one. Ground samples the two arrays
    /// of acp_get_ground instead.
    pub binding: u32,
    /// 1 if the sampler repeats, 0 if it clamps
    pub repeat: u32,
    /// where the detail texture is; ACP_NO_INDEX and 0 unless armed
    pub detail_binding: u32,
    /// where the detail texture is; ACP_NO_INDEX and 0 unless armed
    pub detail_layer: u32,
    /// 1 for glass, sky and the like; 0 for solids and portals
    pub blended: u32,
    pub constants: acp_constants,
}
zero_by_default!(acp_frame_run);

// Bits of acp_frame_pass.flags.
/// Into the shadow map. Such a pass comes first, and has ACP_PASS_CLEAR_DEPTH.
pub const ACP_PASS_SHADOW_MAP: u32 = 0x1;
/// set all of the depth to 1 before drawing
pub const ACP_PASS_CLEAR_DEPTH: u32 = 0x2;

/// The client starts a frame with its target at `clear_color`, a depth of 1 and a stencil value of 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_frame_pass {
    pub flags: u32,
    /// below 256
    pub stencil_reference: u32,
    pub first_run: u32,
    pub run_count: u32,
}
zero_by_default!(acp_frame_pass);

/// The arrays are the world's, and last until its next acp_build_frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_frame_data {
    pub uniforms: acp_frame_uniforms,
    pub clear_color: acp_rgb,
    /// 1 if the outdoors is drawn
    pub outside: u32,
    pub passes: *const acp_frame_pass,
    pub runs: *const acp_frame_run,
    pub commands: *const acp_draw_command,
    pub instances: *const acp_frame_instance,
    pub lights: *const acp_point_light,
    /// the rooms that are drawn
    pub cell_ids: *const u32,
    pub pass_count: u32,
    pub run_count: u32,
    pub command_count: u32,
    pub instance_count: u32,
    pub light_count: u32,
    pub cell_count: u32,
    /// how many it samples, apart from the ground's arrays
    pub texture_count: u32,
    /// Draws left out because they are not uploaded yet, and actors or swaps that name what the pack lacks.
    pub missing_count: u32,
    /// those that acp_view.landblock_limit has kept waiting
    pub pending_landblock_count: u32,
}
zero_by_default!(acp_frame_data);

extern "C" {
    /// Moves the world to the eye, and builds the frame. The first frame in a place misses all that is not
    /// uploaded; to have it whole, upload the changes that ACP_ONLY_MISSED gives and build it again.
    /// On failure the frame is empty: ACP_BAD_ARGUMENT for a view or an actor that makes no sense, ACP_NOT_FOUND
    /// or ACP_LEFT_OUT for an eye in a room that the pack lacks, ACP_TOO_SMALL past a capacity, ACP_BAD_DATS for
    /// far more doorways and portals in sight than the game ever has, or ACP_DAMAGED.
    pub fn acp_build_frame(world: *mut acp_world, view: *const acp_view, actors: *const acp_actor, actor_count: u32, frame: *mut acp_frame_data, error: *mut acp_error) -> acp_result;
}

// ======== acpack/light.h ========

// The light of a vertex in C, to test a renderer against. acpack/light.glsl is the same for shaders, and
// the structs here match their namesakes there under std430 and std140.

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_point_light {
    pub position: acp_vector,
    /// metres; may be FLT_MAX
    pub falloff: f32,
    pub color: acp_rgb,
    pub intensity: f32,
}
zero_by_default!(acp_point_light);

/// What all the vertices of a frame share.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_lighting {
    pub ambient: acp_rgb,
    pub reserved_0: f32,
    /// towards the sun
    pub sun_direction: acp_vector,
    pub reserved_1: f32,
    pub sun_color: acp_rgb,
    pub reserved_2: f32,
    /// the light that the viewer carries indoors; all zeros outdoors
    pub viewer: acp_point_light,
}
zero_by_default!(acp_lighting);

// A light key says how one instance is lit: an ACP_LIT_ value, and a range of the frame's point lights.
// The first is key & ACP_LIGHT_FIRST, and their number key >> ACP_LIGHT_COUNT_SHIFT & ACP_LIGHT_COUNT.
/// ambient, luminosity and the sun; a key of 0 is complete
pub const ACP_LIT_OUTDOORS: u32 = 0x0;
/// ambient, the range as burnt light, and the viewer's light
pub const ACP_LIT_ROOM: u32 = 0x20000000;
/// ambient, luminosity and the range, which has the viewer's if it reaches
pub const ACP_LIT_INDOORS: u32 = 0x40000000;
pub const ACP_LIT_MASK: u32 = 0x60000000;
pub const ACP_LIGHT_FIRST: u32 = 0x7FFFF;
pub const ACP_LIGHT_COUNT_SHIFT: u32 = 19;
pub const ACP_LIGHT_COUNT: u32 = 0x3FF;

extern "C" {
    /// Sets `light`, from 0 to 1, for a vertex whose position and normal have been through the instance's
    /// transform. `lights` must hold the key's range. `luminosity` is the material's.
    pub fn acp_vertex_light(lighting: *const acp_lighting, lights: *const acp_point_light, key: u32, position: *const acp_vector, normal: *const acp_vector, luminosity: f32, light: *mut acp_rgb);
}

// ======== acpack/motion.h ========

// Plays a setup's animations. The state is the caller's, and nothing here allocates.
//
//     acp_player player;
//     acp_start_player(pack, setup_id, 0, &player);
//     acp_play_motion(&player, command, 1);
//     acp_advance_player(&player, seconds, &root, &fired);
//     acp_get_pose(&player, ACP_POSE_SMOOTH, parts);
/// The classes of a command, which may have several.
/// a stance, such as unarmed or with a bow
pub const ACP_COMMAND_STYLE: u32 = 0x80000000;
/// lasts until the next, such as walking
pub const ACP_COMMAND_STATE: u32 = 0x40000000;
/// adds velocity or omega to the state, such as turning
pub const ACP_COMMAND_MODIFIER: u32 = 0x20000000;
/// plays once, such as a wave
pub const ACP_COMMAND_ACTION: u32 = 0x10000000;

// Past these, the oldest is dropped.
pub const ACP_MAX_CLIPS: u32 = 64;
pub const ACP_MAX_MODIFIERS: u32 = 16;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_modifier {
    pub command: u32,
    pub speed: f32,
}
zero_by_default!(acp_modifier);

/// One object's motion. Read it freely, but change it only through the calls below. It may be copied, and
/// is valid until acp_close.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_player {
    pub pack: *const acp_pack,
    pub parts: *const acp_part,
    /// NULL if the setup has no placement
    pub rest_frames: *const acp_frame,
    /// of the parts, in this frame and in the next
    pub shown_frames: *const acp_frame,
    /// of the parts, in this frame and in the next
    pub next_frames: *const acp_frame,
    pub part_count: u32,
    pub shown_count: u32,
    pub next_count: u32,
    /// the one that clips[0] shows
    pub frame: u32,
    /// the share of its time that has passed
    pub progress: f64,
    /// the last one played, or NULL
    pub cycle: *const acp_motion_entry,
    /// 0 when there is none that can be played; then style and motion are 0 too
    pub motion_table_id: u32,
    pub style: u32,
    pub motion: u32,
    pub speed: f32,
    /// in the object's axes: metres and radians a second
    pub velocity: acp_vector,
    /// in the object's axes: metres and radians a second
    pub omega: acp_vector,
    pub clip_count: u32,
    pub modifier_count: u32,
    /// the first is playing, and the last loops
    pub clips: [acp_clip; (ACP_MAX_CLIPS) as usize],
    /// the newest first
    pub modifiers: [acp_modifier; (ACP_MAX_MODIFIERS) as usize],
}
zero_by_default!(acp_player);

extern "C" {
    /// Starts in the table's default style and motion; `motion_table_id` 0 takes the setup's own. Without a table
    /// that can be played, the setup loops its default animation, or rests. Fails as acp_find_setup does.
    pub fn acp_start_player(pack: *const acp_pack, setup_id: u32, motion_table_id: u32, player: *mut acp_player) -> acp_result;
}

extern "C" {
    /// Queues the clips that lead to a command. A negative speed plays them backwards.
    /// ACP_NOT_FOUND, with nothing changed, if the table has no way there from the present motion, and
    /// ACP_BAD_ARGUMENT for a speed that is not finite.
    pub fn acp_play_motion(player: *mut acp_player, command: u32, speed: f32) -> acp_result;
}

extern "C" {
    /// Leaves the present state for the style's default, or removes a modifier. Fails as acp_play_motion does.
    pub fn acp_stop_motion(player: *mut acp_player, command: u32) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acp_fired_hook {
    pub hook: *const acp_hook,
    /// the animation or the script that holds it
    pub source_id: u32,
    /// an animation's: its clip's place in the queue as the step began
    pub clip: u32,
    /// and the frame that ended
    pub frame: u32,
}
zero_by_default!(acp_fired_hook);

/// Calls add to the list, so that one can serve a player and its effects. Zero both counts to empty it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acp_hook_list {
    /// set by the caller: `capacity` entries
    pub hooks: *mut acp_fired_hook,
    pub capacity: u32,
    pub count: u32,
    /// fired, but found no room
    pub dropped_count: u32,
}
zero_by_default!(acp_hook_list);

extern "C" {
    /// Moves time on. A negative or NaN step counts as 0, and one over a second as 1. `root` gets the travel by
    /// root frames: multiply the object's transform by it, on the right. `root` and `fired` may be NULL.
    /// The only failure is ACP_DAMAGED, after which the player rests.
    pub fn acp_advance_player(player: *mut acp_player, seconds: f64, root: *mut acp_transform, fired: *mut acp_hook_list) -> acp_result;
}
/// Bits of acp_get_pose's flags.
/// blend between frames; the game steps
pub const ACP_POSE_SMOOTH: u32 = 0x1;

extern "C" {
    /// Writes player->part_count transforms, for acp_appearance.pose.
    pub fn acp_get_pose(player: *const acp_player, flags: u32, parts: *mut acp_transform);
}

// ======== acpack/motion_assets.h ========

// Views of animations, motion tables, palette sets, clothing, scripts and script tables. Every range in a
// view has been checked. Each call gives ACP_NOT_BAKED for a pack from before these were baked.

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acp_animation {
    pub id: u32,
    /// either may be 0
    pub part_count: u32,
    /// either may be 0
    pub frame_count: u32,
    pub hook_count: u32,
    /// part p of frame f is at f * part_count + p
    pub part_frames: *const acp_frame,
    /// one for each frame, or NULL
    pub root_frames: *const acp_frame,
    /// by frame, then in stored order
    pub hooks: *const acp_hook,
    /// frame f has the hooks from hook_starts[f] up to hook_starts[f + 1]
    pub hook_starts: *const u32,
}
zero_by_default!(acp_animation);

extern "C" {
    pub fn acp_find_animation(pack: *const acp_pack, id: u32, animation: *mut acp_animation) -> acp_result;
}

/// Styles ascend by style; entries by key, then by command. No key is repeated. Only acp_verify compares a
/// clip with its animation, so check `high` against the frame count before reading frames.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_motion_table {
    pub id: u32,
    pub default_style: u32,
    pub style_count: u32,
    pub cycle_count: u32,
    pub modifier_count: u32,
    pub link_count: u32,
    pub clip_count: u32,
    pub styles: *const acp_motion_style,
    pub cycles: *const acp_motion_entry,
    pub modifiers: *const acp_motion_entry,
    pub links: *const acp_motion_entry,
    pub clips: *const acp_clip,
}
zero_by_default!(acp_motion_table);

extern "C" {
    pub fn acp_find_motion_table(pack: *const acp_pack, id: u32, table: *mut acp_motion_table) -> acp_result;
}

/// The shades of one dye.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_palette_set {
    pub id: u32,
    pub palette_count: u32,
    pub palette_ids: *const u32,
}
zero_by_default!(acp_palette_set);

extern "C" {
    pub fn acp_find_palette_set(pack: *const acp_pack, id: u32, set: *mut acp_palette_set) -> acp_result;
}

/// Bodies ascend by setup, and templates by key.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_clothing {
    pub id: u32,
    pub body_count: u32,
    pub part_count: u32,
    pub swap_count: u32,
    pub template_count: u32,
    pub dye_count: u32,
    pub range_count: u32,
    pub bodies: *const acp_clothing_body,
    pub parts: *const acp_clothing_part,
    pub swaps: *const acp_clothing_swap,
    pub templates: *const acp_clothing_template,
    pub dyes: *const acp_dye,
    pub ranges: *const acp_dye_range,
}
zero_by_default!(acp_clothing);

extern "C" {
    pub fn acp_find_clothing(pack: *const acp_pack, id: u32, clothing: *mut acp_clothing) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acp_script {
    pub id: u32,
    pub hook_count: u32,
    /// by time, then in stored order
    pub hooks: *const acp_hook,
    /// the last hook's time, or 0
    pub length: f64,
}
zero_by_default!(acp_script);

extern "C" {
    pub fn acp_find_script(pack: *const acp_pack, id: u32, script: *mut acp_script) -> acp_result;
}

/// Effects ascend by type.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_script_table {
    pub id: u32,
    pub effect_count: u32,
    pub choice_count: u32,
    pub effects: *const acp_script_effect,
    pub choices: *const acp_script_choice,
}
zero_by_default!(acp_script_table);

extern "C" {
    pub fn acp_find_script_table(pack: *const acp_pack, id: u32, table: *mut acp_script_table) -> acp_result;
}

// ======== acpack/outdoors.h ========

// The landscape: scenery, the ground's layers and textures, its normals and light, and water.
// acpack/ground.glsl has the shaders' side. Points are relative to the landblock's south-west corner, and
// square (x, y) is number 8x + y. A landblock without terrain gives ACP_NOT_FOUND, except that it simply has
// no scenery. Nothing here allocates unless it says so.
pub const ACP_TERRAIN_SQUARES: u32 = 64;

// ---- Scenery ----

/// A tree, a rock or the like. It draws and collides as a placed object does.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_scenery_object {
    /// with the scale
    pub transform: acp_transform,
    /// a mesh or a setup that the pack has
    pub model_id: u32,
    /// above 0, and the same along every axis
    pub scale: f32,
}
zero_by_default!(acp_scenery_object);

extern "C" {
    /// Works out the landblock's scenery, which acp_landblock.bounds does not cover. `objects` holds `capacity`
    /// entries. `*count` gets the number of objects, also with ACP_TOO_SMALL, when that is more.
    /// ACP_NOT_BAKED for a pack without Scenes.
    pub fn acp_list_scenery(pack: *const acp_pack, landblock: *const acp_landblock, objects: *mut acp_scenery_object, capacity: u32, count: *mut u32) -> acp_result;
}

// ---- The ground's textures ----
pub const ACP_GROUND_COLORS: u32 = 0;
pub const ACP_GROUND_MASKS: u32 = 1;
pub const ACP_MAX_GROUND_COLORS: u32 = 33;
pub const ACP_MAX_GROUND_MASKS: u32 = 255;
pub const ACP_MAX_GROUND_SIDE: u32 = 2048;

/// A texture array. Sample the colours with a sampler that repeats, and the masks with one that clamps.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_ground_array {
    /// the size of each layer, for acp_get_texture_layout; always RGBA8, with id 0
    pub layer: acp_texture,
    /// at least 1
    pub layer_count: u32,
}
zero_by_default!(acp_ground_array);

/// What the Region says about the ground, worked out once for a pack. The tables are the library's.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_ground {
    pub colors: acp_ground_array,
    pub masks: acp_ground_array,
    /// By colour layer: its place in acp_region.terrain_textures, or ACP_NO_INDEX if that list is empty.
    pub color_entries: [u32; (ACP_MAX_GROUND_COLORS) as usize],
    /// By layer; 0 where the pack lacks the texture.
    pub color_ids: [u32; (ACP_MAX_GROUND_COLORS) as usize],
    /// By layer; 0 where the pack lacks the texture.
    pub mask_ids: [u32; (ACP_MAX_GROUND_MASKS) as usize],
    pub type_layers: [u8; (ACP_MAX_GROUND_COLORS) as usize],
    pub type_tilings: [u8; (ACP_MAX_GROUND_COLORS) as usize],
    pub mask_corners: [u8; (ACP_MAX_GROUND_MASKS) as usize],
    pub corner_mask_count: u8,
    pub side_mask_count: u8,
    pub road_mask_count: u8,
}
zero_by_default!(acp_ground);

extern "C" {
    /// ACP_BAD_DATS if the Region has more than ACP_MAX_GROUND_MASKS masks.
    pub fn acp_get_ground(pack: *const acp_pack, ground: *mut acp_ground) -> acp_result;
}

extern "C" {
    /// Reads one layer of ACP_GROUND_COLORS or ACP_GROUND_MASKS, as acp_read_texture would read the array's
    /// `layer`. A texture of another size is stretched to fit, which allocates. A missing colour reads as plain
    /// green, and a missing mask as opaque white. ACP_BAD_ARGUMENT from the array's layer_count on.
    pub fn acp_read_ground_layer(pack: *const acp_pack, decoder: *mut acp_decoder, ground: *const acp_ground, array: u32, layer: u32, options: *const acp_read_options, out: *mut std::ffi::c_void, size: u64) -> acp_result;
}

// ---- The ground's layers ----
pub const ACP_GROUND_OVERLAYS: u32 = 5;
pub const ACP_GROUND_NO_MASK: u8 = 0xFF;
pub const ACP_GROUND_LAYER_BITS: u32 = 0x3F;
pub const ACP_GROUND_TURNS_SHIFT: u32 = 6;

/// All that a shader needs to know of a square: 16 bytes, read as one uvec4 from a buffer, a vertex attribute
/// or an RGBA32UI texel. It has a base, three overlays of other terrain, and two of road.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_ground_square {
    /// The layers of the base, overlays 0 to 2, and the road. Byte k also has overlay k's turns, on top.
    pub colors: [u8; (ACP_GROUND_OVERLAYS) as usize],
    /// of those five
    pub tilings: [u8; (ACP_GROUND_OVERLAYS) as usize],
    /// each overlay's layer, or ACP_GROUND_NO_MASK for no overlay
    pub masks: [u8; (ACP_GROUND_OVERLAYS) as usize],
    /// bit k: there is an overlay k, and the pack has its textures
    pub drawn: u8,
}
zero_by_default!(acp_ground_square);

extern "C" {
    /// Writes ACP_TERRAIN_SQUARES squares.
    pub fn acp_ground_squares(ground: *const acp_ground, landblock: *const acp_landblock, squares: *mut acp_ground_square) -> acp_result;
}

extern "C" {
    /// The blend of ground.glsl, unfiltered, for a square from acp_ground_squares. `colors` and `masks` hold level
    /// 0 of every layer, tightly packed. s runs from 0 in the west to 1, and t from 0 in the north to 1.
    pub fn acp_blend_ground(ground: *const acp_ground, colors: *const std::ffi::c_void, masks: *const std::ffi::c_void, square: *const acp_ground_square, s: f32, t: f32, color: *mut acp_rgb);
}

extern "C" {
    /// The same blend for a whole landblock, unlit, with north up: RGBA8 rows of 8 * `square_pixels` pixels, and
    /// as many rows. It reads the textures that it needs, and allocates. ACP_BAD_ARGUMENT unless `square_pixels`
    /// is from 1 to 1024; ACP_TOO_SMALL if `size` is below the picture's.
    pub fn acp_paint_ground(pack: *const acp_pack, landblock: *const acp_landblock, square_pixels: u32, out: *mut std::ffi::c_void, size: u64) -> acp_result;
}

// ---- Light ----
/// The flag of acp_terrain_normals: only the landblock's own triangles count, which shows as seams.
pub const ACP_ORIGINAL_NORMALS: u32 = 0x1;

extern "C" {
    /// Writes ACP_TERRAIN_VERTICES unit normals, in the order of acp_terrain. Along the edges they match those of
    /// the neighbouring landblocks.
    pub fn acp_terrain_normals(pack: *const acp_pack, region: *const acp_region, landblock: *const acp_landblock, flags: u32, normals: *mut acp_vector) -> acp_result;
}

extern "C" {
    /// The light at a terrain vertex. `light` is from acp_get_ground_light.
    pub fn acp_light_ground(light: *const acp_sky_light, normal: *const acp_vector, color: *mut acp_rgb);
}

// ---- Water and walking ----
pub const ACP_DRY: u8 = 0;
pub const ACP_PARTLY_WATER: u8 = 1;
pub const ACP_ALL_WATER: u8 = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_water {
    /// ACP_DRY, ACP_PARTLY_WATER or ACP_ALL_WATER
    pub squares: [u8; (ACP_TERRAIN_SQUARES) as usize],
    /// 1 for open sea, which only missiles and the camera may enter
    pub blocked: u32,
}
zero_by_default!(acp_water);

extern "C" {
    pub fn acp_get_water(landblock: *const acp_landblock, water: *mut acp_water) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_footing {
    /// as from acp_ground_height
    pub height: f32,
    /// how far below that a walker sinks, in metres
    pub water_depth: f32,
    /// of the triangle
    pub normal: acp_vector,
    /// 0 where it is too steep to stand
    pub walkable: u32,
}
zero_by_default!(acp_footing);

extern "C" {
    /// The ground at a point. ACP_BAD_ARGUMENT unless x and y are from 0 to 192.
    pub fn acp_get_footing(region: *const acp_region, landblock: *const acp_landblock, x: f32, y: f32, footing: *mut acp_footing) -> acp_result;
}

// ======== acpack/pack.h ========

// Opening a pack, and asking what it holds.

#[repr(C)]
pub struct acp_pack([u8; 0], std::marker::PhantomData<*mut u8>);

extern "C" {
    /// The release of this library, such as "1.2.0".
    pub fn acp_version() -> *const std::os::raw::c_char;
}

extern "C" {
    /// The one recipe that this library reads.
    pub fn acp_recipe() -> u32;
}

extern "C" {
    /// A few words for a result, such as "not in the pack".
    pub fn acp_result_text(result: acp_result) -> *const std::os::raw::c_char;
}

extern "C" {
    /// Maps the pack at a UTF-8 path. On failure returns NULL, and error->code is ACP_NOT_FOUND, ACP_IO_ERROR,
    /// ACP_NOT_A_PACK, ACP_OLDER_PACK, ACP_NEWER_PACK, ACP_DAMAGED or ACP_OUT_OF_MEMORY.
    pub fn acp_open(path: *const std::os::raw::c_char, error: *mut acp_error) -> *mut acp_pack;
}

extern "C" {
    /// The same on the caller's bytes, which must be aligned to 8 and stay unchanged until acp_close.
    pub fn acp_open_memory(bytes: *const std::ffi::c_void, size: u64, error: *mut acp_error) -> *mut acp_pack;
}

extern "C" {
    /// Accepts NULL. It drops the hints that still wait, and ends their thread.
    pub fn acp_close(pack: *mut acp_pack);
}

extern "C" {
    /// Checks every byte and every reference, and decodes every image.
    pub fn acp_verify(pack: *const acp_pack, error: *mut acp_error) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_info {
    /// the whole pack
    pub bytes: *const std::ffi::c_void,
    pub size: u64,
    /// equal DATs and equal ids give equal packs
    pub encoder_id: u64,
    pub format_version: u32,
    pub recipe: u32,
    pub sources: [acp_source; (ACP_DAT_COUNT) as usize],
    pub section_count: u32,
    pub problem_count: u32,
}
zero_by_default!(acp_info);

extern "C" {
    pub fn acp_get_info(pack: *const acp_pack, info: *mut acp_info);
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_section_info {
    /// "unknown" for one that a later release added
    pub name: *const std::os::raw::c_char,
    pub offset: u64,
    pub size: u64,
}
zero_by_default!(acp_section_info);

extern "C" {
    /// For reports on size. ACP_NOT_FOUND from acp_info.section_count on.
    pub fn acp_get_section(pack: *const acp_pack, index: u32, section: *mut acp_section_info) -> acp_result;
}

extern "C" {
    /// A row of the table of kinds, which lasts as long as the program. NULL from ACP_KIND_COUNT on.
    pub fn acp_get_kind(kind: acp_kind) -> *const acp_kind_info;
}

extern "C" {
    /// 0 if the release that baked the pack did not know the kind. Its count is then 0, and looking for one
    /// gives ACP_NOT_BAKED.
    pub fn acp_has_kind(pack: *const acp_pack, kind: acp_kind) -> u32;
}

extern "C" {
    /// The assets of a kind are numbered from 0 in ascending order of id.
    pub fn acp_count(pack: *const acp_pack, kind: acp_kind) -> u32;
}

extern "C" {
    pub fn acp_id_at(pack: *const acp_pack, kind: acp_kind, index: u32, id: *mut u32) -> acp_result;
}

extern "C" {
    /// All problems: those of the portal and high-res files by id, then those of the cell file by id.
    pub fn acp_get_problems(pack: *const acp_pack, problems: *mut *const acp_problem, count: *mut u32) -> acp_result;
}

extern "C" {
    /// The problem of one asset, whether or not it was left out. ACP_NOT_FOUND if it has none.
    /// A landblock has two records to ask about: 0xXXYYFFFF, its terrain, and 0xXXYYFFFE, its objects.
    pub fn acp_find_problem(pack: *const acp_pack, kind: acp_kind, id: u32, problem: *mut *const acp_problem) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_problem_text {
    /// such as "its texture 0x05FFFFFF is missing"
    pub reason: [std::os::raw::c_char; 128],
}
zero_by_default!(acp_problem_text);

extern "C" {
    pub fn acp_describe_problem(problem: *const acp_problem, text: *mut acp_problem_text);
}

// ======== acpack/particles.h ========

// Single emitters and their particles, in memory that the caller owns. acpack/effects.h runs these for
// you; they are for emitters that no script starts.
pub const ACP_BIRTH_NUMBERS: u32 = 14;

/// What is fixed at a particle's birth.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_particle {
    /// on its emitter's clock
    pub birth_time: f64,
    /// on its emitter's clock
    pub lifespan: f64,
    pub parent: acp_transform,
    pub offset: acp_vector,
    pub a: acp_vector,
    pub b: acp_vector,
    pub c: acp_vector,
    pub start_scale: f32,
    pub final_scale: f32,
    pub start_translucency: f32,
    pub final_translucency: f32,
}
zero_by_default!(acp_particle);

extern "C" {
    /// A particle born at time 0 from ACP_BIRTH_NUMBERS random numbers in 0..1. `parent` has no scale, and
    /// `origin` is the emitter's place in it.
    pub fn acp_bear_particle(settings: *const acp_particles, random: *const f32, origin: *const acp_vector, parent: *const acp_transform, particle: *mut acp_particle);
}

extern "C" {
    /// Where to draw settings->hardware_mesh_id at an age. `parent` is the parent as it is now.
    pub fn acp_place_particle(settings: *const acp_particles, particle: *const acp_particle, age: f64, parent: *const acp_transform, transform: *mut acp_transform, translucency: *mut f32);
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_running_emitter {
    /// Set by the caller.
    pub settings: *const acp_particles,
    /// `room` entries
    pub particles: *mut acp_particle,
    pub seed: u64,
    /// within its parent
    pub origin: acp_vector,
    pub room: u32,
    /// set it at any time, and it bears no more
    pub stopped: u32,
    /// Set by the calls. It has ended when it is stopped and has no particles.
    pub particle_count: u32,
    pub birth_count: u64,
    pub time: f64,
    pub last_birth_time: f64,
    pub last_birth_place: acp_vector,
}
zero_by_default!(acp_running_emitter);

extern "C" {
    /// Bears the initial particles.
    pub fn acp_start_emitter(emitter: *mut acp_running_emitter, parent: *const acp_transform);
}

extern "C" {
    /// One update, in which old particles die and at most one is born. The game makes 30 a second.
    /// A negative or NaN step counts as 0, and one over a second as 1.
    pub fn acp_update_emitter(emitter: *mut acp_running_emitter, seconds: f64, parent: *const acp_transform);
}

extern "C" {
    /// Turns a mesh that is drawn at `transform` towards the camera, as its level of detail at that distance
    /// asks, and returns that level's mode: 1 if it has no levels. Frames do this for you.
    pub fn acp_face_camera(mesh: *const acp_mesh, camera: *const acp_vector, transform: *mut acp_transform) -> u32;
}

// ======== acpack/pipelines.h ========

// The graphics pipelines that materials need, described for any graphics API.
/// Pipelines are numbered from 0, in five sets of twelve.
pub const ACP_PIPELINE_COUNT: u32 = 60;

// Bits that say what is drawn, and into what. 0 is an object in the world's own target.
/// a room; the other bits then play no part
pub const ACP_TARGET_CELL: u32 = 0x1;
/// a target with one sample, whatever the world has
pub const ACP_TARGET_ONE_SAMPLE: u32 = 0x2;
/// with the shader that receives shadows
pub const ACP_TARGET_ATMOSPHERIC: u32 = 0x4;
/// soft edges on cut-outs; of use only with several samples
pub const ACP_TARGET_ALPHA_TO_COVERAGE: u32 = 0x8;
pub const ACP_FACTOR_ZERO: u32 = 0;
pub const ACP_FACTOR_ONE: u32 = 1;
pub const ACP_FACTOR_SOURCE_ALPHA: u32 = 2;
pub const ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA: u32 = 3;

/// Every pipeline also draws triangle lists, culls clockwise faces, and tests depth with LESS.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_pipeline {
    /// such as "wb-mesh-alpha-depth-write-1x"
    pub name: *const std::os::raw::c_char,
    pub index: u32,
    /// its set: ACP_TARGET_CELL, or any of _ONE_SAMPLE and _ATMOSPHERIC
    pub target: u32,
    pub blend_enabled: u32,
    /// ACP_FACTOR_*, added, for colour and alpha alike
    pub source_factor: u32,
    /// ACP_FACTOR_*, added, for colour and alpha alike
    pub destination_factor: u32,
    pub depth_write: u32,
    pub alpha_to_coverage: u32,
}
zero_by_default!(acp_pipeline);

extern "C" {
    /// A row of the table, which lasts as long as the program. NULL from ACP_PIPELINE_COUNT on.
    pub fn acp_get_pipeline(index: u32) -> *const acp_pipeline;
}

extern "C" {
    /// The pipeline's index, from material->blend and material->state alone. `target` is ACP_TARGET_* bits.
    pub fn acp_select_pipeline(material: *const acp_material, target: u32) -> u32;
}

/// How the client makes its own pipeline objects. A handle is any 64 bits: a VkPipeline, a pointer, 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acp_pipeline_factory {
    /// Returns ACP_OK and sets *handle, or returns anything else and leaves nothing to destroy.
    pub create: Option<unsafe extern "C" fn(context: *mut std::ffi::c_void, pipeline: *const acp_pipeline, sample_count: u32, handle: *mut u64) -> acp_result>,
    pub destroy: Option<unsafe extern "C" fn(context: *mut std::ffi::c_void, handle: u64)>,
    pub context: *mut std::ffi::c_void,
    /// the world's; 0 means 1
    pub sample_count: u32,
    /// 0 leaves the two atmospheric sets out
    pub atmospheric: u32,
}
zero_by_default!(acp_pipeline_factory);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_pipeline_handles {
    /// by pipeline index; 0 for one that was left out
    pub handles: [u64; (ACP_PIPELINE_COUNT) as usize],
    /// bit i: handles[i] was created, and is not a copy of another
    pub owned: u64,
}
zero_by_default!(acp_pipeline_handles);

extern "C" {
    /// Creates every pipeline. In a world of one sample, only the "-1x" object sets are created, and the
    /// multisampled sets get the same handles. If a creation fails, all that were made are destroyed,
    /// `pipelines` is zeroed, and the result is ACP_CALLBACK_FAILED with the pipeline's name in `error`.
    pub fn acp_create_pipelines(factory: *const acp_pipeline_factory, pipelines: *mut acp_pipeline_handles, error: *mut acp_error) -> acp_result;
}

extern "C" {
    /// Destroys each pipeline once, newest first, and zeroes `pipelines`, so a second call does nothing.
    pub fn acp_destroy_pipelines(factory: *const acp_pipeline_factory, pipelines: *mut acp_pipeline_handles);
}

// ======== acpack/queries.h ========

// Questions about the world that every client asks. Nothing here allocates.
// Points are relative to the landblock's south-west corner.

// ---- Terrain. A landblock that has none gives ACP_NOT_FOUND. ----
pub const ACP_SQUARE_METRES: u32 = 24;
pub const ACP_LANDBLOCK_METRES: u32 = 192;
pub const ACP_TERRAIN_INDICES: u32 = 384;

extern "C" {
    /// Writes ACP_TERRAIN_VERTICES heights in metres, in the order of acp_terrain.
    pub fn acp_terrain_heights(region: *const acp_region, landblock: *const acp_landblock, heights: *mut f32) -> acp_result;
}

extern "C" {
    /// Bit 8x + y is set if square (x, y) is cut from south-west to north-east. Only the id decides it.
    pub fn acp_terrain_diagonals(landblock_id: u32) -> u64;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_terrain_mesh {
    /// In the order of acp_terrain. UVs count squares. Normals are smoothed within the landblock.
    pub vertices: [acp_vertex; (ACP_TERRAIN_VERTICES) as usize],
    /// Square (x, y) has triangles 2(8x + y) and the next, counter-clockwise from above.
    pub indices: [u16; (ACP_TERRAIN_INDICES) as usize],
}
zero_by_default!(acp_terrain_mesh);

extern "C" {
    pub fn acp_terrain_triangles(region: *const acp_region, landblock: *const acp_landblock, mesh: *mut acp_terrain_mesh) -> acp_result;
}

extern "C" {
    /// The height of those triangles at a point. ACP_BAD_ARGUMENT unless x and y are from 0 to 192.
    pub fn acp_ground_height(region: *const acp_region, landblock: *const acp_landblock, x: f32, y: f32, height: *mut f32) -> acp_result;
}

// ---- Cells ----

extern "C" {
    /// Sets `*inside` to 1 if the point is in the cell, or no more than 0.0002 outside it, else to 0.
    pub fn acp_cell_contains(pack: *const acp_pack, cell_id: u32, point: *const acp_vector, inside: *mut u32) -> acp_result;
}

extern "C" {
    /// The landblock's first cell that contains the point. ACP_NOT_FOUND if none does.
    pub fn acp_find_containing_cell(pack: *const acp_pack, landblock: *const acp_landblock, point: *const acp_vector, cell: *mut acp_cell) -> acp_result;
}

// ---- Streaming ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_texture_need {
    pub id: u32,
    pub index: u32,
    /// 0 or ACP_READ_CLIP_MAP; a texture needed both ways is listed twice
    pub read_flags: u32,
}
zero_by_default!(acp_texture_need);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_needs {
    /// Set by the caller. An array may be NULL if its capacity is 0.
    /// ascending
    pub mesh_ids: *mut u32,
    /// ascending
    pub textures: *mut acp_texture_need,
    /// one cell for each distinct acp_cell.shape_index
    pub cell_ids: *mut u32,
    pub mesh_capacity: u32,
    pub texture_capacity: u32,
    pub cell_capacity: u32,
    /// Set by acp_landblock_needs. With ACP_TOO_SMALL, these are the capacities needed.
    pub mesh_count: u32,
    /// Set by acp_landblock_needs. With ACP_TOO_SMALL, these are the capacities needed.
    pub texture_count: u32,
    /// Set by acp_landblock_needs. With ACP_TOO_SMALL, these are the capacities needed.
    pub cell_count: u32,
}
zero_by_default!(acp_needs);

extern "C" {
    /// Lists, once each, all that drawing the landblock can use from any distance: the meshes of its objects,
    /// buildings and cells' objects, with setups' parts and every level of detail; its rooms; and the textures
    /// of both. What the pack lacks is not listed, nor are the Region's terrain and detail textures.
    pub fn acp_landblock_needs(pack: *const acp_pack, landblock: *const acp_landblock, needs: *mut acp_needs) -> acp_result;
}

extern "C" {
    /// The same for what an ACP_INSTANCE_LANDBLOCK with these acp_instance.flags draws. With ACP_WITH_SCENERY it
    /// also lists the scenery's meshes and textures.
    pub fn acp_list_needs(pack: *const acp_pack, landblock: *const acp_landblock, flags: u32, needs: *mut acp_needs) -> acp_result;
}

extern "C" {
    /// Hints that start reads from the disk and do not wait for them, however slow or busy it is. The first is for
    /// the landblock's own records, and the second for the geometry, collision and texels of needs that were
    /// listed in full; their arrays may be reused at once. A thread of the pack's own does the work. So a hint
    /// reports no damage, and ACP_NOT_FOUND only for a landblock that is known to be absent without a read.
    pub fn acp_prefetch_landblock(pack: *const acp_pack, id: u32) -> acp_result;
}

extern "C" {
    pub fn acp_prefetch_needs(pack: *const acp_pack, needs: *const acp_needs) -> acp_result;
}

// ======== acpack/scene_assets.h ========

// Views of what scenery grows from. Each call gives ACP_NOT_BAKED for a pack from before it was baked.

/// The objects that may grow around one terrain vertex.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_scene {
    pub id: u32,
    pub object_count: u32,
    pub objects: *const acp_scene_object,
}
zero_by_default!(acp_scene);

extern "C" {
    pub fn acp_find_scene(pack: *const acp_pack, id: u32, scene: *mut acp_scene) -> acp_result;
}

/// The way from a terrain word to its objects, with no lookup by id. Every range has been checked.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_scene_tables {
    pub terrain_type_count: u32,
    pub slot_count: u32,
    pub scene_type_count: u32,
    pub choice_count: u32,
    pub source_count: u32,
    pub sphere_count: u32,
    pub terrain_types: *const acp_terrain_slots,
    /// each an index into scene_types, or ACP_NO_INDEX
    pub slots: *const u32,
    pub scene_types: *const acp_scene_type,
    pub choices: *const acp_scene_choice,
    /// each Scene's objects, in stored order
    pub sources: *const acp_scenery_source,
    /// one for each source: its frequency, or 0 if it is the server's
    pub frequencies: *const f32,
    pub spheres: *const acp_sphere,
}
zero_by_default!(acp_scene_tables);

extern "C" {
    pub fn acp_get_scene_tables(pack: *const acp_pack, tables: *mut acp_scene_tables) -> acp_result;
}

// ======== acpack/shading.h ========

// The fragment formula in C, to test a renderer against. acpack/fragment.glsl is the same for shaders.

/// The push constants of a run of draws.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_constants {
    /// an acp_texture.index when the run is armed, else ACP_NO_INDEX
    pub detail_texture: u32,
    /// 0 unless armed
    pub detail_tiling: f32,
    /// 0, 100/255 or 200/255
    pub alpha_reference: f32,
    pub no_fog: u32,
}
zero_by_default!(acp_constants);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_rgb {
    pub r: f32,
    pub g: f32,
    pub b: f32,
}
zero_by_default!(acp_rgb);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_rgba {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}
zero_by_default!(acp_rgba);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_fog {
    pub color: acp_rgb,
    /// metres from the camera
    pub start: f32,
    /// metres from the camera
    pub end: f32,
}
zero_by_default!(acp_fog);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_fragment {
    /// the texel, or the material's colour with alpha 1
    pub base: acp_rgba,
    /// the detail texel at uv * detail_tiling; read only when armed
    pub detail: acp_rgba,
    /// a channel above 1 counts as 1
    pub light: acp_rgb,
    /// acp_draw_data.opacity
    pub opacity: f32,
    /// from the camera
    pub distance: f32,
}
zero_by_default!(acp_fragment);

extern "C" {
    /// Sets `color` to what the fragment shader writes. Returns 0 if the alpha test discards it, else 1.
    pub fn acp_shade(fragment: *const acp_fragment, constants: *const acp_constants, fog: *const acp_fog, color: *mut acp_rgba) -> u32;
}

extern "C" {
    /// Blends `source` into `destination` as the pipeline does in a target whose channels run from 0 to 1.
    pub fn acp_blend(pipeline: *const acp_pipeline, source: *const acp_rgba, destination: *mut acp_rgba);
}

// ======== acpack/sky.h ========

// The time of day, the light, the sky's objects and the body that casts shadows. Nothing here allocates.
// Calls that take an acp_sky_time give ACP_BAD_ARGUMENT if its day group or its time is out of range.

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_sky_time {
    /// below acp_region.day_group_count
    pub day_group: u32,
    /// the fraction of the day: at least 0, and below 1
    pub time: f32,
}
zero_by_default!(acp_sky_time);

extern "C" {
    /// ACP_NOT_FOUND if the Region has no day groups or no usable calendar. ACP_BAD_ARGUMENT if the clock is
    /// not finite.
    pub fn acp_get_sky_time(region: *const acp_region, server_seconds: f64, when: *mut acp_sky_time) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_sky_light {
    /// towards the light
    pub direction: acp_vector,
    /// may be above 1
    pub color: acp_rgb,
    pub ambient: acp_rgb,
    pub fog: acp_fog,
}
zero_by_default!(acp_sky_light);

extern "C" {
    /// ACP_NOT_FOUND if the day group has no keyframes.
    pub fn acp_get_sky_light(region: *const acp_region, when: *const acp_sky_time, light: *mut acp_sky_light) -> acp_result;
}

extern "C" {
    /// The same as the game lights objects and rooms with it: the ambient brightness is never below 0.2.
    pub fn acp_get_object_light(region: *const acp_region, when: *const acp_sky_time, light: *mut acp_sky_light) -> acp_result;
}

extern "C" {
    /// The same for the terrain, which has that floor too, but no share of the directional light in its ambient.
    pub fn acp_get_ground_light(region: *const acp_region, when: *const acp_sky_time, light: *mut acp_sky_light) -> acp_result;
}

// Bits of acp_sky_body.properties. Weather is never drawn over rooms.
pub const ACP_SKY_AFTER_SCENE: u32 = 0x1;
pub const ACP_SKY_WEATHER: u32 = 0x4;
pub const ACP_SKY_AT_CAMERA_HEIGHT: u32 = 0x8;

/// A sky object at one moment, with its replacement applied.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_sky_body {
    pub visible: u32,
    /// the mesh or setup to draw
    pub model_id: u32,
    pub properties: u32,
    /// a rotation; acp_place_sky_body adds the position
    pub transform: acp_transform,
    /// a unit vector to its sort centre, or zero if there is none
    pub direction: acp_vector,
    /// from 0 to 1
    pub opacity: f32,
    /// above 0, they replace the material's
    pub luminosity: f32,
    /// above 0, they replace the material's
    pub diffuse: f32,
    /// to add to its UVs; whole turns are taken off
    pub u_offset: f32,
    /// to add to its UVs; whole turns are taken off
    pub v_offset: f32,
}
zero_by_default!(acp_sky_body);

extern "C" {
    /// Object `index` of the day group, in drawing order, scrolled for `seconds` on any steady clock.
    /// ACP_NOT_FOUND from the group's object_count on.
    pub fn acp_get_sky_body(region: *const acp_region, when: *const acp_sky_time, index: u32, seconds: f64, body: *mut acp_sky_body) -> acp_result;
}

extern "C" {
    /// The body's transform in the world: around the camera, except that weather stands at a fixed height unless
    /// it has ACP_SKY_AT_CAMERA_HEIGHT.
    pub fn acp_place_sky_body(body: *const acp_sky_body, camera: *const acp_vector, transform: *mut acp_transform);
}

extern "C" {
    /// A material of the body's model as the sky draws it: with the body's opacity, luminosity and diffuse,
    /// ACP_BLEND_ALPHA_ADDITIVE or ACP_BLEND_STRAIGHT_ALPHA, and no alpha test, fog or depth write.
    /// The sky's pipelines are the client's own, because they neither test depth nor cull.
    pub fn acp_sky_material(body: *const acp_sky_body, material: *const acp_material, changed: *mut acp_material);
}

// acp_shadow.source, in order of priority.
pub const ACP_SHADOW_NONE: u32 = 0;
pub const ACP_SHADOW_SUN: u32 = 1;
pub const ACP_SHADOW_DOMINANT_MOON: u32 = 2;
pub const ACP_SHADOW_SECONDARY_MOON: u32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_shadow {
    pub source: u32,
    /// what the body is drawn with; 0 with no source
    pub mesh_id: u32,
    /// towards the body; straight up with no source
    pub direction: acp_vector,
    /// from 0 to 1; the light's, so it is there with no source too
    pub energy: f32,
}
zero_by_default!(acp_shadow);

extern "C" {
    /// For clients that add shadows, which the original has not. ACP_NOT_FOUND as for acp_get_sky_light.
    pub fn acp_get_shadow(region: *const acp_region, when: *const acp_sky_time, shadow: *mut acp_shadow) -> acp_result;
}

// ======== acpack/textures.h ========

// Textures and palettes. Texels are the one thing that is decoded rather than mapped.

/// A SurfaceTexture.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_texture {
    pub id: u32,
    pub index: u32,
    /// the RenderSurface that it came from
    pub image_id: u32,
    /// 0 unless it is paletted
    pub palette_id: u32,
    pub width: u32,
    pub height: u32,
    /// ACP_FORMAT_*, as delivered
    pub format: u32,
    /// of the whole chain
    pub level_count: u32,
}
zero_by_default!(acp_texture);

extern "C" {
    pub fn acp_find_texture(pack: *const acp_pack, id: u32, texture: *mut acp_texture) -> acp_result;
}

extern "C" {
    /// A hash of the image that the texture came from, without its palette. It does not depend on the pack, so it
    /// tells which textures a patch has changed without decoding any.
    pub fn acp_get_texture_hash(pack: *const acp_pack, id: u32, hash: *mut u64) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_palette {
    pub colors: *const u32,
    pub id: u32,
    pub color_count: u32,
}
zero_by_default!(acp_palette);

extern "C" {
    pub fn acp_find_palette(pack: *const acp_pack, id: u32, palette: *mut acp_palette) -> acp_result;
}

// Bits of acp_read_options.flags.
/// the whole mip chain, not level 0 alone
pub const ACP_READ_ALL_LEVELS: u32 = 0x1;
/// for materials with ACP_STATE_CLIP_TEXELS; only paletted textures differ
pub const ACP_READ_CLIP_MAP: u32 = 0x2;
/// RGBA8 even for a BC texture. WebGPU and Direct3D 12 need it when a side is not a multiple of 4.
pub const ACP_READ_AS_RGBA8: u32 = 0x4;

/// Colours to copy from another palette, as the game sends them: in units of 8, length 0 meaning all.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_palette_range {
    pub palette_id: u32,
    pub offset: u8,
    pub length: u8,
    pub reserved: [u8; 2],
}
zero_by_default!(acp_palette_range);

/// Zeroed, or a NULL pointer, reads level 0 tightly packed.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_read_options {
    pub flags: u32,
    /// bytes between level 0's rows (of blocks, for BC); 0 to have it worked out
    pub row_pitch: u32,
    /// every pitch that is worked out is a multiple of this; 256 for Direct3D 12
    pub row_alignment: u32,
    /// every level starts on a multiple of this; 512 for Direct3D 12
    pub level_alignment: u32,
    /// applied in order; ignored unless the texture is paletted
    pub overrides: *const acp_palette_range,
    pub override_count: u32,
}
zero_by_default!(acp_read_options);
pub const ACP_MAX_LEVELS: u32 = 16;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_level {
    pub offset: u64,
    pub width: u32,
    pub height: u32,
    pub row_pitch: u32,
    pub row_count: u32,
}
zero_by_default!(acp_level);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_texture_layout {
    pub size: u64,
    pub level_count: u32,
    pub levels: [acp_level; (ACP_MAX_LEVELS) as usize],
}
zero_by_default!(acp_texture_layout);

extern "C" {
    /// Where a read with these options puts each level, and how large its buffer must be.
    /// ACP_BAD_ARGUMENT for an unknown flag, or a row pitch that is shorter than a row.
    pub fn acp_get_texture_layout(texture: *const acp_texture, options: *const acp_read_options, layout: *mut acp_texture_layout) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_extent {
    pub width: u32,
    pub height: u32,
}
zero_by_default!(acp_extent);

/// What a copy to the GPU needs to know, beside the layout.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_texture_copy {
    /// ACP_FORMAT_*, as these options deliver it
    pub format: u32,
    /// Each level's size in whole blocks, which WebGPU and Direct3D 12 ask for: a 2 x 1 level of a BC texture
    /// is copied as 4 x 4. Vulkan and OpenGL take the size in acp_level. Zero past the levels that are read.
    pub extents: [acp_extent; (ACP_MAX_LEVELS) as usize],
}
zero_by_default!(acp_texture_copy);

extern "C" {
    /// Fails as acp_get_texture_layout does.
    pub fn acp_get_texture_copy(texture: *const acp_texture, options: *const acp_read_options, copy: *mut acp_texture_copy) -> acp_result;
}

/// Working memory for texture reads. One thread uses it at a time, with any pack.
#[repr(C)]
pub struct acp_decoder([u8; 0], std::marker::PhantomData<*mut u8>);

extern "C" {
    /// NULL when out of memory
    pub fn acp_create_decoder() -> *mut acp_decoder;
}

extern "C" {
    pub fn acp_destroy_decoder(decoder: *mut acp_decoder);
}

extern "C" {
    /// Decodes a texture into `out`, which is only written, never read, so it may be write-combined
    /// staging memory. Bytes between rows and levels are left alone. With a NULL decoder, the call makes
    /// and destroys one; with one of yours it allocates nothing. ACP_TOO_SMALL if `size` is below the layout's.
    /// An override whose palette is absent fails the read as acp_find_palette would. After ACP_DAMAGED, part of
    /// `out` may have been written.
    pub fn acp_read_texture(pack: *const acp_pack, decoder: *mut acp_decoder, id: u32, options: *const acp_read_options, out: *mut std::ffi::c_void, size: u64) -> acp_result;
}

// ======== acpack/world.h ========

// Cells, landblocks and the Region. Positions are relative to the landblock's south-west corner.

// ---- Cells ----

// Bits of acp_cell.flags.
pub const ACP_CELL_SEEN_OUTSIDE: u32 = 0x1;
pub const ACP_CELL_RESTRICTED: u32 = 0x8;

/// A compressed set of cell numbers. Read it with acp_cell_sees and acp_list_visible.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_visible_set {
    pub words: *const u32,
    pub first: u16,
    pub last: u16,
    pub count: u32,
}
zero_by_default!(acp_visible_set);

/// An EnvCell. Its id is 0xXXYYnnnn, where nnnn is its number in the landblock.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_cell {
    pub id: u32,
    pub flags: u32,
    pub restriction_id: u32,
    /// cells with the same one draw and collide alike
    pub shape_index: u32,
    pub frame: *const acp_frame,
    /// of the room, before the frame applies
    pub bounds: *const acp_bounds,
    pub draws: *const acp_draw,
    pub portals: *const acp_cell_portal,
    pub placed: *const acp_placed,
    pub draw_count: u32,
    pub portal_count: u32,
    pub placed_count: u32,
    pub geometry: acp_geometry,
    pub visible: acp_visible_set,
}
zero_by_default!(acp_cell);

extern "C" {
    pub fn acp_find_cell(pack: *const acp_pack, id: u32, cell: *mut acp_cell) -> acp_result;
}

extern "C" {
    /// The room's collision, before the cell's frame applies.
    pub fn acp_find_cell_collision(pack: *const acp_pack, id: u32, collision: *mut acp_collision) -> acp_result;
}

extern "C" {
    /// 1 if the cell with this number is in the cell's visible set, else 0.
    pub fn acp_cell_sees(cell: *const acp_cell, number: u16) -> u32;
}

extern "C" {
    /// Writes cell->visible.count cell numbers, ascending. Some may name cells that do not exist.
    pub fn acp_list_visible(cell: *const acp_cell, numbers: *mut u16);
}

// ---- Landblocks ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_landblock {
    /// 0xXXYYFFFF
    pub id: u32,
    /// its cells' indices for acp_id_at
    pub first_cell: u32,
    /// its cells' indices for acp_id_at
    pub cell_count: u32,
    /// of the terrain, objects, buildings, cells and the cells' objects
    pub bounds: acp_bounds,
    /// NULL when the DATs had none, or a damaged one
    pub terrain: *const acp_terrain,
    pub placed: *const acp_placed,
    pub buildings: *const acp_building,
    pub building_portals: *const acp_building_portal,
    pub building_cells: *const u16,
    pub restrictions: *const acp_restriction,
    pub placed_count: u32,
    pub building_count: u32,
    pub building_portal_count: u32,
    pub building_cell_count: u32,
    pub restriction_count: u32,
}
zero_by_default!(acp_landblock);

extern "C" {
    /// The low 16 bits of the id are ignored, so a cell's id finds its landblock.
    pub fn acp_find_landblock(pack: *const acp_pack, id: u32, landblock: *mut acp_landblock) -> acp_result;
}

extern "C" {
    /// A landblock's cells in ascending order of id. ACP_NOT_FOUND from landblock->cell_count on.
    pub fn acp_cell_at(pack: *const acp_pack, landblock: *const acp_landblock, index: u32, cell: *mut acp_cell) -> acp_result;
}

// ---- The Region ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acp_region {
    /// ACP_HEIGHT_STEPS, in metres
    pub land_heights: *const f32,
    pub calendar: *const acp_calendar,
    pub building_detail: acp_detail,
    pub cell_detail: acp_detail,
    pub day_groups: *const acp_day_group,
    /// the day groups' names: Windows-1252, with no terminators
    pub letters: *const std::os::raw::c_char,
    pub sky_objects: *const acp_sky_object,
    pub keyframes: *const acp_sky_keyframe,
    pub replacements: *const acp_sky_replacement,
    /// by terrain type
    pub terrain_colors: *const u32,
    pub terrain_textures: *const acp_terrain_texture,
    pub corner_masks: *const acp_blend_mask,
    pub side_masks: *const acp_blend_mask,
    pub road_masks: *const acp_blend_mask,
    pub day_group_count: u32,
    pub letter_count: u32,
    pub sky_object_count: u32,
    pub keyframe_count: u32,
    pub replacement_count: u32,
    pub terrain_color_count: u32,
    pub terrain_texture_count: u32,
    pub corner_mask_count: u32,
    pub side_mask_count: u32,
    pub road_mask_count: u32,
}
zero_by_default!(acp_region);

extern "C" {
    pub fn acp_get_region(pack: *const acp_pack, region: *mut acp_region) -> acp_result;
}

// ======== acbake.h ========

// libacbake: turns Asheron's Call's DAT files into a pack.
//
// Paths are UTF-8. Calls block, use their own threads, and never print or exit. Callbacks run on the
// calling thread. Zero an options struct before filling it: zero is the default of every field.

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_progress {
    /// such as "textures"
    pub phase: *const std::os::raw::c_char,
    /// work of the whole call, not of the phase, in no fixed unit
    pub completed: u64,
    /// work of the whole call, not of the phase, in no fixed unit
    pub total: u64,
    pub left_out_count: u32,
}
zero_by_default!(acb_progress);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acb_observer {
    /// Called often. Return non-zero to cancel: the call then gives ACP_CANCELLED and changes nothing.
    pub on_progress: Option<unsafe extern "C" fn(user: *mut std::ffi::c_void, progress: *const acb_progress) -> i32>,
    /// Called once for each problem, in order, when all content has been read.
    pub on_problem: Option<unsafe extern "C" fn(user: *mut std::ffi::c_void, problem: *const acp_problem)>,
    pub user: *mut std::ffi::c_void,
}
zero_by_default!(acb_observer);

// ---- Finding the game ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_path {
    pub text: [std::os::raw::c_char; 4096],
}
zero_by_default!(acb_path);

#[cfg(feature = "baker")]
extern "C" {
    /// Gives the first directory that holds a client_portal.dat: the game's usual places, then the same under
    /// a Wine prefix. If $ACBAKE_DAT_DIR is set, only that is tried. Otherwise ACP_NOT_FOUND. No other call
    /// searches. Use it for a first bake only, or a pack made from a custom server's DATs could turn back into
    /// retail.
    pub fn acb_find_dat_directory(directory: *mut acb_path, error: *mut acp_error) -> acp_result;
}

// ---- Baking ----

// Bits of acb_bake_options.flags.
/// fail with ACP_HAS_PROBLEMS if any record has a problem
pub const ACB_BAKE_STRICT: u32 = 0x1;
/// replace a file that is not a pack, or a pack of a newer recipe; never a DAT
pub const ACB_BAKE_FORCE: u32 = 0x2;
/// leave client_highres.dat aside, in later updates too
pub const ACB_BAKE_NO_HIGHRES: u32 = 0x4;
pub const ACB_MAX_THREADS: u32 = 256;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acb_bake_options {
    pub dat_directory: *const std::os::raw::c_char,
    pub output_path: *const std::os::raw::c_char,
    /// 0 for all cores; the pack's bytes do not depend on it
    pub thread_count: u32,
    pub flags: u32,
    pub observer: acb_observer,
}
zero_by_default!(acb_bake_options);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_report {
    pub output_size: u64,
    pub problem_count: u32,
    pub left_out_count: u32,
    pub encoded_image_count: u32,
    pub reused_image_count: u32,
}
zero_by_default!(acb_report);

#[cfg(feature = "baker")]
extern "C" {
    /// Writes the pack beside the output, syncs it and renames it. `report` may be NULL.
    pub fn acb_bake(options: *const acb_bake_options, report: *mut acb_report, error: *mut acp_error) -> acp_result;
}

/// Which images a pack's textures were made from.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_art {
    /// textures whose best image was not there, so that a lesser one stands in
    pub low_res_count: u32,
    /// non-zero if that was asked for, with ACB_BAKE_NO_HIGHRES or
    /// ACB_UPDATE_NO_HIGHRES
    pub declines_highres: u32,
    /// non-zero if a client_highres.dat was read, though it may have been a stub
    pub had_highres_file: u32,
}
zero_by_default!(acb_art);

#[cfg(feature = "baker")]
extern "C" {
    /// For after a bake or an update; it reads next to nothing. ACP_NOT_BAKED for a pack of release 0.1.
    pub fn acb_get_art(pack_path: *const std::os::raw::c_char, art: *mut acb_art, error: *mut acp_error) -> acp_result;
}

// ---- Scanning ----

/// One total, such as the number of GfxObjs or of their vertices.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_scan_total {
    pub name: *const std::os::raw::c_char,
    pub found: u64,
    /// the same total in the end-of-retail files; 0 when it is not known
    pub retail: u64,
}
zero_by_default!(acb_scan_total);
pub const ACB_MAX_SCAN_TOTALS: u32 = 48;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_scan_report {
    /// 0 for an absent file
    pub iterations: [i32; (ACP_DAT_COUNT) as usize],
    pub has_retail_iterations: u32,
    /// records that do not parse
    pub damaged_count: u32,
    /// records that parse but have bytes left over
    pub surplus_count: u32,
    pub total_count: u32,
    pub totals: [acb_scan_total; (ACB_MAX_SCAN_TOTALS) as usize],
}
zero_by_default!(acb_scan_report);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acb_scan_options {
    pub dat_directory: *const std::os::raw::c_char,
    pub thread_count: u32,
    /// on_problem gets the damaged records, and those with ACP_CAUSE_SURPLUS_BYTES
    pub observer: acb_observer,
}
zero_by_default!(acb_scan_options);

#[cfg(feature = "baker")]
extern "C" {
    /// Parses every record of a known type and writes nothing. ACP_OK means that the scan ran: the parsers
    /// are confirmed when damaged_count and surplus_count are both 0.
    pub fn acb_scan(options: *const acb_scan_options, report: *mut acb_scan_report, error: *mut acp_error) -> acp_result;
}

// ======== acrecords.h ========

// libacbake: the DATs' records as they are, for what gains nothing from baking, such as icons, sounds and
// game tables. Nothing here needs a pack.

// Here an ACP_DAT_* may also be client_local_English.dat, which holds text and layouts. No bake reads it.
pub const ACB_DAT_LANGUAGE: u32 = 3;
pub const ACB_DAT_COUNT: u32 = 4;

/// The open DAT files of one directory. One thread uses it at a time.
#[repr(C)]
pub struct acb_dats([u8; 0], std::marker::PhantomData<*mut u8>);

#[cfg(feature = "baker")]
extern "C" {
    /// Reads the files' directories. `directory` is UTF-8. On failure returns NULL.
    pub fn acb_open_dats(directory: *const std::os::raw::c_char, error: *mut acp_error) -> *mut acb_dats;
}

#[cfg(feature = "baker")]
extern "C" {
    /// Accepts NULL.
    pub fn acb_close_dats(dats: *mut acb_dats);
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_record_info {
    pub id: u32,
    /// ACP_DAT_*
    pub dat: u32,
    /// in bytes, before it is inflated
    pub stored_size: u32,
    /// 1 or 0
    pub compressed: u32,
}
zero_by_default!(acb_record_info);

#[cfg(feature = "baker")]
extern "C" {
    /// The records of one ACP_DAT_* are numbered from 0 in ascending order of id. An absent file has none.
    /// ACP_NOT_FOUND from the count on.
    pub fn acb_count_records(dats: *const acb_dats, dat: u32) -> u32;
}

#[cfg(feature = "baker")]
extern "C" {
    pub fn acb_record_at(dats: *const acb_dats, dat: u32, index: u32, info: *mut acb_record_info) -> acp_result;
}
/// In place of an ACP_DAT_*: look as a bake does. An image comes from the high-res file if that has it, and
/// any other record from the portal file if that has it. Then come the language file, and last the cell file,
/// whose ids overlap the others'.
pub const ACB_ANY_DAT: u32 = 0xFF;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_record {
    /// the whole record, inflated; valid until the next read or acb_close_dats
    pub bytes: *const u8,
    pub size: u32,
    /// ACP_DAT_*: where it was found
    pub dat: u32,
}
zero_by_default!(acb_record);

#[cfg(feature = "baker")]
extern "C" {
    /// ACP_NOT_FOUND if there is no such record. ACP_BAD_DATS if it is damaged or larger than 65 MiB, or if the
    /// files have changed since they were opened.
    pub fn acb_read_record(dats: *mut acb_dats, dat: u32, id: u32, record: *mut acb_record, error: *mut acp_error) -> acp_result;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_image {
    /// width x height of R, G, B, A, top row first; valid until the next read or acb_close_dats
    pub pixels: *const u8,
    pub width: u32,
    pub height: u32,
    /// of the image, and the ACP_DAT_* where it was found
    pub id: u32,
    /// of the image, and the ACP_DAT_* where it was found
    pub dat: u32,
}
zero_by_default!(acb_image);

#[cfg(feature = "baker")]
extern "C" {
    /// Decodes an image (0x06 or 0x07) of any pixel format, as acp_read_texture would with ACP_READ_AS_RGBA8. For
    /// a texture (0x05) it decodes the first of its images that `dat` has. ACP_BAD_ARGUMENT for any other id, and
    /// otherwise it fails as acb_read_record does.
    pub fn acb_read_image(dats: *mut acb_dats, dat: u32, id: u32, image: *mut acb_image, error: *mut acp_error) -> acp_result;
}

// ======== acmigrate.h ========

// Keeps a pack current. Part of libacbake, and the rules at the top of acbake.h hold here too.
//
// A launcher calls acb_update at every start. One that wants to ask the player first calls
// acb_plan_update, shows the plan's reason, and then calls acb_apply_plan.
//
// However a call ends, a kill included, the old pack is whole or the new one is. The new one has the
// same bytes as a fresh bake with the same encoder id.

// Bits of acb_update_options.flags.
/// trust no stamp: hash the DATs, and check the pack as acp_verify does
pub const ACB_UPDATE_VERIFY: u32 = 0x1;
/// go on though damaged records cost assets that the pack has
pub const ACB_UPDATE_ACCEPT_LOSS: u32 = 0x2;
/// With neither of these two, the pack's own choice holds.
/// leave client_highres.dat aside from now on
pub const ACB_UPDATE_NO_HIGHRES: u32 = 0x4;
/// use it again
pub const ACB_UPDATE_HIGHRES: u32 = 0x8;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct acb_update_options {
    pub pack_path: *const std::os::raw::c_char,
    /// NULL to judge and migrate the pack alone: DATs are never searched for
    pub dat_directory: *const std::os::raw::c_char,
    /// NULL to replace the pack; otherwise a current pack is always written here
    pub output_path: *const std::os::raw::c_char,
    /// 0 for all cores
    pub thread_count: u32,
    pub flags: u32,
    pub observer: acb_observer,
}
zero_by_default!(acb_update_options);

pub type acb_action = u32;
/// the pack is current, or as near as it can get without DATs
pub const ACB_ACTION_NONE: acb_action = 0;
/// there is no pack, or no steps lead on from its recipe
pub const ACB_ACTION_BAKE: acb_action = 1;
/// it has an older recipe
pub const ACB_ACTION_MIGRATE: acb_action = 2;
/// the DATs have changed, or it lacks what this release bakes
pub const ACB_ACTION_REFRESH: acb_action = 3;
/// it is damaged
pub const ACB_ACTION_REPAIR: acb_action = 4;

#[cfg(feature = "baker")]
extern "C" {
    /// "none", "bake", "migrate", "refresh" or "repair".
    pub fn acb_action_name(action: acb_action) -> *const std::os::raw::c_char;
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_plan {
    pub action: acb_action,
    /// non-zero if applying it takes a dat_directory
    pub needs_dats: u32,
    /// 0 when there is no pack, or its header is damaged
    pub pack_recipe: u32,
    /// bit ACP_DAT_* is set for each file that changed, appeared or went
    pub changed_dats: u32,
    /// one sentence for the player
    pub reason: [std::os::raw::c_char; 1024],
    /// private: saves acb_apply_plan from reading unchanged files again
    pub evidence: [u64; 32],
}
zero_by_default!(acb_plan);

#[cfg(feature = "baker")]
extern "C" {
    /// Says what an update would do. It never changes the pack, but may write the disposable PACK.stamp, and
    /// is instant while that matches the files. ACP_NOT_A_PACK and ACP_NEWER_PACK mean a file that only
    /// acb_bake with ACB_BAKE_FORCE will replace.
    pub fn acb_plan_update(options: *const acb_update_options, plan: *mut acb_plan, error: *mut acp_error) -> acp_result;
}

#[cfg(feature = "baker")]
extern "C" {
    /// Carries out a plan made with the same options. If the files have changed since, it does what they need
    /// now, and `plan` is revised to say so. Gives ACP_NEEDS_DATS if the work needs a dat_directory and there
    /// is none, and ACP_HAS_PROBLEMS if damaged DATs would cost assets that the pack has. It waits for another run
    /// on the same output, and gives ACP_BUSY if that run has stalled or if, on Windows, a client has the pack
    /// open. `report` may be NULL; it is filled for ACB_ACTION_NONE too.
    pub fn acb_apply_plan(options: *const acb_update_options, plan: *mut acb_plan, report: *mut acb_report, error: *mut acp_error) -> acp_result;
}

#[cfg(feature = "baker")]
extern "C" {
    /// Plans and applies. `plan` gets what was done. It and `report` may be NULL.
    pub fn acb_update(options: *const acb_update_options, plan: *mut acb_plan, report: *mut acb_report, error: *mut acp_error) -> acp_result;
}

// ---- The catalogue of recipe steps ----

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct acb_step {
    /// such as "materials gain opacity"
    pub change: *const std::os::raw::c_char,
    pub needs_dats: u32,
}
zero_by_default!(acb_step);

#[cfg(feature = "baker")]
extern "C" {
    /// The step from `recipe` to `recipe + 1`, or ACP_NOT_FOUND. A migration runs each step from the plan's
    /// pack_recipe up to acp_recipe().
    pub fn acb_find_step(recipe: u32, step: *mut acb_step) -> acp_result;
}
