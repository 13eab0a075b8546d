//! Reads a baked Asheron's Call pack where it lies, and builds frames from it.
//!
//! ```no_run
//! let pack = acpack::Pack::open("game.acpack")?;
//! let mesh = pack.mesh(0x0100_0001)?;
//! println!("{} vertices", mesh.geometry().vertices().len());
//! # Ok::<(), acpack::Error>(())
//! ```
//!
//! Names follow the C headers, whose comments are the full reference; [`sys`] repeats them.
//! Start at [`Pack`] for assets, [`World`] for frames, and [`Player`], [`Outfit`] and [`Effects`] for
//! creatures.
//!
#![doc = include_str!("../tests/refused.md")]
#![warn(missing_docs)]

#[macro_use]
mod macros;

mod assets;
#[cfg(feature = "baker")]
pub mod baker;
mod callback;
mod cells;
#[cfg(feature = "baker")]
pub mod dats;
mod draw_list;
mod dressing;
mod effects;
mod emitters;
mod error;
mod ffi;
mod frames;
mod hooks;
mod instances;
mod landblocks;
mod motion;
mod outdoors;
mod pack;
mod pipelines;
mod rays;
mod records;
mod region;
mod streaming;
/// The C functions, structs and constants, unchecked.
#[rustfmt::skip]
pub mod sys;
mod textures;

pub use {
    assets::*, cells::*, draw_list::*, dressing::*, effects::*, emitters::*, error::*, frames::*, hooks::*,
    instances::*, landblocks::*, motion::*, outdoors::*, pack::*, pipelines::*, rays::*, records::*,
    region::*, streaming::*, textures::*,
};
