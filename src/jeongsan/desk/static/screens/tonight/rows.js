// A row of the log with its ruling, and each of its messages with a button that copies it.

import { el } from "../../../pages/dom.js";
import { copy, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { attempt } from "../../feedback.js";

const STATUSES = {
  refused: [".bad", say("Refused", "거부")],
  pending: [".warn", say("Pending", "확정 대기")],
  gone: ["", say("Row withdrawn", "취소된 행")],
};

export function rowHeading(row) {
  const [tone, status] = STATUSES[row.status] ?? [];
  return el(
    ".row-heading",
    row.time && el("span.muted.numbers", row.time),
    row.status !== "gone" && el("b", row.actor || say("Organiser", "총괄")),
    status && el(`span.badge${tone}`, status),
    row.warnings.length > 0 && el("span.badge.warn", say("Warning", "주의")),
    el("span.command.muted", row.command),
  );
}

/** All that a row's ruling says, for each audience. `onMarked` is called when a message is marked or unmarked. */
export function rowBody(row, onMarked) {
  const isSilent = row.messages.length === 0 && !row.notes;
  return [
    row.warnings.map((warning) => el(".notice.warn", warning)),
    row.messages.map((message) => messageCard(message, onMarked)),
    row.notes && el(".message.note", el(".row", secretMark()), el("p.text", row.notes)),
    isSilent && el("p.text.muted", row.text),
  ];
}

/** Copying a message counts as sending it. */
export async function copyToSend(message) {
  await copy(message.clipboard);
  await mark([message.key], true);
}

export function mark(keys, isSent) {
  return post("tonight/mark", { keys, isSent });
}

function messageCard(message, onMarked) {
  const { key, isSent } = message;
  const then = (work) => attempt(() => work().finally(onMarked));
  const tick = el("input", { type: "checkbox", checked: isSent, "data-key": `tick ${key}` });
  tick.onclick = then(() => mark([key], !isSent));
  return el(
    isSent ? ".message.sent" : ".message",
    el(
      ".line",
      el(
        ".row.recipients",
        message.isCorrection && el("span.badge.warn", say("Correction", "정정")),
        message.isPublic
          ? el("span.badge.good", say("Public", "전체 공개"))
          : [el("span.badge.secret", say("Private", "비공개")), el("b", `→ ${message.to}`)],
      ),
      el("label.tick", tick, say("Sent", "보냄")),
      el(
        isSent ? "button.small" : "button.small.primary",
        { onclick: then(() => copyToSend(message)), "data-key": `copy ${key}` },
        say("Copy", "복사"),
      ),
    ),
    el("p.text", message.mentions && el("span.mentions", `${message.mentions}\n`), message.text),
  );
}
