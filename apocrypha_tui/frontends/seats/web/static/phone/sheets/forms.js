// The sheets that are typed in: a form, a single question, and whispers.

import { h } from "../../shared/dom.js";
import { capital, clockTime, tone } from "../../shared/text.js";
import { button, emptyNote, segments } from "../controls.js";

/** @import { Props } from "../../shared/dom.js" */
/** @import { Seat } from "../seat.js" */
/** @import { Sheet } from "../sheet.js" */

const LONGEST_TEXT = 20000;
const MOST_SEGMENTS = 6;
const LETTERS_IN_SEGMENTS = 28;

/**
 * @param {Seat} seat
 * @param {Partial<Messages.FormField>} item
 * @param {Props} props
 */
export function textBox(seat, { place = 0, value = "", placeholder, multiline, digits }, props) {
  return h(multiline ? "textarea" : "input", {
    key: seat.draft.kept?.key,
    initial: seat.draft.values[place] ?? value,
    placeholder,
    rows: multiline && 4,
    inputmode: digits && "numeric",
    maxlength: Math.max(LONGEST_TEXT, value.length),
    autocomplete: "off",
    oninput: ({ target }) => seat.type(place, target.value),
    ...props,
  });
}

/**
 * The keyboard's own button goes on to the next field, and does not send the form.
 * @param {KeyboardEvent & {target: HTMLElement}} event
 */
export function toNextField(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const fields = [...(event.target.closest(".sheet-body")?.querySelectorAll("input, textarea, select") ?? [])];
  event.preventDefault();
  const next = fields[fields.indexOf(event.target) + 1];
  if (next instanceof HTMLElement) next.focus();
  else event.target.blur();
}

/**
 * Where fields share out some values, the one that had this value gets the other in exchange.
 * @param {Seat} seat
 * @param {Messages.FormField} item
 * @param {string} option
 */
function choose(seat, item, option) {
  const sharing = item.pool && seat.dialog?.kind === "form" ? seat.dialog.fields.filter((each) => each.pool) : [];
  /** @param {Messages.FormField} each */
  const valueOf = (each) => seat.draft.values[each.place] ?? each.value ?? "";
  const holders = sharing.filter((each) => each.place !== item.place && valueOf(each) === option);
  const isSpare = holders.length < (item.pool ?? []).filter((value) => value === option).length;
  if (holders.length > 0 && !isSpare) seat.type(holders[holders.length - 1].place, valueOf(item));
  seat.type(item.place, option);
}

/**
 * @param {Seat} seat
 * @param {Messages.FormField} item
 * @param {boolean} isAlone
 */
function field(seat, item, isAlone) {
  const { place, options, question } = item;
  const id = `field-${place}`;
  /** @type {Props} */
  const props = { key: place, class: item.under && ".under" };
  const label = capital(item.label);
  const help = question && h("p.help", { id: `${id}-help` }, question);
  const named = { id, "aria-describedby": question && `${id}-help` };
  if (!options) {
    const inLine = isAlone ? { "data-first": true, ...sendsOnEnter(seat) } : { enterkeyhint: "next", onkeydown: toNextField };
    const keys = item.multiline ? { rows: isAlone ? 9 : 4 } : inLine;
    return h("div.field", props, h("label", { for: id }, label), help, textBox(seat, item, { ...named, ...keys }));
  }
  const typed = seat.draft.values[place];
  const chosen = options.includes(typed) ? typed : item.value;
  if (options.length <= MOST_SEGMENTS && options.join("").length <= LETTERS_IN_SEGMENTS) {
    const sideBySide = segments(id, options, chosen, (option) => choose(seat, item, option));
    return h("fieldset.field", props, h("legend", label), help, sideBySide);
  }
  const listed = options.map((words) => h("option", { key: words, value: words, selected: words === chosen }, words));
  const select = h("select", { ...named, onchange: ({ target }) => choose(seat, item, target.value) }, listed);
  return h("div.field", props, h("label", { for: id }, label), help, select);
}

/** @param {Seat} seat */
const sendButton = (seat, words = "Send") => button(".button.primary.wide", () => seat.submit(), {}, words);

/**
 * @param {Seat} seat
 * @param {Messages.FormDialog} dialog
 * @returns {Sheet}
 */
export function formSheet(seat, { id, fields, goes_on: goesOn, goes_back: goesBack }) {
  const back = goesBack && button(".button", () => seat.tap({ do: "back", dialog: id, values: seat.draft.values }), {}, "Back");
  const send = sendButton(seat, goesOn ? "Next" : "Done");
  const { verdict, caption } = seat.parts.review;
  return {
    caption,
    class: fields.length > 2 && ".tall",
    body: fields.map((item) => field(seat, item, fields.length === 1)),
    foot: [
      verdict?.text && !seat.refusal && h("p.verdict.review", { class: tone(verdict.tone), tabindex: 0 }, verdict.text),
      back ? h("div.buttons", back, send) : send,
    ],
  };
}

/**
 * @param {Seat} seat
 * @returns {Props}
 */
export function sendsOnEnter(seat) {
  return { enterkeyhint: "send", onkeydown: (event) => event.key === "Enter" && !event.isComposing && seat.submit() };
}

/**
 * @param {Seat} seat
 * @param {Messages.QuestionDialog} dialog
 * @returns {Sheet}
 */
export function questionSheet(seat, { value, multiline }) {
  const props = { "aria-labelledby": "sheet-title", "data-first": true, ...(multiline ? {} : sendsOnEnter(seat)) };
  return { class: ".question-sheet", body: textBox(seat, { value, multiline }, props), foot: sendButton(seat) };
}

/**
 * @param {Messages.Whisper} whisper
 * @param {number} place
 */
function bubble({ at, from_gm: fromGm, text }, place) {
  /** @type {Props["mounted"]} */
  const mounted = (element) => queueMicrotask(() => element.scrollIntoView({ block: "nearest" }));
  const sender = h("small", `${fromGm ? "The GM" : "You"} · ${clockTime(at)}`);
  return h("li.bubble", { key: place, class: !fromGm && ".own", mounted }, sender, text);
}

/**
 * @param {Seat} seat
 * @returns {Sheet}
 */
export function chatSheet(seat) {
  const { whispers } = seat.parts.review;
  const props = { "aria-label": "Your whisper", rows: 2 };
  const box = textBox(seat, { multiline: true, placeholder: "Whisper to the GM" }, props);
  return {
    caption: "Only you and the GM read these.",
    class: ".tall",
    body: whispers ? h("ol.chat", whispers.map(bubble)) : emptyNote("whisper", "Nothing has been whispered yet."),
    foot: h("div.compose", box, button(".button.primary", () => seat.submit(), { disabled: seat.draft.isEmpty }, "Send")),
  };
}
