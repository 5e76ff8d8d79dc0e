// Where a runner's message is pasted, and its sender picked.

import { el } from "../../../pages/dom.js";
import { field, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { formThat } from "../../feedback.js";
import { keptDraft } from "./draft.js";
import { diceHint, isComposing } from "./pieces.js";
import { sendAsking } from "./questions.js";
import { senderPicker } from "./sender.js";
import { suggestionRow } from "./suggestions.js";

const BLANK = { actor: null, action: "", time: "", dice: "" };

export function composer(night) {
  const draft = keptDraft(night.desk.campaign);
  const message = el("textarea", {
    "aria-label": say("Message", "메시지"),
    placeholder: say("Paste a runner's message, and press Enter", "러너의 메시지를 붙여 넣고 Enter"),
    rows: 3,
  });
  const sender = senderPicker(changed);
  const time = el("input", { placeholder: say("Now", "지금"), autocomplete: "off" });
  const dice = el("input", { autocomplete: "off" });
  const extras = el(
    "details.extras",
    el("summary", say("Time and dice", "보낸 시각·다이스")),
    el(
      ".pair",
      field(say("Sent at (22:05)", "보낸 시각 (22:05)"), time),
      field(say("Dice (4 2)", "다이스 (4 2)"), dice),
    ),
  );
  const suggestions = suggestionRow(night, { onSender: pickSender, onCommand: write });
  const form = formThat(
    send,
    message,
    el(".line", sender.element, el("button.primary", say("Settle", "판정"))),
    suggestions.element,
    el(".below", extras, secretMark()),
  );
  const element = el(".card.composer", { oninput: changed, onkeydown: press, hidden: true }, form);
  let builtCommand = "";

  function cells() {
    return { actor: sender.actor(), action: message.value, time: time.value, dice: dice.value };
  }

  function show(shown) {
    sender.show(shown.actor);
    [message.value, time.value, dice.value] = [shown.action, shown.time, shown.dice];
    extras.open ||= Boolean(shown.time || shown.dice);
    changed();
  }

  function changed() {
    draft.keep(cells());
    suggestions.follow(sender.actor());
  }

  function press(event) {
    if (event.key !== "Enter" || event.shiftKey || !event.target.matches("input, textarea")) return;
    event.preventDefault();
    if (!isComposing(event) && !event.repeat) form.requestSubmit();
  }

  async function send() {
    sender.takeMarked();
    if (!message.value.trim()) return message.focus();
    if (sender.actor() === null) return sender.ask();
    draft.keep(cells());
    const { ticket, cells: sending } = await draft.toSend();
    const row = await sendAsking("tonight/send", { ticket, cells: sending });
    if (!row) return;
    show({ ...BLANK, action: message.value.replace(sending.action, "") }); // the next may have been pasted already
    draft.saveOnTheDesk();
    night.showRuling(row);
  }

  /** A value is only an example of what is accepted, so it is left selected, to be typed over. */
  function write(parts) {
    const [prose, value = ""] = [message.value.replace(builtCommand, "").trim(), parts[2]];
    builtCommand = `[${parts.join("/")}]`;
    message.value = `${prose} ${builtCommand}`.trim();
    message.focus();
    if (value) message.setSelectionRange(message.value.length - 1 - value.length, message.value.length - 1);
    changed();
  }

  function pickSender(name) {
    if (element.hidden) return;
    sender.pick(name);
    message.focus();
  }

  /** Pasting anywhere on the screen pastes the message. */
  function pasteAnywhere(event) {
    if (!event.target.closest?.("input:not([type=checkbox]), textarea, dialog")) message.focus();
  }

  function draw(now) {
    const isFirst = element.hidden && now.canChangeLog;
    element.hidden = !now.canChangeLog;
    dice.placeholder = diceHint(now);
    extras.open ||= isFirst && (!now.rollsDice || now.timers.state === "overdue");
    sender.offer(now.people);
    suggestions.refresh();
    if (isFirst) message.focus();
  }

  draft.restore().then((kept) => kept && show({ ...BLANK, ...kept }));
  document.addEventListener("paste", pasteAnywhere, { signal: night.desk.left });
  return { element, draw, pickSender, focus: () => message.focus() };
}
