// Files for runners, and files for the organisers to keep.

import { el, fill, redraw } from "../../../pages/dom.js";
import { secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { saveButton } from "../../downloads.js";
import { copying } from "../../feedback.js";
import { loader, needingTables } from "../../loading.js";
import { everyoneMark, readersMark } from "./readers.js";

const SAVE = say("Save (.xlsx)", "저장(.xlsx)");
const BACKUP = {
  ofASheet: say(
    "The Sheet's tables, log and record of edits, as one workbook. To restore it, open that from Start.",
    "시트의 표와 기록, 수정 이력을 엑셀 파일 하나에 담습니다. 되살리려면 시작 화면에서 그 파일을 여세요.",
  ),
  ofFiles: say(
    "The tables, the log, the record of edits and the portraits, exactly as they are. To restore it, unpack it and open that from Start.",
    "표와 기록, 수정 이력, 초상화를 그대로 담습니다. 되살리려면 압축을 풀고 시작 화면에서 여세요.",
  ),
  asOneWorkbook: say(
    "A copy as one workbook has the same but the portraits, laid out afresh in the latest format.",
    "엑셀 파일 하나로 복사하면 초상화를 뺀 같은 내용을 최신 형식의 새 파일에 담습니다.",
  ),
};
const KEPT = [
  {
    path: "publish/results",
    title: say("Results", "정산 결과"),
    about: say(
      "Every ruling, everyone's state, the true map and the ledger, as a workbook to read.",
      "모든 판정과 전원의 현황, 실제 전황도, 장부를 엑셀 파일로 정리합니다.",
    ),
  },
  {
    path: "publish/season",
    title: say("Next season", "다음 시즌"),
    about: say(
      "The same rules, roster and map, with an empty log and a fresh seed. Give it the season's name, and open it from Start. A plain copy would roll the old dice again.",
      "규칙과 명단, 지도는 그대로 두고 기록을 비운 새 파일입니다. 새 시즌 이름으로 바꾼 뒤 시작 화면에서 여세요. 그냥 복사하면 시드가 같아 지난 다이스가 되풀이됩니다.",
    ),
  },
  {
    path: "publish/wording",
    title: say("Wording", "판정 문구"),
    about: say(
      "A tab that lists every message. Copy it into your rules, and type your own words beside any of them. No result changes.",
      "판정에 쓰는 문구를 모두 담은 탭입니다. 규칙 파일에 복사해 넣고, 바꿀 문구를 옆 칸에 적으세요. 결과는 달라지지 않습니다.",
    ),
  },
];

export function mount(root, desk) {
  const [standings, seed] = [standingsCard(), el("section.card")];
  const forRunners = el(
    ".stack",
    el("h2", say("For runners", "러너에게 줄 파일")),
    el(".grid", calculatorCard(), standings.element, seed),
  );
  fill(
    root,
    forRunners,
    el("h2", say("For organisers to keep", "총괄이 보관할 파일")),
    el(".grid", backupCard(desk.campaign.kind), KEPT.map(keptCard)),
  );
  const load = loader(
    () => get("publish/choices"),
    (choices) => {
      standings.offer(choices.factions);
      redraw(seed, seedCard(choices));
    },
  );
  return needingTables(forRunners, desk, load);
}

/** A card's contents. `buttons` is given the element for the notes that come with a file. */
function contents(title, mark, about, buttons) {
  const notes = el(".stack.notes", { "aria-live": "polite" });
  return [el(".row.spread", el("h3", title), mark), about, el(".row.saving", buttons(notes)), notes];
}

function calculatorCard() {
  const mark = el("span", everyoneMark());
  const roster = el("input", { type: "checkbox" });
  roster.onchange = () =>
    fill(mark, roster.checked ? el("span.badge.warn", say("Has runners' numbers", "러너 수치 포함")) : everyoneMark());
  const query = () => ({ roster: roster.checked });
  const about = [
    el(
      "p",
      say(
        "Runners settle their own fights with it, under today's rules. It holds no seed, position, NPC or secret skill.",
        "러너가 직접 전투를 정산할 때 씁니다. 지금의 규칙이 들어가며, 시드와 위치, NPC, 비밀 스킬은 들어가지 않습니다.",
      ),
    ),
    el(
      "label.tick",
      roster,
      el(
        "span",
        say("With the roster", "명단 포함"),
        el(
          "small",
          say(
            "Whoever has the file then sees every runner's stats and skills.",
            "파일을 받은 사람이 모든 러너의 능력치와 스킬을 보게 됩니다.",
          ),
        ),
      ),
    ),
    el(
      "small",
      say(
        "The fight page opens in a browser. A phone needs it at a link, so put it on any host of web pages.",
        "전투 페이지는 브라우저에서 엽니다. 휴대폰에서는 링크가 필요하니 웹 호스팅에 올려 주세요.",
      ),
    ),
  ];
  const buttons = (notes) => [
    saveButton(say("Workbook (.xlsx)", "엑셀 계산기(.xlsx)"), "publish/calculator", { query, notes }),
    saveButton(say("Fight page (.html)", "전투 페이지(.html)"), "publish/fight-page", { query, notes }),
  ];
  return el("section.card", contents(say("Calculators", "계산기"), mark, about, buttons));
}

function standingsCard() {
  const [mark, whom] = [
    el("span", everyoneMark()),
    el("select", { "aria-label": say("Who is it for?", "누구에게 보여 줄까요?"), onchange: drawMark }),
  ];
  const query = () => (whom.value ? { faction: whom.value } : {});
  const about = el(
    "p",
    say(
      "Scores, zones and deaths, as a workbook. A faction's copy adds its own people and funds.",
      "점수와 구역, 사망자를 엑셀 파일로 정리합니다. 진영 전용에는 그 진영의 인원과 자금도 들어갑니다.",
    ),
  );
  let factions = [];

  function drawMark() {
    fill(mark, readersMark(query(), factions));
  }

  function offer(offered) {
    const chosen = whom.value;
    factions = offered;
    const options = factions.map(({ name, label }) =>
      el("option", { value: name, selected: name === chosen }, say(`${label} only`, `${label} 전용`)),
    );
    fill(whom, el("option", { value: "" }, say("Everyone", "전체 공개")), options);
    drawMark();
  }

  const buttons = (notes) => [whom, saveButton(SAVE, "publish/standings", { query, notes })];
  return { element: el("section.card", contents(say("Standings", "현황표"), mark, about, buttons)), offer };
}

function seedCard({ fingerprints, seedAdvice, isFinished }) {
  const title = say("Fair dice", "다이스 검증");
  if (fingerprints.length === 0) {
    return [
      el("h3", title),
      el(
        "p.muted",
        say(
          "This campaign has no seed, so Jeongsan rolls no dice and there is nothing to check.",
          "이 커뮤에는 시드가 없어 정산이 다이스를 굴리지 않으므로 검증할 것도 없습니다.",
        ),
      ),
    ];
  }
  const text = fingerprints.join("\n");
  const copyIt = copying(() => text, say("The fingerprint is copied.", "지문을 복사했습니다."));
  const about = [
    el(
      "p",
      say(
        "Post the seed's fingerprint on the first day. After the end, the reveal lets runners check every die against it.",
        "첫날 시드 지문을 올려 두세요. 커뮤가 끝난 뒤 시드를 공개하면 러너가 모든 다이스를 검증할 수 있습니다.",
      ),
    ),
    el("p.fingerprint.text", text),
    seedAdvice && el(".notice.warn", seedAdvice),
    !isFinished &&
      el(
        "small",
        say(
          "The reveal tells every roll to come, so it can be saved only once the campaign is finished.",
          "시드를 알면 앞으로 나올 눈도 알 수 있어, 커뮤를 끝낸 뒤에만 공개 파일을 저장할 수 있습니다.",
        ),
      ),
  ];
  return contents(title, everyoneMark(), about, (notes) => {
    const reveal = saveButton(say("Save the reveal", "시드 공개 파일 저장"), "publish/reveal", { notes });
    reveal.disabled = !isFinished;
    return [el("button", { onclick: copyIt, "data-key": "copy" }, say("Copy the fingerprint", "지문 복사")), reveal];
  });
}

function backupCard(kind) {
  const backup = (notes) => saveButton(say("Save a backup", "백업 저장"), "publish/backup", { notes, look: ".primary" });
  const copy = (notes) => saveButton(say("Copy as one workbook", "엑셀 파일 하나로 복사"), "publish/copy", { notes });
  const [about, buttons] =
    kind === "sheet"
      ? [el("p", BACKUP.ofASheet), backup]
      : [[el("p", BACKUP.ofFiles), el("small", BACKUP.asOneWorkbook)], (notes) => [backup(notes), copy(notes)]];
  return el("section.card.secret", contents(say("Backup", "백업"), secretMark(), about, buttons));
}

function keptCard({ path, title, about }) {
  const button = (notes) => saveButton(SAVE, path, { notes });
  return el("section.card.secret", contents(title, secretMark(), el("p", about), button));
}
