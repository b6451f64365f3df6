//! Lights, their shadows, and fog.

mod fog;
mod illumination;
mod light;
mod model;
mod set;
mod shadow;

pub use crate::limits::MAX_LIGHTS;
pub use fog::Fog;
pub use illumination::Illumination;
pub use light::Light;
pub use model::LightModel;
pub use set::{Highlights, Lighting, Viewer};
pub use shadow::ShadowMap;
