//! How a surface looks, in the terms of an MTL file.

/// The statements of [`Material::reflection_cube`], in its order.
pub(crate) const CUBE_FACES: [&str; 6] = [
    "refl -type cube_right",
    "refl -type cube_left",
    "refl -type cube_top",
    "refl -type cube_bottom",
    "refl -type cube_front",
    "refl -type cube_back",
];

/// The colours and maps of a surface. Colours are red, green and blue, nominally from 0 to 1.
///
/// The default is an opaque, matt, light grey.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("MTL", "glMaterial"))]
pub struct Material {
    /// The name after `usemtl`, which may hold control characters; empty for faces without one.
    pub name: String,
    /// `Ka`, if it is given. Without it, or if it is black or white, a scene uses `diffuse`.
    pub ambient: Option<[f32; 3]>,
    /// `Kd`.
    pub diffuse: [f32; 3],
    /// `Ks`.
    pub specular: [f32; 3],
    /// `Ke`.
    pub emission: [f32; 3],
    /// `Ns`: the exponent of the highlight, 0 or more. Below 1 there is no highlight.
    pub shininess: f32,
    /// `d`, or else 1 - `Tr`: from 0 for invisible to 1 for opaque.
    pub opacity: f32,
    /// The illumination model: 0 is unlit, 1 has no highlight, 2 and above have one, and 3 to 9
    /// also mirror the environment.
    pub illum: u8,
    /// `map_Ka`.
    pub ambient_map: Option<Map>,
    /// `map_Kd`, which multiplies `diffuse`.
    pub diffuse_map: Option<Map>,
    /// Whether the alpha of `diffuse_map` multiplies `opacity`, where there is no `opacity_map`.
    /// It does by default; turn it off if alpha holds something else, such as gloss.
    pub diffuse_alpha: bool,
    /// `map_Ks`, which multiplies `specular`.
    pub specular_map: Option<Map>,
    /// `map_Ke`, which multiplies `emission`.
    pub emission_map: Option<Map>,
    /// `map_Ns`, which multiplies `shininess`.
    pub shininess_map: Option<Map>,
    /// A `map_Ns` that holds roughness `r`, as Blender's does. The exponent is then
    /// `1000 * (1 - r)²`, whatever `shininess` and `shininess_map` say.
    pub roughness_map: Option<Map>,
    /// `map_d`, which multiplies `opacity`.
    pub opacity_map: Option<Map>,
    /// `bump` or `map_Bump`: heights.
    pub bump_map: Option<Map>,
    /// `norm`, or a `bump`, `map_Bump` or `disp` whose picture holds them: normals.
    pub normal_map: Option<Map>,
    /// The axes of those normals. An MTL file's are always in tangent space.
    pub normal_space: NormalSpace,
    /// `disp`: heights that move vertices.
    pub displacement_map: Option<Map>,
    /// Whether those heights are measured as a bump map's are, by the map's size on the surface, and
    /// not in the model's units. They are where `disp` has no `-mm`.
    pub relative_displacement: bool,
    /// `refl`: a sphere map of the surroundings.
    pub reflection_map: Option<Map>,
    /// `refl -type cube_*`: the surroundings to the right, left, top, bottom, front and back.
    pub reflection_cube: Option<Box<[Map; 6]>>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            ambient: None,
            diffuse: [0.8; 3],
            specular: [0.0; 3],
            emission: [0.0; 3],
            shininess: 32.0,
            opacity: 1.0,
            illum: 2,
            ambient_map: None,
            diffuse_map: None,
            diffuse_alpha: true,
            specular_map: None,
            emission_map: None,
            shininess_map: None,
            roughness_map: None,
            opacity_map: None,
            bump_map: None,
            normal_map: None,
            normal_space: NormalSpace::Tangent,
            displacement_map: None,
            relative_displacement: false,
            reflection_map: None,
            reflection_cube: None,
        }
    }
}

impl Material {
    /// The maps that the material has, each with its MTL keyword.
    pub fn maps(&self) -> impl Iterator<Item = (&'static str, &Map)> {
        let ball = self.reflection_map.iter().map(|map| ("refl", map));
        let cube = self.reflection_cube.iter().flat_map(|faces| faces.iter());
        self.surface_maps().chain(ball).chain(CUBE_FACES.into_iter().zip(cube))
    }

    /// Those of the [`maps`](Self::maps) that texture coordinates place. A [`Scene`](crate::Scene)
    /// gives them all the scale and the offset of the first.
    pub fn surface_maps(&self) -> impl Iterator<Item = (&'static str, &Map)> {
        let maps = [
            ("map_Kd", &self.diffuse_map),
            ("map_Ka", &self.ambient_map),
            ("map_Ks", &self.specular_map),
            ("map_Ke", &self.emission_map),
            ("map_Ns", &self.shininess_map),
            ("map_Ns", &self.roughness_map),
            ("map_d", &self.opacity_map),
            ("bump", &self.bump_map),
            ("norm", &self.normal_map),
            ("disp", &self.displacement_map),
        ];
        maps.into_iter().filter_map(|(keyword, map)| Some((keyword, map.as_ref()?)))
    }

    pub(crate) fn maps_mut(&mut self) -> impl Iterator<Item = &mut Map> {
        let maps = [
            &mut self.ambient_map,
            &mut self.diffuse_map,
            &mut self.specular_map,
            &mut self.emission_map,
            &mut self.shininess_map,
            &mut self.roughness_map,
            &mut self.opacity_map,
            &mut self.bump_map,
            &mut self.normal_map,
            &mut self.displacement_map,
            &mut self.reflection_map,
        ];
        let cube = self.reflection_cube.iter_mut().flat_map(|faces| faces.iter_mut());
        maps.into_iter().flatten().chain(cube)
    }
}

/// What the red, green and blue of a normal map run along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NormalSpace {
    /// `u`, `v` and the surface's own normal, by MikkTSpace's convention.
    Tangent,
    /// The model's X, Y and Z.
    Object,
}

/// A picture laid on a surface. It is sampled at `uv * scale + offset`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "texture map")]
pub struct Map {
    /// An index into [`Model::pictures`](crate::Model::pictures).
    pub picture: usize,
    /// The file's name as the library gives it, which may hold control characters.
    pub name: String,
    /// `-s`.
    pub scale: [f32; 2],
    /// `-o`.
    pub offset: [f32; 2],
    /// `-clamp on`: the edge texels carry on, where otherwise the picture repeats.
    pub clamp: bool,
    /// `-bm`: the strength of a bump map.
    pub bump_multiplier: f32,
    /// The first number of `-mm`: a texel counts as `base + gain * texel`, except in normal and
    /// reflection maps.
    pub base: f32,
    /// The second number of `-mm`.
    pub gain: f32,
    /// `-imfchan`: the channel that a map of single values is to be read from.
    pub channel: Option<Channel>,
}

impl Map {
    /// A map that repeats a model's picture as it is.
    pub fn new(picture: usize) -> Self {
        Self {
            picture,
            name: String::new(),
            scale: [1.0; 2],
            offset: [0.0; 2],
            clamp: false,
            bump_multiplier: 1.0,
            base: 0.0,
            gain: 1.0,
            channel: None,
        }
    }
}

/// One value out of a texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Channel {
    /// `r`.
    Red,
    /// `g`.
    Green,
    /// `b`.
    Blue,
    /// `m`, for matte.
    Alpha,
    /// `l`.
    Luminance,
}
