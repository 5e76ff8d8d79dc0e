// The small pieces that several screens are made of. base.css styles them.

import { el } from "./dom.js";
import { say } from "./words.js";

/** A labelled input, with a hint below it. */
export function field(label, input, hint) {
  return el("label.field", el("span", label), input, hint && el("small", hint));
}

/** A pool such as HP, as numbers and a bar. */
export function bar(label, value, most) {
  const share = most > 0 ? Math.max(0, Math.min(1, value / most)) : 0;
  const filled = el("span");
  filled.style.width = `${share * 100}%`;
  const level = share <= 0.25 ? "low" : share <= 0.5 ? "half" : "full";
  return el(
    ".pool",
    el("span.muted", label),
    el(`.bar.${level}`, { "aria-hidden": true }, filled),
    el("span.numbers", el("b", String(value)), ` / ${most}`),
  );
}

/** What a screen or a list shows when it has nothing: what is missing, and what to do next. */
export function empty(title, next, ...buttons) {
  return el(".empty", el("b", title), el("p", next), buttons.length > 0 && el(".row", buttons));
}

/** The mark on whatever runners must not see. */
export function secretMark() {
  return el("span.badge.secret", say("Staff only · don't post", "총괄 전용 · 캡처 금지"));
}

/** Put text on the clipboard. */
export async function copy(text) {
  await navigator.clipboard.writeText(text);
}

/** Show a dialog, which is removed when it closes. */
export function showDialog(title, ...children) {
  const dialog = el("dialog", { "aria-label": title }, el(".stack", el("h2", title), children));
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Buttons that turn a long list's pages, if it has several. `turnTo` is given the page's number.
 * A list that isn't counted gives `hasOlder` in place of `pages`.
 */
export function pager({ page, pages, hasOlder = page < pages }, turnTo) {
  function button(key, label, to) {
    const isThere = to > page ? hasOlder : to >= 1; // a button that was `disabled` couldn't keep the focus
    return el(
      "button.small",
      { "data-key": key, "aria-disabled": !isThere, onclick: () => isThere && turnTo(to) },
      label,
    );
  }
  return (
    (page > 1 || hasOlder) &&
    el(
      ".row.pager",
      button("newer", say("← Newer", "← 최근"), page - 1),
      el("span.muted.numbers", pages ? `${page} / ${pages}` : page),
      button("older", say("Older →", "이전 →"), page + 1),
    )
  );
}

/** A dot in a faction's colour, which is given as RRGGBB. */
export function colourDot(colour) {
  const dot = el("span.colour-dot", { "aria-hidden": true });
  if (colour) dot.style.background = `#${colour}`;
  return dot;
}
