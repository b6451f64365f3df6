//! The shader for all else: any kind of texture, projection, stipple, smoothing and sprites.

use rastrum_core::format::R32F;
use rastrum_core::lanes::{Int, Lanes, Mask};
use rastrum_core::math::{PointCoordinates, PointSize, Rgba, ScreenLinear, Vec2, Vec3, Vec4};
use rastrum_core::texture::{CubeTexture, DepthTexture, Texture, Texture3D};
use rastrum_core::{Compare, Discarding, Fragment, Output, Shader, out_of_line};

use super::program::{Program, Stage};
use crate::limits::UNITS;
use crate::rasterization::polygons::Stipple;
use crate::rasterization::texture::Target;

/// What a kind of primitive does to its fragments.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effects {
    pub polygon_stipple: Option<Stipple>,
    /// The pattern, and the pixels of each of its bits.
    pub line_stipple: Option<(u16, f32)>,
    pub smoothing: Option<Smoothing>,
    /// Whether each vertex is a point with a size of its own.
    pub has_sizes: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Smoothing {
    Edges,
    Disc,
}

#[derive(Clone, Copy)]
pub enum View<'a> {
    Plane(Texture<'a>),
    Volume(Texture3D<'a>),
    Cube(CubeTexture<'a>),
    Depths(Texture<'a, R32F>),
    /// Depths of one level, whose comparisons are filtered.
    Shadow(DepthTexture<'a>),
}

pub struct General<'a> {
    pub program: &'a Program,
    pub effects: &'a Effects,
    pub views: [View<'a>; UNITS],
}

rastrum_core::components! {
    pub struct Varyings<L> {
        pub primary: Rgba<L>,
        /// The secondary colour, and the fog coordinate.
        pub later: Vec4<L>,
        pub coordinates: [Vec4<L>; UNITS],
        pub edges: ScreenLinear<Vec4<L>>,
        pub along: ScreenLinear<L>,
        pub size: PointSize<L>,
        pub in_point: PointCoordinates<L>,
    }
}

rastrum_core::shader! {
    impl Shader for General<'_> {
        type Scalar = f32;
        type Attributes<L: Lanes> = (Vec4<L>, Varyings<L>);
        type Varyings<L: Lanes> = Varyings<L>;
        type Output<L: Lanes> = Discarding<L>;

        fn vertex<L: Lanes<Scalar = f32>>(&self, vertex: Self::Attributes<L>) -> Self::Attributes<L> {
            vertex
        }

        fn fragment<L: Lanes<Scalar = f32>>(&self, fragment: &Fragment<L, Varyings<L>>) -> Discarding<L> {
            let Fragment { varyings, ddx, ddy, .. } = fragment;
            let mut texels = [Rgba::all(L::one()); UNITS];
            for at in 0..UNITS {
                let Some(stage) = self.program.stages.get(at) else { break };
                let mut coordinates = [varyings.coordinates[at], ddx.coordinates[at], ddy.coordinates[at]];
                if stage.is_sprite && self.effects.has_sizes {
                    // A sprite's `t` runs down the window, and so against the core's rows.
                    let (Vec2 { x, y }, zero) = (varyings.in_point.0, L::zero());
                    coordinates[0] = Vec4::new(x, y.one_minus(), zero, L::one());
                    coordinates[1] = ddx.in_point.0.extend(zero).extend(zero);
                    coordinates[2] = ddy.in_point.0.extend(zero).extend(zero);
                }
                texels[at] = sample(stage, &self.views[at], &coordinates);
            }
            let mut colour = self.program.sum_and_fog(self.program.texture(varyings.primary, &texels), varyings.later);
            let coverage = self.coverage(varyings);
            colour.a *= coverage;
            colour.discard_where(coverage.equals(0.0) | self.is_stippled_out(fragment))
        }
    }

    impl General<'_> {
        fn coverage<L: Lanes>(&self, varyings: &Varyings<L>) -> L {
            match self.effects.smoothing {
                None => L::one(),
                Some(Smoothing::Edges) => {
                    let Vec4 { x, y, z, w } = (varyings.edges.0 + 0.5).saturate();
                    x * y * z * w
                }
                Some(Smoothing::Disc) => ((-(varyings.in_point.0 - 0.5).length() + 0.5) * varyings.size.0).saturate(),
            }
        }

        fn is_stippled_out<L: Lanes>(&self, fragment: &Fragment<L, Varyings<L>>) -> Mask<L> {
            let (pattern, place) = match self.effects {
                Effects { polygon_stipple: Some(Stipple(rows)), .. } => {
                    ((fragment.position.y.to_int() & 31).gather(rows, |row| row), fragment.position.x.to_int() & 31)
                }
                Effects { line_stipple: Some((pattern, factor)), .. } => {
                    (Int::splat((*pattern).into()), (fragment.varyings.along.0.max(0.0) / *factor).to_int() & 15)
                }
                _ => return Mask::splat(false),
            };
            // Lanes have no shift by a count each, but a float's exponent makes the power of two.
            let [half, bit] = [place.less(16).select_int(pattern, pattern >> 16), L::from_bits(((place & 15) + 127) << 23).to_int()];
            (half & bit).equals(0)
        }
    }

    /// Takes the coordinates, and their changes along each axis of the window.
    fn sample<L: Lanes>(stage: &Stage, view: &View<'_>, [given, given_ddx, given_ddy]: &[Vec4<L>; 3]) -> Rgba<L> {
        out_of_line!(L, move || {
            if let View::Cube(cube) = view {
                return cube.sample(given.xyz(), given_ddx.xyz(), given_ddy.xyz());
            }
            let scale = given.w.recip();
            let mut at = given.xyz() * scale;
            let (mut ddx, mut ddy) = ((given_ddx.xyz() - at * given_ddx.w) * scale, (given_ddy.xyz() - at * given_ddy.w) * scale);
            if stage.target == Target::Line {
                (at.y, ddx.y, ddy.y) = (L::literal(0.5), L::zero(), L::zero());
            }
            let limited = at.saturate();
            let [x, y, z] = stage.clamps;
            let at = Vec3::new(if x { limited.x } else { at.x }, if y { limited.y } else { at.y }, if z { limited.z } else { at.z });
            let value = match view {
                View::Plane(texture) => return texture.sample_shared(at.xy(), ddx.xy(), ddy.xy()),
                View::Volume(texture) => return texture.sample(at, ddx, ddy),
                View::Shadow(texture) => texture.compare(at.xy(), limited.z),
                View::Depths(texture) => {
                    let depth = texture.sample(at.xy(), ddx.xy(), ddy.xy()).r;
                    match stage.depth_compare {
                        Some(compare) => passes(compare, limited.z, depth).select(1.0, 0.0),
                        None => depth,
                    }
                }
                View::Cube(_) => L::zero(),
            };
            stage.base.keep([value; 4], [L::zero(), L::one()]).into()
        })
    }

    fn passes<L: Lanes>(compare: Compare, new: L, stored: L) -> Mask<L> {
        let allows = |outcome: Compare| Mask::splat(compare as u8 & outcome as u8 != 0);
        new.less(stored) & allows(Compare::Less) | new.equals(stored) & allows(Compare::Equal) | new.greater(stored) & allows(Compare::Greater)
    }
}
