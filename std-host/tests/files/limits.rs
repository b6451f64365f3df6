//! Large input is read, and input past a limit is refused.

use rastrum::{Cause, Model, Picture, limits};

use crate::{CORNERS, fault, load, load_with, swatch, try_load};

#[test]
fn a_model_may_have_100_000_materials() {
    const COUNT: usize = 100_000;
    let mtl: String = (0..COUNT).map(|i| format!("newmtl m{i}\nNs {i}\nmap_Kd T.png\n")).collect();
    let faces: String = (0..COUNT).map(|i| format!("usemtl m{i}\nf 1 2 3\n")).collect();
    let files = [("m.mtl", mtl.as_bytes()), ("t.png", &swatch(0))];
    let model = load_with(format!("mtllib m.mtl\n{CORNERS}{faces}"), &files);
    assert_eq!((model.parts.len(), model.pictures.len()), (COUNT, 1));
    assert!(model.materials.iter().enumerate().all(|(i, m)| m.shininess == i as f32));
}

#[test]
fn a_position_may_be_shared_by_100_000_faces() {
    const COUNT: usize = 100_000;
    let mut obj = "v 0 1 0\nv 0 0 0\n".to_owned();
    obj.extend((1..=COUNT).map(|x| format!("v {x} 0 0\nvt {x}\nf 1/-1 -2 -1\n")));
    let model = load(obj);
    assert_eq!(model.vertices.len(), 2 * COUNT + 1);
    assert!(model.vertices.iter().all(|vertex| vertex.normal == [0.0, 0.0, 1.0]));
}

#[test]
fn warnings_past_the_limit_are_counted() {
    let uses: String = (0..limits::WARNINGS + 7).map(|i| format!("usemtl m{i}\np 1\n")).collect();
    let model = try_load(format!("v 0 0 0\n{uses}")).unwrap();
    assert_eq!(model.warnings.len(), limits::WARNINGS + 1);
    assert_eq!(model.warnings[limits::WARNINGS].cause, Cause::MoreWarnings(7));
}

#[test]
fn a_polygon_past_the_limit_is_refused() {
    let obj = format!("{CORNERS}f{}", " 1".repeat(limits::POLYGON_CORNERS + 1));
    let cause = Cause::TooLarge { limit: 250_000, unit: "corners in a polygon" };
    assert_eq!(fault(obj), (Some(4), cause));
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let obj = format!("{CORNERS}#{}\nf 1 2 3", "x".repeat(limits::LINE_BYTES));
    assert_eq!(fault(obj), (Some(4), Cause::TooLarge { limit: 64 << 20, unit: "bytes in a line" }));
}

#[test]
fn a_picture_past_the_limit_is_refused() {
    assert_eq!(Picture::new(limits::PICTURE_SIDE, 1).unwrap().width(), 16_384);
    assert_eq!(Picture::new(1, limits::PICTURE_SIDE + 1), Err(Cause::PictureSize(1, 16_385)));
    assert_eq!(Picture::new(0, 1), Err(Cause::PictureSize(0, 1)));
}

/// The file is sparse, and takes no room.
#[cfg(unix)]
#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let too_large = |limit| Cause::TooLarge { limit, unit: "bytes in a file" };
    file.as_file().set_len(limits::MODEL_BYTES + 1).unwrap();
    assert_eq!(Model::load(&file).unwrap_err().cause, too_large(limits::MODEL_BYTES));
    assert_eq!(Picture::load(&file).unwrap_err().cause, too_large(limits::SIDE_FILE_BYTES));
}
