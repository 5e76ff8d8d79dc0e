// Adjusting a fighter, the menu, and copying.

import { el, fill } from "../dom.js";
import { copy, field, showDialog } from "../widgets.js";
import { say } from "../words.js";

const COPIED_MS = 1500;

/** `send(row)` plays the adjustment, and promises why it was refused, if it was. */
export function adjustDialog(view, send) {
  const who = el("select", view.sides.flat().map(({ name }) => new Option(name)));
  const what = el("select", view.adjustable.map((label) => new Option(label)));
  const signs = [["-", say("take", "빼기")], ["+", say("add", "더하기")], ["=", say("set to", "이 값으로")]];
  const how = el("select", signs.map(([sign, label]) => new Option(`${sign} ${label}`, sign)));
  const amount = el("input", { required: true, autocomplete: "off", maxLength: 200 });
  const problem = el(".notice.bad", { role: "alert", hidden: true });

  async function onsubmit(event) {
    event.preventDefault();
    const why = await send({ action: "adjust", target: who.value, value: `${what.value} ${how.value} ${amount.value}` });
    if (why) fill(problem, why).hidden = false;
    else dialog.close();
  }

  const dialog = showDialog(
    say("Adjust a fighter", "참가자 조정"),
    el(
      "form.stack.fight-form",
      { onsubmit },
      el(
        ".fight-fields",
        field(say("Who", "누구"), who),
        field(say("What", "항목"), what),
        field(say("How", "방법"), how),
        field(say("Amount", "값"), amount),
      ),
      el("small", say("It stays in the record, marked, for the other side to see.", "조정은 상대도 볼 수 있게 기록에 표시됩니다.")),
      problem,
      el(".fight-buttons", closeButton(() => dialog, say("Cancel", "취소")), el("button.primary", say("Adjust", "조정"))),
    ),
  );
}

export function menuDialog(items, cautions) {
  const choose = (work) => () => {
    dialog.close();
    work();
  };
  const dialog = showDialog(
    say("Menu", "메뉴"),
    el(
      ".stack.fight-form",
      items.map(([label, work]) => el("button", { type: "button", onclick: choose(work) }, label)),
      cautions.length > 0 && el(".notice.warn", cautions.join("\n")),
      closeButton(() => dialog, say("Close", "닫기")),
    ),
  );
}

/** A button that copies `text()`. Where the browser won't let it, it shows the text, selected, to copy by hand. */
export function copyButton(label, text) {
  async function onclick() {
    const isCopied = await copy(text()).then(() => true, () => copyFromADialog(label, text()));
    if (!isCopied) return;
    button.textContent = say("Copied", "복사됨");
    setTimeout(() => (button.textContent = label), COPIED_MS);
  }

  const button = el("button.fight-copy", { type: "button", onclick, "aria-live": "polite" }, label);
  return button;
}

/** The older way, which a page on plain http still has. The dialog stays open if that fails too. */
function copyFromADialog(title, text) {
  const area = el("textarea", { value: text, readOnly: true, rows: 6, "aria-label": title });
  const hint = say(
    "This browser won't copy by itself. Copy the selected text.",
    "이 브라우저에서는 자동으로 복사할 수 없습니다. 선택된 내용을 직접 복사해 주세요.",
  );
  const dialog = showDialog(title, el(".stack.fight-form", el("small", hint), area, closeButton(() => dialog, say("Close", "닫기"))));
  area.select();
  const isCopied = document.execCommand("copy");
  if (isCopied) dialog.close();
  return isCopied;
}

function closeButton(dialog, label) {
  return el("button", { type: "button", onclick: () => dialog().close() }, label);
}
