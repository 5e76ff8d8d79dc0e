// How a character or a faction stands, in the pieces that both the list and their own page show.

import { el } from "../../../pages/dom.js";
import { bar } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { dueMark } from "../../elements.js";

export function addressOf(kind, name) {
  return `#people/${kind}/${encodeURIComponent(name)}`;
}

export function badges({ isNpc, isDue, isOut, status }) {
  return [
    isNpc && el("span.badge.secret", "NPC"),
    status.map((word, place) => el(isOut && place === 0 ? "span.badge.bad" : "span.badge", word)),
    isDue && dueMark(),
  ];
}

export function chip(text, isSecret) {
  return el(isSecret ? "span.chip.secret" : "span.chip", isSecret && say("Secret: ", "비밀: "), text);
}

export function pools({ bars }) {
  const drawn = bars.map(({ label, value, most }) => bar(label, value, most));
  return bars.length > 0 && el(".pools", drawn);
}

export function statList({ stats = [] }) {
  return labelled("dl.stats", stats);
}

function labelled(selector, pairs) {
  const rows = pairs.map(([label, value]) => el("div", el("dt", label), el("dd", value)));
  return rows.length > 0 && el(selector, rows);
}

/** Their money, items, conditions and the like, each beside its heading. `secrets` are names that runners mustn't see. */
export function facts({ money, items, lists, details }, secrets) {
  const item = ({ name, count }) => chip(count === 1 ? name : `${name} ×${count}`, secrets.includes(name));
  const isSecret = (text) => secrets.some((name) => text.startsWith(name));
  const entry = (text) => chip(text, isSecret(text));
  const rows = [
    money && [money.label, el("b.numbers", money.amount.toLocaleString())],
    items?.length > 0 && [say("Items", "아이템"), items.map(item)],
    ...lists.map(([label, entries]) => [label, entries.map(entry)]),
    ...details,
  ];
  return labelled("dl.facts", rows.filter(Boolean));
}
