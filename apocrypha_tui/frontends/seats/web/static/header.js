// What is always in view on a phone: the character, their meters and wounds, and the pause.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { meters, states } from "./figures.js";
import { icon } from "./icons.js";
import { capital, phrase } from "./text.js";

/** The line under the name has the most urgent thing to say, so that nothing else has to move. */
function statusLine({ connection, parts }) {
  const urgent = (colour, picture, words) => h("span.urgent", { class: `tone-${colour}` }, icon(picture), words);
  if (connection.status === "offline") {
    const closed = connection.ending?.why === "closed";
    return urgent("bad", "warning", closed ? "The table is closed" : "Offline · retrying");
  }
  if (parts.paused) return urgent("miss", "pause", "The table is paused");
  if (parts.called) return urgent("title", "play", "Called to roll");
  return parts.me ? parts.header.campaign : capital(parts.status);
}

function whisperButton(seat) {
  const { unread } = seat.parts;
  const label = unread ? `Whispers, ${unread} new` : "Whispers";
  const badge = unread > 0 && h("span.badge", unread);
  const props = { "aria-label": label, disabled: Boolean(seat.parts.dialog) };
  return button(".round", () => seat.act("whisper"), props, icon("whisper"), badge);
}

function woundsLine({ states: held = [], wounds = [] }) {
  const items = [...states(held).map((state) => h("li", state)), ...wounds.map((wound) => h("li.wound", phrase(wound)))];
  const count = wounds.length > 1 && h("li.tone-dim", `${wounds.length} wounds`);
  const none = items.length === 0 && h("li.tone-dim", "No lasting wounds");
  return h("ul.wounds", { "aria-label": "Wounds", tabindex: 0 }, count, items, none);
}

export function header(seat) {
  const { me, pool, paused, header: story } = seat.parts;
  const shown = [...(me?.meters ?? []), ...(pool ? [pool] : [])];
  return h(
    "header.top",
    h(
      "div.top-row",
      h(
        "div.who",
        h("h1.name", me?.name ?? story.campaign),
        h("p.status", { role: "status" }, statusLine(seat)),
      ),
      seat.action("whisper") && whisperButton(seat),
      seat.action("pause") && button(".round", () => seat.act("pause"), { "aria-label": paused ? "End the pause" : "Pause the game, anonymously" }, icon("pause")),
    ),
    shown.length > 0 && meters(shown),
    me && woundsLine(me),
  );
}
