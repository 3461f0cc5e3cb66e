// The sheets that are filled in: a form, and a single question.

import { button, segments } from "./controls.js";
import { h } from "./dom.js";
import { capital, tone } from "./text.js";

const LONGEST_TEXT = 20000;
const MOST_SEGMENTS = 6;
const LETTERS_IN_SEGMENTS = 28;

export function textBox(seat, { place, value, placeholder, multiline }, props) {
  return h(multiline ? "textarea" : "input", {
    key: seat.draft.kept.key,
    initial: seat.draft.values[place] ?? value,
    placeholder,
    rows: multiline && 4,
    maxlength: Math.max(LONGEST_TEXT, value?.length ?? 0),
    autocomplete: "off",
    oninput: ({ target }) => seat.type(place, target.value),
    ...props,
  });
}

/** The keyboard's own button goes on to the next field. Only the form's button sends it. */
function toNextField(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const fields = [...event.target.closest(".sheet-body").querySelectorAll("input, textarea, select")];
  event.preventDefault();
  const next = fields[fields.indexOf(event.target) + 1];
  if (next) next.focus();
  else event.target.blur();
}

function field(seat, item) {
  const { place, options, question } = item;
  const id = `field-${place}`;
  const props = { key: place, class: item.under && "under" };
  const label = capital(item.label);
  const help = question && h("p.help", { id: `${id}-help` }, question);
  const named = { id, "aria-describedby": question && `${id}-help` };
  if (!options) {
    const keys = item.multiline ? { rows: seat.parts.dialog.fields.length > 1 ? 4 : 9 } : { enterkeyhint: "next", onkeydown: toNextField };
    return h("div.field", props, h("label", { for: id }, label), help, textBox(seat, item, { ...named, ...keys }));
  }
  const typed = seat.draft.values[place];
  const chosen = options.includes(typed) ? typed : item.value;
  const pick = (option) => seat.type(place, option);
  if (options.length <= MOST_SEGMENTS && options.join("").length <= LETTERS_IN_SEGMENTS) {
    return h("fieldset.field", props, h("legend", label), help, segments(id, options, chosen, pick));
  }
  const option = (words) => h("option", { key: words, value: words, selected: words === chosen }, words);
  const select = h("select", { ...named, onchange: ({ target }) => pick(target.value) }, options.map(option));
  return h("div.field", props, h("label", { for: id }, label), help, select);
}

const sendButton = (seat, words = "Send") => button(".button.primary.wide", () => seat.submit(), {}, words);

export function formSheet(seat, dialog) {
  const { text, tone: colour, caption } = seat.parts.review ?? {};
  return {
    caption,
    tall: dialog.fields.length > 2,
    body: dialog.fields.map((item) => field(seat, item)),
    foot: [
      text && !seat.refusal && h("p.verdict.review", { class: tone(colour), tabindex: 0 }, text),
      sendButton(seat, dialog.step ? "Next" : "Done"),
    ],
  };
}

export function sendsOnEnter(seat) {
  return { enterkeyhint: "send", onkeydown: (event) => event.key === "Enter" && !event.isComposing && seat.submit() };
}

export function questionSheet(seat, dialog) {
  const keys = dialog.multiline ? {} : sendsOnEnter(seat);
  const props = { "aria-labelledby": "sheet-title", "data-first": true, ...keys };
  return { body: textBox(seat, { ...dialog, place: 0 }, props), foot: sendButton(seat) };
}
