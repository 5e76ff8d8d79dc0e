// Opening a campaign that exists.

import { el } from "../../../pages/dom.js";
import { field } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { choosePath } from "../../chooser.js";
import { attempt, formThat } from "../../feedback.js";

const KINDS = {
  folder: say("Folder", "폴더"),
  workbook: say("Workbook", "엑셀 파일"),
  sheet: say("Google Sheet", "구글 시트"),
};

async function open(place, desk) {
  await post("start/open", { place });
  await desk.follow("tonight");
}

export function recentCard(recent, desk) {
  return el(
    "section.card",
    el("h2", say("Recent", "최근에 연 커뮤")),
    el(
      "ul.recent",
      recent.map((each) => recentItem(each, desk)),
    ),
  );
}

function recentItem({ place, name, kind, isGone }, desk) {
  async function forget() {
    await post("start/forget", { place });
    item.remove();
  }

  const forgetLabel = say(`Take ${name} off this list`, `목록에서 빼기: ${name}`);
  const item = el(
    "li",
    el(
      "button.place",
      { onclick: attempt(() => open(place, desk)), title: place },
      el(
        "span.row",
        el("b", name),
        el("span.badge", KINDS[kind]),
        place === desk.campaign?.place && el("span.badge.accent", say("Open", "열려 있음")),
        isGone && el("span.badge.warn", say("Not found", "찾을 수 없음")),
      ),
      el("small", place),
    ),
    el("button.quiet.small", { onclick: attempt(forget), title: forgetLabel, "aria-label": forgetLabel }, "✕"),
  );
  return item;
}

export function openCard(usualFolder, desk) {
  async function browse() {
    const title = say("Open a campaign's folder or workbook", "커뮤 폴더나 엑셀 파일 열기");
    const place = await choosePath({ title, suffixes: [".xlsx", ".xlsm"], folders: true, start: usualFolder });
    if (place) await open(place, desk);
  }

  const url = el("input", { required: true, spellcheck: false, placeholder: "https://docs.google.com/…" });
  return el(
    "section.card",
    el("h2", say("Open a campaign", "있는 커뮤 열기")),
    el("button", { onclick: attempt(browse) }, say("A folder or a workbook…", "폴더나 엑셀 파일 고르기…")),
    formThat(
      () => post("start/open-sheet", { url: url.value }).then(() => desk.follow("tonight")),
      field(say("A Google Sheet's URL", "구글 시트 주소"), el(".joined", url, el("button", say("Open", "열기")))),
    ),
    el("small", el("a", { href: "#connect" }, say("First time with Google Sheets?", "구글 시트를 처음 쓰시나요?"))),
  );
}
