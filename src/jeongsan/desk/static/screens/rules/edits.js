// The dated edits, and making them count from the start.

import { el, redraw } from "../../../pages/dom.js";
import { empty, pager, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { attempt } from "../../feedback.js";
import { loader } from "../../loading.js";
import { askToBackdate } from "./backdating.js";

export function editsCard(desk) {
  const element = el("section.card", { hidden: true });
  const ticked = new Map(); // edits by number, which may be on other pages
  let [page, shown] = [1, null];
  const refresh = loader(
    () => get("rules/edits", { page }),
    (answer) => {
      shown = answer;
      draw();
    },
  );

  function draw() {
    redraw(
      element,
      el(".row.spread", el("h2", say("Edits since play began", "수정 이력")), shown.count > 0 && secretMark()),
      shown.count > 0
        ? list()
        : empty(
            say("No edits yet", "아직 수정한 표가 없습니다"),
            say(
              "Once rulings have been given, each change to a table is listed here. It counts from the next row, so what was settled stays settled.",
              "판정이 나온 뒤에 표를 고치면 여기에 남습니다. 수정은 다음 행부터 적용되므로 이미 나온 판정은 바뀌지 않습니다.",
            ),
          ),
    );
  }

  function list() {
    const together = [...ticked.values()];
    return [
      el(
        "p.muted",
        say(
          "An edit counts from the next row. If it mended a typo, backdate it to count from the start. Tick edits that belong together.",
          "수정은 그다음 행부터 적용됩니다. 오타를 고친 것이라면 소급해 처음부터 적용하세요. 함께 고친 수정은 체크해서 한꺼번에 소급합니다.",
        ),
      ),
      el(
        ".row",
        shown.listed.filter(isDated).length > 1 &&
          el("button.small", { "data-key": "tick all", onclick: tickPage }, say("Tick this page", "이 쪽 모두 체크")),
        together.length > 0 && button(together, "ticked", ".primary"),
      ),
      el("ul.edits", shown.listed.map(item)),
      pager(shown, turnTo),
    ];
  }

  function turnTo(to) {
    page = to;
    attempt(refresh)();
  }

  function item(edit) {
    const box = el("input", {
      type: "checkbox",
      checked: ticked.has(edit.number),
      "data-key": `tick ${edit.number}`,
      onchange: () => setTicks([edit], box.checked),
    });
    const since = edit.after
      ? say(`after row ${edit.after}`, `${edit.after}행 다음부터`)
      : say("before the first row", "첫 행부터");
    const when = edit.isBackdated
      ? el("span.badge.accent", say("Backdated: from the start", "소급됨 · 처음부터 적용"))
      : el("small", since, edit.time && ` · ${edit.time}`);
    return el(
      "li",
      el("label", box, el("span.muted.numbers", `${edit.number}`), el("span.what", el("span", edit.what), when)),
      button([edit], edit.number),
    );
  }

  /** Backdating and undoing can't go together, so a tick of the other kind begins a new choice. */
  function setTicks(edits, isTicked) {
    if ([...ticked.values()].some((each) => each.isBackdated !== edits[0].isBackdated)) ticked.clear();
    for (const edit of edits) {
      if (isTicked) ticked.set(edit.number, edit);
      else ticked.delete(edit.number);
    }
    draw();
  }

  function tickPage() {
    const edits = shown.listed.filter(isDated);
    setTicks(edits, !edits.every((edit) => ticked.has(edit.number)));
  }

  function button(edits, key, look = "") {
    const verb = edits[0].isBackdated ? say("Undo…", "소급 취소…") : say("Backdate…", "소급…");
    const label =
      key === "ticked" ? say(`Ticked (${edits.length}): ${verb}`, `체크한 ${edits.length}건 ${verb}`) : verb;
    const onclick = attempt(() => askToBackdate(edits, done));
    return el(`button.small.slow${look}`, { "data-key": `backdate ${key}`, onclick }, label);
  }

  async function done() {
    ticked.clear();
    await Promise.all([refresh(), desk.pulse()]);
  }

  return { element, refresh };
}

function isDated(edit) {
  return !edit.isBackdated;
}
