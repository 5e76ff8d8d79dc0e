// Asking the desk's server. A failure is an Error whose message can be shown as it is.

import { language, say } from "../pages/words.js";

let shownCampaign = "";

/** Name the campaign that this tab shows. The server refuses the tab's requests while it has another open. */
export function speakFor(campaign) {
  shownCampaign = campaign?.id ?? "";
}

/** The failure when nothing came back, or the desk at this address is no longer the same one. */
export class NoAnswer extends Error {}

export async function get(path, query = {}) {
  return (await ask(`${path}?${new URLSearchParams(query)}`)).json();
}

export async function post(path, body = {}) {
  return (await ask(path, { method: "POST", body: JSON.stringify(body) })).json();
}

/** The server's response, for what isn't JSON. */
export async function ask(path, options = {}) {
  const headers = { "Accept-Language": language(), "Content-Type": "application/json", "X-Campaign": shownCampaign };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => null);
  if (response?.ok) return response;
  const failure = await response?.json().catch(() => null);
  if (failure?.message) throw new Error(failure.message);
  throw new NoAnswer(
    say(
      "The desk isn't answering. Is its window still open?",
      "데스크가 응답하지 않습니다. 정산 창이 열려 있는지 확인해 주세요.",
    ),
  );
}
