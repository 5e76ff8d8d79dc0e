// One character or faction.

import { el, fill, redraw } from "../../../pages/dom.js";
import { colourDot, empty, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { loader } from "../../loading.js";
import { ledgerCard } from "./ledger.js";
import { addressOf, badges, facts, pools, statList } from "./state.js";

export function mountOne(root, kind, name) {
  const [state, ledger] = [el("section.card"), ledgerCard(kind, name)];
  const back = el("a.button", { href: "#people" }, say("← Everyone", "← 전체 인물"));
  let [holder, faction, secrets] = [null, null, []];
  fill(root, el(".row.spread", back, secretMark()), el(".one", state, ledger.element));

  function draw(everyone) {
    holder = (kind === "faction" ? everyone.factions : everyone.people).find((each) => each.name === name);
    [faction, secrets] = [everyone.factions.find((each) => each.name === holder?.faction), everyone.secrets];
    if (!holder) redraw(state, gone(name));
    else redraw(state, kind === "faction" ? factionState(holder, everyone) : personState(holder, faction, secrets));
  }

  const load = loader(() => get("people/"), draw);
  return async function refresh() {
    await load();
    ledger.element.hidden = !(holder?.money || holder?.items || faction?.hasOwnFunds);
    if (!ledger.element.hidden) await ledger.show(holder, faction, secrets);
  };
}

function gone(name) {
  return empty(
    say(`There is no '${name}'`, `'${name}' 이름을 찾을 수 없습니다`),
    say(
      "They may have been renamed. Choose again from everyone.",
      "이름이 바뀌었을 수 있습니다. 전체 인물에서 다시 골라 주세요.",
    ),
  );
}

function personState(person, faction, secrets) {
  const details = [
    person.faction !== person.name &&
      faction && [
        say("Faction", "진영"),
        [
          colourDot(faction.colour),
          el("a", { href: addressOf("faction", faction.name), "data-key": "faction" }, faction.label),
        ],
      ],
    person.class && [say("Class", "직업"), person.class],
    person.place && [say("Place", "위치"), person.place],
    person.account && [say("Account", "계정"), person.account],
    person.aliases.length > 0 && [say("Aliases", "별명"), person.aliases.join(", ")],
  ];
  return [
    el(".row", el("h1", person.name), badges(person)),
    pools(person),
    statList(person),
    facts({ ...person, details: [...person.details, ...details] }, secrets),
  ];
}

function factionState(faction, { people, secrets }) {
  const members = people.filter((person) => person.faction === faction.name);
  const links = members.map(({ name }) => el("a.chip", { href: addressOf("person", name), "data-key": name }, name));
  const details = [
    ...faction.details,
    faction.finds.length > 0 && [say("Found", "발견"), faction.finds.map((find) => el("span.chip.secret", find))],
    [say("Members", "구성원"), links],
  ];
  return [
    el(".row", colourDot(faction.colour), el("h1", faction.label), badges(faction)),
    facts({ ...faction, details }, secrets),
  ];
}
