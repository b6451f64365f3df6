//! Motion blur and depth of field: the mean of many pictures, in an accumulation buffer.
//!
//! On the left the model turns while the shutter is open. On the right each picture is taken from
//! another point of a lens that is focused on the model's front.

mod stage;

use rastrum::format::Srgba8;
use rastrum::lanes::Simd;
use rastrum::math::Vec3;
use rastrum::transfer::{Accumulator, Pixels, Transfer};
use rastrum::{Buffer, Camera, Model, Picture, Renderer, Scene, SceneRenderer, Settings};
use stage::{HEIGHT, Result, UP, WIDTH};

const EXPOSURES: u16 = 32;
const GOLDEN_ANGLE: f32 = 2.399_963;

/// Changes the settings of one exposure.
type Effect = fn(&mut Settings, u16);

fn motion_blur(settings: &mut Settings, exposure: u16) {
    let time = f32::from(exposure) / f32::from(EXPOSURES) - 0.5;
    settings.orbit(settings.camera.target, UP, 0.25 * time);
}

fn depth_of_field(Settings { camera, .. }: &mut Settings, exposure: u16) {
    // A sunflower's spiral covers the lens evenly.
    let (sin, cos) = libm::sincosf(GOLDEN_ANGLE * f32::from(exposure));
    let radius = 0.25 * (f32::from(exposure) / f32::from(EXPOSURES)).sqrt();
    let [right, up, back]: [Vec3; 3] = camera.axes();
    camera.target += back;
    camera.eye += (right * cos + up * sin) * radius;
}

fn expose(scene: &Scene, effect: Effect) -> Result<Picture> {
    let camera =
        Camera::framing(scene, 1.0, 0.3, Camera::DEFAULT_FOV, WIDTH as f32 / HEIGHT as f32);
    let mut renderer = SceneRenderer::new(scene, Renderer::default())?;
    let mut picture = Picture::new(WIDTH, HEIGHT)?;
    let mut words = vec![0; Accumulator::<f32>::len_for(WIDTH, HEIGHT)];
    let mut sum = Accumulator::<f32>::new(Simd::detect(), &mut words, WIDTH, HEIGHT)?;
    for exposure in 0..EXPOSURES {
        let mut settings = Settings::new(camera);
        effect(&mut settings, exposure);
        renderer.render(&settings, &mut picture)?;
        // As sRGB, the pictures are added as light.
        let pixels = Pixels::new(Srgba8, picture.pixels(), WIDTH, HEIGHT)?;
        sum.accumulate(&pixels, 1.0 / f32::from(EXPOSURES))?;
    }
    sum.write_to(&mut Buffer::new(Srgba8, picture.pixels_mut(), WIDTH, HEIGHT)?, 1.0)?;
    Ok(picture)
}

fn sample() -> Result<Scene> {
    Ok(Scene::new(&Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sample.obj"))?)?)
}

fn render() -> Result<Picture> {
    let (scene, mut both) = (sample()?, Picture::new(2 * WIDTH, HEIGHT)?);
    let mut page = Buffer::new(Srgba8, both.pixels_mut(), 2 * WIDTH, HEIGHT)?;
    for (left, effect) in [(0, motion_blur as Effect), (WIDTH as i32, depth_of_field)] {
        let picture = expose(&scene, effect)?;
        let pixels = Pixels::new(Srgba8, picture.pixels(), WIDTH, HEIGHT)?;
        page.copy_from::<f32>(Simd::detect(), &pixels, &Transfer::new().with_position([left, 0]))?;
    }
    Ok(both)
}

fn main() -> Result {
    stage::save(&render()?)
}

#[test]
fn a_blur_softens_edges_and_keeps_the_light() {
    let scene = sample().unwrap();
    let light_and_contrast = |effect: Effect| {
        let picture = expose(&scene, effect).unwrap();
        let greens: Vec<_> =
            picture.pixels().iter().map(|own| f64::from(own[1]).powf(2.2)).collect();
        let steps = greens.windows(2).map(|pair| (pair[0] - pair[1]).powi(2));
        (greens.iter().sum::<f64>(), steps.sum::<f64>())
    };
    let (light, contrast) = light_and_contrast(|_, _| {});
    for (blurred_light, blurred_contrast) in
        [motion_blur as Effect, depth_of_field].map(light_and_contrast)
    {
        assert!((blurred_light / light - 1.0).abs() < 0.03, "{blurred_light} is not {light}");
        assert!(blurred_contrast < 0.7 * contrast, "{blurred_contrast} against {contrast}");
    }
    stage::assert_golden(&render().unwrap());
}
