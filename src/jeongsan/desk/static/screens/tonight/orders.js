// The form of an organiser's order. It is built from what the order's verb declares, so it suits any system.

import { el, fill } from "../../../pages/dom.js";
import { field } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { cancelButton, formThat, staffDialog, toast } from "../../feedback.js";
import { diceHint, newTicket } from "./pieces.js";
import { sendAsking } from "./questions.js";

const SIGNS = { "-": say("Lower", "빼기"), "+": say("Raise", "더하기"), "=": say("Set to", "바꾸기") };
const HOW_TO_ADJUST = say(
  "Choose whose HP, money or place to change. With no target, it changes a setting.",
  "HP나 돈, 위치 등을 바꿀 대상을 골라 주세요. 대상을 비우면 설정을 바꿉니다.",
);

/** The form may begin with a target, or with the `setting` to change. */
export async function orderForm(night, order, { target: given = "", setting } = {}) {
  const isAChange = order.subjects === "anything";
  const target = el("input", { value: given, autocomplete: "off" });
  const value = isAChange ? changeFields(target, setting) : plainValue(order.valueHelp);
  const dice = el("input", { placeholder: diceHint(night.now), autocomplete: "off" });
  const offered = el(".stack.targets");
  let sending = {};

  async function send() {
    const cells = {
      action: order.word,
      target: target.value,
      value: order.takesValue ? value.read() : "",
      dice: dice.value,
    };
    if (JSON.stringify(cells) !== JSON.stringify(sending.cells)) sending = { ticket: newTicket(), cells };
    const row = await sendAsking("tonight/order", sending);
    if (!row) return;
    dialog.close();
    night.showRuling(row);
  }

  const form = formThat(
    send,
    el("p.muted", isAChange ? HOW_TO_ADJUST : order.help),
    order.takesTarget && [field(say("Target", "대상"), target), offered],
    order.takesValue && value.element,
    order.rolls &&
      el("details.extras", el("summary", say("Dice", "다이스")), field(say("Dice (4 2)", "다이스 (4 2)"), dice)),
    el(".row.end", cancelButton(), el("button.primary", order.label)),
  );
  const dialog = staffDialog(order.label, form);
  if (!order.takesTarget) return;
  try {
    const { groups } = await get("tonight/targets", { verb: order.key });
    offerTargets(offered, target, groups);
  } catch (error) {
    toast(error.message, "bad");
  }
}

/** Buttons that put names into the target's box, and take them out again. */
function offerTargets(offered, target, groups) {
  const known = groups.flatMap((group) => group.choices.map((choice) => choice.name));
  const buttons = [];

  /** The names in the box, in their order, which may decide who strikes first. A known one may hold a comma. */
  function listed() {
    const pieces = target.value.split(",");
    const names = [];
    while (pieces.length > 0) {
      const firstOf = (count) => pieces.slice(0, count).join(",").trim();
      const count = pieces.findLastIndex((_, last) => known.includes(firstOf(last + 1))) + 1 || 1;
      names.push(firstOf(count));
      pieces.splice(0, count);
    }
    return names.filter(Boolean);
  }

  function toggle(name) {
    const names = listed();
    target.value = (names.includes(name) ? names.filter((each) => each !== name) : [...names, name]).join(", ");
    target.dispatchEvent(new Event("input"));
  }

  function button({ name, label }) {
    buttons.push(el("button.small", { type: "button", value: name, onclick: () => toggle(name) }, label));
    return buttons.at(-1);
  }

  function showPressed() {
    const names = listed();
    for (const each of buttons) each.ariaPressed = names.includes(each.value);
  }

  fill(
    offered,
    groups.map(({ label, choices }) => el(".row", el("small", label), choices.map(button))),
  );
  target.addEventListener("input", showPressed);
  showPressed();
}

function plainValue(help) {
  const input = el("input", { autocomplete: "off" });
  return { element: field(say("Value", "값"), input, help), read: () => input.value };
}

/** The value of an adjustment: which of the target's fields, how, and by how much. */
function changeFields(target, setting) {
  const which = el("select", { required: true, onchange: choose });
  const signs = Object.entries(SIGNS).map(([value, label]) => el("option", { value }, label));
  const sign = el("select", { onchange: chooseSign }, signs);
  const [choices, hint] = [el("datalist", { id: "amounts" }), el("small")];
  const amount = el("input", { list: choices.id, required: true, autocomplete: "off", oninput: takeSign });
  let [fields, asked] = [[], 0];
  // What the organiser chose outlasts a change of target, or money that was meant for one could come off another's HP.
  let [chosenWord, chosenSign] = [setting, null];

  async function load() {
    const number = ++asked;
    const answer = await get("tonight/fields", { target: target.value }).catch(() => ({ fields: [] }));
    if (number !== asked || answer.fields.length === 0) return; // half a name: the engine says if it stays wrong
    fields = answer.fields;
    const options = fields.map(({ word, label }) => el("option", { value: word }, label));
    fill(which, options).value = chosenWord ?? fields[0].word; // none, if this target lacks it
    explain();
  }

  function choose() {
    chosenWord = which.value;
    explain();
  }

  function chooseSign() {
    chosenSign = sign.value;
    takeSign();
  }

  function explain() {
    const { isNumber, now, help, choices: values = [] } = fields[which.selectedIndex] ?? { isNumber: true };
    const isASetting = !target.value.trim();
    const usualSign = isASetting ? "=" : "-";
    [sign.value, sign.disabled] = [isNumber ? (chosenSign ?? usualSign) : "=", !isNumber];
    fill(hint, now && el("p", say(`It is now ${now}.`, `지금 값: ${now}`)), (isASetting || !now) && help);
    const options = values.map((value) => el("option", { value }));
    fill(choices, options);
  }

  /** "Lower" and "-10" together would add 10. */
  function takeSign() {
    const typed = amount.value.normalize("NFKC").replace("−", "-").trimStart();
    if (sign.value === "=" || !Object.hasOwn(SIGNS, typed[0])) return;
    [sign.value, chosenSign, amount.value] = [typed[0], typed[0], typed.slice(1)];
  }

  target.addEventListener("input", load);
  load();
  const inputs = [
    field(say("What", "항목"), which),
    field(say("How", "방식"), sign),
    field(say("Value", "값"), amount),
  ];
  return {
    element: [el(".triple", inputs), choices, hint],
    read: () => `${which.value} ${sign.value} ${amount.value.trim()}`,
  };
}
