// The story on the TV: the conversation, and the picture that the GM shows.

import { h } from "../shared/dom.js";
import { captionOf, image } from "../shared/pictures.js";
import { isSpoken, talkLine } from "../shared/talk.js";

/** @import { Line } from "../shared/talk.js" */

const MOST_LINES = 4;
const LETTERS_ON_SCREEN = 480;
const LETTERS_OF_A_BREAK = 30;
const LETTERS_OF_A_ROLL = 60;
const LETTERS_OF_AN_EXCERPT = 120;
const MS_TO_LOOK = 20000;
const MS_PER_LETTER = 90;

/** @param {Messages.TvParts} parts */
export const awaitsRolls = ({ party }) => Object.values(party).some(({ called }) => called);

/**
 * The last of some earlier words, as one paragraph.
 * @param {string} words
 * @param {number} letters
 */
function ending(words, letters) {
  const line = words.replace(/\s+/g, " ");
  return line.length > letters ? `…${line.slice(-letters).replace(/^\S*\s/, "")}` : line;
}

/**
 * The newest words, and as many earlier lines as leave them room. None if a roll or a scene came last.
 * @param {Messages.TvParts} parts
 */
export function latestLines(parts) {
  /** @type {Line[]} */
  const lines = [];
  let room = awaitsRolls(parts) ? LETTERS_ON_SCREEN / 2 : LETTERS_ON_SCREEN;
  for (const [place, item] of Object.entries(parts.talk).reverse().slice(0, MOST_LINES)) {
    if (lines.length === 0 ? !isSpoken(item) : room < LETTERS_OF_AN_EXCERPT) break;
    lines.unshift([place, lines.length > 0 && isSpoken(item) ? { ...item, words: ending(item.words, room) } : item]);
    room -= isSpoken(item) ? item.words.length + LETTERS_OF_A_BREAK * item.words.split(/\n+/).length : LETTERS_OF_A_ROLL;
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
    /** @type {string[]} The picture, handout, words and roll, as they last were. */
    this.seen = [];
    /** Whichever of the last three is shown. */
    this.onTop = "";
    this.timer = 0;
  }

  /** @param {Messages.TvParts} parts */
  follow(parts) {
    const { picture, handout, result } = parts;
    const spoken = latestLines(parts).pop();
    const [before, onTop] = [this.seen, JSON.stringify(handout || spoken || result)];
    this.seen = [picture, handout, spoken, result].map((each) => JSON.stringify(each));
    const words = handout ? handout.html : spoken && isSpoken(spoken[1]) && spoken[1].words;
    // A new scene clears the words away, which is no reason to show the last roll again.
    const isNew = before.length > 0 && onTop !== "null" && !before.includes(onTop);
    if (isNew) this.showFor(MS_TO_LOOK + MS_PER_LETTER * (words || "").length);
    else if (before[0] !== this.seen[0] || onTop !== this.onTop) this.isFresh = false;
    this.onTop = onTop;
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
