// The fight screen. It holds a fight as a plain value, and asks the engine about everything else.

import { el, fill } from "../dom.js";
import { say } from "../words.js";
import { drawBoard } from "./board.js";
import { adjustDialog, copyButton, menuDialog } from "./dialogs.js";
import { drawRecord } from "./record.js";
import { drawSetup, emptyLineUp } from "./setup.js";
import { drawTurn } from "./turn.js";

/**
 * Put the screen in `root`, whose height it fills.
 *
 * - `ask(request)` promises the answer of jeongsan.fight.requests.
 * - `saved` is what `save` was last given: the line-up that is being chosen, or the fight.
 * - `linkTo(code)` makes a link of a fight's code. Without it, no link is offered.
 * - `menu` has further items for the menu, each a label and a function.
 *
 * It gives back `refresh()`, to call at first and whenever the rules change, and `show(saved, notices)`.
 */
export function mountFight(root, { ask, saved, save, linkTo, menu = [] }) {
  const screen = el(".fight");
  const problem = el(".notice.bad", { role: "alert", hidden: true });
  let [state, form, view] = [saved ?? { lineUp: emptyLineUp() }, null, null];
  let [notices, isBusy, isStale] = [[], false, false];
  fill(root, screen);

  function complain(text) {
    fill(problem, text).hidden = !text;
  }

  /** Ask, once at a time, so that a double tap plays one row. Gives null if it came to nothing. */
  async function askOnce(request) {
    if (isBusy) return null;
    isBusy = true;
    screen.setAttribute("aria-busy", true);
    const answer = await ask(request).catch((error) => ({ problem: error.message }));
    screen.removeAttribute("aria-busy");
    isBusy = false;
    complain(answer.problem);
    if (isStale) queueMicrotask(refresh);
    return answer.problem ? null : answer;
  }

  /** Send a row. If it needs more dice they are given back, and otherwise the fight is drawn as it then stands. */
  async function play(row, dice = {}, fight = view.fight) {
    const answer = await askOnce({ ask: "play", fight, row, ...dice });
    if (answer && !answer.wanted) moveOnTo(answer);
    return answer;
  }

  function moveOnTo(next) {
    [view, notices] = [next, []];
    remember({ fight: view.fight });
    drawFight();
  }

  function remember(next) {
    state = next;
    save(state);
  }

  function setUp(lineUp) {
    [view, notices] = [null, []];
    remember({ lineUp });
    complain("");
    drawLineUp();
  }

  function lineUpOf({ sides, rows }) {
    return structuredClone({ sides, action: rows[0]?.action ?? "battle", value: rows[0]?.value ?? "" });
  }

  async function undo() {
    const rows = view.fight.rows.slice(0, -1);
    if (rows.length === 0) return setUp(lineUpOf(view.fight));
    const answer = await askOnce({ ask: "show", fight: { ...view.fight, rows } });
    if (answer) moveOnTo(answer);
  }

  function menuButton(items) {
    const onclick = () => menuDialog([...items, ...menu], form.cautions);
    return items.length + menu.length > 0 && el("button", { type: "button", onclick }, say("Menu", "메뉴"));
  }

  function drawLineUp() {
    const { lineUp } = state;
    const start = (dice) => play({ action: lineUp.action, value: lineUp.value }, dice, { sides: lineUp.sides });
    screen.className = "fight choosing";
    fill(screen, drawSetup(form, lineUp, { changed: () => save(state), start, problem, menu: menuButton([]) }));
  }

  function drawFight() {
    const hadFocus = screen.contains(document.activeElement) || document.activeElement === document.body;
    const again = () => setUp(lineUpOf(view.fight));
    const items = [
      view.turn && [say("End the battle here", "여기서 전투 끝내기"), () => play({ action: "end" }, { roll: true })],
      [say("Again, with these fighters", "같은 참가자로 다시 하기"), again],
      [say("A new fight", "새 전투"), () => setUp(emptyLineUp())],
    ];
    const turn = drawTurn(view, { play, again, clearProblem: () => complain("") });
    const record = drawRecord(view, form, [...new Set([...view.notices, ...notices])]);
    screen.className = "fight fighting";
    fill(
      screen,
      el(
        ".fight-bar",
        el("h2", view.turn ? say(`Turn ${view.turn}`, `${view.turn}턴`) : say("Over", "종료")),
        el("button", { type: "button", onclick: undo }, say("Undo", "되돌리기")),
        el("button", { type: "button", onclick: () => adjustDialog(view, adjust) }, say("Adjust", "조정")),
        linkTo && copyButton(say("Link", "링크"), () => linkTo(view.link)),
        menuButton(items.filter(Boolean)),
      ),
      drawBoard(view),
      record,
      el(".fight-turn", problem, turn),
    );
    if (hadFocus) turn.focus({ preventScroll: true });
  }

  /** Gives why it was refused, if it was, for its dialog to show. */
  async function adjust(row) {
    await play(row, { roll: true });
    const why = problem.textContent;
    complain("");
    return why;
  }

  async function refresh() {
    isStale = isBusy;
    if (isStale) return;
    const [formWas, viewWas] = [form, view].map((each) => JSON.stringify(each));
    form = (await askOnce({ ask: "form" })) ?? form;
    if (!form) return fill(screen, problem);
    if (!state.fight) {
      if (JSON.stringify(form) !== formWas) drawLineUp();
      return;
    }
    const answer = await askOnce({ ask: "show", fight: state.fight });
    if (answer?.rows.length) {
      view = answer;
      if (JSON.stringify(view) !== viewWas) drawFight();
    } else {
      drawUnplayable(answer);
    }
  }

  /** The saved fight stays as it is, since the rules may be put right again. */
  function drawUnplayable(answer) {
    if (answer) complain(answer.notices.join("\n"));
    const onclick = () => setUp(lineUpOf(state.fight));
    [view, screen.className] = [null, "fight choosing"];
    const again = el("button.primary", { onclick }, say("Choose the fighters again", "참가자 다시 고르기"));
    fill(screen, problem, el(".row", again, menuButton([])));
  }

  async function show(next, said = []) {
    remember(next);
    [form, view, notices] = [null, null, said];
    await refresh();
  }

  return { refresh, show };
}
