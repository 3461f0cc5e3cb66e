// What is always in view on a phone: the character, their meters and wounds, and the pause.

import { h } from "../shared/dom.js";
import { meters, states } from "../shared/figures.js";
import { icon } from "../shared/icons.js";
import { capital, phrase } from "../shared/text.js";
import { button } from "./controls.js";

/** @import { Seat } from "./seat.js" */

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
  return button(".round", () => seat.act("whisper"), props, icon("whisper"), badge);
}

/** @param {Seat} seat */
function pauseButton(seat) {
  const label = seat.parts.paused ? "End the pause" : "Pause the game, anonymously";
  return button(".round", () => seat.act("pause"), { "aria-label": label }, icon("pause"));
}

/** @param {Messages.OwnCharacter} me */
function woundsLine({ states: held, wounds }) {
  const items = [...states(held).map((state) => h("li", state)), ...wounds.map((wound) => h("li.wound", phrase(wound)))];
  const count = wounds.length > 1 && h("li.tone-dim", `${wounds.length} wounds`);
  const none = items.length === 0 && h("li.tone-dim", "No lasting wounds");
  return h("ul.wounds", { "aria-label": "Wounds", tabindex: 0 }, count, items, none);
}

/** @param {Seat} seat */
export function header(seat) {
  const { me, pools, header: story } = seat.parts;
  const shown = [...(me?.meters ?? []), ...pools];
  return h(
    "header.top",
    h(
      "div.top-row",
      h("div.who", h("h1.name", me?.name ?? story.campaign), h("p.status", { role: "status" }, statusLine(seat))),
      seat.action("whisper") && whisperButton(seat),
      seat.action("pause") && pauseButton(seat),
    ),
    shown.length > 0 && meters(shown),
    me && woundsLine(me),
  );
}
