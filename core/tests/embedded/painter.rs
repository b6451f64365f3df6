use fastrand::Rng;
use rastrum_core::format::{Depth16, Rgb565};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::shading::Vertex;
use rastrum_core::{Buffer, Compare, Draw, Error, Mesh, SortIndex, State, Target, sort_len};

use crate::{camera, shader, vertex, within};

/// The indices of triangles whose corners are at `depths`, once they are sorted.
fn sorted<I: SortIndex + Default, S: Scalar>(depths: &[f32]) -> Vec<u32> {
    let mut scratch = vec![I::default(); sort_len(depths.len() / 3)];
    Mesh::new(depths).unwrap().back_to_front(&mut scratch, S::literal).unwrap();
    scratch.into_iter().map(Into::into).collect()
}

#[test]
fn the_order_is_that_of_a_stable_sort_by_mean_depth() {
    let rng = &mut Rng::with_seed(2);
    for count in 0..80 {
        // Whole numbers, so that sums are exact; a narrow range makes ties.
        let range = [2, 30_000][count % 2];
        let depths: Vec<_> = (0..count * 3).map(|_| rng.i16(-range..=range).into()).collect();
        let mut order: Vec<_> = (0..count).collect();
        order.sort_by_key(|number| -depths[number * 3..][..3].iter().sum::<f32>() as i32);
        let indices = order.iter().flat_map(|&number| [0, 1, 2].map(|i| number as u32 * 3 + i));
        let expected: Vec<_> = indices.collect();
        assert_eq!(sorted::<u16, f32>(&depths), expected);
        assert_eq!(sorted::<u32, f32>(&depths), expected);
        assert_eq!(sorted::<u16, Fixed>(&depths), expected);
    }
}

#[test]
fn infinite_depths_go_to_the_ends_and_nan_is_nearest() {
    let depths = [-f32::NAN, 1.0, f32::NAN, f32::INFINITY, -1.0, f32::MAX].map(|depth| [depth; 3]);
    let order = sorted::<u16, f32>(depths.as_flattened()).into_iter().step_by(3);
    assert_eq!(order.map(|index| index / 3).collect::<Vec<_>>(), [3, 5, 1, 4, 0, 2]);
}

#[test]
fn sorted_layers_look_as_they_do_with_a_depth_buffer() {
    let rng = &mut Rng::with_seed(3);
    let mut layers: Vec<_> = (0..40).map(|layer| -3.0 - layer as f32 / 8.0).collect();
    rng.shuffle(&mut layers);
    let mut corner = |z| {
        let position = [within(rng, 2.0), within(rng, 2.0), z];
        vertex(rng, position)
    };
    let vertices: Vec<Vertex<Fixed>> =
        layers.iter().flat_map(|&z| [z; 3].map(&mut corner)).collect();
    let picture = |mesh: Mesh<&[Vertex<Fixed>]>, state: State| {
        let (mut colour, mut depth) = ([0; 48 * 48], [u16::MAX; 48 * 48]);
        let target = Target::new(Buffer::new(Rgb565, &mut colour, 48, 48).unwrap());
        let depth = Buffer::new(Depth16, &mut depth, 48, 48).unwrap();
        target.with_depth(depth).unwrap().draw(&Draw::new(mesh, shader::<Fixed>(), state)).unwrap();
        colour
    };

    let (mesh, mut scratch) = (Mesh::new(&vertices[..]).unwrap(), [0u16; sort_len(50)]);
    let depth = |vertex: Vertex<Fixed>| camera().transform_point(vertex.position).z;
    let tested = picture(mesh, State::new().with_depth_test(Compare::Less));
    assert!(picture(mesh.back_to_front(&mut scratch, depth).unwrap(), State::new()) == tested);
    assert!(picture(mesh, State::new()) != tested);
}

#[test]
fn a_scratch_that_is_too_short_or_too_narrow_is_refused() {
    let depths = vec![0f32; 65_537];
    let sort = |vertices: usize, indices: &[u32], len: usize| {
        let mesh = Mesh::indexed(&depths[..vertices], indices).unwrap();
        mesh.back_to_front(&mut vec![0u16; len], |depth| depth).err()
    };
    assert_eq!(sort(3, &[0; 6], 5), Some(Error::BufferTooShort { needed: 6, len: 5 }));
    assert_eq!(sort(65_536, &[0, 1, 65_535], 3), None);
    assert_eq!(sort(65_537, &[0, 1, 65_536], 3), Some(Error::IndicesTooNarrow));
    assert_eq!(sort(1, &vec![0; 3 * 65_536], 3 * 65_536), None);
    assert_eq!(sort(1, &vec![0; 3 * 65_537], 3 * 65_537), Some(Error::IndicesTooNarrow));
}
