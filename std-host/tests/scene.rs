//! Pictures of a scene, through the library.

use rastrum::{Camera, Model, Picture, Renderer, Scene, SceneRenderer, Settings};

fn sample() -> Model {
    Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sample.obj")).unwrap()
}

fn render(model: &Model, band_pixels: usize, change: impl Fn(&mut Settings)) -> Picture {
    let scene = Scene::new(model).unwrap();
    let mut settings = Settings::new(Camera::framing(&scene, 0.5, 0.3, 0.6, 301.0 / 230.0));
    change(&mut settings);
    let mut picture = Picture::new(301, 230).unwrap();
    let renderer = SceneRenderer::new(&scene, Renderer::default()).unwrap();
    renderer.with_band_pixels(band_pixels).render(&settings, &mut picture).unwrap();
    picture
}

#[test]
fn bands_of_any_size_give_the_same_picture() {
    let whole = render(&sample(), usize::MAX, |_| {});
    for pixels in [0, 301 * 128, 301 * 229] {
        assert_eq!(render(&sample(), pixels, |_| {}), whole, "{pixels}");
    }
}

#[test]
fn the_shininess_scale_multiplies_every_materials_own() {
    let mut model = sample();
    let scaled = render(&model, usize::MAX, |settings| settings.shininess_scale = 0.25);
    assert_ne!(scaled, render(&model, usize::MAX, |_| {}));
    model.materials.iter_mut().for_each(|material| material.shininess /= 4.0);
    assert_eq!(scaled, render(&model, usize::MAX, |_| {}));
}
