//! A Raspberry Pi Pico with an ST7789 panel. Change this file for another board or panel.

use core::fmt::Debug;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
use embedded_hal::spi::MODE_3;
use embedded_hal_bus::spi::ExclusiveDevice;
use mipidsi::Builder;
use mipidsi::interface::SpiInterface;
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use rp2040_hal::clocks::init_clocks_and_plls;
use rp2040_hal::fugit::HertzU32;
use rp2040_hal::gpio::{FunctionSpi, PinState, Pins};
use rp2040_hal::{Clock, Sio, Spi, Timer, Watchdog, pac};

pub const WIDTH: u32 = 320;
pub const HEIGHT: u32 = 240;

const CRYSTAL_HZ: u32 = 12_000_000;
/// Half of the system clock. Long wires may need less.
const SPI_RATE: HertzU32 = HertzU32::kHz(62_500);

/// The second-stage boot loader, for the Pico's flash chip.
#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// Starts the clocks and the panel. It may be called once.
pub fn panel() -> impl DrawTarget<Color = Rgb565, Error: Debug> {
    let mut chip = pac::Peripherals::take().unwrap();
    let resets = &mut chip.RESETS;
    let watchdog = &mut Watchdog::new(chip.WATCHDOG);
    let clocks = init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        watchdog,
    )
    .unwrap();
    let mut timer = Timer::new(chip.TIMER, resets, &clocks);

    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);
    let data_or_command = pins.gpio16.into_push_pull_output();
    let select = pins.gpio17.into_push_pull_output_in_state(PinState::High);
    let clock = pins.gpio18.into_function::<FunctionSpi>();
    let data = pins.gpio19.into_function::<FunctionSpi>();
    let _backlight = pins.gpio20.into_push_pull_output_in_state(PinState::High);
    let reset = pins.gpio21.into_push_pull_output();

    let bus = Spi::<_, _, _, 8>::new(chip.SPI0, (data, clock));
    let bus = bus.init(resets, clocks.peripheral_clock.freq(), SPI_RATE, MODE_3);
    let device = ExclusiveDevice::new(bus, select, timer).unwrap();
    let buffer = cortex_m::singleton!(: [u8; 512] = [0; 512]).unwrap();
    Builder::new(ST7789, SpiInterface::new(device, data_or_command, buffer))
        .reset_pin(reset)
        .invert_colors(ColorInversion::Inverted)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .init(&mut timer)
        .unwrap()
}
