// Runs the firmware, and compares the frames that reach its panel with the host's.
//
//   node check.js FLASH FRAMES PICTURE

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { GPIOPinState } from "rp2040js";
import { Pico } from "./pico.js";

const [flash, hostFrames, picturePath] = process.argv.slice(2);
const [WIDTH, HEIGHT] = [320, 240];
const FRAME_BYTES = 2 * WIDTH * HEIGHT;
const [DATA_OR_COMMAND, SELECT] = [16, 17];
const [COLUMNS, ROWS, MEMORY_WRITE] = [0x2a, 0x2b, 0x2c];
const TIME_LIMIT_NANOS = 2e9;

/** @type {{ code: number, bytes: number[], nanos: number }[]} */
const commands = [];
const pico = new Pico(readFileSync(flash));
const spi = pico.chip.spi[0];
/** @param {number} pin */
const isHigh = (pin) => pico.chip.gpio[pin].value === GPIOPinState.High;

// As a panel does, this reads the pins when a byte ends.
let byte = 0;
const byteEnds = pico.clock.createAlarm(() => {
    if (!isHigh(SELECT) && isHigh(DATA_OR_COMMAND)) commands.at(-1)?.bytes.push(byte);
    else if (!isHigh(SELECT)) commands.push({ code: byte, bytes: [], nanos: pico.clock.nanos });
    spi.completeTransmit(0);
});
spi.onTransmit = (/** @type {number} */ value) => {
    byte = value;
    byteEnds.schedule(8e9 / spi.clockFrequency);
};

/** @param {{ bytes: number[] }} command @returns {number[]} A window's start and its size, on one axis. */
function range({ bytes }) {
    const [first, last] = [0, 2].map((at) => Buffer.from(bytes).readUInt16BE(at));
    return [first, last + 1 - first];
}

/** Each strip that has arrived. The first write only clears the screen, and the last has not ended. */
function strips() {
    const writes = commands.flatMap(({ code }, index) => (code === MEMORY_WRITE ? [index] : []));
    return writes.slice(1, -1).map((index) => {
        const [columns, rows, { bytes, nanos }] = commands.slice(index - 2);
        const [[left, width], [top, height]] = [range(columns), range(rows)];
        assert.deepEqual([columns.code, rows.code, bytes.length], [COLUMNS, ROWS, 2 * width * height]);
        return { left, top, width, height, bytes, nanos };
    });
}

const expected = readFileSync(hostFrames);
while (strips().reduce((sum, { bytes }) => sum + bytes.length, 0) <= expected.length) {
    assert(pico.clock.nanos < TIME_LIMIT_NANOS, `only ${strips().length} strips have arrived`);
    for (let step = 0; step < 100_000; step++) pico.step();
}
const received = Buffer.alloc(expected.length);
let [arrived, milliseconds] = [0, 0];
for (const { left, top, width, height, bytes, nanos } of strips()) {
    milliseconds = (nanos - strips()[0].nanos) / 1e6;
    if (arrived >= expected.length) break;
    const frame = received.subarray(arrived - (arrived % FRAME_BYTES));
    for (let row = 0; row < height; row++) {
        frame.set(bytes.slice(2 * width * row, 2 * width * (row + 1)), 2 * (WIDTH * (top + row) + left));
    }
    arrived += bytes.length;
}

const picture = new PNG({ width: WIDTH, height: HEIGHT });
for (let index = 0; index < WIDTH * HEIGHT; index++) {
    const pixel = received.readUInt16BE(2 * index);
    const colour = [(pixel >> 11) / 31, ((pixel >> 5) & 63) / 63, (pixel & 31) / 31, 1];
    picture.data.set(colour.map((channel) => Math.round(255 * channel)), 4 * index);
}
writeFileSync(picturePath, PNG.sync.write(picture));

assert(received.equals(expected), "the frames are not the host's");
const count = expected.length / FRAME_BYTES;
console.log(`${count} frames have the host's bytes, and take ${Math.round(milliseconds / count)} ms each: ${picturePath}`);
