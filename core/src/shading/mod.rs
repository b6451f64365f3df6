//! Ready-made shaders, built on the public API alone.
//!
//! With unit vectors, and `h` halfway between the directions to the light and to the eye:
//!
//! ```text
//! colour = texel * (ambient * light.ambient + diffuse * light.colour * max(n.l, 0))
//!        + specular * light.colour * (n.l > 0 ? max(n.h, 0)^shininess : 0)
//!        + emission
//! ```
//!
//! The eye and the light are given in the mesh's own space, so no vertex is transformed but to clip
//! space.

mod compact;
mod gouraud;
mod map;
mod material;
mod phong;
mod sunlit;
mod unlit;
mod vertex;
mod vertex_lit;

pub use compact::CompactVertex;
pub use gouraud::Gouraud;
pub use map::{Map, Untextured};
pub use material::Material;
pub use phong::BlinnPhong;
pub use sunlit::{Sun, Sunlit};
pub use unlit::Unlit;
pub use vertex::Vertex;
pub use vertex_lit::{TexturedVertexLit, VertexLit};
