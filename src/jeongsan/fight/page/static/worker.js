// Runs the engine, away from the screen. It is handed Pyodide's files once they are checked, and fetches nothing.

const FOLDER = "https://pyodide.invalid/";
const ARCHIVE = "/engine.zip";

let pyodide, answer;

const steps = {
  async startPython({ files, lock }) {
    // Pyodide's loader takes its WebAssembly and its standard library only from `fetch`.
    const headers = { "Content-Type": "application/wasm" };
    self.fetch = async (url) => new Response(files[String(url).slice(FOLDER.length)], { headers });
    const [loader, runtime] = await Promise.all([files["pyodide.mjs"], files["pyodide.asm.mjs"]].map(importBytes));
    const options = { indexURL: FOLDER, createPyodideModule: runtime.default, lockFileContents: lock };
    pyodide = await Promise.race([refusalOfWebAssembly(), loader.loadPyodide(options)]);
  },

  loadEngine({ engine, entry, rules }) {
    pyodide.FS.writeFile(ARCHIVE, Uint8Array.from(atob(engine), (character) => character.charCodeAt(0)));
    pyodide.pyimport("sys").path.append(ARCHIVE);
    answer = pyodide.pyimport(entry).answerer(rules);
  },

  ask: ({ request }) => answer(request),
};

/** Rejects if the browser can't run Pyodide's WebAssembly. The loader would only warn, and wait for ever. */
function refusalOfWebAssembly() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => (WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject)));
}

function importBytes(bytes) {
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(new TextDecoder().decode(bytes))}`);
}

self.onmessage = async ({ data }) => {
  try {
    postMessage({ answer: await steps[data.step](data) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
