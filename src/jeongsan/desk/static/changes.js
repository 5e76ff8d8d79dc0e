// Rulings as they are, and as they would be after a change.

import { el } from "../pages/dom.js";
import { say } from "../pages/words.js";

export function changesList({ changes, changeCount }) {
  const more = changeCount - changes.length;
  const each = changes.map(({ heading, before, after }) => beforeAndAfter(heading, before, after));
  return el(".stack.ruling-changes", each, more > 0 && el("small", say(`…and ${more} more.`, `…그 밖에 ${more}건`)));
}

export function beforeAndAfter(heading, before, after) {
  return el(
    ".ruling-change",
    el("b", heading),
    before && [el("span.badge", say("Before", "전")), marked(before, after)],
    after && [el("span.badge.accent", say("After", "후")), marked(after, before)],
  );
}

/** A text, with the lines that the other lacks marked. */
function marked(text, other) {
  const shared = new Set((other || text).split("\n"));
  const lines = text.split("\n").map((line) => el("p", shared.has(line) ? line : el("mark", line)));
  return el("div", lines);
}
