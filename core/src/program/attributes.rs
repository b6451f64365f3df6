//! How a mesh's vertex becomes a shader's attributes.
//!
//! `Into` cannot be implemented between two tuples, and a trait that adds those would overlap the
//! one `Into` that they have, the identity. So the trait has a second parameter, the *route*, which
//! the compiler infers. No two routes serve the same pair of types.

use core::marker::PhantomData;

use crate::lanes::{Int, Scalar};
use crate::math::{Mat3, Mat4, Rgba, Vec2, Vec3, Vec4};

/// A vertex that a shader with the attributes `A` can read.
///
/// That is any type with `Into<A>`, and a tuple of streams whose items convert one by one:
///
/// | Item | Attribute |
/// | --- | --- |
/// | `[f32; 2]`, `[f32; 3]`, `[f32; 4]` | [`Vec2`], [`Vec3`], [`Vec4`] or [`Rgba`] |
/// | an array of columns | [`Mat3`], [`Mat4`] |
/// | `u8`, `u16`, `u32`, or an array of them | [`Int`], or an array of those |
#[diagnostic::on_unimplemented(
    message = "the mesh has vertices of `{Self}`, but the shader reads `{A}`",
    note = "give the mesh a tuple of slices, one for each of the shader's attributes, in order",
    note = "or implement `From<{Self}>` for attributes that `components!` declares"
)]
pub trait IntoAttributes<A, Route = ByInto> {
    /// Converts it.
    fn into_attributes(self) -> A;
}

/// The route by [`Into`].
#[derive(Clone, Copy)]
pub struct ByInto;

/// The routes that [`Into`] lacks. For a tuple, `Routes` has those of its items, from the first that
/// is not yet an attribute.
#[derive(Clone, Copy)]
pub struct ByItem<Routes>(PhantomData<Routes>);

/// A route as the subject of a bound, so that a function can take it as an `impl`.
pub trait Converts<Vertex, A> {
    fn convert(vertex: Vertex) -> A;
}

impl<Route, Vertex: IntoAttributes<A, Route>, A> Converts<Vertex, A> for Route {
    #[inline(always)]
    fn convert(vertex: Vertex) -> A {
        vertex.into_attributes()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Into<A>, A> IntoAttributes<A> for T {
    #[inline(always)]
    fn into_attributes(self) -> A {
        self.into()
    }
}

/// Converts to `A`, and is not `A`.
pub trait Differs<A, Route>: IntoAttributes<A, Route> {}

impl<T: IntoAttributes<A, ByItem<Routes>>, A, Routes> Differs<A, ByItem<Routes>> for T {}
impl<S> Differs<Vec2<S>, ByInto> for [S; 2] {}
impl<S> Differs<Vec3<S>, ByInto> for [S; 3] {}
impl<S> Differs<Vec4<S>, ByInto> for [S; 4] {}
impl<S> Differs<Rgba<S>, ByInto> for [S; 4] {}
impl<S: Scalar> Differs<Mat3<S>, ByInto> for [[S; 3]; 3] {}
impl<S: Scalar> Differs<Mat4<S>, ByInto> for [[S; 4]; 4] {}
impl<S: Scalar> Differs<Int<S>, ByInto> for i32 {}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<S: Scalar> IntoAttributes<Int<S>, ByItem<()>> for $integer {
            #[inline(always)]
            fn into_attributes(self) -> Int<S> {
                Int::splat(u32::from(self).cast_signed())
            }
        }

        #[diagnostic::do_not_recommend]
        impl<S: Scalar, const N: usize> IntoAttributes<[Int<S>; N], ByItem<()>> for [$integer; N] {
            #[inline(always)]
            fn into_attributes(self) -> [Int<S>; N] {
                self.map(IntoAttributes::<_, ByItem<()>>::into_attributes)
            }
        }
    )*};
}
integers!(u8, u16, u32);

/// One implementation for each place at which a tuple may first differ from the attributes.
macro_rules! tuples {
    ([$($_:tt)*]) => {};
    (
        [$($same_index:tt $same:ident)*]
        $index:tt ($item:ident $attribute:ident $route:ident)
        $($later_index:tt ($later:ident $later_attribute:ident $later_route:ident))*
    ) => {
        #[diagnostic::do_not_recommend]
        impl<$($same,)* $item, $attribute, $route, $($later, $later_attribute, $later_route),*>
            IntoAttributes<($($same,)* $attribute, $($later_attribute),*), ByItem<($route, $($later_route),*)>>
            for ($($same,)* $item, $($later),*)
        where
            $item: Differs<$attribute, $route>,
            $($later: IntoAttributes<$later_attribute, $later_route>,)*
        {
            #[inline(always)]
            fn into_attributes(self) -> ($($same,)* $attribute, $($later_attribute),*) {
                (
                    $(self.$same_index,)*
                    self.$index.into_attributes(),
                    $(self.$later_index.into_attributes()),*
                )
            }
        }

        tuples!([$($same_index $same)* $index $item] $($later_index ($later $later_attribute $later_route))*);
    };
}
tuples!([] 0 (T0 A0 R0) 1 (T1 A1 R1));
tuples!([] 0 (T0 A0 R0) 1 (T1 A1 R1) 2 (T2 A2 R2));
tuples!([] 0 (T0 A0 R0) 1 (T1 A1 R1) 2 (T2 A2 R2) 3 (T3 A3 R3));
tuples!([] 0 (T0 A0 R0) 1 (T1 A1 R1) 2 (T2 A2 R2) 3 (T3 A3 R3) 4 (T4 A4 R4));
tuples!([] 0 (T0 A0 R0) 1 (T1 A1 R1) 2 (T2 A2 R2) 3 (T3 A3 R3) 4 (T4 A4 R4) 5 (T5 A5 R5));
