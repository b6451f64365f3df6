//! Bad input is a typed error, and nothing is written.

use rastrum_core::format::{ChannelMasks, Depth16, Depth32F, Mono1, Rgb565, Rgba8};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Rect, Rgba, Vec4};
use rastrum_core::texture::{Texture, generate_mipmaps};
use rastrum_core::{
    Buffer, Clear, Draw, Drawable, Error, Frame, MAX_SIZE, Mesh, State, Target, Vertices,
    min_arena_len,
};
use rastrum_tests::reference::PIXEL;
use rastrum_tests::{Canvas, Layer, Plain, Probe, Quantity, Way};

use crate::scenes::Shape;

fn too_short(needed: usize, len: usize) -> Option<Error> {
    Some(Error::BufferTooShort { needed, len })
}

#[test]
fn a_size_is_from_one_to_the_limit() {
    let mut texels = vec![[0; 4]; 2 * MAX_SIZE as usize];
    for [width, height] in [[0, 1], [1, 0], [MAX_SIZE + 1, 1], [1, MAX_SIZE + 1], [u32::MAX; 2]] {
        let wanted = Some(Error::SizeOutOfRange { width, height });
        assert_eq!(Buffer::new(Rgba8, &mut texels, width, height).err(), wanted);
        assert_eq!(Texture::new(Rgba8, &texels, width, height).err(), wanted);
        assert_eq!(Texture::mipmapped(Rgba8, &texels, width, height).err(), wanted);
        assert_eq!(generate_mipmaps(Rgba8, &mut texels, width, height).err(), wanted);
        let target = Target::new(Buffer::new(Rgba8, &mut texels, 1, 1).unwrap());
        assert_eq!(target.window_of([width, height], [0, 0]).err(), wanted);
    }
    assert_eq!(Buffer::new(Rgba8, &mut texels, MAX_SIZE, 1).err(), None);
    assert_eq!(Texture::mipmapped(Rgba8, &texels, 1, MAX_SIZE).err(), None);
}

#[test]
fn a_buffer_must_reach_the_end_of_its_last_row() {
    assert_eq!(Buffer::new(Rgb565, &mut [0; 11], 4, 3).err(), too_short(12, 11));
    assert_eq!(Buffer::new(Mono1, &mut [0; 5], 9, 3).err(), too_short(6, 5));
    assert_eq!(Buffer::with_stride(Rgb565, &mut [0; 15], 4, 3, 6).err(), too_short(16, 15));
    assert_eq!(Buffer::with_stride(Rgb565, &mut [0; 16], 4, 3, 6).err(), None);
    assert_eq!(Buffer::from_bytes(Rgba8, &mut [0; 16], 2, 2, 9).err(), too_short(17, 16));
    let wraps = usize::MAX / 2 + 1;
    assert_eq!(
        Buffer::with_stride(Rgb565, &mut [0; 9], 4, 3, wraps).err(),
        too_short(usize::MAX, 9)
    );
}

#[test]
fn rows_must_be_apart_and_aligned() {
    let overlap = |needed, stride| Some(Error::StrideTooShort { needed, stride });
    assert_eq!(Buffer::with_stride(Rgb565, &mut [0; 99], 4, 3, 3).err(), overlap(4, 3));
    let mut pixels = [0u16; 50];
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut pixels);
    assert_eq!(Buffer::from_bytes(Rgb565, bytes, 4, 3, 6).err(), overlap(8, 6));
    assert_eq!(Buffer::from_bytes(Rgb565, bytes, 4, 3, 9).err(), Some(Error::Misaligned));
    assert_eq!(Buffer::from_bytes(Rgb565, &mut bytes[1..], 4, 3, 8).err(), Some(Error::Misaligned));
    Buffer::from_bytes(Rgb565, &mut bytes[2..], 4, 3, 10).unwrap().row_mut(2)[3] = 7;
    assert_eq!(pixels.iter().position(|&pixel| pixel == 7), Some(1 + 2 * 5 + 3));
}

#[test]
fn a_texture_must_hold_all_its_levels() {
    let mut texels = [[9; 4]; 20];
    assert_eq!(Texture::new(Rgba8, &texels, 7, 3).err(), too_short(21, 20));
    assert_eq!(Texture::mipmapped(Rgba8, &texels, 4, 4).err(), too_short(21, 20));
    assert_eq!(generate_mipmaps(Rgba8, &mut texels, 4, 4).err(), too_short(21, 20));
}

#[test]
fn a_target_has_one_size_and_lies_inside_its_frame() {
    let (mut colour, mut depth) = ([0; 12], [0; 12]);
    let target = Target::new(Buffer::new(Rgb565, &mut colour, 4, 3).unwrap());
    let depth = Buffer::new(Depth16, &mut depth, 3, 4).unwrap();
    assert_eq!(target.with_depth(depth).err(), Some(Error::SizeMismatch));
    let mut window_at = |origin| {
        let target = Target::new(Buffer::new(Rgb565, &mut colour, 4, 3).unwrap());
        target.window_of([10, 10], origin).map(|target| target.window())
    };
    assert_eq!(window_at([6, 7]), Ok(Rect::new(6, 7, 4, 3)));
    for origin in [[7, 7], [6, 8], [u32::MAX, 0], [0, u32::MAX - 1]] {
        assert_eq!(window_at(origin), Err(Error::WindowOutsideFrame));
    }
}

#[test]
fn an_index_must_name_a_vertex_of_every_stream() {
    let wanted = |index, vertices| Some(Error::IndexOutOfRange { index, vertices });
    assert_eq!(Mesh::indexed(&[0; 3], &[0u16, 3, 1]).err(), wanted(3, 3));
    assert_eq!(Mesh::indexed(&[0; 3], &[0, u32::MAX, 1]).err(), wanted(u32::MAX, 3));
    assert_eq!(Mesh::indexed((&[0; 3], &[0; 2]), &[0u16, 1, 2]).err(), wanted(2, 2));
    assert_eq!(Mesh::indexed(&[0; 0], &[0u16; 0]).err(), None);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_mesh_is_counted_in_32_bits() {
    let vertices: &[()] = &[(); 1 << 32];
    assert_eq!((vertices.count(), Mesh::new(vertices).err()), (1 << 32, Some(Error::MeshTooLarge)));
}

#[test]
fn channel_masks_are_unbroken_and_apart() {
    assert!(ChannelMasks::new(0x3ff0_0000, 0xf_fc00, 0x3ff, 0xc000_0000).is_some());
    for red in [0x1ff, 0x5_0000, 0xffff_0000, u32::MAX] {
        assert_eq!(ChannelMasks::new(red, 0xff00, 0xff, 0), None, "{red:x}");
    }
}

#[test]
fn an_arena_must_have_the_least_length() {
    let mut pixels = vec![0; 100 * 70];
    let mut target = Target::new(Buffer::new(Rgb565, &mut pixels, 100, 70).unwrap());
    let (needed, draws): (_, [&dyn Drawable; 0]) = (min_arena_len(100, 70), []);
    let mut arena = vec![0; needed - 1];
    assert_eq!(Frame::new(&mut target, &draws, &mut arena).err(), too_short(needed, needed - 1));
}

#[test]
fn a_viewport_past_the_limit_is_refused_and_nothing_is_drawn() {
    let vertices =
        [[-9.0, -9.0], [9.0, -9.0], [0.0, 9.0]].map(|[x, y]| (Vec4::new(x, y, 0.0, 1.0), 1.0));
    let shader = Probe { to_clip: None, show: Quantity::Flat, log: None, finish: Plain };
    let (mut colour, mut depth) = ([[0; 4]; 64], [0.0; 64]);
    for viewport in [
        Rect::new(0, 0, MAX_SIZE + 1, 8),
        Rect::new(0, -1 - MAX_SIZE as i32, 8, 8),
        Rect { left: i32::MIN, top: i32::MIN, right: i32::MAX, bottom: i32::MAX },
    ] {
        let state = State::new().with_viewport(viewport);
        let draw = Draw::new(Mesh::new(&vertices[..]).unwrap(), shader, state);
        for way in Way::all::<f32>() {
            let target = Target::new(Buffer::new(Rgba8, &mut colour, 8, 8).unwrap());
            let mut target =
                target.with_depth(Buffer::new(Depth32F, &mut depth, 8, 8).unwrap()).unwrap();
            assert_eq!(
                way.draw(&mut target, Clear::NOTHING, &[&draw]),
                Err(Error::ViewportOutOfRange)
            );
            assert_eq!(colour, [[0; 4]; 64]);
        }
    }
}

#[test]
fn a_scissor_or_a_viewport_with_no_pixels_draws_nothing() {
    fn check<S: Scalar>(state: State) {
        let canvas = Canvas { clear: Clear::to(Rgba::all(0.0)), ..Canvas::new(70, 20) };
        let soup = Shape::Soup { count: 30, reach: 90 * PIXEL, level: true };
        let ball = Shape::Ball { rings: 5, cluster_len: Some(4) };
        let layers = [soup, ball].map(|shape| Layer { state, ..shape.layer(canvas.size, 1) });
        assert!(canvas.render_all::<S>(&layers).colour.iter().all(|&word| word == 0), "{state:?}");
    }
    let inverted = Rect { left: 30, top: 15, right: 10, bottom: 5 };
    let scissors = [Rect::new(i32::MAX, i32::MAX, 9, 9), Rect::new(i32::MIN, i32::MIN, 9, 9)];
    let viewports = [Rect::new(5, 5, 0, 9), Rect { right: i32::MIN, bottom: i32::MIN, ..inverted }];
    let states = (scissors.into_iter().chain([inverted]).map(|own| State::new().with_scissor(own)))
        .chain(viewports.into_iter().chain([inverted]).map(|own| State::new().with_viewport(own)));
    for state in states {
        check::<f32>(state);
        check::<Fixed>(state);
    }
}

#[test]
fn a_triangle_with_a_coordinate_that_is_not_finite_draws_nothing_and_spares_the_others() {
    let canvas = Canvas::new(40, 40);
    let sane = Shape::Soup { count: 40, reach: 30 * PIXEL, level: false }.layer(canvas.size, 1);
    let others = sane.indices.as_chunks::<3>().0.iter().skip(1).step_by(2);
    let others = Layer { indices: others.flatten().copied().collect(), ..sane.clone() };
    let wanted = canvas.render_all::<f32>(&[others]);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let mut layer = sane.clone();
        for (number, corners) in layer.corners.chunks_mut(6).enumerate() {
            corners[number % 3].position[number % 4] = bad;
        }
        canvas.render_all::<f32>(&[layer]).assert_part_of(&wanted, bad);
    }
}
