// Asking the organiser before a change that they may not have meant.

import { el } from "../../../pages/dom.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { changesList } from "../../changes.js";
import { staffDialog } from "../../feedback.js";

const TRUSTS_DICE = "trusts pasted dice";

/** Send a row, and give it with its ruling. If the server asks first and the organiser declines, give null. */
export async function sendAsking(path, body) {
  const trustsDice = Boolean(sessionStorage.getItem(TRUSTS_DICE));
  const { row, question } = await post(path, { ...body, trustsDice });
  if (!question) return row;
  const cells = await ask(question, body.cells ?? {});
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
    otherChanges(question),
    question.withoutDice &&
      el("label.row", trust, say("Don't ask about dice again in this tab", "이 탭에서는 다이스를 다시 묻지 않기")),
    el(
      ".row.end",
      choice("", say("Cancel", "취소"), null),
      question.withoutDice && choice("", say("Roll afresh", "새로 굴리기"), { ...cells, action: question.withoutDice }),
      choice(".primary", say("Play it as it is", "그대로 처리"), cells),
    ),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      if (trust.checked && answer === cells) sessionStorage.setItem(TRUSTS_DICE, "yes");
      resolve(answer);
    }),
  );
}

/** The other rows whose rulings a change would alter, if there are any. */
export function otherChanges(answer) {
  const count = answer.changeCount;
  const title = say(`Other rulings that change: ${count}`, `함께 바뀌는 판정 ${count}건`);
  return count > 0 && [el("h3", title), changesList(answer)];
}
