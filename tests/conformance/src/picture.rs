//! What a target holds after a scene, and how near two of those must be.

use std::fs::{self, File};
use std::path::Path;

use crate::scene::WIDTH;

/// How many levels of eight bits two colours may be apart.
pub const LEVELS: u8 = 2;
/// For numbers of up to four, which fixed point has interpolated.
const FLOAT_TOLERANCE: f32 = 1e-3;

/// Each buffer has its rows from the top, and sample `s` of row `y` in row `4 * y + s`. Those that
/// a surface lacks are empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub colour: Vec<[u8; 4]>,
    pub resolved: Vec<[u8; 4]>,
    pub rgb565: Vec<u16>,
    pub vectors: Vec<[f32; 4]>,
    pub numbers: Vec<f32>,
    pub integers: Vec<u32>,
    pub depth: Vec<f32>,
    pub stencil: Vec<u8>,
    /// The samples that passed, for each draw that was counted.
    pub counts: Vec<u64>,
}

/// How far a picture may be from llvmpipe's.
#[derive(Clone, Copy)]
pub struct Leeway {
    pub levels: u8,
    pub depth: f32,
    /// How many samples may differ by any amount.
    pub strays: usize,
}

impl Leeway {
    /// Depths may be a step and a half of a 16-bit buffer apart.
    pub const USUAL: Self = Self { levels: LEVELS, depth: 1.5 / 65535.0, strays: 0 };

    /// For corners that may be off the grid. Snapping moves those by up to 1/512 of a pixel, and
    /// llvmpipe takes its planes from before that. No slope here is above 1/10 for each pixel.
    pub const fn off_grid(strays: usize) -> Self {
        Self { depth: 0.1 / 512.0, strays, ..Self::USUAL }
    }
}

impl Picture {
    /// The multisampled picture whose samples all equal these pixels.
    pub fn as_samples(&self) -> Self {
        fn repeated<T: Copy>(pixels: &[T]) -> Vec<T> {
            pixels.chunks(WIDTH as usize).flat_map(|row| row.repeat(4)).collect()
        }
        Self {
            colour: repeated(&self.colour),
            resolved: self.colour.clone(),
            depth: repeated(&self.depth),
            stencil: repeated(&self.stencil),
            counts: self.counts.iter().map(|count| 4 * count).collect(),
            ..Self::default()
        }
    }

    /// Says how this differs from `wanted`, if it does, and then saves the colours of both.
    pub fn compare(&self, wanted: &Self, leeway: Leeway) -> Result<(), String> {
        let colours =
            |a: &[u8; 4], b: &[u8; 4]| (0..4).all(|i| a[i].abs_diff(b[i]) <= leeway.levels);
        let floats = |a: &f32, b: &f32| (a - b).abs() <= FLOAT_TOLERANCE;
        macro_rules! faults {
            ($($buffer:ident: $is_near:expr,)*) => {
                [$(fault(stringify!($buffer), &self.$buffer, &wanted.$buffer, leeway, $is_near)),*]
            };
        }
        let faults = faults! {
            colour: colours,
            resolved: colours,
            rgb565: |&a, &b| (0..3).all(|i| fields(a)[i].abs_diff(fields(b)[i]) <= 1),
            vectors: |a, b| (0..4).all(|i| floats(&a[i], &b[i])),
            numbers: floats,
            integers: u32::eq,
            depth: |a, b| (a - b).abs() <= leeway.depth,
            stencil: u8::eq,
        };
        let mut faults: Vec<_> = faults.into_iter().flatten().collect();
        if self.counts != wanted.counts {
            faults.push(format!("the counts are {:?}, not {:?}", self.counts, wanted.counts));
        }
        if faults.is_empty() {
            return Ok(());
        }
        save("ours", &self.colour);
        save("llvmpipe", &wanted.colour);
        Err(faults.join("; "))
    }
}

/// The levels of red, green and blue.
pub fn fields(rgb565: u16) -> [u16; 3] {
    [rgb565 >> 11, rgb565 >> 5 & 63, rgb565 & 31]
}

fn fault<T: std::fmt::Debug>(
    name: &str,
    found: &[T],
    wanted: &[T],
    leeway: Leeway,
    is_near: impl Fn(&T, &T) -> bool,
) -> Option<String> {
    assert_eq!(found.len(), wanted.len(), "the length of {name}");
    let wrong: Vec<_> = (0..found.len()).filter(|&at| !is_near(&found[at], &wanted[at])).collect();
    (wrong.len() > leeway.strays).then(|| {
        let (count, at) = (wrong.len(), wrong[wrong.len() / 2]);
        let (x, y) = (at as u32 % WIDTH, at as u32 / WIDTH);
        format!("{name} differs {count} times: {x}, {y} is {:?}, not {:?}", found[at], wanted[at])
    })
}

fn save(name: &str, colours: &[[u8; 4]]) {
    let height = colours.len() as u32 / WIDTH;
    if height == 0 {
        return;
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("conformance");
    fs::create_dir_all(&folder).unwrap();
    let file = File::create(folder.join(name).with_extension("png")).unwrap();
    let mut encoder = png::Encoder::new(file, WIDTH, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = &colours[..(WIDTH * height) as usize];
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
}
