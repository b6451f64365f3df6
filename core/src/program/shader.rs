//! The programmable stages.

use super::{Emits, Emitter, Output};
use crate::lanes::{Lanes, Scalar};
use crate::math::{Components, Vec4};
use crate::raster::Fragment;

/// A vertex and a fragment shader, written once for every lane type, and perhaps a geometry shader
/// between them. Its fields are the uniforms.
///
/// Write the `impl` inside [`shader!`](crate::shader), and any function that it calls too. A shader
/// must give the same result for the same input: it may run more than once for a vertex, and not at
/// all for a hidden fragment.
///
/// ```
/// use rastrum_core::lanes::Lanes;
/// use rastrum_core::math::{Mat4, Rgba, Vec3, Vec4};
/// use rastrum_core::{Fragment, Shader};
///
/// struct Normals {
///     to_clip: Mat4,
/// }
///
/// rastrum_core::shader! {
///     impl Shader for Normals {
///         type Scalar = f32;
///         type Attributes<L: Lanes> = (Vec3<L>, Vec3<L>);
///         type Varyings<L: Lanes> = Vec3<L>;
///         type Output<L: Lanes> = Rgba<L>;
///
///         fn vertex<L: Lanes<Scalar = f32>>(
///             &self,
///             (position, normal): (Vec3<L>, Vec3<L>),
///         ) -> (Vec4<L>, Vec3<L>) {
///             (Mat4::splat(&self.to_clip).transform_point(position), normal)
///         }
///
///         fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Vec3<L>>) -> Rgba<L> {
///             Rgba::opaque((fragment.varyings.normalize() + L::one()) * L::literal(0.5))
///         }
///     }
/// }
/// ```
#[doc(alias("program", "vertex shader", "fragment shader", "pixel shader"))]
pub trait Shader {
    /// The type of the vertices' and the uniforms' numbers: `f32` or [`Fixed`](crate::lanes::Fixed).
    type Scalar: Scalar;
    /// What the vertex shader reads.
    type Attributes<L: Lanes>: Components<L>;
    /// What the vertex shader hands to the fragment shader.
    type Varyings<L: Lanes>: Components<L>;
    /// What the fragment shader gives: [`Rgba`](crate::math::Rgba), or another [`Output`].
    type Output<L: Lanes>: Output<L>;

    /// What [`geometry`](Self::geometry) makes. Without this, it is not run.
    const GEOMETRY: Option<Emits> = None;

    /// Gives a vertex's position in clip space, and its varyings.
    fn vertex<L: Lanes<Scalar = Self::Scalar>>(
        &self,
        attributes: Self::Attributes<L>,
    ) -> (Vec4<L>, Self::Varyings<L>);

    /// Replaces a point, a line or a triangle, given as its vertices, by whatever it emits. See
    /// [`Emitter`].
    #[allow(clippy::type_complexity)]
    fn geometry(
        &self,
        primitive: &[(Vec4<Self::Scalar>, Self::Varyings<Self::Scalar>)],
        emitter: &mut Emitter<'_, Self::Scalar, Self::Varyings<Self::Scalar>>,
    ) {
        for &(position, varyings) in primitive {
            emitter.vertex(position, varyings);
        }
    }

    /// Gives a fragment's colour.
    fn fragment<L: Lanes<Scalar = Self::Scalar>>(
        &self,
        fragment: &Fragment<L, Self::Varyings<L>>,
    ) -> Self::Output<L>;

    /// Hands over the shader behind any references, so that its loops are compiled only once.
    #[doc(hidden)]
    #[inline(always)]
    fn __visit(&self, visitor: impl ShaderVisitor<Self::Scalar>)
    where
        Self: Sized,
    {
        visitor.visit(self);
    }
}

/// A closure that is generic over the shader.
pub trait ShaderVisitor<S> {
    fn visit<Sh: Shader<Scalar = S>>(self, shader: &Sh);
}

/// Marks every function in it `#[inline(always)]`, at the top level and in `impl` blocks. One call
/// takes up to some fifty items.
///
/// Rust compiles a function for AVX2 or AVX-512 only if it is inlined into the pipeline. Lane code
/// that is left out of line still gives the right bytes, but pays for a call at each operation.
/// Closures and iterator adapters can be left out of line too, so prefer functions and `for`.
/// The project's script `examples/find-slow-lane-code` names such functions in a program.
#[macro_export]
macro_rules! shader {
    () => {};
    ($($items:tt)+) => { $crate::inline_items! { [$($items)+] $($items)+ } };
}

/// Walks items for [`shader!`]. They come twice: in brackets to look at the first one's keyword, and
/// again to step over it whole, which keeps the recursion shallow.
#[doc(hidden)]
#[macro_export]
macro_rules! inline_items {
    ([$(#[$_a:meta])* $_v:vis $(const)? fn $($_t:tt)*] $function:item $($rest:tt)*) => {
        #[inline(always)]
        $function
        $crate::shader! { $($rest)* }
    };
    ([$(#[$meta:meta])* impl $($tokens:tt)*] $_block:item $($rest:tt)*) => {
        $crate::inline_items! { @impl [$(#[$meta])* impl] $($tokens)* }
        $crate::shader! { $($rest)* }
    };
    ([$($_t:tt)*] $other:item $($rest:tt)*) => {
        $other
        $crate::shader! { $($rest)* }
    };
    (@impl [$($head:tt)*] { $($items:tt)* } $($_rest:tt)*) => {
        $($head)* { $crate::shader! { $($items)* } }
    };
    (@impl [$($head:tt)*] $next:tt $($rest:tt)*) => {
        $crate::inline_items! { @impl [$($head)* $next] $($rest)* }
    };
}

impl<S: Shader> Shader for &S {
    type Scalar = S::Scalar;
    type Attributes<L: Lanes> = S::Attributes<L>;
    type Varyings<L: Lanes> = S::Varyings<L>;
    type Output<L: Lanes> = S::Output<L>;
    const GEOMETRY: Option<Emits> = S::GEOMETRY;

    fn geometry(
        &self,
        primitive: &[(Vec4<S::Scalar>, S::Varyings<S::Scalar>)],
        emitter: &mut Emitter<'_, S::Scalar, S::Varyings<S::Scalar>>,
    ) {
        S::geometry(self, primitive, emitter);
    }

    #[inline(always)]
    fn vertex<L: Lanes<Scalar = S::Scalar>>(
        &self,
        attributes: S::Attributes<L>,
    ) -> (Vec4<L>, S::Varyings<L>) {
        S::vertex(self, attributes)
    }

    #[inline(always)]
    fn fragment<L: Lanes<Scalar = S::Scalar>>(
        &self,
        fragment: &Fragment<L, S::Varyings<L>>,
    ) -> S::Output<L> {
        S::fragment(self, fragment)
    }

    #[inline(always)]
    fn __visit(&self, visitor: impl ShaderVisitor<S::Scalar>) {
        S::__visit(self, visitor);
    }
}
