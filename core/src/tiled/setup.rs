//! Triangle set-up for the fragment shader: from records to the planes that it interpolates.
//!
//! The arena holds no planes, which keeps it small. They are worked out here, and so only for
//! triangles that are seen.

use heapless::Vec;

use super::records::{SCREEN_VERTEX_LEN, gather_triangles, vertex_len};
use crate::geometry::{ScreenVertex, Triangle};
use crate::invariant::{present, push};
use crate::lanes::{Int, Lanes, Runs};
use crate::math::{Components, Layout, from_fours};
use crate::out_of_line;
use crate::raster::{Barycentrics, Coefficients, Fragment, Gradients, coefficients};

/// A floating-point triangle in each lane, ready to interpolate across.
pub(crate) struct TriangleSetup<L: Lanes> {
    barycentrics: Option<Barycentrics<L>>,
    varyings: Vec<Coefficients<L>, { Layout::MAX_COUNT }>,
}

impl<L: Lanes> TriangleSetup<L> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { barycentrics: None, varyings: Vec::new() }
    }

    /// Sets up the triangles with these ids. The varyings' layout is a value, so that all shaders
    /// share this code. It must be the same in each call.
    #[inline(always)]
    pub fn read(&mut self, records: &[u32], ids: Int<L>, layout: &Layout) {
        out_of_line!(L, move || self.read_inline(records, ids, *layout))
    }

    #[inline(always)]
    fn read_inline(&mut self, records: &[u32], ids: Int<L>, layout: Layout) {
        let len = vertex_len(layout);
        let [a, b, c, inverse_area] = ids.gather_fours(records);
        let (a, b) = (Runs::new(records, a, len), Runs::new(records, b, len));
        let c = Runs::new(records, c, len);
        let corners = [
            ScreenVertex::from_words(a.four(0)),
            ScreenVertex::from_words(b.four(0)),
            ScreenVertex::from_words(c.four(0)),
        ];
        let triangle = Triangle { corners, inverse_area: L::from_bits(inverse_area) };
        let gradients = Gradients::new(&triangle);
        self.barycentrics = Some(Barycentrics::new(&triangle, &gradients));
        if self.varyings.is_empty() {
            present(self.varyings.resize(len - SCREEN_VERTEX_LEN, [L::zero(); 3]).ok());
        }
        for (four, varyings) in self.varyings.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let at = SCREEN_VERTEX_LEN + 4 * four;
            let (a, b, c) = (a.four(at), b.four(at), c.four(at));
            for i in 0..4 {
                let values = [L::from_bits(a[i]), L::from_bits(b[i]), L::from_bits(c[i])];
                varyings[i] = coefficients(&gradients, layout, 4 * four + i, values);
            }
        }
    }

    /// The same for one triangle in every lane, which is quicker to set up on one.
    #[inline(always)]
    pub fn read_one(&mut self, records: &[u32], id: i32, layout: &Layout) {
        if const { L::WIDTH == 1 } {
            return self.read(records, Int::splat(id), layout);
        }
        out_of_line!(L, move || {
            let mut one = TriangleSetup::<L::Scalar>::new();
            one.read_inline(records, Int::splat(id), *layout);
            let Some(barycentrics) = present(one.barycentrics.as_ref()) else { return };
            self.barycentrics = Some(Barycentrics::splat(barycentrics));
            self.varyings.clear();
            for &[a, b, c] in &one.varyings {
                push(&mut self.varyings, [L::splat(a), L::splat(b), L::splat(c)]);
            }
        })
    }

    /// The fragments at pixels of the frame, once triangles with such varyings have been read.
    #[inline(always)]
    pub fn fragment<V: Components<L>>(
        &self,
        pixels: [Int<L>; 2],
        shift: Option<[Int<L>; 2]>,
    ) -> Option<Fragment<L, V>> {
        let varyings = present(self.varyings.get(..V::LAYOUT.count()))?;
        Some(present(self.barycentrics.as_ref())?.fragment(
            pixels,
            shift,
            #[inline(always)]
            |index| varyings[index],
        ))
    }
}

/// The last two set-ups. Inside a large triangle all lanes agree, and one serves many vectors, also
/// when the blocks along its edges come between them.
pub(super) struct RecentSetups<L: Lanes> {
    setups: [TriangleSetup<L>; 2],
    /// The triangle that each has in all its lanes, if any.
    ids: [Option<i32>; 2],
    /// Which of them last served a vector of one triangle.
    latest: bool,
}

impl<L: Lanes> RecentSetups<L> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { setups: [TriangleSetup::new(), TriangleSetup::new()], ids: [None; 2], latest: false }
    }

    /// The set-up of the triangles with these ids, of which lane zero has the `first`.
    #[inline(always)]
    pub fn of(
        &mut self,
        records: &[u32],
        ids: Int<L>,
        first: i32,
        layout: &Layout,
    ) -> &TriangleSetup<L> {
        let (latest, other) = (usize::from(self.latest), usize::from(!self.latest));
        if const { L::WIDTH > 1 } && !ids.equals(first).all() {
            self.setups[other].read(records, ids, layout);
            self.ids[other] = None;
            return &self.setups[other];
        }
        if self.ids[latest] != Some(first) {
            self.latest = !self.latest;
            if self.ids[other].replace(first) != Some(first) {
                self.setups[other].read_one(records, first, layout);
            }
        }
        &self.setups[usize::from(self.latest)]
    }
}

/// The fragments of triangles whose varyings are all flat. This is inlined into the shader, so there
/// is no set-up unless that asks for a fragment's position.
#[inline(always)]
pub(super) fn flat_fragment<L: Lanes, V: Components<L>>(
    records: &[u32],
    ids: Int<L>,
    pixels: [Int<L>; 2],
    shift: Option<[Int<L>; 2]>,
) -> Fragment<L, V> {
    let (len, first) = (vertex_len(V::LAYOUT), ids.lane(0));
    let (barycentrics, varyings): (_, V) = if ids.equals(first).all() {
        let (triangle, [provoking, ..]) = gather_triangles::<L::Scalar>(records, Int::splat(first));
        let record = Runs::new(records, provoking, len);
        let varyings = from_fours(
            #[inline(always)]
            |at| {
                let [a, b, c, d] = record.four(SCREEN_VERTEX_LEN + at);
                [
                    Int::splat(a.lane(0)),
                    Int::splat(b.lane(0)),
                    Int::splat(c.lane(0)),
                    Int::splat(d.lane(0)),
                ]
            },
        );
        (Barycentrics::splat(&Barycentrics::new(&triangle, &Gradients::new(&triangle))), varyings)
    } else {
        let (triangle, [provoking, ..]) = gather_triangles(records, ids);
        let record = Runs::new(records, provoking, len);
        let varyings = from_fours(
            #[inline(always)]
            |at| record.four(SCREEN_VERTEX_LEN + at),
        );
        (Barycentrics::new(&triangle, &Gradients::new(&triangle)), varyings)
    };
    barycentrics.fragment(
        pixels,
        shift,
        #[inline(always)]
        |index| [varyings.component(index); 3],
    )
}
