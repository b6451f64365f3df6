//! What every loaded model promises. The fuzz targets check it too.

use rastrum::Model;

pub fn assert_sound(model: &Model) {
    let mut used = vec![false; model.vertices.len()];
    assert!(!model.parts.is_empty());
    for part in &model.parts {
        assert!(part.material < model.materials.len());
        let corners = part.triangles.as_flattened();
        for &index in corners.iter().chain(part.lines.as_flattened()).chain(&part.points) {
            used[index as usize] = true;
        }
        for &index in corners {
            let [x, y, z] = model.vertices[index as usize].normal;
            assert!((x * x + y * y + z * z - 1.0).abs() < 1e-5);
        }
    }
    assert!(used.iter().all(|&used| used));

    let are_finite = |numbers: &[f32]| numbers.iter().all(|number| number.is_finite());
    for vertex in &model.vertices {
        assert!(
            are_finite(&vertex.position) && are_finite(&vertex.normal) && are_finite(&vertex.uv)
        );
    }
    assert!(model.colours.is_empty() || model.colours.len() == model.vertices.len());
    assert!(model.colours.as_flattened().iter().all(|channel| (0.0..=1.0).contains(channel)));
    for material in &model.materials {
        assert!(are_finite(
            [material.diffuse, material.specular, material.emission].as_flattened()
        ));
        assert!((0.0..=1.0).contains(&material.opacity) && material.shininess >= 0.0);
        for (_, map) in material.maps() {
            assert!(map.picture < model.pictures.len());
            assert!(are_finite(&map.scale) && are_finite(&map.offset));
        }
    }
    assert!(model.warnings.iter().all(|warning| !warning.to_string().contains(char::is_control)));
}
