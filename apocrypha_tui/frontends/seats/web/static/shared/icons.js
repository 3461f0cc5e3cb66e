// Line drawings on a grid of 24. Each is decoration: the words beside it carry the meaning.

import { h } from "./dom.js";

const PATHS = {
  play: "M12 2.5 21 9l-3.4 11H6.4L3 9ZM12 8l4 3-1.5 4.7h-5L8 11Z",
  party: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7ZM2.5 20a6.5 6.5 0 0 1 13 0M16 4.3a3.5 3.5 0 0 1 0 6.4M18 14.5a6.5 6.5 0 0 1 3.5 5.5",
  gear: "M9 3.5h6L13.5 7.5C18 9 20 13 20 16a4.5 4.5 0 0 1-4.5 4.5h-7A4.5 4.5 0 0 1 4 16c0-3 2-7 6.5-8.5ZM9.5 7.5h5",
  log: "M9 6h11M9 12h11M9 18h7M4 6h.5M4 12h.5M4 18h.5",
  cards: "M9 3h10a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM4 7v13a1 1 0 0 0 1 1h10M12 8h4M12 12h4",
  more: "M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h6v6h-6Z",
  pause: "M9 6v12M15 6v12",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  erase: "M9 5h12v14H9l-6.5-7ZM12 9.5l5 5M17 9.5l-5 5",
  close: "M6 6l12 12M18 6 6 18",
  back: "M15 5l-7 7 7 7",
  onward: "M9 5l7 7-7 7",
  search: "M10.5 17a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13ZM15.5 15.5 20 20",
  whisper: "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-8l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2Z",
  success: "M5 12.5 10 17.5 19 7",
  failure: "M7 7l10 10M17 7 7 17",
  amend: "M4.5 12a7.5 7.5 0 1 0 2.3-5.4L4.5 9M4.5 4.5V9H9",
  level_up: "M6 12l6-6 6 6M6 18l6-6 6 6",
  loose_dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3ZM8.3 15.5h.4M11.8 12h.4M15.3 8.5h.4",
  note: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19ZM14 6.5l3.5 3.5",
  sheet: "M6 3h8l5 5v13H6ZM14 3v5h5M9.5 13h6M9.5 17h6",
  edit_sheet: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  private_notes: "M5.5 11h13v9h-13ZM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11M12 14.5v2",
  new_character: "M12 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7ZM5 20a7 7 0 0 1 14 0",
  recap: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18ZM12 7v5l-3.5 2",
  reference: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5ZM12 6.5v13",
  other: "M12 3c.8 5.5 3.5 8.2 9 9-5.5.8-8.2 3.5-9 9-.8-5.5-3.5-8.2-9-9 5.5-.8 8.2-3.5 9-9Z",
  warning: "M12 4 21.5 20h-19ZM12 10v4.5M12 17.3v.2",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h("svg.icon", { key: name, viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}

/**
 * An action that only one game has gets the same picture as every other such.
 * @param {Messages.ActionName} name
 */
export const actionIcon = (name) => icon(name in PATHS ? /** @type {IconName} */ (name) : "other");

/** @param {Messages.Outcome} outcome */
export const outcomeIcon = ({ success }) => icon(success ? "success" : "failure");

/**
 * What has gone wrong, which a screen reader says at once.
 * @param {string} words
 */
export const trouble = (words) => h("p.trouble", { role: "alert" }, icon("warning"), h("span", words));
