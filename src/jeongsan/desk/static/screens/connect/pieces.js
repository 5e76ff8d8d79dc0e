// What the Sheet's card and the bot's have in common.

import { el, fill } from "../../../pages/dom.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { listOf } from "../../elements.js";
import { attempt } from "../../feedback.js";

const MARKS = new Map([
  [true, ["good", "✓", say("Passed", "통과")]],
  [false, ["bad", "✗", say("Failed", "실패")]],
  [null, ["accent", "i", say("Note", "참고")]],
]);

/** One numbered step of setting up. */
export function step(title, ...children) {
  return el("li", el(".stack", el("h3", title), children));
}

/** Directions that are folded away until they are wanted. */
export function directions(title, ...steps) {
  return el("details", el("summary", title), listOf("ol", steps));
}

export function outsideLink(href, label) {
  return el("a", { href, target: "_blank", rel: "noreferrer" }, label);
}

/** A `button` that runs the checks of "google" or "mastodon", and the `list` that shows them. */
export function checks(what) {
  const list = el("ul.checks", { "aria-live": "polite" });

  async function run() {
    fill(list, el("li.muted", say("Checking…", "점검 중…")));
    const answer = await post(`connect/checks/${what}`).finally(() => fill(list));
    fill(list, answer.checks.map(finding));
  }

  return { list, run, button: el("button", { type: "button", onclick: attempt(run) }, say("Check", "점검하기")) };
}

function finding({ passed, text }) {
  const [tone, mark, label] = MARKS.get(passed);
  return el(`li.${tone}`, el("b", { role: "img", "aria-label": label }, mark), el("span", text));
}

/** A button that starts the open campaign's "sync" or "bot". */
export function startButton(kind, label, desk) {
  async function start() {
    await post(`connect/start/${kind}`);
    await desk.pulse();
    scrollTo({ top: 0, behavior: "smooth" });
  }

  return el(`button.primary.starts-${kind}`, { onclick: attempt(start) }, label);
}
