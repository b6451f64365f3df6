//! What each colour, depth and texel format stores, against values worked out by hand.

use rastrum_core::format::*;
use rastrum_core::lanes::{Fixed, Int, Kernel, Lanes, Scalar, Simd};
use rastrum_core::math::{Mat4, Rect, Rgba, Vec2};
use rastrum_core::shading::{Unlit, Untextured, Vertex};
use rastrum_core::texture::{Paletted, TexelFormat, Texture, generate_mipmaps};
use rastrum_core::{
    Buffer, Clear, Compare, Draw, Frame, Mesh, State, Target, Workspace, min_arena_len,
};
use rastrum_tests::reference::PIXEL;
use rastrum_tests::{Canvas, Corner, Layer, Plain, Probe, Quantity, nearest};

use crate::scenes::Shape;

/// In bytes: 204, 102, 51 and 153. In 5, 6 and 5 bits: 25, 25 and 6. Its luma is 0.4968.
const BROWN: Rgba = Rgba::new(0.8, 0.4, 0.2, 0.6);
const TEN_BITS: ChannelMasks =
    ChannelMasks::new(0x3ff0_0000, 0xf_fc00, 0x3ff, 0xc000_0000).unwrap();

/// One triangle of one colour over the whole frame.
fn with_flood<S: Scalar, R>(
    colour: Rgba,
    state: State,
    work: impl FnOnce(&Draw<'_, Unlit<S>, &[Vertex<S>]>) -> R,
) -> R {
    let vertices = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]
        .map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 3], [0.0; 2]).cast());
    let shader = Unlit::new(Mat4::IDENTITY, colour.cast(), Untextured);
    work(&Draw::new(Mesh::new(&vertices[..]).unwrap(), shader, state))
}

/// A pixel after a clear and a draw, which must be the same in floating and in fixed point.
fn stored<F: ColourFormat>(format: F, clear: Rgba, colour: Rgba, mask: [bool; 4]) -> F::Unit {
    fn draw<S: Scalar, F: ColourFormat>(
        format: F,
        clear: Rgba,
        colour: Rgba,
        state: State,
    ) -> F::Unit {
        let mut pixel = [bytemuck::Zeroable::zeroed()];
        let mut target = Target::new(Buffer::new(format, &mut pixel, 1, 1).unwrap());
        target.clear(Clear::to(clear));
        with_flood::<S, _>(colour, state, |draw| target.draw(draw)).unwrap();
        pixel[0]
    }
    let state = State::new().with_colour_write(mask);
    let [float, fixed] =
        [draw::<f32, F>, draw::<Fixed, F>].map(|own| own(format, clear, colour, state));
    assert_eq!(bytemuck::bytes_of(&float), bytemuck::bytes_of(&fixed));
    float
}

/// Takes what is stored for brown, for white, and for white with only its red drawn brown.
#[track_caller]
fn assert_stores<F: ColourFormat<Unit: PartialEq + std::fmt::Debug>>(
    format: F,
    wanted: [F::Unit; 3],
) {
    let ([brown, white, mixed], bright) = (wanted, Rgba::all(7.0));
    assert_eq!(stored(format, bright, BROWN, [true; 4]), brown, "drawn");
    assert_eq!(stored(format, BROWN, bright, [false; 4]), brown, "cleared");
    assert_eq!(stored(format, BROWN, bright, [true; 4]), white, "too bright");
    assert_eq!(stored(format, bright, BROWN, [true, false, false, false]), mixed, "masked");
    let black = stored(format, bright, Rgba::new(-1.0, f32::NAN, -0.0, f32::MIN), [true; 4]);
    assert!(bytemuck::bytes_of(&black).iter().all(|&byte| byte == 0));
}

#[test]
fn colour_formats_put_each_channel_in_its_place() {
    assert_stores(Rgba8, [[204, 102, 51, 153], [255; 4], [204, 255, 255, 255]]);
    assert_stores(Bgra8, [[51, 102, 204, 153], [255; 4], [255, 255, 204, 255]]);
    assert_stores(Rgb8, [[204, 102, 51], [255; 3], [204, 255, 255]]);
    assert_stores(Xrgb8888, [0xcc_6633, 0xff_ffff, 0xcc_ffff]);
    assert_stores(Rgb565, [0xcb26, 0xffff, 0xcfff]);
    assert_stores(Rgb565Swapped, [0x26cb, 0xffff, 0xffcf]);
    assert_stores(Grey8, [127, 255, 127]);
    assert_stores(Mono1, [0, 0x80, 0]);
    let ten_bits = |r: u32, g: u32, b: u32, a: u32| a << 30 | r << 20 | g << 10 | b;
    assert_stores(TEN_BITS, [ten_bits(818, 409, 205, 2), u32::MAX, ten_bits(818, 1023, 1023, 3)]);
}

/// Each size of pixel has its own loads and stores. Those of two and four bytes are tested elsewhere.
#[test]
fn every_size_of_pixel_gives_the_same_bytes_in_every_way() {
    fn check<F: ColourFormat>(format: F) {
        let canvas = Canvas { window: Rect::new(3, 1, 77, 70), ..Canvas::new(90, 80) };
        let layer =
            Shape::Soup { count: 60, reach: 25 * PIXEL, level: false }.layer(canvas.size, 1);
        let vertices: Vec<_> = (layer.corners.iter())
            .map(|own| (own.position.map(nearest::<f32>).into(), own.value as f32))
            .collect();
        let shader = Probe { to_clip: None, show: Quantity::Colour, log: None, finish: Plain };
        let state = State::new().with_dither(true).with_depth_test(Compare::Less);
        let draw = |range, state| Draw::new(Mesh::new(&vertices[range]).unwrap(), shader, state);
        let masked = state.with_colour_write([false, true, false, false]);
        let picture = (canvas.with_formats(format, NoDepth))
            .draw_all::<f32>(&[&draw(0..120, state), &draw(120..180, masked)]);
        assert!(
            picture.colour.iter().filter(|&&word| word != 0).count() > picture.colour.len() / 4
        );
    }
    check(Rgb8);
    check(Mono1);
}

#[test]
fn one_bit_pixels_start_at_the_high_bit_and_leave_the_rest_of_their_byte() {
    let mut pixels = [0b0000_0000, 0b0001_0101];
    let mut target = Target::new(Buffer::new(Mono1, &mut pixels, 11, 1).unwrap());
    let state = State::new().with_scissor(Rect::new(5, 0, 99, 1));
    with_flood::<f32, _>(Rgba::all(1.0), state, |draw| target.draw(draw)).unwrap();
    assert_eq!(pixels, [0b0000_0111, 0b1111_0101]);
}

#[test]
fn dither_rounds_up_in_the_order_of_bayers_matrix() {
    const BAYER: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    fn check<S: Scalar>(sixteenths: u32) {
        let canvas = Canvas { window: Rect::new(1, 2, 9, 7), ..Canvas::new(10, 10) };
        let value = (20.0 + f64::from(sixteenths) / 16.0) / 31.0;
        let corners = [[0, 0], [20, 0], [0, 20]]
            .map(|point| Corner::at(canvas.size, point.map(|at| at * PIXEL), 0.5, value));
        let state = State::new().with_dither(true);
        let layer = Layer { state, show: Quantity::Colour, ..Layer::new([corners]) };
        let picture = canvas.with_formats(Rgb565, Depth16).render_all::<S>(&[layer]);
        for [x, y] in picture.pixels() {
            let wanted = 20 + (BAYER[y as usize % 4][x as usize % 4] + sixteenths) / 16;
            assert_eq!(picture.at([x, y])[0] >> 11, wanted, "{sixteenths}/16 at {x}, {y}");
        }
    }
    (0..=16).for_each(check::<f32>);
    (0..=16).for_each(check::<Fixed>);
}

#[test]
fn depth_formats_run_from_the_near_plane_to_the_far_one() {
    fn stored<S: Scalar, F: ColourFormat, D: DepthFormat>(canvas: Canvas<F, D>, depth: f64) -> u32 {
        let corners = [[0, 0], [PIXEL * 2, 0], [0, PIXEL * 2]];
        let corners = corners.map(|point| Corner::at([1, 1], point, depth, 1.0));
        let state = State::new().with_depth_test(Compare::Always);
        canvas.render_all::<S>(&[Layer { state, ..Layer::new([corners]) }]).depth[0]
    }
    let (wide, narrow) = (Canvas::new(1, 1), Canvas::new(1, 1).with_formats(Rgb565, Depth16));
    for (depth, key) in [(0.0, 0), (0.2, 13107), (0.6, 39321), (1.0, 65535)] {
        assert_eq!(
            [stored::<f32, _, _>(narrow, depth), stored::<Fixed, _, _>(narrow, depth)],
            [key; 2]
        );
        for bits in [stored::<f32, _, _>(wide, depth), stored::<Fixed, _, _>(wide, depth)] {
            rastrum_tests::assert_near!(f32::from_bits(bits).into(), depth, 2e-7, "as a float");
        }
    }
    for (asked, depth, key) in
        [(0.2, 0.2f32, 13107), (-3.0, 0.0, 0), (-0.0, 0.0, 0), (9.0, 1.0, 65535)]
    {
        let clear = Clear::NOTHING.with_depth(asked);
        assert_eq!(Canvas { clear, ..narrow }.render_all::<f32>(&[]).depth, [key]);
        assert_eq!(Canvas { clear, ..wide }.render_all::<f32>(&[]).depth, [depth.to_bits()]);
    }
}

#[test]
fn a_target_with_no_colour_gets_the_same_depth() {
    let (canvas, state) = (Canvas::new(90, 70), State::new().with_depth_test(Compare::Less));
    let layer = Shape::Soup { count: 300, reach: 15 * PIXEL, level: false }.layer(canvas.size, 1);
    let vertices: Vec<_> = (layer.corners.iter())
        .map(|own| (own.position.map(nearest::<f32>).into(), own.value as f32))
        .collect();
    let shader = Probe { to_clip: None, show: Quantity::Flat, log: None, finish: Plain };
    let draws = [Draw::new(Mesh::new(&vertices[..]).unwrap(), shader, state)];
    let wanted = canvas.with_formats(Rgb565, Depth16).draw_all(&[&draws[0]]).depth;
    let check = |draw: &mut dyn FnMut(&mut Target<'_, (), Depth16>)| {
        let mut depth = vec![u16::MAX; wanted.len()];
        draw(&mut Target::depth_only(Buffer::new(Depth16, &mut depth, 90, 70).unwrap()));
        assert!(depth.into_iter().map(u32::from).eq(wanted.iter().copied()));
    };
    check(&mut |target| _ = target.draw(&draws[0]).unwrap());
    for simd in Simd::available() {
        let (mut workspace, mut arena) = (Workspace::new(simd), vec![0; min_arena_len(90, 70)]);
        check(&mut |target| _ = workspace.draw(target, &draws[0]).unwrap());
        check(&mut |target| Frame::new(target, &draws, &mut arena).unwrap().finish(&mut workspace));
    }
}

/// Widens a texel's word in every lane.
struct Widen<F>(F, u32);

impl<F: TexelFormat> Kernel for Widen<F> {
    type Output = [u8; 4];

    #[inline(always)]
    fn run<L: Lanes<Scalar = f32>>(self) -> [u8; 4] {
        self.0.to_rgba8(Int::<L>::splat(self.1 as i32)).lane(L::WIDTH - 1).to_le_bytes()
    }
}

#[track_caller]
fn assert_reads<F: TexelFormat>(format: F, texel: F::Texel, wanted: [u8; 4]) {
    let texels = [bytemuck::Zeroable::zeroed(), texel];
    let texture = Texture::new(format, &texels, 2, 1).unwrap();
    let colour = texture.sample_level(Vec2::literal(0.75, 0.5), Fixed::ZERO).cast::<f32>();
    assert_eq!(colour.to_array().map(|own| (255.0 * own).round() as u8), wanted);
    // Whole samplers for each format and back end would take minutes to compile.
    let bytes = bytemuck::bytes_of(&texel);
    let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
    Simd::available().for_each(|simd| assert_eq!(simd.run(Widen(format, word)), wanted));
}

#[test]
fn texel_formats_widen_to_eight_bits() {
    assert_reads(Rgba8, [1, 2, 3, 4], [1, 2, 3, 4]);
    assert_reads(Bgra8, [1, 2, 3, 4], [3, 2, 1, 4]);
    assert_reads(Rgb8, [1, 2, 3], [1, 2, 3, 255]);
    assert_reads(Xrgb8888, 0x0401_0203, [1, 2, 3, 255]);
    assert_reads(Rgb565, 0xcb26, [206, 101, 49, 255]);
    assert_reads(Rgb565, 0xffff, [255; 4]);
    assert_reads(Rgb565Swapped, 0x26cb, [206, 101, 49, 255]);
    assert_reads(Grey8, 77, [77, 77, 77, 255]);
    let palette = Paletted(&[[0; 4], [1, 2, 3, 4], [5, 6, 7, 8]]);
    assert_reads(palette, 1, [1, 2, 3, 4]);
    assert_reads(palette, 200, [5, 6, 7, 8]);
}

#[test]
fn mipmaps_keep_a_plain_colour_in_narrow_formats() {
    for level in 0..=255u8 {
        let colour = u16::from(level) * 0x0101;
        let (mut colours, mut greys) = ([colour, colour, colour, 0], [level, level, level, 0]);
        generate_mipmaps(Rgb565, &mut colours, 3, 1).unwrap();
        generate_mipmaps(Grey8, &mut greys, 1, 3).unwrap();
        assert_eq!((colours[3], greys[3]), (colour, level));
    }
}
