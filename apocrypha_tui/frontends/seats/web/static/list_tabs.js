// The two tabs that are lists to search: the log, and the revealed cards.

import { button, emptyNote, linkRow, searchBox } from "./controls.js";
import { h } from "./dom.js";
import { LIST_LENGTH } from "./seat.js";
import { cardKind, entry } from "./text.js";

const LONGEST_LIST = 2000;

function moreButton(seat, list, words) {
  const { length } = seat.lists[list];
  const longer = () => seat.read(list, { length: Math.min(length + 2 * LIST_LENGTH, LONGEST_LIST) });
  return length < LONGEST_LIST && button(".button.wide", longer, {}, words);
}

function listSearch(seat, list, label) {
  return searchBox(label, seat.lists[list].words, (words) => seat.read(list, { words, length: LIST_LENGTH }));
}

export function logTab(seat) {
  const { found, searching, more_log: hasMore } = seat.parts;
  const items = found ? found.map((item, place) => [place, item]) : seat.connection.listed("log").reverse();
  const rows = items.map(([place, item], at) => [
    item.session && item.session !== items[at - 1]?.[1].session && h("li.label", { key: item.session }, `Session ${item.session}`),
    entry(item, place),
  ]);
  const nothing = found ? "Nothing matches." : "Nothing has happened yet this session.";
  return [
    listSearch(seat, "log", "Search the log"),
    seat.action("recap") && !found && linkRow("recap", "The story so far", "Read the recap", () => seat.act("recap")),
    rows.length > 0 && h("ol.entries", { key: Boolean(found) }, rows),
    searching ? emptyNote("search", "Reading the earlier sessions…") : rows.length === 0 && emptyNote("log", nothing),
    hasMore && moreButton(seat, "log", "Show earlier"),
  ];
}

export function cardsTab(seat) {
  const { cards = [], more_cards: hasMore } = seat.parts;
  const { words } = seat.lists.cards;
  const card = ({ name, kind, closed, opening }) =>
    button(
      ".panel.card",
      () => seat.tap({ do: "card", name, kind }),
      { key: `${kind} ${name}` },
      h("span.label", cardKind({ kind, closed })),
      h("b", name),
      opening && h("span.card-opening", opening),
    );
  const nothing = words ? "Nothing matches." : "People, places and clues show here once the GM reveals them.";
  return [
    listSearch(seat, "cards", "Search the cards"),
    cards.length ? h("div.cards", cards.map(card)) : emptyNote("cards", nothing),
    hasMore && moreButton(seat, "cards", "Show more"),
  ];
}
