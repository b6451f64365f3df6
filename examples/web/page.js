// Joins the page's controls, its canvas and the renderer.

import { chosen, dropped, fetched } from "./files.js";
import { START, steer } from "./orbit.js";
import { hasSimd, load, render } from "./rastrum.js";

/** A larger canvas is drawn at this size and stretched, so that it still turns smoothly. */
const MOST_PIXELS = 1e6;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const message = /** @type {HTMLElement} */ (document.querySelector("#message"));
const flags = /** @type {HTMLElement} */ (document.querySelector("#flags"));

const orbit = { ...START };
let request = 0;
let loads = Promise.resolve();

/** @returns {void} */
function draw() {
    const box = [canvas.clientWidth, canvas.clientHeight];
    const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (box[0] * box[1])));
    const [width, height] = box.map((side) => Math.round(side * scale));
    const controls = new FormData(form);
    const [light, ambient, doublings, model] =
        ["light", "ambient", "shininess", "model"].map((name) => Number(controls.get(name)));
    const start = performance.now();
    const frame = render(width, height, { ...orbit, light, ambient, shininess: 2 ** doublings, model });
    if (!frame) return;
    output.value = `${(performance.now() - start).toFixed(1)} ms, ${hasSimd ? "SIMD" : "scalar"}`;
    flags.textContent = frame.flags;
    Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(frame.image, 0, 0);
}

/** @returns {void} */
function drawSoon() {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
}

/**
 * Loads files, after any that came before them.
 * @param {import("./files.js").NamedFile[] | Promise<import("./files.js").NamedFile[]>} files
 * @returns {void}
 */
function show(files) {
    loads = loads.then(async () => {
        message.textContent = "Loading…";
        // Parsing blocks the page, so the browser first gets time to paint that.
        await new Promise((resolve) => setTimeout(resolve, 20));
        try {
            const outcome = await load(await files);
            if (outcome.isNewModel) Object.assign(orbit, START);
            message.textContent = outcome.message;
            drawSoon();
        } catch (error) {
            message.textContent = `error: ${error instanceof Error ? error.message : error}`;
        }
    });
}

steer(canvas, orbit, drawSoon);
new ResizeObserver(drawSoon).observe(canvas);
form.addEventListener("input", drawSoon);
for (const button of document.querySelectorAll("button")) {
    const input = /** @type {HTMLInputElement} */ (button.nextElementSibling);
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
        show(chosen(input));
        input.value = ""; // So that the same file can be opened again.
    });
}
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) show(dropped(event.dataTransfer));
});
show(fetched(["sample.obj", "sample.mtl", "sample.png"]));
