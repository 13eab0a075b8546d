//! The records that are plain numbers. They are C's own structs, so nothing is copied to read them.

use crate::ffi::output;
use crate::sys;

pub use crate::sys::{
    acp_blend_mask as BlendMask, acp_bounds as Bounds, acp_building as Building,
    acp_building_portal as BuildingPortal, acp_calendar as Calendar, acp_cell_node as CellNode,
    acp_cell_portal as CellPortal, acp_clip as Clip, acp_clothing_body as ClothingBody,
    acp_clothing_part as ClothingPart, acp_clothing_swap as ClothingSwap,
    acp_clothing_template as ClothingTemplate, acp_constants as Constants, acp_cylinder as Cylinder,
    acp_day_group as DayGroup, acp_detail as Detail, acp_draw as Draw, acp_draw_command as DrawCommand,
    acp_draw_data as DrawData, acp_dye as Dye, acp_dye_range as DyeRange, acp_emitter as Emitter,
    acp_extent as Extent, acp_fog as Fog, acp_footing as Footing, acp_frame as Placement,
    acp_frame_instance as FrameInstance, acp_frame_pass as FramePass, acp_frame_run as FrameRun,
    acp_frame_uniforms as FrameUniforms, acp_geometry_base as GeometryBase, acp_ground_array as GroundArray,
    acp_ground_patch as GroundPatch, acp_ground_square as GroundSquare, acp_hook_attack as HookAttack,
    acp_hook_ramp as HookRamp, acp_hook_scroll as HookScroll, acp_hook_sound as HookSound,
    acp_level as Level, acp_light as Light, acp_lighting as Lighting, acp_location as Location,
    acp_lod as Lod, acp_material as Material, acp_modifier as Modifier, acp_motion_entry as MotionEntry,
    acp_motion_style as MotionStyle, acp_palette_range as PaletteRange, acp_part as Part,
    acp_part_look as PartLook, acp_part_swap as PartSwap, acp_particle_range as ParticleRange,
    acp_particles as ParticleSettings, acp_physics_node as PhysicsNode, acp_placed as Placed,
    acp_plane as Plane, acp_point_light as PointLight, acp_polygon as Polygon, acp_problem as Problem,
    acp_quaternion as Quaternion, acp_restriction as Restriction, acp_rgb as Rgb, acp_run as Run,
    acp_scene_object as SceneObject, acp_scenery_object as SceneryObject, acp_script_choice as ScriptChoice,
    acp_script_effect as ScriptEffect, acp_setup_traits as SetupTraits, acp_shadow as Shadow,
    acp_sky_body as SkyBody, acp_sky_keyframe as SkyKeyframe, acp_sky_light as SkyLight,
    acp_sky_object as SkyObject, acp_sky_replacement as SkyReplacement, acp_sky_time as SkyTime,
    acp_source as Source, acp_sphere as Sphere, acp_terrain as Terrain, acp_terrain_mesh as TerrainMesh,
    acp_terrain_texture as TerrainTexture, acp_texture as Texture, acp_texture_copy as TextureCopy,
    acp_texture_layout as TextureLayout, acp_texture_need as TextureNeed, acp_texture_swap as TextureSwap,
    acp_transform as Transform, acp_upload as Upload, acp_vector as Vector, acp_vertex as Vertex,
    acp_water as Water, acp_world_sizes as WorldSizes, ACP_NO_INDEX as NO_INDEX,
};

choices! {
    /// A kind of asset.
    Kind: u32 {
        MATERIAL = ACP_KIND_MATERIAL,
        TEXTURE = ACP_KIND_TEXTURE,
        PALETTE = ACP_KIND_PALETTE,
        MESH = ACP_KIND_MESH,
        SETUP = ACP_KIND_SETUP,
        LANDBLOCK = ACP_KIND_LANDBLOCK,
        CELL = ACP_KIND_CELL,
        EMITTER = ACP_KIND_EMITTER,
        ANIMATION = ACP_KIND_ANIMATION,
        MOTION_TABLE = ACP_KIND_MOTION_TABLE,
        PALETTE_SET = ACP_KIND_PALETTE_SET,
        CLOTHING = ACP_KIND_CLOTHING,
        SCRIPT = ACP_KIND_SCRIPT,
        SCRIPT_TABLE = ACP_KIND_SCRIPT_TABLE,
        SCENE = ACP_KIND_SCENE,
    }
}

choices! {
    /// One of the DAT files. No bake reads the language file.
    Dat: u32 {
        PORTAL = ACP_DAT_PORTAL,
        CELL = ACP_DAT_CELL,
        HIGHRES = ACP_DAT_HIGHRES,
        LANGUAGE = ACB_DAT_LANGUAGE,
    }
}

choices! {
    /// What was wrong with a DAT record.
    Cause: u16 {
        NONE = ACP_CAUSE_NONE,
        BROKEN_CHAIN = ACP_CAUSE_BROKEN_CHAIN,
        BAD_COMPRESSION = ACP_CAUSE_BAD_COMPRESSION,
        TOO_SHORT = ACP_CAUSE_TOO_SHORT,
        WRONG_ID = ACP_CAUSE_WRONG_ID,
        BAD_VERTEX_TYPE = ACP_CAUSE_BAD_VERTEX_TYPE,
        UNKNOWN_HOOK = ACP_CAUSE_UNKNOWN_HOOK,
        PAST_LIMIT = ACP_CAUSE_PAST_LIMIT,
        MISSING_IMAGE = ACP_CAUSE_MISSING_IMAGE,
        MISSING_PALETTE = ACP_CAUSE_MISSING_PALETTE,
        UNKNOWN_FORMAT = ACP_CAUSE_UNKNOWN_FORMAT,
        BAD_IMAGE_SIZE = ACP_CAUSE_BAD_IMAGE_SIZE,
        BAD_JPEG = ACP_CAUSE_BAD_JPEG,
        MISSING_TEXTURE = ACP_CAUSE_MISSING_TEXTURE,
        MISSING_ROOM = ACP_CAUSE_MISSING_ROOM,
        MISSING_VERTEX = ACP_CAUSE_MISSING_VERTEX,
        MISSING_MATERIAL = ACP_CAUSE_MISSING_MATERIAL,
        MISSING_POLYGON = ACP_CAUSE_MISSING_POLYGON,
        MISSING_PART = ACP_CAUSE_MISSING_PART,
        MISSING_LODS = ACP_CAUSE_MISSING_LODS,
        MISSING_SCRIPT = ACP_CAUSE_MISSING_SCRIPT,
        MISSING_EMITTER = ACP_CAUSE_MISSING_EMITTER,
        SURPLUS_BYTES = ACP_CAUSE_SURPLUS_BYTES,
        MISSING_ANIMATION = ACP_CAUSE_MISSING_ANIMATION,
        MISSING_SCENE = ACP_CAUSE_MISSING_SCENE,
        MISSING_SCENE_TYPE = ACP_CAUSE_MISSING_SCENE_TYPE,
    }
}

choices! {
    /// How a material is mixed with what is behind it.
    Blend: u32 {
        OPAQUE = ACP_BLEND_OPAQUE,
        STRAIGHT_ALPHA = ACP_BLEND_STRAIGHT_ALPHA,
        ALPHA_ADDITIVE = ACP_BLEND_ALPHA_ADDITIVE,
        ADDITIVE = ACP_BLEND_ADDITIVE,
        INVERSE_ALPHA = ACP_BLEND_INVERSE_ALPHA,
        INVERSE_ADDITIVE = ACP_BLEND_INVERSE_ADDITIVE,
        CLIP = ACP_BLEND_CLIP,
    }
}

choices! {
    /// How texels are stored.
    Format: u32 {
        RGBA8 = ACP_FORMAT_RGBA8,
        BC1 = ACP_FORMAT_BC1,
        BC2 = ACP_FORMAT_BC2,
        BC3 = ACP_FORMAT_BC3,
    }
}

flags! {
    /// The bits of a Surface record.
    SurfaceFlags {
        SOLID = ACP_SURFACE_SOLID,
        IMAGE = ACP_SURFACE_IMAGE,
        CLIP_MAP = ACP_SURFACE_CLIP_MAP,
        TRANSLUCENT = ACP_SURFACE_TRANSLUCENT,
        ALPHA = ACP_SURFACE_ALPHA,
        INVERSE_ALPHA = ACP_SURFACE_INVERSE_ALPHA,
        ADDITIVE = ACP_SURFACE_ADDITIVE,
    }
}

flags! {
    /// The render state of a material.
    MaterialState {
        ALPHA_TEST = ACP_STATE_ALPHA_TEST,
        FOG = ACP_STATE_FOG,
        DEPTH_WRITE = ACP_STATE_DEPTH_WRITE,
        CLIP_TEXELS = ACP_STATE_CLIP_TEXELS,
    }
}

flags! {
    /// What a draw needs.
    DrawMask {
        REPEAT = ACP_MASK_REPEAT,
        BLENDED = ACP_MASK_BLENDED,
        TRANSLUCENT = ACP_MASK_TRANSLUCENT,
        CLIP = ACP_MASK_CLIP,
    }
}

typed_fields! {
    Material { surface = r#type: SurfaceFlags, blend = blend: Blend, state = state: MaterialState }
    Draw { mask = mask: DrawMask }
    Problem { cause = cause: Cause, dat = dat: Dat }
    Texture { format = format: Format }
    TextureCopy { format = format: Format }
}

impl Vector {
    /// Space is right-handed, with Z up, in metres.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }
}

impl Transform {
    /// Changes nothing. `default()` is all zeros.
    pub const IDENTITY: Self = Self::at(Vector::new(0.0, 0.0, 0.0));

    /// Moves the origin to a point.
    pub const fn at(point: Vector) -> Self {
        Self { rows: [[1.0, 0.0, 0.0, point.x], [0.0, 1.0, 0.0, point.y], [0.0, 0.0, 1.0, point.z]] }
    }
}

impl From<Placement> for Transform {
    #[inline]
    fn from(placement: Placement) -> Self {
        // SAFETY: both are plain numbers.
        unsafe { output(|transform| sys::acp_frame_transform(&placement, transform)) }
    }
}

/// `outer * inner` applies `inner` first.
impl std::ops::Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        // SAFETY: all three are plain numbers.
        unsafe { output(|product| sys::acp_multiply_transforms(&self, &inner, product)) }
    }
}

/// A record that goes to the GPU as it is.
///
/// # Safety
/// It must have no padding.
pub unsafe trait GpuData: Copy {}

macro_rules! gpu_data {
    ($($record:ty),*) => {$(
        // SAFETY: it is one number, or made of 4-byte words.
        unsafe impl GpuData for $record {}
    )*};
}

gpu_data!(u16, u32, Vector, Vertex, Transform, Material, Draw, DrawCommand, DrawData, Constants);
gpu_data!(FrameUniforms, FrameInstance, PointLight, GroundPatch, GroundSquare);

/// The bytes to upload. For one record, use `std::slice::from_ref`.
pub fn as_bytes<T: GpuData>(records: &[T]) -> &[u8] {
    // SAFETY: without padding, every byte is initialised.
    unsafe { std::slice::from_raw_parts(records.as_ptr().cast(), std::mem::size_of_val(records)) }
}
