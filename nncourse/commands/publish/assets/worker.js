// Python, off the page's thread, so that an endless loop can be stopped. See in_browser.py.

import { loadPyodide } from "../live/pyodide.js";
import createPyodideModule from "../live/pyodide.asm.js";

const indexURL = new URL("../live/", import.meta.url).href;
const FILES = ["pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip", "numpy.zip", "course.zip"];

// "no-cache" asks the host whether its copy has changed, so a rebuilt checker is used at once.
async function download(name) {
  const response = await fetch(indexURL + name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return [indexURL + name, await response.arrayBuffer()];
}

async function load() {
  const files = new Map(await Promise.all(FILES.map(download)));
  // Left to fetch for itself, Pyodide waits for ever if a file is missing or has the wrong type.
  self.fetch = async (url) => new Response(files.get(String(url)), { headers: { "Content-Type": "application/wasm" } });
  const python = await loadPyodide({ indexURL, packageBaseUrl: indexURL, createPyodideModule, stdin: () => null });
  for (const name of ["numpy.zip", "course.zip"]) python.unpackArchive(files.get(indexURL + name), "zip");
  const { run } = python.pyimport("in_browser");
  postMessage({ ready: true });
  return (request) => run(...request.map((part) => python.toPy(part))).toJs({ dict_converter: Object.fromEntries });
}

const loading = load().catch((error) => {
  postMessage({ failure: `Python could not be loaded (${error.message}). Check your connection, then try again.` });
});

onmessage = async ({ data }) => {
  const run = await loading;
  try {
    if (run) postMessage(run(data));
  } catch (error) {
    postMessage({ failure: `Python gave up on this answer (${error.message}). Look for endless recursion or a huge array.` });
  }
};
