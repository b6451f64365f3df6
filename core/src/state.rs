//! The fixed-function state of a draw, with OpenGL's meanings and defaults.

use crate::math::Rect;

/// Everything about a draw that is not its mesh or its shader.
///
/// ```
/// use rastrum_core::{Compare, Cull, State};
///
/// const SOLID: State = State::new().with_cull(Cull::Back).with_depth_test(Compare::Less);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct State {
    /// The pixels that clip space maps to. `None`, the default, is the whole frame.
    pub viewport: Option<Rect>,
    /// Only these pixels of the frame are drawn. Off by default.
    pub scissor: Option<Rect>,
    /// Which faces are dropped. None by default.
    pub cull: Cull,
    /// The winding of a front face, as seen in the picture. Counter-clockwise by default.
    pub front_face: Winding,
    /// How a fragment's depth must compare with the stored one. Off by default, and then depth is
    /// not written either.
    pub depth_test: Option<Compare>,
    /// Whether fragments that pass the depth test store their depth. On by default.
    pub depth_write: bool,
    /// Which of red, green, blue and alpha are written. All by default.
    pub colour_write: [bool; 4],
    /// Whether colours are rounded by a 4 x 4 ordered dither. Off by default.
    pub dither: bool,
}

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

impl State {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            viewport: None,
            scissor: None,
            cull: Cull::None,
            front_face: Winding::CounterClockwise,
            depth_test: None,
            depth_write: true,
            colour_write: [true; 4],
            dither: false,
        }
    }

    setters! {
        with_viewport(viewport: Rect) = Some(viewport);
        with_scissor(scissor: Rect) = Some(scissor);
        with_cull(cull: Cull) = cull;
        with_front_face(front_face: Winding) = front_face;
        with_depth_test(depth_test: Compare) = Some(depth_test);
        with_depth_write(depth_write: bool) = depth_write;
        with_colour_write(colour_write: [bool; 4]) = colour_write;
        with_dither(dither: bool) = dither;
    }
}

impl Default for State {
    fn default() -> Self {
        Self::new()
    }
}

/// Which faces are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Cull {
    /// Neither.
    None,
    /// Those that face the viewer.
    Front,
    /// Those that face away.
    Back,
    /// All.
    FrontAndBack,
}

/// The order of a triangle's corners in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Winding {
    /// Against the hands of a clock.
    CounterClockwise,
    /// With them.
    Clockwise,
}

/// How a new value must compare with the stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Compare {
    /// Nothing passes.
    Never = 0b000,
    /// `new < stored`.
    Less = 0b001,
    /// `new == stored`.
    Equal = 0b010,
    /// `new <= stored`.
    LessEqual = 0b011,
    /// `new > stored`.
    Greater = 0b100,
    /// `new != stored`.
    NotEqual = 0b101,
    /// `new >= stored`.
    GreaterEqual = 0b110,
    /// Everything passes.
    Always = 0b111,
}

/// Declares a type of no size that stands for one [`State`] or
/// [`Sampler`](crate::texture::Sampler).
///
/// The compiler then knows the value, and leaves out the code and the tests for everything that it
/// turns off. That is what firmware wants; a desktop program gains little.
///
/// ```
/// use rastrum_core::{Compare, Cull, State};
///
/// rastrum_core::constant! {
///     /// Opaque, closed meshes.
///     pub struct Solid: State = State::new().with_cull(Cull::Back).with_depth_test(Compare::Less);
/// }
/// ```
#[macro_export]
macro_rules! constant {
    ($($(#[$meta:meta])* $visibility:vis struct $name:ident: $kind:ty = $value:expr;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default)]
        $visibility struct $name;

        impl ::core::borrow::Borrow<$kind> for $name {
            #[inline(always)]
            fn borrow(&self) -> &$kind {
                const VALUE: &$kind = &$value;
                VALUE
            }
        }
    )*};
}
