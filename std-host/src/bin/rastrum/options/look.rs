//! The flags for the light and the quality.

use clap::{Args, ValueEnum};
use rastrum::math::{Rgba, Vec3};
use rastrum::shading::Sun;
use rastrum::texture::Sampler;
use rastrum::{Camera, Cull, Settings, Shading};

use super::values;

#[derive(Args)]
#[command(next_help_heading = "Look")]
pub struct LookOptions {
    /// The direction towards a white light [default: a softer one, beside the camera]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::direction)]
    light: Option<[f32; 3]>,
    /// The strength of the ambient light, from 0 to 1
    #[arg(long, default_value_t = Settings::DEFAULT_AMBIENT, value_parser = values::strength)]
    ambient: f32,
    /// How surfaces are lit
    #[arg(long, default_value = "phong")]
    shading: ShadingChoice,
    /// How textures are filtered
    #[arg(long, default_value = "trilinear")]
    filter: FilterChoice,
    /// Draw only the edges of triangles
    #[arg(long)]
    wireframe: bool,
    /// Which faces are dropped; counter-clockwise is the front
    #[arg(long, default_value = "none")]
    cull: CullChoice,
    /// The colour behind the model, each from 0 to 255 [default: dark grey]
    #[arg(long, value_name = "R,G,B", value_parser = values::colour)]
    background: Option<[u8; 3]>,
}

impl LookOptions {
    pub fn resolve(&self, camera: Camera) -> Settings {
        let mut settings = Settings::new(camera);
        settings.light.ambient = Vec3::all(self.ambient);
        if let Some(direction) = self.light {
            settings.light = Sun::white(direction.into(), self.ambient);
        }
        settings.shading = self.shading.value();
        settings.sampler = self.filter.value();
        settings.wireframe = self.wireframe;
        settings.cull = match self.cull {
            CullChoice::Back => Cull::Back,
            CullChoice::None => Cull::None,
        };
        if let Some(colour) = self.background {
            settings.background = Rgba::opaque(colour.map(|level| f32::from(level) / 255.0).into());
        }
        settings
    }
}

/// The words that a flag takes for a setting. A key of the window steps through the same ones.
pub trait Choice: ValueEnum {
    type Value: PartialEq;

    fn value(&self) -> Self::Value;

    /// The value that follows `current`; after the last, the first.
    fn after(current: &Self::Value) -> Self::Value {
        let all = Self::value_variants();
        let index = all.iter().position(|choice| choice.value() == *current);
        all[index.map_or(0, |index| (index + 1) % all.len())].value()
    }

    fn word_for(value: &Self::Value) -> String {
        let choice = Self::value_variants().iter().find(|choice| choice.value() == *value);
        let word = choice.and_then(Self::to_possible_value);
        word.map(|word| word.get_name().to_owned()).unwrap_or_default()
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ShadingChoice {
    Unlit,
    Gouraud,
    Phong,
}

impl Choice for ShadingChoice {
    type Value = Shading;

    fn value(&self) -> Shading {
        match self {
            Self::Unlit => Shading::Unlit,
            Self::Gouraud => Shading::Gouraud,
            Self::Phong => Shading::Phong,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FilterChoice {
    Nearest,
    Bilinear,
    Trilinear,
}

impl Choice for FilterChoice {
    type Value = Sampler;

    fn value(&self) -> Sampler {
        match self {
            Self::Nearest => Sampler::NEAREST,
            Self::Bilinear => Sampler::BILINEAR,
            Self::Trilinear => Sampler::TRILINEAR,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum CullChoice {
    Back,
    None,
}
