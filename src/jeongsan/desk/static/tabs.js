// A screen that has several pages, such as #rules and #rules/odds.

import { el, fill } from "../pages/dom.js";

let wasTabPressed = false; // showing its page builds the links anew, which would lose the focus

/**
 * Mount the page that the address names, below the screen's title and a link to each page. Gives its `refresh`.
 * `pages` has `{label, mount}` by name, and the first is the usual one.
 */
export function mountTabs(root, desk, screen, title, pages) {
  const wanted = location.hash.split("/")[1];
  const shown = Object.hasOwn(pages, wanted) ? wanted : Object.keys(pages)[0];
  const onclick = (event) => {
    wasTabPressed = event.currentTarget.hash !== location.hash;
  };
  const links = Object.entries(pages).map(([name, { label }]) =>
    el("a", { href: `#${screen}/${name}`, "aria-current": name === shown ? "true" : null, onclick }, label),
  );
  const page = el(`.stack.${screen}-${shown}`);
  fill(root, el(".row.tabbed", el("h1", title), el(".tabs", { role: "navigation", "aria-label": title }, links)), page);
  if (wasTabPressed) root.querySelector(".tabs [aria-current]").focus();
  wasTabPressed = false;
  return pages[shown].mount(page, desk);
}
