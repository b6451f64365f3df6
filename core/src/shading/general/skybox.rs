//! The environment as a background.

use crate::lanes::{Lanes, Scalar};
use crate::math::{Mat3, Mat4, Rgba, Vec2, Vec3, Vec4};
use crate::shading::Environment;
use crate::{Fragment, Shader};

/// Shows an [`Environment`] on the far plane, all over the viewport.
///
/// Draw it first with no depth test, or last with [`LessEqual`](crate::Compare::LessEqual).
///
/// ```
/// use rastrum_core::format::Rgba8;
/// use rastrum_core::math::Mat4;
/// use rastrum_core::shading::{Environment, Skybox};
/// use rastrum_core::texture::Texture;
/// use rastrum_core::{Draw, Mesh, State};
///
/// # let panorama = Texture::new(Rgba8, &[[90, 140, 220, 255]], 1, 1)?;
/// let to_clip = Mat4::perspective(1.0, 1.5, 0.1, 100.0);
/// let sky = Skybox::new(to_clip, Environment::equirectangular(panorama));
/// let corners = Skybox::corners();
/// let draw = Draw::new(Mesh::new(&corners)?, sky, State::new());
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Skybox<'a, S = f32> {
    /// Takes `(x, y, 1)` on the screen to the direction of view.
    to_ray: Mat3<S>,
    environment: Environment<'a, S>,
    srgb_output: bool,
}

impl<'a, S: Scalar> Skybox<'a, S> {
    /// `to_clip` takes the environment's space to clip space. Where the camera stands does not
    /// matter.
    pub fn new(to_clip: Mat4<S>, environment: Environment<'a, S>) -> Self {
        let [x, y, z, w] = to_clip.rows().map(Vec4::xyz);
        // The inverse of the rows that place a direction on the screen, but for its scale. A parallel
        // projection has no `w`, and looks where depth grows.
        let ahead = x.cross(y);
        let forwards = if w == Vec3::all(S::ZERO) { z } else { w };
        let sign = if ahead.normalize().dot(forwards) < S::ZERO { -S::ONE } else { S::ONE };
        let columns = [y.cross(w), w.cross(x), ahead].map(|column| column * sign);
        Self { to_ray: Mat3 { columns }, environment, srgb_output: false }
    }

    /// Sets whether the colour is encoded as sRGB, for an environment that is decoded from it.
    #[must_use]
    pub const fn with_srgb_output(self, srgb_output: bool) -> Self {
        Self { srgb_output, ..self }
    }

    /// The vertices to draw: two counter-clockwise triangles.
    pub fn corners() -> [Vec2<S>; 6] {
        let (low, high) = (-S::ONE, S::ONE);
        [[low, low], [high, low], [high, high], [low, low], [high, high], [low, high]]
            .map(Vec2::from)
    }
}

crate::shader! {
    impl<S: Scalar> Shader for Skybox<'_, S> {
        type Scalar = S;
        type Attributes<L: Lanes> = Vec2<L>;
        type Varyings<L: Lanes> = Vec3<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, Vec2 { x, y }: Vec2<L>) -> (Vec4<L>, Vec3<L>) {
            let on_screen = Vec3::new(x, y, L::one());
            (on_screen.extend(L::one()), Mat3::splat(&self.to_ray) * on_screen)
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, ray: &Fragment<L, Vec3<L>>) -> Rgba<L> {
            let colour =
                Rgba::opaque(self.environment.sample(ray.varyings, ray.ddx, ray.ddy).rgb());
            if self.srgb_output { colour.to_srgb() } else { colour }
        }
    }
}
