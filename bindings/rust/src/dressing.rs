//! From clothes to an appearance.

use crate::callback::Callback;
use crate::records::*;
use crate::{ffi, sys, Appearance, Error, ErrorKind, Pack, ReadFlags, ReadOptions, Result};
use std::ffi::c_void;

view! {
    /// A clothing table.
    Clothing(acp_clothing)
    values { id: u32 }
    slices {
        bodies[body_count]: ClothingBody,
        parts[part_count]: ClothingPart,
        swaps[swap_count]: ClothingSwap,
        templates[template_count]: ClothingTemplate,
        dyes[dye_count]: Dye,
        ranges[range_count]: DyeRange,
    }
}

view! {
    /// The shades of one dye.
    PaletteSet(acp_palette_set)
    values { id: u32 }
    slices { palette_ids[palette_count]: u32 }
}

finders! {
    /// Finds a clothing table.
    clothing(id) -> Clothing = acp_find_clothing;
    /// Finds a palette set.
    palette_set(id) -> PaletteSet = acp_find_palette_set;
}

/// One piece of clothing, in one colour scheme.
#[derive(Clone, Copy, Debug, Default)]
pub struct Garment<'a> {
    /// Its clothing table.
    pub clothing_id: u32,
    /// 0 leaves it undyed.
    pub template_key: u32,
    /// Up to four, each from 0 to 1. Further dyes take the last.
    pub shades: &'a [f64],
}

/// What a server sends for a creature, or what [`wear`](Self::wear) makes. Later entries win.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Outfit {
    pub part_swaps: Vec<PartSwap>,
    pub texture_swaps: Vec<TextureSwap>,
    pub ranges: Vec<PaletteRange>,
    /// The ranges dye the parts whose first paletted texture has it; 0 for every part.
    pub palette_id: u32,
}

/// A texture as an outfit colours it.
#[derive(Clone, Copy, Debug)]
pub struct DyedTexture<'a> {
    /// The same in every run, so cache the texture under it.
    pub key: u64,
    /// What to read.
    pub texture_id: u32,
    /// How to read it. You may add flags and alignments.
    pub options: ReadOptions<'a>,
}

/// An outfit fitted to one model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dressing {
    part_swaps: Vec<PartSwap>,
    texture_swaps: Vec<TextureSwap>,
}

impl Dressing {
    /// The model in these clothes and a pose, which is empty for the rest pose.
    #[inline]
    pub fn appearance<'a>(&'a self, pose: &'a [Transform]) -> Appearance<'a> {
        Appearance { pose, part_swaps: &self.part_swaps, texture_swaps: &self.texture_swaps }
    }
}

unsafe extern "C" fn call_handle_for<F: FnMut(&DyedTexture) -> u32>(
    context: *mut c_void,
    dyed: *const sys::acp_dyed_texture,
) -> u32 {
    let sys::acp_dyed_texture { key, texture_id, options } = *dyed;
    let overrides = ffi::slice(options.overrides, options.override_count as usize);
    let dyed = DyedTexture {
        key,
        texture_id,
        options: ReadOptions { overrides, ..ReadFlags(options.flags).into() },
    };
    Callback::enter(context, |handle_for: &mut &mut F| handle_for(&dyed)).unwrap_or(0)
}

/// Enough for most creatures at the first try.
const USUAL_SWAPS: u32 = 64;

impl Outfit {
    /// Adds a garment. Gives false, and adds nothing, if its table has nothing for this setup.
    pub fn wear(&mut self, pack: &Pack, setup_id: u32, garment: &Garment) -> Result<bool> {
        let mut raw_garment = sys::acp_garment {
            clothing_id: garment.clothing_id,
            template_key: garment.template_key,
            shade_count: ffi::count(garment.shades.len()),
            ..Default::default()
        };
        ffi::room(&mut raw_garment.shades, garment.shades.len())
            .map_err(|_| Error::new(ErrorKind::BAD_ARGUMENT, "a garment has at most four shades"))?
            .copy_from_slice(garment.shades);

        let Self { part_swaps, texture_swaps, ranges, palette_id } = self;
        let mut capacity = USUAL_SWAPS;
        loop {
            ffi::reserve(part_swaps, capacity as usize)?;
            ffi::reserve(texture_swaps, capacity as usize)?;
            ffi::reserve(ranges, capacity as usize)?;
            let mut added = sys::acp_outfit {
                part_swaps: part_swaps.spare_capacity_mut().as_mut_ptr().cast(),
                texture_swaps: texture_swaps.spare_capacity_mut().as_mut_ptr().cast(),
                ranges: ranges.spare_capacity_mut().as_mut_ptr().cast(),
                capacity,
                palette_id: *palette_id,
                ..Default::default()
            };
            let mut fits = 0;
            // SAFETY: each array has the capacity.
            let code = unsafe { sys::acp_wear(pack.as_raw(), setup_id, &raw_garment, &mut added, &mut fits) };
            if code != sys::ACP_TOO_SMALL {
                // SAFETY: on success, C has written that many.
                return ffi::check(code).map(|()| unsafe {
                    part_swaps.set_len(part_swaps.len() + added.part_swap_count as usize);
                    texture_swaps.set_len(texture_swaps.len() + added.texture_swap_count as usize);
                    ranges.set_len(ranges.len() + added.range_count as usize);
                    fits != 0
                });
            }
            capacity = added.part_swap_count.max(added.texture_swap_count).max(added.range_count);
        }
    }

    /// Fits it to a setup or a mesh. Call it when the outfit changes, not in every frame.
    ///
    /// `handle_for` may see one texture several times. It returns your own number for the key, below
    /// the world's `handle_capacity`, or 0 to leave the texture undyed.
    pub fn dress<F: FnMut(&DyedTexture) -> u32>(
        &self,
        pack: &Pack,
        model_id: u32,
        mut handle_for: F,
    ) -> Result<Dressing> {
        let outfit = sys::acp_outfit {
            part_swaps: self.part_swaps.as_ptr() as *mut _,
            texture_swaps: self.texture_swaps.as_ptr() as *mut _,
            ranges: self.ranges.as_ptr() as *mut _,
            capacity: 0,
            part_swap_count: ffi::count(self.part_swaps.len()),
            texture_swap_count: ffi::count(self.texture_swaps.len()),
            range_count: ffi::count(self.ranges.len()),
            palette_id: self.palette_id,
        };
        let (mut dressing, mut capacity) = (Dressing::default(), USUAL_SWAPS);
        loop {
            ffi::reserve(&mut dressing.part_swaps, capacity as usize)?;
            ffi::reserve(&mut dressing.texture_swaps, capacity as usize)?;
            let mut raw = sys::acp_dressing {
                part_swaps: dressing.part_swaps.as_mut_ptr(),
                texture_swaps: dressing.texture_swaps.as_mut_ptr(),
                capacity,
                handle_for: Some(call_handle_for::<F>),
                ..Default::default()
            };
            let code = Callback::lend(&mut handle_for, |context| {
                raw.context = context;
                // SAFETY: the call only reads the outfit, and each array of the dressing has the capacity.
                unsafe { sys::acp_dress(pack.as_raw(), model_id, &outfit, &mut raw) }
            });
            let sys::acp_appearance { part_swap_count, texture_swap_count, .. } = raw.appearance;
            if code != sys::ACP_TOO_SMALL {
                // SAFETY: on success, C has written that many.
                return ffi::check(code).map(|()| unsafe {
                    dressing.part_swaps.set_len(part_swap_count as usize);
                    dressing.texture_swaps.set_len(texture_swap_count as usize);
                    dressing
                });
            }
            capacity = part_swap_count.max(texture_swap_count);
        }
    }
}
