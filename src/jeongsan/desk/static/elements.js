// The small pieces that several of the desk's screens have, and the fight page hasn't.

import { el } from "../pages/dom.js";
import { say } from "../pages/words.js";

/** A list, such as `ul.notes`, with an item for each of the things. */
export function listOf(selector, things) {
  const items = things.map((each) => el("li", each));
  return el(selector, items);
}

/** A table that scrolls sideways if it must. The headers and each row are lists of cells. */
export function tableOf(selector, headers, rows) {
  const body = rows.map((cells) => el("tr", cells));
  return el(".scroller", el(selector, el("thead", el("tr", headers)), el("tbody", body)));
}

/** The mark on whoever must act next. */
export function dueMark() {
  return el("span.badge.accent", say("Due", "차례"));
}
