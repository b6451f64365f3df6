//! Triangle set-up for the fragment shader: from records to the planes that it interpolates.
//!
//! The arena holds no planes, which keeps it small. They are worked out here, and so only for
//! triangles that are seen.

use heapless::Vec;

use super::records::{SCREEN_VERTEX_LEN, vertex_len};
use crate::geometry::{ScreenVertex, Triangle};
use crate::invariant::present;
use crate::lanes::{Int, Lanes, Runs};
use crate::math::{Components, Layout};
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
    /// share this code.
    #[inline(always)]
    pub fn read(&mut self, records: &[u32], ids: Int<L>, layout: &Layout) {
        out_of_line!(L, move || {
            let (first, len) = (ids.lane(0), vertex_len(*layout));
            // Inside a large triangle all lanes agree, and plain loads do in place of gathers.
            if L::WIDTH == 1 || ids.equals(first).all() {
                let record = |address: u32, len: usize| {
                    present(records.get(address as usize..).and_then(|rest| rest.get(..len)))
                };
                let Some(&[a, b, c, inverse_area]) = record(first as u32, 4) else { return };
                let (Some(a), Some(b), Some(c)) = (record(a, len), record(b, len), record(c, len))
                else {
                    return;
                };
                self.set_up(
                    Int::splat(inverse_area as i32),
                    layout,
                    #[inline(always)]
                    |at| [splat_four(a, at), splat_four(b, at), splat_four(c, at)],
                );
            } else if const { L::WIDTH > 1 } {
                let [a, b, c, inverse_area] = ids.gather_fours(records);
                let (a, b) = (Runs::new(records, a, len), Runs::new(records, b, len));
                let c = Runs::new(records, c, len);
                self.set_up(
                    inverse_area,
                    layout,
                    #[inline(always)]
                    |at| [a.four(at), b.four(at), c.four(at)],
                );
            }
        })
    }

    /// `words` reads four words of each vertex's record, from an offset on.
    #[inline(always)]
    fn set_up(
        &mut self,
        inverse_area: Int<L>,
        layout: &Layout,
        words: impl Fn(usize) -> [[Int<L>; 4]; 3],
    ) {
        let [a, b, c] = words(0);
        let corners =
            [ScreenVertex::from_words(a), ScreenVertex::from_words(b), ScreenVertex::from_words(c)];
        let triangle = Triangle { corners, inverse_area: L::from_bits(inverse_area) };
        let gradients = Gradients::new(&triangle);
        self.barycentrics = Some(Barycentrics::new(&triangle, &gradients));
        let layout = *layout;
        let len = layout.count().next_multiple_of(4);
        if self.varyings.len() != len {
            present(self.varyings.resize(len, [L::zero(); 3]).ok());
        }
        for (four, varyings) in self.varyings.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let [a, b, c] = words(SCREEN_VERTEX_LEN + 4 * four);
            for i in 0..4 {
                let values = [L::from_bits(a[i]), L::from_bits(b[i]), L::from_bits(c[i])];
                varyings[i] = coefficients(&gradients, layout, 4 * four + i, values);
            }
        }
    }

    /// The fragments at pixels of the frame, once triangles with such varyings have been read.
    #[inline(always)]
    pub fn fragment<V: Components<L>>(&self, pixels: [Int<L>; 2]) -> Option<Fragment<L, V>> {
        let varyings = present(self.varyings.get(..V::LAYOUT.count()))?;
        Some(present(self.barycentrics.as_ref())?.fragment(
            pixels,
            #[inline(always)]
            |index| varyings[index],
        ))
    }
}

#[inline(always)]
fn splat_four<L: Lanes>(record: &[u32], at: usize) -> [Int<L>; 4] {
    let four = present(record.get(at..).and_then(<[u32]>::first_chunk));
    let [a, b, c, d] = *four.unwrap_or(&[0; 4]);
    [Int::splat(a as i32), Int::splat(b as i32), Int::splat(c as i32), Int::splat(d as i32)]
}
