// The Tonight screen: a message goes in at the top, and its ruling comes out below, ready to copy.

import { el, fill } from "../../pages/dom.js";
import { say } from "../../pages/words.js";
import { get } from "../api.js";
import { needingTables } from "../loading.js";
import { battlesPanel } from "./tonight/battles.js";
import { composer } from "./tonight/composer.js";
import { logPanel } from "./tonight/log.js";
import { noticesPanel } from "./tonight/notices.js";
import { outboxPanels } from "./tonight/outbox.js";

const LONGEST_CLICK_MS = 600;

export function mount(root, desk) {
  /** What the parts of the screen share. `now` is the server's latest account of the night. */
  const night = { desk, now: null, refresh, showRuling, pickSender };
  const [notices, compose, outbox] = [noticesPanel(night), composer(night), outboxPanels(night)];
  const [battles, log] = [battlesPanel(night), logPanel(night)];
  const tabs = {
    outbox: tab(say("To send", "보낼 메시지"), outbox),
    battles: tab(say("Battles", "전투"), battles),
    log: tab(say("Log", "기록"), log),
  };
  const clickIsOver = watchClicks(root);
  let asked = 0;

  /** In a narrow window, one of the three panels is shown at a time. */
  function tab(label, panel) {
    return el("button", { onclick: () => showTab(panel.name) }, label, panel.badge);
  }

  function showTab(name) {
    root.dataset.tab = name;
    for (const [each, button] of Object.entries(tabs)) button.ariaCurrent = each === name ? "true" : null;
  }

  async function refresh() {
    const number = ++asked;
    const [now] = await Promise.all([get("tonight/now", outbox.query()), log.load()]);
    await clickIsOver();
    if (number !== asked) return;
    if (!night.now)
      showTab(now.unsent.keys.length > 0 ? "outbox" : now.battles.length > 0 || now.isNew ? "battles" : "log");
    night.now = now;
    for (const part of [notices, compose, outbox, battles, log]) part.draw(now);
  }

  function showRuling(row) {
    showTab("outbox");
    compose.focus();
    outbox.showLatest(row);
    refresh().catch(() => {}); // the frame's next pulse tries again, and says what is wrong
  }

  function pickSender(name) {
    compose.pickSender(name);
  }

  const panels = el(
    ".panels",
    el(".stack.relay", compose.element, el(".tabs", Object.values(tabs)), outbox.latest, outbox.element),
    battles.element,
    log.element,
  );
  fill(root, notices.element, panels);
  return needingTables(panels, desk, refresh);
}

/** Gives a function that waits for a click under way. A button that is redrawn in mid-click would never get it. */
function watchClicks(root) {
  let click = null;
  root.addEventListener("pointerdown", () => {
    click = new Promise((resolve) => {
      root.addEventListener("pointerup", () => setTimeout(resolve), { once: true });
      setTimeout(resolve, LONGEST_CLICK_MS);
    });
  });
  return () => click;
}
