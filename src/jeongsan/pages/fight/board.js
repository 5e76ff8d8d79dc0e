// How each fighter stands.

import { el } from "../dom.js";
import { bar } from "../widgets.js";
import { say } from "../words.js";

export function drawBoard(view) {
  const entered = new Map(view.entered.map((each) => [each.name, each]));
  const draw = (fighter) => drawFighter(fighter, entered.get(fighter.name));
  const sides = view.sides.map((side) => el(".fight-side", side.map(draw)));
  return el("section.fight-board", { "aria-label": say("Fighters", "참가자"), tabIndex: 0 }, sides);
}

function drawFighter(fighter, entered) {
  return el(
    `.fight-fighter${fighter.due ? ".due" : ""}${fighter.out ? ".out" : ""}`,
    el(
      ".fight-name",
      el("b", fighter.name, fighter.actor !== fighter.name && el("span.muted", ` ${fighter.actor}`)),
      fighter.secret && el("span.badge.secret", "NPC"),
      entered?.listed && el("span.badge.warn", say("entered", "입력값")),
      fighter.status && el("span.badge.bad", fighter.status),
      fighter.due && el("span.badge.accent", say("due", "차례")),
    ),
    fighter.pools.map((pool) => bar(...pool)),
    fighter.details.length > 0 && el("small", fighter.details.join(" · ")),
  );
}
