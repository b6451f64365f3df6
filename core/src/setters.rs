//! The `with_…` methods of plain values.

/// Declares `const` setters that take and give the whole value.
macro_rules! setters {
    ($($name:ident($field:ident: $kind:ty) = $value:expr;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $name(mut self, $field: $kind) -> Self {
            self.$field = $value;
            self
        }
    )*};
}
pub(crate) use setters;
