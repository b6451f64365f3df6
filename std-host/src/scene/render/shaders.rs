//! The shader for each surface: a small one wherever that can do the work, as it is faster.

use bumpalo::Bump;
use rastrum_core::math::{Mat3, Mat4, Rgba, Vec3};
use rastrum_core::shading::{
    BlinnPhong, Environment, Gouraud, Light, LightModel, Lighting, Material, MaterialShader,
    PerVertex, Skybox, Sunlit, Unlit, Viewer,
};
use rastrum_core::texture::{Sampler, Texture};
use rastrum_core::{Draw, Drawable, Error, Mesh, SAMPLES, State};

use super::cut_out::CutOut;
use super::shadowed::Shadowed;
use crate::scene::opacity::AlphaMode;
use crate::scene::surface::Surface;
use crate::{Projection, Scene, Settings, Shading};

type Map<'f> = Option<Texture<'f>>;

pub(super) enum Small<'f> {
    Unlit(Unlit<f32, Map<'f>>),
    Gouraud(Gouraud<f32, Map<'f>>),
    Phong(BlinnPhong<f32, Map<'f>>),
    Shadowed(Shadowed<'f>),
}

#[derive(Clone, Copy)]
pub(super) enum AnyMaterial<'f> {
    PerPixel(&'f MaterialShader<'f>),
    PerVertex(&'f PerVertex<'f>),
}

/// The values that are the same for every shader of a frame.
pub(super) struct Uniforms<'f> {
    pub settings: &'f Settings,
    scene: &'f Scene,
    aspect: f32,
    to_clip: Mat4,
    /// From the scene's directions to the camera's, and to those with +Y up.
    turns: [Mat3; 2],
    lighting: Lighting<'f>,
    lights: &'f [Light<'f>],
    /// For maps of colours.
    sampler: Sampler,
}

impl<'f> Uniforms<'f> {
    pub fn new(
        scene: &'f Scene,
        settings: &'f Settings,
        lights: &'f [Light<'f>],
        to_clip: Mat4,
        [width, height]: [u32; 2],
    ) -> Result<Self, Error> {
        let (camera, axes) = (&settings.camera, settings.camera.axes());
        let viewer = match camera.projection {
            Projection::Perspective => Viewer::Local(camera.eye),
            Projection::Orthographic => Viewer::Distant(axes[2]),
        };
        let lighting = Lighting::new(viewer).with_lights(lights)?.with_two_sided(true);
        Ok(Self {
            settings,
            scene,
            aspect: width as f32 / height as f32,
            to_clip,
            turns: [Mat3 { columns: axes }.transpose(), settings.up.to_y_up()],
            lighting: lighting.with_ambient(settings.light.ambient).with_model(settings.lighting),
            lights,
            sampler: settings.sampler.with_srgb(settings.srgb),
        })
    }

    /// The draw of the scene's environment, unless the background is to be seen through.
    pub fn sky(&self, memory: &'f Bump) -> Result<Option<&'f dyn Drawable>, Error> {
        let map = self.scene.environment.as_ref().filter(|_| self.settings.background.a >= 1.0);
        let Some(environment) = map.and_then(|own| own.environment(self.sampler, self.turns))
        else {
            return Ok(None);
        };
        // Parallel rays would all see one colour, so the sky is always in perspective.
        let mut camera = self.settings.camera;
        (camera.projection, camera.near, camera.far) = (Projection::Perspective, 1.0, 2.0);
        let shader = Skybox::new(camera.to_clip(self.aspect), environment);
        let corners = &*memory.alloc(Skybox::corners());
        Ok(Some(memory.alloc(Draw::new(Mesh::new(corners)?, shader, State::new()))))
    }

    pub fn small(&self, surface: &Surface, to_clip: Mat4) -> Option<Small<'f>> {
        let (settings, prepared) = (self.settings, &surface.material);
        if !surface.is_faces() || surface.has_colours() || prepared.alpha_mode != AlphaMode::Opaque
        {
            return None;
        }
        let mut material = self.material(surface);
        let map = self.scene.textures.get(prepared.diffuse, self.sampler);
        if !self.is_lit(surface) {
            return Some(Small::Unlit(Unlit::new(to_clip, Rgba::opaque(material.diffuse), map)));
        }
        let is_sunlit = settings.lamps.is_empty()
            && matches!(settings.lighting, LightModel::BlinnPhong | LightModel::Lambert);
        if !is_sunlit || prepared.has_lit_maps() || self.reflection(surface).is_some() {
            return None;
        }
        if settings.lighting == LightModel::Lambert {
            material.specular = Vec3::all(0.0);
        }
        let lighting = Sunlit::new(&material, &settings.light, settings.camera.viewpoint());
        match (settings.shading, self.lights.first().filter(|_| settings.shadows)) {
            (Shading::Gouraud, None) => Some(Small::Gouraud(Gouraud::new(to_clip, lighting, map))),
            (Shading::Phong, None) => Some(Small::Phong(BlinnPhong::new(to_clip, lighting, map))),
            (Shading::Phong, Some(sun)) => {
                Some(Small::Shadowed(Shadowed { to_clip, lighting, sun, map }))
            }
            _ => None,
        }
    }

    pub fn general(
        &self,
        surface: &Surface,
        memory: &'f Bump,
    ) -> (AnyMaterial<'f>, Option<CutOut>) {
        let (mut material, mut lighting) = (self.material(surface), self.lighting);
        let mut maps = surface.material.maps(&self.scene.textures, self.sampler);
        // Normal maps and flat shading need a face's derivatives, which a line does not have.
        let is_filled = surface.is_faces() && !self.settings.wireframe;
        maps.relief = maps.relief.filter(|_| is_filled);
        let is_flat = is_filled && self.settings.shading == Shading::Flat;
        if !self.is_lit(surface) {
            material = Material::matte(material.diffuse).with_opacity(material.opacity);
            lighting.model = LightModel::Unlit;
        }
        let mut shader = MaterialShader::new(self.to_clip, lighting, material)
            .with_maps(maps)
            .with_face_normals(is_flat);
        if let Some(environment) = self.reflection(surface).filter(|_| self.is_lit(surface)) {
            shader =
                shader.with_environment(environment, self.decoded(surface.material.reflectance));
        }
        let shader = match self.settings.shading {
            Shading::Gouraud => AnyMaterial::PerVertex(memory.alloc(shader.per_vertex())),
            _ => AnyMaterial::PerPixel(memory.alloc(shader)),
        };
        (shader, self.cut_out(surface))
    }

    fn cut_out(&self, Surface { material, .. }: &Surface) -> Option<CutOut> {
        let opacities = material.opacities(&self.scene.textures, self.sampler)?;
        let samples = if self.settings.multisample { SAMPLES } else { 1 };
        (material.alpha_mode == AlphaMode::Mask).then(|| CutOut::new(&opacities, samples))
    }

    fn is_lit(&self, surface: &Surface) -> bool {
        self.settings.shading != Shading::Unlit
            && (surface.material.is_lit || self.settings.lights_unlit_materials)
            && surface.has_normals
    }

    /// A colour as the amounts of light that the shaders work with.
    fn decoded(&self, colour: Vec3) -> Vec3 {
        if self.settings.srgb { colour.to_linear() } else { colour }
    }

    fn material(&self, surface: &Surface) -> Material {
        let mut material = surface.material.colours;
        material.shininess *= self.settings.shininess_scale;
        let Material { ambient, diffuse, specular, emission, .. } = &mut material;
        for colour in [ambient, diffuse, specular, emission] {
            *colour = self.decoded(*colour);
        }
        material
    }

    fn reflection(&self, Surface { material, .. }: &Surface) -> Option<Environment<'f>> {
        let own = material.reflection.and_then(|index| self.scene.textures.reflections.get(index));
        let shared = self.scene.environment.as_ref().filter(|_| material.is_mirror);
        own.or(shared)?.environment(self.sampler, self.turns)
    }
}
