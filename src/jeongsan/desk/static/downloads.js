// Files that the server makes, and saving them as the browser's downloads.

import { el } from "../pages/dom.js";
import { say } from "../pages/words.js";
import { ask } from "./api.js";
import { attempt, toast } from "./feedback.js";

const KEEP_MS = 60_000; // for the browser to begin the download

/** A file, as `{blob, name, notes}` and whatever else the server says about it. */
export async function fetchFile(path, query = {}) {
  const response = await ask(`${path}?${new URLSearchParams(query)}`);
  return { ...JSON.parse(response.headers.get("X-About-File")), blob: await response.blob() };
}

export function save({ blob, name }) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  toast(say(`Sent to your downloads: ${name}`, `다운로드로 보냈습니다: ${name}`));
}

/**
 * A button that has a file made and saves it, and shows that it is busy meanwhile.
 * `query` is called at the click. The file's notes, or why there is no file, are put in the element `notes`.
 */
export function saveButton(label, path, { query = () => ({}), notes, look = "" } = {}) {
  const button = el(`button.slow${look}`, { type: "button", "data-key": path }, label);
  const tell = (tone, texts) => notes?.replaceChildren(...texts.map((text) => el(`.notice.${tone}`, text)));
  button.onclick = attempt(async () => {
    notes?.replaceChildren();
    try {
      const file = await fetchFile(path, query());
      save(file);
      tell("warn", file.notes);
    } catch (error) {
      if (!notes) throw error;
      tell("bad", [error.message]);
    }
  });
  return button;
}
