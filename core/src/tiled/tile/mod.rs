//! The back end: from one tile's bins to its pixels.
//!
//! | A draw whose fragments | goes through |
//! | --- | --- |
//! | simply replace what is behind them | [`visibility`], and later [`deferred`], which shades each pixel once |
//! | blend, discard, test stencil and so on | [`in_order`], which shades every fragment that passes |
//!
//! [`renderer`] chooses between them, and both end in [`output`].

mod backlog;
mod deferred;
mod depth;
mod in_order;
mod output;
mod renderer;
mod shading;
mod visibility;

pub(super) use in_order::InOrder;
pub(super) use renderer::TileScratch;
pub(crate) use renderer::draw_tile;
pub(super) use shading::Shading;
