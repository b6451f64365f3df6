//! Clearing a target.

use crate::format::{ColourFormat, Content, DepthFormat, Encode, Stencil8};
use crate::invariant::below;
use crate::lanes::Fixed;
use crate::limits::MAX_COLOUR_BUFFERS;
use crate::math::{Rect, Rgba};
use crate::setters::{padded, setters};
use crate::target::{
    AnyColours, AnyTarget, Buffer, Colours, SampleBuffers, Target, Visitor, Words, sample_rows,
};

/// What to fill a target's buffers with. Clearing uses no floating point.
#[doc(alias = "glClear")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Clear {
    /// The colour, or `None` to leave it.
    pub colour: Option<Rgba>,
    /// The value for buffers of integers, or `None` to leave them.
    pub integer: Option<u32>,
    /// For each colour buffer, a colour that takes the place of [`colour`](Self::colour).
    pub colours: [Option<Rgba>; MAX_COLOUR_BUFFERS],
    /// Likewise for [`integer`](Self::integer).
    pub integers: [Option<u32>; MAX_COLOUR_BUFFERS],
    /// The depth from 0 to 1, or `None` to leave it.
    pub depth: Option<f32>,
    /// The stencil value, or `None` to leave it.
    pub stencil: Option<u8>,
    /// Only these pixels of the frame are cleared. Off by default.
    pub scissor: Option<Rect>,
    /// Which of red, green, blue and alpha are cleared. All by default.
    pub colour_write: [bool; 4],
    /// Which bits of the stencil are cleared. All by default.
    pub stencil_write: u8,
}

impl Clear {
    /// Leaves every buffer as it is.
    pub const NOTHING: Self = Self {
        colour: None,
        integer: None,
        colours: [None; _],
        integers: [None; _],
        depth: None,
        stencil: None,
        scissor: None,
        colour_write: [true; 4],
        stencil_write: 0xff,
    };

    /// Clears to a colour, to the depth of the far plane, and integers and stencil to zero.
    pub const fn to(colour: Rgba) -> Self {
        Self::NOTHING.with_colour(colour).with_integer(0).with_depth(1.0).with_stencil(0)
    }

    /// Clears all buffers that hold colours to this one.
    #[must_use]
    pub const fn with_colour(self, colour: Rgba) -> Self {
        Self { colour: Some(colour), colours: [None; _], ..self }
    }

    /// Clears all buffers that hold integers to this one.
    #[must_use]
    pub const fn with_integer(self, integer: u32) -> Self {
        Self { integer: Some(integer), integers: [None; _], ..self }
    }

    /// Gives each of the target's colour buffers its own colour, in order. One that has `None`, or no
    /// entry, is left as it is. A buffer of integers takes no colour.
    ///
    /// ```
    /// use rastrum_core::Clear;
    /// use rastrum_core::math::Rgba;
    ///
    /// // For a picture, distances and ids.
    /// let (sky, far) = (Rgba::new(0.4, 0.6, 0.9, 1.0), Rgba::all(f32::INFINITY));
    /// let clear = Clear::to(sky).with_colours([Some(sky), Some(far)]).with_integer(u32::MAX);
    /// ```
    #[doc(alias("glClearBuffer", "with_colors"))]
    #[must_use]
    pub const fn with_colours<const N: usize>(self, colours: [Option<Rgba>; N]) -> Self {
        Self { colour: None, colours: padded(colours), ..self }
    }

    /// [`with_colours`](Self::with_colours) for the buffers that hold integers. The others keep their
    /// places in the list.
    #[must_use]
    pub const fn with_integers<const N: usize>(self, integers: [Option<u32>; N]) -> Self {
        Self { integer: None, integers: padded(integers), ..self }
    }

    setters! {
        with_depth(depth: f32) = Some(depth);
        with_stencil(stencil: u8) = Some(stencil);
        with_scissor(scissor: Rect) = Some(scissor);
        with_colour_write(colour_write: [bool; 4]) = colour_write;
        with_stencil_write(stencil_write: u8) = stencil_write;
    }

    /// The same for the colour buffers alone, unless it leaves them all.
    pub(crate) fn of_colours(&self) -> Option<Self> {
        let clears = (0..MAX_COLOUR_BUFFERS).any(|buffer| self.values_for(buffer) != (None, None));
        clears.then_some(Self { depth: None, stencil: None, ..*self })
    }

    /// The same for the stencil alone.
    pub(crate) fn of_stencil(&self) -> Self {
        let Self { stencil, stencil_write, scissor, .. } = *self;
        Self { stencil, stencil_write, scissor, ..Self::NOTHING }
    }

    #[inline(always)]
    fn values_for(&self, buffer: usize) -> (Option<Rgba>, Option<u32>) {
        let buffer = below(buffer, MAX_COLOUR_BUFFERS);
        (self.colours[buffer].or(self.colour), self.integers[buffer].or(self.integer))
    }

    /// The part of a window that the scissor leaves, counted from its top left, if there is one.
    #[inline(always)]
    fn part_of(&self, window: Rect) -> Option<Rect> {
        self.scissor.map(|scissor| match scissor.intersection(window) {
            part if part.is_empty() => Rect::EMPTY,
            part => part.relative_to(window),
        })
    }

    #[inline(always)]
    fn fill_colours(&self, index: usize, buffer: &mut impl Words, format: impl Encode, part: Rect) {
        let (channels, (colour, integer)) = (self.colour_write, self.values_for(index));
        let word = match (format.content(), colour, integer) {
            (Content::Integer, _, Some(integer)) => integer,
            (Content::Unorm, Some(Rgba { r, g, b, a }), _) => {
                format.encode(Rgba::<Fixed>::literal(r, g, b, a), None).lane(0) as u32
            }
            (Content::Float, Some(colour), _) => colour.r.to_bits(),
            (content @ (Content::FourFloats | Content::FourHalves), Some(colour), _) => {
                let words = content.encode_four(colour).map(|word| word.lane(0) as u32);
                return buffer.fill_four_words(part, words, channels);
            }
            _ => return,
        };
        if channels == [true; 4] {
            buffer.fill(part, word);
        } else {
            buffer.fill_bits(part, word, format.channel_bits(channels));
        }
    }

    #[inline(always)]
    fn fill_stencil(&self, buffer: &mut Buffer<'_, Stencil8>, part: Rect) {
        match (self.stencil, self.stencil_write) {
            (None, _) => {}
            (Some(value), 0xff) => buffer.fill(part, value.into()),
            (Some(value), written) => buffer.fill_bits(part, value.into(), written.into()),
        }
    }
}

impl Default for Clear {
    fn default() -> Self {
        Self::NOTHING
    }
}

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// Fills the buffers.
    #[inline(always)]
    pub fn clear(&mut self, clear: Clear) {
        let part = clear.part_of(self.window()).map(|part| sample_rows(part, C::SAMPLES));
        self.colours.for_each(&mut Fill { clear, part });
        if let Some(depth) = clear.depth {
            self.depth.fill(part.unwrap_or(self.depth.bounds()), D::clear_key(depth));
        }
        if self.has_stencil() {
            let part = part.unwrap_or(self.stencil.bounds());
            clear.fill_stencil(&mut self.stencil, part);
        }
    }
}

struct Fill {
    clear: Clear,
    part: Option<Rect>,
}

impl Visitor for Fill {
    #[inline(always)]
    fn visit<F: ColourFormat>(&mut self, index: usize, buffer: &mut Buffer<'_, F>) {
        self.clear.fill_colours(
            index,
            buffer,
            buffer.format(),
            self.part.unwrap_or(buffer.bounds()),
        );
    }
}

impl AnyTarget<'_> {
    /// What [`Target::clear`] does.
    #[inline(never)]
    pub fn clear(&mut self, clear: &Clear) {
        let (window, depth_format) = (self.info.window, self.info.depth_format);
        let part = clear.part_of(window).unwrap_or(window.relative_to(window));
        for SampleBuffers { colours, depth, stencil } in &mut self.samples {
            for (index, colours) in colours.iter_mut().enumerate() {
                colours.clear(clear, index, part);
            }
            if let Some(value) = clear.depth {
                depth.fill(part, depth_format.clear_key(value));
            }
            clear.fill_stencil(stencil, part);
        }
    }

    /// Whether a clear has a value of the right kind for each colour buffer's samples.
    pub fn is_cleared_by(&self, clear: &Clear) -> bool {
        self.resolved.iter().enumerate().all(|(index, colours)| {
            let (colour, integer) = clear.values_for(index);
            if colours.format.content() == Content::Integer {
                integer.is_some()
            } else {
                colour.is_some()
            }
        })
    }

    /// Gives the whole picture what resolving would, if every sample had been cleared.
    pub fn clear_picture(&mut self, clear: &Clear) {
        for (index, colours) in self.resolved.iter_mut().enumerate() {
            colours.clear(clear, index, colours.pixels.bounds());
        }
    }
}

impl AnyColours<'_> {
    /// Inlined into a loop, this would convert the colour ahead of it, even one that is `None`.
    /// That is harmless, but Valgrind reports it to C programs.
    #[inline(never)]
    fn clear(&mut self, clear: &Clear, index: usize, part: Rect) {
        clear.fill_colours(index, &mut self.pixels, self.format, part);
    }
}
