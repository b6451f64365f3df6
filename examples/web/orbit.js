// The camera, and the gestures and keys that move it.

/** @typedef {Record<"azimuth" | "elevation" | "zoom", number>} Orbit Angles are in degrees. */

/** @type {Readonly<Orbit>} */
export const START = { azimuth: 30, elevation: 20, zoom: 1 };

const DEGREES_PER_PIXEL = 0.5;
const PIXELS_PER_KEY = 20;
/** For a key, or for a wheel's notch. */
const ZOOM_STEP = 1.1;
/** How far a wheel's notch scrolls, by `deltaMode`: in pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Lets the user change `orbit` through the canvas.
 * @param {HTMLCanvasElement} canvas
 * @param {Orbit} orbit
 * @param {() => void} changed
 * @returns {void}
 */
export function steer(canvas, orbit, changed) {
    /** @type {(right: number, down: number) => void} */
    const drag = (right, down) => {
        orbit.azimuth -= right * DEGREES_PER_PIXEL;
        orbit.elevation = clamp(orbit.elevation + down * DEGREES_PER_PIXEL, -89, 89);
    };
    /** @type {(factor: number) => void} */
    const zoom = (factor) => {
        orbit.zoom = clamp(orbit.zoom * factor, 0.4, 20);
    };

    /** @type {Map<number, PointerEvent>} The last event of each pointer that is down. */
    const pointers = new Map();
    canvas.addEventListener("pointerdown", (event) => {
        canvas.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, event);
    });
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
        canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
    }
    canvas.addEventListener("pointermove", (event) => {
        const last = pointers.get(event.pointerId);
        if (!last) return;
        pointers.set(event.pointerId, event);
        const other = [...pointers.values()].find((pointer) => pointer !== event);
        if (other) {
            const [before, now] = [last, event].map(({ x, y }) => Math.hypot(x - other.x, y - other.y, 1));
            zoom(now / before);
        } else {
            drag(event.x - last.x, event.y - last.y);
        }
        changed();
    });

    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        zoom(ZOOM_STEP ** (-event.deltaY / NOTCH[event.deltaMode]));
        changed();
    });

    /** @type {Record<string, () => unknown>} */
    const keys = {
        arrowleft: () => drag(-PIXELS_PER_KEY, 0),
        arrowright: () => drag(PIXELS_PER_KEY, 0),
        arrowup: () => drag(0, -PIXELS_PER_KEY),
        arrowdown: () => drag(0, PIXELS_PER_KEY),
        "+": () => zoom(ZOOM_STEP),
        "=": () => zoom(ZOOM_STEP),
        "-": () => zoom(1 / ZOOM_STEP),
        r: () => Object.assign(orbit, START),
    };
    document.addEventListener("keydown", (event) => {
        const action = keys[event.key.toLowerCase()];
        // The sliders and the browser keep their own keys.
        const isInForm = event.target instanceof Element && event.target.closest("form");
        if (!action || isInForm || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        action();
        changed();
    });
}
