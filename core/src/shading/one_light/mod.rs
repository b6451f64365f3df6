//! The shaders for one directional light, which are the smallest and the quickest.

mod gouraud;
mod phong;
mod sunlit;
mod vertex_lit;

pub use gouraud::Gouraud;
pub use phong::BlinnPhong;
pub use sunlit::{Sun, Sunlit};
pub use vertex_lit::{TexturedVertexLit, VertexLit};
