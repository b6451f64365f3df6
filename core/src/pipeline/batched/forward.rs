//! Drawing triangles in order, straight into the target.

use super::drawable::{Description, Program};
use super::queue::Queue;
use super::records::gather_triangles;
use crate::format::DepthFormat;
use crate::geometry::{Bounds, Viewport};
use crate::lanes::{Int, Lanes, Mask, SetBits, Simd, out_of_line};
use crate::math::Rect;
use crate::merge::{DepthTest, Place, write_colours, writes_colour};
use crate::raster::{DepthPlane, Edges, cell_rect, for_each_chunk};
use crate::target::Block;
use crate::{Colours, Target};

/// Rasterizes, tests, shades and merges the triangles with these ids.
#[inline(always)]
pub(crate) fn draw_in_order<L: Lanes, C: Colours, D: DepthFormat>(
    simd: Simd,
    program: &dyn Program<L::Scalar>,
    records: &[u32],
    ids: &[u32],
    queue: &mut Queue,
    target: &mut Target<'_, C, D>,
) {
    out_of_line::<L, _>(
        #[inline(always)]
        || {
            let description = program.describe();
            let mut forward = Forward {
                simd,
                program,
                test: DepthTest::new::<D>(description.state),
                is_shaded: description.is_shaded::<C>(),
                description,
                records,
                queue,
                target,
            };
            forward.queue.len = 0;
            forward.triangles::<L>(ids);
            forward.flush::<L>();
        },
    );
}

struct Forward<'a, 't, S, C, D: DepthFormat> {
    simd: Simd,
    program: &'a dyn Program<S>,
    description: Description<'a, S>,
    test: DepthTest,
    is_shaded: bool,
    records: &'a [u32],
    queue: &'a mut Queue,
    target: &'a mut Target<'t, C, D>,
}

impl<S: crate::lanes::Scalar, C: Colours, D: DepthFormat> Forward<'_, '_, S, C, D> {
    #[inline(always)]
    fn triangles<L: Lanes<Scalar = S>>(&mut self, ids: &[u32]) {
        let (frame, window) = (self.target.frame(), self.target.window());
        let visible = Viewport::<S>::visible(self.description.state, frame, window);
        for ids in ids.chunks(L::WIDTH) {
            let lanes = Int::<L>::from_lanes(|lane| ids.get(lane).map_or(0, |&id| id as i32));
            let (triangle, _) = gather_triangles(self.records, lanes);
            let (bounds, depth) =
                (Bounds::of(&triangle.corners).within(visible), DepthPlane::new(&triangle));
            for (lane, &id) in ids.iter().enumerate() {
                let (points, depth) = (triangle.points(lane), depth.broadcast(lane));
                for_each_chunk(
                    bounds.lane(lane),
                    #[inline(always)]
                    |chunk| self.chunk(id, &Edges::new(points, chunk), &depth, chunk),
                );
            }
        }
    }

    #[inline(always)]
    fn chunk<L: Lanes<Scalar = S>>(
        &mut self,
        id: u32,
        edges: &Edges,
        depth: &DepthPlane<L>,
        chunk: Rect,
    ) {
        let local = chunk.relative_to(chunk);
        if L::WIDTH == 1 {
            for y in 0..local.bottom {
                for x in edges.span(y, 0..local.right) {
                    let block = Block { x: chunk.left + x, y: chunk.top + y };
                    self.block(id, block, Mask::splat(true), depth);
                }
            }
            return;
        }
        let blocks = edges.blocks::<L>();
        let cells = edges.cells::<L>(
            local,
            #[inline(always)]
            |_| Mask::splat(true),
        );
        for cell in SetBits(cells) {
            let cell = cell_rect(cell).intersection(local);
            let mut block = Block { x: cell.left, y: cell.top };
            while block.y < cell.bottom {
                let [x, y] = block.pixels::<L>();
                let covered = blocks.at(block).covered() & x.less(cell.right) & y.less(cell.bottom);
                if covered.any() {
                    let block = Block { x: chunk.left + block.x, y: chunk.top + block.y };
                    self.block(id, block, covered, depth);
                }
                block.x += Block::width::<L>();
                if block.x >= cell.right {
                    block = Block { x: cell.left, y: block.y + Block::height::<L>() };
                }
            }
        }
    }

    /// Queues the covered pixels of a block of the frame, after their tests where those can be early.
    #[inline(always)]
    fn block<L: Lanes<Scalar = S>>(
        &mut self,
        id: u32,
        block: Block,
        covered: Mask<L>,
        depth: &DepthPlane<L>,
    ) {
        let window = self.target.window();
        let local = Block { x: block.x - window.left, y: block.y - window.top };
        let [x, y] = block.pixels();
        let (depth, at) = (depth.at([x, y]), self.queue.len);
        let mut live = covered;
        if self.description.effects.tests_late() {
            depth.to_bits().store_wrapping(&mut self.queue.depths, at);
        } else {
            live = self.test.apply(&mut self.target.depth, local, covered, depth);
        }
        let Some(lane) = live.lanes().next().filter(|_| self.is_shaded) else { return };
        // Idle lanes shade a live pixel again, so that a shader sees no point outside its triangle.
        let stand_in = (block.x + lane as i32 % 4) | (block.y + lane as i32 / 4) << 16;
        live.select_int(-1, 0).store_wrapping(&mut self.queue.live, at);
        self.queue.set_block(at, local);
        self.queue.push(Int::splat(id as i32), live.select_int(x | y << 16, stand_in));
        if self.queue.is_full() {
            self.flush::<L>();
        }
    }

    #[inline(always)]
    fn flush<L: Lanes<Scalar = S>>(&mut self) {
        if self.queue.len > 0 {
            self.program.shade_fragments(self.simd, self.records, self.queue);
            out_of_line::<L, _>(
                #[inline(always)]
                || self.merge::<L>(),
            );
            self.queue.len = 0;
        }
    }

    #[inline(always)]
    fn merge<L: Lanes<Scalar = S>>(&mut self) {
        let (queue, state, effects) =
            (&*self.queue, self.description.state, self.description.effects);
        for at in queue.vectors::<L>() {
            let block = queue.block(at);
            let mut live = Int::<L>::load_wrapping(&queue.live, at).less(0);
            if effects.tests_late() {
                let depth = L::from_bits(Int::load_wrapping(&queue.depths, at));
                live = self.test.apply(&mut self.target.depth, block, live, depth);
            }
            if writes_colour::<C>(state) {
                write_colours(
                    self.target,
                    state,
                    Place::Part(block, live),
                    effects.colours,
                    #[inline(always)]
                    |index| queue.colour(index, at),
                );
            }
        }
    }
}
