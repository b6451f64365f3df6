//! The geometry of a cube's faces, which are numbered +x, -x, +y, -y, +z, -z.
//!
//! A face has its own axes: `s` along its rows, `t` down its columns, and one that points outwards.

use crate::lanes::{Int, Lanes, Mask};
use crate::math::{Vec2, Vec3};

/// Which face each lane is on, in the form that turning a vector needs.
#[derive(Clone, Copy)]
struct Facing<L: Lanes> {
    on_x: Mask<L>,
    on_y: Mask<L>,
    negative: Mask<L>,
}

impl<L: Lanes> Facing<L> {
    /// The face that a direction passes through.
    #[inline(always)]
    fn towards(direction: Vec3<L>) -> Self {
        let Vec3 { x, y, z } = direction.abs();
        let on_x = x.greater_equal(y) & x.greater_equal(z);
        let on_y = !on_x & y.greater_equal(z);
        let major = on_x.select(direction.x, on_y.select(direction.y, direction.z));
        Self { on_x, on_y, negative: major.less(L::zero()) }
    }

    #[inline(always)]
    fn numbered(face: Int<L>) -> Self {
        let axis = face >> 1;
        Self { on_x: axis.equals(0), on_y: axis.equals(1), negative: (face & 1).equals(1) }
    }

    #[inline(always)]
    fn number(self) -> Int<L> {
        self.on_x.select_int(0, self.on_y.select_int(2, 4)) + self.negative.select_int(1, 0)
    }

    #[inline(always)]
    fn signed(self, value: L) -> L {
        self.negative.select(-value, value)
    }

    /// From the cube's axes to the face's.
    #[inline(always)]
    fn to_face(self, Vec3 { x, y, z }: Vec3<L>) -> Vec3<L> {
        let Self { on_x, on_y, .. } = self;
        Vec3::new(
            on_y.select(x, self.signed(on_x.select(-z, x))),
            on_y.select(self.signed(z), -y),
            self.signed(on_x.select(x, on_y.select(y, z))),
        )
    }

    /// From the face's axes to the cube's.
    #[inline(always)]
    fn to_cube(self, Vec3 { x: s, y: t, z: outwards }: Vec3<L>) -> Vec3<L> {
        let Self { on_x, on_y, .. } = self;
        Vec3::new(
            on_y.select(s, self.signed(on_x.select(outwards, s))),
            on_y.select(self.signed(outwards), -t),
            self.signed(on_x.select(-s, on_y.select(t, outwards))),
        )
    }
}

/// Where a direction passes through the cube.
#[derive(Clone, Copy)]
pub(super) struct FacePoint<L: Lanes> {
    pub face: Int<L>,
    facing: Facing<L>,
    /// From the face's centre, within ±1.
    offset: Vec2<L>,
    outwards: L,
}

impl<L: Lanes> FacePoint<L> {
    #[inline(always)]
    pub fn towards(direction: Vec3<L>) -> Self {
        let facing = Facing::towards(direction);
        let Vec3 { x: s, y: t, z: outwards } = facing.to_face(direction);
        Self { face: facing.number(), facing, offset: Vec2::new(s, t) / outwards, outwards }
    }

    /// The face's texture coordinate, within 0..=1.
    #[inline(always)]
    pub fn uv(&self) -> Vec2<L> {
        ((self.offset + L::one()) * L::literal(0.5)).saturate()
    }

    /// How far the point moves on a face `2 * half_side` wide, for a small change of its direction.
    #[inline(always)]
    pub fn moved_by(&self, change: Vec3<L>, half_side: L) -> Vec3<L> {
        let Vec3 { x: s, y: t, z: outwards } = self.facing.to_face(change);
        let moved = (Vec2::new(s, t) - self.offset * outwards) * (half_side / self.outwards);
        Vec3::new(moved.x, moved.y, L::zero())
    }
}

/// The face and the place of a texel that may lie beyond one edge of `face`, as if the next face
/// were unfolded to lie flat beside it.
#[inline(always)]
pub(super) fn texel_across_edge<L: Lanes>(
    face: Int<L>,
    [x, y]: [Int<L>; 2],
    side: Int<L>,
) -> (Int<L>, [Int<L>; 2]) {
    // Counted in half texels from the cube's centre, all is whole and exact in any lane type.
    let (s, t) = ((x << 1) + 1 - side, (y << 1) + 1 - side);
    let beyond = (s.max(-s).max(t).max(-t) - side).max(0).min((side << 1) - 1);
    let folded = Vec3::new(
        L::from_int(s.max(-side).min(side)),
        L::from_int(t.max(-side).min(side)),
        L::from_int(side - beyond),
    );
    let centre = Facing::numbered(face).to_cube(folded);
    let facing = Facing::towards(centre);
    let place = facing.to_face(centre);
    (facing.number(), [(place.x.to_int() + side) >> 1, (place.y.to_int() + side) >> 1])
}
