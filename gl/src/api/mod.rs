//! The side towards C: entry points, the current context, and the caller's memory.

#![allow(unsafe_code)]

pub mod current;
mod memory;
mod numbers;
pub mod osmesa;

use core::ffi::c_void;

pub use memory::{Sink, Source};
pub use numbers::{Parameters, Type, rounded};

/// OpenGL's names and types, without their `GL_`.
#[allow(missing_docs)]
pub mod gl {
    pub mod types {
        pub use {f32 as GLfloat, f64 as GLdouble, i8 as GLbyte, i16 as GLshort, i32 as GLint};
        pub use {f32 as GLclampf, isize as GLintptrARB, isize as GLsizeiptrARB};
        pub use {i32 as GLsizei, isize as GLintptr, isize as GLsizeiptr};
        pub use {u8 as GLboolean, u8 as GLubyte, u16 as GLushort};
        pub use {u32 as GLbitfield, u32 as GLenum, u32 as GLuint};
    }

    include!(concat!(env!("OUT_DIR"), "/names.rs"));
}

/// OpenGL's functions, which act on the [current](crate::make_current) context, if there is one.
///
/// # Safety
/// Each pointer must be null, or lead to as much as the specification says, for as long as it says.
#[allow(missing_docs, non_snake_case, unsafe_op_in_unsafe_fn, unused_variables, clippy::all)]
pub mod functions {
    use rastrum_core::math::{Mat4, Vec4};

    use super::current::enter;
    use super::gl::types;
    use super::memory::read_array;
    use super::numbers::{matrix, vector};
    use super::{Parameters, Sink, Source};
    use crate::Context;

    mod __gl_imports {
        pub use core::ffi as raw;
    }

    include!(concat!(env!("OUT_DIR"), "/entry_points.rs"));
}

/// One of the [`functions`] by its name, or null.
pub fn proc_address(name: &[u8]) -> *const c_void {
    let place = functions::SORTED.binary_search_by_key(&name, |entry| entry.0.as_bytes());
    place.map_or(core::ptr::null(), |place| functions::SORTED[place].1)
}
