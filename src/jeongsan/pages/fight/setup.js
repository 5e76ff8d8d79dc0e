// Choosing the fighters and their sides.

import { el, fill } from "../dom.js";
import { field, secretMark } from "../widgets.js";
import { say } from "../words.js";
import { drawDice } from "./dice.js";
import { fighterDialog, isAnswered } from "./fighter.js";

export function emptyLineUp() {
  return { sides: [[], []], action: "battle", value: "" };
}

/** It changes `lineUp` in place, and then calls `changed`. `start(dice)` plays the row that opens the battle. */
export function drawSetup(form, lineUp, { changed, start, problem, menu }) {
  const [sides, ending] = [el(".fight-sides"), el(".fight-turn")];

  /** Make a change, and draw it. The focus goes to the side at `place`, since its old element is gone. */
  function change(work, place = 0) {
    work();
    changed();
    drawSides();
    drawStart();
    sides.querySelectorAll(".fight-add")[place].firstChild.focus({ preventScroll: true });
  }

  function drawSides() {
    const swap = () => change(() => lineUp.sides.push(lineUp.sides.shift()));
    const addSide = () => change(() => lineUp.sides.push([]), lineUp.sides.length);
    const isFull = lineUp.sides.every((side) => side.length > 0);
    fill(
      sides,
      form.cautions.length > 0 && el(".notice.warn", form.cautions.join("\n")),
      lineUp.sides.map(drawSide),
      el(
        ".row",
        el("button.quiet", { onclick: swap }, say("⇅ Change who leads", "⇅ 선공 바꾸기")),
        isFull && el("button.quiet", { onclick: addSide }, say("+ Another side", "+ 편 추가")),
      ),
      form.openings.length > 1 && drawOpenings(),
      form.opening_takes_value && drawValue(),
    );
  }

  function drawOpenings() {
    const options = form.openings.map(({ action, label }) => new Option(label, action));
    const select = el("select", { onchange: () => setOpening({ action: select.value }) }, options);
    select.value = lineUp.action;
    return field(say("Kind of fight", "전투 방식"), select);
  }

  function drawValue() {
    const input = el("input", { value: lineUp.value, oninput: () => setOpening({ value: input.value }) });
    return el(
      "details",
      { open: Boolean(lineUp.value) },
      el("summary", say("Kind of battle, if your rules have several", "전투 종류(규칙에 있을 때만)")),
      field(say("The battle row's value", "전투 행의 값"), input),
    );
  }

  function setOpening(cells) {
    Object.assign(lineUp, cells);
    changed();
    drawStart();
  }

  function drawSide(side, place) {
    const title = place === 0 ? say("Leading side", "선공") : say("Other side", "상대");
    const hint = place === 0 && el("small.fight-hint", say("unless the rules decide it", "규칙이 순서를 정하지 않을 때"));
    const enter = () => fighterDialog(form, null, lineUp.sides.flat(), (one) => change(() => side.push(one), place));
    return el(
      "section.card",
      { "aria-label": title },
      el("h3", title, hint),
      side.map((fighter) => drawFighter(fighter, place)),
      el(".fight-add", drawRoster(place), el("button", { onclick: enter }, say("+ Enter a fighter", "+ 직접 입력"))),
    );
  }

  /** Picking somebody also brings whoever they fight as one with. */
  function drawRoster(place) {
    const taken = new Set(lineUp.sides.flat().map((each) => each.name));
    const free = form.roster.filter((each) => !taken.has(each.name));

    function onchange(event) {
      const { members } = free.find((each) => each.name === event.target.value);
      const added = members.filter((name) => !taken.has(name)).map((name) => ({ name }));
      change(() => lineUp.sides[place].push(...added), place);
      const unanswered = added.find((each) => !isAnswered(form, each));
      if (unanswered) edit(unanswered, place);
    }

    const prompt = say("+ From the roster", "+ 명단에서 고르기");
    const options = free.map(({ name, faction }) => new Option(faction ? `${name} (${faction})` : name, name));
    return free.length > 0 && el("select", { "aria-label": prompt, onchange }, new Option(prompt, ""), options);
  }

  function drawFighter(fighter, place) {
    const side = lineUp.sides[place];
    const listed = form.roster.find((each) => each.name === fighter.name);
    const hp = fighter.cells?.hp ?? listed?.cells.hp;
    const remove = () => change(() => side.splice(side.indexOf(fighter), 1), place);
    return el(
      ".fight-listed",
      el(
        "button",
        { onclick: () => edit(fighter, place) },
        el("b", fighter.name),
        listed?.secret && el("span.badge.secret", "NPC"),
        !isAnswered(form, fighter) && el("span.badge.warn", say("Fill in", "입력 필요")),
        el("small", hp ? `HP ${hp}` : say("Full HP", "HP 최대"), say(" · edit", " · 수정")),
      ),
      el("button.quiet", { onclick: remove, "aria-label": say(`Remove ${fighter.name}`, `${fighter.name} 빼기`) }, "✕"),
    );
  }

  function edit(fighter, place) {
    fighterDialog(form, fighter, lineUp.sides.flat(), (edited) => change(() => Object.assign(fighter, edited), place));
  }

  function drawStart() {
    async function onclick({ currentTarget: button }) {
      button.setAttribute("aria-busy", true); // the engine may still be on its way
      const wanted = (await start())?.wanted;
      button.removeAttribute("aria-busy");
      if (wanted) fill(ending, problem, drawDice(say("Opening dice", "전투 시작 다이스"), wanted, start, drawStart));
    }

    const disabled = lineUp.sides.filter((side) => side.length > 0).length < 2;
    problem.hidden = true;
    fill(ending, problem, el("button.primary", { onclick, disabled }, say("Start the fight", "전투 시작")));
  }

  drawSides();
  drawStart();
  const heading = el(".fight-bar", el("h2", say("Who fights?", "누가 싸우나요?")), form.secret && secretMark(), menu);
  return [heading, sides, ending];
}
