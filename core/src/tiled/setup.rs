//! Triangle set-up for the fragment shader: from records to the planes that it interpolates.
//!
//! The arena holds no planes, which keeps it small. They are worked out here, and so only for
//! triangles that are seen.

use heapless::Vec;

use super::records::{SCREEN_VERTEX_LEN, gather_triangles, vertex_len};
use crate::geometry::{ScreenVertex, Triangle};
use crate::invariant::present;
use crate::lanes::{Int, Lanes, Runs, Scalar};
use crate::math::{Components, Layout, Vec3, from_fours};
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

impl<S: Scalar> TriangleSetup<S> {
    /// Like [`fragment`](Self::fragment), with this one triangle in every lane.
    #[inline(always)]
    pub fn splat_fragment<L: Lanes<Scalar = S>, V: Components<L>>(
        &self,
        pixels: [Int<L>; 2],
        shift: Option<[Int<L>; 2]>,
    ) -> Option<Fragment<L, V>> {
        let varyings = present(self.varyings.get(..V::LAYOUT.count()))?;
        Some(Barycentrics::splat(present(self.barycentrics.as_ref())?).fragment(
            pixels,
            shift,
            #[inline(always)]
            |index| Vec3::splat(varyings[index].into()).to_array(),
        ))
    }
}

/// The set-ups of the last two triangles that filled a vector. One serves many vectors, also when the
/// blocks along a neighbour's edge come between them.
pub(super) struct RecentSetups<S: Scalar> {
    setups: [TriangleSetup<S>; 2],
    ids: [Option<i32>; 2],
    /// The index of the one that was used last.
    latest: bool,
}

impl<S: Scalar> RecentSetups<S> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { setups: [TriangleSetup::new(), TriangleSetup::new()], ids: [None; 2], latest: false }
    }

    #[inline(always)]
    pub fn of(&mut self, records: &[u32], id: i32, layout: &Layout) -> &TriangleSetup<S> {
        if self.ids[usize::from(self.latest)] != Some(id) {
            self.latest = !self.latest;
            if self.ids[usize::from(self.latest)].replace(id) != Some(id) {
                self.setups[usize::from(self.latest)].read(records, Int::splat(id), layout);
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
