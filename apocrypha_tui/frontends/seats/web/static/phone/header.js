// What is always in view on a phone: the character, their meters and wounds, and the pause.

import { h } from "../shared/dom.js";
import { cellsFor, meters, states, withStates } from "../shared/figures.js";
import { icon } from "../shared/icons.js";
import { portrait } from "../shared/pictures.js";
import { capital, phrase } from "../shared/text.js";
import { button } from "./controls.js";
import { hasGear } from "./tabs/gear.js";

/** @import { Seat } from "./seat.js" */

const MOST_CELLS = 8;

/**
 * The line under the name has the most urgent thing to say, so that nothing else has to move.
 * @param {Seat} seat
 */
function statusLine({ connection, parts }) {
  if (connection.status === "offline") {
    const closed = connection.ending?.why === "closed";
    return h("span.urgent.tone-bad", icon("warning"), closed ? "The table is closed" : "Offline · retrying");
  }
  if (parts.paused) return h("span.urgent.tone-miss", icon("pause"), "The table is paused");
  if (parts.called) return h("span.urgent.tone-title", icon("play"), "Called to roll");
  return parts.me ? parts.header.campaign : capital(parts.status);
}

/** @param {Seat} seat */
function whisperButton(seat) {
  const { unread } = seat.parts;
  const label = unread ? `Whispers, ${unread} new` : "Whispers";
  const badge = unread > 0 && h("span.badge", unread);
  const props = { "aria-label": label, disabled: Boolean(seat.dialog) };
  return button(".round.labelled", () => seat.act("whisper"), props, icon("whisper"), "Whisper", badge);
}

/** @param {Seat} seat */
export function pauseButton(seat) {
  const { paused } = seat.parts;
  const label = paused ? "Resume the game" : "Pause the game, anonymously";
  return button(".round.labelled", () => seat.act("pause"), { "aria-label": label }, icon(paused ? "onward" : "pause"), paused ? "Resume" : "Pause");
}

/** @param {Messages.OwnCharacter} me */
function woundsLine({ states: held, wounds, meters }) {
  const items = [...states(held).map((state) => h("li", state)), ...wounds.map((wound) => h("li.wound", phrase(wound)))];
  const count = wounds.length > 1 && h("li.tone-dim", `${wounds.length} wounds`);
  // A game from a file has only added tracks, and no wounds.
  if (items.length === 0 && meters.every(({ added }) => added)) return null;
  const none = items.length === 0 && h("li.tone-dim", "No lasting wounds");
  const label = !held?.length ? "Wounds" : wounds.length > 0 ? "States and wounds" : "States";
  return h("ul.wounds", { "aria-label": label, tabindex: 0 }, count, items, none);
}

/**
 * As many as fit in two rows, the game's own first. A tap leads to the rest.
 * @param {Seat} seat
 */
function topMeters(seat) {
  const { me, pools, party_meters: shared } = seat.parts;
  const all = [...(me?.meters ?? []), ...[...pools, ...shared.map((item) => ({ ...item, note: "party" }))].map(withStates)];
  const shown = [...all.filter((item) => !item.added), ...all.filter((item) => item.added)];
  const cells = () => cellsFor(shown) + (shown.length < all.length ? 1 : 0);
  while (cells() > MOST_CELLS && shown[shown.length - 1].added) shown.pop();
  const toGear = () => hasGear(seat.parts) && !seat.isCovered && seat.show({ tab: "gear" });
  const rest = shown.length < all.length && h("small.more-meters", `and ${all.length - shown.length} more`);
  return all.length > 0 && h("div.top-meters", { onclick: toGear }, meters(shown, rest));
}

/** @param {Seat} seat */
export function header(seat) {
  const { me, header: story } = seat.parts;
  return h(
    "header.top",
    h(
      "div.top-row",
      portrait(seat.parts.portrait),
      h("div.who", h("h1.name", me?.name ?? story.campaign), h("p.status", { role: "status" }, statusLine(seat))),
      seat.action("whisper") && whisperButton(seat),
      seat.action("pause") && pauseButton(seat),
    ),
    topMeters(seat),
    me && woundsLine(me),
  );
}
