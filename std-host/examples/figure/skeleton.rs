//! A figure of generated limbs, and its run.

use std::f32::consts::{PI, TAU};

use rastrum::lanes::glsl::Functions;
use rastrum::math::{Mat4, Vec3};

/// The steps around a limb, and along each of its ends and bones.
const AROUND: u32 = 20;
const ALONG: u32 = 8;

/// A chain of two bones, which bends at its middle point.
struct Limb {
    points: [[f32; 3]; 3],
    radii: [f32; 3],
    colour: [f32; 3],
    /// The angle of each bone, as its mean, its swing and its phase in turns.
    gait: [[f32; 3]; 2],
}

fn limbs() -> Vec<Limb> {
    let (shirt, trousers, skin) = ([0.8, 0.12, 0.04], [0.04, 0.12, 0.35], [0.75, 0.5, 0.3]);
    let upright = |heights: [f32; 3], x: f32| heights.map(|y| [x, y, 0.0]);
    let limb = |points, radii, colour, gait| Limb { points, radii, colour, gait };
    let mut limbs = vec![
        limb(upright([1.36, 1.18, 1.0], 0.0), [0.18, 0.15, 0.15], shirt, [[0.0; 3]; 2]),
        limb(upright([1.72, 1.69, 1.66], 0.0), [0.12, 0.12, 0.11], skin, [[0.0; 3]; 2]),
    ];
    for (side, phase) in [(-1.0, 0.0), (1.0, 0.5)] {
        let (arm, leg) =
            (upright([1.42, 1.13, 0.86], 0.22 * side), upright([0.95, 0.5, 0.07], 0.09 * side));
        limbs.push(limb(
            arm,
            [0.065, 0.05, 0.045],
            skin,
            [[0.1, 0.8, phase + 0.5], [-1.3, 0.3, phase + 0.5]],
        ));
        limbs.push(limb(
            leg,
            [0.1, 0.075, 0.06],
            trousers,
            [[-0.2, 0.65, phase], [0.8, 0.65, phase - 0.25]],
        ));
    }
    limbs
}

/// The matrix of each bone at a moment of the run, in strides. Limb `n` has bones `2n` and `2n + 1`.
pub fn pose(placement: Mat4, time: f32) -> Vec<Mat4> {
    let bones = |limb: &Limb| {
        let [upper, lower] = [0, 1].map(|bone| {
            let ([mean, swing, phase], joint) = (limb.gait[bone], Vec3::from(limb.points[bone]));
            let angle = mean + swing * Functions::sin(TAU * (time + phase));
            let turn = Mat4::rotation(Vec3::new(1.0, 0.0, 0.0), angle);
            Mat4::translation(joint) * turn * Mat4::translation(-joint)
        });
        [placement * upper, placement * upper * lower]
    };
    limbs().iter().flat_map(bones).collect()
}

/// Separate streams of plain arrays, as a file of models gives them.
#[derive(Default)]
pub struct Skin {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub colours: Vec<[f32; 3]>,
    pub bones: Vec<[u8; 2]>,
    /// The share of the second bone.
    pub weights: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
}

impl Skin {
    pub fn figure() -> Self {
        let mut skin = Self::default();
        for (number, limb) in (0..).zip(limbs()) {
            skin.add(&limb, [2 * number, 2 * number + 1]);
        }
        skin
    }

    /// A square that follows the first bone.
    pub fn ground(reach: f32) -> Self {
        let corners = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
        Self {
            positions: corners.map(|[x, z]| [x * reach, 0.0, z * reach]).into(),
            normals: vec![[0.0, 1.0, 0.0]; 4],
            colours: vec![[0.22, 0.24, 0.14]; 4],
            bones: vec![[0; 2]; 4],
            weights: vec![0.0; 4],
            triangles: vec![[0, 1, 2], [0, 2, 3]],
        }
    }

    /// Adds rings from the top down: a round end, two bones, and another end.
    fn add(&mut self, limb: &Limb, bones: [u8; 2]) {
        let first = self.positions.len() as u32;
        for ring in 0..=4 * ALONG {
            let way = ring as f32 / ALONG as f32 - 1.0;
            let along = way.clamp(0.0, 2.0);
            let (bone, latitude) = (usize::from(along > 1.0), (along - way) * PI / 2.0);
            let share = along - bone as f32;
            let centre = Vec3::from(limb.points[bone]).lerp(limb.points[bone + 1].into(), share);
            let radius = limb.radii[bone] + (limb.radii[bone + 1] - limb.radii[bone]) * share;
            for step in 0..AROUND {
                let angles = Vec3::new(TAU * step as f32 / AROUND as f32, latitude, 0.0);
                let (sin, cos) = (angles.sin(), angles.cos());
                let normal = Vec3::new(sin.x * cos.y, sin.y, cos.x * cos.y);
                self.positions.push((centre + normal * radius).into());
                self.normals.push(normal.into());
                self.colours.push(limb.colour);
                self.bones.push(bones);
                self.weights.push(along.smoothstep(0.75, 1.25));
            }
        }
        for cell in 0..4 * ALONG * AROUND {
            let (a, b) = (first + cell, first + cell / AROUND * AROUND + (cell + 1) % AROUND);
            self.triangles.extend([[a, a + AROUND, b + AROUND], [a, b + AROUND, b]]);
        }
    }
}
