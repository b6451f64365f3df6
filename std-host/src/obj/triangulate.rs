//! Cuts a polygon into triangles that wind as it does.
//!
//! A convex polygon is a fan. Any other is the inside of a constrained Delaunay triangulation,
//! which stays near linear time on long jagged outlines, where ear clipping is quadratic.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashSet;
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use crate::vector::{Vector, area_normal};

/// A corner on a straight side is kept, since a neighbouring face may meet it there. But long runs
/// of them take quadratic time, so they are dropped from an outline of more corners than this.
const LONG_OUTLINE: usize = 1000;

/// Its buffers serve every polygon.
#[derive(Default)]
pub(super) struct Triangulator {
    outline: Vec<Vector>,
    flat: Vec<FlatCorner>,
    triangles: Vec<[u32; 3]>,
}

impl Triangulator {
    /// The triangles of a polygon, as indices into its outline.
    pub fn triangulate(&mut self, outline: impl Iterator<Item = Vector>) -> &[[u32; 3]] {
        self.outline.clear();
        self.outline.extend(outline);
        self.flatten();
        if self.flat.len() > LONG_OUTLINE {
            drop_straight_corners(&mut self.flat);
        }
        self.triangles.clear();
        if turns(&self.flat).any(|(_, turn)| turn <= 0.0) {
            cut_concave(&self.flat, &mut self.triangles);
        }
        // An outline with no inside, such as a quad whose corners are out of order, is a fan too.
        if let ([], [first, rest @ ..]) = (&self.triangles[..], &self.flat[..]) {
            let fan = rest.array_windows().map(|[b, c]| [first, b, c]);
            self.triangles.extend(fan.map(|corners| corners.map(|corner| corner.index)));
        }
        &self.triangles
    }

    /// Views the outline along the axis nearest its normal, from the side on which it runs
    /// counter-clockwise: that is how the triangles come out.
    fn flatten(&mut self) {
        let normal = area_normal(self.outline.iter().copied());
        let longer = |a: usize, b: usize| if normal[a].abs() >= normal[b].abs() { a } else { b };
        let axis = longer(longer(0, 1), 2);
        let (x, y) = ((axis + 1) % 3, (axis + 2) % 3);
        let (x, y) = if normal[axis] < 0.0 { (y, x) } else { (x, y) };
        self.flat.clear();
        self.flat.extend((0..).zip(&self.outline).map(|(index, point)| FlatCorner {
            point: spade::mitigate_underflow(Point2::new(point[x], point[y])),
            index,
        }));
    }
}

#[derive(Clone, Copy)]
struct FlatCorner {
    point: Point2<f64>,
    /// Its place in the outline.
    index: u32,
}

impl FlatCorner {
    /// Equal for corners at the same point. Adding zero turns -0 into 0.
    fn key(&self) -> [u64; 2] {
        [self.point.x, self.point.y].map(|x| (x + 0.0).to_bits())
    }
}

impl HasPosition for FlatCorner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.point
    }
}

/// Each corner, and how the outline turns there: positive to the left.
fn turns(outline: &[FlatCorner]) -> impl Iterator<Item = (&FlatCorner, f64)> {
    outline.iter().enumerate().map(|(at, corner)| {
        let before = outline[at.checked_sub(1).unwrap_or(outline.len() - 1)];
        let after = outline.get(at + 1).unwrap_or(&outline[0]);
        let (a, b, c) = (before.point, corner.point, after.point);
        (corner, (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x))
    })
}

/// A point that is visited twice, as a bridge's ends are, stays if either visit turns there.
fn drop_straight_corners(outline: &mut Vec<FlatCorner>) {
    outline.dedup_by_key(|corner| corner.key());
    let first = outline[0].key();
    outline.pop_if(|last| last.key() == first);
    let bends: HashSet<_> =
        turns(outline).filter(|&(_, turn)| turn != 0.0).map(|(corner, _)| corner.key()).collect();
    outline.retain(|corner| bends.contains(&corner.key()));
}

type Hull = ConstrainedDelaunayTriangulation<FlatCorner>;

fn cut_concave(outline: &[FlatCorner], triangles: &mut Vec<[u32; 3]>) {
    let (mut hull, mut sides) = (Hull::new(), HashSet::default());
    let corners = insert_corners(&mut hull, outline);
    for from in 0..outline.len() {
        let to = (from + 1) % outline.len();
        let keys = [from, to].map(|corner| outline[corner].key());
        if keys[0] != keys[1] && sides.insert(keys) {
            // Of two sides that cross, one is left out.
            hull.try_add_constraint(corners[from], corners[to]);
        }
    }
    let inside = label_faces(&hull, &sides);
    let faces = hull.inner_faces().filter(|face| inside[face.index()] == Some(true));
    triangles.extend(faces.map(|face| face.vertices().map(|vertex| vertex.data().index)));
}

/// Gives each corner's vertex.
///
/// Along a smooth curve, corners that come in order each flip most of the edges before them. These
/// come evenly scattered, by the golden ratio, and so flip only a few. The search for a corner's
/// place starts from its nearest neighbour on the outline.
fn insert_corners(hull: &mut Hull, outline: &[FlatCorner]) -> Vec<FixedVertexHandle> {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let mut order: Vec<_> = (0..outline.len()).collect();
    order.sort_unstable_by_key(|&at| (at as u32).wrapping_mul(GOLDEN_RATIO));
    let mut inserted = BTreeMap::new();
    for at in order {
        let neighbours = [inserted.range(..at).next_back(), inserted.range(at..).next()];
        let distance = |other: usize| outline[other].point.distance_2(outline[at].point);
        let nearest = neighbours.into_iter().flatten();
        let vertex = match nearest.min_by(|a, b| distance(*a.0).total_cmp(&distance(*b.0))) {
            Some((_, &hint)) => hull.insert_with_hint(outline[at], hint),
            None => hull.insert(outline[at]),
        };
        let vertex = vertex.expect("coordinates are within the range of f32, without underflow");
        inserted.insert(at, vertex);
    }
    inserted.into_values().collect()
}

/// Whether each face is inside the outline: those to the left of a side are, those to the right
/// are not, and the others follow the nearest. So where sides cross, the harm stays local.
fn label_faces(hull: &Hull, sides: &HashSet<[[u64; 2]; 2]>) -> Vec<Option<bool>> {
    let mut queue = VecDeque::new();
    for edge in hull.directed_edges().filter(|edge| edge.is_constraint_edge()) {
        let [from, to] = edge.vertices().map(|vertex| vertex.data().key());
        let (along, against) = (sides.contains(&[from, to]), sides.contains(&[to, from]));
        // A side that is walked both ways, such as the bridge to a hole, divides nothing.
        if along != against {
            queue.push_back((edge.face(), along));
        }
    }
    let mut labels = vec![None; hull.num_all_faces()];
    while let Some((face, inside)) = queue.pop_front() {
        if let (Some(face), label @ None) = (face.as_inner(), &mut labels[face.index()]) {
            *label = Some(inside);
            let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            queue.extend(open.map(|edge| (edge.rev().face(), inside)));
        }
    }
    labels
}
