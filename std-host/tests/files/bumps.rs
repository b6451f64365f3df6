//! Whether a bump map holds heights or normals.

use rastrum::math::Vec3;
use rastrum::{Picture, PictureFormat};

use crate::{CORNERS, encode, load_with};

/// The statements that a `map_Bump` of this picture is filed under.
fn kind(format: PictureFormat, paint: impl Fn(f32, f32) -> [u8; 3]) -> Vec<&'static str> {
    let picture = Picture::from_fn(64, 64, |x, y| {
        let [r, g, b] = paint(x as f32, y as f32);
        [r, g, b, 255]
    });
    let file = encode(&picture.unwrap(), format);
    let files = [("m.mtl", &b"newmtl m\nmap_Bump -bm 2 a"[..]), ("a", &file)];
    let model = load_with(format!("mtllib m.mtl\nusemtl m\n{CORNERS}f 1 2 3"), &files);
    let maps = model.materials[0].maps().inspect(|(_, map)| assert_eq!(map.bump_multiplier, 2.0));
    maps.map(|(statement, _)| statement).collect()
}

fn ripples(x: f32, y: f32) -> [u8; 3] {
    let normal = Vec3::new((x * 0.4).sin() * 2.0, (y * 0.3).cos(), 1.0).normalize();
    normal.to_array().map(|value| (value * 127.5 + 128.0) as u8)
}

#[test]
fn unit_vectors_about_z_are_normals() {
    for format in [PictureFormat::Png, PictureFormat::Jpeg] {
        assert_eq!(kind(format, ripples), ["norm"]);
        assert_eq!(kind(format, |_, _| [128, 128, 255]), ["norm"]);
        let island = |x, y| if x < 16.0 && y < 48.0 { ripples(x, y) } else { [0; 3] };
        assert_eq!(kind(format, island), ["norm"]);
    }
}

#[test]
fn greys_and_photographs_are_heights() {
    for format in [PictureFormat::Png, PictureFormat::Jpeg] {
        assert_eq!(kind(format, |x, y| [(x * 2.0 + y) as u8; 3]), ["bump"]);
        // As vectors, the first three are of unit length.
        for colour in [[201; 3], [220, 200, 170], [135, 206, 235], [120, 125, 160]] {
            assert_eq!(kind(format, |_, _| colour), ["bump"], "{colour:?}");
        }
    }
}
