// The buttons below the message: senders until one is picked, and then what that one may do now.

import { el, redraw } from "../../../pages/dom.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { smallButton } from "./pieces.js";

const MOST_NAMES = 12;

/** `onSender` is given a name, and `onCommand` the parts of a command. */
export function suggestionRow(night, { onSender, onCommand }) {
  const element = el(".row.suggestions");
  let actor = null;
  let isHalfChosen = false; // a command, which a refresh must then leave alone

  async function suggest() {
    isHalfChosen = false;
    if (!night.now) return;
    if (actor === null) return suggestSenders(night.now);
    const asked = actor;
    const answer = asked && (await get("tonight/options", { actor }).catch(() => null));
    if (asked !== actor || isHalfChosen) return;
    const buttons = (answer?.options ?? []).map(({ action, parts }) =>
      smallButton(action, () => choose([action], parts)),
    );
    offer(say("Can now", "가능한 행동"), buttons);
  }

  function suggestSenders({ people, battles }) {
    const due = battles.flatMap((battle) => battle.sides.flatMap((side) => side.fighters)).filter((each) => each.isDue);
    const shown = (due.length > 0 ? due : people).slice(0, MOST_NAMES);
    const buttons = shown.map(({ name }) => smallButton(name, () => onSender(name)));
    offer(due.length > 0 ? say("Due", "차례") : say("From", "보낸 사람"), buttons);
  }

  /** Ask for each remaining part of a command that has more than one choice. */
  function choose(chosen, [choices, ...later]) {
    if (!choices) {
      onCommand(chosen);
      suggest();
    } else if (choices.length === 1) {
      choose([...chosen, choices[0]], later);
    } else {
      isHalfChosen = true;
      const buttons = choices.map((choice) => smallButton(choice, () => choose([...chosen, choice], later)));
      offer(chosen.filter(Boolean).join(" · "), [...buttons, smallButton(say("← Back", "← 뒤로"), suggest)]);
      buttons[0].focus();
    }
  }

  function offer(label, buttons) {
    redraw(element, buttons.length > 0 && el("small", label), buttons);
  }

  function follow(picked) {
    if (picked === actor) return;
    actor = picked;
    suggest();
  }

  return { element, follow, refresh: () => isHalfChosen || suggest() };
}
