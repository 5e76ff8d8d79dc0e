// Correcting, inserting and deleting a row. Nothing is changed until the organiser has seen what would be.

import { el, fill } from "../../../pages/dom.js";
import { field } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { beforeAndAfter } from "../../changes.js";
import { cancelButton, formThat, staffDialog, toast } from "../../feedback.js";
import { newTicket, smallButton } from "./pieces.js";
import { otherChanges } from "./questions.js";
import { rowHeading } from "./rows.js";

const T_IN_A_TIME = /(?<=\d)T(?=\d)/;
const EDITS = {
  ready: { kind: "correct", label: say("Make ready", "확정"), cells: { ready: "yes" } },
  correct: { kind: "correct", label: say("Correct", "고치기") },
  insert: { kind: "insert", label: say("Insert before", "앞에 끼워 넣기") },
  delete: { kind: "delete", label: say("Delete", "삭제"), cells: {} },
};

/** The buttons that change a row. `where` tells apart two lists that both show it. */
export function editButtons(night, row, where) {
  if (!night.now?.canChangeLog) return [];
  const names = [row.status === "pending" && "ready", "correct", where === "log" && "insert", "delete"].filter(Boolean);
  return names.map((name) =>
    smallButton(EDITS[name].label, () => edit(night, row, EDITS[name]), `${name} ${row.number}`),
  );
}

/** An edit with `cells` has nothing to type, so it shows at once what it would change. */
function edit(night, row, { kind, label, cells }) {
  const typed = cells ? null : cellFields(night.now, kind === "correct" ? row : { cells: {} });
  const [preview, submit] = [el(".stack"), el("button.primary")];
  let seen = null; // the change whose effects are on show

  function forget() {
    seen = null;
    fill(preview);
    fill(submit, say("See what changes", "바뀌는 판정 보기"));
  }

  async function look() {
    const change = { kind, ticket: newTicket(), row: row.number, mark: row.mark, cells: cells ?? typed.read() };
    const answer = await post("tonight/preview", change);
    if (typed && JSON.stringify(typed.read()) !== JSON.stringify(change.cells)) return;
    seen = change;
    fill(
      preview,
      answer.cautions.map((caution) => el(".notice.warn", caution)),
      beforeAndAfter(
        say("This row", "이 행"),
        kind !== "insert" && row.line,
        answer.ruling || say("(deleted)", "(삭제됨)"),
      ),
      otherChanges(answer) || el("p.muted", say("No other ruling changes.", "다른 판정은 바뀌지 않습니다.")),
    );
    fill(submit, label);
    preview.scrollIntoView({ block: "start" });
  }

  async function make() {
    await post("tonight/change", seen);
    dialog.close();
    toast(say("The log was changed.", "기록을 고쳤습니다."));
    await night.refresh();
  }

  const form = formThat(
    () => (seen ? make() : look()),
    typed?.element,
    preview,
    el(".row.end", cancelButton(), submit),
  );
  form.addEventListener("input", forget);
  // Neither a double click nor a held Enter may make a change that has only just been shown.
  submit.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  form.addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());
  const dialog = staffDialog(say(`${label} · row ${row.number}`, `${label} · ${row.number}행`), rowHeading(row), form);
  forget();
  if (cells) form.requestSubmit();
}

/** An input for each of a row's cells. `read` gives only those that were changed. */
function cellFields({ columns, people }, { cells, status, dice }) {
  const shown = { ...cells, time: cells.time?.replace(T_IN_A_TIME, " ") };
  const hints = {
    time: say("As the row above", "윗행과 같음"),
    dice: dice && say(`Rolled: ${dice}`, `굴린 눈: ${dice}`),
  };
  const inputs = columns.map(({ key }) => {
    if (key === "ready") return el("input", { name: key, type: "checkbox", checked: status !== "pending" });
    const common = { name: key, value: shown[key] ?? "", placeholder: hints[key] };
    if (key === "action") return el("textarea", { ...common, rows: 3, required: true });
    return el("input", { ...common, autocomplete: "off", list: key === "actor" ? "actors" : null });
  });
  const textOf = (input) => (input.type === "checkbox" ? (input.checked ? "yes" : "no") : input.value);
  const before = inputs.map(textOf);
  const fields = inputs.map((input, place) => field(columns[place].label, input));
  const names = people.map(({ name }) => el("option", { value: name }));

  function read() {
    const changed = inputs.filter((input, place) => textOf(input) !== before[place]);
    return Object.fromEntries(changed.map((input) => [input.name, textOf(input)]));
  }

  return { element: el(".cells", fields, el("datalist", { id: "actors" }, names)), read };
}
