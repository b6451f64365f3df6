// The WebAssembly module, behind strings, files and images.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {(pathLength: number) => void} add_file
 * @property {() => number} load
 * @property {() => number} outbox
 * @property {() => number} outbox_len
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

/** @returns {string} */
function outbox() {
    return new TextDecoder().decode(bytesAt(wasm.outbox(), wasm.outbox_len()));
}

/**
 * Loads the OBJ file among these. If there is none, they are side files of the model that is shown.
 * @param {import("./files.js").NamedFile[]} files
 * @returns {Promise<{ isNewModel: boolean, message: string }>}
 */
export async function load(files) {
    const contents = await Promise.all(files.map((file) => file.contents.arrayBuffer()));
    files.forEach((file, index) => {
        const path = new TextEncoder().encode(file.path);
        const length = path.length + contents[index].byteLength;
        const inbox = bytesAt(wasm.inbox(length), length);
        inbox.set(path);
        inbox.set(new Uint8Array(contents[index]), path.length);
        wasm.add_file(path.length);
    });
    return { isNewModel: wasm.load() !== 0, message: outbox() };
}

/**
 * Gives an image that is good until the next call, and the command's flags for its camera.
 * @param {number} width
 * @param {number} height
 * @param {View} view
 * @returns {{ image: ImageData, flags: string } | null}
 */
export function render(width, height, { azimuth, elevation, zoom, light, ambient, shininess, model }) {
    const pixels = wasm.render(width, height, azimuth, elevation, zoom, light, ambient, shininess, model);
    if (!pixels) return null;
    return { flags: outbox(), image: new ImageData(bytesAt(pixels, 4 * width * height), width, height) };
}
