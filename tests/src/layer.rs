//! A draw of a [`Probe`], described apart from any scalar type.

use std::sync::Arc;

use rastrum_core::format::{ColourFormat, DepthFormat};
use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Mat4, Vec4};
use rastrum_core::{Cluster, Draw, Mesh, State};

use crate::probe::{Colourless, Cut, Finish, Moved};
use crate::reference::{PIXEL, Point};
use crate::{AnyDraw, Log, Plain, Probe, Quantity, nearest};

/// A vertex.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// In clip space, unless the layer has a matrix.
    pub position: [f64; 4],
    /// What the varyings are made of.
    pub value: f64,
}

impl Corner {
    /// The vertex that lands on `point` of a frame of `size`, at a depth from 0 to 1.
    ///
    /// Its `w` is large enough for fixed point to name every sub-pixel of the largest frame.
    pub fn at(size: [u32; 2], point: Point, depth: f64, value: f64) -> Self {
        let across = |axis: usize| point[axis] as f64 / (i64::from(size[axis]) * PIXEL) as f64;
        let normalised = [2.0 * across(0) - 1.0, 1.0 - 2.0 * across(1), 2.0 * depth - 1.0, 1.0];
        Self { position: normalised, value }.with_w(64.0)
    }

    /// The same point of the picture, with another `w`.
    pub fn with_w(self, w: f64) -> Self {
        Self { position: self.position.map(|own| own * w / self.position[3]), ..self }
    }
}

/// What a layer's shader does with its fragments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Gives a colour.
    Plain,
    /// Gives no colour.
    Colourless,
    /// Discards where the smooth value is under one half.
    Discards,
    /// Gives the smooth value as the depth.
    SetsDepth,
}

/// Triangles, and how to draw them.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The vertices.
    pub corners: Vec<Corner>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// What the vertex shader applies.
    pub to_clip: Option<Mat4>,
    /// The triangles in each cluster, if there are to be clusters. It needs `to_clip`.
    pub cluster_len: Option<usize>,
    /// The draw's state.
    pub state: State,
    /// What the colour shows.
    pub show: Quantity,
    /// What else the shader does.
    pub effect: Effect,
    /// Where the shader notes its calls.
    pub log: Option<Arc<Log>>,
}

impl Layer {
    /// Separate triangles that show their flat value, in the default state.
    pub fn new(triangles: impl IntoIterator<Item = [Corner; 3]>) -> Self {
        let corners: Vec<_> = triangles.into_iter().flatten().collect();
        Self::indexed((0..corners.len() as u32).collect(), corners)
    }

    /// The same for triangles that share vertices.
    pub fn indexed(indices: Vec<u32>, corners: Vec<Corner>) -> Self {
        Self {
            corners,
            indices,
            to_clip: None,
            cluster_len: None,
            state: State::new(),
            show: Quantity::Flat,
            effect: Effect::Plain,
            log: None,
        }
    }

    pub(crate) fn to_scalars<S: Scalar>(&self) -> Converted<'_, S> {
        let convert = |own: &Corner| (own.position.map(nearest).into(), nearest(own.value));
        let vertices: Vec<(Vec4<S>, S)> = self.corners.iter().map(convert).collect();
        let mut clusters = Vec::new();
        if let Some(len) = self.cluster_len {
            let corners = |indices: &[u32; 3]| indices.map(|at| vertices[at as usize].0.xyz());
            for (number, run) in self.indices.as_chunks().0.chunks(len).enumerate() {
                let end = (number * len + run.len()) as u32;
                clusters.push(Cluster::around(run.iter().map(corners), end));
            }
        }
        Converted { layer: self, vertices, clusters }
    }
}

/// A layer in one scalar type.
pub(crate) struct Converted<'a, S> {
    layer: &'a Layer,
    vertices: Vec<(Vec4<S>, S)>,
    clusters: Vec<Cluster<S>>,
}

impl<S: Scalar> Converted<'_, S> {
    pub fn draw<F: ColourFormat, D: DepthFormat>(&self) -> Box<dyn AnyDraw<S, F, D> + '_> {
        match self.layer.effect {
            Effect::Plain => self.draw_with(Plain),
            Effect::Colourless => self.draw_with(Colourless),
            Effect::Discards => self.draw_with(Cut),
            Effect::SetsDepth => self.draw_with(Moved),
        }
    }

    fn draw_with<F: ColourFormat, D: DepthFormat>(
        &self,
        finish: impl Finish + Sync + 'static,
    ) -> Box<dyn AnyDraw<S, F, D> + '_> {
        let Layer { indices, to_clip, state, show, log, .. } = self.layer;
        let to_clip = to_clip.as_ref().map(Mat4::cast);
        let mesh = Mesh::indexed(&self.vertices[..], &indices[..]).unwrap();
        let shader = Probe { to_clip, show: *show, log: log.as_deref(), finish };
        let draw = Draw::new(mesh, shader, *state);
        Box::new(match to_clip.filter(|_| !self.clusters.is_empty()) {
            Some(to_clip) => draw.with_clusters(&self.clusters, to_clip),
            None => draw,
        })
    }
}
