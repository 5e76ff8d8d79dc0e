// The log, newest first, a page at a time.

import { el, redraw } from "../../../pages/dom.js";
import { empty, pager, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { toast } from "../../feedback.js";
import { editButtons } from "./editing.js";
import { rowBody, rowHeading } from "./rows.js";

const FILTERS = {
  "": say("All rows", "전체"),
  refused: say("Refused", "거부"),
  pending: say("Pending", "확정 대기"),
  warned: say("With a warning", "주의"),
};

export function logPanel(night) {
  const search = el("input", {
    type: "search",
    "aria-label": say("Search the log", "기록 검색"),
    placeholder: say("A name, or any words", "이름이나 내용으로 찾기"),
    oninput: () => turnTo([]),
  });
  const options = Object.entries(FILTERS).map(([value, label]) => el("option", { value }, label));
  const only = el("select", { "aria-label": say("Which rows", "보여 줄 행"), onchange: () => turnTo([]) }, options);
  const [list, badge] = [el(".stack"), el("span.badge.warn", { hidden: true })];
  const pending = el("button.small.pending", { onclick: showPending, hidden: true });
  const element = el(
    "section.stack.log",
    el(".row.spread", el("h2", say("Log", "기록")), pending, secretMark()),
    el(".line", search, only),
    list,
  );
  const opened = new Set();
  let pages = []; // for each page after the first, the number of the row that it comes before
  let [asked, shown] = [0, null];

  function turnTo(others) {
    pages = others;
    load().then(drawRows, (error) => toast(error.message, "bad"));
  }

  async function load() {
    const number = ++asked;
    const page = await get("tonight/log", { before: pages.at(-1) ?? "", search: search.value, only: only.value });
    if (number === asked) shown = page;
  }

  function drawRows() {
    if (!shown) return;
    const { rows, hasOlder } = shown;
    const page = pages.length + 1;
    const turn = (to) => turnTo(to > page ? [...pages.slice(0, page - 1), rows.at(-1).number] : pages.slice(0, to - 1));
    redraw(list, el(".card.rows", rows.length > 0 ? byDay(rows) : noRows()), pager({ page, hasOlder }, turn));
  }

  function byDay(rows) {
    const startsADay = ({ day }, place) => day && day !== rows[place - 1]?.day;
    return rows.map((row, place) => [startsADay(row, place) && el("h3.day", row.day), entry(row)]);
  }

  function entry(row) {
    const key = row.id || row.number;
    const isUnsent = row.messages.some((message) => !message.isSent);
    const heading = rowHeading(row);
    if (isUnsent) heading.append(el("span.badge.accent", say("Unsent", "안 보냄")));
    heading.append(el("span.number.muted.numbers", say(`row ${row.number}`, `${row.number}행`)));
    return el(
      "details",
      { open: opened.has(key), ontoggle: ({ target }) => (target.open ? opened.add(key) : opened.delete(key)) },
      el("summary", { "data-key": `row ${key}` }, heading, el("p.preview", row.text)),
      el(
        ".stack",
        el("p.text.said", row.typed),
        row.dice && el("small", say(`Dice: ${row.dice}`, `다이스 ${row.dice}`)),
        rowBody(row, night.refresh),
        el(".row", editButtons(night, row, "log")),
      ),
    );
  }

  function noRows() {
    if (search.value || only.value || pages.length > 0) {
      return empty(
        say("No such row", "해당하는 행이 없습니다"),
        say("Try other words, or all rows.", "다른 말로 찾거나 조건을 바꿔 보세요."),
      );
    }
    return empty(
      say("The log is empty", "아직 기록이 없습니다"),
      say(
        "Each message that you settle becomes a row here, and can be corrected later.",
        "판정한 메시지가 한 행씩 쌓이고, 나중에 고칠 수도 있습니다.",
      ),
    );
  }

  function showPending() {
    [only.value, search.value] = ["pending", ""];
    turnTo([]);
  }

  function draw({ pendingCount: count }) {
    const label = say(`${count} pending`, `확정 대기 ${count}`);
    Object.assign(badge, { textContent: label, hidden: count === 0 });
    Object.assign(pending, { textContent: label, hidden: count === 0 });
    drawRows();
  }

  return { name: "log", element, badge, load, draw };
}
