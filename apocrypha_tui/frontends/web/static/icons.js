// Line drawings on a grid of 24. Each is decoration: the words beside it carry the meaning.

import { h } from "./dom.js";

const PATHS = {
  play: "M12 2.5 21 9l-3.4 11H6.4L3 9ZM12 8l4 3-1.5 4.7h-5L8 11Z",
  party: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7ZM2.5 20a6.5 6.5 0 0 1 13 0M16 4.3a3.5 3.5 0 0 1 0 6.4M18 14.5a6.5 6.5 0 0 1 3.5 5.5",
  log: "M9 6h11M9 12h11M9 18h7M4 6h.5M4 12h.5M4 18h.5",
  cards: "M9 3h10a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM4 7v13a1 1 0 0 0 1 1h10M12 8h4M12 12h4",
  more: "M4 4h6v6H4ZM14 4h6v6h-6ZM4 14h6v6H4ZM14 14h6v6h-6Z",
  pause: "M9 6v12M15 6v12",
  close: "M6 6l12 12M18 6 6 18",
  back: "M15 5l-7 7 7 7",
  onward: "M9 5l7 7-7 7",
  search: "M10.5 17a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13ZM15.5 15.5 20 20",
  whisper: "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-8l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2Z",
  success: "M5 12.5 10 17.5 19 7",
  failure: "M7 7l10 10M17 7 7 17",
  warning: "M12 4 21.5 20h-19ZM12 10v4.5M12 17.3v.2",
};

export function icon(name) {
  const props = { key: name, viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", props, h("path", { d: PATHS[name] }));
}
