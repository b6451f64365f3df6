// The WebAssembly module, behind strings, files and images.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {(nameLength: number) => void} add_file
 * @property {() => void} load
 * @property {() => number} message
 * @property {() => number} message_len
 * @property {() => number} has_simd
 * @property {(...numbers: number[]) => number} render
 */

/** @typedef {Record<"azimuth" | "elevation" | "zoom" | "light" | "ambient" | "shininess" | "model", number>} View */

const { instance } = await WebAssembly.instantiateStreaming(fetch("viewer.wasm"));
const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

export const hasSimd = wasm.has_simd() !== 0;

/**
 * Any call may move the memory, so a view of it is never kept. Addresses arrive signed.
 * @param {number} address
 * @param {number} length
 * @returns {Uint8ClampedArray<ArrayBuffer>}
 */
function bytesAt(address, length) {
    return new Uint8ClampedArray(wasm.memory.buffer, address >>> 0, length);
}

/**
 * Loads the OBJ file among these, and says how that went.
 * @param {File[]} files
 * @returns {Promise<string>}
 */
export async function load(files) {
    const contents = await Promise.all(files.map((file) => file.arrayBuffer()));
    files.forEach((file, index) => {
        const name = new TextEncoder().encode(file.name);
        const length = name.length + contents[index].byteLength;
        const inbox = bytesAt(wasm.inbox(length), length);
        inbox.set(name);
        inbox.set(new Uint8Array(contents[index]), name.length);
        wasm.add_file(name.length);
    });
    wasm.load();
    return new TextDecoder().decode(bytesAt(wasm.message(), wasm.message_len()));
}

/**
 * The image is good until the next call.
 * @param {number} width
 * @param {number} height
 * @param {View} view
 * @returns {ImageData | null}
 */
export function render(width, height, { azimuth, elevation, zoom, light, ambient, shininess, model }) {
    const pixels = wasm.render(width, height, azimuth, elevation, zoom, light, ambient, shininess, model);
    return pixels ? new ImageData(bytesAt(pixels, 4 * width * height), width, height) : null;
}
