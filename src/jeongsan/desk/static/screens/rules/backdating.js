// Seeing which rulings would change, before edits are backdated or that is undone.

import { el } from "../../../pages/dom.js";
import { secretMark, showDialog } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { attempt, toast } from "../../feedback.js";

/** Edits that are backdated already are undone. `done` is called if the organiser goes ahead. */
export async function askToBackdate(edits, done) {
  const asked = { numbers: edits.map((edit) => edit.number), undo: edits[0].isBackdated };
  const { count, first } = await post("rules/backdate", { ...asked, preview: true });
  const confirm = el(
    "button.primary.slow",
    asked.undo ? say("Undo the backdating", "소급 취소하기") : say("Backdate", "소급하기"),
  );
  confirm.onclick = attempt(async () => {
    const made = await post("rules/backdate", { ...asked, preview: false });
    dialog.close();
    toast(say(`Done. Rulings changed: ${made.count}.`, `적용했습니다. 바뀐 판정은 ${made.count}건입니다.`));
    await done();
  });
  const dialog = showDialog(
    asked.undo
      ? say("Count from its own row again?", "소급을 취소할까요?")
      : say("Count from the start?", "처음부터 적용할까요?"),
    el(".row.spread", el("p.text", edits.map((edit) => edit.what).join("\n")), secretMark()),
    count === 0
      ? el(".notice.good", say("No ruling changes.", "바뀌는 판정은 없습니다."))
      : el(
          ".notice.warn",
          say(
            `Rulings that would change: ${count}. Tell the runners who were sent them.`,
            `판정 ${count}건이 바뀝니다. 이미 판정을 받은 러너에게 알려 주세요.`,
          ),
        ),
    count > 0 &&
      el(
        ".changed-rulings",
        { tabIndex: 0 },
        first.map(changedRuling),
        count > first.length &&
          el("p.muted", say(`And ${count - first.length} more.`, `${count - first.length}건이 더 있습니다.`)),
      ),
    el(
      ".row.end",
      el("button", { autofocus: true, onclick: () => dialog.close() }, say("Leave it", "그대로 두기")),
      confirm,
    ),
  );
}

/** A ruling as it was and as it would be, with only the lines that differ. */
function changedRuling({ row, actor, old, new: fresh }) {
  const [before, after] = [old.split("\n"), fresh.split("\n")];
  const only = (lines, others) => lines.filter((line) => !others.includes(line)).join("\n");
  const side = (tone, title, text) => text && el(`.notice.${tone}`, el("b", title), text);
  return el(
    ".stack",
    el("h3", [say(`Row ${row}`, `${row}행`), actor].filter(Boolean).join(" · ")),
    side("bad", say("Now", "지금"), only(before, after)),
    side("good", say("Would be", "바뀐 뒤"), only(after, before)),
  );
}
