// Keeping part of a screen up to date.

import { el } from "../pages/dom.js";
import { empty } from "../pages/widgets.js";
import { say } from "../pages/words.js";

/** A function that asks for something and draws it, unless a later call has overtaken it or nothing has changed. */
export function loader(ask, draw) {
  let [calls, drawn] = [0, null];
  return async () => {
    const call = ++calls;
    const answer = await ask();
    const text = JSON.stringify(answer);
    if (call !== calls || text === drawn) return;
    drawn = text;
    draw(answer);
  };
}

/** A `refresh` for a part that needs readable tables. Without them, it is replaced by a pointer to their problems. */
export function needingTables(part, desk, refresh) {
  const instead = el(
    ".card",
    empty(
      say("The tables can't be read just now", "지금은 표를 읽을 수 없습니다"),
      say(
        "Mend the problems and save, and this comes back by itself.",
        "문제를 고치고 저장하면 이 화면이 다시 나타납니다.",
      ),
      el("a.button.primary", { href: "#rules" }, say("See the problems", "문제 보기")),
    ),
  );
  return async () => {
    try {
      await refresh();
      instead.remove();
      part.hidden = false;
    } catch (error) {
      if (desk.campaign.problems.length === 0) throw error;
      part.after(instead);
      part.hidden = true;
    }
  };
}
