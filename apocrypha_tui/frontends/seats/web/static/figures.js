// Meters, clocks and odds. Each gives its numbers in writing as well as in marks.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { titled, tone } from "./text.js";

const MOST_MARKS = 20;
const upTo = (count) => Array.from({ length: count }, (_, place) => place);

function marks({ value, most, marks: kind, safe }) {
  if (most > MOST_MARKS) return h("div.marks.solid", h("i.on", { "--share": value / most }));
  const mark = (place) => h("i", { class: [place < value && "on", place === safe && "unsafe"] });
  return h("div.marks", { class: kind }, upTo(most).map(mark));
}

export function meter(item) {
  const reading = `${item.label} ${item.value} of ${item.most} ${item.note ?? ""}`.trim();
  return h(
    "div.meter",
    { key: item.label, class: tone(item.tone), role: "img", "aria-label": reading },
    h("span.meter-label", item.label),
    h(
      "span.meter-figure",
      h("b", { key: item.value }, item.value),
      `/${item.most}`,
      item.note && h("small", ` ${item.note}`),
    ),
    marks(item),
  );
}

export function meters(items) {
  return h("div.meters", { class: items.length > 2 && "many" }, items.map(meter));
}

export function states(names = []) {
  return names.map((name) => h("span.state", name));
}

/** Where a character stands with the GM's call. */
export function callMark({ called, answered }) {
  if (called) return h("span.chip.tone-title", "To roll");
  if (!answered) return null;
  const words = titled(answered.label);
  const mark = icon(answered.success ? "success" : "failure");
  return h("span.chip", { class: tone(answered.tone) }, mark, words);
}

export function clock({ name, value, most }) {
  const point = (step) => {
    const angle = (2 * Math.PI * step) / most;
    return `${(10 * Math.sin(angle)).toFixed(2)} ${(-10 * Math.cos(angle)).toFixed(2)}`;
  };
  const slice = (place) => {
    const props = { class: place < value && "on" };
    if (most === 1) return h("circle", { ...props, r: 10 });
    return h("path", { ...props, d: `M0 0 ${point(place)}A10 10 0 0 1 ${point(place + 1)}Z` });
  };
  const face = h("svg", { viewBox: "-11 -11 22 22", "aria-hidden": true }, upTo(most).map(slice));
  return h("li.clock", face, h("span", name), h("b", `${value}/${most}`));
}

export function ally({ name, role, harm, down }) {
  return h("li.ally", h("span", name, role && h("small", ` ${role}`)), down && states(["DOWN"]), meter(harm));
}

export function foe({ name, figures }) {
  return h("li.foe", h("span", name), figures && h("small", figures));
}

export function odds({ success, outcomes }) {
  const share = (item) =>
    h("i", { class: [tone(item.tone), !item.success && "fails"], "--share": item.share });
  const line = (item) =>
    h(
      "li",
      { class: tone(item.tone) },
      icon(item.success ? "success" : "failure"),
      h("span", titled(item.label)),
      h("b", item.percent),
    );
  return h(
    "div.odds",
    h("p.odds-total", h("b", success), " to succeed"),
    h("div.odds-bar", outcomes.map(share)),
    h("ul", outcomes.map(line)),
  );
}
