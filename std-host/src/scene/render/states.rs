//! The fixed-function state of each draw.

use bumpalo::Bump;
use bumpalo::collections::Vec;
use rastrum_core::{
    AlphaTest, Blend, Compare, Coordinates, Cull, PolygonMode, PolygonOffset, State, Winding,
};

use crate::scene::opacity::AlphaMode;
use crate::scene::surface::Surface;
use crate::{OutputKind, Scene, Settings};

/// Passes only what is wholly opaque.
const OPAQUE: AlphaTest = AlphaTest::new(Compare::GreaterEqual, 1.0);
/// Leaves colours premultiplied, and alpha as the coverage.
const OVER: Blend = Blend::ALPHA.with_alpha(Blend::PREMULTIPLIED.alpha);

/// The few states of a frame, which its draws share.
pub(super) struct States<'f> {
    memory: &'f Bump,
    base: State,
    has_samples: bool,
    known: Vec<'f, (Variant, &'f State)>,
}

/// What a draw's state depends on.
#[derive(Clone, Copy, PartialEq)]
struct Variant {
    alpha_mode: AlphaMode,
    cull: Cull,
    is_inverted: bool,
    is_textured: bool,
}

impl<'f> States<'f> {
    pub fn new(memory: &'f Bump, scene: &Scene, settings: &Settings) -> Self {
        let mode = if settings.wireframe { PolygonMode::Line } else { PolygonMode::Fill };
        let mut base = State::new()
            .with_coordinates(Coordinates::ClipDepthFromZero)
            .with_depth_test(Compare::Greater)
            .with_polygon_mode(mode)
            .with_cull(settings.cull)
            .with_line_width(settings.line_width)
            .with_point_size(settings.point_size);
        if !scene.surfaces.iter().all(Surface::is_faces) {
            // Faces step back, so that the lines and points that lie on them show.
            let reach = settings.line_width.max(settings.point_size);
            base = base.with_polygon_offset(PolygonOffset::new(-(reach + 1.0), -4.0));
        }
        let has_samples = settings.multisample && settings.output == OutputKind::Colour;
        Self { has_samples, ..Self::around(memory, base) }
    }

    /// For a target without samples.
    pub fn around(memory: &'f Bump, base: State) -> Self {
        Self { memory, base, has_samples: false, known: Vec::new_in(memory) }
    }

    /// The faces that no draw shows.
    pub fn cull(&self) -> Cull {
        self.base.cull
    }

    /// `cull` goes by the model's winding. To the shader, the front is where the normals point.
    pub fn get(&mut self, surface: &Surface, alpha_mode: AlphaMode, cull: Cull) -> &'f State {
        let (is_inverted, is_textured) = (surface.is_inverted, surface.material.is_textured());
        let variant = Variant { alpha_mode, cull, is_inverted, is_textured };
        if let Some(&(_, state)) = self.known.iter().find(|(known, _)| *known == variant) {
            return state;
        }
        let state = &*self.memory.alloc(self.make(variant));
        self.known.push((variant, state));
        state
    }

    fn make(&self, Variant { alpha_mode, cull, is_inverted, is_textured }: Variant) -> State {
        let mut state = self.base.with_cull(cull).with_centroid(is_textured);
        if is_inverted {
            state.front_face = Winding::Clockwise;
            state.cull = match cull {
                Cull::Back => Cull::Front,
                Cull::Front => Cull::Back,
                _ => cull,
            };
        }
        match alpha_mode {
            AlphaMode::Opaque => state,
            AlphaMode::Mask if self.has_samples => {
                state.with_alpha_to_coverage(true).with_alpha_to_one(true)
            }
            AlphaMode::Mask => state.with_alpha_test(OPAQUE),
            AlphaMode::Blend => state.with_blend(OVER).with_depth_write(false),
        }
    }
}
