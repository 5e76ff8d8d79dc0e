// The fight screen, with the desk's server as its transport.

import { mountFight } from "../pages/fight/screen.js";
import { post } from "./api.js";
import { needingTables } from "./loading.js";

/** Put it in `root`, and give back the function that brings it up to date with the tables. */
export function mountTryFight(root, desk) {
  const key = `fight ${desk.campaign.id}`;
  root.classList.add("try-fight");
  const screen = mountFight(root, {
    ask: (request) => post("fight/ask", request),
    saved: JSON.parse(sessionStorage.getItem(key)),
    save: (state) => sessionStorage.setItem(key, JSON.stringify(state)),
  });
  return needingTables(root, desk, async () => {
    if (desk.campaign.problems.length > 0) throw new Error(desk.campaign.problems[0].text);
    await screen.refresh();
  });
}
