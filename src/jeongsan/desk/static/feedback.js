// Telling the organiser what came of a click.

import { el, fill } from "../pages/dom.js";
import { copy, secretMark, showDialog } from "../pages/widgets.js";
import { say } from "../pages/words.js";

const TOAST_MS = { good: 3000, bad: 9000 };

export function toast(text, tone = "good") {
  const notice = el(`.notice.${tone}`, text);
  const toasts = document.getElementById("toasts");
  toasts.append(notice);
  toasts.togglePopover(false); // shown afresh, it comes above any open dialog
  toasts.togglePopover(true);
  setTimeout(() => notice.remove(), TOAST_MS[tone]);
}

/** An event handler that does some work once at a time, however often it is clicked, and shows its failure. */
export function attempt(work) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    if (isBusy) return;
    isBusy = true;
    const button = event?.submitter ?? event?.currentTarget;
    button?.setAttribute?.("aria-busy", true);
    try {
      await work(event);
    } catch (error) {
      toast(error.message, "bad");
    } finally {
      isBusy = false;
      button?.removeAttribute?.("aria-busy");
    }
  };
}

/** A form that does some work when it is submitted. A failure stays below it, and what was typed stays too. */
export function formThat(work, ...children) {
  const failure = el(".notice.bad", { hidden: true, role: "alert" });

  async function submit() {
    failure.hidden = true;
    await work().catch((error) => (fill(failure, error.message).hidden = false));
  }

  return el("form.stack", { onsubmit: attempt(submit) }, children, failure);
}

/** A dialog that shows the game as only the organisers may see it. */
export function staffDialog(title, ...children) {
  const dialog = showDialog(title, ...children);
  dialog.classList.add("staff");
  dialog.querySelector("h2").append(secretMark());
  dialog.scrollTop = 0; // the focus may be on a button at the bottom
  return dialog;
}

/** The button that closes the dialog that it is in. */
export function cancelButton() {
  const onclick = ({ target }) => target.closest("dialog").close();
  return el("button", { type: "button", onclick }, say("Cancel", "취소"));
}

/** A button's work: copy some text, and say so. */
export function copying(text, done = say("Copied.", "복사했습니다.")) {
  return attempt(() => copy(text()).then(() => toast(done)));
}
