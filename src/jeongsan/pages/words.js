// The language of the screen's own labels. Rulings and names come from the engine, already worded.

export function language() {
  return document.documentElement.lang;
}

/** One of two wordings of a label. */
export function say(en, ko) {
  return language() === "ko" ? ko : en;
}
