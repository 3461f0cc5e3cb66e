// Meters, clocks and odds. Each gives its numbers in writing as well as in marks.

import { h } from "./dom.js";
import { outcomeIcon } from "./icons.js";
import { outcomeWords, tone } from "./text.js";

const MOST_MARKS = 20;

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, place) => place);

/**
 * @param {Messages.Meter} item
 * @param {number} most
 */
function marks({ value, marks: marksName, safe }, most) {
  if (most > MOST_MARKS) return h("div.marks.solid", h("i.on", { "--share": value / most }));
  const boxes = upTo(most).map((place) => h("i", { class: [place < value && ".on", place === safe && ".unsafe"] }));
  return h("div.marks", { class: `.${marksName}` }, boxes);
}

/**
 * One with no maximum is a number alone.
 * @param {Messages.Meter} item
 */
export function meter(item) {
  const { label, value, most, note = "" } = item;
  const reading = [label, most === null ? `${value}` : `${value} of ${most}`, note].join(" ").trim();
  return h(
    "div.meter",
    { key: label, class: tone(item.tone), role: "img", "aria-label": reading },
    h("span.meter-label", label),
    h("span.meter-figure", h("b", { key: value }, value), most !== null && `/${most}`, note && h("small", ` ${note}`)),
    most !== null && marks(item, most),
  );
}

/** @param {Messages.Meter[]} items */
export function meters(items) {
  return h("div.meters", { class: items.length > 2 && ".many" }, items.map(meter));
}

/** @param {string[]} names */
export function states(names = []) {
  return names.map((name) => h("span.state", name));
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
function ally({ name, role, harm, down }) {
  return h("li.ally", h("span", name, role && h("small", ` ${role}`)), down && states(["DOWN"]), meter(harm));
}

/** @param {Messages.Foe} row */
function foe({ name, figures }) {
  return h("li.foe", h("span", name), figures && h("small", figures));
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
