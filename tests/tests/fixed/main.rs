//! Fixed point, held to `f64` in its arithmetic and to `f32` in its pictures.

mod arithmetic;
mod levels;
mod pictures;
mod scenes;
