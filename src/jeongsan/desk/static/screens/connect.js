// The Connect screen: a Google Sheet, the Mastodon bot, and the jobs that serve them.

import { el, fill } from "../../pages/dom.js";
import { say } from "../../pages/words.js";
import { get } from "../api.js";
import { botCard } from "./connect/bot.js";
import { jobsPanel } from "./connect/jobs.js";
import { sheetCard } from "./connect/sheet.js";

export function mount(root, desk) {
  const jobs = jobsPanel(desk);
  let isDrawn = false;
  return async function refresh() {
    if (!isDrawn) {
      const [settings, { games }] = await Promise.all([get("connect/settings"), get("start/choices")]);
      const why = say(
        "The desk alone can run a night. Connect it to share the work with other organisers, or to have a bot answer runners.",
        "데스크만으로도 진행할 수 있습니다. 여러 총괄이 함께 쓰거나, 러너에게 자동으로 답하고 싶을 때 연결하세요.",
      );
      fill(
        root,
        el("div", el("h1", say("Connect", "연결")), el("p.muted", why)),
        jobs.element,
        el(".columns", sheetCard(settings, games, desk), botCard(settings, desk)),
      );
      isDrawn = true;
    }
    await jobs.refresh();
  };
}
