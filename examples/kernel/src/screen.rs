//! The framebuffer of UEFI's Graphics Output Protocol.

use rastrum_core::format::ChannelMasks;
use uefi::boot::{OpenProtocolAttributes, OpenProtocolParams};
use uefi::proto::console::gop::{GraphicsOutput, ModeInfo, PixelFormat};
use uefi::{Status, boot};

/// Video memory, which is only ever written.
pub struct Screen {
    pub size: [u32; 2],
    pub format: ChannelMasks,
    pixels: *mut u32,
    len: usize,
    /// In pixels.
    stride: usize,
}

impl Screen {
    /// The screen in the mode that the firmware chose.
    pub fn from_firmware() -> uefi::Result<Self> {
        let handle = boot::get_handle_for_protocol::<GraphicsOutput>()?;
        // To open it exclusively would disconnect the firmware's console, where errors are shown.
        let opener = OpenProtocolParams { handle, agent: boot::image_handle(), controller: None };
        // SAFETY: nothing removes the protocol before it is closed, at the end of this function.
        let mut output = unsafe {
            boot::open_protocol::<GraphicsOutput>(opener, OpenProtocolAttributes::GetProtocol)
        }?;
        let mode = output.current_mode_info();
        let format = channel_masks(&mode).ok_or(Status::UNSUPPORTED)?;
        let (width, height) = mode.resolution();
        let mut memory = output.frame_buffer();
        Ok(Self {
            size: [width as u32, height as u32],
            format,
            pixels: memory.as_mut_ptr().cast(),
            len: memory.size() / size_of::<u32>(),
            stride: mode.stride(),
        })
    }

    pub fn write_row(&mut self, y: usize, row: &[u32]) {
        for (index, &pixel) in (y * self.stride..self.len).zip(row) {
            // SAFETY: the index is inside the framebuffer, which the firmware has mapped.
            unsafe { self.pixels.add(index).write_volatile(pixel) };
        }
    }
}

/// `None` if the mode has no framebuffer, or its pixels are not of four bytes.
fn channel_masks(mode: &ModeInfo) -> Option<ChannelMasks> {
    match mode.pixel_format() {
        PixelFormat::Rgb => ChannelMasks::new(0xff, 0xff00, 0xff_0000, 0),
        PixelFormat::Bgr => ChannelMasks::new(0xff_0000, 0xff00, 0xff, 0),
        PixelFormat::Bitmask => {
            let masks = mode.pixel_bitmask()?;
            // The highest bit of any mask gives the size of a pixel.
            let is_wide = (masks.red | masks.green | masks.blue | masks.reserved) >> 24 != 0;
            ChannelMasks::new(masks.red, masks.green, masks.blue, 0).filter(|_| is_wide)
        }
        PixelFormat::BltOnly => None,
    }
}
