//! Ready-made shaders, and the parts that they are made of. All use the public API alone.
//!
//! | Shader | What it does |
//! | --- | --- |
//! | [`Unlit`] | A colour times a [`Map`] |
//! | [`VertexLit`], [`Gouraud`], [`BlinnPhong`] | One [`Sun`] and a [`Map`], at the least cost in time and flash |
//! | [`MaterialShader`] | Any [`Lighting`], all [`Maps`], shadows, reflections and fog, for each pixel or face; [`PerVertex`] for each vertex |
//! | [`FixedFunction`] | OpenGL's fixed-function pipeline |
//! | [`Skybox`] | An [`Environment`] behind the scene |
//!
//! The options of the last three are uniforms: one that is off costs a branch, and a program
//! compiles each shader once. None discards; for a cut-out, give the state an alpha test.
//!
//! | For a shader of your own | Parts |
//! | --- | --- |
//! | Light | [`Lighting::illuminate`], [`Illumination`], [`Material`], [`Sunlit`], [`ShadowMap`], [`Fog`] |
//! | Surface detail | [`Relief`], [`Displacement`], [`noise`], [`fractal_noise`] |
//! | Textures | [`TextureUnit`], [`Combine`], [`Coordinate`], [`project`], [`Environment`], [`reflect`], [`sphere_coordinates`] |
//!
//! # One light
//!
//! With unit vectors, and `h` halfway between the directions to the sun and to the eye:
//!
//! ```text
//! colour = texel * (ambient * sun.ambient + diffuse * sun.colour * max(n.l, 0))
//!        + specular * sun.colour * (n.l > 0 ? max(n.h, 0)^shininess : 0)
//!        + emission
//! ```
//!
//! The eye and the sun are given in the mesh's own space, so no vertex is transformed but to clip
//! space. [`Lighting`] sums the same terms over its lights.

mod compact;
mod general;
mod lighting;
mod material;
mod one_light;
mod texturing;
mod unlit;
mod vertex;

pub use compact::CompactVertex;
pub use general::*;
pub use lighting::*;
pub use material::{Material, VertexColour};
pub use one_light::*;
pub use texturing::*;
pub use unlit::Unlit;
pub use vertex::Vertex;
