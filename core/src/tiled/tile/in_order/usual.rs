//! The rasterizer for a tile of one sample whose only test before the shader is depth.

use super::held::{BlockFragments, HeldBlocks};
use super::stages::FragmentStages;
use crate::geometry::{Bounds, Viewport};
use crate::invariant::present;
use crate::lanes::{Int, Lanes, Mask, Scalar};
use crate::math::{Block, Rect};
use crate::merge::DepthTest;
use crate::out_of_line;
use crate::raster::{BlockEdges, DepthPlane, Edges, cell_rows};
use crate::state::Compare;
use crate::tiled::queue::pack_pixels;
use crate::tiled::records::gather_triangles;
use crate::tiled::tile::visibility::{
    LargeTriangle, NO_TRIANGLE, Sample, SmallTriangles, block_at, offset_of,
};

pub(super) struct UsualRasterizer<'r, 'a, 't, S> {
    stages: &'r mut FragmentStages<'a, 't, S>,
    held: HeldBlocks,
    tile: Rect,
    /// The scissor or the frame's edge, from the tile's top left, if it cuts through blocks.
    cut: Option<Rect>,
    test: DepthTest,
}

impl<'r, 'a, 't, S: Scalar> UsualRasterizer<'r, 'a, 't, S> {
    /// Sets up a vector of triangles at a time, and then draws each.
    #[inline(always)]
    pub fn rasterize<L: Lanes<Scalar = S>>(stages: &'r mut FragmentStages<'a, 't, S>) {
        out_of_line!(L, move || {
            let (info, test) = (stages.run.target.info, stages.tests.early_depth());
            let (tile, records, all) = (info.window, stages.run.shading.records, stages.run.ids);
            let visible = Viewport::<S>::visible(stages.state, info.frame, tile);
            let cut = Some(visible.relative_to(tile))
                .filter(|cut| (cut.left | cut.top | cut.right | cut.bottom) & 3 != 0);
            let mut this = Self { stages, held: HeldBlocks::NONE, tile, cut, test };
            let mut small = SmallTriangles::default();
            for ids in all.chunks(L::WIDTH) {
                let lanes = Int::<L>::from_lanes(|lane| ids.get(lane).map_or(0, |&id| id as i32));
                let (triangles, _) = gather_triangles(records, lanes);
                let (whole, depth) = (Bounds::of(&triangles.corners), DepthPlane::new(&triangles));
                let bounds = whole.within(visible);
                let wanted = lanes.greater(NO_TRIANGLE as i32) & bounds.has_pixels();
                let small_lanes = (wanted & SmallTriangles::accepts(&whole, &bounds)).bits();
                if small_lanes != 0 {
                    small.set_up(tile, &triangles, &depth, &bounds, lanes);
                }
                for lane in wanted.lanes() {
                    if small_lanes >> (lane % 32) & 1 != 0 {
                        this.draw_small::<L>(&small, lane);
                        continue;
                    }
                    this.draw_large(&LargeTriangle {
                        id: Int::splat(lanes.lane(lane)),
                        edges: Edges::new(triangles.points(lane), tile),
                        depth: depth.broadcast(lane),
                        bounds: bounds.lane(lane).relative_to(tile),
                    });
                }
            }
            let Self { stages, held, .. } = this;
            held.for_each::<L>(
                #[inline(always)]
                |offset| enqueue_held::<L>(stages, offset),
            );
        });
    }

    #[inline(always)]
    fn draw_small<L: Lanes<Scalar = S>>(&mut self, triangles: &SmallTriangles, lane: usize) {
        let id = triangles.id::<L>(lane);
        triangles.for_each_block(
            lane,
            #[inline(always)]
            |offset, covered, depths| self.test_block(block_at(offset), covered, id, depths),
        );
    }

    #[inline(always)]
    fn draw_large<L: Lanes<Scalar = S>>(&mut self, triangle: &LargeTriangle<L>) {
        let Some([buffer, _]) = buffers(self.stages) else { return };
        let hi_z = Some(&buffer.hi_z).filter(|_| self.test.compare.bounds_depth());
        let cells = triangle.cells(hi_z, self.tile, self.test.format);
        let blocks = triangle.edges.blocks::<L>();
        for rect in cell_rows(cells) {
            self.rect(triangle, &blocks, rect.intersection(triangle.bounds));
        }
    }

    /// Tests the blocks that a rectangle touches, row by row.
    #[inline(always)]
    fn rect<L: Lanes<Scalar = S>>(
        &mut self,
        triangle: &LargeTriangle<L>,
        blocks: &BlockEdges<L>,
        rect: Rect,
    ) {
        let (tile, height) = (self.tile, Block::height::<L>());
        let first = Block { x: rect.left & !3, y: rect.top & -height };
        let [x, y] = first.pixels();
        let [left_dx, mut dy] = triangle.depth.offset([x + tile.left, y + tile.top]);
        let (mut left_edges, mut block) = (blocks.at(first), first);
        while block.y < rect.bottom {
            let (mut edges, mut dx) = (left_edges, left_dx);
            while block.x < rect.right {
                let depths = triangle.depth.at_offset([dx, dy]);
                self.test_block(block, edges.covered(), triangle.id, depths);
                (edges, dx, block.x) = (blocks.step(edges, 4, 0), dx + 4.0, block.x + 4);
            }
            (left_edges, dy) = (blocks.step(left_edges, 0, height), dy + height as f32);
            block = Block { x: first.x, y: block.y + height };
        }
    }

    /// Tests the pixels of a block that the triangle with this id covers.
    #[inline(always)]
    fn test_block<L: Lanes<Scalar = S>>(
        &mut self,
        block: Block,
        mut live: Mask<L>,
        id: Int<L>,
        depths: L,
    ) {
        if let Some(cut) = self.cut {
            live &= block.within(cut);
        }
        let test = self.test;
        if test.compare != Compare::Always || test.write {
            let Some([buffer, _]) = buffers(self.stages) else { return };
            live = buffer.test_depth(test, offset_of(block), live, test.format.key(depths)).0;
        }
        if live.any() {
            let ids = live.select_int(id, NO_TRIANGLE as i32);
            self.add(block, live, BlockFragments { ids, depths });
        }
    }

    /// Queues a block if it is whole, and otherwise holds it.
    #[inline(always)]
    fn add<L: Lanes<Scalar = S>>(
        &mut self,
        block: Block,
        mut live: Mask<L>,
        mut fragments: BlockFragments<L>,
    ) {
        let offset = offset_of(block);
        if self.held.release::<L>(offset) {
            let Some([_, spare]) = buffers(self.stages) else { return };
            let earlier = HeldBlocks::fragments::<L>(spare, offset);
            if (earlier.live() & live).any() {
                enqueue_held::<L>(self.stages, offset);
            } else {
                (fragments, live) = (fragments.joined(earlier), live | earlier.live());
            }
        }
        if live.all() {
            let pixels = pixels_of(block, self.tile);
            enqueue(self.stages, block, fragments, pixels, Int::splat(1));
        } else if let Some([_, spare]) = buffers(self.stages) {
            self.held.hold(spare, offset, fragments);
        }
    }
}

/// The tile's depth, and the buffer of another sample, which this tile does not have.
#[inline(always)]
fn buffers<'s, S>(stages: &'s mut FragmentStages<'_, '_, S>) -> Option<[&'s mut Sample; 2]> {
    let [own, spare, ..] = &mut present(stages.run.visibility.as_deref_mut())?.samples;
    Some([own, spare])
}

#[inline(always)]
fn pixels_of<L: Lanes>(block: Block, tile: Rect) -> Int<L> {
    let top_left = (tile.left + block.x) | (tile.top + block.y) << 16;
    pack_pixels(Block { x: 0, y: 0 }.pixels()) + top_left
}

/// Idle lanes repeat a fragment, so that a shader sees no point outside its triangle.
#[inline(always)]
fn enqueue_held<L: Lanes>(stages: &mut FragmentStages<'_, '_, L::Scalar>, offset: usize) {
    out_of_line!(L, move || {
        let (block, tile) = (block_at(offset), stages.run.target.info.window);
        let Some([_, spare]) = buffers(stages) else { return };
        let held = HeldBlocks::fragments::<L>(spare, offset);
        let (live, pixels) = (held.live(), pixels_of::<L>(block, tile));
        let Some(lane) = present(live.lanes().next()) else { return };
        let fragments =
            BlockFragments { ids: live.select_int(held.ids, held.ids.lane(lane)), ..held };
        let pixels = live.select_int(pixels, pixels.lane(lane));
        enqueue(stages, block, fragments, pixels, live.select_int(1, 0));
    });
}

#[inline(always)]
fn enqueue<L: Lanes>(
    stages: &mut FragmentStages<'_, '_, L::Scalar>,
    block: Block,
    BlockFragments { ids, depths }: BlockFragments<L>,
    pixels: Int<L>,
    coverage: Int<L>,
) {
    let queue = &mut *stages.run.queue;
    let at = queue.len;
    queue.put_block(at, block, ids, pixels);
    coverage.store_in(&mut queue.coverage, at);
    if stages.tests.are_late {
        depths.to_bits().store_in(&mut queue.depths[0], at);
    }
    stages.advance::<L>();
}
