//! Any vertices, state, textures and buffer shapes give the same bytes on every back end, direct
//! and tiled, as one triangle at a time does on one lane.

#![no_main]

use rastrum::lanes::Fixed;
use rastrum_tests::arbitrary::assert_all_ways_agree;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        [0..128, frame @ ..] => assert_all_ways_agree::<f32>(frame),
        [_, frame @ ..] => assert_all_ways_agree::<Fixed>(frame),
        [] => return,
    };
});
