// The ruling that this tab last asked for, and the messages that are still to be sent.

import { el, redraw } from "../../../pages/dom.js";
import { empty } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { attempt, toast } from "../../feedback.js";
import { editButtons } from "./editing.js";
import { smallButton } from "./pieces.js";
import { copyToSend, mark, rowBody, rowHeading } from "./rows.js";

const LINGER_MS = 30_000;

export function outboxPanels(night) {
  const latestPanel = el("section.card.latest", { hidden: true, "aria-live": "polite" });
  const [element, badge] = [el("section.stack.outbox"), el("span.badge.accent")];
  let latest = null;
  // A row that has just been sent stays in the list for a while, or a double click would copy the next one too.
  let [lingering, lastMarked] = [new Set(), 0];
  let markedTogether = [];

  function query() {
    if (Date.now() - lastMarked > LINGER_MS) [lingering, markedTogether] = [new Set(), []];
    return { keep: [...lingering].join(" "), latest: latest?.number ?? "", id: latest?.id ?? "" };
  }

  function linger(row) {
    lingering.add(row.place);
    lastMarked = Date.now();
  }

  function rowCard(row) {
    const card = el("article.card", rowHeading(row), rowBody(row, night.refresh));
    card.addEventListener("click", () => linger(row), { capture: true });
    return card;
  }

  function showLatest(row) {
    [latest, lastMarked] = [row, 0];
    drawLatest();
  }

  function drawLatest() {
    latestPanel.hidden = !latest;
    if (!latest) return;
    const title = el(
      ".row.spread",
      el("h2", say("Ruling", "방금 판정")),
      el(".row", editButtons(night, latest, "latest")),
    );
    latestPanel.classList.toggle("refused", latest.status === "refused");
    redraw(latestPanel, title, rowHeading(latest), rowBody(latest, night.refresh));
  }

  async function markTogether(keys, isSent) {
    await mark(keys, isSent).catch((error) => night.refresh().then(() => Promise.reject(error)));
    [markedTogether, lingering, lastMarked] = [isSent ? keys : [], new Set(), Date.now()];
    await night.refresh();
  }

  function draw({ unsent, hasBot, ...now }) {
    const count = unsent.keys.length;
    const rows = unsent.rows.filter((row) => row.place !== now.latest?.place);
    const markAll = attempt(() => markTogether(unsent.keys, true));
    const undo = attempt(() => markTogether(markedTogether, false));
    latest = now.latest;
    drawLatest();
    Object.assign(badge, { textContent: count, hidden: count === 0 });
    redraw(
      element,
      el(
        ".row.spread",
        el("h2", say("To send", "보낼 메시지"), " ", count > 0 && el("span.badge.accent", String(count))),
        count > 0 && el("small.shortcut", say("Alt+C copies the oldest", "Alt+C: 오래된 것부터 복사")),
        count > 0 && smallButton(say("Mark all as sent", "모두 보냄 처리"), markAll, "all"),
        count === 0 && markedTogether.length > 0 && smallButton(say("Undo", "되돌리기"), undo, "undo"),
      ),
      hasBot && botNotice(count),
      rows.map(rowCard),
      unsent.laterRows > 0 &&
        el("small", say(`…and ${unsent.laterRows} later rows.`, `…이어서 ${unsent.laterRows}행 더`)),
      count === 0 && rows.length === 0 && !hasBot && el(".card", nothingToSend(now)),
    );
  }

  const copyOldest = attempt(async () => {
    const row = night.now?.unsent.rows.find((each) => each.messages.some((message) => !message.isSent));
    if (!row) return toast(say("Nothing is left to send.", "보낼 메시지가 없습니다."));
    const message = row.messages.find((each) => !each.isSent);
    linger(row);
    await copyToSend(message).finally(night.refresh);
    const to = message.isPublic ? say("everyone", "전체 공개") : message.to;
    toast(say(`Copied, for ${to}`, `복사했습니다 → ${to}`));
  });

  // By the key's place, since a Korean keyboard gives ㅊ there.
  const isCopyKey = (event) => event.altKey && !event.ctrlKey && event.code === "KeyC" && !event.repeat;
  document.addEventListener("keydown", (event) => isCopyKey(event) && copyOldest(event), { signal: night.desk.left });
  return { name: "outbox", element, latest: latestPanel, badge, query, showLatest, draw };
}

function nothingToSend({ canChangeLog }) {
  const how = say(
    "Paste a message above, or click a name there and then an action. ",
    "위에 메시지를 붙여 넣거나, 이름과 행동을 차례로 눌러 판정하세요. ",
  );
  const what = say("A ruling's messages wait here until you copy them.", "복사해서 보낼 메시지가 여기에 모입니다.");
  return empty(say("Nothing to send", "보낼 메시지가 없습니다"), [canChangeLog && how, what]);
}

function botNotice(count) {
  return el(
    ".notice.good",
    say(
      "The bot is delivering the messages, so there is no need to copy them.",
      "봇이 메시지를 전달하고 있어 복사하지 않아도 됩니다.",
    ),
    count > 0 && say(" It doesn't send those below by itself.", " 다만 아래 메시지는 봇이 알아서 보내지 않습니다."),
  );
}
