//! Loads a model, and saves its picture.

use rastrum::{Camera, Model, Scene, Settings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scene = Scene::new(&Model::load("model.obj")?)?;
    let settings = Settings::new(Camera::overview(&scene, 4.0 / 3.0));
    Ok(scene.render(&settings, 800, 600)?.save("out.png")?)
}
