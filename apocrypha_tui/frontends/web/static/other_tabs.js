// The tabs for looking things up: the party, the log, revealed cards, and everything else.

import { button, emptyNote, linkRow, searchBox, segments } from "./controls.js";
import { h } from "./dom.js";
import { ally, callMark, clock, foe, meters, states } from "./figures.js";
import { LIST_LENGTH } from "./seat.js";
import { capital, cardKind, entry, phrase } from "./text.js";

const LONGEST_LIST = 2000;

function member([place, who]) {
  const line = (pieces) => h("li", pieces.map((piece) => phrase([piece])));
  return h(
    "li.panel.member",
    { key: place },
    h("h3", h("span.name", who.name), states(who.states), callMark(who)),
    meters(who.meters ?? []),
    who.lines && h("ul.lines", who.lines.map(line)),
  );
}

export function partyTab({ connection, parts: { allies, foes, clocks, header: story } }) {
  const party = connection.listed("party");
  const section = (title, items) => items.length > 0 && [h("h2.label", title), h("ul.panel.listing", items)];
  const questions = [["Act", story.act_question], ["Scene", story.scene_question]].filter(([, words]) => words);
  return [
    h("h2.label", "The party"),
    party.length ? h("ul.members", party.map(member)) : emptyNote("party", "Nobody has a character yet."),
    section("Allies", allies.map(ally)),
    section(foes.title, foes.rows.map(foe)),
    section("Clocks", clocks.map(clock)),
    section("The story", questions.map(([what, words]) => h("li.question", h("small", what), words))),
  ];
}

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

export function moreTab(seat) {
  const { actions } = seat.parts;
  const row = ({ name, label, help }) => linkRow(name, capital(label), help, () => seat.act(name));
  const group = (title) => [
    h("h2.label", title),
    h("div.panel.links", actions.filter((action) => action.group === title).map(row)),
  ];
  const choose = (theme) => {
    seat.theme.choose(theme);
    seat.draw();
  };
  return [
    [...new Set(actions.map((action) => action.group))].map(group),
    h("fieldset", h("legend.label", "Appearance"), segments("theme", ["auto", "dark", "light"], seat.theme.chosen, choose, capital)),
  ];
}
