//! What shaders do with textures.

mod any;
mod combine;
mod coordinates;
mod environment;
mod map;
mod noise;
mod relief;
mod unit;

pub use any::AnyTexture;
pub use combine::{Channels, Combine};
pub use coordinates::{Coordinate, CoordinateSources, project, reflect, sphere_coordinates};
pub use environment::Environment;
pub use map::{Map, Untextured};
pub use noise::{fractal_noise, noise};
pub use relief::{Displacement, Relief, SurfacePoint};
pub use unit::{TextureUnit, UnitTexture};
