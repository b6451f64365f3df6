//! GLSL's functions against `f64`, within the errors that `docs/shaders.md` states.

use rastrum_core::lanes::{Fixed, Kernel, Lanes, Scalar, Simd};
use rastrum_tests::{WILD, exact, nearest};

const STEPS: u32 = 1 << 14;

/// Takes `name(arguments) in range, errors => in f64`. The errors are for floats and for fixed point,
/// and relative where the value is above one.
macro_rules! functions {
    (|$x:ident| $($name:ident($($argument:expr),*) in $low:literal..$high:literal, $errors:expr => $plain:expr;)*) => {
        const FUNCTIONS: &[(&str, [f64; 2], [f64; 2], fn(f64) -> f64)] =
            &[$((stringify!($name), [$low, $high], $errors, |$x| $plain)),*];

        #[inline(always)]
        fn apply<L: Lanes>(function: usize, x: L) -> L {
            let all: &[fn(L) -> L] = &[$(|x| rastrum_core::out_of_line!(L, || x.$name($($argument),*))),*];
            all[function](x)
        }
    };
}

functions! { |x|
    one_minus() in -8.0..8.0, [0.0, 0.0] => 1.0 - x;
    sign() in -2.0..2.0, [0.0, 0.0] => if x == 0.0 { 0.0 } else { x.signum() };
    ceil() in -8.0..8.0, [0.0, 0.0] => x.ceil();
    trunc() in -8.0..8.0, [0.0, 0.0] => x.trunc();
    round() in -8.0..8.0, [0.0, 0.0] => x.round();
    round_ties_even() in -8.0..8.0, [0.0, 0.0] => x.round_ties_even();
    step(0.5) in -2.0..2.0, [0.0, 0.0] => f64::from(x >= 0.5);
    modulo(-1.5) in -8.0..8.0, [0.0, 0.0] => x + 1.5 * (x / -1.5).floor();
    recip() in 0.01..100.0, [2e-7, 2e-5] => 1.0 / x;
    inverse_sqrt() in 0.1..100.0, [2e-7, 1e-4] => 1.0 / x.sqrt();
    smoothstep(-1.0, 2.0) in -2.0..3.0, [2e-7, 1e-4] => {
        let t = ((x + 1.0) / 3.0).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    };
    to_radians() in -720.0..720.0, [2e-7, 1e-4] => x.to_radians();
    to_degrees() in -7.0..7.0, [2e-7, 1e-4] => x.to_degrees();
    sin() in -7.0..7.0, [2e-7, 1e-4] => x.sin();
    cos() in -7.0..7.0, [2e-7, 1e-4] => x.cos();
    sin() in -30000.1..30000.0, [2e-7, 1e-4] => x.sin();
    cos() in -30000.1..30000.0, [2e-7, 1e-4] => x.cos();
    tan() in -1.5..1.5, [1e-6, 1e-3] => x.tan();
    asin() in -1.0..1.0, [1e-6, 1e-3] => x.asin();
    acos() in -1.0..1.0, [1e-6, 1e-3] => x.acos();
    atan() in -30.0..30.0, [1e-6, 1e-4] => x.atan();
    atan2(-0.75) in -5.0..5.0, [1e-6, 1e-4] => x.atan2(-0.75);
    atan2(0.0) in -5.0..5.0, [1e-6, 1e-4] => x.atan2(0.0);
    exp() in -10.0..10.0, [1e-5, 1e-4] => x.exp();
    sinh() in -10.0..10.0, [1e-5, 1e-4] => x.sinh();
    cosh() in -10.0..10.0, [1e-5, 1e-4] => x.cosh();
    tanh() in -50.0..50.0, [1e-5, 1e-4] => x.tanh();
    ln() in 0.001..30.0, [1e-4, 1e-4] => x.ln();
    asinh() in -100.0..100.0, [1e-4, 1e-4] => x.asinh();
    acosh() in 1.0..100.0, [1e-4, 1e-4] => x.acosh();
    atanh() in -0.99..0.99, [1e-4, 1e-4] => x.atanh();
}

struct Apply<'a, const LONG_CHAIN: bool>(usize, &'a [f64]);

impl<S: Scalar, const LONG_CHAIN: bool> Kernel<S> for Apply<'_, LONG_CHAIN> {
    /// The bits, in which all NaNs count as one.
    type Output = Vec<u32>;
    const LONG_CHAIN: bool = LONG_CHAIN;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Vec<u32> {
        let mut all = Vec::new();
        for inputs in self.1.chunks(L::WIDTH) {
            let result = apply(self.0, L::from_lanes(|lane| nearest(inputs[lane % inputs.len()])));
            let bits = result.is_nan().select_int(-1, result.to_bits());
            all.extend((0..inputs.len()).map(|lane| bits.lane(lane) as u32));
        }
        all
    }
}

fn inputs([low, high]: [f64; 2]) -> Vec<f64> {
    (0..=STEPS).map(|step| low + (high - low) * f64::from(step) / f64::from(STEPS)).collect()
}

fn worst_error<S: Scalar>(function: usize) -> f64 {
    let (_, range, _, plain) = FUNCTIONS[function];
    let inputs = inputs(range);
    let results = Simd::SCALAR.run::<S, _>(Apply::<false>(function, &inputs));
    let error = |(&input, result): (&f64, u32)| {
        let wanted = plain(exact(nearest::<S>(input)));
        (exact(S::from_word(result)) - wanted).abs() / wanted.abs().max(1.0)
    };
    inputs.iter().zip(results).map(error).max_by(f64::total_cmp).unwrap()
}

#[test]
fn each_function_keeps_to_its_stated_error() {
    let mut faults = Vec::new();
    for (function, &(name, range, stated, _)) in FUNCTIONS.iter().enumerate() {
        let errors = [worst_error::<f32>(function), worst_error::<Fixed>(function)];
        if !(errors[0] <= stated[0] && errors[1] <= stated[1]) {
            faults.push(format!("{name} in {range:?} errs by {errors:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_back_end_gives_the_same_bits() {
    for (function, &(name, range, ..)) in FUNCTIONS.iter().enumerate() {
        let inputs = [&WILD[..], &inputs(range)].concat();
        let wanted = Simd::SCALAR.run::<f32, _>(Apply::<false>(function, &inputs));
        for simd in Simd::available() {
            let found = simd.run::<f32, _>(Apply::<true>(function, &inputs));
            assert!(found == wanted, "{name} on {simd:?}");
        }
        // A debug build would panic at an overflow.
        Simd::SCALAR.run::<Fixed, _>(Apply::<false>(function, &WILD));
    }
}
