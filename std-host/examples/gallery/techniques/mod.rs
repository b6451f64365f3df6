//! A function for each picture. `docs/shading.md` shows their bodies, and a test compares the two.

mod environments;
mod lights;
mod maps;
mod marble;
mod textures;
mod volume;

use rastrum::Picture;

use crate::Result;
use crate::studio::Studio;

pub struct Technique {
    pub name: &'static str,
    draw: fn(&mut Studio) -> Result,
    is_supersampled: bool,
}

impl Technique {
    pub fn file_name(&self) -> String {
        format!("{}.png", self.name)
    }

    pub fn render(&self) -> Result<Picture> {
        let mut studio = Studio::new(self.is_supersampled)?;
        (self.draw)(&mut studio)?;
        studio.into_picture()
    }
}

macro_rules! techniques {
    ($($module:ident: $($name:ident),* => $is_supersampled:literal;)*) => {
        &[$($(Technique {
            name: stringify!($name),
            draw: $module::$name,
            is_supersampled: $is_supersampled,
        },)*)*]
    };
}

pub const TECHNIQUES: &[Technique] = techniques! {
    lights: lambert, half_lambert, phong, blinn_phong, toon => true;
    lights: per_face, per_vertex, per_pixel, point_lights, spot_lights, shadows => true;
    lights: two_sided, vertex_colours, opacity, fog, srgb => true;
    maps: diffuse_map, specular_map, shininess_map, emission_map, cut_out, occlusion_map => true;
    maps: tangent_normals, object_normals, bump_map, displacement => true;
    environments: sphere_map, panorama, cube_map => true;
    textures: wrapping, combiners, several_textures, generated_coordinates, projector => true;
    marble: solid_noise => true;
    // Supersampling would hide what a filter does, and a cloud has no edges.
    textures: magnification, minification => false;
    volume: volume => false;
};
