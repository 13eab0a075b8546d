// @ts-check
// Checks every file in a directory with Khronos's glTF validator. Errors and warnings both fail it.
// Usage: node validate.js DIRECTORY
"use strict";
const fs = require("node:fs");
const path = require("node:path");
// @ts-expect-error The package has no types.
const validator = require("gltf-validator");

/** @typedef {{code: string, message: string, severity: number, pointer?: string}} Issue */

const WARNING = 1;

/**
 * @param {string} file
 * @returns {Promise<Issue[]>}
 */
async function faultsOf(file) {
    const bytes = new Uint8Array(fs.readFileSync(file));
    /** @type {{issues: {messages: Issue[]}}} */
    const report = await validator.validateBytes(bytes, { format: "glb", maxIssues: 0 });
    return report.issues.messages.filter((issue) => issue.severity <= WARNING);
}

/**
 * @param {string} directory
 * @returns {Promise<void>}
 */
async function main(directory) {
    let validCount = 0;
    for (const name of fs.readdirSync(directory)) {
        const [fault] = await faultsOf(path.join(directory, name));
        if (fault) {
            console.error(`${name}: ${fault.code} at ${fault.pointer}: ${fault.message}`);
            process.exitCode = 1;
        } else {
            validCount++;
        }
    }
    console.log(`${validCount} valid`);
}

main(process.argv[2]);
