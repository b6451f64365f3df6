// A Pico with two cores. rp2040js has the peripherals and one core, so this adds the other, and does
// the boot ROM's part in starting both.

import { ConsoleLogger, LogLevel, Simulator } from "rp2040js";

/** The program's, after the second-stage boot loader. */
const VECTOR_TABLE = 0x1000_0100;
/** Registers of the SIO block. */
const [CPUID, FIFO_ST, FIFO_WR, FIFO_RD] = [0x00, 0x50, 0x54, 0x58];
/** It must read as off, or the second core refuses to guard its stack. */
const MPU_CTRL = 0xd94;
/** The words that start the second core: 0, 0, 1, its vector table, its stack and its entry. */
const LAUNCH_WORDS = 6;

export class Pico {
    #simulator = new Simulator();
    chip = this.#simulator.rp2040;
    clock = this.#simulator.clock;
    #cores = [this.chip.core];
    /** The time that each core has reached, in nanoseconds. */
    #times = [0];
    #running = 0;
    /** @type {number[][]} What each core has yet to read. */
    #mailboxes = [[], []];
    /** @type {number[]} */
    #launch = [];

    /** @param {Uint8Array} flash */
    constructor(flash) {
        const { chip } = this;
        chip.logger = new ConsoleLogger(LogLevel.Error, true);
        chip.flash.set(flash);
        [chip.core.SP, chip.core.PC] = [chip.readUint32(VECTOR_TABLE), chip.readUint32(VECTOR_TABLE + 4) & ~1];

        const readPrivate = chip.ppb.readUint32.bind(chip.ppb);
        chip.ppb.readUint32 = (offset) => (offset === MPU_CTRL ? 0 : readPrivate(offset));
        const [read, write] = [chip.sio.readUint32.bind(chip.sio), chip.sio.writeUint32.bind(chip.sio)];
        chip.sio.readUint32 = (offset) => {
            const mailbox = this.#mailboxes[this.#running];
            if (offset === CPUID) return this.#running;
            // There is always room to write.
            if (offset === FIFO_ST) return 2 | Number(mailbox.length > 0);
            return offset === FIFO_RD ? (mailbox.shift() ?? 0) : read(offset);
        };
        chip.sio.writeUint32 = (offset, word) => (offset === FIFO_WR ? this.#post(word) : write(offset, word));
    }

    /** @param {number} word */
    #post(word) {
        if (this.#cores.length === 2) {
            this.#mailboxes[1 - this.#running].push(word);
            return;
        }
        this.#mailboxes[0].push(word);
        if (this.#launch.push(word) === LAUNCH_WORDS) {
            /** @type {typeof this.chip.core} */
            const second = Reflect.construct(this.chip.core.constructor, [this.chip]);
            [second.SP, second.PC] = [this.#launch[4], word & ~1];
            this.#cores.push(second);
            this.#times.push(this.#times[0]);
        }
    }

    /** Runs one instruction of the core that is behind. One that waits for an event just goes on. */
    step() {
        const times = this.#times;
        this.#running = Number(times[1] < times[0]);
        this.clock.tick(times[this.#running] - this.clock.nanos);
        times[this.#running] += (this.#cores[this.#running].executeInstruction() * 1e9) / this.chip.clkSys;
    }
}
