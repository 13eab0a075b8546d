//! C's habits, turned into Rust's: result codes, out parameters, strings and buffers.

use crate::{sys, Error, ErrorKind, Result};
use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::os::raw::c_char;
use std::path::Path;
use std::ptr::{self, NonNull};

#[inline]
pub fn check(code: sys::acp_result) -> Result<()> {
    match code {
        sys::ACP_OK => Ok(()),
        _ => Err(ErrorKind(code).into()),
    }
}

/// Gives what `call` writes. Zero bytes must be a valid `T`, since C may leave parts alone.
#[inline]
pub unsafe fn output<T>(call: impl FnOnce(*mut T)) -> T {
    let mut value = MaybeUninit::zeroed();
    call(value.as_mut_ptr());
    value.assume_init()
}

/// As `output`, for a call that can fail.
#[inline]
pub unsafe fn fetch<T>(call: impl FnOnce(*mut T) -> sys::acp_result) -> Result<T> {
    let mut value = MaybeUninit::zeroed();
    check(call(value.as_mut_ptr()))?;
    Ok(value.assume_init())
}

/// Turns a miss into `None`, where a miss is an answer.
#[inline]
pub fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NOT_FOUND => Ok(None),
        other => other.map(Some),
    }
}

/// Runs a call that explains its failures.
#[inline]
pub fn explained(call: impl FnOnce(*mut sys::acp_error) -> sys::acp_result) -> Result<()> {
    let mut error = sys::acp_error::default();
    match call(&mut error) {
        code if code == sys::ACP_OK || error.message[0] == 0 => check(code),
        code => Err(Error::new(ErrorKind(code), text(&error.message))),
    }
}

/// The same for one that returns null on failure.
pub fn create<T>(call: impl FnOnce(*mut sys::acp_error) -> *mut T) -> Result<NonNull<T>> {
    let mut error = sys::acp_error::default();
    NonNull::new(call(&mut error)).ok_or_else(|| Error::new(ErrorKind(error.code), text(&error.message)))
}

/// C's empty arrays may be null, which a slice may not.
#[inline]
pub unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    match count {
        0 => &[],
        _ => std::slice::from_raw_parts(first, count),
    }
}

/// The same for an array that C may leave out, whatever its count.
#[inline]
pub unsafe fn optional_slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    slice(first, if first.is_null() { 0 } else { count })
}

/// C takes null for "none", and an empty slice's pointer is not null.
#[inline]
pub fn start<T>(items: &[T]) -> *const T {
    items.first().map_or(ptr::null(), |_| items.as_ptr())
}

/// A length for C. What is past 32 bits goes unused.
#[inline]
pub fn count(length: usize) -> u32 {
    u32::try_from(length).unwrap_or(u32::MAX)
}

/// The first `needed` entries of a buffer of the caller's.
#[inline]
pub fn room<T>(buffer: &mut [T], needed: usize) -> Result<&mut [T]> {
    buffer.get_mut(..needed).ok_or_else(|| ErrorKind::TOO_SMALL.into())
}

/// Makes room for `more` entries after the last.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| ErrorKind::OUT_OF_MEMORY.into())
}

/// Adds what `call(first, capacity, count)` writes, growing until it fits. The call must set the count,
/// and on success have written that many.
#[inline]
pub unsafe fn append<T>(
    items: &mut Vec<T>,
    mut call: impl FnMut(*mut T, u32, *mut u32) -> sys::acp_result,
) -> Result<()> {
    loop {
        let spare = items.spare_capacity_mut();
        let (capacity, mut needed) = (count(spare.len()), 0);
        match call(spare.as_mut_ptr().cast(), capacity, &mut needed) {
            sys::ACP_TOO_SMALL if needed > capacity => reserve(items, needed as usize)?,
            code => return check(code).map(|()| items.set_len(items.len() + needed as usize)),
        }
    }
}

/// Memory that C wants aligned to 8, which `u64` is not on every processor.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Word([u8; 8]);

/// An empty vector whose capacity is at least `size` bytes.
pub fn aligned_memory(size: u64) -> Result<Vec<Word>> {
    let mut memory = Vec::new();
    reserve(&mut memory, usize::try_from(size / 8 + 1).unwrap_or(usize::MAX))?;
    Ok(memory)
}

/// One of the library's names, which are ASCII.
pub unsafe fn name<'a>(letters: *const c_char) -> &'a str {
    CStr::from_ptr(letters).to_str().unwrap_or_default()
}

/// A string in a C array. One that was cut to fit may end inside a character.
pub fn text(letters: &[c_char]) -> String {
    let bytes: Vec<u8> =
        letters.iter().map(|letter| letter.to_ne_bytes()[0]).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn path(path: &Path) -> Result<CString> {
    path.to_str().and_then(|text| CString::new(text).ok()).ok_or_else(|| {
        Error::new(ErrorKind::BAD_ARGUMENT, format!("{path:?} is not UTF-8, or has a NUL in it"))
    })
}

pub fn struct_size<T>() -> u32 {
    count(std::mem::size_of::<T>())
}
