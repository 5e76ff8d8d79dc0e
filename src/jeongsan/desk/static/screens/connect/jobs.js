// The sync jobs and bots that are running, of whichever campaign, and their latest lines.

import { el, fill } from "../../../pages/dom.js";
import { secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get, post } from "../../api.js";
import { listOf } from "../../elements.js";
import { attempt } from "../../feedback.js";

const LINES_MS = 1500;
const KINDS = { sync: say("Sync", "동기화"), bot: say("Bot", "봇") };
const STATES = {
  starting: ["accent", say("Starting", "시작하는 중")],
  running: ["good", say("Running", "실행 중")],
  retrying: ["warn", say("Trying again", "다시 시도하는 중")],
  stopping: ["warn", say("Stopping", "멈추는 중")],
  failed: ["bad", say("Stopped by a problem", "문제가 생겨 멈춤")],
};

export function jobsPanel(desk) {
  const [element, cards] = [el(".stack.jobs"), new Map()];

  async function refresh() {
    const lines = desk.jobs.length > 0 ? await get("connect/lines") : {};
    for (const [place, card] of cards) {
      if (desk.jobs.some((job) => job.place === place)) continue;
      card.element.remove();
      cards.delete(place);
    }
    for (const job of desk.jobs) {
      if (!cards.has(job.place)) {
        cards.set(job.place, jobCard(job.place, desk));
        element.append(cards.get(job.place).element);
      }
      cards.get(job.place).show(job, lines[job.place] ?? []);
    }
    const own = desk.jobs.find((job) => job.place === desk.campaign?.place && job.state !== "failed");
    for (const kind of Object.keys(KINDS)) {
      for (const button of document.getElementsByClassName(`starts-${kind}`))
        button.disabled = own?.kind === kind || own?.kind === "bot";
    }
  }

  const timer = setInterval(() => refresh().catch(() => null), LINES_MS); // the frame tells of a desk that has stopped
  desk.left.addEventListener("abort", () => clearInterval(timer));
  return { element, refresh };
}

/** A job's card. Its buttons stay in place as it changes, so that they keep the focus. */
function jobCard(place, desk) {
  const ask = (what) => attempt(() => post(`connect/${what}`, { place }).then(desk.pulse));
  const [title, news] = [el(".row"), el(".stack")];
  const again = el("button.primary", { onclick: ask("restart") }, say("Start again", "다시 시작"));
  const stop = el("button", { onclick: ask("stop") }, say("Stop", "멈추기"));
  const hint = say(
    "Keep Jeongsan's window open and the computer awake. Until you stop it here, it starts again whenever the desk does.",
    "정산 창을 닫거나 컴퓨터를 절전 상태로 두지 마세요. 여기서 멈추기 전까지는 데스크를 켤 때마다 다시 시작합니다.",
  );
  let drawn = "";

  function show(job, lines) {
    if (drawn === JSON.stringify([job, lines])) return;
    drawn = JSON.stringify([job, lines]);
    const [tone, state] = STATES[job.state];
    again.hidden = job.state !== "failed";
    fill(
      title,
      el("h2", `${KINDS[job.kind]} · ${job.name}`),
      el(`span.badge.${tone}`, state),
      lines.length > 0 && secretMark(),
    );
    fill(
      news,
      job.failure && el(".notice.bad", job.failure),
      lines.length > 0 && Object.assign(listOf("ul.lines.text", lines), { tabIndex: 0 }),
      el("small", hint),
    );
  }

  return { show, element: el("section.card.job", el(".row.spread", title, el(".row", again, stop)), news) };
}
