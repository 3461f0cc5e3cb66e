// The conversation: what the GM and the players say, among the rolls.

import { h } from "./dom.js";
import { portrait } from "./pictures.js";
import { phrase } from "./text.js";

/** @typedef {[string, Messages.Spoken | Messages.Entry]} Line With its place in the log. */

/**
 * @param {Messages.Spoken | Messages.Entry} item
 * @returns {item is Messages.Spoken}
 */
export const isSpoken = (item) => "words" in item;

/**
 * @param {Line} line
 * @param {import("./dom.js").Class} [kind]
 */
export function talkLine([key, item], kind) {
  if (!isSpoken(item)) return h("li.happened", { key, class: kind }, phrase(item.headline), item.text && h("span.italic", ` ${item.text}`));
  const { speaker, remark, in_party: inParty, words } = item;
  const name = speaker && h("b.speaker", speaker, remark && h("small", ` ${remark}`));
  const paragraphs = words.split(/\n\s*\n/).map((paragraph) => h("p.words", paragraph));
  return h("li.spoken", { key, class: [kind, !speaker && ".narrated", inParty && ".in-party"] }, portrait(item.portrait), h("div", name, paragraphs));
}
