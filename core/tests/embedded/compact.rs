use fastrand::Rng;
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::Vec3;
use rastrum_core::shading::{CompactVertex, Vertex};
use rastrum_core::{Error, Indices, Mesh};

use crate::within;

/// Vertices of every magnitude, and on either side of each power of two.
fn vertices() -> impl Iterator<Item = Vertex> {
    let mut rng = Rng::with_seed(4);
    (0..20_000).map(move |_| {
        let [reach, uv_reach] = [(); 2].map(|()| 2f32.powi(rng.i32(-4..=14)));
        let mut position = [(); 3].map(|()| within(&mut rng, reach));
        if rng.bool() {
            position[rng.usize(..3)] = reach * (1.0 + within(&mut rng, 1e-4));
        }
        let normal = Vec3::from([(); 3].map(|()| within(&mut rng, 1.0))).normalize();
        Vertex::new(position, normal.into(), [(); 2].map(|()| within(&mut rng, uv_reach)))
    })
}

fn compact(vertex: Vertex) -> CompactVertex {
    CompactVertex::new(vertex.position.into(), vertex.normal.into(), vertex.uv.into())
}

#[test]
fn a_compact_vertex_takes_14_bytes() {
    assert_eq!(size_of::<CompactVertex>(), 14);
}

#[test]
fn vectors_keep_15_bits_of_their_greatest_component() {
    let check = |given: &[f32], kept: &[f32]| {
        let greatest = given.iter().fold(0.5f32, |greatest, value| greatest.max(value.abs()));
        // Half a step, after half a step of Q16.16.
        let bound = greatest * 1.0001 / 32768.0 + 0.5 / 65536.0;
        assert!(given.iter().zip(kept).all(|(a, b)| (a - b).abs() <= bound), "{given:?} {kept:?}");
    };
    for given in vertices() {
        let kept = Vertex::<f32>::from(compact(given));
        check(&given.position.to_array(), &kept.position.to_array());
        check(&given.uv.to_array(), &kept.uv.to_array());
        assert!((given.normal - kept.normal).abs().to_array().iter().all(|&off| off < 0.004));
    }
}

#[test]
fn float_and_fixed_get_exactly_the_same_values() {
    let numbers =
        |v: Vertex| [&v.position.to_array()[..], &v.normal.to_array(), &v.uv.to_array()].concat();
    for vertex in vertices().map(compact) {
        let (float, fixed) = (Vertex::<f32>::from(vertex), Vertex::<Fixed>::from(vertex));
        assert_eq!(numbers(float), numbers(fixed.cast()));
        assert_eq!(float.cast::<Fixed>().position, fixed.position);
    }
}

#[test]
fn rounding_twice_changes_nothing() {
    for once in vertices().map(|vertex| Vertex::<f32>::from(compact(vertex))) {
        let twice = Vertex::<f32>::from(compact(once));
        assert_eq!((once.position, once.normal, once.uv), (twice.position, twice.normal, twice.uv));
    }
}

#[test]
fn numbers_out_of_range_saturate_and_long_normals_keep_their_direction() {
    let wild =
        CompactVertex::new([1e30, f32::NEG_INFINITY, f32::NAN], [0.0, -508.0, 256.0], [4e4, 2.0]);
    let Vertex::<Fixed> { position, normal, uv } = wild.into();
    assert_eq!(position.to_array().map(Fixed::to_f32), [32767.0, -32767.0, 0.0]);
    assert_eq!(normal.to_array().map(Fixed::raw), [0, -127 * 516, 64 * 516]);
    assert_eq!(uv.to_array().map(Fixed::to_f32), [32767.0, 2.0]);
}

#[test]
fn a_constant_mesh_is_checked_like_any_other() {
    let error = |indices| Mesh::from_slice(&[0u8; 3], indices).err();
    let beyond = Some(Error::IndexOutOfRange { index: 3, vertices: 3 });
    assert_eq!(error(Indices::U16(&[0, 2, 1])), None);
    assert_eq!(error(Indices::U16(&[0, 3, 1])), beyond);
    assert_eq!(error(Indices::U32(&[0, 1, 3])), beyond);
    assert_eq!(error(Indices::InOrder(4)), beyond);
    assert!(Mesh::<&[u8]>::from_slice(&[], Indices::U16(&[])).is_ok());
}
