//! The graphics pipelines that runs name, described for any graphics API.

use crate::ffi::{self, fetch};
use crate::{sys, Material};

flags! {
    /// What is drawn, and into what.
    Target {
        CELL = ACP_TARGET_CELL,
        ONE_SAMPLE = ACP_TARGET_ONE_SAMPLE,
        ATMOSPHERIC = ACP_TARGET_ATMOSPHERIC,
        ALPHA_TO_COVERAGE = ACP_TARGET_ALPHA_TO_COVERAGE,
    }
}

choices! {
    /// A factor of the blend equation.
    Factor: u32 {
        ZERO = ACP_FACTOR_ZERO,
        ONE = ACP_FACTOR_ONE,
        SOURCE_ALPHA = ACP_FACTOR_SOURCE_ALPHA,
        ONE_MINUS_SOURCE_ALPHA = ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    }
}

choices! {
    /// Which shaders a pipeline has.
    Program: u32 {
        MESH = ACP_PROGRAM_MESH,
        GROUND = ACP_PROGRAM_GROUND,
        PORTAL = ACP_PROGRAM_PORTAL,
    }
}

choices! {
    /// A depth or stencil test, numbered as in Vulkan.
    Compare: u32 {
        LESS = ACP_COMPARE_LESS,
        EQUAL = ACP_COMPARE_EQUAL,
        LESS_OR_EQUAL = ACP_COMPARE_LESS_OR_EQUAL,
        ALWAYS = ACP_COMPARE_ALWAYS,
    }
}

/// The fields of [`sys::acp_frame_pipeline`] and its base. It draws triangle lists, whose front is
/// counter-clockwise. Draw lists use the first [`sys::ACP_PIPELINE_COUNT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Pipeline {
    pub name: &'static str,
    pub index: u32,
    pub target: Target,
    pub program: Program,
    /// The source's factor and the destination's, or `None` for no blending.
    pub blend: Option<(Factor, Factor)>,
    pub alpha_to_coverage: bool,
    pub casts_shadow: bool,
    pub color_write: bool,
    pub cull_back_faces: bool,
    pub depth_compare: Compare,
    pub depth_write: bool,
    pub depth_clamp: bool,
    pub stencil_compare: Compare,
    pub stencil_write: bool,
}

impl Pipeline {
    /// The pipeline with a run's index, or `None` past the last.
    pub fn get(index: u32) -> Option<Self> {
        // SAFETY: the call checks the index.
        let raw = unsafe { fetch(|pipeline| sys::acp_get_frame_pipeline(index, pipeline)) }.ok()?;
        let base = raw.base;
        Some(Self {
            // SAFETY: the name is a constant of the library's.
            name: unsafe { ffi::name(base.name) },
            index,
            target: Target(base.target),
            program: Program(raw.program),
            blend: (base.blend_enabled != 0)
                .then_some((Factor(base.source_factor), Factor(base.destination_factor))),
            alpha_to_coverage: base.alpha_to_coverage != 0,
            casts_shadow: raw.casts_shadow != 0,
            color_write: raw.color_write != 0,
            cull_back_faces: raw.cull_back_faces != 0,
            depth_compare: Compare(raw.depth_compare),
            depth_write: base.depth_write != 0,
            depth_clamp: raw.depth_clamp != 0,
            stencil_compare: Compare(raw.stencil_compare),
            stencil_write: raw.stencil_write != 0,
        })
    }

    /// Every pipeline, by index.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(Self::get)
    }
}

impl Material {
    /// The index of the pipeline that draws it.
    pub fn pipeline(&self, target: Target) -> u32 {
        // SAFETY: the call takes any blend.
        unsafe { sys::acp_select_pipeline(self, target.0) }
    }
}
