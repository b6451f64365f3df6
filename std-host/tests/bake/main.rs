//! Baking models into Rust source.

#[cfg(feature = "cli")]
mod command;
mod compatibility;
mod compiled;
mod draw;
mod ranges;

use rastrum::bake::Options;
use rastrum::math::{Rgba, Vec3};
use rastrum::{
    Camera, Cull, MemoryFiles, Model, Picture, Renderer, Scene, SceneRenderer, Settings, Shading,
};

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

fn load(obj: &str) -> Model {
    Model::from_bytes("model.obj", obj.as_bytes(), &MemoryFiles::default()).unwrap()
}

/// The host's picture of a loaded model, from where [`draw::picture`] sees a baked one.
fn reference(model: &Model) -> Vec<[u8; 4]> {
    let bounds = model.bounds().unwrap();
    let (min, max) = (Vec3::from(bounds.min), Vec3::from(bounds.max));
    let centre = min.lerp(max, 0.5);
    let (eye, near, far) = draw::view(centre, (max - min) * 0.5);

    let scene = Scene::new(model).unwrap();
    let mut settings = Settings::new(Camera::looking(&scene, eye, centre, draw::FOV));
    (settings.camera.near, settings.camera.far) = (near, far);
    (settings.light, settings.shading) = (draw::LIGHT, Shading::Gouraud);
    (settings.cull, settings.background) = (Cull::Back, Rgba::all(0.0));
    settings.multisample = false;
    let mut picture = Picture::new(draw::SIZE, draw::SIZE).unwrap();
    let mut renderer = SceneRenderer::new(&scene, Renderer::default()).unwrap();
    renderer.render(&settings, &mut picture).unwrap();
    picture.pixels().to_vec()
}

/// The peak signal-to-noise ratio in decibels, over the pixels that either picture covers.
fn psnr(a: &[[u8; 4]], b: &[[u8; 4]]) -> f64 {
    assert_eq!(a.len(), b.len());
    let covered: Vec<_> = a.iter().zip(b).filter(|(a, b)| a[3] != 0 || b[3] != 0).collect();
    assert!(covered.len() > a.len() / 10, "the pictures are nearly empty");
    let errors = covered.iter().flat_map(|(a, b)| (0..3).map(|i| f64::from(a[i].abs_diff(b[i]))));
    let mean_square = errors.map(|error| error * error).sum::<f64>() / (3 * covered.len()) as f64;
    10.0 * (255.0 * 255.0 / mean_square).log10()
}
