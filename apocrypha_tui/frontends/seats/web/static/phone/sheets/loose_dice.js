// Loose dice: a tray that writes their notation, which can also be typed.

import { die } from "../../shared/dice.js";
import { find, h } from "../../shared/dom.js";
import { signed } from "../../shared/text.js";
import { button } from "../controls.js";
import { sendsOnEnter, textBox } from "./forms.js";

const SIDES = [4, 6, 8, 10, 12, 20, 100];

/**
 * "2d6+1" has the dice "2d6" and the modifier 1.
 * @param {string} notation
 */
function split(notation) {
  const tidy = notation.replace(/\s+(?=[+-])|([+-])\s+/g, "$1").trim();
  const [dice, modifier = 0] = tidy.split(/([+-]\d+)$/);
  return { dice, modifier: Number(modifier) };
}

/** @param {{dice: string, modifier: number}} parts */
const written = ({ dice, modifier }) => dice + (modifier > 0 ? "+" : "") + (modifier || "");

/**
 * @param {string} notation
 * @param {number} sides
 */
function withDie(notation, sides) {
  const { dice, modifier } = split(notation);
  const group = new RegExp(`(^|\\+)(\\d*)d${sides}(?=$|[+-])`, "i");
  const oneMore = dice.replace(group, (_, before, count) => `${before}${Number(count || 1) + 1}d${sides}`);
  return written({ dice: group.test(dice) ? oneMore : `${dice && `${dice}+`}1d${sides}`, modifier });
}

/**
 * @param {string} notation
 * @param {number} change
 */
function withModifier(notation, change) {
  const { dice, modifier } = split(notation);
  return written({ dice, modifier: modifier + change });
}

/**
 * @param {import("../seat.js").Seat} seat
 * @returns {import("../sheet.js").Sheet}
 */
export function looseDiceSheet(seat) {
  /**
   * These are tapped several times in a row and send nothing, so they are not held back as others are.
   * @param {(notation: string) => string} change
   * @param {import("../../shared/dom.js").Props} props
   * @param {import("../../shared/dom.js").Child[]} inside
   */
  const key = (change, props, ...inside) => {
    const onclick = () => {
      const box = find("#notation", HTMLInputElement);
      seat.type(0, (box.value = change(box.value)));
    };
    return h("button.button", { type: "button", onclick, ...props }, inside);
  };
  const adders = SIDES.map((sides) => {
    const face = [die({ sides, face: sides }), h("small", `d${sides}`)];
    return key((text) => withDie(text, sides), { class: ".tone-title", "aria-label": `Add a d${sides}` }, face);
  });
  const props = { id: "notation", "aria-label": "The dice to roll", autocapitalize: "none", spellcheck: "false" };
  return {
    title: "Loose dice",
    caption: "Everyone sees them",
    body: [
      textBox(seat, { placeholder: "Tap dice, or type 2d6+1" }, { ...props, ...sendsOnEnter(seat) }),
      h("div.tray", adders, key(() => "", {}, "Clear")),
    ],
    foot: h(
      "div.buttons.throw",
      key((text) => withModifier(text, -1), { "aria-label": "Subtract 1" }, signed(-1)),
      key((text) => withModifier(text, 1), { "aria-label": "Add 1" }, signed(1)),
      button(".button.primary.large", () => seat.submit(), { disabled: seat.draft.isEmpty }, "Roll"),
    ),
  };
}
