//! Models as `static` data, which is what `rastrum bake` writes.
//!
//! Baked files outlive the release that wrote them. They call only `const` constructors, here and
//! of the types that these hold, and every later release keeps those.
//!
//! ```
//! use rastrum_core::baked::Model;
//! use rastrum_core::format::{Depth16, Rgb565};
//! use rastrum_core::math::{Mat4, Vec3};
//! use rastrum_core::shading::{Gouraud, Sun, Sunlit};
//! use rastrum_core::{Buffer, Compare, Draw, Error, State, Target};
//!
//! type Screen<'a> = Target<'a, Buffer<'a, Rgb565>, Depth16>;
//!
//! fn draw(model: &Model, to_clip: Mat4, eye: Vec3, screen: &mut Screen) -> Result<(), Error> {
//!     let (light, state) = (Sun::white(eye, 0.2), State::new().with_depth_test(Compare::Less));
//!     for part in model.parts {
//!         let lighting = Sunlit::new(&part.material, &light, eye);
//!         let shader = Gouraud::new(to_clip, lighting, part.texture);
//!         screen.draw(&Draw::new(part.mesh, shader, state).with_clusters(part.clusters, to_clip))?;
//!     }
//!     Ok(())
//! }
//! ```

use crate::error::Error;
use crate::format::Rgb565;
use crate::geometry::{Cluster, Indices, Mesh};
use crate::lanes::Scalar;
use crate::math::Vec3;
use crate::shading::{Material, Vertex};
use crate::texture::{Sampler, TexelFormat, Texture, Wrap};

/// The newest format of baked file that compiles with this release. All older ones do too.
pub const FORMAT: u32 = 1;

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
