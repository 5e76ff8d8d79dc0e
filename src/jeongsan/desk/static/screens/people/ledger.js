// Where a character's or a faction's money and items came from, newest first.

import { el, redraw } from "../../../pages/dom.js";
import { empty, pager } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { tableOf } from "../../elements.js";
import { attempt } from "../../feedback.js";
import { loader } from "../../loading.js";
import { addressOf, chip } from "./state.js";

const MONEY = ""; // the thing with no name

export function ledgerCard(kind, name) {
  const element = el("section.card", el("p.muted.waiting", say("Going through the log", "기록을 되짚는 중")));
  const asked = { kind, name, page: 1 };
  const load = loader(async () => ({ ...(await get("people/history", asked)), thing: asked.thing }), draw);
  let holder, faction, secrets;

  function turnTo(page) {
    asked.page = page;
    attempt(load)();
  }

  function showOnly(thing) {
    if (asked.thing === thing) delete asked.thing;
    else asked.thing = thing;
    turnTo(1);
  }

  function nameOf(thing) {
    if (thing === MONEY) return holder.money?.label ?? say("Money", "돈");
    return secrets.includes(thing) ? chip(thing, true) : thing;
  }

  function draw(history) {
    const purse = faction?.hasOwnFunds && el("a", { href: addressOf("faction", faction.name) }, faction.label);
    const changes = history.listed.map((change) => changeItem(change, nameOf));
    redraw(
      element,
      el("h2", say("Where it came from", "돈과 아이템 내역")),
      purse && el("p.muted", say("Their money is the faction's: ", "돈은 진영이 함께 씁니다: "), purse),
      history.totals.length === 0
        ? nothingHeld(kind === "faction" && !holder.hasOwnFunds)
        : [totalsTable(history, nameOf, showOnly), el("ol.changes", changes), pager(history, turnTo)],
    );
  }

  function show(...latest) {
    [holder, faction, secrets] = latest;
    return load();
  }

  return { element, show };
}

function nothingHeld(isATotal) {
  if (isATotal) {
    return empty(
      say("This is its members' money, added up", "구성원이 가진 돈의 합계입니다"),
      say("Choose a member to see where theirs came from.", "구성원을 고르면 각자의 내역을 볼 수 있습니다."),
    );
  }
  return empty(
    say("Nothing yet", "아직 내역이 없습니다"),
    say(
      "Each gain or loss of money or an item is listed here, with its row.",
      "돈이나 아이템이 늘거나 줄면 어느 행 때문인지 여기에 나옵니다.",
    ),
  );
}

/** Start + gained − lost = now, for each thing. Choosing one lists only its changes. */
function totalsTable({ totals, thing: only }, nameOf, showOnly) {
  const headers = [say("Start", "시작"), say("+ Gained", "+ 얻음"), say("− Lost", "− 나감"), say("= Now", "= 지금")];
  const title = say("List only this", "이것만 보기");
  const rows = totals.map(({ thing, start, gained, lost, now }) => {
    const button = { "aria-pressed": thing === only, "data-key": `only ${thing}`, title, onclick: () => showOnly(thing) };
    const numbers = [start, gained, lost, now].map((number) => el("td.numbers", number.toLocaleString()));
    return [el("td", el("button.small", button, nameOf(thing))), numbers];
  });
  return tableOf("table.totals", [el("td"), headers.map((each) => el("th", { scope: "col" }, each))], rows);
}

function changeItem(change, nameOf) {
  const { thing, amount, balance } = change;
  const signed = `${amount > 0 ? "+" : "−"}${Math.abs(amount).toLocaleString()}`;
  return el(
    "li",
    el(".cause", causeOf(change)),
    el(
      ".effect",
      el("span", nameOf(thing), " ", el(amount > 0 ? "b.numbers.good" : "b.numbers.bad", signed)),
      el("small.numbers", `→ ${balance.toLocaleString()}`),
    ),
  );
}

function causeOf({ cause, row, time, actor, cells, reason }) {
  if (cause === "start") {
    return [
      el("span", say("At the start", "시작할 때")),
      el(
        "small",
        row
          ? say(`joined at row ${row}`, `${row}행에서 합류`)
          : say("As the tables had it then", "그때의 표에 적힌 값"),
      ),
    ];
  }
  if (cause === "edit") {
    return [
      el("a", { href: "#rules" }, say("A table was edited", "표 수정")),
      row && el("small", say(`after row ${row}`, `${row}행 다음`)),
    ];
  }
  const typed = `${actor || say("Organiser", "총괄")}: ${cells}`;
  return [
    el("span", reason || typed),
    el("small", [say(`Row ${row}`, `${row}행`), time, reason && typed].filter(Boolean).join(" · ")),
  ];
}
