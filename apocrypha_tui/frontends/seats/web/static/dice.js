// Dice, drawn in the shape of their kind, and a roll's result.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { capital, signed, span, titled, tone } from "./text.js";

// On a grid of 100: the outline, the face that is up, the edges between them, and the numeral's y.
const SHAPES = {
  4: ["M50 6 97 90H3Z", "M50 18 87 84H13Z", "", 64],
  8: ["M50 2 92 26V74L50 98 8 74V26Z", "M50 2 92 74H8Z", "", 53],
  10: ["M50 2 96 44V62L50 98 4 62V44Z", "M50 2 78 60 50 78 22 60Z", "M4 62 22 60M96 62 78 60M50 78V98", 50],
  12: [
    "M50 2 78 11 96 35V65L78 89 50 98 22 89 4 65V35L22 11Z",
    "M50 15 83 39 71 78H29L17 39Z",
    "M50 2V15M96 35 83 39M78 89 71 78M22 89 29 78M4 35 17 39",
    51,
  ],
  20: ["M50 2 92 26V74L50 98 8 74V26Z", "M50 16 83 72H17Z", "M50 2V16L92 26 83 72 50 98 17 72 8 26 50 16M8 74 17 72M92 74 83 72", 55],
};
const square = (from, side, r) => ({ x: from, y: from, width: side, height: side, rx: r });
// The pips of each face, as places on a grid of three by three.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

function body({ sides, face }) {
  const numeral = (y) => h("text", { x: 50, y, dy: "0.35em", class: face > 99 && "long" }, face ?? "?");
  if (SHAPES[sides]) {
    const [outline, top, edges, y] = SHAPES[sides];
    const shape = [h("path.die-body", { d: outline }), h("path.die-top", { d: top })];
    return [shape, edges && h("path.die-edges", { d: edges }), numeral(y)];
  }
  const pip = (at) => h("circle", { cx: 30 + 20 * (at % 3), cy: 30 + 20 * Math.floor(at / 3), r: 7 });
  const shape = [h("rect.die-body", square(6, 88, 20)), h("rect.die-top", square(12, 76, 15))];
  return [shape, sides === 6 && PIPS[face] ? [...PIPS[face]].map(pip) : numeral(50)];
}

export function die(item, place = 0) {
  const reading = `${item.name ?? ""} die: ${item.face ?? "not entered"}`.trim();
  return h(
    "span.die",
    { class: [tone(item.tone), item.face === undefined && "blank"], "--place": place },
    h("svg", { viewBox: "0 0 100 100", role: "img", "aria-label": reading }, body(item)),
    item.name && h("small", { "aria-hidden": true }, item.name),
  );
}

export const outcomeWords = (roll) => titled(roll.outcome.label);

/** Two rolls with the same key look alike, so the dice are not thrown again for the second. */
export const rollKey = (roll) => JSON.stringify([roll.at, roll.name, roll.dice, roll.outcome]);

export function whoRolled({ name, using, target }) {
  return [name, using, target && `at ${target}`].filter(Boolean).join(" · ");
}

export function looseResult({ dice = [], total, words }, key) {
  return h(
    "div.result.tone-title",
    { key, class: dice.length > 3 && "heap" },
    h("div.result-dice", dice.map(die)),
    h("div.result-total", h("span"), h("b", total)),
    h("p.result-working", words),
  );
}

export function result(roll) {
  const { outcome } = roll;
  const sum = `${roll.dice.map((item) => item.face).join(" + ")} ${signed(roll.modifier).replace(/\d/, " $&")}`;
  return h(
    "div.result",
    { key: rollKey(roll), class: tone(outcome.tone) },
    h("div.result-dice", roll.dice.map(die)),
    h(
      "div.result-total",
      h("span.result-sum", sum),
      h("b", roll.total),
      h("span.result-verdict", roll.verdict),
    ),
    h("p.result-outcome", icon(outcome.success ? "success" : "failure"), outcomeWords(roll)),
    roll.story && h("p.result-story", `${capital(roll.story)}.`),
    roll.details && h("ul.result-details", roll.details.map((piece) => h("li", span(piece)))),
  );
}
