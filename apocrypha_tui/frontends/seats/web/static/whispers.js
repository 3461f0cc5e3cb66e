// What a player and the GM have whispered, with a box for the next.

import { button, emptyNote } from "./controls.js";
import { h } from "./dom.js";
import { textBox } from "./forms.js";
import { clockTime } from "./text.js";

export function chatSheet(seat, dialog) {
  const said = seat.parts.review?.whispers ?? [];
  const toEnd = (element) => queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
  const bubble = ({ at, from_gm: fromGm, text }, place) =>
    h("li.bubble", { key: place, class: !fromGm && "own", mounted: toEnd }, h("small", `${fromGm ? "The GM" : "You"} · ${clockTime(at)}`), text);
  const props = { "aria-label": "Your whisper", rows: 2, placeholder: "Whisper to the GM" };
  return {
    tall: true,
    body: said.length ? h("ol.chat", said.map(bubble)) : emptyNote("whisper", "Nothing has been whispered yet."),
    foot: h("div.compose", textBox(seat, { ...dialog, place: 0, multiline: true }, props), button(".button.primary", () => seat.submit(), { disabled: seat.draft.isEmpty }, "Send")),
  };
}
