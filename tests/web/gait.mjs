// Usage: node gait.mjs RUNTIME_FOLDER WORD...
// Runs a command of the WebAssembly build, on a copy of the tests and scripts in the working folder.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...words] = process.argv.slice(2);
const { loadRuntime } = await import(pathToFileURL(resolve(folder, "runtime.js")));
const runtime = await loadRuntime();
for (const top of ["tests", "scripts"]) {
  for (const entry of readdirSync(top, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) runtime.writeFile(path, readFileSync(path));
  }
}
process.exitCode = runtime.command(words);
