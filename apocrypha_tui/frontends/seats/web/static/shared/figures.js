// Meters, clocks and odds. Each gives its numbers in writing as well as in marks.

import { h } from "./dom.js";
import { outcomeIcon } from "./icons.js";
import { outcomeWords, tone } from "./text.js";

const MOST_MARKS = 20;
const LETTERS_IN_A_CELL = 8.5;

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, place) => place);

/**
 * "12,500", as the terminal writes it.
 * @param {number} number
 */
export const grouped = (number) => number.toLocaleString("en-US").replace("-", "−");

/**
 * A plain count has none.
 * @param {Messages.Meter} item
 */
export function marks({ value, most, marks: marksName, safe, least = 0 }) {
  if (most === null) return null;
  if (most - least > MOST_MARKS) return h("span.marks.solid", h("i.on", { "--share": (value - least) / (most - least) }));
  // A signed track fills outwards from a gap at 0.
  const gap = least < 0 ? 0 : safe;
  const boxes = upTo(most - least)
    .map((place) => place + least)
    .map((place) => h("i", { class: [(place < 0 ? place >= value : place < value) && ".on", place === gap && ".unsafe"] }));
  return h("span.marks", { class: `.${marksName}` }, boxes);
}

/** @param {Messages.Meter} item */
export function figure({ value, most, note }) {
  const outOf = most !== null && `/${grouped(most)}`;
  return h("span.meter-figure", h("b", { key: value }, grouped(value)), outOf, note && h("small", ` ${note}`));
}

/**
 * What a screen reader says.
 * @param {Messages.Meter} item
 */
export function reading({ label, value, most, note, states: held = [] }) {
  return [label, most === null ? `${value}` : `${value} of ${most}`, note, ...held].filter(Boolean).join(" ");
}

/**
 * How many columns it takes among many, so that a long number is never cut short.
 * @param {Messages.Meter} item
 */
function cellsOf({ value, most, note, states: held }) {
  const letters = 1.4 * grouped(value).length + (most === null ? 0 : 1 + grouped(most).length);
  if (held && note === held.join(" ")) return letters > LETTERS_IN_A_CELL ? 3 : 2;
  return Math.min(Math.ceil(letters / LETTERS_IN_A_CELL), 3);
}

/** @param {Messages.Meter} item */
export function meter(item) {
  const cells = cellsOf(item);
  /** @type {import("./dom.js").Class[]} */
  const classes = [tone(item.tone), cells === 2 && ".double", cells === 3 && ".triple"];
  const props = { key: item.label, class: classes, role: "img", "aria-label": reading(item) };
  return h("div.meter", props, h("span.meter-label", item.label), figure(item), marks(item));
}

/**
 * A meter as one line of a list.
 * @param {Messages.Meter} item
 */
export function meterLine(item) {
  const props = { key: item.label, class: tone(item.tone) };
  return h("li.meter-line", props, h("span.name", item.label), states(item.states), marks(item), figure({ ...item, note: "" }));
}

/**
 * The table's own tracks have no owner beside whom their states could stand.
 * @param {Messages.Meter} item
 */
export const withStates = (item) => (item.states ? { ...item, note: item.states.join(" ") } : item);

/** @param {Messages.Meter[]} items */
export const cellsFor = (items) => items.reduce((sum, item) => sum + cellsOf(item), 0);

/**
 * @param {Messages.Meter[]} items
 * @param {import("./dom.js").Child} [after]
 */
export function meters(items, after) {
  return h("div.meters", { class: cellsFor(items) > 2 && ".many" }, items.map(meter), after);
}

/** @param {string[]} names */
export function states(names = []) {
  return names.map((name) => h("span.state", { class: name === "LEVEL UP" && ".earned" }, name));
}

/**
 * Where a character stands with the GM's call.
 * @param {Messages.Member} member
 */
export function callMark({ called, answered }) {
  if (called) return h("span.chip.tone-title", "To roll");
  return answered && h("span.chip", { class: tone(answered.tone) }, outcomeIcon(answered), outcomeWords(answered));
}

/** @param {Messages.ClockRow} row */
function clock({ name, filled, segments }) {
  /** @param {number} step */
  const point = (step) => {
    const angle = (2 * Math.PI * step) / segments;
    return `${(10 * Math.sin(angle)).toFixed(2)} ${(-10 * Math.cos(angle)).toFixed(2)}`;
  };
  const slices = upTo(segments).map((place) => {
    const on = place < filled && ".on";
    if (segments === 1) return h("circle", { class: on, r: 10 });
    return h("path", { class: on, d: `M0 0 ${point(place)}A10 10 0 0 1 ${point(place + 1)}Z` });
  });
  const face = h("svg", { viewBox: "-11 -11 22 22", "aria-hidden": true }, slices);
  return h("li.clock", face, h("span", name), h("b", `${filled}/${segments}`));
}

/** @param {Messages.AllyRow} row */
function ally({ name, role, harm, down, meters: added = [] }) {
  const own = h("li.ally", h("span", name, role && h("small", ` ${role}`)), down && states(["DOWN"]), meter(harm));
  return [own, added.map(meterLine)];
}

/** @param {Messages.Foe} row */
function foe({ name, figures, meters: added = [] }) {
  return [h("li.foe", h("span", name), figures && h("small", figures)), added.map(meterLine)];
}

/**
 * The party's own tracks and then each group's, as lists with their titles.
 * @param {Messages.PhoneParts | Messages.TvParts} parts
 */
export function inCommon({ party_meters: shared, groups }) {
  const lists = groups.map(({ name, meters: own }) => ({ title: name, rows: own.map(meterLine) }));
  return shared.length > 0 ? [{ title: "Held in common", rows: shared.map(meterLine) }, ...lists] : lists;
}

/**
 * Who and what is in play beside the party, as lists with their titles.
 * @param {Messages.PhoneParts | Messages.TvParts} parts
 */
export function inPlay({ allies, foes, clocks }) {
  return {
    allies: { title: "Allies", rows: allies.map(ally) },
    foes: { title: foes.title, rows: foes.rows.map(foe) },
    clocks: { title: "Clocks", rows: clocks.map(clock) },
  };
}

/** @param {Messages.Odds} odds */
export function odds({ success, chances }) {
  const shares = chances.map((chance) =>
    h("i", { class: [tone(chance.tone), !chance.success && ".fails"], "--share": chance.share }),
  );
  const lines = chances.map((chance) =>
    h("li", { class: tone(chance.tone) }, outcomeIcon(chance), h("span", outcomeWords(chance)), h("b", chance.percent)),
  );
  return h("div.odds", h("p.odds-total", h("b", success), " to succeed"), h("div.odds-bar", shares), h("ul", lines));
}
