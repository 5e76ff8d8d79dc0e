// Choosing a file or a folder. A browser's own chooser never tells a page the path, so the desk lists the folders.

import { el, fill } from "../pages/dom.js";
import { showDialog } from "../pages/widgets.js";
import { say } from "../pages/words.js";
import { get } from "./api.js";
import { cancelButton } from "./feedback.js";

/**
 * Ask for a path, and give it, or null if the dialog is closed. Files with one of `suffixes` can be chosen, and so can
 * folders if `folders` is set or there are no suffixes. It begins at `start`, if that exists.
 */
export function choosePath({ title, suffixes = [], folders = suffixes.length === 0, start = "" }) {
  const address = el("input", { "aria-label": say("Path", "경로"), spellcheck: false });
  const [places, list, failure] = [el(".row"), el(".entries"), el(".notice.bad", { hidden: true, role: "alert" })];
  const up = el("button", { type: "button", onclick: () => enter(shown.parent) }, say("↑ Up", "↑ 위로"));
  const chooseFolder = el("button.primary", { onclick: takeFolder }, say("Choose this folder", "이 폴더 선택"));
  const dialog = showDialog(
    title,
    places,
    el("form.joined", { onsubmit: takeTyped }, up, address),
    failure,
    list,
    el(".row.end", cancelButton(), folders && chooseFolder),
  );
  dialog.classList.add("chooser");
  let shown, latest;

  /** List a folder, and say whether it could be. */
  async function show(path) {
    const asked = (latest = get("folder", { path, suffixes: suffixes.join(" ") }));
    try {
      const folder = await asked;
      if (asked !== latest) return false;
      draw((shown = folder));
      return true;
    } catch (error) {
      fill(failure, error.message).hidden = false;
      return false;
    }
  }

  function draw(folder) {
    [address.value, up.disabled, failure.hidden] = [folder.path, !folder.parent, true];
    fill(
      places,
      folder.places.map(({ name, path }) => el("button.small", { onclick: () => enter(path) }, name)),
    );
    fill(
      list,
      folder.folders.map(({ name, path }) => el("button.folder", { onclick: () => enter(path) }, name)),
      folder.files.map(({ name, path }) => el("button.file", { onclick: () => dialog.close(path) }, name)),
      folder.isCut &&
        el("p.muted", say("There are more. Paste the path above.", "더 있습니다. 위에 경로를 붙여 넣어 주세요.")),
    );
    if (!list.firstChild)
      fill(list, el("p.muted", say("Nothing to choose in here.", "이 안에는 고를 항목이 없습니다.")));
    [list.scrollTop, address.scrollLeft] = [0, address.scrollWidth]; // the end of a path says most
  }

  async function enter(path) {
    if (await show(path)) (list.querySelector("button") ?? up).focus();
  }

  async function takeTyped(event) {
    event.preventDefault();
    const isListed = await show(address.value);
    if (isListed && suffixes.some((suffix) => shown.file?.toLowerCase().endsWith(suffix))) dialog.close(shown.file);
  }

  async function takeFolder() {
    if (await show(address.value)) dialog.close(shown.path);
  }

  address.disabled = true;
  show(start)
    .then((isListed) => isListed || show(""))
    .then(() => {
      address.disabled = false;
      address.focus();
    });
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue || null)));
}
