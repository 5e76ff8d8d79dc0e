// What the organiser should know before anything else: a log that can't be changed, stopped timers, and warnings.

import { el, redraw } from "../../../pages/dom.js";
import { secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { listOf } from "../../elements.js";
import { attempt } from "../../feedback.js";
import { orderForm } from "./orders.js";
import { smallButton } from "./pieces.js";
import { sendAsking } from "./questions.js";

const [MOST_NAMED, LONGEST_NAMED] = [3, 60];

export function noticesPanel(night) {
  const element = el(".stack.notices");
  let showsWarnings = false;

  const makeFolder = attempt(async () => {
    await post("tonight/folder");
    await night.desk.follow("tonight");
  });
  const resume = (extend) => attempt(() => sendAsking("tonight/resume", { extend }).then(night.refresh));

  function readOnly(folder) {
    return notice(
      "accent",
      say("This campaign is shown live, but can't be changed here.", "이 커뮤는 여기서 볼 수만 있습니다."),
      say(
        `To settle messages here, make a folder of it: ${folder}. The original is left as it is.`,
        `여기서 판정하려면 폴더로 만들어 주세요. 원본은 그대로 둡니다. 만들 위치: ${folder}`,
      ),
      el("button.primary", { onclick: makeFolder, "data-key": "folder" }, say("Make a folder of it", "폴더로 만들기")),
    );
  }

  function stoppedTimers({ timers: { state, due }, battles }) {
    const [extend, fire] = [resume(true), resume(false)];
    const isPaused = state === "paused";
    const hasClocks = battles.some(({ secondsLeft }) => secondsLeft !== null);
    const paused = [
      say("The timers are paused.", "타이머를 멈춰 두었습니다."),
      say("The clocks run on, but nobody is timed out.", "시간은 계속 흐르지만, 누구도 시간 초과로 처리하지 않습니다."),
    ];
    const overdue = [
      say(`The timers have been waiting since ${due}.`, `${due}부터 타이머가 밀려 있습니다.`),
      say(
        "First paste any messages that came meanwhile, each with the time at which it was sent. Then go on.",
        "그사이 온 메시지가 있으면 보낸 시각을 적어 먼저 넣고, 그다음에 계속해 주세요.",
      ),
    ];
    const buttons = hasClocks
      ? [
          smallButton(say("Go on, with time given back", "시간을 다시 주고 계속"), extend),
          smallButton(say("Go on, timing out the late", "늦은 차례는 넘기고 계속"), fire),
        ]
      : smallButton(say("Go on", "계속"), extend);
    return notice("warn", ...(isPaused ? paused : overdue), buttons);
  }

  function lostRows(rows) {
    const choose = (putBack) => attempt(() => post("tonight/lost", { putBack }).then(night.refresh));
    return notice(
      "bad",
      say(
        `Rows entered here are gone from the log: ${rows.length}. Was an older copy saved over it?`,
        `여기서 입력한 ${rows.length}행이 기록에서 사라졌습니다. 예전 사본을 덮어써 저장하지 않았나요?`,
      ),
      rows
        .slice(0, MOST_NAMED)
        .map((row) => row.slice(-LONGEST_NAMED))
        .join("\n"),
      el("button.small.primary", { onclick: choose(true), "data-key": "put back" }, say("Put them back", "되살리기")),
      smallButton(say("I deleted them", "일부러 지웠습니다"), choose(false)),
    );
  }

  function closedHours({ closedHours: { start, end, setting }, orders }) {
    const adjust = orders.find((order) => order.subjects === "anything");
    return notice(
      "accent",
      say(`Outside battle hours (${start}–${end})`, `전투 시간이 아닙니다(${start}~${end})`),
      null,
      smallButton(say("Change the hours", "시간 바꾸기"), () => orderForm(night, adjust, { setting })),
    );
  }

  function warningList({ warnings, warningCount: count }) {
    const lines = warnings.map(({ where, text }) => [el("span.muted", where), " ", text]);
    return el(
      "details.notice.warn",
      { open: showsWarnings, ontoggle: ({ target }) => (showsWarnings = target.open) },
      el(
        "summary",
        { "data-key": "warnings" },
        el("b", say(`Warnings: ${count}`, `확인할 점 ${count}개`)),
        " ",
        secretMark(),
        " ",
        el("span.first", warnings[0].text),
      ),
      listOf("ul", lines),
    );
  }

  function draw(now) {
    redraw(
      element,
      !now.canChangeLog && readOnly(now.newFolder),
      now.lostRows.length > 0 && lostRows(now.lostRows),
      now.canChangeLog && now.isNew && firstSteps(),
      now.canChangeLog && now.closedHours && closedHours(now),
      now.isFinished && notice("good", say("The campaign is over.", "커뮤가 끝났습니다.")),
      ["paused", "overdue"].includes(now.timers.state) && stoppedTimers(now),
      now.timers.trouble &&
        notice("bad", say("A timer could not fire.", "타이머를 처리하지 못했습니다."), now.timers.trouble),
      now.warningCount > 0 && warningList(now),
    );
  }

  return { element, draw };
}

function firstSteps() {
  return notice(
    "good",
    say("Get a first ruling", "첫 판정을 내 보세요"),
    say(
      "Click a name below, choose what they do, and press Settle. To fight, open a battle first. Any row can be deleted.",
      "아래에서 이름을 누르고 행동을 고른 뒤 ‘판정’을 누르면 됩니다. 싸우려면 먼저 전투를 엽니다. 시험 삼아 낸 판정은 지울 수 있습니다.",
    ),
  );
}

function notice(tone, title, text, ...buttons) {
  return el(`.notice.${tone}.row.spread`, el("div", el("b", title), text && el("p", text)), el(".row", buttons));
}
