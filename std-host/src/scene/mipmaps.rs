//! The texels of a texture, with all its levels.

use std::sync::OnceLock;

use rastrum_core::Error;
use rastrum_core::format::{Rgba8, Srgba8};
use rastrum_core::texture::{CubeTexture, Sampler, Texture, generate_mipmaps, mipmap_len};

/// One chain of levels, or one for each face of a cube.
pub(super) struct Mipmaps {
    texels: Vec<[u8; 4]>,
    /// The same, averaged as light. They are made when a sampler first decodes sRGB.
    srgb_texels: OnceLock<Vec<[u8; 4]>>,
    width: u32,
    height: u32,
}

impl Mipmaps {
    /// Takes the first level of each face, row after row.
    pub fn new(
        [width, height]: [u32; 2],
        faces: impl ExactSizeIterator<Item = impl Iterator<Item = [u8; 4]>>,
    ) -> Result<Self, Error> {
        let len = mipmap_len(width, height);
        let mut texels = Vec::with_capacity(len * faces.len());
        for face in faces {
            let start = texels.len();
            texels.extend(face);
            texels.resize(start + len, [0; 4]);
            generate_mipmaps(Rgba8, &mut texels[start..], width, height)?;
        }
        Ok(Self { texels, srgb_texels: OnceLock::new(), width, height })
    }

    pub fn first_level(&self) -> &[[u8; 4]] {
        &self.texels[..self.width as usize * self.height as usize]
    }

    pub fn texture(&self, sampler: Sampler) -> Option<Texture<'_>> {
        let texture = Texture::mipmapped(Rgba8, self.texels(sampler), self.width, self.height);
        Some(texture.ok()?.with_sampler(sampler))
    }

    pub fn cube(&self, sampler: Sampler) -> Option<CubeTexture<'_>> {
        let texture = CubeTexture::mipmapped(Rgba8, self.texels(sampler), self.width);
        Some(texture.ok()?.with_sampler(sampler))
    }

    fn texels(&self, sampler: Sampler) -> &[[u8; 4]] {
        if !sampler.srgb() {
            return &self.texels;
        }
        self.srgb_texels.get_or_init(|| {
            let mut texels = self.texels.clone();
            for face in texels.chunks_mut(mipmap_len(self.width, self.height)) {
                generate_mipmaps(Srgba8, face, self.width, self.height)
                    .expect("the same size made the first chain");
            }
            texels
        })
    }
}
