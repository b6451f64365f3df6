//! The general shaders, with every option left open.

use rastrum_core::Shader;
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::shading::{
    FixedFunction, Light, Lighting, MaterialShader, PerVertex, Skybox, fractal_noise,
};

use crate::keep;

pub fn keep_all() {
    keep_for::<f32>();
    keep_for::<Fixed>();
}

/// The stages on one lane: the loops around them are the same for every shader, and are kept with
/// the draws.
fn keep_for<S: Scalar>() {
    keep! {
        Light::<S>::spot => (_, _, _, _);
        Lighting::<S>::with_lights => (_, _);
        Skybox::<S>::new => (_, _);
        FixedFunction::<S, 2>::new => (_, _, _);
        fractal_noise::<S> => (_, _);
    }
    keep_stages::<S, MaterialShader<'_, S>>();
    keep_stages::<S, PerVertex<'_, S>>();
    keep_stages::<S, FixedFunction<'_, S, 2>>();
    keep_stages::<S, Skybox<'_, S>>();
}

fn keep_stages<S: Scalar, Sh: Shader<Scalar = S>>() {
    keep! {
        Sh::vertex::<S> => (_, _);
        Sh::fragment::<S> => (_, _);
    }
}
