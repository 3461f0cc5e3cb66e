// A dialog's choices: as a menu, or as buttons at the foot of a sheet.

import { h } from "../../shared/dom.js";
import { capital, unbroken } from "../../shared/text.js";
import { button, searchBox } from "../controls.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Seat } from "../seat.js" */
/** @typedef {Extract<Messages.Dialog, {choices: unknown}>} HasChoices */

const MOST_WITHOUT_SEARCH = 7;

/**
 * @param {Seat} seat
 * @param {HasChoices} dialog
 * @param {number} place
 * @param {`.${string}`} classes
 * @param {Child} inside By default, the choice's label.
 */
export function choiceButton(seat, dialog, place, classes = ".button", inside = capital(dialog.choices[place].label)) {
  const choose = () => seat.tap({ do: "choose", dialog: dialog.id, choice: place });
  return button(classes, choose, { key: `${dialog.id} ${place}`, disabled: Boolean(dialog.choices[place].why_not) }, inside);
}

/** @param {Messages.ChoiceRow} choice */
export function choiceWords({ label, price, preview, why_not: whyNot }) {
  const small = whyNot ?? preview;
  return [h("b", label), price && h("span.price", price), small && h("small", unbroken(small))];
}

/**
 * @param {Seat} seat
 * @param {Messages.MenuDialog} dialog
 * @returns {import("../sheet.js").Sheet}
 */
export function menuSheet(seat, dialog) {
  const { id, choices } = dialog;
  // What every choice would say is said once.
  const common = !dialog.caption && choices.length > 1 && choices.every(({ preview }) => preview === choices[0].preview) && choices[0].preview;
  const caption = common || dialog.caption;
  const searchable = dialog.searchable && choices.length > MOST_WITHOUT_SEARCH;
  const words = searchable && seat.filter.id === id ? seat.filter.words : "";
  const rows = choices.map((choice, place) => {
    const matches = choice.label.toLowerCase().includes(words.trim().toLowerCase());
    return matches && choiceButton(seat, dialog, place, ".choice", choiceWords(common ? { ...choice, preview: "" } : choice));
  });
  const search = searchable && searchBox("Search", words, (typed) => seat.show({ filter: { id, words: typed } }));
  return { caption, class: searchable && ".tall", body: [search, h("div.choices", rows)] };
}
