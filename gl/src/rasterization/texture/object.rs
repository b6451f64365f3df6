//! A texture's images, and whether they are complete (sections 3.8.8 and 3.8.10).
//!
//! All images lie in one list, by face and then by level, which is the order that the core samples.

use alloc::vec::Vec;
use core::ops::Range;

use rastrum_core::format::{R32F, Rgba8};
use rastrum_core::texture::{generate_mipmaps_3d, mipmap_len_3d};

use super::{Base, Target, TextureParameters};
use crate::error::Result;
use crate::rasterization::pixels::{Image, Transfer};
use crate::{gl, heap};

#[derive(Clone, Copy, PartialEq)]
pub struct Description {
    /// Without the border.
    pub size: [usize; 3],
    /// For each axis.
    pub border: [usize; 3],
    pub internal_format: u32,
    pub base: Base,
}

impl Description {
    pub fn whole_size(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.size[axis] + 2 * self.border[axis])
    }

    fn len(&self) -> usize {
        self.size.iter().product()
    }

    /// That of the level so many after this.
    fn reduced(&self, steps: usize) -> Self {
        Self { size: self.size.map(|side| (side >> steps).max(1)), ..*self }
    }

    fn full_chain(&self) -> usize {
        self.size.iter().fold(1, |all, side| all | side).ilog2() as usize + 1
    }
}

struct Level {
    /// The face, and the number of the level.
    key: [usize; 2],
    description: Description,
    /// Where there is a border: the whole image. Only queries read it.
    with_border: Vec<u32>,
    /// Whether each texel that it has ever been given has an alpha of one. Others are undefined.
    is_opaque: bool,
}

/// The levels that a complete texture samples.
#[derive(Clone, Copy, PartialEq)]
pub struct Chain {
    pub start: usize,
    pub size: [u32; 3],
    pub levels: u32,
    pub base: Base,
    /// Whether it is in the texture's second list.
    pub is_copy: bool,
    /// Whether every texel is known to have an alpha of one.
    pub is_opaque: bool,
}

pub struct Texture {
    pub target: Target,
    pub parameters: TextureParameters,
    /// The serial number of the last recording that reads it.
    pub last_use: u64,
    levels: Vec<Level>,
    texels: Vec<u32>,
    /// The sampled levels of a cube that has others between them.
    copy: Vec<u32>,
    /// The chain, if there is one, and the levels that were asked of it. Any change of texels ends it.
    known: Option<(Range<usize>, Option<Chain>)>,
}

impl Texture {
    pub fn new(target: Target) -> Self {
        let parameters = TextureParameters::default();
        Self {
            target,
            parameters,
            last_use: 0,
            levels: Vec::new(),
            texels: Vec::new(),
            copy: Vec::new(),
            known: None,
        }
    }

    fn place(&self, key: [usize; 2]) -> core::result::Result<usize, usize> {
        self.levels.binary_search_by_key(&key, |level| level.key)
    }

    /// Where the texels of the level in this place start.
    fn start(&self, place: usize) -> usize {
        self.levels[..place].iter().map(|level| level.description.len()).sum()
    }

    pub fn description(&self, key: [usize; 2]) -> Option<Description> {
        Some(self.levels[self.place(key).ok()?].description)
    }

    /// All of an image, with its border.
    pub fn image(&self, key: [usize; 2]) -> &[u32] {
        let Ok(place) = self.place(key) else { return &[] };
        let Level { description, with_border, .. } = &self.levels[place];
        if with_border.is_empty() {
            &self.texels[self.start(place)..][..description.len()]
        } else {
            with_border
        }
    }

    pub fn texels(&self, chain: &Chain) -> &[u32] {
        if chain.is_copy { &self.copy } else { self.texels.get(chain.start..).unwrap_or_default() }
    }

    /// Replaces an image by one of zeros.
    pub fn define(&mut self, key: [usize; 2], description: Description) -> Result {
        let whole_len =
            if description.border[0] > 0 { description.whole_size().iter().product() } else { 0 };
        let (with_border, is_opaque) =
            (heap::filled(0, whole_len)?, description.base != Base::Depth);
        let level = Level { key, description, with_border, is_opaque };
        let (old_len, len) = (self.description(key).map_or(0, |old| old.len()), description.len());
        self.texels.try_reserve_exact(len.saturating_sub(old_len))?;
        self.levels.try_reserve(1)?;

        let (Ok(place) | Err(place)) = self.place(key);
        let (start, old_end) = (self.start(place), self.texels.len());
        let new_end = old_end - old_len + len;
        self.texels.resize(old_end.max(new_end), 0);
        self.texels.copy_within(start + old_len..old_end, start + len);
        self.texels[start..(start + len).min(old_end)].fill(0);
        self.texels.truncate(new_end);
        match self.place(key) {
            Ok(_) => self.levels[place] = level,
            Err(_) => self.levels.insert(place, level),
        }
        self.known = None;
        Ok(())
    }

    /// Puts pixels into an image that has room for them, counted from the corner of its border.
    pub fn write(
        &mut self,
        key: [usize; 2],
        origin: [usize; 3],
        image: Image<'_>,
        transfer: Transfer<'_>,
    ) -> Result {
        let Ok(place) = self.place(key) else { return Ok(()) };
        let (start, Level { description, with_border, is_opaque, .. }) =
            (self.start(place), &mut self.levels[place]);
        let (inner, whole) =
            (&mut self.texels[start..][..description.len()], description.whole_size());
        let offset = |[x, y, z]: [usize; 3]| (z * whole[1] + y) * whole[0] + x;
        let (texels, [width, height, depth]) =
            (if with_border.is_empty() { &mut *inner } else { &mut *with_border }, image.size());
        for (y, z) in (0..if image.is_absent() { 0 } else { depth })
            .flat_map(|z| (0..height).map(move |y| (y, z)))
        {
            let row = &mut texels[offset([origin[0], origin[1] + y, origin[2] + z])..][..width];
            image.read([0, y, z], transfer, row);
            description.base.keep_each(row);
            *is_opaque =
                *is_opaque && row.iter().fold(!0, |all, texel| all & texel).to_ne_bytes()[3] == 255;
        }
        if !with_border.is_empty() && !inner.is_empty() {
            let ([width, height, _], [left, bottom, front]) =
                (description.size, description.border);
            for (at, row) in inner.chunks_mut(width).enumerate() {
                row.copy_from_slice(
                    &with_border[offset([left, bottom + at % height, front + at / height])..]
                        [..width],
                );
            }
        }
        self.known = None;
        if self.parameters.generates_mipmaps && key[1] == self.parameters.levels().start {
            self.generate_mipmaps(key)
        } else {
            Ok(())
        }
    }

    fn generate_mipmaps(&mut self, [face, base_level]: [usize; 2]) -> Result {
        let (Ok(place), Some(first)) =
            (self.place([face, base_level]), self.description([face, base_level]))
        else {
            return Ok(());
        };
        if first.len() == 0 {
            return Ok(());
        }
        let [width, height, depth] = first.size.map(|side| side as u32);
        let mut chain = heap::filled(0u32, mipmap_len_3d(width, height, depth))?;
        chain[..first.len()].copy_from_slice(&self.texels[self.start(place)..][..first.len()]);
        // The sizes are within the core's limits.
        _ = match first.base {
            Base::Depth => generate_mipmaps_3d(
                R32F,
                bytemuck::cast_slice_mut(&mut chain),
                width,
                height,
                depth,
            ),
            _ => generate_mipmaps_3d(
                Rgba8,
                bytemuck::cast_slice_mut(&mut chain),
                width,
                height,
                depth,
            ),
        };
        let mut rest = &chain[first.len()..];
        for step in 1..first.full_chain().min(self.parameters.levels().len()) {
            let description = first.reduced(step);
            self.define([face, base_level + step], description)?;
            self.levels[place + step].is_opaque = self.levels[place].is_opaque;
            let (start, (own, later)) =
                (self.start(place + step), rest.split_at(description.len()));
            self.texels[start..][..own.len()].copy_from_slice(own);
            rest = later;
        }
        Ok(())
    }

    /// The levels that its filter may read.
    fn wanted_levels(&self) -> Range<usize> {
        let levels = self.parameters.levels();
        if matches!(self.parameters.minify, gl::NEAREST | gl::LINEAR) {
            levels.start..levels.start + 1
        } else {
            levels
        }
    }

    /// Whether [`chain`](Self::chain) may replace texels that a draw has been given.
    pub fn would_copy(&self) -> bool {
        !self.copy.is_empty()
            && self.known.as_ref().is_none_or(|known| known.0 != self.wanted_levels())
    }

    /// None if it is not complete.
    pub fn chain(&mut self) -> Result<Option<Chain>> {
        let wanted = self.wanted_levels();
        if let Some((levels, chain)) = &self.known
            && *levels == wanted
        {
            return Ok(*chain);
        }
        let chain = self.find_chain(wanted.clone())?;
        self.known = Some((wanted, chain));
        Ok(chain)
    }

    fn find_chain(&mut self, wanted: Range<usize>) -> Result<Option<Chain>> {
        let Some(first) =
            self.description([0, wanted.start]).filter(|own| own.len() > 0 && !wanted.is_empty())
        else {
            return Ok(None);
        };
        let (count, faces) = (first.full_chain().min(wanted.len()), self.target.faces());
        let mut keys = (0..faces).flat_map(|face| (0..count).map(move |step| (face, step)));
        if !keys.all(|(face, step)| {
            self.description([face, wanted.start + step]) == Some(first.reduced(step))
        }) {
            return Ok(None);
        }
        let start = |face| self.start(self.place([face, wanted.start]).unwrap_or_default());
        let starts: heapless::Vec<usize, 6> = (0..faces).map(start).collect();
        let len: usize = (0..count).map(|step| first.reduced(step).len()).sum();
        let is_copy = starts.windows(2).any(|pair| pair[1] - pair[0] != len);
        if is_copy {
            self.copy.clear();
            self.copy.try_reserve_exact(faces * len)?;
            starts
                .iter()
                .for_each(|&start| self.copy.extend_from_slice(&self.texels[start..][..len]));
        }
        Ok(Some(Chain {
            start: starts[0],
            size: first.size.map(|side| side as u32),
            levels: count as u32,
            base: first.base,
            is_copy,
            is_opaque: self.levels.iter().all(|level| level.is_opaque),
        }))
    }
}
