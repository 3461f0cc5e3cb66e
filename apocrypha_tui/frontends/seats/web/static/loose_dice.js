// Loose dice: a tray that writes their notation, which can also be typed.

import { button } from "./controls.js";
import { die } from "./dice.js";
import { h } from "./dom.js";
import { sendsOnEnter, textBox } from "./forms.js";
import { signed } from "./text.js";

const SIDES = [4, 6, 8, 10, 12, 20, 100];

/** "2d6+1" is ["2d6", 1]. */
function splitModifier(notation) {
  const [, dice, modifier = 0] = notation.replace(/\s+(?=[+-])|([+-])\s+/g, "$1").trim().match(/^(.*?)([+-]\d+)?$/s);
  return [dice, Number(modifier)];
}

const written = (dice, modifier) => dice + (modifier > 0 ? "+" : "") + (modifier || "");

function withDie(notation, sides) {
  const [dice, modifier] = splitModifier(notation);
  const group = new RegExp(`(^|\\+)(\\d*)d${sides}(?=$|[+-])`, "i");
  const oneMore = (_, before, count) => `${before}${Number(count || 1) + 1}d${sides}`;
  return written(group.test(dice) ? dice.replace(group, oneMore) : `${dice && `${dice}+`}1d${sides}`, modifier);
}

function withModifier(notation, change) {
  const [dice, modifier] = splitModifier(notation);
  return written(dice, modifier + change);
}

export function looseDiceSheet(seat) {
  // These are tapped several times in a row and send nothing, so they are not held back as others are.
  const key = (classes, label, change, ...inside) => {
    const onclick = () => {
      const box = document.getElementById("notation");
      seat.type(0, (box.value = change(box.value)));
    };
    return h(`button.button${classes}`, { type: "button", "aria-label": label, onclick }, inside);
  };
  const adder = (sides) =>
    key(".tone-title", `Add a d${sides}`, (text) => withDie(text, sides), die({ sides, face: sides }), h("small", `d${sides}`));
  const stepper = (change, label) => key("", label, (text) => withModifier(text, change), signed(change));
  const props = { id: "notation", "aria-label": "The dice to roll", autocapitalize: "none", spellcheck: "false", ...sendsOnEnter(seat) };
  return {
    title: "Loose dice",
    caption: "Everyone sees them",
    body: [
      textBox(seat, { place: 0, placeholder: "Tap dice, or type 2d6+1" }, props),
      h("div.tray", SIDES.map(adder), key("", undefined, () => "", "Clear")),
    ],
    foot: h(
      "div.buttons.throw",
      stepper(-1, "Subtract 1"),
      stepper(1, "Add 1"),
      button(".button.primary.large", () => seat.submit(), { disabled: seat.draft.isEmpty }, "Roll"),
    ),
  };
}
