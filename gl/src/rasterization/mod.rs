//! Chapter 3: points, lines, polygons, pixel rectangles, textures and fog.

pub mod fog;
pub mod lines;
pub mod pixels;
pub mod points;
pub mod polygons;
pub mod texture;

use crate::{Context, gl};

impl Context {
    pub(crate) fn is_multisampling(&self) -> bool {
        self.state.enabled.has(gl::MULTISAMPLE) && self.surfaces.config().has_samples
    }

    /// Whether a kind of antialiasing is in force. Multisampling takes the place of all.
    #[inline(always)]
    pub(crate) fn is_smooth(&self, capability: u32) -> bool {
        self.state.enabled.has(capability) && !self.is_multisampling()
    }
}
