// Small pieces that several parts of the Tonight screen use.

import { el } from "../../../pages/dom.js";
import { say } from "../../../pages/words.js";

const COMPOSING_KEY = 229; // Safari ends the composition first, and says so only by this code

/** Whether a key went to the Korean input method, to finish a syllable. */
export function isComposing(event) {
  return event.isComposing || event.keyCode === COMPOSING_KEY;
}

/** A small button. Its `key` lets it keep the focus when its list is drawn again. */
export function smallButton(label, onclick, key = label) {
  return el("button.small", { type: "button", onclick, "data-key": key }, label);
}

/** What an empty box for dice means. */
export function diceHint({ rollsDice }) {
  return rollsDice ? say("Rolled for you", "자동으로 굴림") : say("Type them", "직접 입력");
}

/** What marks one change of the log, so that the server makes it once however often it is sent. */
export function newTicket() {
  return crypto.randomUUID().replaceAll("-", "");
}
