//! Any sequence of calls whose pointers are valid.
//!
//! Each pointer leads to [`ROOM`] bytes. Numbers that say how far a call reads or writes are kept
//! small enough for that, and all others may be anything.

use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::LazyLock;

use arbitrary::{Arbitrary, Unstructured};
use rastrum_core::lanes::Simd;
use rastrum_gl::functions::*;
use rastrum_gl::{Config, PixelFormat, gl};

use crate::{drawn, fail_after};

const ROOM: usize = 8 << 20;
const SMALL: i64 = 40;
const WILD: [f64; 8] =
    [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 3e38, -1e20, 1e9, 1e-40, 70000.5];

#[allow(unused_variables, clippy::all, clippy::undocumented_unsafe_blocks)]
mod calls {
    use super::*;

    include!(concat!(env!("OUT_DIR"), "/calls.rs"));

    pub const ALL: &[(&str, unsafe fn(&mut Arguments))] = CALLS;
    pub const ALL_NAMES: &[u32] = NAMES;
}

fn number(at: usize) -> f64 {
    let hash =
        (at as u32).wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b) >> 16;
    if hash.is_multiple_of(97) { WILD[at % WILD.len()] } else { f64::from(hash) / 32768.0 - 0.9 }
}

static FLOATS: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..ROOM / 4).map(|at| number(at) as f32).collect());
static DOUBLES: LazyLock<Vec<f64>> = LazyLock::new(|| (0..ROOM / 8).map(number).collect());
/// They are small whatever type they are read as.
static INDICES: LazyLock<Vec<u32>> =
    LazyLock::new(|| (0..ROOM as u32 / 4).map(|at| (at * 7 % 11).to_le()).collect());

thread_local!(static OUTPUT: RefCell<Vec<u64>> = RefCell::new(vec![0; ROOM / 8]));

pub struct Arguments<'a> {
    bytes: Unstructured<'a>,
    function: &'static str,
    pointers: [*const c_void; SMALL as usize],
}

impl<'a> Arguments<'a> {
    fn take<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.bytes.arbitrary().unwrap_or_default()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.take::<u16>()) % choices.len()]
    }

    fn name(&mut self, likely: &[u32]) -> u32 {
        match self.take::<u8>() {
            0 => self.take(),
            40.. if !likely.is_empty() => self.pick(likely),
            _ => self.pick(calls::ALL_NAMES),
        }
    }

    fn mask(&mut self) -> u32 {
        if self.function == "Clear" { self.take::<u32>() & 0x4701 } else { self.take() }
    }

    fn float(&mut self) -> f64 {
        match self.take::<u8>() {
            _ if self.function == "PixelStoref" => self.integer("") as f64,
            ..16 => self.pick(&WILD),
            16..48 => self.name(&[]).into(),
            48..96 => self.take::<i8>().into(),
            _ => f64::from(self.take::<i8>()) / 100.0,
        }
    }

    fn integer(&mut self, parameter: &str) -> i64 {
        let is_harmless =
            matches!(
                parameter,
                "x" | "y"
                    | "level"
                    | "xoffset"
                    | "yoffset"
                    | "zoffset"
                    | "ref"
                    | "mask"
                    | "list"
                    | "range"
            ) || ["Viewport", "Scissor", "Copy", "Eval", "MapGrid", "Vertex2", "Rect"]
                .iter()
                .any(|start| self.function.starts_with(start));
        match self.take::<u8>() {
            // An index in a buffer would otherwise get its small byte in a high place.
            at if parameter == "offset" => i64::from(at) / 8 * 4 - 4,
            ..12 if is_harmless => {
                self.pick(&[i32::MAX, i32::MIN, i32::MAX - 20, -20000, 20000]).into()
            }
            ..128 if parameter == "param" && !self.function.starts_with("PixelStore") => {
                self.name(&[]).into()
            }
            ..160 => (self.take::<u8>() % 5).into(),
            _ => i64::from(self.take::<u8>()) % (SMALL + 2) - 1,
        }
    }

    fn pointer(&mut self, kind: &str, parameter: &str) -> *const c_void {
        let start = usize::from(self.take::<u8>());
        let floats = FLOATS[start..].as_ptr().cast();
        let in_buffer = |binding: u32, own: *const c_void| {
            let mut buffer = 0;
            // SAFETY: the answer is one number.
            unsafe { glGetIntegerv(binding, &mut buffer) };
            if buffer == 0 { own } else { std::ptr::without_provenance(start / 16 * 4) }
        };
        match parameter {
            _ if kind.contains("*mut") => {
                OUTPUT.with_borrow_mut(|output| output.as_mut_ptr().cast_const().cast())
            }
            _ if kind.starts_with("*const *const") => {
                self.pointers
                    .fill(in_buffer(gl::ELEMENT_ARRAY_BUFFER_BINDING, INDICES.as_ptr().cast()));
                self.pointers.as_ptr().cast()
            }
            "pointer" => in_buffer(gl::ARRAY_BUFFER_BINDING, floats),
            "indices" => {
                in_buffer(gl::ELEMENT_ARRAY_BUFFER_BINDING, INDICES[start..].as_ptr().cast())
            }
            "pixels" | "bitmap" | "mask" => floats,
            _ if kind.ends_with("GLfloat") => floats,
            _ if kind.ends_with("GLdouble") => DOUBLES[start..].as_ptr().cast(),
            _ => INDICES[start..].as_ptr().cast(),
        }
    }

    /// # Safety
    /// As for OpenGL's functions, whose pointers this makes valid.
    unsafe fn step(&mut self) {
        // SAFETY: each pointer is one of those above, or leads to what its call takes.
        unsafe {
            match self.take::<u8>() {
                // Chance alone would seldom draw anything, or complete a texture.
                ..24 => {
                    self.function = "Begin";
                    glBegin(u32::from(self.take::<u8>() % 10));
                    for _ in 0..self.take::<u8>() % 7 {
                        glColor4fv(self.pointer("GLfloat", "").cast());
                        glTexCoord3fv(self.pointer("GLfloat", "").cast());
                        glVertex3f(self.float() as f32, self.float() as f32, self.float() as f32);
                    }
                    glEnd();
                }
                24..32 => {
                    let (format, [width, height]) = (
                        self.pick(&[gl::RGBA, gl::ALPHA, gl::DEPTH_COMPONENT]),
                        [(); 2].map(|()| self.integer("") as i32),
                    );
                    glTexParameteri(gl::TEXTURE_2D, gl::GENERATE_MIPMAP, 1);
                    glTexImage2D(
                        gl::TEXTURE_2D,
                        0,
                        format as i32,
                        width,
                        height,
                        0,
                        format,
                        gl::FLOAT,
                        FLOATS.as_ptr().cast(),
                    );
                    glEnable(gl::TEXTURE_2D);
                }
                32..56 => glEnable(self.pick(&SWITCHES)),
                _ => {
                    let (name, call) = self.pick(calls::ALL);
                    self.function = name;
                    call(self);
                }
            }
        }
    }
}

#[rustfmt::skip]
const SWITCHES: [u32; 20] = [
    gl::BLEND, gl::DEPTH_TEST, gl::STENCIL_TEST, gl::ALPHA_TEST, gl::FOG, gl::LIGHTING, gl::LIGHT0, gl::COLOR_MATERIAL,
    gl::CLIP_PLANE0, gl::LINE_SMOOTH, gl::POINT_SMOOTH, gl::POLYGON_SMOOTH, gl::LINE_STIPPLE, gl::POLYGON_STIPPLE,
    gl::VERTEX_ARRAY, gl::COLOR_ARRAY, gl::MAP2_VERTEX_3, gl::TEXTURE_GEN_S, gl::COLOR_LOGIC_OP, gl::POINT_SPRITE_ARB,
];

/// Makes the calls that the bytes stand for, and gives the picture. With the allocator
/// [`Limited`](crate::Limited), they also say which allocation fails.
pub fn run_sequence(bytes: &[u8], simd: Simd) -> Vec<[u8; 4]> {
    let mut given = Arguments {
        bytes: Unstructured::new(bytes),
        function: "",
        pointers: [std::ptr::null(); _],
    };
    let [has_depth, has_stencil, has_accumulation, has_samples, runs_out]: [bool; 5] = given.take();
    let format = given.pick(&[PixelFormat::Rgba, PixelFormat::Bgrx, PixelFormat::Rgb565]);
    let config = Config { format, has_depth, has_stencil, has_accumulation, has_samples };
    // What the calls' arguments allocate must not be what fails.
    _ = (FLOATS.len(), DOUBLES.len(), INDICES.len(), OUTPUT.with_borrow(Vec::len));
    drawn(
        config,
        [70, 21],
        |context| context.set_simd(simd),
        || {
            fail_after(if runs_out { given.take::<u8>().into() } else { u32::MAX });
            while !given.bytes.is_empty() {
                // SAFETY: a context is current.
                unsafe { given.step() };
            }
            fail_after(u32::MAX);
        },
    )
}
