//! Sends the strips of both cores to the panel, by DMA.

use core::cell::RefCell;

use critical_section::Mutex;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiBus;
use rastrum_core::math::Rect;
use rp2040_hal::dma::single_buffer::{Config, Transfer};
use rp2040_hal::dma::{CH0, Channel};
use static_cell::ConstStaticCell;

use crate::board::{Bus, DataOrCommand};
use crate::scene::SIZE;

/// Taller strips take more RAM, and set up fewer triangles twice.
pub const STRIP_SIZE: [u32; 2] = [SIZE[0] / 2, 48];
pub const STRIP_LEN: usize = (STRIP_SIZE[0] * STRIP_SIZE[1]) as usize;
const _: () = assert!(SIZE[1].is_multiple_of(STRIP_SIZE[1]), "strips are sent whole");

/// Commands of the MIPI display command set.
const SET_COLUMNS: u8 = 0x2a;
const SET_ROWS: u8 = 0x2b;
const MEMORY_WRITE: u8 = 0x2c;

pub type Pixels = &'static mut [u16; STRIP_LEN];

struct Panel {
    sending: Transfer<Channel<CH0>, &'static mut [u8], Bus>,
    data_or_command: DataOrCommand,
}

static PANEL: Mutex<RefCell<Option<Panel>>> = Mutex::new(RefCell::new(None));
/// The third colour buffer: DMA reads one while each core draws in another.
static SPARE: ConstStaticCell<[u16; STRIP_LEN]> = ConstStaticCell::new([0; _]);

/// Takes the bus of a panel that is selected, and is taking pixels for its whole screen.
pub fn start(channel: Channel<CH0>, bus: Bus, data_or_command: DataOrCommand) {
    // A black strip, so that there is always a transfer to take a buffer from.
    let sending = Config::new(channel, bytemuck::cast_slice_mut(SPARE.take()), bus).start();
    let panel = Panel { sending, data_or_command };
    critical_section::with(|section| PANEL.replace(section, Some(panel)));
}

/// Waits for the bus, and starts sending a strip to its window. Gives back the buffer of the strip
/// before, to draw the next in.
pub fn send(window: Rect, pixels: Pixels) -> Pixels {
    let is_ready = |panel: &mut Panel| panel.sending.is_done();
    let Panel { sending, mut data_or_command } = loop {
        let taken =
            critical_section::with(|section| PANEL.borrow_ref_mut(section).take_if(is_ready));
        if let Some(panel) = taken {
            break panel;
        }
    };
    let (channel, sent, mut bus) = sending.wait();
    let [columns, rows] = [[window.left, window.right - 1], [window.top, window.bottom - 1]]
        .map(|ends| ends.map(|end| (end as u16).to_be_bytes()));
    let commands = [(SET_COLUMNS, &columns[..]), (SET_ROWS, &rows[..]), (MEMORY_WRITE, &[])];
    for (command, parameters) in commands {
        // The pin may change only when the bus has sent its last bit.
        let Ok(()) = bus.flush();
        let Ok(()) = data_or_command.set_low();
        let Ok(()) = bus.write(&[command]).and_then(|()| bus.flush());
        let Ok(()) = data_or_command.set_high();
        let Ok(()) = bus.write(parameters.as_flattened());
    }
    let sending = Config::new(channel, bytemuck::cast_slice_mut(pixels), bus).start();
    let panel = Panel { sending, data_or_command };
    critical_section::with(|section| PANEL.replace(section, Some(panel)));
    bytemuck::cast_slice_mut(sent).try_into().unwrap()
}
