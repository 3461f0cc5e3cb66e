// A roll's sheets: its terms and odds, the faces of real dice, and its result.

import { choiceButton } from "./choices.js";
import { button, segments } from "./controls.js";
import { die, looseResult, result, whoRolled } from "./dice.js";
import { h } from "./dom.js";
import { odds } from "./figures.js";
import { icon } from "./icons.js";
import { capital, phrase, span, tone } from "./text.js";

/** Its choices are the roll, real dice, and then whatever changes how the roll is set up. */
export function rollSheet(seat, dialog) {
  const [roll, , ...others] = dialog.choices;
  const settings = others.map((_, at) => choiceButton(seat, dialog, at + 2, ".slim"));
  const line = (pieces) => h("p.scope", phrase(pieces));
  return {
    body: [
      h("ul.setup", dialog.setup?.map((item) => h("li", phrase(item)))),
      dialog.stakes && h("p.stakes", h("span.label", "At stake"), dialog.stakes),
      dialog.about && h("p.scope", capital(dialog.about)),
      dialog.lines?.map(line),
      dialog.odds && odds(dialog.odds),
    ],
    foot: [
      roll.why_not && h("p.verdict", roll.why_not),
      settings.length > 1 && h("div.buttons", settings),
      h("div.buttons.rolling", settings.length === 1 && settings, choiceButton(seat, dialog, 1), choiceButton(seat, dialog, 0, ".primary.large")),
    ],
  };
}

export function diceSheet(seat, dialog) {
  const faces = dialog.dice.map((_, place) => seat.draft.values[place]);
  const pad = (item, place) => {
    const options = Array.from({ length: item.sides }, (_, face) => String(face + 1));
    const name = item.name ? `${item.name} die` : `Die ${place + 1}`;
    const pick = (face) => seat.type(place, face);
    return h("fieldset.pad", { class: tone(item.tone) }, h("legend.label", name), segments(`die-${place}`, options, faces[place], pick));
  };
  const shown = dialog.dice.map((item, place) => die({ ...item, name: undefined, face: faces[place] && Number(faces[place]) }));
  const send = () => seat.submit({ 0: faces.join(" ") });
  return {
    body: dialog.dice.map(pad),
    foot: h("div.buttons", h("div.entered", shown), button(".button.primary.large", send, { disabled: !faces.every(Boolean) }, "Use these")),
  };
}

function amendments(seat) {
  const pieces = seat.parts.amendments ?? [];
  const hint = pieces.find((piece) => piece.action && seat.action(piece.action));
  const rest = pieces.filter((piece) => !piece.action);
  if (!hint) return rest.length > 0 && h("p.verdict", rest.map(span));
  const offer = capital(hint.text.replace(/:$/, ""));
  const name = capital(seat.action(hint.action).label);
  const [title, small] = rest.length > 0 ? [offer, rest.map(span)] : [name, offer !== name && offer];
  const words = h("span", h("b", title), small && h("small", small));
  return button(".link-row.amend", () => seat.act(hint.action), {}, words, icon("onward"));
}

export function resultSheet(seat) {
  const roll = seat.parts[seat.result];
  const done = button(".button.wide", () => seat.close(), {}, "Done");
  if (seat.result === "thrown") {
    return { title: "Loose dice", body: h("div", { role: "status" }, looseResult(roll, seat.parts.rolled)), foot: done };
  }
  return {
    title: roll.name,
    caption: whoRolled({ ...roll, name: "" }),
    body: h("div", { role: "status" }, result(roll)),
    foot: [seat.result === "own_roll" && amendments(seat), done],
  };
}
