// What the browser keeps between visits. Where it will keep nothing, this lasts until a reload.

/**
 * @typedef {Record<`${"phone" | "tv"}.theme`, import("./theme.js").ThemeName>} Themes
 * @typedef {Record<`${"phone" | "tv"}.tokens`, Record<string, string>>} Tokens
 * @typedef {{unsaid: Record<string, import("../phone/saying.js").Unsaid>}} Sayings
 * @typedef {Tokens & Sayings & {bookmarks: Record<string, string>, drafts: Record<string, import("../phone/draft.js").Kept>}} Keyed
 * @typedef {Themes & Keyed} Stored
 */

const PREFIX = "apocrypha.";
const KEYS_KEPT = 16;
/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * @template {keyof Stored} Name
 * @param {Name} name
 * @returns {Stored[Name] | null}
 */
export function recall(name) {
  try {
    return JSON.parse(unstored.get(name) || localStorage.getItem(PREFIX + name) || "null");
  } catch {
    return null;
  }
}

/**
 * @param {keyof Stored} name
 * @param {unknown} value
 */
export function remember(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    unstored.delete(name);
  } catch {
    unstored.set(name, text);
  }
}

/**
 * Change one key of a stored object. Null forgets it. Only the latest keys are kept.
 * @param {keyof Keyed} name
 * @param {string} key
 * @param {unknown} value
 */
export function rememberUnder(name, key, value) {
  const others = Object.entries(recall(name) || {}).filter(([other]) => other !== key);
  const all = value === null ? others : [...others, [key, value]];
  remember(name, Object.fromEntries(all.slice(-KEYS_KEPT)));
}
