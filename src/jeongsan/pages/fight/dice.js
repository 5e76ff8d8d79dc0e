// Asking for a row's dice. The engine names those that it wants, and may want more once it has seen them.

import { el } from "../dom.js";
import { say } from "../words.js";

/** The heading of a step, with the way back to the first. */
export function stepTitle(title, back) {
  return el(".fight-title", el("h3", title), el("button.quiet", { type: "button", onclick: back }, say("Cancel", "취소")));
}

/** `send({typed, roll})` plays the row, and promises the dice that are `wanted` after those, if any. */
export function drawDice(title, wanted, send, back) {
  const boxes = el(".fight-dice", wanted.map(drawBox));
  const inputs = () => [...boxes.querySelectorAll("input")];

  async function submit(roll) {
    const faces = inputs().map((input) => input.value.trim());
    const count = faces.findLastIndex(Boolean) + 1;
    const gap = faces.indexOf("");
    if (!roll && gap >= 0 && (gap < count || count === 0)) return inputs()[gap].focus();
    const typed = faces.slice(0, count).map((face) => face || "?");
    const more = (await send({ typed: typed.join(" "), roll }))?.wanted;
    if (!more) return;
    [...boxes.children].slice(count).forEach((box) => box.remove());
    boxes.append(...more.map(drawBox));
    inputs()[count].focus();
    oninput();
  }

  function onsubmit(event) {
    event.preventDefault();
    submit(false);
  }

  function oninput() {
    const typed = inputs().filter((input) => input.value.trim()).length;
    roller.textContent = typed > 0 ? say("Roll the rest", "나머지 굴리기") : say("Roll here", "여기서 굴리기");
    roller.disabled = typed === inputs().length;
  }

  const roller = el("button", { type: "button", onclick: () => submit(true) }, say("Roll here", "여기서 굴리기"));
  // With a keyboard at hand, the first box is ready for typing. A phone's would cover the screen unasked.
  if (matchMedia("(pointer: fine)").matches) queueMicrotask(() => inputs()[0].focus());
  return el(
    "form.fight-step",
    { onsubmit, oninput },
    stepTitle(title, back),
    boxes,
    el(".fight-buttons", roller, el("button.primary", say("Use these dice", "입력한 눈으로 판정"))),
  );
}

function drawBox({ low, high, name }) {
  const die = low === 1 ? `d${high}` : `${low}–${high}`;
  const range = { "data-low": low, "data-high": high };
  const input = el("input.numbers", { inputMode: "numeric", placeholder: die, autocomplete: "off", ...range });
  return el("label", el("small", name ? `${name} ${die}` : die), input);
}
