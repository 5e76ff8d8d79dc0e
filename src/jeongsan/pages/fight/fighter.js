// Entering a fighter, or saying how one of the roster stands today.

import { el } from "../dom.js";
import { field, showDialog } from "../widgets.js";
import { say } from "../words.js";

const NONE = "\0"; // the choice of nothing, which differs from not having chosen

/** Whether all that the rules need is known of a fighter. */
export function isAnswered(form, fighter) {
  const cells = { ...rosterCells(form, fighter.name), ...fighter.cells };
  return form.fields.every((question) => !question.needed || question.key in cells);
}

function rosterCells(form, name) {
  return form.roster.find((each) => each.name === name)?.cells;
}

/** Ask about a fighter, or a new one if it is null. `done` is given only what the roster doesn't say. */
export function fighterDialog(form, fighter, chosen, done) {
  const listed = fighter && rosterCells(form, fighter.name);
  const name = el("input", { value: fighter?.name ?? "", required: true, maxLength: 60, autocomplete: "off" });
  const stats = drawQuestions(form.fields, { ...listed, ...fighter?.cells });
  const conditions = drawQuestions(form.condition_fields, fighter?.conditions ?? {});
  const had = fighter?.skills ?? [];
  const skills = form.skills.map((value) => el("input", { type: "checkbox", value, checked: had.includes(value) }));
  const [ownSkills, ownList] = [new Set(), el(".stack.fight-own-skills")];

  function addOwnSkill(cells = {}) {
    const questions = drawQuestions(form.skill_fields, cells);
    const onclick = () => {
      ownSkills.delete(questions);
      card.remove();
    };
    const remover = el("button.danger", { type: "button", onclick }, say("Remove this skill", "이 스킬 빼기"));
    const card = el(".card", questions.element, remover);
    ownSkills.add(questions);
    ownList.append(card);
    card.querySelector("input").focus();
  }

  function checkName() {
    const typed = name.value.trim();
    const isTaken = [...chosen, ...form.roster].some((each) => each.name === typed) && typed !== fighter?.name;
    name.setCustomValidity(isTaken ? say("Somebody has this name already.", "이미 있는 이름입니다.") : "");
  }

  function onsubmit(event) {
    event.preventDefault();
    const cells = Object.entries(stats.answers()).filter(([key, text]) => text !== listed?.[key]);
    dialog.close();
    done({
      name: name.value.trim(),
      cells: Object.fromEntries(cells),
      conditions: conditions.answers(),
      skills: skills.filter((box) => box.checked).map((box) => box.value),
      own_skills: [...ownSkills].map((each) => each.answers()),
    });
  }

  name.oninput = checkName;
  fighter?.own_skills?.forEach((cells) => addOwnSkill(cells));
  const dialog = showDialog(
    listed ? fighter.name : say("Enter a fighter", "참가자 입력"),
    el(
      "form.stack.fight-form",
      { onsubmit },
      !listed && field(say("Name", "이름"), name),
      listed && el("small", say("These are the roster's. Change whatever has changed since.", "명단에 적힌 값입니다. 그 뒤로 달라진 것은 고쳐 주세요.")),
      stats.element,
      form.condition_fields.length > 0 && [el("h3", say("Conditions now", "지금 걸려 있는 상태")), conditions.element],
      skills.length > 0 &&
        el(
          "details",
          { open: !listed || skills.some((box) => box.checked) },
          el("summary", listed ? say("Skills gained since", "새로 얻은 스킬") : say("Their skills", "가진 스킬")),
          el(".row", skills.map((box) => el("label.fight-check", box, box.value))),
        ),
      ownList,
      form.skill_fields.length > 0 &&
        el("button.quiet", { type: "button", onclick: () => addOwnSkill() }, say("+ A skill of their own", "+ 전용 스킬 입력")),
      el(
        ".fight-buttons",
        el("button", { type: "button", onclick: () => dialog.close() }, say("Cancel", "취소")),
        el("button.primary", say("Done", "확인")),
      ),
    ),
  );
}

/** An input for each question, and `answers()` to read them. One that was never answered and is blank is left out. */
function drawQuestions(questions, cells) {
  const inputs = new Map(questions.map((question) => [question, inputFor(question, cells[question.key])]));
  inputs.forEach((input, question) => (input.name = question.key));
  const [usual, rare] = [false, true].map((isRare) =>
    questions.filter((each) => each.rare === isRare).map((each) => labelled(each, inputs.get(each))),
  );

  function answers() {
    const all = [...inputs].map(([question, input]) => [question.key, answerOf(question, input, cells[question.key])]);
    return Object.fromEntries(all.filter(([, text]) => text !== undefined));
  }

  const more = rare.length > 0 && el("details", el("summary", say("More", "더 보기")), el(".fight-fields", rare));
  return { element: el(".stack", el(".fight-fields", usual), more), answers };
}

function labelled(question, input) {
  if (question.kind === "flag") return el("label.fight-check", { title: question.help }, input, question.label);
  const suggestions = question.kind === "text" ? question.choices.map(([value]) => new Option(value)) : [];
  const list = suggestions.length > 0 && el("datalist", { id: `fight-${question.key}` }, suggestions);
  if (list) input.setAttribute("list", list.id);
  const label = question.needed ? `${question.label} *` : question.label;
  return field(label, [input, list], (question.needed || !question.default) && question.help);
}

function inputFor(question, text) {
  const { kind, needed, help } = question;
  if (kind === "flag") return el("input", { type: "checkbox", checked: (text || question.default) === "yes" });
  if (kind !== "choice") {
    const inputMode = kind === "number" && !question.signed ? "decimal" : "text";
    const required = needed && !(question.may_be_none && text === "");
    const placeholder = needed ? "" : (question.usual ?? question.default);
    return el("input", { value: text ?? "", required, inputMode, placeholder, title: help, autocomplete: "off" });
  }
  const options = question.choices.map(([value, label]) => new Option(label, value));
  if (question.may_be_none) options.push(new Option(say("(none)", "(없음)"), NONE));
  const select = el("select", { required: needed, title: help }, needed && new Option("", ""), options);
  select.value = text === undefined && needed ? "" : text || question.default || NONE;
  return select;
}

function answerOf(question, input, was) {
  if (question.kind === "flag") {
    const text = input.checked ? "yes" : "no";
    return was === undefined && text === question.default ? undefined : text;
  }
  const text = input.value === NONE ? "" : input.value.trim();
  return text || question.needed || was !== undefined ? text : undefined;
}
