//! Drawing a scene with the ready-made shaders.

use rastrum_core::format::{Depth32F, Rgba8};
use rastrum_core::math::{Mat4, Rgba};
use rastrum_core::shading::{BlinnPhong, Gouraud, Sunlit, Unlit, Vertex};
use rastrum_core::texture::Texture;
use rastrum_core::{Buffer, Clear, Compare, Draw, Error, Mesh, PolygonMode, Shader, State, Target};

use super::bands::band_rows;
use super::{Scene, Settings, Shading, Surface};
use crate::{Picture, Renderer};

type Map<'a> = Option<Texture<'a>>;
type Draws<'a, Sh> = Vec<Draw<'a, Sh, &'a [Vertex]>>;

/// Makes pictures of one [`Scene`], and keeps its memory from each to the next.
pub struct SceneRenderer<'a> {
    canvas: Canvas<'a>,
    unlit: Draws<'a, Unlit<f32, Map<'a>>>,
    gouraud: Draws<'a, Gouraud<f32, Map<'a>>>,
    phong: Draws<'a, BlinnPhong<f32, Map<'a>>>,
}

/// What all shaders' draws share.
struct Canvas<'a> {
    scene: &'a Scene,
    meshes: Vec<Mesh<'a, &'a [Vertex]>>,
    renderer: Renderer,
    band_pixels: usize,
    /// For one band.
    depth: Vec<f32>,
}

impl<'a> SceneRenderer<'a> {
    /// The pixels that are drawn at a time, unless another number is set. It holds 3840 x 2160.
    pub const DEFAULT_BAND_PIXELS: usize = 1 << 23;

    /// Prepares to draw `scene` with `renderer`.
    pub fn new(scene: &'a Scene, renderer: Renderer) -> Result<Self, Error> {
        let meshes = scene.surfaces.iter().map(|surface| surface.mesh.mesh());
        let canvas = Canvas {
            scene,
            meshes: meshes.collect::<Result<_, _>>()?,
            renderer: renderer.discarding_depth(),
            band_pixels: Self::DEFAULT_BAND_PIXELS,
            depth: Vec::new(),
        };
        Ok(Self { canvas, unlit: Vec::new(), gouraud: Vec::new(), phong: Vec::new() })
    }

    /// Draws a picture of more than `pixels` in bands of rows, 64 or more in each. Smaller bands
    /// take less scratch memory and repeat more geometry; the picture is the same.
    #[must_use]
    pub fn with_band_pixels(mut self, pixels: usize) -> Self {
        self.canvas.band_pixels = pixels;
        self
    }

    /// The renderer that it draws with.
    pub fn renderer(&self) -> &Renderer {
        &self.canvas.renderer
    }

    /// Replaces every pixel of `picture`.
    pub fn render(&mut self, settings: &Settings, picture: &mut Picture) -> Result<(), Error> {
        let Self { canvas, unlit, gouraud, phong } = self;
        let lighting = |surface: &Surface| {
            let mut material = surface.material;
            material.shininess *= settings.shininess_scale;
            Sunlit::new(&material, &settings.light, settings.camera.viewpoint())
        };
        match settings.shading {
            Shading::Unlit => canvas.draw(settings, picture, unlit, |to_clip, surface, map| {
                Unlit::new(to_clip, Rgba::opaque(surface.material.diffuse), map)
            }),
            Shading::Gouraud => canvas.draw(settings, picture, gouraud, |to_clip, surface, map| {
                Gouraud::new(to_clip, lighting(surface), map)
            }),
            Shading::Phong => canvas.draw(settings, picture, phong, |to_clip, surface, map| {
                BlinnPhong::new(to_clip, lighting(surface), map)
            }),
        }
    }
}

impl<'a> Canvas<'a> {
    fn draw<Sh: Shader<Scalar = f32, Attributes<f32> = Vertex> + Sync>(
        &mut self,
        settings: &Settings,
        picture: &mut Picture,
        draws: &mut Draws<'a, Sh>,
        shader: impl Fn(Mat4, &Surface, Map<'a>) -> Sh,
    ) -> Result<(), Error> {
        let (width, height) = (picture.width(), picture.height());
        let to_clip = settings.camera.to_clip(width as f32 / height as f32);
        let mode = if settings.wireframe { PolygonMode::Line } else { PolygonMode::Fill };
        let state = State::new()
            .with_polygon_mode(mode)
            .with_cull(settings.cull)
            .with_depth_test(Compare::Less);
        draws.clear();
        for (surface, &mesh) in self.scene.surfaces.iter().zip(&self.meshes) {
            let shader = shader(to_clip, surface, self.scene.texture(surface, settings.sampler));
            draws.push(
                Draw::new(mesh, shader, state).with_clusters(&surface.mesh.clusters, to_clip),
            );
        }
        let rows = band_rows(width, height, self.band_pixels);
        let band_len = width as usize * rows as usize;
        if self.depth.len() < band_len {
            self.depth = vec![0.0; band_len];
        }
        for (band, pixels) in (0..).zip(picture.pixels_mut().chunks_mut(band_len)) {
            let top = band * rows;
            let rows = rows.min(height - top);
            let mut target = Target::new(Buffer::new(Rgba8, pixels, width, rows)?)
                .with_depth(Buffer::new(Depth32F, &mut self.depth, width, rows)?)?
                .window_of([width, height], [0, top])?;
            self.renderer.draw(&mut target, Clear::to(settings.background), draws)?;
        }
        Ok(())
    }
}
