//! One geometry job's part of the arena.
//!
//! | Words | What they hold |
//! | --- | --- |
//! | a line | the job's [`Progress`] |
//! | two for each tile | where its list of chunks starts, and where its next id goes |
//! | upwards from there | vertex and triangle records |
//! | downwards from the end | chunks |
//!
//! A chunk is a line: the next chunk, the draw's number, and that draw's ids up to a zero.

use crate::limits::TILE_SIZE;
use crate::math::Rect;
use crate::tiled::batched::{Records, Survivor};

/// The words in a cache line. Parts and chunks start at multiples of it.
pub(super) const LINE: usize = 16;
const CHUNK_HEAD: usize = 2;
pub(super) const IDS_PER_CHUNK: usize = LINE - CHUNK_HEAD;

/// The tiles of a window.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The window's top left pixel, as `x | y << 16`.
    origin: u32,
    columns: usize,
    pub tiles: usize,
}

impl Grid {
    pub const fn new(window: Rect) -> Self {
        let columns = window.width().div_ceil(TILE_SIZE) as usize;
        let tiles = columns.saturating_mul(window.height().div_ceil(TILE_SIZE) as usize);
        Self { origin: (window.left | window.top << 16) as u32, columns, tiles }
    }

    /// Where a part's records start.
    pub const fn table_end(self) -> usize {
        self.tiles.div_ceil(LINE / 2).saturating_add(1).saturating_mul(LINE)
    }

    /// The room that binning one triangle can take.
    pub const fn reserve(self) -> usize {
        self.tiles.saturating_mul(LINE)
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
    /// Whether the part holds triangles that have not been drawn.
    pub is_filled: bool,
}

impl Progress {
    pub fn read(part: &[u32]) -> Self {
        let Some(&[a, b, c, d, pieces_done, filled]) = part.first_chunk() else {
            return Self::default();
        };
        let [next, end] = bytemuck::cast([a, b, c, d]);
        Self { next, end, pieces_done, is_filled: filled != 0 }
    }

    pub fn write(self, part: &mut [u32]) {
        let [a, b, c, d] = bytemuck::cast([self.next, self.end]);
        if let Some(words) = part.first_chunk_mut() {
            *words = [a, b, c, d, self.pieces_done, self.is_filled.into()];
        }
    }
}

/// A part that is being filled.
pub(super) struct Bins<'a> {
    part: &'a mut [u32],
    /// Where the part starts in the arena.
    base: u32,
    grid: Grid,
    records_end: usize,
    chunks_start: usize,
}

impl<'a> Bins<'a> {
    /// Empties the part.
    pub fn new(part: &'a mut [u32], base: u32, grid: Grid) -> Self {
        part.get_mut(LINE..grid.table_end()).unwrap_or(&mut []).fill(0);
        Self { records_end: grid.table_end(), chunks_start: part.len(), part, base, grid }
    }

    /// Lets `fill` add records, short of the room that binning the first of them can take.
    #[inline(always)]
    pub fn add_records<R>(&mut self, fill: impl FnOnce(&mut Records<'_>) -> R) -> R {
        let end = self.chunks_start.saturating_sub(self.grid.reserve());
        let words = self.part.get_mut(..end).unwrap_or(&mut []);
        let mut records = Records { words, base: self.base, used: self.records_end };
        let result = fill(&mut records);
        self.records_end = records.used;
        result
    }

    /// Adds a triangle to the list of each tile in its bounds; or to none, if they might not fit.
    #[inline(always)]
    pub fn add(&mut self, draw: u32, survivor: &Survivor) -> bool {
        let ([left, top], [right, bottom]) =
            (self.grid.tile(survivor.first), self.grid.tile(survivor.last));
        let room = self.chunks_start.saturating_sub(self.records_end) / LINE;
        if (left, top) == (right, bottom) && room > 0 {
            self.append(top * self.grid.columns + left, draw, survivor.id);
            return true;
        }
        if room < (right + 1).saturating_sub(left) * (bottom + 1).saturating_sub(top) {
            return false;
        }
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                self.append(row * self.grid.columns + column, draw, survivor.id);
            }
        }
        true
    }

    #[inline(always)]
    fn append(&mut self, tile: usize, draw: u32, id: u32) {
        let entry = LINE + 2 * tile;
        let mut slot = word(self.part, entry + 1) as usize;
        if slot.is_multiple_of(LINE) || word(self.part, slot / LINE * LINE + 1) != draw {
            let link = if slot == 0 { entry } else { (slot - 1) / LINE * LINE };
            self.chunks_start = self.chunks_start.wrapping_sub(LINE);
            if let Some(chunk) =
                self.part.get_mut(self.chunks_start..).and_then(<[_]>::first_chunk_mut)
            {
                *chunk = [0; LINE];
                chunk[1] = draw;
            }
            self.set(link, self.chunks_start as u32);
            slot = self.chunks_start.wrapping_add(CHUNK_HEAD);
        }
        self.set(slot, id);
        self.set(entry + 1, (slot as u32).wrapping_add(1));
    }

    #[inline(always)]
    fn set(&mut self, at: usize, value: u32) {
        if let Some(word) = self.part.get_mut(at) {
            *word = value;
        }
    }
}

#[inline(always)]
fn word(part: &[u32], at: usize) -> u32 {
    part.get(at).copied().unwrap_or(0)
}

/// A tile's chunks in one part: each one's draw, and its ids followed by zeros.
pub(super) struct Chunks<'a> {
    part: &'a [u32],
    next: usize,
}

impl<'a> Chunks<'a> {
    #[inline(always)]
    pub fn new(part: &'a [u32], tile: usize) -> Self {
        Self { part, next: word(part, LINE + 2 * tile) as usize }
    }
}

impl<'a> Iterator for Chunks<'a> {
    type Item = (u32, &'a [u32; IDS_PER_CHUNK]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let chunk: &[u32; LINE] =
            self.part.get(self.next..).filter(|_| self.next > 0)?.first_chunk()?;
        let [next, draw, ids @ ..] = chunk;
        self.next = *next as usize;
        Some((*draw, ids))
    }
}
