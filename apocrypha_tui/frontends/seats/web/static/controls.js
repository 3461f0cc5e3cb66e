// The buttons and boxes that several of the phone's views have.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { settle } from "./steady.js";

const MS_AFTER_TYPING = 200;

/** A button that does not answer a second tap at once, or a tap just after it has moved. */
export function button(classes, run, props, ...children) {
  const onclick = (event) => {
    settle(event.currentTarget);
    run();
  };
  return h(`button${classes}`, { type: "button", "data-steady": true, onclick, ...props }, children);
}

const timers = {};

/** Run this once typing has paused. A later call with the same name takes its place. */
export function afterTyping(name, run) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(run, MS_AFTER_TYPING);
}

export function searchBox(label, initial, search) {
  const input = h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    initial,
    maxlength: 200,
    autocomplete: "off",
    enterkeyhint: "search",
    oninput: ({ target }) => afterTyping(label, () => search(target.value)),
    // It puts the on-screen keyboard away, which would cover what was found.
    onkeydown: (event) => event.key === "Enter" && event.target.blur(),
  });
  return h("div.search", { key: label }, icon("search"), input);
}

/** One of a few options, side by side. */
export function segments(name, options, chosen, choose, show = (option) => option) {
  const segment = (option) =>
    h(
      "label",
      { key: option },
      h("input", { type: "radio", name, checked: option === chosen, onchange: () => choose(option) }),
      h("span", show(option)),
    );
  return h("div.segments", options.map(segment));
}

/** A row that leads somewhere. */
export function linkRow(picture, words, small, run) {
  const text = h("span", h("b", words), h("small", small));
  return button(".link-row", run, { key: picture }, h("i", icon(picture)), text, icon("onward"));
}

export function emptyNote(picture, words) {
  return h("div.empty", icon(picture), h("p", words));
}
