// The two tabs that are lists to search: the log, and the revealed cards.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { image } from "../../shared/pictures.js";
import { cardKind, entry } from "../../shared/text.js";
import { button, emptyNote, linkRow, searchBox } from "../controls.js";
import { LIST_LENGTH, PICTURES_AT_FIRST } from "../seat.js";
import { opensPicture } from "../viewer.js";

/** @import { ListName, Seat } from "../seat.js" */

const LONGEST_LIST = 2000;

/**
 * @param {Seat} seat
 * @param {ListName} list
 * @param {string} words
 */
function moreButton(seat, list, words) {
  const { length } = seat.lists[list];
  const longer = () => seat.read(list, { length: Math.min(length + 2 * LIST_LENGTH, LONGEST_LIST) });
  return length < LONGEST_LIST && button(".button.wide", longer, { key: list }, words);
}

/**
 * @param {Seat} seat
 * @param {ListName} list
 */
function listSearch(seat, list) {
  const { words } = seat.lists[list];
  return searchBox(`Search the ${list}`, words, (typed) => {
    seat.read(list, { words: typed, length: LIST_LENGTH });
    if (list === "cards") seat.read("pictures", { words: typed, length: PICTURES_AT_FIRST });
  });
}

/** @param {Seat} seat */
function sessionPicker(seat) {
  const { sessions } = seat.parts;
  const options = Array.from({ length: sessions }, (_, back) => {
    const value = back && sessions - back;
    return h("option", { key: value, value, selected: value === seat.lists.log.session }, value ? `Session ${value}` : "This session");
  });
  /** @type {import("../../shared/dom.js").Props["onchange"]} */
  const onchange = ({ target }) => seat.read("log", { session: Number(target.value), length: LIST_LENGTH });
  return sessions > 1 && h("select", { "aria-label": "Session", onchange }, options);
}

/**
 * @param {Seat} seat
 * @param {Messages.CardRow} card
 */
function cardButton(seat, card) {
  return button(
    ".panel.card",
    () => seat.tap({ do: "card", name: card.name, kind: card.kind }),
    { key: `${card.kind} ${card.name}`, class: card.picture && ".pictured" },
    card.picture && image(card.picture),
    h("span.label", cardKind(card)),
    h("b", card.name),
    card.opening && h("span.card-opening", card.opening),
  );
}

/** @param {Seat} seat */
export function logTab(seat) {
  const { log, found, found_cards: cards, searching, more_log: hasMore } = seat.parts;
  const items = found ? Object.entries(found) : Object.entries(log).reverse();
  const rows = items.map(([place, item], at) => {
    const { session } = item;
    const startsSession = session && session !== items[at - 1]?.[1].session;
    return [Boolean(startsSession) && h("li.label", { key: session }, `Session ${session}`), entry(item, place)];
  });
  const nothing = found ? "Nothing matches." : "Nothing has happened yet this session.";
  return [
    listSearch(seat, "log"),
    sessionPicker(seat),
    cards.length > 0 && h("div.cards", cards.map((card) => cardButton(seat, card))),
    seat.action("recap") && !found && linkRow(icon("recap"), "The story so far", "Read the recap", () => seat.act("recap")),
    rows.length > 0 && h("ol.entries", { key: Boolean(found) }, rows),
    searching ? emptyNote("search", "Reading the earlier sessions…") : rows.length + cards.length === 0 && emptyNote("log", nothing),
    hasMore && moreButton(seat, "log", "Show earlier"),
  ];
}

/** @param {Seat} seat */
function gallery(seat) {
  const { gallery: pictures, more_pictures: hasMore, cards } = seat.parts;
  const thumbnails = pictures.map((each) => opensPicture(seat, each, ".thumbnail", [image(each), h("span.name", each.caption)]));
  return [
    h("h2.label", "Pictures"),
    h("div.gallery", thumbnails),
    hasMore && moreButton(seat, "pictures", "Show more pictures"),
    cards.length > 0 && h("h2.label", "Cards"),
  ];
}

/** @param {Seat} seat */
export function cardsTab(seat) {
  const { cards, more_cards: hasMore } = seat.parts;
  const rows = cards.map((card) => cardButton(seat, card));
  const { words } = seat.lists.cards;
  const hasPictures = seat.parts.gallery.length > 0;
  const nothing = words ? "Nothing matches." : "People, places, clues and pictures show here once the GM reveals them.";
  return [
    listSearch(seat, "cards"),
    hasPictures && gallery(seat),
    rows.length > 0 ? h("div.cards", rows) : !hasPictures && emptyNote("cards", nothing),
    hasMore && moreButton(seat, "cards", "Show more"),
  ];
}
