// The sheet that slides over the tabs: a dialog of the application layer, or a roll's result.

import { menuSheet } from "./choices.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { formSheet, questionSheet } from "./forms.js";
import { icon } from "./icons.js";
import { looseDiceSheet } from "./loose_dice.js";
import { cardSheet, copySheet, pageSheet } from "./reading_sheets.js";
import { diceSheet, resultSheet, rollSheet } from "./roll_sheets.js";
import { capital } from "./text.js";
import { chatSheet } from "./whispers.js";

/** Each gives its {title, caption, body, foot}, and `tall` if its height must not vary. */
const DIALOGS = {
  menu: menuSheet,
  page: pageSheet,
  card: cardSheet,
  roll: rollSheet,
  form: formSheet,
  question: questionSheet,
  chat: chatSheet,
  dice: diceSheet,
  tray: looseDiceSheet,
};

function onTop(seat) {
  const { dialog } = seat.parts;
  if (seat.copy) return { kind: "copy", ...copySheet(seat) };
  if (!dialog) return { kind: "outcome", ...resultSheet(seat) };
  const isTray = dialog.path[0] === "loose_dice" && dialog.kind !== "menu";
  const kind = dialog.dice ? "dice" : isTray ? "tray" : dialog.kind;
  return { ...dialog, kind, key: dialog.title, ...DIALOGS[kind](seat, dialog) };
}

function discardQuestion(seat) {
  return [
    h("p.verdict", { role: "alert" }, "Throw away what you have typed?"),
    h(
      "div.buttons",
      button(".button", () => seat.close(), { key: "yes" }, "Throw away"),
      button(".button.primary", () => seat.show({ discarding: false }), { key: "no" }, "Keep writing"),
    ),
  ];
}

export function sheet(seat) {
  const { kind, key, title, caption, body, foot, tall, nested } = onTop(seat);
  const goesBack = nested || (seat.result && kind !== "outcome");
  const refusal = seat.refusal && h("p.trouble", { role: "alert" }, icon("warning"), h("span", seat.refusal));
  const footer = seat.discarding ? discardQuestion(seat) : [refusal, foot].filter(Boolean);
  const focus = (element) => (element.querySelector("[data-first]") ?? element).focus({ preventScroll: true });
  return h(
    "div.cover",
    button(".backdrop", () => seat.close(), { key: `${kind} ${key}`, tabindex: -1, "aria-hidden": true }),
    h(
      "section.sheet",
      { key: `${kind} ${key}`, class: [`${kind}-sheet`, tall && "tall"], role: "dialog", "aria-labelledby": "sheet-title", tabindex: -1, mounted: focus },
      h(
        "div.sheet-head",
        h("div", h("h2", { id: "sheet-title" }, title), caption && h("p", capital(caption))),
        button(".round", () => seat.close(), { "aria-label": goesBack ? "Back" : "Close" }, icon(goesBack ? "back" : "close")),
      ),
      h("div.sheet-body", { tabindex: 0 }, body),
      footer.length > 0 && h("div.sheet-foot", footer),
    ),
  );
}
