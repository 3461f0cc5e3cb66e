// The phone page: the character at the top, one of five tabs, and perhaps a sheet over them.

import { button } from "./controls.js";
import { h, patch } from "./dom.js";
import { header } from "./header.js";
import { icon } from "./icons.js";
import { joinPage } from "./join.js";
import { cardsTab, logTab } from "./list_tabs.js";
import { moreTab } from "./more_tab.js";
import { partyTab } from "./party_tab.js";
import { playTab } from "./play_tab.js";
import { Seat } from "./seat.js";
import { sheet } from "./sheets.js";
import { drawSteadily } from "./steady.js";
import { capital, tone } from "./text.js";

const TABS = { play: playTab, party: partyTab, log: logTab, cards: cardsTab, more: moreTab };
const NOTICE_ICONS = { bad: "warning", good: "success", title: "cards" };
const root = document.getElementById("page");
const seat = new Seat(draw);
let opener = null;

function tabBar() {
  const tab = (name) => {
    const badge = seat.tab !== name && { play: seat.parts.called && "Roll", cards: seat.hasNewCard && "New" }[name];
    return button(
      ".tab",
      () => seat.show({ tab: name }),
      { "aria-current": seat.tab === name && "page" },
      icon(name),
      capital(name),
      badge && h("span.badge", badge),
    );
  };
  return h("nav.tab-bar", { inert: seat.isCovered }, Object.keys(TABS).map(tab));
}

function notice() {
  const { text, tone: colour } = seat.notice ?? {};
  const shown = text && h("p.notice", { key: text, class: tone(colour) }, NOTICE_ICONS[colour] && icon(NOTICE_ICONS[colour]), h("span", text));
  return h("div.notices", { role: "status", class: seat.tab === "play" && !seat.isCovered && "raised" }, shown);
}

function table() {
  const { status } = seat.connection;
  return h(
    "div.phone",
    { class: [status, seat.pending && "busy"] },
    header(seat),
    h(
      "main",
      h("div.tab-body", { key: seat.tab, class: `${seat.tab}-tab`, inert: seat.isCovered, tabindex: 0 }, TABS[seat.tab](seat)),
    ),
    tabBar(),
    seat.isCovered && sheet(seat),
    notice(),
  );
}

function draw() {
  const { header: story, me } = seat.parts;
  const wasCovered = Boolean(root.querySelector(".sheet"));
  if (!wasCovered) opener = document.activeElement;
  drawSteadily(() => patch(root, [story ? table() : joinPage(seat.connection, "Take your seat")]));
  if (wasCovered && !seat.isCovered) opener?.focus({ preventScroll: true });
  const title = story ? [me?.name, story.campaign].filter(Boolean).join(" · ") : "Your seat";
  if (document.title !== title) document.title = title;
  // The phone's own Back closes a sheet, and does not leave the table.
  if (seat.isCovered && !history.state) history.pushState("covered", "");
}

addEventListener("popstate", () => {
  if (location.hash) return;
  if (seat.isCovered) seat.close();
  else seat.show({ tab: "play" });
});
addEventListener("keydown", (event) => event.key === "Escape" && seat.isCovered && seat.close());
seat.connection.start();
