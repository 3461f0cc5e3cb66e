// The campaign's pictures. Each is fetched with the seat's token in a header, so that no address gives it away.
// It is held only in memory, and only while the page's parts name it.

import { h } from "./dom.js";

const MS_BEFORE_RETRY = 5000;
/** @type {Map<string, {url: string, failed: boolean}>} By id. One with no `url` has not arrived. */
const held = new Map();
/** @type {WeakMap<Element, string>} */
const idOf = new WeakMap();
let token = "";
let sent = "";
let redraw = () => {};

const inView = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    if (isIntersecting) load(idOf.get(target) || "");
  }
});

/**
 * Whether the table still lets this page have that picture.
 * @param {string} id
 */
export const isOffered = (id) => sent.includes(`"id":"${id}"`);

/**
 * Call it after each change to the connection. It lets go of every picture that has been withdrawn.
 * @param {import("./connection.js").Connection<"phone" | "tv">} connection
 * @param {() => void} draw
 */
export function followPictures(connection, draw) {
  [token, sent, redraw] = [connection.token, JSON.stringify(connection.parts), draw];
  for (const [id, { url }] of held) {
    if (isOffered(id)) continue;
    URL.revokeObjectURL(url);
    held.delete(id);
  }
}

/** @param {string} id */
function load(id) {
  if (held.has(id) || !isOffered(id)) return;
  const own = { url: "", failed: false };
  held.set(id, own);
  const attempt = async () => {
    if (held.get(id) !== own) return;
    const blob = await fetch(`/pictures/${id}`, { headers: { Authorization: `Bearer ${token}` } })
      .then((response) => (response.ok ? response.blob() : null))
      .catch(() => null);
    if (held.get(id) !== own) return;
    own.failed = !blob;
    if (blob) own.url = URL.createObjectURL(blob);
    else setTimeout(attempt, MS_BEFORE_RETRY);
    redraw();
  };
  attempt();
}

/**
 * It is fetched when it comes into view. Until then a blank of its shape holds its place.
 * @param {Messages.Picture} picture
 * @param {import("./dom.js").Class} [kind]
 * @param {string} [alt] Empty where the words beside it say what it is.
 */
export function image({ id, width, height }, kind, alt = "") {
  const { url = "" } = held.get(id) || {};
  const blank = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"/>`;
  /** @param {HTMLElement} element */
  const mounted = (element) => {
    idOf.set(element, id);
    inView.observe(element);
  };
  return h("img.picture", { key: id, class: [kind, !url && ".awaited"], src: url || blank, alt, draggable: "false", mounted });
}

/** @param {Messages.Picture | null | undefined} picture */
export const portrait = (picture) => picture && image(picture, ".portrait");

/**
 * What is said under a picture that is shown large.
 * @param {Messages.Picture} picture
 */
export function captionOf({ id, caption }) {
  const { failed = false } = held.get(id) || {};
  return [caption, failed && h("small.not-loaded", "The picture has not arrived. This page keeps trying.")];
}
