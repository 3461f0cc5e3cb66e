// The sheet that slides over the tabs: a dialog of the application layer, or a roll's result.

import { h } from "../shared/dom.js";
import { icon, trouble } from "../shared/icons.js";
import { capital } from "../shared/text.js";
import { button } from "./controls.js";
import { asksForFaces, asksForLooseDice } from "./draft.js";
import { amountSheet } from "./sheets/amount.js";
import { chatSheet, formSheet, questionSheet } from "./sheets/forms.js";
import { looseDiceSheet } from "./sheets/loose_dice.js";
import { menuSheet } from "./sheets/menu.js";
import { cardSheet, copySheet, pageSheet } from "./sheets/reading.js";
import { diceSheet } from "./sheets/real_dice.js";
import { resultSheet, rollSheet } from "./sheets/rolls.js";

/** @import { Child, Class } from "../shared/dom.js" */
/** @import { Seat } from "./seat.js" */

/**
 * @typedef {object} Sheet
 * @property {string} [title] By default, the dialog's.
 * @property {string} [caption]
 * @property {Child} body
 * @property {Child} [foot]
 * @property {boolean} [isFresh] It has only just been rolled.
 * @property {Class} [class] ".tall" keeps its height from varying.
 */

/**
 * @param {Seat} seat
 * @param {Messages.Dialog} dialog
 * @returns {Sheet}
 */
function dialogSheet(seat, dialog) {
  if (asksForLooseDice(dialog)) return looseDiceSheet(seat);
  switch (dialog.kind) {
    case "menu":
      return menuSheet(seat, dialog);
    case "page":
      return pageSheet(seat, dialog);
    case "card":
      return cardSheet(seat, dialog);
    case "roll":
      return rollSheet(seat, dialog);
    case "form":
      return formSheet(seat, dialog);
    case "question":
      if (dialog.most !== null) return amountSheet(seat, dialog, dialog.most);
      return asksForFaces(dialog) ? diceSheet(seat, dialog) : questionSheet(seat, dialog);
    case "chat":
      return chatSheet(seat);
  }
}

/**
 * @param {Seat} seat
 * @returns {Sheet & {key: string, goesBack: boolean}}
 */
function onTop(seat) {
  const { dialog, copy } = seat;
  const overResult = Boolean(seat.result);
  if (copy) return { key: "copy", goesBack: overResult, ...copySheet(seat, copy) };
  if (!dialog) return { key: "result", goesBack: false, ...resultSheet(seat) };
  const { kind, title, nested } = dialog;
  return { key: `${kind} ${title}`, goesBack: nested || overResult, title, ...dialogSheet(seat, dialog) };
}

/** @param {Seat} seat */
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

/** @param {HTMLElement} element */
function takeFocus(element) {
  const first = element.querySelector("[data-first]");
  (first instanceof HTMLElement ? first : element).focus({ preventScroll: true });
}

/** @param {Seat} seat */
export function sheet(seat) {
  const { key, goesBack, title, caption, body, foot, class: own, isFresh } = onTop(seat);
  const wayOut = goesBack ? "back" : "close";
  const footer = seat.discarding ? discardQuestion(seat) : [seat.refusal && trouble(seat.refusal), foot].filter(Boolean);
  return h(
    "div.cover",
    button(".backdrop", () => seat.close(), { key, tabindex: -1, "aria-hidden": true, "data-slow": isFresh }),
    h(
      "section.sheet",
      { key, class: own, role: "dialog", "aria-labelledby": "sheet-title", tabindex: -1, mounted: takeFocus },
      h(
        "div.sheet-head",
        h("div", h("h2", { id: "sheet-title" }, title), caption && h("p", capital(caption))),
        button(".round", () => seat.close(), { "aria-label": capital(wayOut) }, icon(wayOut)),
      ),
      h("div.sheet-body", { tabindex: 0 }, body),
      footer.length > 0 && h("div.sheet-foot", { "data-slow": isFresh }, footer),
    ),
  );
}
