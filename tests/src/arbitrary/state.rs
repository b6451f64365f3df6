//! Any state, clear or sampler.

use rastrum_core::texture::{Filter, Mipmaps, Sampler, Wrap};
use rastrum_core::{
    AlphaTest, Blend, BlendEquation, BlendFactor, BlendOperation, Clear, Compare, Coordinates,
    Cull, PolygonMode, PolygonOffset, Provoking, State, Stencil, StencilOperation, Winding,
};

use super::Chooser;

impl Chooser<'_> {
    pub fn state(&mut self) -> State {
        let mut state = State::new().with_depth_test(Compare::LessEqual);
        // Half of all draws are ones that a frame can shade late.
        if self.one_in(2) {
            self.change_fragment_state(&mut state);
        }
        let others = [Coordinates::ClipDepthFromZero, Coordinates::Pixels];
        state.coordinates =
            self.sometimes(4, |this| this.one_of(&others)).unwrap_or(Coordinates::Clip);
        state.provoking = self.one_of(&[Provoking::Last, Provoking::Last, Provoking::First]);
        if self.one_in(5) {
            let plane = |this: &mut Self| {
                [-1.0, -1.0, -1.0, 0.5].map(|least| this.number(least..=1.0)).into()
            };
            state.clip_planes = [(); 6].map(|()| self.sometimes(2, plane));
        }
        state.viewport = self.sometimes(8, Self::rect);
        state.depth_range = self.sometimes(6, |this| [(); 2].map(|()| this.number(0.0..=1.0)));
        state.front_face = self.one_of(&[Winding::CounterClockwise, Winding::Clockwise]);
        let culls = [Cull::Back, Cull::Front, Cull::Back, Cull::FrontAndBack];
        state.cull = self.sometimes(4, |this| this.one_of(&culls)).unwrap_or(Cull::None);
        if self.one_in(4) {
            let modes = [PolygonMode::Line, PolygonMode::Point, PolygonMode::Fill];
            state.polygon_modes = [(); 2].map(|()| self.one_of(&modes));
        }
        state.polygon_offset = self.sometimes(5, |this| {
            PolygonOffset::new(this.number(-4.0..=4.0), this.number(-900.0..=900.0))
        });
        (state.point_size, state.line_width) = (self.number(0.0..=12.0), self.number(0.0..=6.0));
        state
            .with_multisample(!self.one_in(8))
            .with_centroid(self.one_in(3))
            .with_dither(self.one_in(4))
    }

    fn change_fragment_state(&mut self, state: &mut State) {
        state.scissor = self.sometimes(4, Self::rect);
        (state.alpha_to_coverage, state.alpha_to_one) = (self.one_in(4), self.one_in(4));
        state.alpha_test =
            self.sometimes(4, |this| AlphaTest::new(this.compare(), this.number(0.0..=1.0)));
        state.stencil = self.sometimes(2, |this| [this.stencil(), this.stencil()]);
        state.depth_test = self.sometimes(2, Self::compare);
        state.depth_write = !self.one_in(4);
        state.blend = self.sometimes(2, |this| match this.one_in(3) {
            true => Blend::ALPHA,
            false => Blend::separate(this.equation(), this.equation()).with_constant(this.colour()),
        });
        state.colour_write = self.channels();
    }

    fn compare(&mut self) -> Compare {
        use Compare::*;
        self.one_of(&[Always, Less, LessEqual, Greater, GreaterEqual, NotEqual, Equal, Never])
    }

    fn stencil(&mut self) -> Stencil {
        use StencilOperation::*;
        let all = [Keep, Zero, Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap];
        Stencil::new(self.compare(), self.byte())
            .with_read_mask(!self.byte())
            .with_write_mask(!self.byte())
            .on_fail(self.one_of(&all))
            .on_depth_fail(self.one_of(&all))
            .on_pass(self.one_of(&all))
    }

    fn equation(&mut self) -> BlendEquation {
        use BlendFactor::*;
        use BlendOperation::*;
        let factors = [
            One,
            Zero,
            SourceColour,
            OneMinusSourceColour,
            DestinationColour,
            OneMinusDestinationColour,
            SourceAlpha,
            OneMinusSourceAlpha,
            DestinationAlpha,
            OneMinusDestinationAlpha,
            ConstantColour,
            OneMinusConstantColour,
            ConstantAlpha,
            OneMinusConstantAlpha,
            SourceAlphaSaturate,
        ];
        let operation = self.one_of(&[Add, Subtract, ReverseSubtract, Min, Max]);
        BlendEquation::new(self.one_of(&factors), operation, self.one_of(&factors))
    }

    pub fn clear(&mut self) -> Clear {
        let mut clear = Clear::to(self.colour());
        if self.one_in(3) {
            clear.colour = clear.colour.filter(|_| self.one_in(2));
            clear.depth = self.sometimes(2, |this| this.number(0.0..=1.0));
            (clear.stencil, clear.stencil_write) = (self.sometimes(2, Self::byte), !self.byte());
            (clear.scissor, clear.colour_write) = (self.sometimes(2, Self::rect), self.channels());
        }
        clear
    }

    pub fn sampler(&mut self) -> Sampler {
        let filters = [Filter::Linear, Filter::Nearest, Filter::Linear, Filter::Cubic];
        let wraps =
            [Wrap::Repeat, Wrap::Mirror, Wrap::ClampToEdge, Wrap::Repeat, Wrap::ClampToBorder];
        Sampler::TRILINEAR
            .with_filters(self.one_of(&filters), self.one_of(&filters))
            .with_mipmaps(self.one_of(&[Mipmaps::Linear, Mipmaps::Nearest, Mipmaps::Off]))
            .with_wrap(self.one_of(&wraps), self.one_of(&wraps))
            .with_border(self.colour())
            .with_srgb(self.one_in(6))
            .with_anisotropy(self.sometimes(8, Self::byte).unwrap_or(1))
            .with_level_bias(self.sometimes(6, |this| this.number(-3.0..=3.0)).unwrap_or(0.0))
    }
}
