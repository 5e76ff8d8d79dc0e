// Making the next row: an action, then its target, its value and its dice, each only if there is something to choose.

import { el, fill } from "../dom.js";
import { say } from "../words.js";
import { drawDice, stepTitle } from "./dice.js";

/** `play(row, dice)` sends a row, and promises the dice that it still `wanted`, if any. */
export function drawTurn(view, { play, again, clearProblem }) {
  const panel = el(".fight-step", { tabIndex: -1 });
  let actor = view.actors[0];

  function show(...children) {
    const hadFocus = panel.contains(document.activeElement);
    fill(panel, children);
    if (hadFocus) panel.focus({ preventScroll: true });
  }

  function back() {
    clearProblem();
    showActions();
  }

  function showActions() {
    const typeIt = el("button.quiet", { onclick: showCommand }, say("Type it", "직접 쓰기"));
    const settle = choice(say("Settle what waits", "대기 중인 효과 처리"), () => send({ action: "tick" }, ""));
    show(
      el(".fight-title", drawActors(), actor && typeIt),
      el(".fight-choices.actions", view.waiting && settle, actor?.options.map(drawOption)),
    );
  }

  function drawActors() {
    if (!actor) return el("h3", say("Nobody can act", "행동할 수 있는 캐릭터가 없습니다"));
    if (view.actors.length === 1) return el("h3", actor.due ? say(`${actor.name} is due`, `${actor.name}의 차례`) : actor.name);
    const buttons = view.actors.map((each) => {
      const onclick = () => {
        actor = each;
        back();
      };
      return el("button", { "aria-pressed": each === actor, onclick }, each.name);
    });
    return el(".fight-actors", { role: "group", "aria-label": say("Who acts", "행동할 캐릭터") }, buttons);
  }

  function drawOption(option) {
    const mark = option.secret && el("span.badge.secret", say("secret", "비공개"));
    return choice([option.label, mark], () => chooseTarget(option));
  }

  function chooseTarget(option) {
    const { label, targets, most_targets: most } = option;
    const next = (target) => chooseValue(option, target);
    if (targets.length < 2) return next(targets[0] ?? "");
    const title =
      most > 1 ? say(`${label}: up to ${most} targets`, `${label}: 대상(${most}명까지)`) : say(`${label}: target`, `${label}: 대상`);
    show(
      stepTitle(title, back),
      el(
        ".fight-choices.targets",
        most > 1 ? severalOf(targets, next) : targets.map((name) => choice(name, () => next(name))),
        option.picks_target && choice(say("As the rules pick", "규칙대로 고르기"), () => next("")),
      ),
    );
  }

  function chooseValue(option, target) {
    const next = (value) => {
      const title = `${actor.name}: ${[option.label, target, value].filter(Boolean).join(" / ")}`;
      return send({ actor: actor.name, action: option.action, target, value }, title);
    };
    if (option.values.length === 0) return next("");
    show(
      stepTitle(say(`${option.label}: value`, `${option.label}: 값`), back),
      el(".fight-choices.values", option.values.map((value) => choice(value, () => next(value)))),
      typing(say("Another value", "다른 값"), next),
    );
  }

  function showCommand() {
    const label = say("[action/target/value], as in a message", "메시지에 쓰듯 [행동/대상/값]");
    show(stepTitle(actor.name, back), typing(label, (action) => send({ actor: actor.name, action }, action)));
    panel.querySelector("input").focus();
  }

  async function send(row, title) {
    const wanted = (await play(row))?.wanted;
    if (wanted) show(drawDice(title, wanted, (dice) => play(row, dice), back));
  }

  if (view.turn) showActions();
  else show(el("button.primary", { onclick: again }, say("Fight again", "다시 하기")));
  return panel;
}

function choice(label, onclick) {
  return el("button", { onclick }, label);
}

/** Buttons that each switch a name on or off, and one that gives `done` the list. */
function severalOf(names, done) {
  const picked = new Set();
  const buttons = names.map((name) => {
    const onclick = (event) => {
      if (!picked.delete(name)) picked.add(name);
      event.target.setAttribute("aria-pressed", picked.has(name));
    };
    return el("button", { "aria-pressed": false, onclick }, name);
  });
  return [buttons, el("button.primary", { onclick: () => done([...picked].join(", ")) }, say("These", "선택 완료"))];
}

function typing(label, done) {
  const input = el("input", { placeholder: label, "aria-label": label, required: true, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    done(input.value);
  };
  return el("form.fight-typing", { onsubmit }, input, el("button.primary", say("Go", "확인")));
}
