//! The sRGB curves, and the format that applies them.

use rastrum_core::format::{ColourFormat, Srgba8};
use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Rgba, Vec3};
use rastrum_core::texture::Sampler;
use rastrum_tests::{WILD, assert_near};

use crate::reference::{to_linear, to_srgb};
use crate::run::{Any, Call, Job, Lookup, in_both, on_level, sample};

/// Each works on the first coordinate, in red and in alpha.
enum Conversion {
    /// Decoded, and encoded.
    Curves,
    /// A byte's light, and the bytes that it is stored as again.
    RoundTrip,
}

impl Job for Conversion {
    #[inline(always)]
    fn run<L: Lanes>(&self, [at, ..]: [Vec3<L>; 3]) -> [L; 4] {
        if let Self::Curves = self {
            let (linear, encoded) = (Rgba::all(at.x).to_linear(), Rgba::all(at.x).to_srgb());
            return [
                linear.r,
                encoded.b,
                (linear.a.equals(at.x) & encoded.a.equals(at.x)).select(L::one(), L::zero()),
                L::zero(),
            ];
        }
        let byte = at.x.to_int();
        let word = byte | (byte ^ 0x55) << 8 | (byte ^ 0xff) << 16 | (byte ^ 0x0f) << 24;
        let light = Srgba8.unpack(word);
        let is_kept = Srgba8.pack(light, None).equals(word);
        [light.r, light.a, is_kept.select(L::one(), L::zero()), L::zero()]
    }
}

fn at_each(values: impl IntoIterator<Item = f64>) -> Vec<Lookup> {
    values.into_iter().map(|value| on_level([value; 3], 0.0)).collect()
}

#[test]
fn the_curves_are_good_to_four_digits_and_leave_alpha_alone() {
    let lookups = at_each((0..=65536).map(|step| f64::from(step) / 65536.0));
    for found in in_both(&Conversion::Curves, &lookups) {
        for (&[[value, ..], ..], &[linear, encoded, alpha_is_kept, _]) in lookups.iter().zip(&found)
        {
            assert_near!(linear, to_linear(value), 1e-4, "decoding {value}");
            assert_near!(encoded, to_srgb(value), 1e-4, "encoding {value}");
            assert_eq!(alpha_is_kept, 1.0);
        }
        assert_eq!([&found[0][..2], &found[65536][..2]], [[0.0; 2], [1.0; 2]]);
    }
}

#[test]
fn the_curves_limit_any_number_to_their_range() {
    let found = in_both(&Conversion::Curves, &at_each(WILD)).concat();
    for (&value, found) in WILD.iter().cycle().zip(found) {
        let limited = if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        assert_near!(found[0], to_linear(limited), 1e-4, "decoding {value}");
        assert_near!(found[1], to_srgb(limited), 1e-4, "encoding {value}");
    }
}

#[test]
fn every_byte_is_decoded_exactly_and_encoded_as_itself() {
    let found = in_both(&Conversion::RoundTrip, &at_each((0..256).map(f64::from)));
    for (found, tolerance) in found.iter().zip([1e-7, 1.0 / 65536.0]) {
        for (byte, &[red, alpha, is_kept, _]) in (0..).zip(found) {
            assert_near!(red, to_linear(f64::from(byte) / 255.0), tolerance, "byte {byte}");
            assert_near!(alpha, f64::from(byte ^ 0x0f) / 255.0, tolerance, "byte {byte}");
            assert_eq!(is_kept, 1.0, "byte {byte}");
        }
    }
}

/// Eight bits of linear light would have only two values for the first twelve bytes.
#[test]
fn filtering_mixes_light_without_bands_in_the_darks() {
    let lookups = at_each((0..=64).map(|step| 0.25 + f64::from(step) / 128.0));
    for brightest in [1, 12, 255] {
        let texels = [[0; 4], [brightest; 4]];
        let texture = Any::grid(&texels, &[2, 1], false, Sampler::BILINEAR.with_srgb(true));
        for found in sample(texture, Call::Level, &lookups) {
            for (step, found) in (0..).zip(found) {
                let wanted = f64::from(step) / 64.0 * to_linear(f64::from(brightest) / 255.0);
                let [found, wanted] =
                    [found[0] / 255.0, wanted].map(|light| 255.0 * to_srgb(light));
                assert_near!(found, wanted, 0.1, "step {step} towards {brightest}");
            }
        }
    }
}

#[test]
fn the_filters_decode_every_byte_to_a_tenth_of_a_step() {
    let texels: Vec<_> = (0..=255).map(|byte| [byte; 4]).collect();
    let texture = Any::grid(&texels, &[256, 1], false, Sampler::BILINEAR.with_srgb(true));
    let centres = at_each((0..256).map(|byte| (f64::from(byte) + 0.5) / 256.0));
    for found in sample(texture, Call::Level, &centres) {
        for (byte, [colour @ .., alpha]) in (0..256).map(f64::from).zip(found) {
            for light in colour {
                assert_near!(255.0 * to_srgb(light / 255.0), byte, 0.1, "a colour");
            }
            assert_near!(alpha, byte, 0.1, "alpha");
        }
    }
}
