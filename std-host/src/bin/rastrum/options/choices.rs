//! The flags' words for settings that have a few values.

use clap::ValueEnum;
use rastrum::bake::Texels;
use rastrum::shading::LightModel;
use rastrum::texture::Sampler;
use rastrum::{Cull, NormalSpace, OutputKind, Shading, Up};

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

macro_rules! choices {
    ($($name:ident: $kind:ty { $($(#[$meta:meta])* $word:ident => $value:expr,)* })*) => {$(
        #[derive(Clone, Copy, ValueEnum)]
        pub enum $name {
            $($(#[$meta])* $word,)*
        }

        impl Choice for $name {
            type Value = $kind;

            fn value(&self) -> $kind {
                match self {
                    $(Self::$word => $value,)*
                }
            }
        }
    )*};
}

choices! {
    ShadingChoice: Shading {
        Unlit => Shading::Unlit,
        Flat => Shading::Flat,
        Gouraud => Shading::Gouraud,
        Phong => Shading::Phong,
    }
    LightingChoice: LightModel {
        BlinnPhong => LightModel::BlinnPhong,
        Phong => LightModel::Phong,
        Lambert => LightModel::Lambert,
        HalfLambert => LightModel::HalfLambert,
        Toon => LightModel::Toon { bands: 3 },
    }
    FilterChoice: Sampler {
        Nearest => Sampler::NEAREST,
        Bilinear => Sampler::BILINEAR,
        Trilinear => Sampler::TRILINEAR,
        Anisotropic => Sampler::ANISOTROPIC,
    }
    SamplesChoice: bool {
        #[value(name = "1")]
        One => false,
        #[value(name = "4")]
        Four => true,
    }
    CullChoice: Cull {
        Back => Cull::Back,
        None => Cull::None,
    }
    OutputChoice: OutputKind {
        #[value(alias = "color")]
        Colour => OutputKind::Colour,
        Depth => OutputKind::Depth,
        Normals => OutputKind::Normals,
        Ids => OutputKind::Ids,
    }
    TexelsChoice: Texels {
        /// Two bytes a texel, with no alpha
        Rgb565 => Texels::Rgb565,
        /// One byte of luma
        Grey => Texels::Grey,
        /// One byte, into a palette of up to 256 colours with alpha
        Paletted => Texels::Paletted,
        /// Four bytes, with alpha
        Rgba8 => Texels::Rgba8,
        /// One byte, into a palette of up to 256 RGB565 colours
        Paletted565 => Texels::Paletted565,
        /// A palette where that looks the same, and alpha where there is any
        Auto => Texels::Auto,
    }
    UpChoice: Up {
        #[value(alias = "+x")]
        X => Up::X,
        #[value(alias = "+y")]
        Y => Up::Y,
        #[value(alias = "+z")]
        Z => Up::Z,
        #[value(name = "-x")]
        MinusX => Up::MinusX,
        #[value(name = "-y")]
        MinusY => Up::MinusY,
        #[value(name = "-z")]
        MinusZ => Up::MinusZ,
    }
    SpaceChoice: NormalSpace {
        Tangent => NormalSpace::Tangent,
        Object => NormalSpace::Object,
    }
}
