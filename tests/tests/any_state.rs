//! Every way of drawing gives the same bytes for any primitives under any state.

use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_tests::arbitrary::assert_all_ways_agree;

const CASES: u64 = 600;

fn check_seeded_frames<S: Scalar>() {
    let changes_a_colour = |&seed: &u64| {
        let mut bytes = [0; 3000];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        println!("seed {seed}");
        assert_all_ways_agree::<S>(&bytes)
    };
    let drawn = (0..CASES).filter(changes_a_colour).count() as u64;
    assert!(drawn > CASES * 2 / 3, "only {drawn} of {CASES} frames show anything");
}

#[test]
fn in_floating_point() {
    check_seeded_frames::<f32>();
}

#[test]
fn in_fixed_point() {
    check_seeded_frames::<Fixed>();
}
