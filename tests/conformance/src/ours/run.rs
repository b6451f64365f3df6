//! Taking draws through one of the ways of drawing, into any target.

use std::borrow::Borrow;

use rastrum_core::format::DepthFormat;
use rastrum_core::lanes::{Scalar, Simd};
use rastrum_core::{
    Assembly, Clear, Colours, Draw, Drawable, Frame, Query, Shader, State, Target, Vertices,
    Workspace, arena_len,
};

use crate::scene::{HEIGHT, WIDTH};

#[derive(Clone, Copy, Debug)]
pub enum Path {
    /// [`Target::draw`].
    Scanline,
    /// [`Workspace::draw`].
    Batched(Simd),
    /// A [`Frame`].
    Tiled(Simd),
}

/// A draw with its shader's type erased.
pub trait Job<S: Scalar, C: Colours, D: DepthFormat>: Drawable<S> {
    fn draw_by_scanlines(&self, target: &mut Target<'_, C, D>, query: Option<&mut Query>);
}

pub type Jobs<'a, S, C, D> = Vec<Box<dyn Job<S, C, D> + 'a>>;

impl<Sh, V, A, C: Colours, D: DepthFormat> Job<Sh::Scalar, C, D> for Draw<'_, Sh, V, State, A>
where
    Sh: Shader + Sync,
    V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>> + Sync,
    A: Borrow<Assembly> + Sync,
{
    fn draw_by_scanlines(&self, target: &mut Target<'_, C, D>, query: Option<&mut Query>) {
        match query {
            Some(query) => *query = target.query(self).unwrap(),
            None => _ = target.draw(self).unwrap(),
        }
    }
}

impl Path {
    /// Clears and draws. Each job that has a query is counted.
    pub fn run<S: Scalar, C: Colours, D: DepthFormat>(
        self,
        target: &mut Target<'_, C, D>,
        clear: Clear,
        jobs: &Jobs<'_, S, C, D>,
        queries: &mut [Query],
    ) {
        let draws: Vec<&dyn Drawable<S>> = jobs.iter().map(|job| &**job as _).collect();
        match self {
            Self::Scanline => {
                target.clear(clear);
                for (number, job) in jobs.iter().enumerate() {
                    job.draw_by_scanlines(target, queries.get_mut(number));
                }
            }
            Self::Batched(simd) => {
                let mut workspace = Box::new(Workspace::new(simd));
                target.clear(clear);
                for (number, draw) in draws.iter().enumerate() {
                    match queries.get_mut(number) {
                        Some(query) => *query = workspace.query(target, draw).unwrap(),
                        None => _ = workspace.draw(target, draw).unwrap(),
                    }
                }
            }
            Self::Tiled(simd) => {
                let mut arena = vec![0; arena_len(WIDTH, HEIGHT, 1000, 1)];
                let frame = Frame::new(target, &draws, &mut arena).unwrap().with_clear(clear);
                frame.finish_with_queries(&mut Box::new(Workspace::new(simd)), queries);
            }
        }
    }
}
