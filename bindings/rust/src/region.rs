//! The Region: the calendar, the sky and its light.

use crate::ffi::{self, fetch, output};
use crate::records::*;
use crate::{sys, Result};

view! {
    /// What all landblocks share.
    Region(acp_region)
    values { building_detail: Detail, cell_detail: Detail }
    references { calendar: Calendar }
    slices {
        day_groups[day_group_count]: DayGroup,
        letters[letter_count]: u8,
        sky_objects[sky_object_count]: SkyObject,
        keyframes[keyframe_count]: SkyKeyframe,
        replacements[replacement_count]: SkyReplacement,
        terrain_colors[terrain_color_count]: u32,
        terrain_textures[terrain_texture_count]: TerrainTexture,
        corner_masks[corner_mask_count]: BlendMask,
        side_masks[side_mask_count]: BlendMask,
        road_masks[road_mask_count]: BlendMask,
    }
}

finders! {
    /// The pack's one Region.
    region() -> Region = acp_get_region;
}

flags! {
    /// When and where a sky body is drawn.
    SkyFlags {
        AFTER_SCENE = ACP_SKY_AFTER_SCENE,
        WEATHER = ACP_SKY_WEATHER,
        AT_CAMERA_HEIGHT = ACP_SKY_AT_CAMERA_HEIGHT,
    }
}

choices! {
    /// The body that casts shadows.
    ShadowSource: u32 {
        NONE = ACP_SHADOW_NONE,
        SUN = ACP_SHADOW_SUN,
        DOMINANT_MOON = ACP_SHADOW_DOMINANT_MOON,
        SECONDARY_MOON = ACP_SHADOW_SECONDARY_MOON,
    }
}

typed_fields! {
    SkyBody { properties = properties: SkyFlags }
    Shadow { source = source: ShadowSource }
}

type SkyQuery<T> = unsafe extern "C" fn(*const sys::acp_region, *const SkyTime, *mut T) -> sys::acp_result;

impl<'pack> Region<'pack> {
    /// In metres, by [`Terrain::heights`].
    pub fn land_heights(&self) -> &'pack [f32] {
        // SAFETY: that is the array's length.
        unsafe { ffi::slice(self.raw.land_heights, sys::ACP_HEIGHT_STEPS as usize) }
    }

    /// The day group and the time of day at a server's clock.
    pub fn sky_time(&self, server_seconds: f64) -> Result<SkyTime> {
        // SAFETY: the view is as C made it.
        unsafe { fetch(|when| sys::acp_get_sky_time(&self.raw, server_seconds, when)) }
    }

    fn ask<T>(&self, query: SkyQuery<T>, when: SkyTime) -> Result<T> {
        // SAFETY: each of these calls checks `when`, and gives plain numbers.
        unsafe { fetch(|answer| query(&self.raw, &when, answer)) }
    }

    /// The light and the fog, as stored.
    pub fn sky_light(&self, when: SkyTime) -> Result<SkyLight> {
        self.ask(sys::acp_get_sky_light, when)
    }

    /// The light as the game lights objects and rooms with it.
    pub fn object_light(&self, when: SkyTime) -> Result<SkyLight> {
        self.ask(sys::acp_get_object_light, when)
    }

    /// The light as the game lights the terrain with it.
    pub fn ground_light(&self, when: SkyTime) -> Result<SkyLight> {
        self.ask(sys::acp_get_ground_light, when)
    }

    /// The body that casts shadows, for clients that add them.
    pub fn shadow(&self, when: SkyTime) -> Result<Shadow> {
        self.ask(sys::acp_get_shadow, when)
    }

    /// Object `index` of the day group, scrolled for `seconds`, or `None` past the last.
    pub fn sky_body(&self, when: SkyTime, index: u32, seconds: f64) -> Result<Option<SkyBody>> {
        // SAFETY: the call checks `when` and the index.
        ffi::optional(unsafe { fetch(|body| sys::acp_get_sky_body(&self.raw, &when, index, seconds, body)) })
    }
}

impl SkyBody {
    /// Its transform in the world.
    pub fn place(&self, camera: Vector) -> Transform {
        // SAFETY: all are plain numbers.
        unsafe { output(|transform| sys::acp_place_sky_body(self, &camera, transform)) }
    }

    /// A material of its model as the sky draws it.
    pub fn material(&self, material: &Material) -> Material {
        // SAFETY: all are plain numbers.
        unsafe { output(|changed| sys::acp_sky_material(self, material, changed)) }
    }
}
