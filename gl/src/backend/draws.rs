//! A recording's batches as the core's draws.

use core::marker::PhantomData;

use rastrum_core::format::{Depth32F, R32F, Rgba8};
use rastrum_core::math::Components;
use rastrum_core::texture::{CubeTexture, DepthTexture, Filter, Texture, Texture3D};
use rastrum_core::{Assembly, Clear, Draw, Drawable, Error, Mesh, Shader, State, Vertices};

use super::batches::Pipeline;
use super::general::{General, View};
use super::lean::{Lean, Solid};
use super::program::Stage;
use super::recording::{Command, Layout, Recording};
use crate::limits::UNITS;
use crate::objects::Objects;
use crate::rasterization::texture::{Base, Chain, OwnTextures, Target};

/// For a stage that a draw lacks, or whose texture another thread has taken away.
const WHITE: Texture<'_> = match Texture::new(Rgba8, &[[255; 4]], 1, 1) {
    Ok(texture) => texture.with_sampler(rastrum_core::texture::Sampler::NEAREST),
    Err(_) => unreachable!(),
};

/// Vertices as plain numbers.
pub struct Words<'a, A>(&'a [f32], PhantomData<fn() -> A>);

impl<A: Components<f32>> Vertices for Words<'_, A> {
    type Item = A;

    fn count(&self) -> usize {
        self.0.len() / A::LAYOUT.count()
    }

    #[inline(always)]
    fn vertex(&self, index: usize) -> Option<A> {
        let len = A::LAYOUT.count();
        let words = self.0.get(index.wrapping_mul(len)..)?.get(..len)?;
        Some(A::from_components(0, &mut |at| words[at]))
    }
}

type Of<'a, Sh> = Draw<'a, Sh, Words<'a, <Sh as Shader>::Attributes<f32>>, &'a State, Assembly>;

pub enum AnyDraw<'a> {
    Clear(&'a Clear),
    Solid(Of<'a, Solid>),
    Untextured(Of<'a, Lean<'a, 0, 0>>),
    OneTexture(Of<'a, Lean<'a, 1, 0>>),
    TwoTextures(Of<'a, Lean<'a, 2, 0>>),
    OneTextureAndMore(Of<'a, Lean<'a, 1, 1>>),
    AllTextures(Of<'a, Lean<'a, UNITS, 1>>),
    General(Of<'a, General<'a>>),
}

impl AnyDraw<'_> {
    pub fn erased(&self) -> &dyn Drawable {
        match self {
            Self::Clear(clear) => clear,
            Self::Solid(draw) => draw,
            Self::Untextured(draw) => draw,
            Self::OneTexture(draw) => draw,
            Self::TwoTextures(draw) => draw,
            Self::OneTextureAndMore(draw) => draw,
            Self::AllTextures(draw) => draw,
            Self::General(draw) => draw,
        }
    }
}

/// All that a recording refers to.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub recording: &'a Recording,
    pub objects: &'a Objects,
    pub own_textures: &'a OwnTextures,
}

impl<'a> Resources<'a> {
    pub fn draw(self, number: usize) -> Result<AnyDraw<'a>, Error> {
        let Recording { batches, words, indices, .. } = self.recording;
        let (batch, next) = (&batches[number], batches.get(number + 1));
        let pipeline = match &batch.command {
            Command::Clear(clear) => return Ok(AnyDraw::Clear(clear)),
            Command::Draw(pipeline) => pipeline,
        };
        let words = &words[batch.first_word..next.map_or(words.len(), |next| next.first_word)];
        let indices =
            &indices[batch.first_index..next.map_or(indices.len(), |next| next.first_index)];
        Ok(match pipeline.layout {
            Layout::Solid => AnyDraw::Solid(draw(pipeline, words, indices, Solid)?),
            Layout::Untextured => {
                AnyDraw::Untextured(draw(pipeline, words, indices, self.lean(pipeline))?)
            }
            Layout::OneTexture => {
                AnyDraw::OneTexture(draw(pipeline, words, indices, self.lean(pipeline))?)
            }
            Layout::TwoTextures => {
                AnyDraw::TwoTextures(draw(pipeline, words, indices, self.lean(pipeline))?)
            }
            Layout::OneTextureAndMore => {
                AnyDraw::OneTextureAndMore(draw(pipeline, words, indices, self.lean(pipeline))?)
            }
            Layout::AllTextures => {
                AnyDraw::AllTextures(draw(pipeline, words, indices, self.lean(pipeline))?)
            }
            Layout::General => {
                let views = core::array::from_fn(|at| self.view(pipeline, at));
                AnyDraw::General(draw(
                    pipeline,
                    words,
                    indices,
                    General { program: &pipeline.program, effects: &pipeline.effects, views },
                )?)
            }
        })
    }

    fn lean<const N: usize, const LATER: usize>(
        self,
        pipeline: &'a Pipeline,
    ) -> Lean<'a, N, LATER> {
        let texture =
            |at| if let View::Plane(texture) = self.view(pipeline, at) { texture } else { WHITE };
        Lean { program: &pipeline.program, textures: core::array::from_fn(texture) }
    }

    fn view(self, pipeline: &Pipeline, at: usize) -> View<'a> {
        pipeline
            .program
            .stages
            .get(at)
            .and_then(|stage| self.view_of(stage).ok())
            .unwrap_or(View::Plane(WHITE))
    }

    fn view_of(self, stage: &Stage) -> Result<View<'a>, Error> {
        let (Chain { size: size @ [width, height, _], levels, base, start, .. }, sampler) =
            (stage.chain, stage.sampler);
        let words = match stage.name {
            Some(name) => self
                .own_textures
                .or_named(self.objects.textures.get(name), stage.target)
                .texels(&stage.chain),
            None => &self.recording.texels[start..],
        };
        let (colours, depths) = (bytemuck::cast_slice(words), bytemuck::cast_slice(words));
        Ok(match (stage.target, stage.depth_compare) {
            (Target::Cube, _) => View::Cube(
                CubeTexture::with_levels(Rgba8, colours, width, levels)?.with_sampler(sampler),
            ),
            (Target::Volume, _) => View::Volume(
                Texture3D::with_levels(Rgba8, colours, size, levels)?.with_sampler(sampler),
            ),
            _ if base != Base::Depth => View::Plane(
                Texture::with_levels(Rgba8, colours, width, height, levels)?.with_sampler(sampler),
            ),
            (_, Some(compare)) if levels == 1 => {
                let ([u, v, _], texture) =
                    (sampler.wrap(), DepthTexture::new(Depth32F, depths, width, height)?);
                View::Shadow(
                    texture
                        .with_compare(compare)
                        .with_filter(sampler.magnify())
                        .with_wrap(u, v)
                        .with_border(sampler.border().r),
                )
            }
            (_, compare) => {
                // A mean of depths is not worth comparing.
                let sampler = compare
                    .map_or(sampler, |_| sampler.with_filters(Filter::Nearest, Filter::Nearest));
                View::Depths(
                    Texture::with_levels(R32F, depths, width, height, levels)?
                        .with_sampler(sampler),
                )
            }
        })
    }
}

fn draw<'a, Sh: Shader<Scalar = f32>>(
    pipeline: &'a Pipeline,
    words: &'a [f32],
    indices: &'a [u32],
    shader: Sh,
) -> Result<Of<'a, Sh>, Error> {
    debug_assert_eq!(pipeline.layout.len(), <Sh::Attributes<f32>>::LAYOUT.count());
    let mesh = Mesh::indexed(Words(words, PhantomData), indices)?.with_topology(pipeline.topology);
    Ok(Draw::new(mesh, shader, &pipeline.state))
}
