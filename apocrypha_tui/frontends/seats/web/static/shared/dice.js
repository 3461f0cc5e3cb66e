// Dice, drawn in the shape of their kind, and a roll's result.

import { h } from "./dom.js";
import { outcomeIcon } from "./icons.js";
import { capital, outcomeWords, signed, span, tone } from "./text.js";

/** @typedef {Pick<Messages.Die, "sides"> & Partial<Messages.Die>} Die With no face, it is not entered yet. */

const FATE = 0;
const MOST_LARGE_DICE = 3;
/**
 * On a grid of 100: the outline, the face that is up, the edges between them, and the numeral's y.
 * @type {Record<number, [string, string, string, number] | undefined>}
 */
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
  20: [
    "M50 2 92 26V74L50 98 8 74V26Z",
    "M50 16 83 72H17Z",
    "M50 2V16L92 26 83 72 50 98 17 72 8 26 50 16M8 74 17 72M92 74 83 72",
    55,
  ],
};
// The pips of each face, as places on a grid of three by three.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const SIGNS = ["M30 50H70", "", "M30 50H70M50 30V70"];

/**
 * What is written on a face. A Fate die has a minus, nothing or a plus, which is written as 0 here.
 * @param {Die} item
 */
export function faceWords({ sides, face }) {
  if (face === undefined) return "?";
  return sides === FATE ? "−0+"[face + 1] : `${face}`;
}

/** @param {Die} item */
function body({ sides, face }) {
  const numeral = (y = 50) => h("text", { x: 50, y, dy: "0.35em", class: (face || 0) > 99 && ".long" }, faceWords({ sides, face }));
  const polygon = SHAPES[sides === 100 ? 10 : sides];
  if (polygon) {
    const [outline, top, edges, y] = polygon;
    const shape = [h("path.die-body", { d: outline }), h("path.die-top", { d: top })];
    return [shape, edges && h("path.die-edges", { d: edges }), numeral(y)];
  }
  const places = [...((sides === 6 && PIPS[face || 0]) || "")].map(Number);
  const pips = places.map((at) => h("circle", { cx: 30 + 20 * (at % 3), cy: 30 + 20 * Math.floor(at / 3), r: 7 }));
  return [
    h("rect.die-body", { x: 6, y: 6, width: 88, height: 88, rx: 20 }),
    h("rect.die-top", { x: 12, y: 12, width: 76, height: 76, rx: 15 }),
    sides === FATE && face !== undefined ? h("path.die-sign", { d: SIGNS[face + 1] }) : pips.length > 0 ? pips : numeral(),
  ];
}

/** @param {Die} item */
export function die(item, place = 0) {
  const { face = "not entered" } = item;
  const reading = `${item.name || ""} die: ${face}${item.dropped ? ", does not count" : ""}`.trim();
  return h(
    "span.die",
    { class: [tone(item.tone), item.face === undefined && ".blank", item.dropped && ".dropped"], "--place": place },
    h("svg", { viewBox: "0 0 100 100", role: "img", "aria-label": reading }, body(item)),
    item.name && h("small", { "aria-hidden": true }, item.name),
  );
}

/**
 * More than a few dice are drawn smaller.
 * @param {unknown[]} dice
 */
export const heap = (dice) => dice.length > MOST_LARGE_DICE && ".heap";

/**
 * Two results with the same key look alike, so the dice are not thrown again for the second.
 * @param {Messages.Result} result
 */
export const resultKey = ({ at, roll }) => JSON.stringify([at, roll.name, roll.dice, roll.outcome]);

/** @param {Messages.Roll} roll */
export function whoRolled({ name, move, using, target }) {
  return [name, move, using, target && `at ${target}`].filter(Boolean).join(" · ");
}

/**
 * @param {Messages.LooseDice} thrown
 * @param {number} key
 */
export function looseResult({ dice, total, words }, key) {
  return h(
    "div.result.tone-title",
    { key, class: heap(dice), "--count": dice.length },
    h("div.result-dice", dice.map(die)),
    h("div.result-total", h("span"), h("b", total)),
    h("p.result-working", words),
  );
}

/**
 * How the dice give the total, or what they gave before something replaced that.
 * The faces of a heap are too many to write out again.
 * @param {Messages.Roll} roll
 */
function working({ dice, modifier, method, total, verdict }) {
  if (method) return h("span.result-sum", method);
  const kept = dice.filter(({ dropped }) => !dropped);
  const sum = kept.reduce((soFar, { face }) => soFar + face, 0);
  const faces = heap(kept) ? `dice ${sum}` : kept.map(({ face }) => face).join(" + ");
  const isReplaced = Boolean(verdict) && sum + modifier !== total;
  const words = `${faces} ${signed(modifier).replace(/\d/, " $&")}${isReplaced ? ` = ${sum + modifier}` : ""}`;
  return h("span.result-sum", { class: isReplaced && ".replaced" }, words.replace(/-/g, "−"));
}

/**
 * @param {Messages.Result} shown
 * @param {import("./dom.js").Child} [buttons] They take the place of the list of a move's options.
 */
export function result(shown, buttons) {
  const { roll, details } = shown;
  const { outcome, text, choices, chosen } = roll;
  return h(
    "div.result",
    { key: resultKey(shown), class: [tone(outcome.tone), heap(roll.dice), (text || choices) && ".with-text"], "--count": roll.dice.length },
    h("div.result-dice", roll.dice.map(die)),
    h("div.result-total", working(roll), h("b", roll.total), h("span.result-verdict", roll.verdict)),
    h("p.result-outcome", outcomeIcon(outcome), outcomeWords(outcome)),
    text ? h("p.result-story", text) : roll.story && h("p.result-story", capital(roll.story)),
    buttons || (choices && h("ol.result-options", choices.map((words) => h("li", words)))),
    chosen && h("p.result-options", h("span.label", "Chosen"), " ", chosen),
    details && h("ul.result-details", details.map((piece) => h("li", span(piece)))),
  );
}
