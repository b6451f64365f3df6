//! The attributes of the fixed-function shader.

use super::MaterialVertex;
use super::per_unit::PerUnit;
use crate::lanes::{Lanes, Scalar};
use crate::math::{Components, Layout, Rgba, Vec3, Vec4};
use crate::shading::Vertex;

/// A vertex for a [`FixedFunction`](super::FixedFunction) with so many texture units.
///
/// A plain [`Vertex`] converts to this: it is white, and gives every unit its `uv`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct FixedFunctionVertex<L = f32, const UNITS: usize = 0> {
    /// The position.
    pub position: Vec4<L>,
    /// The normal.
    pub normal: Vec3<L>,
    /// The colour.
    pub colour: Rgba<L>,
    /// Without lighting, this is added after the textures.
    pub secondary_colour: Vec3<L>,
    /// The distance for [`FogSource::Coordinate`](super::FogSource::Coordinate).
    pub fog: L,
    /// `s`, `t`, `r` and `q` for each unit.
    pub coordinates: [Vec4<L>; UNITS],
}

impl<S: Scalar, const UNITS: usize> From<Vertex<S>> for FixedFunctionVertex<S, UNITS> {
    #[inline(always)]
    fn from(Vertex { position, normal, uv }: Vertex<S>) -> Self {
        Self {
            position: position.extend(S::ONE),
            normal,
            colour: Rgba::all(S::ONE),
            secondary_colour: Vec3::all(S::ZERO),
            fog: S::ZERO,
            coordinates: [Vec4::new(uv.x, uv.y, S::ZERO, S::ONE); UNITS],
        }
    }
}

/// From streams of vertices and colours.
impl<S: Scalar, const UNITS: usize> From<(Vertex<S>, Rgba<S>)> for FixedFunctionVertex<S, UNITS> {
    #[inline(always)]
    fn from((vertex, colour): (Vertex<S>, Rgba<S>)) -> Self {
        Self { colour, ..vertex.into() }
    }
}

/// Drops the tangent.
impl<S: Scalar, const UNITS: usize> From<MaterialVertex<S>> for FixedFunctionVertex<S, UNITS> {
    #[inline(always)]
    fn from(MaterialVertex { position, normal, uv, colour, .. }: MaterialVertex<S>) -> Self {
        (Vertex { position, normal, uv }, colour).into()
    }
}

/// The fields as a tuple, since [`components!`](crate::components) takes no constant parameter.
type Fields<L, const UNITS: usize> = (Vec4<L>, Vec3<L>, Rgba<L>, Vec3<L>, L, PerUnit<L, UNITS>);

impl<L: Lanes, const UNITS: usize> Components<L> for FixedFunctionVertex<L, UNITS> {
    type With<M: Lanes> = FixedFunctionVertex<M, UNITS>;
    const LAYOUT: Layout = <Fields<L, UNITS> as Components<L>>::LAYOUT;

    #[inline(always)]
    fn component(&self, index: usize) -> L {
        let Self { position, normal, colour, secondary_colour, fog, coordinates } = *self;
        (position, normal, colour, secondary_colour, fog, PerUnit(coordinates)).component(index)
    }

    #[inline(always)]
    fn from_components(first: usize, component: &mut impl FnMut(usize) -> L) -> Self {
        let (position, normal, colour, secondary_colour, fog, PerUnit(coordinates)) =
            Fields::<L, UNITS>::from_components(first, component);
        Self { position, normal, colour, secondary_colour, fog, coordinates }
    }
}
