// Seeing which rulings would change, before edits are backdated or that is undone.

import { el } from "../../../pages/dom.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { changesList } from "../../changes.js";
import { attempt, cancelButton, staffDialog, toast } from "../../feedback.js";

/** Edits that are backdated already are undone. `done` is called if the organiser goes ahead. */
export async function askToBackdate(edits, done) {
  const asked = { numbers: edits.map((edit) => edit.number), undo: edits[0].isBackdated };
  const preview = await post("rules/backdate", { ...asked, preview: true });
  const count = preview.changeCount;
  const [title, label] = asked.undo
    ? [say("Count from its own row again?", "소급을 취소할까요?"), say("Undo the backdating", "소급 취소하기")]
    : [say("Count from the start?", "처음부터 적용할까요?"), say("Backdate", "소급하기")];
  const warning = say(
    `Rulings that would change: ${count}. Tell the runners who were sent them.`,
    `판정 ${count}건이 바뀝니다. 이미 판정을 받은 러너에게 알려 주세요.`,
  );

  async function confirm() {
    const { changeCount } = await post("rules/backdate", { ...asked, preview: false });
    dialog.close();
    toast(say(`Done. Rulings changed: ${changeCount}.`, `적용했습니다. 바뀐 판정은 ${changeCount}건입니다.`));
    await done();
  }

  const dialog = staffDialog(
    title,
    el("p.text", edits.map((edit) => edit.what).join("\n")),
    count > 0
      ? [el(".notice.warn", warning), changesList(preview)]
      : el(".notice.good", say("No ruling changes.", "바뀌는 판정은 없습니다.")),
    el(".row.end", cancelButton(), el("button.primary.slow", { onclick: attempt(confirm) }, label)),
  );
}
