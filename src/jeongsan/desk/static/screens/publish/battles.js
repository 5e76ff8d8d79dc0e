// Every battle, finished or running, each with its log to look at or to save.

import { el, fill, redraw } from "../../../pages/dom.js";
import { colourDot, empty, pager, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { saveButton } from "../../downloads.js";
import { attempt } from "../../feedback.js";
import { loader, needingTables } from "../../loading.js";

export function mount(root, desk) {
  const label = say("Find by a fighter's name", "참가자 이름으로 찾기");
  const search = el("input", { type: "search", placeholder: label, "aria-label": label, oninput: () => turnTo(1) });
  const list = el(".stack");
  let page = 1;
  const load = loader(
    async () => ({ ...(await get("publish/battles/", { page, who: search.value })), isSearch: search.value !== "" }),
    draw,
  );
  const about = say(
    "Each is one page that opens on any phone, with only what the whole battle was told. Give it to its fighters: others may not yet know who fought or fell.",
    "어느 휴대폰에서나 열리는 파일 하나로 저장하며, 참가자 모두에게 전달된 내용만 담습니다. 누가 싸웠고 쓰러졌는지 다른 러너는 모를 수 있으니 참가자에게만 주세요.",
  );
  const title = el(
    ".row",
    el("h2", say("Battle logs", "전투 로그")),
    el("span.badge.warn", say("For its fighters", "참가자용")),
  );
  fill(
    root,
    el("section.card", el(".row.spread", title, search), el("p.muted", about), el(".row", secretMark()), list),
  );

  function turnTo(to) {
    page = to;
    attempt(load)();
  }

  function draw(battles) {
    redraw(
      list,
      battles.count > 0 ? [el("ul.battles", battles.listed.map(item)), pager(battles, turnTo)] : none(battles.isSearch),
    );
  }

  return needingTables(root, desk, load);
}

function none(isSearch) {
  if (isSearch)
    return empty(
      say("No battle has such a fighter", "그런 참가자가 있는 전투가 없습니다"),
      say("Try fewer letters.", "검색어를 줄여 보세요."),
    );
  return empty(
    say("No battle yet", "아직 전투가 없습니다"),
    say("Each battle is listed here from the moment that it opens.", "전투가 시작되면 바로 여기에 나옵니다."),
    el("a.button.primary", { href: "#tonight" }, say("Go to Tonight", "진행으로")),
  );
}

function item({ number, sides, began, turns, outcome, isRunning }) {
  const names = sides.map(({ colour, names }, place) => [
    place > 0 && el("small", "vs"),
    el("b", colourDot(colour), " ", names.join(", ")),
  ]);
  const saving = saveButton(say("Save (.html)", "저장(.html)"), `publish/battles/${number}/file`, { look: ".small" });
  return el(
    "li",
    el(
      ".about",
      el(".row", names),
      el(
        ".row",
        el(isRunning ? "span.badge.accent" : "span.badge", outcome),
        el("small", [began, turns].filter(Boolean).join(" · ")),
      ),
    ),
    el(
      ".row",
      el(
        "a.button.small",
        { href: `api/publish/battles/${number}`, target: "_blank", "data-key": `look ${number}` },
        say("Preview", "미리 보기"),
      ),
      saving,
    ),
  );
}
