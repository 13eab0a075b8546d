//! The shapes that most of the crate's types share.

/// One of C's named numbers. It is no `enum`, because a later release's pack may hold another value.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident: $raw:ty { $($choice:ident = $value:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) $raw);

        impl $name {
            $(
                #[doc = concat!("See [`", stringify!($value), "`](crate::sys::", stringify!($value), ").")]
                pub const $choice: Self = Self(crate::sys::$value as $raw);
            )*

            /// The number that C uses.
            pub const fn raw(self) -> $raw {
                self.0
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                match *self {
                    $(Self::$choice => out.write_str(stringify!($choice)),)*
                    Self(other) => write!(out, "{other:#X}"),
                }
            }
        }
    };
}

/// A set of C's bits.
macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($flag:ident = $value:ident,)* }) => {
        choices! { $(#[$doc])* #[derive(Default)] $name: u32 { $($flag = $value,)* } }

        impl $name {
            /// No flag.
            pub const NONE: Self = Self(0);

            /// Whether all of `other` are set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitOrAssign for $name {
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }
    };
}

/// Methods that give a record's plain numbers as their types.
macro_rules! typed_fields {
    ($($record:ty { $($method:ident = $field:ident: $type:ident),* })*) => {$(
        impl $record {$(
            #[doc = concat!("`", stringify!($field), "` as its type.")]
            #[inline]
            pub fn $method(&self) -> $type {
                $type(self.$field.into())
            }
        )*}
    )*};
}

/// Methods that read `self.raw`, a struct that C has filled and that safe code cannot change.
/// What its pointers lead to must last for `$life`.
macro_rules! getters {
    (
        $life:lifetime, $raw:ident;
        $(values { $($value:ident: $value_type:ty),* $(,)? })?
        $(references { $($reference:ident: $reference_type:ty),* $(,)? })?
        $(slices { $($slice:ident[$count:ident]: $element:ty),* $(,)? })?
    ) => {
        $($(
            #[doc = field_link!($raw, $value)]
            #[inline]
            pub fn $value(&self) -> $value_type {
                self.raw.$value
            }
        )*)?
        $($(
            #[doc = field_link!($raw, $reference)]
            #[inline]
            pub fn $reference(&self) -> &$life $reference_type {
                // SAFETY: C never leaves this pointer null.
                unsafe { &*self.raw.$reference }
            }
        )*)?
        $($(
            #[doc = field_link!($raw, $slice)]
            #[inline]
            pub fn $slice(&self) -> &$life [$element] {
                // SAFETY: C set the pointer and its count together.
                unsafe { crate::ffi::slice(self.raw.$slice.cast(), self.raw.$count as usize) }
            }
        )*)?
    };
}

macro_rules! field_link {
    ($raw:ident, $field:ident) => {
        concat!("See [the C field](crate::sys::", stringify!($raw), "::", stringify!($field), ").")
    };
}

/// A C view of a pack. Its fields are private, so C can trust one that comes back, and it knows its
/// pack, so it is never used with another.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident($raw:ident) $($getters:tt)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'pack> {
            pub(crate) raw: crate::sys::$raw,
            pub(crate) pack: &'pack crate::Pack,
        }

        // SAFETY: its pointers lead into the pack, which never changes.
        unsafe impl Send for $name<'_> {}
        // SAFETY: as for Send.
        unsafe impl Sync for $name<'_> {}

        impl<'pack> $name<'pack> {
            /// The pack that it lies in.
            pub fn pack(&self) -> &'pack crate::Pack {
                self.pack
            }

            /// The C struct, for calls to [`sys`](crate::sys).
            pub fn as_raw(&self) -> &crate::sys::$raw {
                &self.raw
            }

            getters! { 'pack, $raw; $($getters)* }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.raw.fmt(out)
            }
        }
    };
}

/// Methods of `Pack` that give a view, most of them by id.
macro_rules! finders {
    ($($(#[$doc:meta])* $method:ident($($id:ident)?) -> $view:ident = $function:ident;)*) => {
        impl crate::Pack {$(
            $(#[$doc])*
            #[inline]
            pub fn $method(&self, $($id: u32)?) -> crate::Result<$view<'_>> {
                // Zeroing it first, as `ffi::fetch` does, would add a tenth to a lookup.
                let mut raw = std::mem::MaybeUninit::uninit();
                // SAFETY: the pack is open, and a call that succeeds sets every field of its view.
                unsafe {
                    crate::ffi::check(crate::sys::$function(self.as_raw(), $($id,)? raw.as_mut_ptr()))?;
                    Ok($view { raw: raw.assume_init(), pack: self })
                }
            }
        )*}
    };
}
