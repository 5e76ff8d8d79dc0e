// The running battles, with their clocks, and the buttons of the organisers' orders.

import { el, fill, redraw } from "../../../pages/dom.js";
import { bar, empty, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { dueMark } from "../../elements.js";
import { attempt } from "../../feedback.js";
import { orderForm } from "./orders.js";
import { smallButton } from "./pieces.js";

const COUNT_EVERY_MS = 250;
const [URGENT_SECONDS, SOON_SECONDS] = [60, 180];

export function battlesPanel(night) {
  const [element, badge] = [el("section.stack.battles"), el("span")];
  let clocks = [];

  function draw(now) {
    const { battles, timers } = now;
    const orders = now.canChangeLog && !now.isFinished ? now.orders : [];
    const pause = attempt(() => post("tonight/pause").then(night.refresh));
    const soonest = Math.min(...battles.map((battle) => battle.secondsLeft ?? Infinity));
    const [opening, ...others] = orders;
    clocks = [];
    const count = () => battles.length > 0 && el("span.badge", battles.length);
    fill(badge, soonest < Infinity ? clock(soonest, timers) : count());
    redraw(
      element,
      el(
        ".row.spread",
        el("h2", say("Battles", "전투"), " ", count()),
        el(
          ".row",
          timers.state === "running" && smallButton(say("Pause the timers", "타이머 멈춤"), pause),
          opening && orderButton(opening),
        ),
      ),
      others.length > 0 &&
        el(
          ".row.orders",
          others.map((order) => orderButton(order)),
        ),
      battles.length > 0
        ? el(
            ".grid",
            battles.map((battle) => battleCard(battle, orders, timers)),
          )
        : el(".card", noBattles(opening)),
    );
    countDown();
  }

  function orderButton(order, target = "") {
    const button = smallButton(order.label, () => orderForm(night, order, { target }), `${order.key} ${target}`);
    return Object.assign(button, { title: order.help });
  }

  function noBattles(opening) {
    const title = say("No battle is running", "진행 중인 전투가 없습니다");
    if (!opening)
      return empty(
        title,
        say("A battle's HP and clock are shown here.", "전투가 열리면 HP와 남은 시간이 여기에 나옵니다."),
      );
    return empty(
      title,
      say(
        "Open one, and then pick whoever is due, to see what they can do.",
        "전투를 연 다음 차례인 캐릭터를 누르면 할 수 있는 행동이 나옵니다.",
      ),
      el("button.primary", { onclick: () => orderForm(night, opening), "data-key": "open" }, opening.label),
    );
  }

  function battleCard(battle, orders, timers) {
    const own = orders
      .filter((order) => order.subjects === "battles")
      .map((order) => orderButton(order, battle.target));
    return el(
      "article.card.battle",
      el(
        ".line",
        el("h3", battle.title, " ", el("span.muted", battle.turn)),
        own,
        battle.secondsLeft !== null && Object.assign(clock(battle.secondsLeft, timers), { title: battle.deadline }),
      ),
      el(".sides", battle.sides.map(sideOf)),
      el(".row.spread.foot", detailsOf(battle), secretMark()),
    );
  }

  function sideOf(side) {
    const element = el(".side", el("small.faction", side.name), side.fighters.map(fighterOf));
    element.style.setProperty("--faction", side.colour);
    return element;
  }

  function fighterOf(fighter) {
    const { name } = fighter;
    const button = el("button.name", { onclick: () => night.pickSender(name), "data-key": `fighter ${name}` }, name);
    return el(
      `.fighter${fighter.isOut ? ".out" : ""}${fighter.isDue ? ".due" : ""}`,
      el(".who", button, fighter.isDue && dueMark()),
      fighter.pools.map(({ label, value, most }) => bar(label, value, most)),
      el(
        ".row.conditions",
        fighter.conditions.map((condition) => el("span.badge.warn", condition)),
        detailsOf(fighter),
      ),
    );
  }

  function clock(secondsLeft, timers) {
    const element = el("span.badge.clock.numbers", { role: "timer" });
    clocks.push({ element, end: Date.now() + secondsLeft * 1000, isPaused: timers.state === "paused" });
    return element;
  }

  function countDown() {
    for (const { element, end, isPaused } of clocks) {
      const left = Math.ceil((end - Date.now()) / 1000);
      element.textContent = left > 0 ? clockFace(left) : say("Time up", "시간 초과");
      element.classList.toggle("paused", isPaused);
      element.classList.toggle("bad", !isPaused && left <= URGENT_SECONDS);
      element.classList.toggle("warn", !isPaused && left > URGENT_SECONDS && left <= SOON_SECONDS);
    }
  }

  const counting = setInterval(countDown, COUNT_EVERY_MS);
  night.desk.left.addEventListener("abort", () => clearInterval(counting));
  return { name: "battles", element, badge, draw };
}

/** Whatever else the system says of a battle or a fighter. */
function detailsOf({ details }) {
  const each = details.map(([label, words]) => el("small", `${label} `, el("span", words)));
  return details.length > 0 && el(".row.details", each);
}

function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours > 0 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, place) => String(part).padStart(place > 0 ? 2 : 1, "0")).join(":");
}
