// The story on the TV: the conversation, and the picture that the GM shows.

import { h } from "../shared/dom.js";
import { captionOf, image } from "../shared/pictures.js";
import { isSpoken, talkLine } from "../shared/talk.js";

/** @import { Line } from "../shared/talk.js" */

const MOST_LINES = 4;
const LETTERS_ON_SCREEN = 420;
const LETTERS_OF_AN_EXCERPT = 120;
const MS_TO_LOOK = 20000;
const MS_PER_LETTER = 90;

/**
 * The newest words, and as many earlier lines as leave them room. None if a roll or a scene came last.
 * @param {Messages.TvParts} parts
 */
export function latestLines({ talk }) {
  /** @type {Line[]} */
  const lines = [];
  let room = LETTERS_ON_SCREEN;
  for (const [place, item] of Object.entries(talk).reverse().slice(0, MOST_LINES)) {
    if (lines.length === 0 ? !isSpoken(item) : room < LETTERS_OF_AN_EXCERPT) break;
    const letters = isSpoken(item) ? item.words.length : LETTERS_OF_AN_EXCERPT / 2;
    const isCut = lines.length > 0 && letters > room;
    lines.unshift([place, isCut && isSpoken(item) ? { ...item, words: `…${item.words.slice(-room).replace(/^\S*\s/, "")}` } : item]);
    room -= letters;
  }
  return lines;
}

/** @param {Line[]} lines */
export const conversation = (lines) => h("ol", lines.map((line, at) => talkLine(line, at < lines.length - 1 && ".earlier")));

/** Whether a roll, a card or some words are new enough to be shown beside the picture. */
export class News {
  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
    this.isFresh = false;
    this.picture = "";
    this.latest = "";
    this.timer = 0;
  }

  /** @param {Messages.TvParts} parts */
  follow(parts) {
    const [, spoken = null] = latestLines(parts).pop() || [];
    const latest = JSON.stringify([parts.handout, spoken, parts.result]);
    const picture = JSON.stringify(parts.picture);
    if (picture !== this.picture) this.isFresh = false;
    if (this.latest && latest !== this.latest) {
      const words = parts.handout ? parts.handout.html : spoken && isSpoken(spoken) && spoken.words;
      this.showFor(MS_TO_LOOK + MS_PER_LETTER * (words || "").length);
    }
    [this.picture, this.latest] = [picture, latest];
  }

  /** @param {number} milliseconds */
  showFor(milliseconds) {
    this.isFresh = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isFresh = false;
      this.draw();
    }, milliseconds);
  }
}

/** @param {Messages.Picture} picture */
export function figure(picture) {
  const caption = captionOf(picture);
  return h("figure.tv-figure", h("div", image(picture, null, picture.caption || "A picture")), caption.some(Boolean) && h("figcaption", caption));
}
