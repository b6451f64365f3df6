//! Exact coverage by integer edge functions.
//!
//! A pixel is covered when its centre is inside the triangle, or on a top or a left edge.
//!
//! An edge function needs 64 bits at one point of a frame, but changes by less than 2³⁰ across a
//! *chunk* of [`TILE_SIZE`] pixels. So it is set up once for each chunk, and stepped in 32 bits.

use core::ops::Range;

use crate::geometry::SUBPIXEL_BITS;
use crate::lanes::{Int, Lanes, Mask, SetBits, compound};
use crate::limits::TILE_SIZE;
use crate::math::{Block, Rect};

/// A chunk has 8 x 8 cells of this size, numbered row by row.
pub(crate) const CELL_SIZE: i32 = TILE_SIZE as i32 / 8;

/// A function of the pixel that is negative where the edge excludes it.
#[derive(Clone, Copy)]
struct Edge {
    at_origin: i32,
    per_x: i32,
    per_y: i32,
}

impl Edge {
    #[inline(always)]
    fn new(from: [i32; 2], to: [i32; 2], centre: [i32; 2]) -> Self {
        let (per_x, per_y) = (from[1].wrapping_sub(to[1]), to[0].wrapping_sub(from[0]));
        let term = |step: i32, axis: usize| {
            i64::from(step) * i64::from(centre[axis].wrapping_sub(from[axis]))
        };
        let is_top_or_left = per_x > 0 || (per_x == 0 && per_y > 0);
        let exact = term(per_x, 0).wrapping_add(term(per_y, 1) - i64::from(!is_top_or_left));
        // Pixel centres differ by whole pixels, so the low bits never decide the sign.
        let at_origin = (exact >> SUBPIXEL_BITS).clamp(-(1 << 30), 1 << 30) as i32;
        Self { at_origin, per_x, per_y }
    }

    #[inline(always)]
    fn at<L: Lanes>(self, [x, y]: [Int<L>; 2]) -> Int<L> {
        compound!(L, x * self.per_x + y * self.per_y + self.at_origin)
    }

    /// Its greatest value in each of the first cells.
    #[inline(always)]
    fn in_cells<L: Lanes>(self) -> Int<L> {
        self.at(cell_corners(0, [self.per_x > 0, self.per_y > 0]))
    }
}

/// A triangle's edges within one chunk. Pixels count from the chunk's top left.
#[derive(Clone, Copy)]
pub(crate) struct Edges([Edge; 3]);

impl Edges {
    /// Takes clockwise corners in sub-pixels, and the chunk's place in the frame.
    #[inline(always)]
    pub fn new([a, b, c]: [[i32; 2]; 3], chunk: Rect) -> Self {
        let centre = |pixel: i32| pixel << SUBPIXEL_BITS | 1 << (SUBPIXEL_BITS - 1);
        let centre = [centre(chunk.left), centre(chunk.top)];
        Self([Edge::new(a, b, centre), Edge::new(b, c, centre), Edge::new(c, a, centre)])
    }

    /// The covered pixels of row `y` within `columns`.
    #[inline(always)]
    pub fn span(&self, y: i32, columns: Range<i32>) -> Range<i32> {
        let Range { mut start, mut end } = columns;
        for edge in &self.0 {
            let value = edge.at_origin.wrapping_add(edge.per_y.wrapping_mul(y));
            let steps =
                |distance: i32| match (distance as u32).checked_div(edge.per_x.unsigned_abs()) {
                    Some(steps) => steps as i32,
                    None => TILE_SIZE as i32,
                };
            match (value < 0, edge.per_x > 0) {
                (true, true) => start = start.max(steps(!value).wrapping_add(1)),
                (false, false) => end = end.min(steps(value).wrapping_add(1)),
                (true, false) => end = 0,
                (false, true) => {}
            }
        }
        start..end
    }

    /// A bit for each cell within `rect` that no single edge excludes, and that `wanted` accepts.
    /// That is given the number of the first lane's cell.
    #[inline(always)]
    pub fn cells<L: Lanes>(&self, rect: Rect, mut wanted: impl FnMut(usize) -> Mask<L>) -> u64 {
        let rows = cells_between(rect.top, rect.bottom);
        let [a, b, c] = self.0;
        let first = [a.in_cells::<L>(), b.in_cells(), c.in_cells()];
        let (corners, mut bits) = (BlockEdges { edges: self.0, first }, 0);
        let mut first = rows.start as usize * 8 / L::WIDTH * L::WIDTH;
        while first < rows.end as usize * 8 {
            let cell = cell_rect(first % 64);
            let inside = corners.at(Block { x: cell.left, y: cell.top }).covered();
            debug_assert!(first < 64, "the rectangle lies in one chunk");
            bits |= u64::from((inside & wanted(first)).bits()) << (first % 64);
            first += L::WIDTH;
        }
        bits & cells_of(rect)
    }

    /// Prepares to test blocks of pixels.
    #[inline(always)]
    pub fn blocks<L: Lanes>(&self) -> BlockEdges<L> {
        let ([a, b, c], first) = (self.0, Block { x: 0, y: 0 }.pixels::<L>());
        BlockEdges { edges: self.0, first: [a.at(first), b.at(first), c.at(first)] }
    }
}

/// A triangle's edges, for blocks of pixels.
#[derive(Clone, Copy)]
pub(crate) struct BlockEdges<L: Lanes> {
    edges: [Edge; 3],
    /// The values in the chunk's first block.
    first: [Int<L>; 3],
}

impl<L: Lanes> BlockEdges<L> {
    /// The values in one block.
    #[inline(always)]
    pub fn at(&self, block: Block) -> EdgeValues<L> {
        self.step(EdgeValues(self.first), block.x, block.y)
    }

    /// The values `x` pixels to the right and `y` below.
    #[inline(always)]
    pub fn step(&self, EdgeValues([a, b, c]): EdgeValues<L>, x: i32, y: i32) -> EdgeValues<L> {
        let change =
            |edge: Edge| edge.per_x.wrapping_mul(x).wrapping_add(edge.per_y.wrapping_mul(y));
        EdgeValues([
            a + change(self.edges[0]),
            b + change(self.edges[1]),
            c + change(self.edges[2]),
        ])
    }
}

/// The three edge functions in a block.
#[derive(Clone, Copy)]
pub(crate) struct EdgeValues<L: Lanes>([Int<L>; 3]);

impl<L: Lanes> EdgeValues<L> {
    #[inline(always)]
    pub fn covered(self) -> Mask<L> {
        compound!(L, !(self.0[0] | self.0[1] | self.0[2]).less(0))
    }
}

/// The columns or rows of cells that hold those of pixels.
#[inline(always)]
fn cells_between(from: i32, to: i32) -> Range<u32> {
    (from / CELL_SIZE) as u32..((to - 1) / CELL_SIZE + 1) as u32
}

/// A bit for each cell that a rectangle touches.
#[inline(always)]
fn cells_of(rect: Rect) -> u64 {
    let (columns, rows) =
        (cells_between(rect.left, rect.right), cells_between(rect.top, rect.bottom));
    let ones = |range: Range<u32>| {
        u64::MAX.wrapping_shl(range.start) & u64::MAX.wrapping_shr(range.end.wrapping_neg())
    };
    ones(rows.start * 8..rows.end * 8) & ones(columns).wrapping_mul(0x0101_0101_0101_0101)
}

/// For each row that has any of these cells, the pixels from its first to its last.
#[inline(always)]
pub(crate) fn cell_rows(mut cells: u64) -> impl Iterator<Item = Rect> {
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let first = SetBits(cells).next()?;
            let row = cells & 0xff << (first / 8 * 8 % 64);
            cells ^= row;
            Some(Rect { right: cell_rect(row.checked_ilog2()? as usize).right, ..cell_rect(first) })
        },
    )
}

/// The pixels of a cell.
#[inline(always)]
pub(crate) fn cell_rect(cell: usize) -> Rect {
    debug_assert!(cell < 64);
    let (left, top) = (cell as i32 % 8 * CELL_SIZE, cell as i32 / 8 % 8 * CELL_SIZE);
    Rect { left, top, right: left + CELL_SIZE, bottom: top + CELL_SIZE }
}

/// One corner pixel of each of the cells from `first` on: the last column or row where `far` says.
#[inline(always)]
pub(crate) fn cell_corners<L: Lanes>(first: usize, far: [bool; 2]) -> [Int<L>; 2] {
    let cell = Int::lane_numbers() + first as i32;
    let inset = |far: bool| if far { CELL_SIZE - 1 } else { 0 };
    [(cell & 7) * CELL_SIZE + inset(far[0]), (cell >> 3) * CELL_SIZE + inset(far[1])]
}

/// Cuts a rectangle of a frame into chunks.
#[inline(always)]
pub(crate) fn for_each_chunk(rect: Rect, mut visit: impl FnMut(Rect)) {
    let mut top = rect.top;
    while top < rect.bottom {
        let bottom = top.saturating_add(TILE_SIZE as i32).min(rect.bottom);
        let mut left = rect.left;
        while left < rect.right {
            let right = left.saturating_add(TILE_SIZE as i32).min(rect.right);
            visit(Rect { left, top, right, bottom });
            left = right;
        }
        top = bottom;
    }
}
