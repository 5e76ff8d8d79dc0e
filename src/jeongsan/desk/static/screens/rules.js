// The Rules screen: checking the tables, trying a fight under them, and their odds.

import { say } from "../../pages/words.js";
import { mountTabs } from "../tabs.js";
import { mountTryFight } from "../try-fight.js";
import * as checks from "./rules/checks.js";
import * as odds from "./rules/odds.js";

const PAGES = {
  checks: { label: say("Tables", "표 점검"), mount: checks.mount },
  fight: { label: say("Try a fight", "모의 전투"), mount: mountTryFight },
  odds: { label: say("Odds", "승률"), mount: odds.mount },
};

export function mount(root, desk) {
  return mountTabs(root, desk, "rules", say("Rules", "규칙"), PAGES);
}
