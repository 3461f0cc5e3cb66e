// The application layer's phrases, blocks and log entries.

import { h } from "./dom.js";

export const tone = (name) => name && `tone-${name}`;
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
/** An outcome's label comes in capitals: "SUCCESS WITH HOPE" reads as "Success with Hope". */
export const titled = (words) =>
  capital(words.toLowerCase().replace(/ (?!(?:a|an|and|at|in|of|the|with) )./g, (start) => start.toUpperCase()));
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export function span(piece) {
  const styles = [tone(piece.tone), piece.bold && "bold", piece.italic && "italic"];
  return h("span", { class: styles }, piece.text);
}

/** Without its hints, which point at actions and become buttons where there is a place for one. */
export function phrase(pieces = []) {
  return pieces.filter((piece) => !piece.action).map(span);
}

/** A line breaks between the items of "Strong +2 · Swift +1" or "Kit → Dell", and not inside one. */
export function unbroken(pieces = []) {
  const items = [[]];
  for (const piece of pieces) {
    piece.text.split(/( [·→] )/).forEach((text, place) => {
      items[items.length - 1].push({ ...piece, text });
      if (place % 2) items.push([]);
    });
  }
  return items.length > 1 ? items.map((item) => h("span.item", phrase(item))) : phrase(pieces);
}

export function markdown(html) {
  // A table or a block of code may scroll sideways, so a keyboard must be able to reach it.
  return h("div.prose", { html: html.replace(/<(table|pre)>/g, '<$1 tabindex="0">') });
}

export const cardKind = ({ kind, closed }) => (closed ? `${kind} · closed` : kind);

/** What is known of a revealed card, under its kind and name. */
export function handout(card) {
  return [h("p.label", cardKind(card)), h("h2", card.name), card.html && markdown(card.html)];
}

export function block(item) {
  if (item.heading) {
    return h("h3.heading", item.heading, item.caption && h("small", " ", item.caption));
  }
  if (item.html) return markdown(item.html);
  if (!item.text && !item.term) return h("div.gap");
  const term = item.term && h("span.term", phrase(item.term));
  return h("p.paragraph", { class: item.indent && "indented", "--indent": item.indent ?? 0 }, term, h("span", unbroken(item.text)));
}

export function clockTime(at) {
  return new Date(at).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

export function entry(item, key) {
  const details = (item.details ?? []).flatMap((piece) => [{ text: " · " }, piece]).slice(1);
  return h(
    "li.entry",
    { key, class: item.private && "private" },
    h("time", clockTime(item.at)),
    h(
      "div",
      h("p", phrase(item.headline), item.corrected && h("span.tone-dim", " (corrected)")),
      item.text && h("p.said", item.text),
      details.length > 0 && h("p.details", unbroken(details)),
    ),
  );
}

export function whereInStory({ session, ended, scene, scene_question: question }) {
  const where = `Session ${session}`;
  if (ended) return `${where} has ended`;
  return scene && question ? `${where} · Scene ${scene}` : where;
}
