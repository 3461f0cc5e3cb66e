// The sheets that are read: a page of the application layer, a revealed card, and text to copy.

import { choiceButton } from "./choices.js";
import { button, emptyNote, searchBox } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { block, handout } from "./text.js";

/** A long page opens as a list of its headings. A search opens what it finds. */
function folded(blocks, words) {
  const sections = [];
  for (const item of blocks) {
    if (item.heading || sections.length === 0) sections.push([]);
    sections[sections.length - 1].push(item);
  }
  const section = ([first, ...rest], place) => {
    if (!first.heading) return [first, ...rest].map(block);
    const props = { key: `${words} ${first.heading}`, open: Boolean(words) && place === 0 };
    return h("details.fold", props, h("summary", first.heading, icon("onward")), rest.map(block));
  };
  return sections.length ? sections.map(section) : emptyNote("search", "Nothing matches.");
}

export function pageSheet(seat, dialog) {
  const search = (words) => seat.parts.dialog?.id === dialog.id && seat.fill({ 0: words });
  const { searchable, blocks = [], path } = dialog;
  const { words = "" } = seat.parts.review ?? {};
  const plain = () => h("div", { class: { recap: "story", sheet: "whole-sheet" }[path[0]] }, blocks.map(block));
  return {
    tall: searchable,
    body: searchable ? [searchBox("Search", words, search), folded(blocks, words)] : plain(),
    foot: dialog.choices && h("div.buttons", dialog.choices.map((_, place) => choiceButton(seat, dialog, place, place ? "" : ".primary"))),
  };
}

export function cardSheet(seat, { cards }) {
  const unknown = h("p.italic", "Nothing more is known yet.");
  return { title: "A revealed card", body: cards.map((card) => h("article.handout", handout(card), !card.html && unknown)) };
}

/** Plain http has no clipboard API, so the text is there to be selected if this older way fails. */
export function copySheet(seat) {
  const { text, what } = seat.copy;
  const copy = () => {
    document.getElementById("to-copy").select();
    if (!document.execCommand("copy")) return;
    seat.say(`${what} is on the clipboard.`, "good");
    seat.close();
  };
  return {
    title: what,
    body: h("textarea", { id: "to-copy", readonly: true, rows: 8, initial: text, "aria-label": what }),
    foot: button(".button.primary.wide", copy, {}, "Copy"),
  };
}
