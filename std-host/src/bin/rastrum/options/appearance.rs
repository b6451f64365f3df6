//! The flags for what is drawn, and how well.

use clap::Args;
use rastrum::math::{Rgba, Vec3};
use rastrum::{Camera, OutputKind, Settings};

use super::choices::{
    Choice, CullChoice, FilterChoice, LightingChoice, OutputChoice, SamplesChoice, ShadingChoice,
};
use super::values;

#[derive(Args)]
#[command(next_help_heading = "Look")]
pub struct AppearanceOptions {
    /// Where light is worked out: nowhere, or for each face, vertex or pixel [default: phong, but unlit for `illum 0`]
    #[arg(long)]
    shading: Option<ShadingChoice>,
    /// How the angles at a surface become brightness
    #[arg(long, default_value = "blinn-phong")]
    lighting: LightingChoice,
    /// How textures are filtered
    #[arg(long, default_value = "trilinear")]
    filter: FilterChoice,
    /// The samples in each pixel, which smooth edges
    #[arg(long, value_name = "SAMPLES", default_value = "4")]
    msaa: SamplesChoice,
    /// Take colours as sRGB, and light, filter and blend them as linear light
    #[arg(long)]
    pub srgb: bool,
    /// Draw only the edges of triangles
    #[arg(long)]
    wireframe: bool,
    /// The width of lines and of a wireframe's edges
    #[arg(long, value_name = "PIXELS", default_value = "1", value_parser = values::stroke)]
    line_width: f32,
    /// The side of points
    #[arg(long, value_name = "PIXELS", default_value_t = Settings::DEFAULT_POINT_SIZE)]
    #[arg(value_parser = values::stroke)]
    point_size: f32,
    /// Which faces are dropped; counter-clockwise is the front
    #[arg(long, default_value = "none")]
    cull: CullChoice,
    /// The colour behind the model, each from 0 to 255, or `transparent` [default: dark grey]
    #[arg(long, value_name = "R,G,B", value_parser = values::background)]
    background: Option<Rgba>,
    /// What the pixels hold; all but colour have one sample, on black
    #[arg(long, value_name = "KIND", default_value = "colour")]
    output_kind: OutputChoice,
}

impl AppearanceOptions {
    pub fn resolve(&self, camera: Camera) -> Settings {
        let mut settings = Settings::new(camera);
        if let Some(shading) = self.shading {
            (settings.shading, settings.lights_unlit_materials) = (shading.value(), true);
        }
        settings.lighting = self.lighting.value();
        settings.sampler = self.filter.value();
        settings.multisample = self.msaa.value();
        settings.srgb = self.srgb;
        settings.wireframe = self.wireframe;
        (settings.line_width, settings.point_size) = (self.line_width, self.point_size);
        settings.cull = self.cull.value();
        settings.output = self.output_kind.value();
        if settings.output != OutputKind::Colour {
            settings.background = Rgba::opaque(Vec3::all(0.0));
        }
        settings.background = self.background.unwrap_or(settings.background);
        settings
    }

    pub fn is_transparent(&self) -> bool {
        self.background.is_some_and(|colour| colour.a < 1.0)
    }
}
