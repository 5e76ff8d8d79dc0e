// Everyone, in groups, with a search.

import { el, fill, redraw } from "../../../pages/dom.js";
import { colourDot, empty, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { loader } from "../../loading.js";
import { addressOf, badges, facts, pools, statList } from "./state.js";

const GROUPINGS = {
  faction: say("By faction", "진영별"),
  class: say("By class", "직업별"),
  place: say("By place", "위치별"),
};
const UNGROUPED = {
  faction: say("No faction", "진영 없음"),
  class: say("No class", "직업 없음"),
  place: say("Not on the map", "위치 없음"),
};

const chosen = { search: "", grouping: "faction" }; // kept while somebody's own page is shown

export function mountEveryone(root) {
  const label = say("Find a name, an item or a condition", "이름, 아이템, 상태로 찾기");
  const search = el("input", {
    type: "search",
    value: chosen.search,
    placeholder: label,
    "aria-label": label,
    oninput: choose,
  });
  const options = Object.entries(GROUPINGS).map(([value, text]) =>
    el("option", { value, selected: value === chosen.grouping }, text),
  );
  const grouping = el("select", { "aria-label": say("Grouping", "묶는 기준"), onchange: choose }, options);
  const [groups, count] = [el(".groups"), el("span.muted")];
  let everyone = null;
  fill(
    root,
    el(
      ".row.spread",
      el(".row", el("h1", say("People", "인물")), count, secretMark()),
      el(".finder", search, grouping),
    ),
    groups,
  );

  function choose() {
    [chosen.search, chosen.grouping] = [search.value, grouping.value];
    if (everyone) draw();
  }

  function draw() {
    const words = folded(chosen.search).split(/\s+/);
    const found = everyone.people.filter((person) => words.every((word) => wordsOf(person).includes(word)));
    const total = everyone.people.length;
    count.textContent = found.length === total ? say(`${total}`, `${total}명`) : `${found.length} / ${total}`;
    for (const option of options.slice(1)) option.hidden = everyone.people.every((person) => !person[option.value]);
    redraw(groups, found.length > 0 ? grouped(found, everyone) : nobody(total));
  }

  return loader(
    () => get("people/"),
    (answer) => {
      everyone = answer;
      draw();
    },
  );
}

function folded(text) {
  return text.normalize("NFKC").toLowerCase().trim();
}

function wordsOf(person) {
  const { name, aliases, account, factionLabel, place, status, items, lists, isNpc } = person;
  const held = [(items ?? []).map((item) => item.name), lists.map(([, entries]) => entries)];
  return folded(
    [name, aliases, account, factionLabel, person.class, place, status, held, isNpc ? "npc" : ""]
      .flat(Infinity)
      .join("\n"),
  );
}

function nobody(total) {
  const next =
    total > 0
      ? [say("Nobody matches", "찾는 인물이 없습니다"), say("Try fewer letters.", "검색어를 줄여 보세요.")]
      : [
          say("Nobody is here yet", "아직 아무도 없습니다"),
          say("Add characters to the roster, and save.", "명단에 캐릭터를 적고 저장해 주세요."),
          el("a.button.primary", { href: "#rules" }, say("Go to Rules", "규칙으로")),
        ];
  return el(".card", empty(...next));
}

function grouped(people, { factions, secrets }) {
  const by = chosen.grouping;
  const isLoner = (person) =>
    by === "faction" &&
    person.faction === person.name &&
    !factions.find((each) => each.name === person.name).hasOwnFunds;
  const groups = Map.groupBy(people, (person) => (isLoner(person) ? "" : person[by]));
  return [...groups].map(([key, members]) => {
    const faction = by === "faction" && factions.find((each) => each.name === key);
    const title = faction
      ? [
          colourDot(faction.colour),
          el("a", { href: addressOf("faction", key), "data-key": `faction ${key}` }, faction.label),
        ]
      : key || UNGROUPED[by];
    return el(
      "section.stack",
      el(
        ".row.group",
        el("h2.row", title, el("span.badge", `${members.length}`)),
        faction && facts({ ...faction, lists: [], details: faction.details.slice(0, 1) }, secrets),
      ),
      el(
        ".grid",
        members.map((person) => personCard(person, factions, secrets)),
      ),
    );
  });
}

function personCard(person, factions, secrets) {
  const colour =
    chosen.grouping !== "faction" && colourDot(factions.find((each) => each.name === person.faction)?.colour);
  const link = el("a", { href: addressOf("person", person.name), "data-key": `person ${person.name}` }, person.name);
  const where = [person.class, person.place].filter(Boolean).join(" · ");
  return el(
    `article.card.person${person.isNpc ? ".secret" : ""}${person.isOut ? ".out" : ""}`,
    el(".row", colour, el("h3", link), where && el("small", where), el(".row.marks", badges(person))),
    pools(person),
    statList(person),
    facts({ ...person, details: person.details.filter(([, value]) => value !== "0") }, secrets),
  );
}
