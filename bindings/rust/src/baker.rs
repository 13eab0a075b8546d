//! Turns the DAT files into a pack, and keeps it current. Calls block, and use threads of their own.
//!
//! A launcher calls [`Update::run`] at every start. One that asks the player first calls
//! [`Update::plan`], shows the plan's reason, and then calls [`Update::apply`].

use crate::callback::Callback;
use crate::ffi::{self, fetch};
use crate::{sys, Problem, Result};
use std::ffi::{c_void, CString};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::ptr;

pub use crate::sys::{acb_art as Art, acb_report as Report};

flags! {
    /// How to bake.
    BakeFlags {
        STRICT = ACB_BAKE_STRICT,
        FORCE = ACB_BAKE_FORCE,
        NO_HIGHRES = ACB_BAKE_NO_HIGHRES,
    }
}

flags! {
    /// How to update.
    UpdateFlags {
        VERIFY = ACB_UPDATE_VERIFY,
        ACCEPT_LOSS = ACB_UPDATE_ACCEPT_LOSS,
        NO_HIGHRES = ACB_UPDATE_NO_HIGHRES,
        HIGHRES = ACB_UPDATE_HIGHRES,
    }
}

choices! {
    /// What an update does.
    Action: u32 {
        NONE = ACB_ACTION_NONE,
        BAKE = ACB_ACTION_BAKE,
        MIGRATE = ACB_ACTION_MIGRATE,
        REFRESH = ACB_ACTION_REFRESH,
        REPAIR = ACB_ACTION_REPAIR,
    }
}

/// How far a call has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// Such as "textures".
    pub phase: &'a str,
    /// Of the whole call, in no fixed unit.
    pub completed: u64,
    /// In the same unit.
    pub total: u64,
    /// The assets that problems have kept out so far.
    pub left_out_count: u32,
}

/// Follows a call, on the calling thread. `()` ignores it, and a closure is `progress` alone.
/// A panic cancels the call if that is still possible, and goes on once the C library has returned.
pub trait Observer {
    /// Called often. `Break` cancels: the call then gives `CANCELLED` and changes nothing.
    fn progress(&mut self, _progress: &Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called once for each problem, in order, when all content has been read.
    fn problem(&mut self, _problem: &Problem) {}
}

impl Observer for () {}

impl<F: FnMut(&Progress) -> ControlFlow<()>> Observer for F {
    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        self(progress)
    }
}

unsafe extern "C" fn on_progress(user: *mut c_void, progress: *const sys::acb_progress) -> i32 {
    let sys::acb_progress { phase, completed, total, left_out_count } = *progress;
    let progress = Progress { phase: ffi::name(phase), completed, total, left_out_count };
    let answer = Callback::enter(user, |observer: &mut &mut dyn Observer| observer.progress(&progress));
    (answer != Some(ControlFlow::Continue(()))).into()
}

unsafe extern "C" fn on_problem(user: *mut c_void, problem: *const Problem) {
    Callback::enter(user, |observer: &mut &mut dyn Observer| observer.problem(&*problem));
}

fn observed(
    observer: &mut dyn Observer,
    call: impl FnOnce(sys::acb_observer, *mut sys::acp_error) -> sys::acp_result,
) -> Result<()> {
    Callback::lend(observer, |user| {
        let observer =
            sys::acb_observer { on_progress: Some(on_progress), on_problem: Some(on_problem), user };
        ffi::explained(|error| call(observer, error))
    })
}

/// The first of the game's usual places that has the DATs. Use it for a first bake only, or a pack made
/// from a custom server's DATs could turn back into retail.
pub fn find_dat_directory() -> Result<PathBuf> {
    let mut path = sys::acb_path::default();
    // SAFETY: both pointers are to whole structs.
    ffi::explained(|error| unsafe { sys::acb_find_dat_directory(&mut path, error) })?;
    Ok(ffi::text(&path.text).into())
}

/// A bake from nothing.
#[derive(Clone, Debug)]
pub struct Bake {
    /// Holds client_portal.dat and the others.
    pub dat_directory: PathBuf,
    /// The pack is written beside it, and then renamed.
    pub output_path: PathBuf,
    /// 0 for all cores. The pack's bytes do not depend on it.
    pub thread_count: u32,
    /// None by default.
    pub flags: BakeFlags,
}

impl Bake {
    /// On all cores, with no flags.
    pub fn new(dat_directory: impl Into<PathBuf>, output_path: impl Into<PathBuf>) -> Self {
        Self {
            dat_directory: dat_directory.into(),
            output_path: output_path.into(),
            thread_count: 0,
            flags: BakeFlags::NONE,
        }
    }

    /// Writes the pack.
    pub fn run(&self, observer: &mut dyn Observer) -> Result<Report> {
        let (dat_directory, output_path) = (ffi::path(&self.dat_directory)?, ffi::path(&self.output_path)?);
        let mut report = Report::default();
        observed(observer, |observer, error| {
            let options = sys::acb_bake_options {
                dat_directory: dat_directory.as_ptr(),
                output_path: output_path.as_ptr(),
                thread_count: self.thread_count,
                flags: self.flags.0,
                observer,
            };
            // SAFETY: the paths and the observer last for the call.
            unsafe { sys::acb_bake(&options, &mut report, error) }
        })?;
        Ok(report)
    }
}

/// One total of a scan, such as the number of GfxObjs or of their vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScanTotal {
    /// What is counted.
    pub name: &'static str,
    /// In these DATs.
    pub found: u64,
    /// In the end-of-retail files; 0 when it is not known.
    pub retail: u64,
}

/// The fields of [`sys::acb_scan_report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct ScanReport {
    pub iterations: [i32; sys::ACP_DAT_COUNT as usize],
    pub has_retail_iterations: bool,
    pub damaged_count: u32,
    pub surplus_count: u32,
    pub totals: Vec<ScanTotal>,
}

/// Parses every record of a known type, and writes nothing. A `thread_count` of 0 takes all cores.
pub fn scan(
    dat_directory: impl AsRef<Path>,
    thread_count: u32,
    observer: &mut dyn Observer,
) -> Result<ScanReport> {
    let (path, mut raw) = (ffi::path(dat_directory.as_ref())?, sys::acb_scan_report::default());
    observed(observer, |observer, error| {
        let options = sys::acb_scan_options { dat_directory: path.as_ptr(), thread_count, observer };
        // SAFETY: the path and the observer last for the call.
        unsafe { sys::acb_scan(&options, &mut raw, error) }
    })?;
    let totals =
        raw.totals[..raw.total_count as usize].iter().map(|&sys::acb_scan_total { name, found, retail }| {
            // SAFETY: the name is a constant of the library's.
            ScanTotal { name: unsafe { ffi::name(name) }, found, retail }
        });
    Ok(ScanReport {
        iterations: raw.iterations,
        has_retail_iterations: raw.has_retail_iterations != 0,
        damaged_count: raw.damaged_count,
        surplus_count: raw.surplus_count,
        totals: totals.collect(),
    })
}

/// Which images a pack's textures were made from. It reads next to nothing.
pub fn art(pack_path: impl AsRef<Path>) -> Result<Art> {
    let (path, mut art) = (ffi::path(pack_path.as_ref())?, Art::default());
    // SAFETY: the path ends with a NUL.
    ffi::explained(|error| unsafe { sys::acb_get_art(path.as_ptr(), &mut art, error) })?;
    Ok(art)
}

/// What an update would do, or did.
#[derive(Clone, Debug)]
pub struct Plan {
    raw: sys::acb_plan,
}

impl Plan {
    getters! {
        '_, acb_plan;
        values { pack_recipe: u32, changed_dats: u32 }
    }

    /// The kind of work.
    pub fn action(&self) -> Action {
        Action(self.raw.action)
    }

    /// Whether applying it takes a DAT directory.
    pub fn needs_dats(&self) -> bool {
        self.raw.needs_dats != 0
    }

    /// One sentence for the player.
    pub fn reason(&self) -> String {
        ffi::text(&self.raw.reason)
    }
}

/// Whatever a pack needs to be current. However it ends, the old pack is whole or the new one is.
#[derive(Clone, Debug)]
pub struct Update {
    /// There need be no file yet.
    pub pack_path: PathBuf,
    /// `None` to judge and migrate the pack alone: DATs are never searched for.
    pub dat_directory: Option<PathBuf>,
    /// `None` to replace the pack.
    pub output_path: Option<PathBuf>,
    /// 0 for all cores.
    pub thread_count: u32,
    /// None by default.
    pub flags: UpdateFlags,
}

impl Update {
    /// In place, on all cores, with no flags.
    pub fn new(pack_path: impl Into<PathBuf>, dat_directory: Option<&Path>) -> Self {
        let (pack_path, dat_directory) = (pack_path.into(), dat_directory.map(Path::to_owned));
        Self { pack_path, dat_directory, output_path: None, thread_count: 0, flags: UpdateFlags::NONE }
    }

    /// Says what is needed, and never changes the pack.
    pub fn plan(&self, observer: &mut dyn Observer) -> Result<Plan> {
        let mut raw = Default::default();
        // SAFETY: the options last for the call.
        self.call(observer, |options, error| unsafe { sys::acb_plan_update(options, &mut raw, error) })?;
        Ok(Plan { raw })
    }

    /// Carries a plan out. If the files have changed since, it does what they need now, and revises the plan.
    pub fn apply(&self, plan: &mut Plan, observer: &mut dyn Observer) -> Result<Report> {
        let mut report = Report::default();
        // SAFETY: the options last for the call, and the plan is as C made it.
        self.call(observer, |options, error| unsafe {
            sys::acb_apply_plan(options, &mut plan.raw, &mut report, error)
        })?;
        Ok(report)
    }

    /// Plans and applies.
    pub fn run(&self, observer: &mut dyn Observer) -> Result<(Plan, Report)> {
        let (mut raw, mut report) = Default::default();
        // SAFETY: the options last for the call.
        self.call(observer, |options, error| unsafe {
            sys::acb_update(options, &mut raw, &mut report, error)
        })?;
        Ok((Plan { raw }, report))
    }

    fn call(
        &self,
        observer: &mut dyn Observer,
        call: impl FnOnce(&sys::acb_update_options, *mut sys::acp_error) -> sys::acp_result,
    ) -> Result<()> {
        let pack_path = ffi::path(&self.pack_path)?;
        let dat_directory = self.dat_directory.as_deref().map(ffi::path).transpose()?;
        let output_path = self.output_path.as_deref().map(ffi::path).transpose()?;
        let or_null = |path: &Option<CString>| path.as_ref().map_or(ptr::null(), |path| path.as_ptr());
        observed(observer, |observer, error| {
            let options = sys::acb_update_options {
                pack_path: pack_path.as_ptr(),
                dat_directory: or_null(&dat_directory),
                output_path: or_null(&output_path),
                thread_count: self.thread_count,
                flags: self.flags.0,
                observer,
            };
            call(&options, error)
        })
    }
}

/// One step of a migration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Such as "materials gain opacity".
    pub change: &'static str,
    /// Whether it cannot be done from the pack alone.
    pub needs_dats: bool,
}

/// The step from `recipe` to the next.
pub fn find_step(recipe: u32) -> Option<Step> {
    // SAFETY: the call checks the recipe, and the text is a constant of the library's.
    unsafe {
        let step = fetch(|step| sys::acb_find_step(recipe, step)).ok()?;
        Some(Step { change: ffi::name(step.change), needs_dats: step.needs_dats != 0 })
    }
}
