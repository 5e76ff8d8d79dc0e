// The message that is being typed, with its ticket. The tab keeps it through a reload, and the desk through a restart,
// after which the page has a new address and the browser's own copy is out of reach.

import { get, post } from "../../api.js";
import { newTicket } from "./pieces.js";

const SAVE_AFTER_MS = 400;

export function keptDraft(campaign) {
  const name = `draft ${campaign.id}`;
  let draft = JSON.parse(sessionStorage.getItem(name));
  let timer;

  function saveOnTheDesk() {
    clearTimeout(timer);
    return post("tonight/draft", draft).catch(() => {}); // the tab still has it, and sending says what is wrong
  }

  return {
    /** The cells that were last typed, or null if there are none or something has been typed meanwhile. */
    async restore() {
      if (draft) return draft.cells;
      const saved = await get("tonight/draft").catch(() => null);
      if (draft || !saved?.ticket) return null;
      return (draft = saved).cells;
    },

    /** Other cells are another message, so they get another ticket. */
    keep(cells) {
      if (draft && Object.keys(cells).every((key) => cells[key] === draft.cells[key])) return;
      draft = { ticket: newTicket(), cells };
      sessionStorage.setItem(name, JSON.stringify(draft));
      clearTimeout(timer);
      timer = setTimeout(saveOnTheDesk, SAVE_AFTER_MS);
    },

    /** The ticket and the cells, once the desk has them too. */
    async toSend() {
      const sending = draft;
      await saveOnTheDesk();
      return sending;
    },

    saveOnTheDesk,
  };
}
