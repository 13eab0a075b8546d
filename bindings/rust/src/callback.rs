//! Lets C call Rust without a panic ever unwinding through C.

use std::any::Any;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};

pub struct Callback<T> {
    target: T,
    panic: Option<Box<dyn Any + Send>>,
}

impl<T> Callback<T> {
    /// Gives `call` a context pointer for C. A panic of the target's goes on once `call` has returned.
    #[inline]
    pub fn lend<R>(target: T, call: impl FnOnce(*mut c_void) -> R) -> R {
        let mut callback = Self { target, panic: None };
        let result = call(std::ptr::addr_of_mut!(callback).cast());
        match callback.panic {
            Some(payload) => panic::resume_unwind(payload),
            None => result,
        }
    }

    /// Uses the target, or gives `None` if it panics or has panicked.
    /// `context` must come from a `lend` of this `T` that is still running, on this thread.
    #[inline]
    pub unsafe fn enter<R>(context: *mut c_void, call: impl FnOnce(&mut T) -> R) -> Option<R> {
        let callback = &mut *context.cast::<Self>();
        if callback.panic.is_some() {
            return None;
        }
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| call(&mut callback.target)));
        outcome.map_err(|payload| callback.panic = Some(payload)).ok()
    }
}
