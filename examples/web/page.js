// The page's input, and its canvas.

import { hasSimd, load, render } from "./rastrum.js";

const DEGREES_PER_PIXEL = 0.5;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const message = /** @type {HTMLElement} */ (document.querySelector("#message"));

const camera = { azimuth: 30, elevation: 20, zoom: 1 };
let request = 0;

/** @returns {void} */
function draw() {
    const controls = new FormData(form);
    const [light, ambient, doublings, model] =
        ["light", "ambient", "shininess", "model"].map((name) => Number(controls.get(name)));
    const view = { ...camera, light, ambient, shininess: 2 ** doublings, model };
    const start = performance.now();
    const image = render(canvas.width, canvas.height, view);
    output.value = `${(performance.now() - start).toFixed(1)} ms, ${hasSimd ? "SIMD" : "scalar"}`;
    if (image) canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** @returns {void} */
function drawSoon() {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
}

/**
 * @param {File[] | Promise<File[]>} files
 * @returns {Promise<void>}
 */
async function show(files) {
    try {
        message.textContent = await load(await files);
    } catch (error) {
        message.textContent = `error: ${error}`;
    }
    drawSoon();
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

form.addEventListener("input", drawSoon);
canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
canvas.addEventListener("pointermove", (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    camera.azimuth -= event.movementX * DEGREES_PER_PIXEL;
    camera.elevation = clamp(camera.elevation + event.movementY * DEGREES_PER_PIXEL, -90, 90);
    drawSoon();
});
canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.zoom = clamp(camera.zoom * 1.1 ** -Math.sign(event.deltaY), 0.4, 20);
    drawSoon();
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
    event.preventDefault();
    show([...(event.dataTransfer?.files ?? [])]);
});

const sample = ["sample.obj", "sample.mtl", "sample.png"];
await show(Promise.all(sample.map(async (name) => new File([await (await fetch(name)).blob()], name))));
