//! The turning model. Nothing here knows the chip or the panel.

use rastrum_core::format::{Depth16, Rgb565};
use rastrum_core::lanes::{Fixed, Lanes, Scalar};
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::{Sun, Sunlit, VertexLit};
use rastrum_core::texture::{Mipmaps, Sampler};
use rastrum_core::{Buffer, Clear, Compare, Cull, Draw, Error, State, Target};

include!(concat!(env!("OUT_DIR"), "/model.rs"));

// As constants, these leave the code for every other setting out of flash.
rastrum_core::constant! {
    struct Solid: State =
        State::new().with_cull(Cull::Back).with_depth_test(Compare::Less).with_dither(true);
    struct OneTexel: Sampler = Sampler::NEAREST.with_mipmaps(Mipmaps::Nearest);
}

const BACKGROUND: Clear = Clear::to(Rgba::new(0.15, 0.16, 0.2, 1.0));

/// The words of the vertex cache: room for the vertices of a cluster.
pub const CACHE_LEN: usize = 1024;

/// What stays the same for all the strips of a frame.
pub struct View {
    eye: Vec3<Fixed>,
    light: Sun<Fixed>,
    to_clip: Mat4<Fixed>,
}

impl View {
    /// The eye and the light circle the model, so that both stay in the model's own space.
    pub fn new(angle: Fixed, aspect: Fixed) -> Self {
        let up = Vec3::literal(0.0, 1.0, 0.0);
        let turn = Mat4::rotation(up, angle).linear();
        let eye = turn * Vec3::literal(0.0, 1.2, 3.0);
        let lens = Mat4::perspective(Fixed::literal(0.62), aspect, Fixed::ONE, Fixed::literal(6.0));
        let middle = MODEL.centre - Vec3::literal(0.0, 0.15, 0.0);
        Self {
            eye,
            light: Sun::white(turn * Vec3::literal(-0.5, 0.7, 0.6), Fixed::literal(0.22)),
            to_clip: lens * Mat4::look_at(eye, middle, up),
        }
    }

    /// Draws one strip. Clusters that lie outside it, or face away, are skipped.
    pub fn draw(
        &self,
        strip: &mut Target<Buffer<Rgb565>, Depth16>,
        cache: &mut [u32],
    ) -> Result<(), Error> {
        strip.clear(BACKGROUND);
        for part in MODEL.parts {
            let lighting = Sunlit::new(&part.material, &self.light, self.eye);
            let map = part.texture.map(|texture| texture.with_sampler(OneTexel));
            let shader = VertexLit::new(self.to_clip, lighting).textured(map);
            let draw = Draw::new(part.mesh, shader, Solid);
            strip.draw_cached(&draw.with_clusters(part.clusters, self.to_clip), cache)?;
        }
        Ok(())
    }
}
