// The fights that this browser keeps for this page, latest first. A browser may refuse to keep any.

const KEY = `jeongsan fights ${location.pathname}`;
const MOST_KEPT = 50;

/** Each has an `id`, and the screen's `state`. */
export function keptFights() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

export function sidesOf({ state }) {
  return (state.fight ?? state.lineUp).sides;
}

export function keep(entry) {
  const others = keptFights().filter((each) => each.id !== entry.id && sidesOf(each).flat().length > 0);
  try {
    localStorage.setItem(KEY, JSON.stringify([entry, ...others].slice(0, MOST_KEPT)));
  } catch {
    // The tab's own history still has it.
  }
}

/** The number of the first of our rows that the sent fight doesn't have, 0 if its fighters differ, or else null. */
export function firstDifference(own, sent) {
  const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
  if (differ(own.sides, sent.sides)) return 0;
  return own.rows.findIndex((row, place) => differ(row, sent.rows[place])) + 1 || null;
}
