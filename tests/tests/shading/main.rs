//! Lights, materials and the ready-made shaders, against formulas in `f64` and against geometry.

/// Runs each of these generic tests in floating and in fixed point.
macro_rules! in_both_scalars {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn float() {
                super::$test::<f32>();
            }

            #[test]
            fn fixed() {
                super::$test::<rastrum_core::lanes::Fixed>();
            }
        }
    )*};
}

mod environment;
mod fixed_function;
mod lights;
mod maps;
mod material;
mod models;
mod noise;
mod numbers;
mod picture;
mod reference;
mod relief;
mod shadows;
mod units;
