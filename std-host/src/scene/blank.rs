//! Why a picture shows nothing.

use std::fmt;

use rastrum_core::math::{Vec2, Vec3, Vec4};
use rastrum_core::{Cull, Topology};

use super::surface::Surface;
use super::view::View;
use super::{Scene, Settings};
use crate::Picture;

/// Faces that fill less than this fraction of a picture are a speck.
const SPECK: f32 = 1e-4;

/// Why nothing of a scene shows in a picture. It prints as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blank {
    /// No material has any opacity.
    Transparent,
    /// All lies beside the view, or behind the eye.
    OutsideView,
    /// All that is in view lies before the near plane or beyond the far one.
    Clipped,
    /// Every face in view is culled.
    Culled,
    /// The faces in view are a speck at most.
    TooSmall,
    /// Something is in view, but no pixel differs from the background.
    LikeBackground,
}

impl fmt::Display for Blank {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Transparent => "every material is fully transparent",
            Self::OutsideView => "the model is outside the camera's view",
            Self::Clipped => "the model is before the near plane or beyond the far one",
            Self::Culled => "every face in view faces away, and is culled",
            Self::TooSmall => {
                "the faces are seen edge on, or are too small, as when a stray vertex lies far from the rest"
            }
            Self::LikeBackground => "what is in view has the background's colour, or is cut out",
        })
    }
}

impl Scene {
    /// Says why nothing shows in a picture that was made with these settings, or `None` if
    /// something does.
    pub fn why_blank(&self, settings: &Settings, picture: &Picture) -> Option<Blank> {
        let speck = SPECK * picture.pixels().len() as f32;
        // Against a sky, the pixels tell nothing.
        let has_sky = self.environment.is_some() && settings.background.a >= 1.0;
        let background = settings.background.to_array().map(|share| (share * 255.0 + 0.5) as u8);
        let shows = |pixel: &&[u8; 4]| pixel[3] > 0 && **pixel != background;
        let shown = picture.pixels().iter().filter(shows).take(speck as usize + 1).count();
        if !has_sky && shown as f32 > speck {
            return None;
        }
        let view = View::new(&settings.camera, &self.bounds, [picture.width(), picture.height()]);
        let mut census = Census { farthest_stage: Blank::Transparent, area: 0.0 };
        for surface in self.surfaces.iter().filter(|own| own.material.colours.opacity > 0.0) {
            census.count(surface, &view, settings);
        }
        match census.farthest_stage {
            Blank::TooSmall if census.area > SPECK => {
                (shown == 0 && !has_sky).then_some(Blank::LikeBackground)
            }
            cause => Some(cause),
        }
    }
}

/// How far a scene's primitives get through the pipeline.
struct Census {
    /// The last stage that any of them reaches. The variants come in the pipeline's order.
    farthest_stage: Blank,
    /// The fraction of the picture that those cover which pass all stages, or more.
    area: f32,
}

impl Census {
    fn count(&mut self, surface: &Surface, view: &View, settings: &Settings) {
        let corners = match surface.topology {
            Topology::Triangles => 3,
            Topology::Lines => 2,
            _ => 1,
        };
        let (planes, mut positions) = (view.planes(), [Vec3::all(0.0); 3]);
        for primitive in surface.indices.chunks(corners) {
            for (position, &index) in positions.iter_mut().zip(primitive.iter().cycle()) {
                *position = surface.vertices[index as usize].position;
            }
            let excludes =
                |plane: &Vec4| positions.iter().all(|at| plane.dot(at.extend(1.0)) < 0.0);
            let clip = positions.map(|position| view.to_clip.transform_point(position));
            let stage = if planes[..4].iter().any(excludes) || clip.iter().all(|at| at.w <= 0.0) {
                Blank::OutsideView
            } else if planes[4..].iter().any(excludes) {
                Blank::Clipped
            } else if surface.is_faces() && is_culled(clip, settings.cull) {
                Blank::Culled
            } else {
                // Lines and points have their width however small they are.
                self.area +=
                    if surface.is_faces() && !settings.wireframe { area(clip) } else { 1.0 };
                Blank::TooSmall
            };
            if stage as u8 > self.farthest_stage as u8 {
                self.farthest_stage = stage;
            }
        }
    }
}

fn is_culled(clip: [Vec4; 3], cull: Cull) -> bool {
    let [a, b, c] = clip.map(|at| Vec3::new(at.x, at.y, at.w));
    let facing = (b - a).cross(c - a).dot(a);
    match cull {
        Cull::None => false,
        Cull::Back => facing < 0.0,
        Cull::Front => facing > 0.0,
        Cull::FrontAndBack => true,
    }
}

/// A triangle's share of the picture, if all of it were in view.
fn area(clip: [Vec4; 3]) -> f32 {
    if clip.iter().any(|at| at.w <= 0.0) {
        return 1.0;
    }
    let [a, b, c] = clip.map(|at| Vec2::new(at.x, at.y) / at.w);
    let (ab, ac) = (b - a, c - a);
    (ab.x * ac.y - ab.y * ac.x).abs() / 8.0
}
