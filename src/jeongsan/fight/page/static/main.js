// The fight page: the screen, with the engine in this browser as its transport, and fights that come by link.

import { el, fill } from "../../../pages/dom.js";
import { mountFight } from "../../../pages/fight/screen.js";
import { field, showDialog } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { startEngine } from "./runtime.js";
import { firstDifference, keep, keptFights, sidesOf } from "./storage.js";

const LINK = /#fight=([\w-]*)/;

const contents = JSON.parse(document.getElementById("contents").textContent);
const loading = document.getElementById("loading");
const engine = startEngine(contents, showProgress);
// The tab's history says which fight this tab had, and keeps it over a reload even where nothing can be stored.
let current = keptFights().find((each) => !history.state || each.id === history.state.id) ?? history.state;

const screen = mountFight(document.getElementById("screen"), {
  ask: async (request) => (request.ask === "form" ? contents.form : (await engine)(request)),
  saved: current?.state,
  save,
  // A file's address is of no use to anybody else, and may hold its owner's name.
  linkTo: (code) => `${location.protocol === "file:" ? "" : location.href.split("#")[0]}#fight=${code}`,
  menu: [
    [say("Earlier fights", "지난 전투"), listFights],
    [say("Paste a fight's link", "받은 링크 붙여 넣기"), pasteLink],
  ],
});

/** A fight that gives way to a new line-up stays among those that are kept. */
function save(state) {
  const isSame = current && (!current.state.fight || current.state.fight.seed === state.fight?.seed);
  current = { id: isSame ? current.id : newId(), state };
  history.replaceState(current, "");
  keep(current);
}

function newId() {
  return `${Date.now()}-${Math.random()}`;
}

function showProgress(text, share) {
  fill(loading, el("span.muted", text), el("progress", { value: share, "aria-label": text }));
}

function showFailure(error) {
  const retry = el("button", { onclick: () => location.reload() }, say("Try again", "다시 시도"));
  fill(loading, el(".notice.bad", { role: "alert" }, error.message), retry);
}

/** Show a link's fight. It takes the place of a kept one only if it goes on from it, so that nothing is lost. */
async function openLink(code) {
  const view = await (await engine)({ ask: "show", link: code }).catch((error) => ({ problem: error.message }));
  history.replaceState(current, "", location.href.split("#")[0]);
  if (view.problem || view.rows.length === 0) {
    await screen.refresh();
    return tell(say("This link can't be opened", "링크를 열 수 없습니다"), view.problem ?? view.notices.join("\n"));
  }
  const copies = keptFights().filter((each) => each.state.fight?.seed === view.fight.seed);
  const earlier = copies.find((each) => firstDifference(each.state.fight, view.fight) === null);
  const notice = comparison(copies[0]?.state.fight, view.fight);
  current = { id: earlier?.id ?? newId(), state: { fight: view.fight } };
  await screen.show(current.state, [notice, ...view.notices]);
}

/** How a fight that was sent compares with the reader's own latest copy of it. */
function comparison(own, sent) {
  if (!own) {
    return say(
      "This fight is new to this browser. Check its fighters and its rows from the top.",
      "이 브라우저에서는 처음 여는 전투입니다. 참가자와 행동을 처음부터 확인해 주세요.",
    );
  }
  const row = firstDifference(own, sent);
  const known = own.rows.length;
  const kept = say("Yours is kept, under Earlier fights.", "내 기록은 메뉴의 '지난 전투'에 남아 있습니다.");
  if (row === null) return say(`Rows 1–${known} are as you had them.`, `${known}번째 행동까지 내가 가진 기록과 같습니다.`);
  if (row === 0) return `${say("Its fighters differ from your copy's.", "참가자 정보가 내가 가진 기록과 다릅니다.")} ${kept}`;
  return `${say(`From row ${row}, it differs from your copy.`, `${row}번째 행동부터 내가 가진 기록과 다릅니다.`)} ${kept}`;
}

function tell(title, ...children) {
  const close = el("button", { onclick: () => dialog.close() }, say("Close", "닫기"));
  const dialog = showDialog(title, el(".stack.fight-form.text", children, close));
  return dialog;
}

function listFights() {
  function draw(entry) {
    const names = sidesOf(entry).map((side) => side.map(({ name }) => name).join(", ") || "?");
    const rows = entry.state.fight?.rows.length ?? 0;
    const onclick = () => {
      dialog.close();
      current = entry;
      screen.show(entry.state);
    };
    return el("button", { onclick }, names.join(say(" v ", " 대 ")), " ", el("small", say(`rows: ${rows}`, `행동 ${rows}개`)));
  }

  const entries = keptFights().filter((each) => sidesOf(each).flat().length > 0);
  const dialog = tell(say("Earlier fights", "지난 전투"), entries.length > 0 ? entries.map(draw) : say("There are none yet.", "아직 없습니다."));
}

function pasteLink() {
  const input = el("input", { required: true, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    openLink(LINK.exec(input.value)?.[1] ?? "").catch(showFailure);
  };
  const form = el("form.stack", { onsubmit }, field(say("Link", "링크"), input), el("button.primary", say("Open", "열기")));
  const dialog = tell(say("Paste a fight's link", "받은 링크 붙여 넣기"), form);
}

function followAddress() {
  const link = LINK.exec(location.hash);
  return link ? openLink(link[1]).catch(showFailure) : screen.refresh();
}

engine.then(() => fill(loading), showFailure);
addEventListener("hashchange", followAddress);
followAddress();
