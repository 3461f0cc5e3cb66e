// The conversation on the Play tab, and the box in which a player answers.

import { find, h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { isSpoken, talkLine } from "../../shared/talk.js";
import { button } from "../controls.js";

/** @import { Line } from "../../shared/talk.js" */
/** @import { Seat } from "../seat.js" */

const LETTERS_IN_A_ROW = 28;
const MOST_ROWS = 4;
const ROLLS_IN_A_RUN = 2;
const PIXELS_OF_MARGIN = 8;
const PIXELS_OF_A_LINE = 30;
/** @type {WeakMap<Element, {last: Element | null, size: string, top: number}>} Each list as this script left it. */
const left = new WeakMap();

/** @param {Messages.PhoneParts} parts */
export const lastPlace = ({ talk }) => Math.max(-1, ...Object.keys(talk).map(Number));

/** @param {Messages.PhoneParts} parts */
export const lastSpoken = ({ talk }) => Math.max(-1, ...Object.keys(talk).filter((place) => isSpoken(talk[place])).map(Number));

/** @param {Line[]} lines */
export function talkList(lines) {
  const props = { tabindex: 0, role: "log", "aria-label": "The conversation" };
  return h("div.talk", props, h("ol", lines.map((line) => talkLine(line))));
}

/**
 * Call `draw`, and then bring the newest line into view: its start, if it is too long to fit.
 * Someone who has scrolled to read something earlier keeps their place, until they speak.
 * @param {() => void} draw
 */
export function drawFollowingTalk(draw) {
  const lists = () => [...document.querySelectorAll(".talk")];
  const sizeOf = (/** @type {Element} */ list) => `${list.clientWidth} ${list.clientHeight}`;
  const beingRead = lists().filter((list) => {
    const [before, below] = [left.get(list), list.scrollHeight - list.scrollTop - list.clientHeight];
    // Turning the phone scrolls a list too.
    return before?.size === sizeOf(list) && before.top !== list.scrollTop && below > PIXELS_OF_A_LINE;
  });
  draw();
  for (const list of lists()) {
    const [before, last, size] = [left.get(list), list.querySelector("li:last-child"), sizeOf(list)];
    const stays = before && (beingRead.includes(list) || (before.last === last && before.size === size));
    if (!stays && last instanceof HTMLElement) list.scrollTop = last.offsetTop - PIXELS_OF_MARGIN;
    left.set(list, { last, size, top: stays ? before.top : list.scrollTop });
  }
}

/**
 * @param {Seat} seat
 * @param {string} name
 */
function sayBox(seat, name) {
  const { saying } = seat;
  const { text } = saying.unsaid;
  const say = () => {
    if (seat.pending || !text.trim()) return;
    for (const list of document.querySelectorAll(".talk")) left.delete(list);
    saying.keep({ text, sent: { text, ticket: seat.parts.ticket } });
    seat.tap({ do: "say", text });
  };
  const rows = text.split("\n").reduce((sum, line) => sum + Math.ceil((line.length || 1) / LETTERS_IN_A_ROW), 0);
  const box = h("textarea", {
    typed: text,
    rows: Math.min(rows, MOST_ROWS),
    placeholder: "Speak in character",
    "aria-label": `Speak as ${name}`,
    enterkeyhint: "send",
    oninput: ({ target }) => {
      saying.keep({ ...saying.unsaid, text: target.value });
      seat.draw();
    },
    onkeydown: (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      say();
    },
  });
  // The box keeps the focus, so the keyboard stays up and the button does not move from under the finger.
  const props = { disabled: !text.trim(), onmousedown: (/** @type {Event} */ event) => event.preventDefault() };
  return h("div.say", box, button(".button.primary", say, props, "Say"));
}

/**
 * It has no list until something has been said, and gives way to the rows during a call or a run of rolls.
 * @param {Seat} seat
 */
export function conversation(seat) {
  const { talk, me, called } = seat.parts;
  const lines = Object.entries(talk);
  const isLarge = !called && (seat.talkOpen || !me);
  const isSmall = called || lines.slice(-ROLLS_IN_A_RUN).every(([, item]) => !isSpoken(item));
  const toggle = button(
    ".talk-size",
    () => {
      seat.show({ talkOpen: !seat.talkOpen });
      find(".conversation", HTMLElement).scrollIntoView({ block: "nearest" });
    },
    { "aria-label": "More room for the conversation", "aria-pressed": String(seat.talkOpen) },
    icon("onward"),
  );
  return h(
    "section.conversation",
    { class: [lines.length > 0 && ".begun", isLarge ? ".enlarged" : isSmall && ".squeezed"] },
    lines.length > 0 && [talkList(lines), me && !called && toggle],
    me && seat.parts.may_speak && sayBox(seat, me.name),
  );
}
