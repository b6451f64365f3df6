//! Structs that the pipeline can take apart into numbers: vertex attributes and varyings.

use super::zeroed;
use crate::lanes::{Int, Lanes};

/// A value made of up to [`Layout::MAX_COUNT`] lane values.
///
/// Lanes, vectors, colours, matrices, arrays and tuples have this; [`components!`](crate::components)
/// gives it to a struct of your own. As a varying, each component is interpolated with perspective,
/// unless it stands in a [`Flat`] or a [`ScreenLinear`], or is an [`Int`], which is flat.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a shader's attributes or varyings",
    note = "build them from `L`, `Int<L>`, `Vec3<L>` and the like, in arrays and tuples of up to six",
    note = "declare a struct of them inside `components!`"
)]
#[doc(alias("varyings", "attributes", "interpolants"))]
pub trait Components<L: Lanes>: Copy {
    /// The same type over other lanes.
    type With<M: Lanes>: Components<M>;
    /// How many components there are, and how each is interpolated.
    const LAYOUT: Layout;

    /// One component.
    fn component(&self, index: usize) -> L;
    /// Asks for each component once, in order, numbering them from `first`.
    fn from_components(first: usize, component: &mut impl FnMut(usize) -> L) -> Self;
}

/// The number of a type's [`Components`], and how each is interpolated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    count: usize,
    flat: u64,
    screen_linear: u64,
    /// Some of the screen-linear ones.
    prescaled: u64,
    /// Where a [`PointSize`](super::PointSize) is.
    pub(crate) point_size: Option<u8>,
    /// Where [`PointCoordinates`](super::PointCoordinates) start.
    pub(crate) point_coordinates: Option<u8>,
}

impl Layout {
    /// The most components that a type may have: OpenGL's fifteen four-component varyings.
    pub const MAX_COUNT: usize = 60;
    /// No components.
    pub const EMPTY: Self = Self {
        count: 0,
        flat: 0,
        screen_linear: 0,
        prescaled: 0,
        point_size: None,
        point_coordinates: None,
    };
    const SMOOTH: Self = Self { count: 1, ..Self::EMPTY };

    /// The number of components.
    #[inline(always)]
    pub const fn count(self) -> usize {
        self.count
    }

    /// These components, and then those of `next`.
    #[doc(hidden)]
    pub const fn then(self, next: Self) -> Self {
        assert!(self.count + next.count <= Self::MAX_COUNT, "too many components");
        Self {
            count: self.count + next.count,
            flat: self.flat | next.flat << self.count,
            screen_linear: self.screen_linear | next.screen_linear << self.count,
            prescaled: self.prescaled | next.prescaled << self.count,
            point_size: self.first_of(self.point_size, next.point_size),
            point_coordinates: self.first_of(self.point_coordinates, next.point_coordinates),
        }
    }

    /// A place among these components, or else among those after them.
    const fn first_of(self, own: Option<u8>, next: Option<u8>) -> Option<u8> {
        match (own, next) {
            (None, Some(place)) => Some(self.count as u8 + place),
            _ => own,
        }
    }

    pub(super) const POINT_SIZE: Self = Self { point_size: Some(0), ..Self::SMOOTH.all_flat() };
    pub(super) const POINT_COORDINATES: Self =
        Self { point_coordinates: Some(0), ..Self::SMOOTH.repeated(2) };

    const fn repeated(self, times: usize) -> Self {
        if times == 0 { Self::EMPTY } else { self.then(self.repeated(times - 1)) }
    }

    const fn all_flat(self) -> Self {
        Self { count: self.count, flat: (1 << self.count) - 1, ..Self::EMPTY }
    }

    const fn all_screen_linear(self) -> Self {
        Self { screen_linear: ((1 << self.count) - 1) & !self.flat, ..self }
    }

    const fn all_prescaled(self) -> Self {
        let linear = self.all_screen_linear();
        Self { prescaled: linear.screen_linear, ..linear }
    }

    #[inline(always)]
    pub(crate) const fn shapes_points(self) -> bool {
        self.point_size.is_some() || self.point_coordinates.is_some()
    }

    #[inline(always)]
    pub(crate) const fn is_prescaled(self, index: usize) -> bool {
        self.prescaled >> (index % 64) & 1 != 0
    }

    /// Whether a component is interpolated with perspective.
    #[inline(always)]
    pub(crate) const fn is_smooth(self, index: usize) -> bool {
        !self.is_flat(index) && !self.is_screen_linear(index)
    }

    pub(crate) const fn is_all_smooth(self) -> bool {
        self.flat | self.screen_linear == 0
    }

    pub(crate) const fn is_all_flat(self) -> bool {
        self.count > 0 && self.flat.count_ones() as usize == self.count
    }

    pub(crate) const fn has_smooth(self) -> bool {
        ((self.flat | self.screen_linear).count_ones() as usize) < self.count
    }

    #[inline(always)]
    pub(crate) const fn is_flat(self, index: usize) -> bool {
        self.flat >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) const fn is_screen_linear(self, index: usize) -> bool {
        self.screen_linear >> (index % 64) & 1 != 0
    }
}

/// Declares a struct of vertex attributes or varyings, generic over its lanes.
///
/// ```
/// use rastrum_core::math::{Flat, Vec2, Vec3};
///
/// rastrum_core::components! {
///     /// What the vertex shader hands to the fragment shader.
///     pub struct Surface<L> {
///         pub normal: Vec3<L>,
///         pub uv: Vec2<L>,
///         pub tint: Flat<L>,
///     }
/// }
/// ```
#[macro_export]
macro_rules! components {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident<$lanes:ident> {
            $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $kind:ty),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        $visibility struct $name<$lanes: $crate::lanes::Lanes = f32> {
            $($(#[$field_meta])* $field_visibility $field: $kind,)*
        }

        $crate::components!(impl $name<$lanes> { $($field: $kind),* });
    };
    (impl $name:ident<$lanes:ident> { $($field:ident: $kind:ty),* }) => {
        impl<$lanes: $crate::lanes::Lanes> $crate::math::Components<$lanes> for $name<$lanes> {
            type With<Other: $crate::lanes::Lanes> = $name<Other>;
            $crate::components!(@members $lanes, Self { $($field: $kind),* } $($field)*);
        }
    };
    (@members $lanes:ident, $make:tt { $($field:tt: $kind:ty),* } $($value:ident)*) => {
        const LAYOUT: $crate::math::Layout = $crate::math::Layout::EMPTY
            $(.then(<$kind as $crate::math::Components<$lanes>>::LAYOUT))*;

        // Forced inlining would copy all the branches for each component, before any is folded.
        #[inline]
        #[allow(unused)]
        fn component(&self, mut index: usize) -> $lanes {
            $(
                let count = const { <$kind as $crate::math::Components<$lanes>>::LAYOUT.count() };
                if index < count {
                    return $crate::math::Components::component(&self.$field, index);
                }
                index -= count;
            )*
            <$lanes as $crate::lanes::Lanes>::zero()
        }

        #[inline(always)]
        #[allow(unused, clippy::unused_unit)]
        fn from_components(mut first: usize, component: &mut impl FnMut(usize) -> $lanes) -> Self {
            $(
                let $value: $kind = $crate::math::Components::from_components(first, component);
                first += const { <$kind as $crate::math::Components<$lanes>>::LAYOUT.count() };
            )*
            $crate::components!(@make $make $($value)*)
        }
    };
    (@make tuple $($value:ident)*) => { ($($value,)*) };
    (@make $this:tt $($value:ident)*) => { $this { $($value),* } };
}

macro_rules! tuple {
    ($($index:tt $value:ident: $kind:ident),*) => {
        impl<L: Lanes, $($kind: Components<L>),*> Components<L> for ($($kind,)*) {
            type With<M: Lanes> = ($($kind::With<M>,)*);
            components!(@members L, tuple { $($index: $kind),* } $($value)*);
        }
    };
}
tuple!();
tuple!(0 a: A);
tuple!(0 a: A, 1 b: B);
tuple!(0 a: A, 1 b: B, 2 c: C);
tuple!(0 a: A, 1 b: B, 2 c: C, 3 d: D);
tuple!(0 a: A, 1 b: B, 2 c: C, 3 d: D, 4 e: E);
tuple!(0 a: A, 1 b: B, 2 c: C, 3 d: D, 4 e: E, 5 f: F);

impl<L: Lanes> Components<L> for L {
    type With<M: Lanes> = M;
    const LAYOUT: Layout = Layout::SMOOTH;

    #[inline(always)]
    fn component(&self, _: usize) -> L {
        *self
    }

    #[inline(always)]
    fn from_components(first: usize, component: &mut impl FnMut(usize) -> L) -> L {
        component(first)
    }
}

impl<L: Lanes> Components<L> for Int<L> {
    type With<M: Lanes> = Int<M>;
    const LAYOUT: Layout = Layout::SMOOTH.all_flat();

    #[inline(always)]
    fn component(&self, _: usize) -> L {
        L::from_bits(*self)
    }

    #[inline(always)]
    fn from_components(first: usize, component: &mut impl FnMut(usize) -> L) -> Self {
        component(first).to_bits()
    }
}

impl<L: Lanes, T: Components<L>, const N: usize> Components<L> for [T; N] {
    type With<M: Lanes> = [T::With<M>; N];
    const LAYOUT: Layout = T::LAYOUT.repeated(N);

    #[inline(always)]
    fn component(&self, index: usize) -> L {
        let each = T::LAYOUT.count.max(1);
        match self.get(index / each) {
            Some(element) => element.component(index % each),
            None => L::zero(),
        }
    }

    // `array::from_fn` is not always inlined, which would leave the instruction set behind.
    #[inline(always)]
    fn from_components(first: usize, component: &mut impl FnMut(usize) -> L) -> Self {
        let mut array = [zeroed::<L, T>(); N];
        for (i, element) in array.iter_mut().enumerate() {
            *element = T::from_components(first + i * T::LAYOUT.count, component);
        }
        array
    }
}

macro_rules! qualifier {
    ($(#[$doc:meta])* $name:ident = $layout:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name<T>(pub T);

        impl<L: Lanes, T: Components<L>> Components<L> for $name<T> {
            type With<M: Lanes> = $name<T::With<M>>;
            const LAYOUT: Layout = T::LAYOUT.$layout();

            #[inline(always)]
            fn component(&self, index: usize) -> L {
                self.0.component(index)
            }

            #[inline(always)]
            fn from_components(first: usize, component: &mut impl FnMut(usize) -> L) -> Self {
                Self(T::from_components(first, component))
            }
        }
    };
}

qualifier! {
    /// A varying that is not interpolated: the whole primitive has its provoking vertex's value.
    Flat = all_flat
}
qualifier! {
    /// A varying that is interpolated linearly on the screen, which saves a division per pixel.
    /// In fixed point it saturates at ±1024.
    #[doc(alias = "noperspective")]
    ScreenLinear = all_screen_linear
}
qualifier! {
    /// A [`ScreenLinear`] varying that the shader has scaled up to hundreds or thousands, within
    /// ±16384. Fixed point then needs no extra bits for it, which saves a shift per pixel.
    ///
    /// Where clipping cuts a triangle, the new corners get their values with perspective. So this
    /// stays between its vertices' values even on a triangle that passes the eye, as colours should.
    Prescaled = all_prescaled
}
