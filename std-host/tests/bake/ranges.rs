//! What is refused, and what is left out.

use rastrum::bake::{BakeError, Baked, Options};
use rastrum::{Error, Map, Model, Picture};

use crate::{load, options};

/// A triangle that runs from `low` to `high` along X.
fn spanning(low: f32, high: f32) -> Model {
    load(&format!("v {low} 0 0\nv {high} 0 0\nv {low} {} 0\nf 1 2 3", high - low))
}

fn error(model: &Model, change: impl FnOnce(&mut Options)) -> Option<BakeError> {
    Baked::new("", model, &options(change)).err()
}

#[test]
fn a_model_beyond_the_range_is_refused_unless_it_is_normalised() {
    let too_large = |reach, limit| Some(BakeError::TooLarge { reach, limit });
    assert_eq!(error(&spanning(-4096.0, 0.0), |o| o.fixed = true), None);
    assert_eq!(error(&spanning(-4097.0, 0.0), |o| o.fixed = true), too_large(4097.0, 4096.0));
    assert_eq!(error(&spanning(0.0, 32767.0), |o| o.compact = true), None);
    assert_eq!(error(&spanning(0.0, 32768.0), |o| o.compact = true), too_large(32768.0, 32767.0));
    assert_eq!(error(&spanning(0.0, 3e38), |_| ()), too_large(3e38, 1e18));
    assert_eq!(error(&spanning(0.0, 3e38), |o| (o.fixed, o.normalise) = (true, true)), None);
}

#[test]
fn a_model_that_rounding_would_deform_is_refused_unless_it_is_normalised() {
    let (tiny, remote) = (spanning(0.0, 1e-4), spanning(100.001, 100.5));
    assert!(matches!(error(&tiny, |o| o.fixed = true), Some(BakeError::TooFine { .. })));
    assert!(matches!(error(&remote, |o| o.compact = true), Some(BakeError::TooFine { .. })));
    for model in [tiny, remote] {
        assert_eq!(error(&model, |_| ()), None);
        assert_eq!(error(&model, |o| (o.compact, o.normalise) = (true, true)), None);
    }
}

#[test]
fn texture_coordinates_must_fit_where_there_is_a_texture() {
    let mut model = spanning(0.0, 1.0);
    model.vertices[0].uv = [0.0, -4e4];
    assert_eq!(error(&model, |o| o.fixed = true), None);
    model.materials[0].diffuse_map = Some(Map::new(0));
    model.pictures.push(Picture::new(1, 1).unwrap());
    assert_eq!(error(&model, |_| ()), None);
    let beyond = BakeError::TextureCoordinate { reach: 4e4, limit: 32767.0 };
    assert_eq!(error(&model, |o| o.fixed = true), Some(beyond));
}

#[test]
fn a_model_that_cannot_be_drawn_is_refused() {
    let damaged = |damage: fn(&mut Model)| {
        let mut model = spanning(0.0, 1.0);
        damage(&mut model);
        error(&model, |_| ()).unwrap()
    };
    assert_eq!(damaged(|model| model.parts[0].triangles.clear()), BakeError::NoTriangles);
    assert_eq!(damaged(|model| model.vertices[1].position[2] = f32::NAN), BakeError::NotFinite);
    assert_eq!(damaged(|model| model.vertices[1].normal[0] = f32::NAN), BakeError::NotFinite);
    assert_eq!(
        damaged(|model| model.materials[0].diffuse[0] = f32::INFINITY),
        BakeError::NotFinite
    );
    let beyond = Error::IndexOutOfRange { index: 2, vertices: 2 };
    assert_eq!(damaged(|model| model.vertices.truncate(2)), BakeError::Undrawable(beyond));
}

#[test]
fn what_is_not_baked_is_listed_and_does_not_count_towards_the_bounds() {
    let mut model = load("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 9000 0 0\nf 1 2 3\nl 1 4");
    model.materials[0].bump_map = Some(Map::new(0));
    let baked = Baked::new("", &model, &options(|o| o.fixed = true)).unwrap();
    assert_eq!(baked.left_out(), ["lines", "bump"]);
    assert_eq!(baked.mesh_bytes(), 3 * 32 + 3 * 2 + 44);
}
