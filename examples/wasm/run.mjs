// Usage: node run.mjs MODULE RECORDING [--skip-constructors]
// Prints the module's report on the recording.
import { readFileSync } from "node:fs";

const [module, recording, skip] = process.argv.slice(2);
const { exports } = (await WebAssembly.instantiate(readFileSync(module))).instance;

// Only a module that was linked to export this needs it called.
if (!skip) exports.__wasm_call_ctors?.();

const buffer = (length) => {
  // Resizing may grow the memory, which detaches any earlier view of it.
  const address = exports.resize_buffer(length);
  return new Uint8Array(exports.memory.buffer, address, length);
};

const bytes = readFileSync(recording);
buffer(bytes.length).set(bytes);
console.log(new TextDecoder().decode(buffer(exports.report())));
