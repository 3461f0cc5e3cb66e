// A picture over the whole phone. Whatever was open stays beneath it, as it was.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { captionOf, image, isOffered } from "../shared/pictures.js";
import { button } from "./controls.js";
import { pauseButton } from "./header.js";
import { lastPlace, talkList } from "./tabs/talk.js";
import { makeZoomable } from "./zoom.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Seat } from "./seat.js" */

/**
 * @typedef {object} Viewing
 * @property {Messages.Picture} picture
 * @property {number} since What is said or rolled after this place in the log shows beneath it.
 * @property {boolean} [byGm] The GM opened it, and so can take it away.
 */

/**
 * What is open once the parts have changed. A pause clears the screen, since the picture may be its cause.
 * @param {Viewing | null} viewing
 * @param {Messages.PhoneParts | null} before
 * @param {Messages.PhoneParts | null} parts
 * @returns {Viewing | null}
 */
export function viewingAfter(viewing, before, parts) {
  if (!parts || !before || (parts.paused && !before.paused)) return null;
  const { picture } = parts;
  const isNew = picture && JSON.stringify(picture) !== JSON.stringify(before.picture);
  if (isNew && !parts.paused) return { picture, since: lastPlace(before), byGm: true };
  return viewing && isOffered(viewing.picture.id) && (picture || !viewing.byGm) ? viewing : null;
}

/**
 * @param {Seat} seat
 * @param {Messages.Picture} picture
 * @param {`.${string}`} kind
 * @param {Child} inside
 */
export function opensPicture(seat, picture, kind, inside) {
  const open = () => seat.show({ viewing: { picture, since: lastPlace(seat.parts) } });
  return button(kind, open, { key: picture.id, "aria-label": `Open the picture${picture.caption ? `: ${picture.caption}` : ""}` }, inside);
}

/**
 * @param {Seat} seat
 * @param {Viewing} viewing
 * @param {Child} notices
 */
export function viewer(seat, { picture, since }, notices) {
  /** @param {HTMLElement} frame */
  const mounted = (frame) => {
    makeZoomable(frame, picture);
    queueMicrotask(() => frame.focus({ preventScroll: true }));
  };
  const name = picture.caption ?? "A picture";
  const lines = Object.entries(seat.parts.talk).filter(([place]) => Number(place) > since);
  return h(
    "section.viewer",
    { key: picture.id, role: "dialog", "aria-label": name },
    h(
      "div.viewer-head",
      h("p", captionOf(picture), h("small.viewer-hint", "Pinch, or tap twice, to look closer.")),
      seat.action("pause") && pauseButton(seat),
      button(".round", () => seat.close(), { "aria-label": "Close the picture" }, icon("close")),
    ),
    h("div.viewer-frame", { tabindex: 0, mounted }, image(picture, null, name)),
    notices,
    lines.length > 0 && talkList(lines),
    seat.parts.called && button(".button.primary", () => seat.show({ viewing: null, tab: "play" }), {}, "The GM calls for a roll"),
  );
}
