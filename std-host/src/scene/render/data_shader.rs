//! The shader that writes a surface's depth, normal or material id in place of its colour. Shadow
//! maps are drawn with it too.

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Mat4, Rgba, Vec2, Vec3, Vec4};
use rastrum_core::shading::{AnyTexture, Map, MaterialVertex, Relief, SurfacePoint};
use rastrum_core::texture::Sampler;
use rastrum_core::{Fragment, Shader};

use super::cut_out::CutOut;
use crate::scene::opacity::AlphaMode;
use crate::scene::surface::Surface;
use crate::{Extent, OutputKind, Scene, Settings, Shading};

/// Its alpha is one where the surface is at least half opaque, and zero elsewhere.
pub(super) struct DataShader<'f> {
    to_clip: Mat4,
    opacity: f32,
    opacities: Option<AnyTexture<'f>>,
    /// For shadows, which are filtered and so can show the coverage of fine holes.
    cut_out: Option<CutOut>,
    quantity: Quantity<'f>,
}

enum Quantity<'f> {
    Colour(Vec3),
    /// The distance from this plane.
    Distance(Vec4),
    Normal {
        is_flat: bool,
        normal_map: Option<Relief<'f>>,
    },
}

impl<'f> DataShader<'f> {
    pub fn new(scene: &'f Scene, surface: &Surface, settings: &Settings, to_clip: Mat4) -> Self {
        let quantity = match settings.output {
            OutputKind::Depth => {
                let (camera, back) = (&settings.camera, settings.camera.axes()[2]);
                let behind_scene = scene.bounds.reach(-back) + back.dot(camera.eye);
                let far = if camera.far.is_finite() { camera.far } else { behind_scene * 1.1 };
                Quantity::Distance(back.extend(far - back.dot(camera.eye)) / (far - camera.near))
            }
            OutputKind::Normals => {
                let is_filled = surface.is_faces() && !settings.wireframe;
                let maps = surface.material.maps(&scene.textures, settings.sampler);
                let is_flat = is_filled && settings.shading == Shading::Flat;
                Quantity::Normal { is_flat, normal_map: maps.relief.filter(|_| is_filled) }
            }
            OutputKind::Ids | OutputKind::Colour => {
                Quantity::Colour(id_colour(surface.material_index.wrapping_add(1)))
            }
        };
        Self {
            quantity,
            cut_out: None,
            ..Self::shadow_caster(scene, surface, settings.sampler, to_clip)
        }
    }

    pub fn shadow_caster(
        scene: &'f Scene,
        surface: &Surface,
        sampler: Sampler,
        to_clip: Mat4,
    ) -> Self {
        let opacities = surface.material.opacities(&scene.textures, sampler);
        let mask = opacities.filter(|_| surface.material.alpha_mode == AlphaMode::Mask);
        Self {
            to_clip,
            opacity: surface.material.colours.opacity,
            opacities: opacities.map(AnyTexture::from),
            cut_out: mask.map(|texture| CutOut::new(&texture, 1)),
            quantity: Quantity::Colour(Vec3::all(0.0)),
        }
    }

    /// Whether its alpha may be zero.
    pub fn discards(&self) -> bool {
        self.opacities.is_some()
    }
}

/// Neighbouring numbers differ in the top bits, so that the eye can tell them apart too.
fn id_colour(id: usize) -> Vec3 {
    let byte = |channel: usize| -> usize {
        (0..8).map(|place| (id >> (3 * place + channel) & 1) << (7 - place)).sum()
    };
    [0, 1, 2].map(|channel| byte(channel) as f32 / 255.0).into()
}

rastrum_core::shader! {
    impl Shader for DataShader<'_> {
        type Scalar = f32;
        type Attributes<L: Lanes> = MaterialVertex<L>;
        type Varyings<L: Lanes> = SurfacePoint<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = f32>>(
            &self,
            MaterialVertex { position, normal, uv, tangent, .. }: MaterialVertex<L>,
        ) -> (Vec4<L>, SurfacePoint<L>) {
            let clip = Mat4::splat(&self.to_clip).transform_point(position);
            (clip, SurfacePoint { position, normal, uv, tangent })
        }

        fn fragment<L: Lanes<Scalar = f32>>(
            &self,
            fragment: &Fragment<L, SurfacePoint<L>>,
        ) -> Rgba<L> {
            let (mut at, ddx, ddy) = (fragment.varyings, &fragment.ddx, &fragment.ddy);
            let colour = match &self.quantity {
                Quantity::Colour(colour) => Vec3::splat(*colour),
                Quantity::Distance(plane) => {
                    Vec3::all(Vec4::splat(*plane).dot(at.position.extend(L::one())))
                }
                Quantity::Normal { is_flat, normal_map } => {
                    if *is_flat {
                        let facing = ddy.position.normalize().cross(ddx.position.normalize());
                        at.normal = Vec3::select(fragment.front_facing, facing, -facing).normalize();
                    }
                    let normal = match normal_map {
                        Some(map) => map.normal([&at, ddx, ddy]),
                        None => at.normal,
                    };
                    (normal.normalize() + L::one()) * L::literal(0.5)
                }
            };
            let mut opacity = self.opacities.sample(at.uv, ddx.uv, ddy.uv).a * L::splat(self.opacity);
            if let Some(cut_out) = &self.cut_out {
                let pixel = Vec2::new(fragment.position.x, fragment.position.y);
                opacity = cut_out.coverage(opacity, pixel, [ddx.uv, ddy.uv]);
            }
            let is_opaque = opacity.greater_equal(L::literal(0.5));
            Rgba::from_rgb(colour, is_opaque.select(L::one(), L::zero()))
        }
    }
}
