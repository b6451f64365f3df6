// Drives the built page in headless Chromium, and compares its canvas with `rastrum render`.
//
//   node check.js SITE RASTRUM

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const [site, rastrum] = process.argv.slice(2);

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // The page's files come from `route` below, so the browser needs no network at all.
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
const page = await browser.newPage({ viewport: { width: 900, height: 800 } });
page.on("pageerror", (error) => assert.fail(error));
await page.route("**/*", (route) => route.fulfill({ path: site + new URL(route.request().url()).pathname }));

/** @returns {Promise<Buffer>} */
async function shown() {
    const url = await page.locator("canvas").evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return canvas.toDataURL();
    });
    return PNG.sync.read(Buffer.from(url.split(",")[1], "base64")).data;
}

/**
 * @param {string} model
 * @param {string[]} flags
 * @returns {Promise<void>}
 */
async function assertNative(model, ...flags) {
    const picture = `${site}/native.png`;
    execFileSync(rastrum, ["render", `${site}/${model}`, "--size", "800x500", "-o", picture, ...flags]);
    const isSame = (await shown()).equals(PNG.sync.read(readFileSync(picture)).data);
    assert(isSame, `the canvas differs from the native picture of ${model} ${flags.join(" ")}`);
}

/**
 * @param {Record<string, string>} files
 * @param {string} outcome What the page must then say.
 * @returns {Promise<void>}
 */
async function drop(files, outcome) {
    const dataTransfer = await page.evaluateHandle((texts) => {
        const transfer = new DataTransfer();
        for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
        return transfer;
    }, files);
    await page.dispatchEvent("canvas", "drop", { dataTransfer });
    await page.getByText(outcome).waitFor();
}

await page.goto("http://localhost/index.html");
await page.getByText("sample.obj: 6720 triangles").waitFor();
await assertNative("sample.obj");
assert.match(await page.locator("output").innerText(), /SIMD/);
await page.screenshot({ path: `${site}/screenshot.png` });

await page.mouse.move(400, 400);
await page.mouse.down();
await page.mouse.move(300, 420);
await page.mouse.up();
await page.getByLabel("Ambient").fill("0.1");
await page.getByLabel("Surface").selectOption({ label: "Phong" });
const flags = ["--view", "80,30", "--ambient", "0.1", "--lighting", "phong"];
await assertNative("sample.obj", ...flags);

const files = {
    "Würfel.OBJ": "\ufeffmtllib Paint.mtl\r\nusemtl red\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 0 1\r\nf 2 3 4\r\nf 1 3 2",
    "paint.mtl": "newmtl red\nKd 1 0 0\nKs 1 1 1\nNs 4",
};
for (const [name, text] of Object.entries(files)) writeFileSync(`${site}/${name}`, text);
await drop(files, "Würfel.OBJ: 2 triangles");
await assertNative("Würfel.OBJ", ...flags);
await drop({ "<b>broken.obj": "v 0 0 0\nf 1 2 3" }, "error: <b>broken.obj:2");
await assertNative("Würfel.OBJ", ...flags);

for (const change of [
    () => page.getByLabel("Light").fill("-20"),
    () => page.getByLabel("Shininess").fill("2"),
    () => page.locator("canvas").dispatchEvent("wheel", { deltaY: -100 }),
]) {
    const before = await shown();
    await change();
    assert(!before.equals(await shown()), `nothing changes after ${change}`);
}

await browser.close();
console.log(`The page has the native bytes: ${site}/screenshot.png`);
