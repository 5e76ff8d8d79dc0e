// Asking the organiser before a change that they may not have meant.

import { el } from "../../../pages/dom.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { staffDialog } from "./pieces.js";

const TRUSTS_DICE = "trusts pasted dice";

/** Send a row, and give it with its ruling. If the server asks first and the organiser declines, give null. */
export async function sendAsking(path, body) {
  const trustsDice = Boolean(sessionStorage.getItem(TRUSTS_DICE));
  const { row, question } = await post(path, { ...body, trustsDice });
  if (!question) return row;
  const cells = await ask(question, body.cells);
  return cells && (await post(path, { ...body, cells, isConfirmed: true })).row;
}

/** The cells to go on with, or null. Enter alone cancels, since it was just pressed to send. */
function ask(question, cells) {
  const trust = el("input", { type: "checkbox" });
  let answer = null;
  const choice = (style, label, chosen) =>
    el(`button${style}`, { onclick: () => [(answer = chosen), dialog.close()], autofocus: !chosen }, label);
  const dialog = staffDialog(
    say("Check before it is played", "처리하기 전에 확인해 주세요"),
    question.cautions.map((caution) => el(".notice.warn", caution)),
    question.ruling && el("p.text.said", question.ruling),
    changesList(question),
    question.withoutDice &&
      el("label.row", trust, say("Don't ask about dice again in this tab", "이 탭에서는 다이스를 다시 묻지 않기")),
    el(
      ".row.end",
      choice("", say("Cancel", "취소"), null),
      question.withoutDice && choice("", say("Roll afresh", "새로 굴리기"), { ...cells, action: question.withoutDice }),
      choice(".primary", say("Play it as it is", "그대로 처리"), cells),
    ),
  );
  dialog.scrollTop = 0; // the focus on Cancel would hide the cautions
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      if (trust.checked && answer === cells) sessionStorage.setItem(TRUSTS_DICE, "yes");
      resolve(answer);
    }),
  );
}

/** The other rows whose rulings a change would alter, each before and after. */
export function changesList({ changes, changeCount: count }) {
  const more = count - changes.length;
  return (
    count > 0 && [
      el("h3", say(`Other rulings that change: ${count}`, `함께 바뀌는 판정 ${count}개`)),
      el(
        ".stack.changes",
        changes.map((change) => beforeAndAfter(change.heading, change.before, change.after)),
      ),
      more > 0 && el("small", say(`…and ${more} more.`, `…그 밖에 ${more}개`)),
    ]
  );
}

export function beforeAndAfter(heading, before, after) {
  return el(
    ".change",
    el("b.heading", heading),
    before && [el("span.badge", say("Before", "전")), marked(before, after)],
    after && [el("span.badge.accent", say("After", "후")), marked(after, before)],
  );
}

/** A text, with the lines that the other lacks marked. */
function marked(text, other) {
  const shared = new Set((other || text).split("\n"));
  return el(
    "div",
    text.split("\n").map((line) => el("p", shared.has(line) ? line : el("mark", line))),
  );
}
