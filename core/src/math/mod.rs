//! Vectors, matrices, cameras, colours and rectangles.
//!
//! Vectors and matrices hold any [lane type](crate::lanes::Lanes), and convert to and from plain
//! arrays. With the feature `mint`, `from_mint` and `to_mint` convert the types of `glam`,
//! `nalgebra` and other libraries that have such a feature.

mod block;
mod camera;
mod colour;
mod components;
mod functions;
#[cfg(feature = "mint")]
mod interchange;
mod matrix;
mod matrix_arithmetic;
mod point;
mod rect;
mod stack;
mod vector;
mod walk;

pub(crate) use block::Block;
pub use colour::Rgba;
pub use components::{Components, Flat, Layout, Prescaled, ScreenLinear};
pub use functions::Broadcast;
pub use matrix::{Mat3, Mat4};
pub use point::{PointCoordinates, PointSize};
pub use rect::Rect;
pub use stack::{MatrixStack, StackError};
pub use vector::{Vec2, Vec3, Vec4};
pub(crate) use walk::{build, for_each_component, from_fours, gather, zeroed};
