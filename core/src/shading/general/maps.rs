//! The textures of a material.

use crate::lanes::{Lanes, Scalar};
use crate::math::{Rgba, Vec2};
use crate::shading::{AnyTexture, Displacement, Highlights, Map, Material, Relief};

/// The maps of a [`MaterialShader`](super::MaterialShader), all read at the vertex's `uv`. One that
/// is absent costs nothing.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Maps<'a, S = f32> {
    /// Multiplies the diffuse colour, and the ambient one if that has no map. Its alpha multiplies
    /// the opacity.
    pub diffuse: Option<AnyTexture<'a>>,
    /// Multiplies the ambient colour.
    pub ambient: Option<AnyTexture<'a>>,
    /// Multiplies the specular colour, and reflections of the environment.
    pub specular: Option<AnyTexture<'a>>,
    /// Its red multiplies the shininess. Where that falls below one the highlight fades out, as it
    /// would otherwise spread over the whole surface.
    pub shininess: Option<AnyTexture<'a>>,
    /// Multiplies the emission.
    pub emission: Option<AnyTexture<'a>>,
    /// Its red multiplies the opacity. An alpha test makes that a cut-out.
    pub opacity: Option<AnyTexture<'a>>,
    /// Its red is the share of ambient light that reaches the surface.
    pub occlusion: Option<AnyTexture<'a>>,
    /// Bends the normals.
    pub relief: Option<Relief<'a, S>>,
    /// Moves the vertices.
    pub displacement: Option<Displacement<'a, S>>,
}

macro_rules! map_setters {
    ($($name:ident($field:ident)),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $name(self, map: impl Into<AnyTexture<'a>>) -> Self {
            Self { $field: Some(map.into()), ..self }
        }
    )*};
}

impl<'a, S: Scalar> Maps<'a, S> {
    /// No maps.
    pub const NONE: Self = Self {
        diffuse: None,
        ambient: None,
        specular: None,
        shininess: None,
        emission: None,
        opacity: None,
        occlusion: None,
        relief: None,
        displacement: None,
    };

    map_setters! {
        with_diffuse(diffuse), with_ambient(ambient), with_specular(specular),
        with_shininess(shininess), with_emission(emission), with_opacity(opacity),
        with_occlusion(occlusion)
    }

    crate::setters::setters! {
        with_relief(relief: Relief<'a, S>) = Some(relief);
        with_displacement(displacement: Displacement<'a, S>) = Some(displacement);
    }

    /// Multiplies a material by the maps at `uv`, given with its change to the next pixel and to the
    /// next row. Gives the specular map's texel, for reflections.
    #[inline(always)]
    pub fn apply<L: Lanes<Scalar = S>>(
        &self,
        material: &mut Material<L>,
        [uv, ddx, ddy]: [Vec2<L>; 3],
        highlights: Highlights,
    ) -> Rgba<L> {
        let diffuse = self.diffuse.sample(uv, ddx, ddy);
        let ambient = match &self.ambient {
            Some(map) => map.sample(uv, ddx, ddy),
            None => diffuse,
        };
        material.diffuse *= diffuse.rgb();
        material.ambient *= ambient.rgb();
        material.opacity *= diffuse.a;
        if matches!(highlights, Highlights::BeforeTexture) {
            material.specular *= diffuse.rgb();
        }
        if let Some(map) = &self.shininess {
            material.shininess *= map.sample(uv, ddx, ddy).r;
            material.specular *= material.shininess.min(L::one());
        }
        if let Some(map) = &self.emission {
            material.emission *= map.sample(uv, ddx, ddy).rgb();
        }
        if let Some(map) = &self.opacity {
            material.opacity *= map.sample(uv, ddx, ddy).r;
        }
        if let Some(map) = &self.occlusion {
            material.ambient *= map.sample(uv, ddx, ddy).r;
        }
        let gloss = self.specular.sample(uv, ddx, ddy);
        material.specular *= gloss.rgb();
        gloss
    }
}

impl<S: Scalar> Default for Maps<'_, S> {
    fn default() -> Self {
        Self::NONE
    }
}
