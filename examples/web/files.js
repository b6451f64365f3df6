// The ways in which files reach the page.

/** @typedef {{ path: string, contents: Blob }} NamedFile */

/**
 * @param {string[]} paths
 * @returns {Promise<NamedFile[]>}
 */
export function fetched(paths) {
    return Promise.all(paths.map(async (path) => {
        const response = await fetch(path);
        if (!response.ok) throw new Error(`${path}: status ${response.status}`);
        return { path, contents: await response.blob() };
    }));
}

/**
 * @param {HTMLInputElement} input
 * @returns {NamedFile[]}
 */
export function chosen(input) {
    return [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, contents: file }));
}

/**
 * Must be called during the drop event, after which the browser empties `transfer`.
 * @param {DataTransfer} transfer
 * @returns {Promise<NamedFile[]>}
 */
export async function dropped(transfer) {
    const trees = [...transfer.items].map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        if (entry?.isDirectory) return filesUnder(entry);
        return file ? [{ path: file.name, contents: file }] : [];
    });
    return (await Promise.all(trees)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<NamedFile[]>}
 */
async function filesUnder(entry) {
    if (entry.isFile) {
        const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
        /** @type {File} */
        const contents = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
        return [{ path: entry.fullPath.slice(1), contents }];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {NamedFile[]} */
    const files = [];
    // A reader gives a folder in batches, and then an empty one.
    for (;;) {
        /** @type {FileSystemEntry[]} */
        const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
        if (batch.length === 0) return files;
        files.push(...(await Promise.all(batch.map(filesUnder))).flat());
    }
}
