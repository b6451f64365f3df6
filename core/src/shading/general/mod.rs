//! The shaders whose options are uniforms, so that a program compiles few of them.

mod fixed_function;
mod fixed_function_stages;
mod fixed_function_vertex;
mod maps;
mod material_shader;
mod material_stages;
mod material_vertex;
mod per_unit;
mod per_vertex;
mod side_colours;
mod skybox;

pub use fixed_function::{FixedFunction, FogSource};
pub use fixed_function_vertex::FixedFunctionVertex;
pub use maps::Maps;
pub use material_shader::MaterialShader;
pub use material_vertex::MaterialVertex;
pub use per_vertex::PerVertex;
pub use skybox::Skybox;
