//! Each lane operation against its definition in plain Rust, and against one lane.

use std::array;

use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::lanes::{Fixed, Int, Kernel, Lanes, Mask, Scalar, Simd};
use rastrum_tests::{assert_near, exact, nearest, seeded};

/// As many as the widest type has lanes.
type Words = [u32; 16];

const TABLE: [f32; 5] = [1.5, -2.0, 0.0, 7.25, 1e9];

/// Takes `name: in lanes => in plain Rust`, over the floats `a`, `b` and their bits `i`, `j`.
/// The operations after the line have no definition but what one lane gives.
macro_rules! operations {
    (
        |$a:ident, $b:ident, $i:ident, $j:ident, $count:ident|
        $($name:ident: $lanes:expr => $plain:expr;)*
        ---
        $($other:ident: $only_lanes:expr;)*
    ) => {
        const NAMES: &[&str] = &[$(stringify!($name),)* $(stringify!($other),)*];

        #[inline(always)]
        fn in_lanes<L: Lanes<Scalar = f32>>($a: L, $b: L, $count: u32) -> [Int<L>; NAMES.len()] {
            let ($i, $j) = ($a.to_bits(), $b.to_bits());
            [$($lanes,)* $($only_lanes,)*]
        }

        fn in_plain_rust($a: f32, $b: f32, $count: u32) -> Vec<i32> {
            let ($i, $j) = ($a.to_bits() as i32, $b.to_bits() as i32);
            vec![$($plain),*]
        }
    };
}

operations! { |a, b, i, j, count|
    add: bits(a + b) => plain(a + b);
    sub: bits(a - b) => plain(a - b);
    mul: bits(a * b) => plain(a * b);
    div: bits(a / b) => plain(a / b);
    neg: bits(-a) => plain(-a);
    literals: bits((a + 0.1) * 3.0 / 7.0 - 0.3) => plain((a + 0.1) * 3.0 / 7.0 - 0.3);
    unfused: bits(a * b + a) => plain(a * b + a);
    min: bits(a.min(b)) => plain(if a < b { a } else { b });
    max: bits(a.max(b)) => plain(if a > b { a } else { b });
    saturate: bits(a.saturate()) => plain(if a > 0.0 { a.min(1.0) } else { 0.0 });
    abs: bits(a.abs()) => plain(a.abs());
    floor: bits(a.floor()) => plain(a.floor());
    fract: bits(a.fract()) => plain(a - a.floor());
    sqrt: bits(a.sqrt()) => plain(a.sqrt());
    lerp: bits(a.lerp(b, a)) => plain(a + (b - a) * a);
    dot: bits(L::dot([a, b, a], [b, b, a])) => plain(a * b + b * b + a * a);
    from_int: bits(L::from_int(i)) => plain(i as f32);
    to_int: a.to_int() => if a.is_nan() { -1 << 30 } else { (a.floor() as i32).clamp(-1 << 30, 1 << 30) };
    to_unorm: a.to_unorm(1023) => (a.clamp(0.0, 1.0) * 1023.0).round_ties_even() as i32;
    unorm_and_back: L::from_unorm(i & 0xffff, 0xffff).to_unorm(0xffff) => i & 0xffff;
    gather: bits(L::gather(&TABLE, i >> 28)) => plain(*TABLE.get((i >> 28) as usize).unwrap_or(&1e9));
    gather_nothing: bits(L::gather(&[], i)) => 0;

    less: truth(a.less(b)) => (a < b).into();
    less_equal: truth(a.less_equal(b)) => (a <= b).into();
    equals: truth(a.equals(b)) => (a == b).into();
    greater: truth(a.greater(b)) => (a > b).into();
    greater_equal: truth(a.greater_equal(b)) => (a >= b).into();
    select: bits(i.less(j).select(a, b)) => plain(if i < j { a } else { b });
    mask_logic: truth(i.less(0) & !j.less(0) | a.less(b)) => (i < 0 && j >= 0 || a < b).into();
    mask_bits: truth(Mask::from_bits(a.less(b).bits())) => (a < b).into();

    int_add: i + j => i.wrapping_add(j);
    int_sub: i - j => i.wrapping_sub(j);
    int_mul: i * j => i.wrapping_mul(j);
    int_neg: -i => i.wrapping_neg();
    and: i & j => i & j;
    or: i | j => i | j;
    xor: i ^ j => i ^ j;
    shl: i << count => i.wrapping_shl(count);
    shr: i >> count => i.wrapping_shr(count);
    unsigned_shr: i.unsigned_shr(count) => (i as u32).wrapping_shr(count) as i32;
    int_min: i.min(j) => i.min(j);
    int_max: i.max(j) => i.max(j);
    unsigned_min: i.unsigned_min(j) => (i as u32).min(j as u32) as i32;
    int_less: truth(i.less(j)) => (i < j).into();
    int_greater: truth(i.greater(j)) => (i > j).into();
    int_equals: truth(i.equals(j)) => (i == j).into();
    ---
    log2: bits(a.log2());
    exp2: bits(a.exp2());
    pow: bits(a.pow(b));
    normalize: bits(L::normalize([a, b, a])[1]);
}

/// All NaNs count as one.
#[inline(always)]
fn bits<L: Lanes>(value: L) -> Int<L> {
    value.equals(value).select_int(value.to_bits(), -1)
}

fn plain(value: f32) -> i32 {
    if value.is_nan() { -1 } else { value.to_bits() as i32 }
}

#[inline(always)]
fn truth<L: Lanes>(mask: Mask<L>) -> Int<L> {
    mask.select_int(1, 0)
}

/// Gives all operations' results for each pair of words.
struct Apply<const LONG_CHAIN: bool>(Words, Words, u32);

impl<const LONG_CHAIN: bool> Kernel for Apply<LONG_CHAIN> {
    type Output = Vec<Vec<i32>>;
    const LONG_CHAIN: bool = LONG_CHAIN;

    #[inline(always)]
    fn run<L: Lanes<Scalar = f32>>(self) -> Vec<Vec<i32>> {
        let mut all = Vec::new();
        for (a, b) in self.0.chunks(L::WIDTH).zip(self.1.chunks(L::WIDTH)) {
            let load = |words: &[u32]| L::from_lanes(|lane| f32::from_bits(words[lane]));
            let results = in_lanes(load(a), load(b), self.2);
            all.extend((0..L::WIDTH).map(|at| results.iter().map(|own| own.lane(at)).collect()));

            let (mask, numbers) = (load(a).to_bits().less(0), Int::<L>::lane_numbers());
            let signs = a.iter().rfold(0, |signs, word| signs << 1 | word >> 31);
            assert_eq!((mask.bits(), mask.any()), (signs, signs != 0));
            assert_eq!(mask.all(), signs.count_ones() as usize == L::WIDTH);
            assert!((0..40).all(|at| numbers.lane(at) as usize == at % L::WIDTH));
        }
        all
    }
}

fn words() -> impl Strategy<Value = Words> {
    #[rustfmt::skip]
    const EDGES: [f32; 16] = [
        0.0, 0.5, 1.0, 1.5, 2.5, 0.99999994, 64.0, 127.0, 8388607.5, 8388609.0, 2147483648.0,
        1e-45, f32::MIN_POSITIVE, f32::MAX, f32::INFINITY, f32::NAN,
    ];
    let edge = (select(&EDGES[..]), 0..2u32).prop_map(|(edge, sign)| edge.to_bits() | sign << 31);
    // The promise leaves out signalling NaNs.
    let quiet = |word: u32| if f32::from_bits(word).is_nan() { word | 1 << 22 } else { word };
    let any = any::<u32>().prop_map(quiet);
    prop::array::uniform16(prop_oneof![any, edge, (-4f32..4.0).prop_map(f32::to_bits)])
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_back_end_gives_the_defined_bits(a in words(), b in words(), count in 0..70u32) {
        let mut wanted = Simd::SCALAR.run(Apply::<false>(a, b, count));
        let pairs: [_; 16] = array::from_fn(|at| [a[at], b[at]].map(f32::from_bits));
        for (wanted, [a, b]) in wanted.iter_mut().zip(pairs) {
            let defined = in_plain_rust(a, b, count);
            wanted[..defined.len()].copy_from_slice(&defined);
        }
        for simd in Simd::available() {
            for found in [simd.run(Apply::<false>(a, b, count)), simd.run(Apply::<true>(a, b, count))] {
                for (lane, pair) in pairs.iter().enumerate() {
                    for (at, name) in NAMES.iter().enumerate() {
                        assert_eq!(found[lane][at], wanted[lane][at], "{name} of {pair:?} on {simd:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn log2_has_four_digits_and_exp2_five(power in -63.0..126.0f64, small in -12.0..14.9f64) {
        assert_log2_and_exp2::<f32>(power, 0.0);
        assert_log2_and_exp2::<Fixed>(small, STEP);
    }

    #[test]
    fn pow_is_good_enough_for_a_highlight(base in 0.001..=1.0f64, exponent in 1.0..200.0f64) {
        fn check<S: Scalar>(base: S, exponent: S, tolerance: f64) {
            let wanted = exact(base).powf(exact(exponent));
            assert_near!(exact(base.pow(exponent)), wanted, tolerance, "{base:?} to {exponent:?}");
        }
        for base in [base, base.powf(1.0 / exponent)] {
            check::<f32>(nearest(base), nearest(exponent), 5e-4);
            check::<Fixed>(nearest(base), nearest(exponent), 3e-3);
        }
    }

    #[test]
    fn fixed_point_rounds_and_saturates(a in fixed(), b in fixed(), c in fixed()) {
        let [x, y, z] = [a, b, c].map(exact);
        let check = |name: &str, found: Fixed, wanted: f64, steps: f64| {
            let wanted = wanted.clamp(exact(Fixed::MIN), exact(Fixed::MAX));
            assert_near!(exact(found), wanted, steps * STEP, "{name} of {a:?}, {b:?}, {c:?}");
        };
        check("add", a + b, x + y, 0.0);
        check("sub", a - b, x - y, 0.0);
        check("neg", -a, -x, 0.0);
        check("abs", a.abs(), x.abs(), 0.0);
        check("floor", a.floor(), x.floor(), 0.0);
        check("fract", a.fract(), x - x.floor(), 0.0);
        check("mul", a * b, x * y, 0.5);
        check("div", a / b, if x == 0.0 { 0.0 } else { x / y }, 1.0);
        check("sqrt", a.sqrt(), x.max(0.0).sqrt(), 1.0 + x.abs().sqrt() / 4.0);
        check("dot", Fixed::dot([a, b], [b, c]), x * y + y * z, 0.51);
        check("from_f32", Fixed::from_f32(x as f32 * 1.7), (x as f32 * 1.7).into(), 0.5);
        check("sin", Scalar::sin_cos(a).0, x.sin(), 2.0);
        check("cos", Scalar::sin_cos(a).1, x.cos(), 2.0);
        for max in [1, 31, 63, 255, 65535] {
            let wanted = x.clamp(0.0, 1.0) * f64::from(max);
            assert_near!(a.to_unorm(max).lane(0).into(), wanted, 0.501, "{a:?} of {max}");
        }
        let length = (x * x + y * y + z * z).sqrt().max(f64::MIN_POSITIVE);
        for (found, own) in Fixed::normalize([a, b, c]).into_iter().zip([x, y, z]) {
            check("normalize", found, own / length, 2.0);
        }
    }
}

const STEP: f64 = 1.0 / 65536.0;

fn fixed() -> impl Strategy<Value = Fixed> {
    let scaled = (any::<i32>(), 0..32u32).prop_map(|(raw, shift)| raw >> shift);
    prop_oneof![4 => scaled, 1 => select(&[i32::MIN, i32::MAX, 0, 1 << 16][..])]
        .prop_map(Fixed::from_raw)
}

fn assert_log2_and_exp2<S: Scalar>(power: f64, step: f64) {
    let (power, value) = (nearest::<S>(power), nearest::<S>(power.exp2()));
    let wanted = exact(power).exp2();
    assert_near!(exact(power.exp2()), wanted, wanted * 1e-5 + step, "exp2 of {power:?}");
    assert_near!(exact(value.log2()), exact(value).log2(), 1e-4, "log2 of {value:?}");
}

#[test]
fn powers_are_exact_at_one_and_vanish_at_zero() {
    fn check<S: Scalar>() {
        let [zero, one, thirty] = [0.0, 1.0, 30.0].map(S::literal);
        assert_eq!([one.log2(), zero.exp2(), one.pow(thirty)], [zero, one, one]);
        assert_eq!([zero.pow(thirty), (-one).pow(thirty), zero.pow(zero)], [zero, zero, one]);
    }
    check::<f32>();
    check::<Fixed>();
}

/// Without this, a back end that went missing would pass every test.
#[test]
#[cfg(not(feature = "single-simd"))]
fn every_back_end_that_the_cpu_has_is_available() {
    let has = cfg_select! {
        target_arch = "x86_64" => {
            [true, true, is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512bw")]
        }
        _ => { [true, cfg!(any(target_feature = "sse2", target_feature = "neon")), false, false] }
    };
    let wanted = ["scalar", "portable", "avx2", "avx512"].into_iter().zip(has).filter(|own| own.1);
    let found: Vec<_> = Simd::available().map(Simd::name).collect();
    assert_eq!(found, wanted.map(|own| own.0).collect::<Vec<_>>());
}
