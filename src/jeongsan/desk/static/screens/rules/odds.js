// Asking for odds, and following their calculation. It goes on when the screen is left.

import { el, fill, redraw } from "../../../pages/dom.js";
import { empty } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { get, post } from "../../api.js";
import { attempt } from "../../feedback.js";
import { loader, needingTables } from "../../loading.js";
import { oddsForm } from "./odds-form.js";
import { drawsReport, oddsReport } from "./odds-report.js";

const POLL_MS = 400;

export function mount(root, desk) {
  const left = desk.left;
  const form = oddsForm(attempt(start), attempt(showKind));
  const [answer, draws] = [el(".stack"), el(".stack", { hidden: true })];
  const progress = el("progress", { max: 1, "aria-label": say("Progress", "진행률") });
  const share = el("span.muted.numbers");
  let [state, isFirst, timer] = [null, true, null];
  fill(root, form.element, answer, draws);

  const loadFighters = loader(() => get("rules/odds/fighters"), form.offer);
  const loadDraws = loader(
    () => get("rules/odds/draws"),
    (found) => redraw(draws, drawsReport(found)),
  );
  const loadJob = loader(() => get("rules/odds/job"), show);

  async function start() {
    await post("rules/odds/start", form.asked());
    await follow();
    answer.scrollIntoView({ block: "nearest" });
  }

  async function cancel() {
    await post("rules/odds/cancel");
    await follow();
    form.focus();
  }

  async function showKind() {
    [answer.hidden, draws.hidden] = [form.wantsDraws(), !form.wantsDraws()];
    if (form.wantsDraws()) await loadDraws();
  }

  /** The frame tells of a desk that has stopped answering, so a failed look is only tried again. */
  async function follow() {
    await loadJob().catch(() => {});
    clearTimeout(timer);
    if (state === "running" && !left.aborted) timer = setTimeout(follow, POLL_MS);
  }

  function show(job) {
    if (isFirst && job.form) form.restore(job.form);
    isFirst = false;
    if (job.progress > 0) progress.value = job.progress;
    else progress.removeAttribute("value");
    share.textContent = job.progress > 0 ? `${Math.floor(job.progress * 100)}%` : "";
    if (job.state !== "running" || state !== "running") redraw(answer, viewOf(job));
    state = job.state;
  }

  function viewOf(job) {
    if (job.state === "done") return oddsReport(job.odds, job.isStale);
    if (job.state === "failed") return el(".notice.bad", { role: "alert" }, job.message);
    if (job.state === "running") {
      return el(
        ".card",
        el(
          ".row.spread",
          el("h2.row", say("Playing the fights", "계산하는 중"), share),
          el("button", { onclick: attempt(cancel) }, say("Cancel", "취소")),
        ),
        progress,
        el(
          "small",
          say(
            "You can go on using the desk. The answer will be here when you come back.",
            "그동안 다른 화면을 써도 됩니다. 돌아오면 결과가 여기에 있습니다.",
          ),
        ),
      );
    }
    return el(
      ".card",
      empty(
        say("Are your rules fair?", "밸런스를 미리 확인해 보세요"),
        say(
          "Choose who fights, and find the odds. They use today's tables, with everyone as the roster starts them, and nothing is added to the log.",
          "싸울 상대를 고르고 계산해 보세요. 지금의 표와 명단의 시작 수치로 계산하며, 기록에는 아무것도 남지 않습니다.",
        ),
      ),
    );
  }

  return needingTables(root, desk, async () => {
    await loadFighters();
    await Promise.all([follow(), showKind()]);
  });
}
