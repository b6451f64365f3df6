//! Which triangle is seen at each pixel of a tile.
//!
//! Depth keys and ids are kept in columns four pixels wide, so that a block of any height is one
//! run of memory. Above them stands a bound on the farthest depth of each cell, and above those one
//! for the tile, by which hidden triangles are rejected a cell at a time, or whole.

use crate::format::DepthFormat;
use crate::geometry::{Bounds, Triangle};
use crate::lanes::{Int, Kernel, Lanes, MAX_WIDTH, Mask, Scalar, SetBits};
use crate::math::Rect;
use crate::merge::DepthTest;
use crate::pipeline::batched::gather_triangles;
use crate::raster::{
    BlockEdges, CELL_SIZE, DepthPlane, Edges, TINY_SIZE, cell_corners, cell_rect, tiny_coverage,
};
use crate::target::Block;
use crate::{Buffer, Compare, TILE_SIZE};

const SIZE: i32 = TILE_SIZE as i32;
const PIXELS: usize = (SIZE * SIZE) as usize;
/// The id of a pixel that has nothing to shade. No record starts at zero.
pub(super) const NO_TRIANGLE: u32 = 0;
/// Bounds of fewer pixels are walked whole: finding their cells would cost more than it saves.
const FEW_PIXELS: i32 = 6 * CELL_SIZE * CELL_SIZE;

#[inline(always)]
pub(super) const fn place(Block { x, y }: Block) -> usize {
    ((x & !3) * SIZE + y * 4 + (x & 3)) as usize % PIXELS
}

#[repr(C, align(64))]
pub(super) struct Visibility {
    depths: [u32; PIXELS],
    /// For each cell, no less than `key ^ flip` of any of its pixels.
    cell_bounds: [u32; 64],
    pub ids: [u32; PIXELS],
    tile_bound: i32,
    /// Zero where the nearer depth is the lesser; all ones where it is the greater.
    flip: i32,
}

/// What stays the same through a draw's triangles in one tile.
#[derive(Clone, Copy)]
pub(super) struct Resolve {
    pub tile: Rect,
    pub test: DepthTest,
    /// Off for a draw that only writes depth.
    pub writes_ids: bool,
}

impl Visibility {
    pub const EMPTY: Self =
        Self { depths: [0; _], cell_bounds: [0; _], ids: [0; _], tile_bound: 0, flip: 0 };

    #[inline(always)]
    pub fn fill_depth(&mut self, key: u32) {
        self.depths.fill(key);
        self.forget_bounds();
    }

    #[inline(always)]
    pub fn load_depth<L: Lanes, D: DepthFormat>(&mut self, buffer: &mut Buffer<'_, D>) {
        for_each_block::<L>(
            buffer.bounds(),
            #[inline(always)]
            |block| buffer.load::<L>(block).store_wrapping(&mut self.depths, place(block)),
        );
        self.forget_bounds();
    }

    #[inline(always)]
    pub fn store_depth<L: Lanes, D: DepthFormat>(&self, buffer: &mut Buffer<'_, D>) {
        for_each_block::<L>(
            buffer.bounds(),
            #[inline(always)]
            |block| buffer.store::<L>(block, Int::load_wrapping(&self.depths, place(block))),
        );
    }

    /// Erases the ids that blocks have beyond the edge of a tile that is not whole.
    pub fn erase_outside(&mut self, tile: Rect) {
        let (width, height) = ((tile.width() as i32).min(SIZE), (tile.height() as i32).min(SIZE));
        for y in 0..(height + 3) & !3 {
            for x in if y < height { width } else { 0 }..(width + 3) & !3 {
                self.ids[place(Block { x, y })] = NO_TRIANGLE;
            }
        }
    }

    #[inline(always)]
    fn forget_bounds(&mut self) {
        self.cell_bounds.fill(i32::MAX as u32);
        self.tile_bound = i32::MAX;
    }

    /// Whether the bounds can reject fragments under this test. They stay true in any case.
    #[inline(always)]
    fn prepare_bounds(&mut self, test: DepthTest) -> bool {
        let flip = match test.compare {
            Compare::Less | Compare::LessEqual => Some(0),
            Compare::Greater | Compare::GreaterEqual => Some(-1),
            Compare::Equal | Compare::Never => Some(self.flip),
            Compare::NotEqual | Compare::Always => None,
        };
        if flip != Some(self.flip) {
            self.forget_bounds();
        }
        self.flip = flip.unwrap_or(self.flip);
        flip.is_some()
    }

    /// Tests triangles in order. `ids` is padded to whole vectors. Gives bounds, within the tile,
    /// of the pixels that they may have won.
    #[inline(always)]
    pub fn resolve<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        records: &[u32],
        ids: &[u32],
        count: usize,
    ) -> Rect {
        let tile = resolve.tile;
        let updates_bounds = self.prepare_bounds(resolve.test);
        let (mut first, mut last) =
            ([Int::<L>::splat(tile.right), tile.bottom.into()], [Int::<L>::splat(0); 2]);
        for start in (0..count.div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH) {
            let ids = Int::<L>::load(ids, start);
            let (triangle, _) = gather_triangles(records, ids);
            let (whole, depth) = (Bounds::of(&triangle.corners), DepthPlane::new(&triangle));
            let bounds = whole.within(tile);
            first = [first[0].min(bounds.left), first[1].min(bounds.top)];
            last = [last[0].max(bounds.right), last[1].max(bounds.bottom)];
            let mut wanted = Int::lane_numbers().less((count - start) as i32) & bounds.has_pixels();
            if L::WIDTH == 1 {
                if wanted.any() {
                    self.draw_spans::<L, D>(resolve, ids, &triangle, &depth, bounds.lane(0));
                }
                continue;
            }
            let nearest = D::key(if self.flip == 0 { depth.least } else { depth.greatest });
            wanted = wanted & !(nearest ^ self.flip).greater(self.tile_bound);
            let size = (whole.right - whole.left).max(whole.bottom - whole.top);
            let is_tiny = wanted & size.less(TINY_SIZE + 1);
            let mut tiny = None;
            if is_tiny.any() {
                tiny = Some(Tiny::new::<L, D>(&triangle, &depth, &bounds, is_tiny, ids, tile));
            }
            let mut done = 0;
            for lane in (wanted & !is_tiny).lanes() {
                if let Some(tiny) = &tiny {
                    self.draw_tiny(resolve, tiny, done..lane);
                }
                done = lane;
                let large = Large {
                    id: Int::splat(ids.lane(lane)),
                    edges: Edges::new(triangle.points(lane), tile),
                    depth: depth.broadcast(lane),
                    bounds: bounds.lane(lane).relative_to(tile),
                };
                self.draw_large::<L, D>(resolve, &large, updates_bounds);
            }
            if let Some(tiny) = &tiny {
                self.draw_tiny(resolve, tiny, done..L::WIDTH);
            }
        }
        let (left, top) = (first[0].least(), first[1].least());
        Rect { left, top, right: last[0].greatest(), bottom: last[1].greatest() }.relative_to(tile)
    }

    /// Tests the covered pixels of one block, and gives its depth keys afterwards.
    #[inline(always)]
    fn test<L: Lanes>(
        &mut self,
        resolve: Resolve,
        at: usize,
        covered: Mask<L>,
        key: Int<L>,
        id: Int<L>,
    ) -> Int<L> {
        let mut stored = Int::load_wrapping(&self.depths, at);
        let passed = covered & resolve.test.compare.passes(key, stored);
        if resolve.test.write {
            stored = passed.select_int(key, stored);
            stored.store_wrapping(&mut self.depths, at);
        }
        if resolve.writes_ids {
            // Ids rise, so this replaces. A select would become a masked store, which AMD's CPUs
            // take twenty cycles over.
            let won = passed.select_int(id, NO_TRIANGLE as i32);
            Int::load_wrapping(&self.ids, at).max(won).store_wrapping(&mut self.ids, at);
        }
        stored
    }

    #[inline(always)]
    fn draw_spans<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        id: Int<L>,
        triangle: &Triangle<L>,
        depth: &DepthPlane<L>,
        bounds: Rect,
    ) {
        let tile = resolve.tile;
        let (edges, bounds) = (Edges::new(triangle.points(0), tile), bounds.relative_to(tile));
        for y in bounds.top..bounds.bottom {
            for x in edges.span(y, bounds.left..bounds.right) {
                let key = D::key(depth.at([(tile.left + x).into(), (tile.top + y).into()]));
                self.test(resolve, place(Block { x, y }), Mask::splat(true), key, id);
            }
        }
    }

    /// Plots the fragments of some lanes' tiny triangles, four triangles to a loop.
    #[inline(always)]
    fn draw_tiny(&mut self, resolve: Resolve, tiny: &Tiny, lanes: core::ops::Range<usize>) {
        let mut first = lanes.start;
        while first < lanes.end {
            let count = (lanes.end - first).min(4);
            let four = tiny.coverage.get(first..).and_then(<[u16]>::first_chunk::<4>);
            let bits = four
                .map_or(0, |four| four.iter().rfold(0, |bits, &own| bits << 16 | u64::from(own)));
            for bit in SetBits(bits & u64::MAX >> (64 - 16 * count)) {
                let (lane, pixel) = ((first + bit / 16) % MAX_WIDTH, bit % 16);
                let at = tiny.places[pixel % 4][lane] as usize + pixel / 4 * 4;
                let (key, id) = (tiny.keys[pixel][lane] as i32, tiny.ids[lane] as i32);
                self.test::<f32>(resolve, at, Mask::splat(true), key.into(), id.into());
            }
            first += 4;
        }
    }

    #[inline(always)]
    fn draw_large<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        large: &Large<L>,
        updates_bounds: bool,
    ) {
        let (bounds, blocks) = (large.bounds, large.edges.blocks::<L>());
        if (bounds.right - bounds.left) * (bounds.bottom - bounds.top) < FEW_PIXELS {
            let top = bounds.top & -Block::height::<L>();
            self.draw_rect::<L, D>(
                resolve,
                large,
                &blocks,
                Rect { left: bounds.left & !3, top, ..bounds },
            );
            return;
        }
        let (tile, flip) = (resolve.tile, self.flip);
        let nearest_corner = large.depth.falls().map(|falls| falls == (flip == 0));
        let cells = large.edges.cells::<L>(
            bounds,
            #[inline(always)]
            |first| {
                let [x, y] = cell_corners(first, nearest_corner);
                let nearest = D::key(large.depth.at([x + tile.left, y + tile.top]));
                !(nearest ^ flip).greater(Int::load_wrapping(&self.cell_bounds, first))
            },
        );
        for cell in SetBits(cells) {
            let farthest = self.draw_rect::<L, D>(resolve, large, &blocks, cell_rect(cell));
            if updates_bounds {
                self.cell_bounds[cell % 64] = farthest.greatest() as u32;
            }
        }
        if cells != 0 {
            let mut farthest = Int::<L>::splat(i32::MIN);
            for vector in 0..64 / L::WIDTH {
                farthest = farthest.max(Int::load_wrapping(&self.cell_bounds, vector * L::WIDTH));
            }
            self.tile_bound = farthest.greatest();
        }
    }

    /// Tests every block of a rectangle that starts at one, with no branch on coverage. Gives the
    /// greatest `key ^ flip` that each lane saw.
    #[inline(always)]
    fn draw_rect<L: Lanes, D: DepthFormat>(
        &mut self,
        resolve: Resolve,
        large: &Large<L>,
        blocks: &BlockEdges<L>,
        rect: Rect,
    ) -> Int<L> {
        let (first, height, flip) =
            (Block { x: rect.left, y: rect.top }, Block::height::<L>(), self.flip);
        let [x, y] = first.pixels();
        let [mut dx, top_dy] = large.depth.offset([x + resolve.tile.left, y + resolve.tile.top]);
        let (mut top_edges, mut top) = (blocks.at(first), place(first));
        let mut farthest = Int::splat(i32::MIN);
        for _ in 0..(rect.right - rect.left + 3) >> 2 {
            let (mut edges, mut dy, mut at) = (top_edges, top_dy, top);
            for _ in 0..(rect.bottom - rect.top + height - 1) >> height.ilog2() {
                let key = D::key(large.depth.at_offset([dx, dy]));
                farthest =
                    farthest.max(self.test(resolve, at, edges.covered(), key, large.id) ^ flip);
                (edges, dy, at) =
                    (blocks.step(edges, 0, height), dy + height as f32, at + L::WIDTH);
            }
            (top_edges, dx, top) =
                (blocks.step(top_edges, 4, 0), dx + 4.0, top + 4 * SIZE as usize);
        }
        farthest
    }
}

/// Asks whether every pixel has a triangle.
pub(super) struct IsFull<'a>(pub &'a Visibility);

impl<S: Scalar> Kernel<S> for IsFull<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> bool {
        let mut least = Int::<L>::splat(i32::MAX);
        for vector in 0..PIXELS / L::WIDTH {
            least = least.min(Int::load_wrapping(&self.0.ids, vector * L::WIDTH));
        }
        !least.equals(NO_TRIANGLE as i32).any()
    }
}

/// One triangle, in every lane.
struct Large<L: Lanes> {
    id: Int<L>,
    edges: Edges,
    depth: DepthPlane<L>,
    bounds: Rect,
}

/// The fragments of a vector of tiny triangles.
struct Tiny {
    /// For each lane, a bit for each of its 4 x 4 pixels. Zeros follow.
    coverage: [u16; MAX_WIDTH + 4],
    /// The place of the top pixel of each column.
    places: [[u32; MAX_WIDTH]; 4],
    keys: [[u32; MAX_WIDTH]; 16],
    ids: [u32; MAX_WIDTH],
}

impl Tiny {
    #[inline(always)]
    fn new<L: Lanes, D: DepthFormat>(
        triangle: &Triangle<L>,
        depth: &DepthPlane<L>,
        bounds: &Bounds<L>,
        is_tiny: Mask<L>,
        ids: Int<L>,
        tile: Rect,
    ) -> Self {
        let origin = [bounds.left, bounds.top];
        let spare = |size: Int<L>| (-size + TINY_SIZE) & 3;
        let columns = Int::splat(0xf).unsigned_shr_each(spare(bounds.right - bounds.left)) * 0x1111;
        let rows = Int::splat(0xffff).unsigned_shr_each(spare(bounds.bottom - bounds.top) << 2);
        let covered =
            is_tiny.select_int(tiny_coverage(&triangle.corners, origin) & columns & rows, 0);
        let mut tiny =
            Self { coverage: [0; _], places: [[0; _]; _], keys: [[0; _]; _], ids: ids.to_words() };
        for (own, word) in tiny.coverage.iter_mut().zip(&covered.to_words()[..L::WIDTH]) {
            *own = *word as u16;
        }
        let [dx, dy] = depth.offset(origin);
        for column in 0..4 {
            let x = bounds.left + (column as i32 - tile.left);
            let top = ((x & !3) * SIZE) | (bounds.top - tile.top) << 2 | x & 3;
            top.store(&mut tiny.places[column], 0);
            for row in 0..4 {
                let key = D::key(depth.at_offset([dx + column as f32, dy + row as f32]));
                key.store(&mut tiny.keys[4 * row + column], 0);
            }
        }
        tiny
    }
}

/// Visits the blocks that a rectangle of a tile touches, in squares of 4 x 4 pixels, row by row.
#[inline(always)]
pub(super) fn for_each_block<L: Lanes>(rect: Rect, mut visit: impl FnMut(Block)) {
    for top in rect.top >> 2..(rect.bottom + 3) >> 2 {
        for left in rect.left >> 2..(rect.right + 3) >> 2 {
            for first in (0..16 / L::WIDTH).map(|vector| (vector * L::WIDTH) as i32) {
                visit(Block { x: 4 * left + first % 4, y: 4 * top + first / 4 });
            }
        }
    }
}
