//! Lights, their shadows, and fog.

mod fog;
mod illumination;
mod light;
mod model;
mod set;
mod shadow;

pub use fog::Fog;
pub use illumination::Illumination;
pub use light::Light;
pub use model::LightModel;
pub use set::{Highlights, Lighting, MAX_LIGHTS, Viewer};
pub use shadow::ShadowMap;
