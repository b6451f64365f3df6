//! Specifying texture images (sections 3.8.1 to 3.8.3).

use super::object::Description;
use super::{Base, Target};
use crate::api::Source;
use crate::error::{Error, Result, size};
use crate::rasterization::pixels::{Content, Image, Layout, Transfer};
use crate::{Context, gl};

/// An image of a bound texture.
#[derive(Clone, Copy)]
struct Slot {
    target: Target,
    /// The face and the level.
    key: [usize; 2],
}

impl Slot {
    fn new(name: u32, level: i32, dimensions: usize) -> Result<Self> {
        let (target, face) = Target::of_image(name)?;
        Error::InvalidEnum.unless(target.dimensions() == dimensions)?;
        Ok(Self { target, key: [face, target.level(level)?] })
    }

    /// Checks all but whether it is too large.
    fn describe(
        self,
        internal_format: u32,
        whole_size: [i32; 3],
        border: i32,
    ) -> Result<Description> {
        let base = Base::of(internal_format).ok_or(Error::InvalidValue)?;
        Error::InvalidValue.unless(
            matches!(border, 0 | 1)
                && (self.target != Target::Cube || whole_size[0] == whole_size[1]),
        )?;
        let border =
            [0, 1, 2].map(|axis| if axis < self.target.dimensions() { border as usize } else { 0 });
        let side = |axis: usize| size(i64::from(whole_size[axis]) - 2 * border[axis] as i64);
        let size = [side(0)?, side(1)?, side(2)?];
        Error::InvalidOperation
            .unless(base != Base::Depth || matches!(self.target, Target::Line | Target::Plane))?;
        let is_compressed = (gl::COMPRESSED_ALPHA..=gl::COMPRESSED_RGBA).contains(&internal_format);
        Ok(Description {
            size,
            border,
            internal_format: if is_compressed { base as u32 } else { internal_format },
            base,
        })
    }

    fn has_room(self, description: &Description) -> bool {
        description.size.iter().all(|&side| side <= self.target.max_size() >> self.key[1])
    }
}

fn check_content(base: Base, content: Content) -> Result {
    let has_depth = matches!(content, Content::Depth | Content::DepthStencil);
    Error::InvalidOperation.unless((base == Base::Depth) == has_depth)?;
    Error::InvalidEnum.unless(content != Content::Stencil)
}

impl Context {
    fn tex_image(
        &mut self,
        dimensions: usize,
        name: u32,
        level: i32,
        internal_format: i32,
        size: [i32; 3],
        border: i32,
        layout: [u32; 2],
        pixels: Source,
    ) -> Result {
        let describe = |slot: Slot| {
            let description = slot.describe(internal_format as u32, size, border)?;
            check_content(description.base, Layout::new(layout)?.content).map(|()| description)
        };
        if let Ok(target) = Target::of_proxy(name) {
            self.outside_primitive()?;
            Error::InvalidEnum.unless(target.dimensions() == dimensions)?;
            let slot = Slot { target, key: [0, target.level(level)?] };
            self.own_textures.proxies[target as usize][slot.key[1]] =
                Some(describe(slot)?).filter(|own| slot.has_room(own));
            return Ok(());
        }
        let checked = Slot::new(name, level, dimensions).and_then(|slot| {
            let description = describe(slot)?;
            Error::InvalidValue.unless(slot.has_room(&description)).map(|()| (slot, description))
        });
        self.compile_image(
            if checked.is_ok() { pixels } else { Source::NULL },
            size,
            dimensions,
            layout,
            move |context, image| {
                let (slot, description) = checked?;
                context.write_texels(slot, Some(description), [0; 3], image?)
            },
        )
    }

    fn write_texels(
        &mut self,
        Slot { target, key }: Slot,
        anew: Option<Description>,
        origin: [usize; 3],
        image: Image<'_>,
    ) -> Result {
        let name = self.bound_name(target);
        self.release_texture(target, name)?;
        let texture = self.own_textures.or_named_mut(self.objects.textures.get_mut(name), target);
        anew.map_or(Ok(()), |description| texture.define(key, description))?;
        texture.write(
            key,
            origin,
            image,
            Transfer { mode: &self.state.pixel_mode, maps: &self.pixel_maps },
        )
    }

    /// Checks a part of an image, and gives its origin from the corner of the border.
    fn locate(
        &mut self,
        Slot { target, key }: Slot,
        offset: [i32; 3],
        extent: [i32; 3],
    ) -> Result<(Base, [usize; 3])> {
        let description =
            self.bound_texture(target).description(key).ok_or(Error::InvalidOperation)?;
        let start = |axis: usize| {
            let start = size(i64::from(offset[axis]) + description.border[axis] as i64)?;
            Error::InvalidValue
                .unless(start.saturating_add(size(extent[axis])?) <= description.whole_size()[axis])
                .map(|()| start)
        };
        Ok((description.base, [start(0)?, start(1)?, start(2)?]))
    }

    fn tex_sub_image(
        &mut self,
        dimensions: usize,
        name: u32,
        level: i32,
        offset: [i32; 3],
        size: [i32; 3],
        layout: [u32; 2],
        pixels: Source,
    ) -> Result {
        let slot = Slot::new(name, level, dimensions);
        let may_fit = slot
            .is_ok_and(|slot| size.iter().all(|&side| side as usize <= slot.target.max_size() + 2));
        self.compile_image(
            if may_fit { pixels } else { Source::NULL },
            size,
            dimensions,
            layout,
            move |context, image| {
                let (slot, image) = (slot?, image?);
                let (base, origin) = context.locate(slot, offset, size)?;
                check_content(base, image.content())?;
                context.write_texels(slot, None, origin, image)
            },
        )
    }

    /// Pixels outside the framebuffer are left out.
    fn copy_texels(
        &mut self,
        slot: Slot,
        anew: Option<Description>,
        base: Base,
        [x, y, z]: [usize; 3],
        area: [i32; 4],
    ) -> Result {
        let snapshot = self
            .snapshot(if base == Base::Depth { Content::Depth } else { Content::Colour }, area)?;
        self.write_texels(
            slot,
            anew,
            [x + snapshot.skipped[0], y + snapshot.skipped[1], z],
            snapshot.image()?,
        )
    }

    fn copy_tex_image(
        &mut self,
        dimensions: usize,
        name: u32,
        level: i32,
        internal_format: u32,
        area: [i32; 4],
        border: i32,
    ) -> Result {
        let slot = Slot::new(name, level, dimensions)?;
        Error::InvalidEnum.unless(internal_format > 4 && Base::of(internal_format).is_some())?;
        let description = slot.describe(internal_format, [area[2], area[3], 1], border)?;
        Error::InvalidValue.unless(slot.has_room(&description))?;
        self.copy_texels(slot, Some(description), description.base, [0; 3], area)
    }

    fn copy_tex_sub_image(
        &mut self,
        dimensions: usize,
        name: u32,
        level: i32,
        offset: [i32; 3],
        area: [i32; 4],
    ) -> Result {
        let slot = Slot::new(name, level, dimensions)?;
        let (base, origin) = self.locate(slot, offset, [area[2], area[3], 1])?;
        self.copy_texels(slot, None, base, origin, area)
    }
}

/// Declares the commands of each number of dimensions, which fill in what they lack.
macro_rules! commands {
    ($($name:ident($($argument:ident: $kind:ty),*) => $general:ident $arguments:tt;)*) => {
        impl Context {
            $(pub(crate) fn $name(&mut self, $($argument: $kind),*) -> Result {
                self.$general $arguments
            })*
        }
    };
}

commands! {
    tex_image_1d(target: u32, level: i32, internal: i32, width: i32, border: i32, format: u32, kind: u32, pixels: Source)
        => tex_image(1, target, level, internal, [width, 1, 1], border, [format, kind], pixels);
    tex_image_2d(target: u32, level: i32, internal: i32, width: i32, height: i32, border: i32, format: u32, kind: u32, pixels: Source)
        => tex_image(2, target, level, internal, [width, height, 1], border, [format, kind], pixels);
    tex_image_3d(target: u32, level: i32, internal: i32, width: i32, height: i32, depth: i32, border: i32, format: u32, kind: u32, pixels: Source)
        => tex_image(3, target, level, internal, [width, height, depth], border, [format, kind], pixels);
    tex_sub_image_1d(target: u32, level: i32, x: i32, width: i32, format: u32, kind: u32, pixels: Source)
        => tex_sub_image(1, target, level, [x, 0, 0], [width, 1, 1], [format, kind], pixels);
    tex_sub_image_2d(target: u32, level: i32, x: i32, y: i32, width: i32, height: i32, format: u32, kind: u32, pixels: Source)
        => tex_sub_image(2, target, level, [x, y, 0], [width, height, 1], [format, kind], pixels);
    tex_sub_image_3d(target: u32, level: i32, x: i32, y: i32, z: i32, width: i32, height: i32, depth: i32, format: u32, kind: u32, pixels: Source)
        => tex_sub_image(3, target, level, [x, y, z], [width, height, depth], [format, kind], pixels);
    copy_tex_image_1d(target: u32, level: i32, internal: u32, left: i32, bottom: i32, width: i32, border: i32)
        => copy_tex_image(1, target, level, internal, [left, bottom, width, 1], border);
    copy_tex_image_2d(target: u32, level: i32, internal: u32, left: i32, bottom: i32, width: i32, height: i32, border: i32)
        => copy_tex_image(2, target, level, internal, [left, bottom, width, height], border);
    copy_tex_sub_image_1d(target: u32, level: i32, x: i32, left: i32, bottom: i32, width: i32)
        => copy_tex_sub_image(1, target, level, [x, 0, 0], [left, bottom, width, 1]);
    copy_tex_sub_image_2d(target: u32, level: i32, x: i32, y: i32, left: i32, bottom: i32, width: i32, height: i32)
        => copy_tex_sub_image(2, target, level, [x, y, 0], [left, bottom, width, height]);
    copy_tex_sub_image_3d(target: u32, level: i32, x: i32, y: i32, z: i32, left: i32, bottom: i32, width: i32, height: i32)
        => copy_tex_sub_image(3, target, level, [x, y, z], [left, bottom, width, height]);
}

/// OpenGL 1.5 has no specific compressed format, and these commands take no other.
macro_rules! refused {
    ($($name:ident($($kind:ty),*);)*) => {
        impl Context {
            $(pub(crate) fn $name(&mut self, $(_: $kind),*) -> Result {
                Err(Error::InvalidEnum)
            })*
        }
    };
}

refused! {
    compressed_tex_image_1d(u32, i32, u32, i32, i32, i32, Source);
    compressed_tex_image_2d(u32, i32, u32, i32, i32, i32, i32, Source);
    compressed_tex_image_3d(u32, i32, u32, i32, i32, i32, i32, i32, Source);
    compressed_tex_sub_image_1d(u32, i32, i32, i32, u32, i32, Source);
    compressed_tex_sub_image_2d(u32, i32, i32, i32, i32, i32, u32, i32, Source);
    compressed_tex_sub_image_3d(u32, i32, i32, i32, i32, i32, i32, i32, u32, i32, Source);
}
