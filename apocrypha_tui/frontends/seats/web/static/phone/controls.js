// The buttons and boxes that several of the phone's views have.
// A button ignores a tap that comes before the person has had time to see it where it is.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

/** @import { Child, Props, View } from "../shared/dom.js" */

const MS_TO_NOTICE = 400;
export const MS_TO_SEE_A_RESULT = 1500;
const PIXELS_UNNOTICED = 6;
const MS_AFTER_TYPING = 200;
/** @type {WeakMap<Element, number>} */
const settling = new WeakMap();
/** @type {Map<string, number>} */
const typing = new Map();

/**
 * The button ignores taps for a moment. They reach nothing beneath it.
 * Within `data-slow` it waits longer, since a result opens under the finger that has just rolled.
 * @param {Element} element
 */
function settle(element) {
  element.toggleAttribute("data-settling", true);
  clearTimeout(settling.get(element));
  const wait = element.closest("[data-slow]") ? MS_TO_SEE_A_RESULT : MS_TO_NOTICE;
  settling.set(element, setTimeout(() => element.removeAttribute("data-settling"), wait));
}

function buttonTops() {
  const usable = [...document.querySelectorAll("button[data-steady]")].filter((each) => !each.closest("[inert]"));
  return new Map(usable.map((each) => [each, each.getBoundingClientRect().top]));
}

/**
 * Call `draw`, and then settle each button that it has brought into view or moved.
 * @param {() => void} draw
 */
export function drawSteadily(draw) {
  const before = buttonTops();
  draw();
  for (const [element, top] of buttonTops()) {
    if (Math.abs(top - (before.get(element) ?? Infinity)) > PIXELS_UNNOTICED) settle(element);
  }
}

/**
 * A button that does not answer a second tap at once, or a tap just after it has moved.
 * @param {`.${string}`} classes
 * @param {() => void} run
 * @param {Props} props
 * @param {Child[]} children
 */
export function button(classes, run, props, ...children) {
  /** @type {Props["onclick"]} */
  const onclick = (event) => {
    settle(event.currentTarget);
    run();
  };
  return h(`button${classes}`, { type: "button", "data-steady": true, onclick, ...props }, children);
}

/**
 * A button that is meant to be tapped several times in a row. It still waits after it has moved.
 * @param {`.${string}`} classes
 * @param {() => void} run
 * @param {Props} props
 * @param {Child[]} children
 */
export const repeatingButton = (classes, run, props, ...children) => button(classes, run, { ...props, onclick: run }, children);

/**
 * Run this once typing has paused. A later call with the same name takes its place.
 * @param {string} name
 * @param {() => void} run
 */
export function afterTyping(name, run) {
  clearTimeout(typing.get(name));
  typing.set(name, setTimeout(run, MS_AFTER_TYPING));
}

/**
 * @param {string} label
 * @param {string} initial
 * @param {(words: string) => void} search
 */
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

/**
 * One of a few options, side by side.
 * @template {string} Option
 * @param {string} name
 * @param {Option[]} options
 * @param {Option | undefined} chosen
 * @param {(option: Option) => void} choose
 * @param {(option: Option) => string} show
 */
export function segments(name, options, chosen, choose, show = String) {
  const labels = options.map((option) =>
    h(
      "label",
      { key: option },
      h("input", { type: "radio", name, checked: option === chosen, onchange: () => choose(option) }),
      h("span", show(option)),
    ),
  );
  return h("div.segments", labels);
}

/**
 * A row that leads somewhere.
 * @param {View} picture
 * @param {string} words
 * @param {string} small
 * @param {() => void} run
 */
export function linkRow(picture, words, small, run) {
  const text = h("span", h("b", words), h("small", small));
  return button(".link-row", run, { key: words }, h("i", picture), text, icon("onward"));
}

/**
 * @param {import("../shared/icons.js").IconName} picture
 * @param {string} words
 */
export function emptyNote(picture, words) {
  return h("div.empty", icon(picture), h("p", words));
}
