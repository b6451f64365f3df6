//! One geometry job's segment of the arena: its records, and a *bin* of triangles for each tile.
//!
//! | Words | What they hold |
//! | --- | --- |
//! | a cache line | the job's [`Progress`] |
//! | two for each tile | where its bin starts, and where its next id goes |
//! | upwards from there | vertex and triangle records |
//! | downwards from the end | chunks |
//!
//! A bin is a linked list of chunks, each a cache line: the next chunk, the draw's number, and that draw's ids up to a zero.

use super::records::Records;
use crate::invariant::present;
use crate::limits::TILE_SIZE;
use crate::math::Rect;

/// The words in a cache line. Segments and chunks start at multiples of it.
pub(super) const LINE: usize = 16;
const CHUNK_HEAD: usize = 2;
pub(super) const IDS_PER_CHUNK: usize = LINE - CHUNK_HEAD;

/// A triangle, or a piece of a primitive, that has passed culling and may cover a pixel.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct VisibleTriangle {
    pub id: u32,
    /// The number of the mesh's primitive that it comes from.
    pub primitive: u32,
    /// The top left pixel of its bounds, as `x | y << 16`.
    pub top_left: u32,
    pub bottom_right: u32,
}

impl VisibleTriangle {
    pub const NONE: Self = Self { id: 0, primitive: 0, top_left: 0, bottom_right: 0 };

    pub fn new(id: u32, primitive: u32, Rect { left, top, right, bottom }: Rect) -> Self {
        let bottom_right = (right.wrapping_sub(1) | bottom.wrapping_sub(1) << 16) as u32;
        Self { id, primitive, top_left: (left | top << 16) as u32, bottom_right }
    }

    pub fn bounds(&self) -> Rect {
        let unpack = |pixel: u32| [(pixel & 0xffff) as i32, (pixel >> 16) as i32];
        let ([left, top], [x, y]) = (unpack(self.top_left), unpack(self.bottom_right));
        Rect { left, top, right: x + 1, bottom: y + 1 }
    }
}

/// The tiles of a window.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The window's top left pixel, as `x | y << 16`.
    origin: u32,
    columns: usize,
    tiles: usize,
}

impl Grid {
    pub const fn new(window: Rect) -> Self {
        let columns = window.width().div_ceil(TILE_SIZE) as usize;
        let tiles = columns.saturating_mul(window.height().div_ceil(TILE_SIZE) as usize);
        Self { origin: (window.left | window.top << 16) as u32, columns, tiles }
    }

    /// Where a segment's records start.
    pub const fn table_end(self) -> usize {
        self.tiles.div_ceil(LINE / 2).saturating_add(1).saturating_mul(LINE)
    }

    /// The room that binning one triangle can take.
    pub const fn reserve(self) -> usize {
        self.tiles.saturating_mul(LINE)
    }

    /// Whether a triangle lies wholly in the tile that holds a pixel.
    #[inline(always)]
    fn tile_contains(self, pixel: u32, triangle: &VisibleTriangle) -> bool {
        const WITHIN_TILE: u32 = (TILE_SIZE - 1) * 0x1_0001;
        let [pixel, first, last] = [pixel, triangle.top_left, triangle.bottom_right]
            .map(|pixel| pixel.wrapping_sub(self.origin));
        ((pixel ^ first) | (pixel ^ last)) & !WITHIN_TILE == 0
    }

    /// The column and the row of the tile that holds a pixel.
    #[inline(always)]
    fn tile(self, pixel: u32) -> [usize; 2] {
        let pixel = pixel.wrapping_sub(self.origin);
        [((pixel & 0xffff) / TILE_SIZE) as usize, ((pixel >> 16) / TILE_SIZE) as usize]
    }
}

/// Which of the frame's primitives a job has still to bin, counted through all its draws.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub next: u64,
    pub end: u64,
    /// How many of the pieces of the next one have been binned.
    pub pieces_done: u32,
    /// Whether the segment holds triangles that have not been drawn.
    pub is_filled: bool,
}

impl Progress {
    pub fn read(segment: &[u32]) -> Self {
        let Some(&[a, b, c, d, pieces_done, filled]) = present(segment.first_chunk()) else {
            return Self::default();
        };
        let [next, end] = bytemuck::cast([a, b, c, d]);
        Self { next, end, pieces_done, is_filled: filled != 0 }
    }

    pub fn write(self, segment: &mut [u32]) {
        let [a, b, c, d] = bytemuck::cast([self.next, self.end]);
        if let Some(words) = present(segment.first_chunk_mut()) {
            *words = [a, b, c, d, self.pieces_done, self.is_filled.into()];
        }
    }
}

/// A segment that is being filled.
pub(super) struct Bins<'a> {
    segment: &'a mut [u32],
    /// Where the segment starts in the arena.
    base: u32,
    grid: Grid,
    records_end: usize,
    chunks_start: usize,
}

impl<'a> Bins<'a> {
    /// Empties the segment.
    pub fn new(segment: &'a mut [u32], base: u32, grid: Grid) -> Self {
        present(segment.get_mut(LINE..grid.table_end())).unwrap_or_default().fill(0);
        Self { records_end: grid.table_end(), chunks_start: segment.len(), segment, base, grid }
    }

    /// Lets `fill` add records, short of the room that binning the first of them can take.
    #[inline(always)]
    pub fn add_records<R>(&mut self, fill: impl FnOnce(&mut Records<'_>) -> R) -> R {
        let end = self.chunks_start.saturating_sub(self.grid.reserve());
        let words = present(self.segment.get_mut(..end)).unwrap_or_default();
        let mut records = Records { words, base: self.base, used: self.records_end };
        let result = fill(&mut records);
        self.records_end = records.used;
        result
    }

    /// Adds each triangle to the bin of every tile in its bounds, up to the first that might not
    /// fit. Gives the number that were added.
    pub fn add(&mut self, draw: u32, triangles: &[VisibleTriangle]) -> usize {
        let (grid, mut rest) = (self.grid, triangles);
        while let [triangle, others @ ..] = rest {
            let [left, top] = grid.tile(triangle.top_left);
            let [right, bottom] = grid.tile(triangle.bottom_right);
            let room = self.chunks_start.saturating_sub(self.records_end) / LINE;
            if room < (right + 1).saturating_sub(left) * (bottom + 1).saturating_sub(top) {
                break;
            }
            rest = others;
            if (left, top) != (right, bottom) {
                for row in top..bottom + 1 {
                    for column in left..right + 1 {
                        self.append(row * grid.columns + column, draw, triangle.id, || None);
                    }
                }
                continue;
            }
            // The next triangles of a mesh mostly lie within the same tile, and join the same chunk.
            self.append(top * grid.columns + left, draw, triangle.id, || {
                let next =
                    rest.first().filter(|next| grid.tile_contains(triangle.top_left, next))?;
                rest.split_off_first().map(|_| next.id)
            });
        }
        triangles.len() - rest.len()
    }

    /// Adds an id to a tile's bin, and then as many of `more` as its chunk has room for.
    #[inline(always)]
    fn append(&mut self, tile: usize, draw: u32, id: u32, mut more: impl FnMut() -> Option<u32>) {
        let entry = LINE + 2 * tile;
        let mut slot = word(self.segment, entry + 1) as usize;
        // A chunk that is full, or another draw's, gets a successor.
        if slot.is_multiple_of(LINE) || word(self.segment, slot / LINE * LINE + 1) != draw {
            let link = if slot == 0 { entry } else { (slot - 1) / LINE * LINE };
            self.chunks_start = self.chunks_start.wrapping_sub(LINE);
            let chunk = self.segment.get_mut(self.chunks_start..).and_then(<[_]>::first_chunk_mut);
            if let Some(chunk) = present(chunk) {
                *chunk = [0; LINE];
                chunk[1] = draw;
            }
            set_word(self.segment, link, self.chunks_start as u32);
            slot = self.chunks_start.wrapping_add(CHUNK_HEAD);
        }
        let (segment, mut next) = (&mut *self.segment, Some(id));
        while let Some(id) = next {
            set_word(segment, slot, id);
            slot = slot.wrapping_add(1);
            next = if slot.is_multiple_of(LINE) { None } else { more() };
        }
        set_word(segment, entry + 1, slot as u32);
    }
}

#[inline(always)]
fn set_word(segment: &mut [u32], at: usize, value: u32) {
    if let Some(word) = present(segment.get_mut(at)) {
        *word = value;
    }
}

#[inline(always)]
fn word(segment: &[u32], at: usize) -> u32 {
    present(segment.get(at)).copied().unwrap_or(0)
}

/// A tile's chunks in one segment: each one's draw, and its ids followed by zeros.
pub(super) struct Chunks<'a> {
    segment: &'a [u32],
    next: usize,
}

impl<'a> Chunks<'a> {
    #[inline(always)]
    pub fn new(segment: &'a [u32], tile: usize) -> Self {
        Self { segment, next: word(segment, LINE + 2 * tile) as usize }
    }
}

impl<'a> Iterator for Chunks<'a> {
    type Item = (u32, &'a [u32; IDS_PER_CHUNK]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let chunk: &[u32; LINE] =
            self.segment.get(self.next..).filter(|_| self.next > 0)?.first_chunk()?;
        let [next, draw, ids @ ..] = chunk;
        self.next = *next as usize;
        Some((*draw, ids))
    }
}
