// The application layer's phrases, blocks and log entries.

import { h } from "./dom.js";

/** @typedef {(Messages.Span | Messages.Hint)[]} Phrase */

/**
 * @param {Messages.Tone} toneName
 * @returns {import("./dom.js").Class}
 */
export const tone = (toneName = "plain") => toneName !== "plain" && `.tone-${toneName}`;

/** @param {string} words */
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/**
 * An outcome's label comes in capitals: "SUCCESS WITH HOPE" reads as "Success with Hope".
 * @param {Messages.Outcome} outcome
 */
export function outcomeWords({ label }) {
  const startOfWord = / (?!(?:a|an|and|at|in|of|the|with) )./g;
  return capital(label.toLowerCase().replace(startOfWord, (start) => start.toUpperCase()));
}

/** @param {Messages.Span} piece */
export function span(piece) {
  return h("span", { class: [tone(piece.tone), piece.bold && ".bold", piece.italic && ".italic"] }, piece.text);
}

/**
 * Hints point at actions, and become buttons where there is a place for one.
 * @param {Phrase} pieces
 */
const withoutHints = (pieces) => pieces.filter((piece) => "text" in piece);

/** @param {Phrase} pieces */
export const phrase = (pieces) => withoutHints(pieces).map(span);

/**
 * A line breaks between the items of "Strong +2 · Swift +1" or "Kit → Dell", and not inside one.
 * @param {Phrase | string} line
 */
export function unbroken(line) {
  /** @type {Messages.Span[]} */
  const pieces = typeof line === "string" ? [{ text: line }] : withoutHints(line);
  /** @type {import("./dom.js").Child[][]} */
  const items = [[]];
  for (const piece of pieces) {
    piece.text.split(/( [·→]) /).forEach((text, place) => {
      const item = items[items.length - 1];
      if (place % 2) {
        // The mark stays with the word before it, even in an item that is longer than a line.
        item.push(h("span.joint", span({ ...piece, text })), " ");
        items.push([]);
      } else if (text) item.push(span({ ...piece, text }));
    });
  }
  return items.length > 1 ? items.map((item) => h("span.item", item)) : phrase(pieces);
}

/** @param {string} html */
export function markdown(html) {
  // A table or a block of code may scroll sideways, so a keyboard must be able to reach it.
  return h("div.prose", { html: html.replace(/<(table|pre)>/g, '<$1 tabindex="0">') });
}

/** @param {Messages.Handout | Messages.CardRow} card */
export const cardKind = ({ kind, closed }) => (closed ? `${kind} · closed` : kind);

/**
 * What is known of a revealed card, under its kind and name.
 * @param {Messages.Handout} card
 * @param {import("./dom.js").Child} [pictures]
 */
export function handout(card, pictures) {
  return [h("p.label", cardKind(card)), h("h2", card.name), pictures, card.html && markdown(card.html)];
}

/** @param {string} at */
export function clockTime(at) {
  return new Date(at).toTimeString().slice(0, 5);
}

/**
 * @param {Messages.Entry} item
 * @param {string} key
 */
export function entry(item, key) {
  const details = (item.details || []).flatMap((piece) => [{ text: " · " }, piece]).slice(1);
  return h(
    "li.entry",
    { key, class: item.private && ".private" },
    h("time", clockTime(item.at)),
    h(
      "div",
      h("p", phrase(item.headline), item.corrected && h("span.tone-dim", " (corrected)")),
      item.text && h("p.said", item.text),
      details.length > 0 && h("p.details", unbroken(details)),
    ),
  );
}

/** @param {Messages.Header} header */
export function whereInStory({ session, ended, scene, scene_question: question }) {
  const where = `Session ${session}`;
  if (ended) return `${where} has ended`;
  return scene && question ? `${where} · Scene ${scene}` : where;
}
