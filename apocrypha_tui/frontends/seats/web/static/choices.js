// A dialog's choices: as a menu, or as buttons at the foot of a sheet.

import { button, searchBox } from "./controls.js";
import { h } from "./dom.js";
import { capital, unbroken } from "./text.js";

const choose = (seat, dialog, choice) => () => seat.tap({ do: "choose", dialog: dialog.id, choice });

export function choiceButton(seat, dialog, place, classes = "") {
  const { label, why_not: whyNot } = dialog.choices[place];
  const props = { key: `${dialog.id} ${place}`, disabled: Boolean(whyNot) };
  return button(`.button${classes}`, choose(seat, dialog, place), props, capital(label));
}

export function menuSheet(seat, dialog) {
  const words = dialog.searchable && seat.filter?.id === dialog.id ? seat.filter.words : "";
  const fits = ({ label }) => label.toLowerCase().includes(words.trim().toLowerCase());
  const row = (choice, place) =>
    fits(choice) &&
    button(
      ".choice",
      choose(seat, dialog, place),
      { key: `${dialog.id} ${place}`, disabled: Boolean(choice.why_not) },
      h("b", choice.label),
      choice.price && h("span.price", choice.price),
      (choice.why_not ?? choice.preview) && h("small", unbroken([{ text: choice.why_not ?? choice.preview }])),
    );
  const search = (typed) => seat.show({ filter: { id: dialog.id, words: typed } });
  const rows = h("div.choices", (dialog.choices ?? []).map(row));
  return { tall: dialog.searchable, body: [dialog.searchable && searchBox("Search", words, search), rows] };
}
