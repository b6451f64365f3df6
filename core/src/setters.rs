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

/// A list with `None` in the places after it. One that is too long does not compile.
pub(crate) const fn padded<T: Copy, const N: usize, const ROOM: usize>(
    list: [Option<T>; N],
) -> [Option<T>; ROOM] {
    const { assert!(N <= ROOM, "a target has at most four colour buffers") };
    let (mut all, mut at) = ([None; ROOM], 0);
    while at < N {
        all[at] = list[at];
        at += 1;
    }
    all
}
