//! A Raspberry Pi Pico with an ST7789 panel. Change this file for another board or panel.

use embedded_graphics::prelude::{DrawTarget, RgbColor};
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::MODE_3;
use embedded_hal_bus::spi::ExclusiveDevice;
use mipidsi::Builder;
use mipidsi::interface::SpiInterface;
use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use rp2040_hal::clocks::init_clocks_and_plls;
use rp2040_hal::dma::DMAExt;
use rp2040_hal::fugit::HertzU32;
use rp2040_hal::gpio::bank0::{Gpio16, Gpio18, Gpio19};
use rp2040_hal::gpio::{FunctionSioOutput, FunctionSpi, Pin, PinState, Pins, PullDown};
use rp2040_hal::multicore::{Multicore, Stack};
use rp2040_hal::spi::Enabled;
use rp2040_hal::{Clock, Sio, Spi, Timer, Watchdog, pac};

use crate::panel;

type SpiPin<Id> = Pin<Id, FunctionSpi, PullDown>;
pub type Bus = Spi<Enabled, pac::SPI0, (SpiPin<Gpio19>, SpiPin<Gpio18>)>;
pub type DataOrCommand = Pin<Gpio16, FunctionSioOutput, PullDown>;

const CRYSTAL_HZ: u32 = 12_000_000;
/// Half of the system clock. Long wires may need less.
const SPI_RATE: HertzU32 = HertzU32::kHz(62_500);

/// The second-stage boot loader, for the Pico's flash chip.
#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// In words.
static SECOND_STACK: Stack<2048> = Stack::new();

/// Starts the clocks, the panel and the second core. It may be called once.
pub fn start(second_core: impl FnOnce() + Send + 'static) {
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

    let mut sio = Sio::new(chip.SIO);
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, sio.gpio_bank0, resets);
    let mut data_or_command = pins.gpio16.into_push_pull_output();
    let mut select = pins.gpio17.into_push_pull_output_in_state(PinState::High);
    let clock = pins.gpio18.into_function::<FunctionSpi>();
    let data = pins.gpio19.into_function::<FunctionSpi>();
    let _backlight = pins.gpio20.into_push_pull_output_in_state(PinState::High);
    let reset = pins.gpio21.into_push_pull_output();

    let bus = Spi::<_, _, _, 8>::new(chip.SPI0, (data, clock));
    let mut bus = bus.init(resets, clocks.peripheral_clock.freq(), SPI_RATE, MODE_3);
    let device = ExclusiveDevice::new(&mut bus, &mut select, timer).unwrap();
    Builder::new(ST7789, SpiInterface::new(device, &mut data_or_command, &mut [0; 512]))
        .reset_pin(reset)
        .invert_colors(ColorInversion::Inverted)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .init(&mut timer)
        .unwrap()
        .clear(RgbColor::BLACK)
        .unwrap();
    let Ok(()) = select.set_low();
    panel::start(chip.DMA.split(resets).ch0, bus, data_or_command);

    let mut cores = Multicore::new(&mut chip.PSM, &mut chip.PPB, &mut sio.fifo);
    cores.cores()[1].spawn(SECOND_STACK.take().unwrap(), second_core).unwrap();
}
