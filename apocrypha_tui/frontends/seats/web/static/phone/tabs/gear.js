// The Gear tab: the added tracks, money and items of the character, the party, its groups and everyone else.

import { h } from "../../shared/dom.js";
import { figure, grouped, marks, reading, states } from "../../shared/figures.js";
import { icon } from "../../shared/icons.js";
import { markdown, tone } from "../../shared/text.js";
import { button, emptyNote, repeatingButton, searchBox } from "../controls.js";

/** @import { Seat } from "../seat.js" */
/** @typedef {Messages.Holder & Messages.Gear & {place: number, isOwn: boolean}} Holding */

const MOST_WITHOUT_SEARCH = 20;

/** @param {Messages.PhoneParts} parts */
export const hasGear = ({ holders }) => holders.length > 0;

/**
 * A player uses what is their own, the party's or a group's.
 * @param {Seat} seat
 * @param {Holding} holding
 */
const isInReach = (seat, { kind, isOwn }) => Boolean(seat.parts.me) && (isOwn || kind === "party" || kind === "group");

/**
 * @param {Seat} seat
 * @param {Holding} holding
 * @param {Messages.Meter} item
 */
function trackRow(seat, holding, item) {
  const { label, value, most, least = 0 } = item;
  const which = { holder: holding.place, whose: holding.name, name: label };
  const opens = isInReach(seat, holding);
  const inside = [h("span.thing-name", label, states(item.states)), figure(item), marks(item)];
  const props = { "aria-label": reading(item), disabled: !opens };
  /** @param {-1 | 1} by */
  const step = (by) => {
    const words = `${label}: one ${by > 0 ? "more" : "less"}`;
    const stepping = { "aria-label": words, disabled: by > 0 ? value >= (most ?? 0) : value <= least };
    return repeatingButton(".round", () => seat.tap({ do: "step", ...which, by }), stepping, icon(by > 0 ? "plus" : "minus"));
  };
  return h(
    "li.thing-row",
    { key: `track ${label}`, class: tone(item.tone) },
    button(".thing", () => seat.tap({ do: "track", ...which }), props, inside),
    holding.isOwn && most !== null ? [step(-1), step(1)] : opens && icon("onward"),
  );
}

/**
 * @param {Seat} seat
 * @param {Holding} holding
 * @param {Messages.GearRow} item
 */
function itemRow(seat, holding, item) {
  const { name, number, about, is_card: isCard } = item;
  const opens = isCard || isInReach(seat, holding);
  const inside = [
    h("span.thing-name", isCard && icon("cards"), name),
    number > 1 && h("span.meter-figure", "×", h("b", grouped(number))),
    about && h("small.thing-about", about),
  ];
  const open = () => seat.tap({ do: isCard ? "held_card" : "item", holder: holding.place, whose: holding.name, name });
  return h("li.thing-row", { key: `item ${name}` }, button(".thing", open, { disabled: !opens }, inside), opens && icon("onward"));
}

/**
 * @param {Seat} seat
 * @param {Holding} holding
 * @param {string} words Only what has these is listed.
 */
function section(seat, holding, words) {
  const { kind, name, isOwn, meters = [], items = [], notes } = holding;
  /** @param {string} text */
  const matches = (text) => text.toLowerCase().includes(words);
  const rows = [
    ...meters.filter(({ label }) => matches(label)).map((item) => trackRow(seat, holding, item)),
    ...items.filter((item) => matches(`${item.name} ${item.about ?? ""}`)).map((item) => itemRow(seat, holding, item)),
  ];
  if (words && rows.length === 0) return null;
  if (notes && !words) rows.push(h("li.thing-notes", markdown(notes)));
  const list = h("ul.panel.things", rows.length > 0 ? rows : h("li.thing-notes.tone-dim", "Nothing yet."));
  if (kind !== "character" || isOwn) return h("section.holding", { key: name }, h("h2.label", isOwn ? "Yours" : name), list);
  const title = h("summary", `${name} carries ${items.length} ${items.length > 1 ? "things" : "thing"}`, icon("onward"));
  return h("details.fold.holding", { key: `${name} ${words}`, open: Boolean(words) }, title, list);
}

/** @param {Seat} seat */
export function gearTab(seat) {
  const { holders, gear, own_holder: own } = seat.parts;
  const all = holders.map((holder, place) => {
    const isOwn = place === own;
    // The others' tracks are on the Party tab.
    const meters = isOwn ? seat.parts.me?.meters.filter((item) => item.added) : holder.meters;
    return { ...holder, ...gear[place], meters, place, isOwn };
  });
  const shown = [...all.filter((each) => each.isOwn), ...all.filter((each) => !each.isOwn && (each.items || each.kind !== "character"))];
  const count = shown.reduce((sum, { meters = [], items = [] }) => sum + meters.length + items.length, 0);
  const searches = count > MOST_WITHOUT_SEARCH;
  const words = searches ? seat.gearWords.trim().toLowerCase() : "";
  const sections = shown.map((each) => section(seat, each, words)).filter(Boolean);
  return [
    searches && searchBox("Search the gear", seat.gearWords, (typed) => seat.show({ gearWords: typed })),
    sections.length > 0 ? sections : emptyNote("gear", words ? "Nothing matches." : "The party holds nothing in common."),
    seat.parts.me && button(".button.wide", () => seat.tap({ do: "ask" }), {}, "Ask the GM for something"),
  ];
}
