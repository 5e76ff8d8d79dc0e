// Where the tables are, and what is wrong with them as they were last saved.

import { el, fill, redraw } from "../../../pages/dom.js";
import { secretMark, showDialog } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get, post } from "../../api.js";
import { saveButton } from "../../downloads.js";
import { attempt, cancelButton, toast } from "../../feedback.js";
import { loader } from "../../loading.js";
import { editsCard } from "./edits.js";

const CELL_OR_ROW = /^(.+)!(?:([A-Z]+\d+)|(\d+):\3)$/;
const HOW_TO_EDIT = {
  workbook: say(
    "Edit the rules in the workbook. Each time you save it, it is checked here.",
    "규칙은 엑셀 파일에서 고칩니다. 저장할 때마다 여기에서 바로 점검합니다.",
  ),
  csv: say(
    "Each table is a CSV file in this folder. Each time you save one, it is checked here.",
    "표는 이 폴더의 CSV 파일입니다. 파일을 저장할 때마다 여기에서 바로 점검합니다.",
  ),
  sheet: say(
    "Edit the rules in the Sheet. Each change is checked here within moments.",
    "규칙은 구글 시트에서 고칩니다. 고치면 잠시 뒤 여기에서 점검합니다.",
  ),
};

export function mount(root, desk) {
  const [source, verdict, edits] = [el("section.card"), el("section.card", { "aria-live": "polite" }), editsCard(desk)];
  fill(root, el(".stack", source, verdict), edits.element);
  let isReadable = false;
  const load = loader(
    () => get("rules/checks"),
    (checks) => {
      isReadable = checks.contents !== null;
      redraw(source, sourceOf(checks));
      redraw(verdict, verdictOn(checks, desk));
    },
  );
  return async function refresh() {
    await load();
    edits.element.hidden = !isReadable;
    if (isReadable) await edits.refresh();
  };
}

function sourceOf({ place, form, savedAt, contents }) {
  const label = form === "workbook" ? say("Open the workbook", "엑셀 파일 열기") : say("Open the folder", "폴더 열기");
  const opener =
    form === "sheet"
      ? el(
          "a.button.primary",
          { href: place, target: "_blank", rel: "noreferrer", "data-key": "open" },
          say("Open the Sheet", "구글 시트 열기"),
        )
      : el("button.primary", { "data-key": "open", onclick: attempt(openTables) }, label);
  return [
    el(".row.spread", el("h2", contents?.system ?? say("The tables", "표")), opener),
    el("p", HOW_TO_EDIT[form]),
    contents &&
      el(
        ".row",
        contents.tables.map(({ name, rows }) => el("span.badge", `${name} ${rows.toLocaleString()}`)),
      ),
    el("small", place, savedAt && say(` · last saved ${savedAt}`, ` · 마지막 저장 ${savedAt}`)),
  ];
}

async function openTables() {
  await post("rules/open");
  toast(say("Opening it in another window.", "다른 창에서 엽니다."));
}

function verdictOn({ problems, warnings, isRecordUnusable, canPutRecordBack }, desk) {
  if (problems.count > 0) {
    return [
      heading(
        "bad",
        "!",
        say(`Problems to mend: ${problems.count}`, `고쳐야 할 문제 ${problems.count}건`),
        secretMark(),
      ),
      el(
        "p.muted",
        say(
          "No new ruling is given until they are mended. Nothing that was settled is lost.",
          "고칠 때까지 새 판정을 내리지 않습니다. 이미 정산한 내용은 그대로 있습니다.",
        ),
      ),
      findings(problems, "bad"),
      isRecordUnusable && waysOut(canPutRecordBack, desk),
    ];
  }
  if (warnings.count > 0) {
    return [
      heading("warn", "!", say(`Worth a look: ${warnings.count}`, `확인해 볼 곳 ${warnings.count}건`), secretMark()),
      el(
        "p.muted",
        say(
          "The tables can be read, and play goes on. These may not be what you meant.",
          "표는 잘 읽혔고 정산도 계속됩니다. 다만 의도와 다를 수 있는 곳입니다.",
        ),
      ),
      findings(warnings, "warn"),
    ];
  }
  return [
    heading("good", "✓", say("All is well", "문제가 없습니다")),
    el(
      "p.muted",
      say(
        "Every table was read as it was last saved, with no problem or warning.",
        "마지막으로 저장한 표를 모두 읽었고, 문제도 주의할 곳도 없습니다.",
      ),
    ),
  ];
}

function heading(tone, sign, title, mark) {
  return el(".row.spread", el("h2.row", el(`span.sign.${tone}`, { "aria-hidden": true }, sign), title), mark);
}

function findings({ count, first }, tone) {
  const more = count - first.length;
  return [
    el(
      "ul.findings",
      first.map(({ where, text }) => el(`li.notice.${tone}`, where && el("b", inWords(where)), el("span", text))),
    ),
    more > 0 &&
      el(
        "p.muted",
        say(
          `And ${more} more, which appear as these are mended.`,
          `${more}건이 더 있습니다. 위의 것을 고치면 나타납니다.`,
        ),
      ),
  ];
}

/** A place such as roster!E2 or log!5:5, for somebody who doesn't know that notation. */
function inWords(where) {
  const [, tab, cell, row] = where.match(CELL_OR_ROW) ?? [];
  if (!tab) return where;
  return `${tab} · ${cell ? say(`cell ${cell}`, `${cell} 셀`) : say(`row ${row}`, `${row}행`)}`;
}

function waysOut(canPutRecordBack, desk) {
  const putBack = attempt(async () => {
    await post("rules/put-record-back");
    await desk.pulse();
  });
  return [
    canPutRecordBack &&
      el(
        "p",
        say(
          "The desk still has the record as it last was. Putting that back keeps every ruling.",
          "데스크가 마지막으로 온전했던 수정 이력을 갖고 있습니다. 이것을 되돌리면 판정이 모두 그대로 유지됩니다.",
        ),
      ),
    el(
      ".row",
      canPutRecordBack &&
        el(
          "button.primary",
          { "data-key": "put back", onclick: putBack },
          say("Put the record back", "수정 이력 되돌리기"),
        ),
      el(
        "button.danger",
        { "data-key": "afresh", onclick: () => askToStartAfresh(desk) },
        say("Start the record afresh…", "수정 이력 새로 시작…"),
      ),
    ),
  ];
}

function askToStartAfresh(desk) {
  const start = attempt(async () => {
    await post("rules/start-afresh");
    dialog.close();
    await desk.pulse();
  });
  const dialog = showDialog(
    say("Start the record afresh?", "수정 이력을 새로 시작할까요?"),
    el(
      "p",
      say(
        "The record remembers what the tables said when each row was settled. If you have a backup of it, put that back instead.",
        "수정 이력은 각 행을 정산할 때 표가 어땠는지를 기억합니다. 백업이 있다면 그것을 되돌리는 편이 좋습니다.",
      ),
    ),
    el(
      ".notice.warn",
      say(
        "Without it, every row is settled again under today's tables. If a table was edited during play, rulings that runners were sent may change.",
        "이력 없이 시작하면 모든 행을 지금의 표로 다시 정산합니다. 진행 도중에 표를 고친 적이 있다면 이미 보낸 판정이 달라질 수 있습니다.",
      ),
    ),
    el(
      ".row.end",
      cancelButton(),
      desk.campaign.kind !== "sheet" && saveButton(say("Save a backup first", "먼저 백업 저장"), "publish/backup"),
      el("button.danger", { onclick: start }, say("Start afresh", "새로 시작")),
    ),
  );
}
