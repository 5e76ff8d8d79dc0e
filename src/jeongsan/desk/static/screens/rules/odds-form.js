// The form that says whose odds are wanted.

import { el, fill, redraw } from "../../../pages/dom.js";
import { field, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";

const KINDS = {
  duel: say("Duel", "1 대 1"),
  raid: say("Party or boss", "파티·보스전"),
  roster: say("Whole roster", "전체 순위"),
  draws: say("Random tables", "뽑기 표"),
};

export function oddsForm(onsubmit, onKindChosen) {
  const duellists = [el("select"), el("select")];
  const parties = [partyPicker(say("The party", "파티")), partyPicker(say("The boss, or other side", "보스·상대편"))];
  const chance = el("input", { inputMode: "numeric", value: "50", size: 4 });
  const fights = el("input", { inputMode: "numeric", placeholder: say("as needed", "자동"), size: 8 });
  const plain = el("input", { type: "checkbox" });
  const run = el("button.primary", say("Find the odds", "계산하기"));
  const buttons = Object.fromEntries(
    Object.entries(KINDS).map(([each, label]) => [
      each,
      el("button", { type: "button", onclick: () => choose(each) }, label),
    ]),
  );
  const parts = {
    duel: el(
      ".pair",
      field(say("Strikes first", "선공"), duellists[0]),
      field(say("Strikes second", "후공"), duellists[1]),
    ),
    raid: el(
      ".stack",
      el(
        ".pair.wide",
        parties.map((party) => party.element),
      ),
      field(
        say("The party's chance that you want (%)", "원하는 파티 승률(%)"),
        chance,
        say("You are told the boss's HP that gives it.", "이 승률이 나오는 보스의 HP를 함께 찾아 줍니다."),
      ),
    ),
    roster: el(
      "p.muted",
      say(
        "Everyone duels everyone, for a ranking by fighter and by class, and each skill's share of the damage.",
        "명단의 모두가 서로 결투합니다. 캐릭터별·직업별 순위와 스킬별 피해 비중을 볼 수 있습니다.",
      ),
    ),
  };
  const options = el(
    "details",
    el("summary", say("More options", "세부 설정")),
    el(
      ".stack",
      field(
        say("Fights for each match", "대결당 전투 횟수"),
        fights,
        say("Four times as many halve the error.", "횟수를 네 배로 늘리면 오차가 절반이 됩니다."),
      ),
      el("label.row", plain, say("Plain attacks only, with no skill or item", "스킬과 아이템 없이 일반 공격만")),
    ),
  );
  const npcMark = el("span");
  const ending = el(".ending", options, run);
  const element = el(
    "form.card",
    { onsubmit },
    el(".row.spread", el(".row", { role: "group" }, Object.values(buttons)), npcMark),
    Object.values(parts),
    ending,
  );
  let kind;
  show("duel");

  function show(chosen) {
    kind = chosen;
    for (const [each, button] of Object.entries(buttons)) button.setAttribute("aria-pressed", each === kind);
    for (const [each, part] of Object.entries(parts)) part.hidden = each !== kind;
    ending.hidden = kind === "draws";
  }

  function choose(chosen) {
    show(chosen);
    onKindChosen();
  }

  function offer({ fighters, hasReplies }) {
    const rival = fighters.find((each) => each.faction !== fighters[0].faction) ?? fighters[1];
    for (const [select, usual] of [
      [duellists[0], fighters[0]],
      [duellists[1], rival],
    ]) {
      const chosen = fighters.find((each) => each.name === select.value) ?? usual;
      fill(
        select,
        fighters.map((each) => el("option", { value: each.name, selected: each === chosen }, labelOf(each))),
      );
    }
    for (const party of parties) party.offer(fighters);
    fill(npcMark, fighters.some((each) => each.isNpc) && secretMark());
    buttons.draws.hidden = !hasReplies;
  }

  function asked() {
    const sides = {
      duel: duellists.map((select) => [select.value]),
      raid: parties.map((party) => party.names()),
      roster: [],
    };
    return {
      kind,
      sides: sides[kind],
      chance: kind === "raid" ? chance.value : "",
      fights: fights.value,
      plain: plain.checked,
    };
  }

  function restore(before) {
    show(before.kind);
    before.sides.forEach((names, side) => {
      if (kind === "duel") duellists[side].value = names[0];
      else parties[side].choose(names);
    });
    [chance.value, fights.value, plain.checked] = [before.chance || chance.value, before.fights, before.plain];
    options.open = Boolean(before.fights || before.plain);
  }

  return { element, offer, asked, restore, wantsDraws: () => kind === "draws", focus: () => run.focus() };
}

function labelOf({ name, isNpc }) {
  return isNpc ? `${name} (NPC)` : name;
}

/** Several fighters, chosen one at a time or a faction at once. */
function partyPicker(title) {
  const element = el("fieldset");
  let [fighters, chosen] = [[], new Set()];
  const names = () => fighters.map((each) => each.name).filter((name) => chosen.has(name));

  function toggle(label, members, look = "") {
    const isOn = members.every((each) => chosen.has(each.name));
    const onclick = () => {
      for (const { name } of members) chosen[isOn ? "delete" : "add"](name);
      draw();
    };
    return el(
      `button.small${look}`,
      { type: "button", "aria-pressed": isOn, "data-key": look + label, onclick },
      label,
    );
  }

  function draw() {
    const factions = Map.groupBy(fighters, (each) => (each.faction === each.name ? "" : each.faction));
    const rows = [...factions].map(([faction, members]) =>
      el(
        ".row",
        faction && members.length > 1 && toggle(say(`All of ${faction}`, `${faction} 전원`), members, ".faction"),
        members.map((each) => toggle(labelOf(each), [each])),
      ),
    );
    redraw(element, el("legend", title, " ", el("span.badge", `${names().length}`)), el(".choices", rows));
  }

  function offer(offered) {
    fighters = offered;
    draw();
  }

  function choose(listed) {
    chosen = new Set(listed);
    draw();
  }

  return { element, names, offer, choose };
}
