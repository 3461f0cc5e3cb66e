// The sheets that are read: a page of the application layer, a revealed card, and text to copy.

import { find, h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { image } from "../../shared/pictures.js";
import { handout, markdown, phrase, unbroken } from "../../shared/text.js";
import { button, emptyNote, searchBox } from "../controls.js";
import { opensPicture } from "../viewer.js";
import { choiceButton } from "./menu.js";

/** @import { Seat } from "../seat.js" */
/** @import { Sheet } from "../sheet.js" */
/** @typedef {Messages.PageDialog["blocks"][number]} Block */

/**
 * @param {Seat} seat
 * @param {Messages.Picture} picture
 */
const framed = (seat, picture) => opensPicture(seat, picture, ".framed", image(picture));

/** @param {Block} item */
function block(item) {
  if ("title" in item) return h("h3.heading", item.title, item.caption && h("small", " ", item.caption));
  if ("html" in item) return markdown(item.html);
  const { text, term, indent = 0 } = item;
  if (!text && !term) return h("div.gap");
  const columns = [term && h("span.term", phrase(term)), h("span", unbroken(text ?? []))];
  return h("p.paragraph", { class: indent > 0 && ".indented", "--indent": indent }, columns);
}

/**
 * A long page opens as a list of its headings. A search opens what it finds.
 * @param {Block[]} blocks
 * @param {string} words
 */
function folded(blocks, words) {
  if (blocks.length === 0) return emptyNote("search", "Nothing matches.");
  /** @type {Block[][]} */
  const sections = [];
  for (const item of blocks) {
    if ("title" in item || sections.length === 0) sections.push([]);
    sections[sections.length - 1].push(item);
  }
  return sections.map(([first, ...rest], place) => {
    if (!("title" in first)) return [first, ...rest].map(block);
    const props = { key: `${words} ${first.title}`, open: Boolean(words) && place === 0 };
    return h("details.fold", props, h("summary", first.title, icon("onward")), rest.map(block));
  });
}

/**
 * @param {Seat} seat
 * @param {Messages.PageDialog} dialog
 * @returns {Sheet}
 */
export function pageSheet(seat, dialog) {
  const { searchable, blocks, choices, path } = dialog;
  const buttons = choices.map((_, place) => choiceButton(seat, dialog, place, place ? ".button" : ".button.primary"));
  const foot = buttons.length > 0 && h("div.buttons", buttons);
  if (!searchable) {
    const style = (path[0] === "recap" && ".story") || (path[0] === "sheet" && ".whole-sheet");
    const own = path[0] === "sheet" && path.length === 1 && seat.parts.portrait;
    return { body: h("div", { class: style }, own && framed(seat, own), blocks.map(block)), foot };
  }
  const { words = "" } = seat.parts.review;
  const search = searchBox("Search", words, (typed) => seat.dialog?.id === dialog.id && seat.fill({ 0: typed }));
  return { class: ".tall", body: [search, folded(blocks, words)], foot };
}

/**
 * @param {Seat} seat
 * @param {Messages.CardDialog} dialog
 * @returns {Sheet}
 */
export function cardSheet(seat, dialog) {
  const unknown = h("p.italic", "Nothing more is known yet.");
  const body = dialog.cards.map((card) => h("article.handout", handout(card, card.pictures?.map((each) => framed(seat, each))), !card.html && !card.pictures && unknown));
  const buttons = dialog.choices.map((_, place) => choiceButton(seat, dialog, place));
  return { title: "A revealed card", class: ".card-sheet", body, foot: buttons.length > 0 && h("div.buttons", buttons) };
}

/**
 * Plain http has no clipboard API, so the text is there to be selected if this older way fails.
 * @param {Seat} seat
 * @param {Messages.Copy} offered
 * @returns {Sheet}
 */
export function copySheet(seat, { text, what }) {
  const copy = () => {
    find("#to-copy", HTMLTextAreaElement).select();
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
