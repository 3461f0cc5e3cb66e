// A roll's sheets: its terms and odds, the faces of real dice, and its result.

import { die, heap, looseResult, result, whoRolled } from "../../shared/dice.js";
import { h } from "../../shared/dom.js";
import { odds, upTo } from "../../shared/figures.js";
import { icon } from "../../shared/icons.js";
import { capital, phrase, tone } from "../../shared/text.js";
import { button, segments } from "../controls.js";
import { choiceButton } from "./menu.js";

/** @import { Seat } from "../seat.js" */
/** @import { Sheet } from "../sheet.js" */

/**
 * @param {Seat} seat
 * @param {Messages.RollDialog} dialog Its choices are the roll, real dice, and whatever changes its terms.
 * @returns {Sheet}
 */
export function rollSheet(seat, dialog) {
  const [roll, , ...others] = dialog.choices;
  const settings = others.map((_, at) => choiceButton(seat, dialog, at + 2, ".button.slim"));
  const rolling = [choiceButton(seat, dialog, 1), choiceButton(seat, dialog, 0, ".button.primary.large")];
  return {
    body: [
      h("ul.setup", dialog.setup.map((item) => h("li", phrase(item)))),
      dialog.stakes && h("p.stakes", h("span.label", "At stake"), dialog.stakes),
      dialog.lines.map((line) => h("p.scope", phrase(line))),
      dialog.odds && odds(dialog.odds),
    ],
    foot: [
      roll.why_not && h("p.verdict", roll.why_not),
      settings.length > 1 && h("div.buttons", settings),
      h("div.buttons.rolling", settings.length === 1 && settings, rolling),
    ],
  };
}

/**
 * @param {Seat} seat
 * @param {Messages.QuestionDialog} dialog
 * @returns {Sheet}
 */
export function diceSheet(seat, { dice }) {
  const faces = dice.map((_, place) => seat.draft.values[place]);
  const pads = dice.map((item, place) => {
    const options = upTo(item.sides).map((face) => String(face + item.lowest));
    const name = item.name ? `${item.name} die` : `Die ${place + 1}`;
    const pad = segments(`die-${place}`, options, faces[place], (face) => seat.type(place, face));
    return h("fieldset.pad", { class: tone(item.tone) }, h("legend.label", name), pad);
  });
  const shown = dice.map((item, place) => die({ ...item, name: "", face: faces[place] ? Number(faces[place]) : undefined }));
  const send = () => seat.submit({ 0: faces.join(" ") });
  return {
    class: ".question-sheet",
    body: pads,
    foot: h(
      "div.buttons",
      h("div.entered", heap(dice) ? `${faces.filter(Boolean).length} of ${dice.length}` : shown),
      button(".button.primary.large", send, { disabled: !faces.every(Boolean) }, "Use these"),
    ),
  };
}

/** @param {Seat} seat */
function amendments(seat) {
  const pieces = seat.parts.amendments;
  const hint = pieces.filter((piece) => "label" in piece).find((piece) => seat.action(piece.action));
  const action = seat.action(hint?.action);
  const rest = phrase(pieces);
  if (!hint || !action) return rest.length > 0 && h("p.verdict", rest);
  const offer = capital(hint.label.replace(/:$/, ""));
  const name = capital(action.label);
  const [title, small] = rest.length > 0 ? [offer, rest] : [name, offer !== name && offer];
  const words = h("span", h("b", title), small && h("small", small));
  return button(".link-row.amend", () => seat.act(action.name), {}, words, icon("onward"));
}

/**
 * @param {Seat} seat
 * @returns {Sheet}
 */
export function resultSheet(seat) {
  const { thrown, rolled } = seat.parts;
  const shown = seat.result && seat.result !== "thrown" && seat.parts[seat.result];
  return {
    title: shown ? shown.roll.name : "Loose dice",
    caption: shown ? whoRolled({ ...shown.roll, name: "" }) : "",
    class: ".outcome-sheet",
    body: h("div", { role: "status" }, shown ? result(shown) : thrown && looseResult(thrown, rolled)),
    foot: [seat.result === "own_result" && amendments(seat), button(".button.wide", () => seat.close(), {}, "Done")],
  };
}
