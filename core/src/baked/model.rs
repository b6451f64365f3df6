//! The types that a baked model is made of.

use super::cache::{ENTRY_LEN, PENDING_LEN};
use super::to_fixed::ToFixed;
use crate::error::Error;
use crate::format::Rgb565;
use crate::geometry::{Cluster, Indices, Mesh, SUBPIXEL_BITS, ScreenVertex, Viewport};
use crate::lanes::{Fixed, Scalar};
use crate::math::{Mat4, Rect, Vec3};
use crate::shading::{Material, Vertex};
use crate::state::State;
use crate::texture::{Sampler, TexelFormat, Texture, Wrap};

/// A model with numbers of type `S`, vertices of type `V` and texels in format `F`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Model<'a, S = f32, V = Vertex<S>, F: TexelFormat = Rgb565> {
    /// The name of the file that it came from.
    pub name: &'a str,
    /// One part for each material.
    pub parts: &'a [Part<'a, S, V, F>],
    /// The centre of the box around its vertices.
    pub centre: Vec3<S>,
    /// Half the size of that box.
    pub extent: Vec3<S>,
}

impl<'a, S: Scalar, V, F: TexelFormat> Model<'a, S, V, F> {
    /// Takes the fields in order.
    pub const fn new(
        name: &'a str,
        parts: &'a [Part<'a, S, V, F>],
        centre: Vec3<S>,
        extent: Vec3<S>,
    ) -> Self {
        Self { name, parts, centre, extent }
    }

    /// The length of a cache with which a [`ModelDraw`](super::ModelDraw) shades each vertex only
    /// once in a frame: eight words for each vertex, and two for each cluster.
    pub const fn cache_len(&self) -> usize {
        let [clusters, vertices] = self.clusters_and_vertices();
        vertices.saturating_mul(ENTRY_LEN).saturating_add(clusters.saturating_mul(PENDING_LEN))
    }

    pub(super) const fn clusters_and_vertices(&self) -> [usize; 2] {
        let (mut clusters, mut vertices, mut rest) = (0usize, 0usize, self.parts);
        while let [part, others @ ..] = rest {
            clusters = clusters.saturating_add(part.clusters.len());
            vertices = vertices.saturating_add(part.mesh.vertices.len());
            rest = others;
        }
        [clusters, vertices]
    }

    /// A rectangle that holds every pixel that the model can cover in a frame of `size`. With
    /// [`Strips::within`](crate::Strips::within), the rest need not be drawn or sent.
    pub fn bounds(&self, to_clip: Mat4<S>, size: [u32; 2]) -> Rect {
        let frame = Rect::new(0, 0, size[0], size[1]);
        let Ok(viewport) = Viewport::<Fixed>::new(&const { State::new() }, frame, frame) else {
            return frame;
        };
        // Two steps more cover the rounding of the box.
        let extent = self.extent.to_fixed() + Vec3::all(Fixed::from_raw(2));
        let (to_clip, centre, mut bounds) =
            (to_clip.to_fixed(), self.centre.to_fixed(), Rect::EMPTY);
        for corner in 0..8 {
            let signs =
                [1, 2, 4].map(|bit| if corner & bit == 0 { Fixed::ONE } else { -Fixed::ONE });
            let screen =
                viewport.corner(to_clip.transform_point(centre + extent * Vec3::from(signs)));
            if ScreenVertex::any_outside(&[screen; 3]).any() {
                return frame;
            }
            let [x, y] = [screen.x, screen.y].map(|own| own.lane(0) >> SUBPIXEL_BITS);
            bounds = bounds.union(Rect::new(x - 1, y - 1, 3, 3));
        }
        bounds.intersection(frame)
    }
}

/// What is drawn with one material.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Part<'a, S = f32, V = Vertex<S>, F: TexelFormat = Rgb565> {
    /// The material's name.
    pub name: &'a str,
    /// The triangles, counter-clockwise as seen from the front.
    pub mesh: Mesh<'a, &'a [V]>,
    /// The bounds of runs of them, for [`Draw::with_clusters`](crate::Draw::with_clusters).
    pub clusters: &'a [Cluster<S>],
    /// How the surface reflects light.
    pub material: Material<S>,
    /// The diffuse map, with a trilinear sampler.
    pub texture: Option<Texture<'a, F>>,
    /// How the map wraps, for when you give it a sampler of your own.
    pub wrap: Wrap,
}

impl<'a, S: Scalar, V: Copy, F: TexelFormat> Part<'a, S, V, F> {
    /// A part with no clusters and no texture. In a `static`, the compiler checks its indices.
    pub const fn new(
        name: &'a str,
        vertices: &'a [V],
        indices: Indices<'a>,
        material: Material<S>,
    ) -> Result<Self, Error> {
        match Mesh::from_slice(vertices, indices) {
            Ok(mesh) => {
                Ok(Self { name, mesh, clusters: &[], material, texture: None, wrap: Wrap::Repeat })
            }
            Err(error) => Err(error),
        }
    }

    /// Sets the clusters.
    #[must_use]
    pub const fn with_clusters(self, clusters: &'a [Cluster<S>]) -> Self {
        Self { clusters, ..self }
    }

    /// Sets the diffuse map, and how it wraps.
    #[must_use]
    pub const fn with_texture(self, texture: Texture<'a, F>, wrap: Wrap) -> Self {
        let texture = texture.with_sampler(Sampler::TRILINEAR.with_wrap(wrap, wrap));
        Self { texture: Some(texture), wrap, ..self }
    }
}
