// Odds as tables and charts. Every figure comes worded from the server.

import { el } from "../../../pages/dom.js";
import { empty, secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { saveButton } from "../../downloads.js";
import { listOf, tableOf } from "../../elements.js";

const MOST_AXIS_LABELS = 8;

export function oddsReport({ title, isExact, outcomes, notes, tables, histograms = [], findings, matrix }, isStale) {
  const method = isExact
    ? el("span.badge.good", say("Exact", "정확한 확률"))
    : el("span.badge.warn", say("Simulated", "시뮬레이션"));
  return [
    isStale &&
      el(
        ".notice.warn",
        say(
          "The tables have changed since these odds were found. Find them again.",
          "이 결과를 계산한 뒤에 표가 바뀌었습니다. 다시 계산해 주세요.",
        ),
      ),
    el(
      "section.card",
      el(".row.spread", el(".row", el("h2", title), method, secretMark()), workbookButton("rules/odds/workbook")),
      outcomes &&
        el(
          ".outcomes",
          outcomes.map((each, place) => el(`.outcome.series-${place}`, el("span", each.label), chanceBar(each))),
        ),
      listOf("ul.notes", notes),
    ),
    el(".figures", tables.map(tableCard), histograms.map(histogramCard), findings && findingsCard(findings)),
    matrix && matrixCard(matrix),
  ];
}

export function drawsReport({ tables, notes }) {
  if (tables.length === 0) {
    const next = say(
      "Rows of the replies table that share a command and a keyword are drawn among.",
      "응답 표에서 명령과 키워드가 같은 행이 둘 이상이면 그중 하나를 뽑습니다.",
    );
    return el(".card", empty(say("There is no random table", "뽑기 표가 없습니다"), next));
  }
  return [
    el(
      "section.card",
      el(
        ".row.spread",
        el(".row", el("h2", say("Random tables", "뽑기 표")), secretMark()),
        workbookButton("rules/odds/draws/workbook"),
      ),
      listOf("ul.notes", notes),
    ),
    el(".figures", tables.map(tableCard)),
  ];
}

function workbookButton(path) {
  return saveButton(say("Save as a workbook", "엑셀 파일로 저장"), path);
}

/** An element whose styles may use these numbers, each from 0 to 1. */
function measured(element, measures) {
  for (const [name, value] of Object.entries(measures)) element.style.setProperty(`--${name}`, value);
  return element;
}

/** A chance as a bar, with a whisker for its confidence interval. */
function chanceBar({ value, interval, text, spread }) {
  const whisker = interval && measured(el("span.whisker"), { low: interval[0], high: interval[1] });
  return el(
    ".chance",
    el(".track", { "aria-hidden": true }, measured(el("span.amount"), { share: value }), whisker),
    el("span.numbers", el("b", text), spread && el("small", spread)),
  );
}

function tableCard({ title, headers, rows, labels }) {
  const kindOf = (column) =>
    column < labels ? "" : rows.some((row) => row[column].text) ? ".of-chance" : ".of-number";
  const kinds = headers.map((_, column) => kindOf(column));
  const cell = (value, column) => el(`td${kinds[column]}`, value.text ? chanceBar(value) : value);
  const top = headers.map((header, column) => el(`th${kinds[column]}`, { scope: "col" }, header));
  const body = rows.map((row) => row.map(cell));
  return el("section.card", el("h2", title), tableOf("table", top, body));
}

function histogramCard({ title, labels, series }) {
  const highest = series.flatMap((each) => each.bars).reduce((best, bar) => (bar.value > best.value ? bar : best));
  const step = Math.ceil(labels.length / MOST_AXIS_LABELS);
  const columns = labels.map((label, place) =>
    el(
      ".column",
      { title: `${label}: ${series.map((each) => each.bars[place].text).join(" / ")}` },
      series.map((each, number) =>
        measured(el(`span.series-${number}`), { share: each.bars[place].value / highest.value }),
      ),
      place % step === 0 && el("small", label),
    ),
  );
  const legend = series.length > 1 && series.map((each, number) => el(`small.key.series-${number}`, each.name));
  return el(
    "section.card",
    el(".row.spread", el("h2", title), el(".row", legend)),
    el(
      ".histogram",
      { role: "img", "aria-label": `${title}: ${labels[0]} – ${labels.at(-1)}` },
      el("small.top", highest.text),
      columns,
    ),
  );
}

function findingsCard(findings) {
  return el(
    "section.card",
    findings.map(({ title, lines }) => [el("h2", title), listOf("ul.notes", lines)]),
  );
}

function matrixCard({ title, names, rows, notes }) {
  const cell = (odds) =>
    odds
      ? measured(el(odds.value > 0.5 ? "td.series-0" : "td.series-1", odds.text), {
          depth: Math.abs(odds.value - 0.5) * 2,
        })
      : el("td", "–");
  const top = [el("td"), names.map((name) => el("th", { scope: "col" }, name))];
  const body = rows.map((row, place) => [el("th", { scope: "row" }, names[place]), row.map(cell)]);
  const table = Object.assign(tableOf("table.matrix", top, body), { tabIndex: 0 });
  return el("section.card", el("h2", title), table, listOf("ul.notes", notes));
}
