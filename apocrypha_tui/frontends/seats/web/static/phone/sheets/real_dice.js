// Real dice: the faces that a player has thrown on the table.

import { die, faceWords, heap } from "../../shared/dice.js";
import { h } from "../../shared/dom.js";
import { upTo } from "../../shared/figures.js";
import { icon } from "../../shared/icons.js";
import { tone } from "../../shared/text.js";
import { button, segments } from "../controls.js";
import { textBox, toNextField } from "./forms.js";

/** @import { Seat } from "../seat.js" */

const MOST_KEYS = 20;

/** @param {Messages.DieKind} kind */
const facesOf = ({ sides, lowest }) => upTo(sides).map((place) => String(place + lowest));

/**
 * @param {Messages.DieKind} kind
 * @param {string} face
 */
const drawn = ({ sides, lowest, tone: toneName }, face) => ({
  sides: lowest < 0 ? 0 : sides,
  tone: toneName,
  face: /^-?\d{1,4}$/.test(face) ? Number(face) : undefined,
});

/**
 * A key for each face, or a box to type in if there are too many.
 * @param {Seat} seat
 * @param {Messages.DieKind} kind
 * @param {number} place
 */
function ownPad(seat, kind, place) {
  const name = kind.name ? `${kind.name} die` : `Die ${place + 1}`;
  const typing = { "aria-label": name, inputmode: "numeric", "data-first": true, enterkeyhint: "next", onkeydown: toNextField };
  const pad =
    kind.sides > MOST_KEYS
      ? textBox(seat, { place, placeholder: `${kind.lowest} to ${kind.lowest + kind.sides - 1}` }, typing)
      : segments(`die-${place}`, facesOf(kind), seat.draft.values[place], (face) => seat.type(place, face), (face) => faceWords(drawn(kind, face)));
  return h("fieldset.pad", { class: tone(kind.tone) }, h("legend.label", name), pad);
}

/**
 * Many dice share one pad, on which each key enters the next of them.
 * @param {Seat} seat
 * @param {Messages.DieKind[]} dice
 * @param {string[]} faces
 */
function sharedPad(seat, dice, faces) {
  const count = faces.filter(Boolean).length;
  const kind = dice[Math.min(count, dice.length - 1)];
  const keys = facesOf(kind).map((face) => {
    const props = { type: "button", onclick: () => seat.type(count, face), disabled: count === dice.length };
    return h("button.button", props, faceWords(drawn(kind, face)));
  });
  const erase = { type: "button", onclick: () => seat.type(count - 1, ""), disabled: count === 0, "aria-label": "Erase" };
  return h("div.face-keys", keys, h("button.button", erase, icon("erase")));
}

/**
 * @param {Seat} seat
 * @param {Messages.QuestionDialog} dialog
 * @returns {import("../sheet.js").Sheet}
 */
export function diceSheet(seat, { dice }) {
  const faces = dice.map((_, place) => (seat.draft.values[place] ?? "").trim());
  const shown = dice.map((kind, place) => die(drawn(kind, faces[place])));
  const shares = heap(dice) && dice.every(({ sides }) => sides <= MOST_KEYS);
  const send = () => seat.submit({ 0: faces.join(" ") });
  return {
    class: ".question-sheet",
    body: shares ? h("div.entered.all-dice", shown) : dice.map((kind, place) => ownPad(seat, kind, place)),
    foot: [
      shares && sharedPad(seat, dice, faces),
      h(
        "div.buttons",
        h("div.entered", heap(dice) ? `${faces.filter(Boolean).length} of ${dice.length}` : shown),
        button(".button.primary.large", send, { disabled: !faces.every(Boolean) }, "Use these"),
      ),
    ],
  };
}
