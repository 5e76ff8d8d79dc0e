// What has happened: what was entered of the fighters, and then each row with its dice and its ruling.

import { el } from "../dom.js";
import { secretMark } from "../widgets.js";
import { say } from "../words.js";
import { copyButton } from "./dialogs.js";

const MOST_DICE_SHOWN = 12;

export function drawRecord(view, form, notices) {
  const adjustments = view.rows.filter((row) => row.adjusted).length;
  const marks = [
    form.secret && secretMark(),
    view.entered.length > 0 && jumpTo(".fight-entered", say("Entered stats", "직접 입력한 수치")),
    adjustments > 0 && jumpTo(".adjusted", say(`Adjusted ×${adjustments}`, `조정 ${adjustments}회`)),
    form.cautions.length > 0 && jumpTo(".fight-cautions", say("Not every rule is here", "빠진 규칙 있음")),
  ].filter(Boolean);
  const rows = el(
    ".fight-rows",
    { tabIndex: 0, role: "log", "aria-label": say("Rulings", "판정") },
    el(
      ".fight-rows-inside",
      form.cautions.length > 0 && el(".notice.warn.fight-cautions", form.cautions.join("\n")),
      view.entered.map(drawEntered),
      view.rows.map(drawRow),
      notices.map((text) => el(".notice.warn", { role: "alert" }, text)),
    ),
  );

  /** A button that goes to each entry of a kind in turn, latest first. */
  function jumpTo(selector, label) {
    let taps = 0;
    const onclick = () => {
      const entries = [...rows.querySelectorAll(selector)].reverse();
      entries[taps++ % entries.length].scrollIntoView({ block: "nearest" });
    };
    return el("button.badge.warn", { type: "button", onclick }, label);
  }

  return el(".fight-record", marks.length > 0 && el(".fight-marks", marks), rows);
}

function drawEntered({ name, listed, said }) {
  const mark = listed ? say("not as in the roster", "명단에 없는 값") : say("entered by hand", "직접 입력");
  const header = el("header", el("b", name), el("span.badge.warn", mark));
  return el("article.fight-row.fight-entered", header, el("p", said.join(" · ")));
}

function drawRow(row, place) {
  return el(
    `article.fight-row${row.adjusted ? ".adjusted" : ""}`,
    el(
      "header",
      el("small.numbers", String(place + 1)),
      row.actor && el("b", row.actor),
      el(row.adjusted ? "span.badge.warn" : "span", row.action),
      row.dice.slice(0, MOST_DICE_SHOWN).map(drawDie),
      row.dice.length > MOST_DICE_SHOWN && "…",
    ),
    el(".fight-ruling", row.lines.map(([text, isPrivate]) => el(isPrivate ? "p.text.muted" : "p.text", text))),
    copyButton(say("Copy", "복사"), () => row.copy),
  );
}

function drawDie([face, wasRolled]) {
  const title = wasRolled ? say("Rolled here", "여기서 굴림") : say("Typed", "직접 입력");
  return el(`span.fight-die.numbers${wasRolled ? ".rolled" : ""}`, { title }, String(face));
}
