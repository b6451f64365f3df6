// Drives the built page in headless Chromium, and compares its canvas with `rastrum render`.
//
//   node check.js SITE RASTRUM

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Route} Route */

const [site, rastrum] = process.argv.slice(2).map((path) => resolve(path));
const SAMPLE = "sample.obj: 6720 triangles";

const FILES = {
    "Würfel.OBJ": "\ufeffmtllib Paint.mtl\r\nusemtl red\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 0 1\r\nf 2 3 4\r\nf 1 3 2",
    "paint.mtl": "newmtl red\nKd 1 0 0\nKs 1 1 1\nNs 4",
    "<b>broken.obj": "v 0 0 0\nf 1 2 3",
    "sign/._sign.obj": "\0\x05\x16\x07",
    "sign/sign.obj": "mtllib sign.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3",
    "sign/sign.mtl": "newmtl a\nmap_Kd maps/face.png",
    "sign/maps/face.png": readFileSync(`${site}/sample.png`),
    // More than a browser lists at one go.
    ...Object.fromEntries(Array.from({ length: 120 }, (_, number) => [`sign/maps/${number}.txt`, ""])),
};
for (const [name, contents] of Object.entries(FILES)) {
    mkdirSync(dirname(`${site}/${name}`), { recursive: true });
    writeFileSync(`${site}/${name}`, contents);
}

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // The page's files come from `route` below, so the browser needs no network at all.
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
});

/** @type {(route: Route) => Promise<void>} */
const serve = (route) => route.fulfill({ path: site + new URL(route.request().url()).pathname });

/** @type {(page: Page, text: string) => Promise<void>} */
const says = (page, text) => page.locator("#message").getByText(text).waitFor();

/**
 * Opens the page, and waits for the sample.
 * @param {number} width
 * @param {number} height
 * @returns {Promise<Page>}
 */
async function open(width = 900, height = 600) {
    const page = await browser.newPage({ viewport: { width, height }, hasTouch: true });
    page.on("pageerror", (error) => assert.fail(error));
    await page.route("**/*", serve);
    await page.goto("http://localhost/index.html");
    await says(page, SAMPLE);
    return page;
}

/** @type {(page: Page) => Promise<Buffer>} */
async function shown(page) {
    const url = await page.locator("canvas").evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return canvas.toDataURL();
    });
    return PNG.sync.read(Buffer.from(url.split(",")[1], "base64")).data;
}

/** @type {(page: Page, model: string, ...flags: string[]) => Promise<void>} */
async function assertNative(page, model, ...flags) {
    const [canvas, picture] = [await shown(page), `${site}/native.png`];
    flags.push(...(await page.locator("#flags").innerText()).split(" "));
    execFileSync(rastrum, ["render", `${site}/${model}`, "--strict", "-o", picture, ...flags]);
    const isSame = canvas.equals(PNG.sync.read(readFileSync(picture)).data);
    assert(isSame, `the canvas differs from the native picture of ${model} ${flags.join(" ")}`);
}

/**
 * Where the eye is, seen from the target.
 * @param {Page} page
 * @returns {Promise<Record<"azimuth" | "elevation" | "distance", number>>}
 */
async function camera(page) {
    await shown(page);
    const words = (await page.locator("#flags").innerText()).split(" ");
    const [eye, target] = [words[3], words[5]].map((point) => point.split(",").map(Number));
    const [x, y, z] = eye.map((own, axis) => own - target[axis]);
    const [azimuth, elevation] = [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))];
    return { azimuth: azimuth * 180 / Math.PI, elevation: elevation * 180 / Math.PI, distance: Math.hypot(x, y, z) };
}

/** @type {(page: Page, azimuth: number, elevation: number, distance: number) => Promise<void>} */
async function assertCamera(page, ...expected) {
    const found = Object.values(await camera(page));
    assert(found.every((own, index) => Math.abs(own / expected[index] - 1) < 1e-3), `${found} is not ${expected}`);
}

/**
 * Drops real files and folders, as the system would.
 * @type {(page: Page, ...names: string[]) => Promise<void>}
 */
async function drop(page, ...names) {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: names.map((name) => `${site}/${name}`), dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
        await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
    }
}

await test("the canvas has the native bytes, and each control changes it", async () => {
    const page = await open();
    await assertNative(page, "sample.obj");
    assert.match(await page.locator("output").innerText(), /SIMD/);
    await page.screenshot({ path: `${site}/screenshot.png` });
    await page.getByLabel("Ambient").fill("0.1");
    await page.getByLabel("Surface").selectOption({ label: "Phong" });
    await assertNative(page, "sample.obj", "--ambient", "0.1", "--lighting", "phong");
    for (const [label, value] of [["Light", "-20"], ["Shininess", "2"]]) {
        const before = await shown(page);
        await page.getByLabel(label).fill(value);
        assert(!before.equals(await shown(page)), `${label} changes nothing`);
    }
});

await test("drags and keys orbit at a constant distance", async () => {
    const page = await open();
    const { distance } = await camera(page);
    await page.mouse.move(400, 400);
    await page.mouse.down();
    await page.mouse.move(300, 420);
    await page.mouse.up();
    await assertCamera(page, 80, 30, distance);
    await assertNative(page, "sample.obj");
    for (const key of ["ArrowLeft", "ArrowDown", "+"]) await page.keyboard.press(key);
    await assertCamera(page, 90, 40, distance / 1.1);
    await page.keyboard.press("r");
    await page.getByLabel("Light").press("ArrowLeft");
    await assertCamera(page, 30, 20, distance);
});

await test("the wheel zooms by how far it turns, and a pinch by how far it opens", async () => {
    const page = await open();
    const { distance } = await camera(page);
    for (let count = 0; count < 25; count++) await page.dispatchEvent("canvas", "wheel", { deltaY: -4 });
    await assertCamera(page, 30, 20, distance / 1.1);
    await page.dispatchEvent("canvas", "wheel", { deltaY: 3, deltaMode: 1 });
    await assertCamera(page, 30, 20, distance);

    const session = await page.context().newCDPSession(page);
    /** @type {(gap: number) => { x: number, y: number, id: number }[]} */
    const fingers = (gap) => [0, 1].map((id) => ({ x: 200 + gap * id, y: 300, id }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(100) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(200) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await assertCamera(page, 30, 20, distance / 2);
});

await test("a new model is framed afresh, and stays when the next is broken", async () => {
    const page = await open();
    await drop(page, "Würfel.OBJ", "paint.mtl");
    await says(page, "Würfel.OBJ: 2 triangles");
    const { distance } = await camera(page);
    for (const key of ["ArrowLeft", "+"]) await page.keyboard.press(key);
    await drop(page, "<b>broken.obj");
    await says(page, "error: <b>broken.obj:2");
    await assertCamera(page, 40, 20, distance / 1.1);
    await assertNative(page, "Würfel.OBJ");

    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open files" }).click();
    await (await chooser).setFiles([`${site}/Würfel.OBJ`, `${site}/paint.mtl`]);
    await says(page, "Würfel.OBJ: 2 triangles");
    await assertCamera(page, 30, 20, distance);
});

await test("a model comes as a folder, or a file at a time", async () => {
    let page = await open();
    await drop(page, "sign");
    await says(page, "sign/sign.obj: 1 triangles");
    await assertNative(page, "sign/sign.obj");

    page = await open();
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open a folder" }).click();
    await (await chooser).setFiles(`${site}/sign`);
    await says(page, "sign/sign.obj: 1 triangles");
    await assertNative(page, "sign/sign.obj");

    await drop(page, "sign/sign.obj");
    await says(page, "warning: sign.obj:1");
    await drop(page, "sign/sign.mtl");
    await says(page, "face.png");
    await drop(page, "sign/maps/face.png");
    await says(page, "side files: face.png");
    await assertNative(page, "sign/sign.obj");
});

for (const [width, height] of [[1366, 657], [667, 320], [360, 640]]) {
    await test(`at ${width} x ${height} an error shows, and every control can be reached`, async () => {
        const page = await open(width, height);
        await drop(page, "<b>broken.obj");
        await says(page, "error:");
        const [message, canvas] = await Promise.all(["#message", "canvas"].map((own) => page.locator(own).boundingBox()));
        assert(message && canvas && message.y + message.height <= height && canvas.y + canvas.height <= height);
        await page.screenshot({ path: `${site}/screenshot-${width}.png` });
        await page.mouse.move(width - 20, height - 20);
        await page.mouse.wheel(0, 2000);
        await page.waitForFunction(() => Number(document.querySelector("#flags")?.getBoundingClientRect().bottom) <= innerHeight);
    });
}

for (const missing of ["orbit.js", "viewer.wasm", "sample.png"]) {
    await test(`the page says that it waits for ${missing}, and that it has failed`, async () => {
        const page = await browser.newPage();
        await page.route("**/*", serve);
        /** @type {Promise<Route>} */
        const held = new Promise((hold) => page.route(`**/${missing}`, hold));
        await page.goto("http://localhost/index.html", { waitUntil: "commit" });
        await says(page, "Loading…");
        await (await held).fulfill({ status: 404 });
        await says(page, "error:");
    });
}

await browser.close();
