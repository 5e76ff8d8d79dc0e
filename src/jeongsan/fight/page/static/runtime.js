// Fetching Pyodide, checking each of its files by hash, and starting the engine on it in a worker.

import { say } from "../../../pages/words.js";

const SHARE_OF_FETCHING = 0.6; // of the progress bar
const STALLED_MS = 30_000; // with no bytes arriving

const FETCHING = say("Fetching the engine. You can choose fighters meanwhile.", "계산 엔진을 받는 중입니다. 그동안 참가자를 골라도 됩니다.");
const STARTING = say("Starting the engine…", "계산 엔진을 켜는 중입니다…");
const UNREACHABLE = say(
  "The engine couldn't be fetched from cdn.jsdelivr.net. Check that you are online, and try again.",
  "cdn.jsdelivr.net에서 계산 엔진을 받지 못했습니다. 인터넷 연결을 확인하고 다시 시도해 주세요.",
);
const ALTERED = say(
  "A file of the engine arrived altered, so it wasn't run. Try again, or on another network.",
  "받은 엔진 파일이 원본과 달라 실행하지 않았습니다. 다시 시도하거나 다른 네트워크에서 열어 주세요.",
);
const WONT_START = say(
  "The engine won't start in this browser. Update it, or try a recent Chrome, Safari or Firefox.",
  "이 브라우저에서는 계산 엔진이 켜지지 않습니다. 업데이트하거나 최신 크롬, 사파리, 파이어폭스에서 열어 주세요.",
);
const FAILED = say("The engine failed on this, and nothing was changed.", "엔진이 처리하지 못했습니다. 바뀐 것은 없습니다.");

/** Promises a function that asks the engine. `showProgress(text, share)` is called until then. */
export async function startEngine({ pyodide, worker: script, engine, entry, rules }, showProgress) {
  const files = await fetchAll(pyodide, (share) => showProgress(FETCHING, share * SHARE_OF_FETCHING));
  const worker = new Worker(script, { type: "module" });
  const waiting = []; // the worker answers in order

  function send(message, transfer = []) {
    worker.postMessage(message, transfer);
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  }

  worker.onmessage = ({ data }) => (data.error ? waiting.shift().reject(data.error) : waiting.shift().resolve(data.answer));
  worker.onerror = (event) => waiting.shift()?.reject(event.message);
  try {
    showProgress(STARTING, SHARE_OF_FETCHING);
    await send({ step: "startPython", files, lock: pyodide.lock }, Object.values(files).map((bytes) => bytes.buffer));
    showProgress(STARTING, (1 + SHARE_OF_FETCHING) / 2);
    await send({ step: "loadEngine", engine, entry, rules });
  } catch (cause) {
    throw failure(WONT_START, cause);
  }
  return (request) =>
    send({ step: "ask", request: JSON.stringify(request) }).then(JSON.parse, (cause) => Promise.reject(failure(FAILED, cause)));
}

function failure(message, cause) {
  console.error(cause);
  return new Error(message);
}

/** Each file's bytes, by name. */
async function fetchAll({ folders, files }, showShare) {
  const total = Object.values(files).reduce((sum, [size]) => sum + size, 0);
  const arrived = {};
  let hasFailed = false;

  async function fetchOne([name, [size, hash]]) {
    let why = UNREACHABLE;
    for (const folder of folders) {
      const bytes = await download(folder + name, size, hash, (count) => {
        arrived[name] = count;
        if (!hasFailed) showShare(Object.values(arrived).reduce((sum, each) => sum + each) / total);
      }).catch(() => null);
      if (bytes && (await hasHash(bytes, hash))) return [name, bytes];
      if (bytes) why = ALTERED;
    }
    hasFailed = true;
    throw new Error(why);
  }

  showShare(0);
  return Object.fromEntries(await Promise.all(Object.entries(files).map(fetchOne)));
}

/** The file, or as much of it as shows that it is too long. */
async function download(url, size, hash, showCount) {
  const stop = new AbortController();
  // A page on plain http has no `crypto.subtle`. There the browser checks the hash, and so gives nothing until the end.
  const integrity = crypto.subtle ? "" : `sha256-${hash}`;
  let timer = integrity ? null : setTimeout(() => stop.abort(), STALLED_MS);
  const response = await fetch(url, { integrity, credentials: "omit", signal: stop.signal });
  if (!response.ok) throw new Error(response.statusText);
  const [reader, bytes] = [response.body.getReader(), new Uint8Array(size + 1)];
  let count = 0;
  for (let chunk; count <= size && (chunk = (await reader.read()).value); showCount(count)) {
    const part = chunk.subarray(0, bytes.length - count);
    bytes.set(part, count);
    count += part.length;
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), STALLED_MS);
  }
  clearTimeout(timer);
  return bytes.subarray(0, count);
}

async function hasHash(bytes, hash) {
  if (!crypto.subtle) return true; // `fetch` has checked it
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)))) === hash;
}
