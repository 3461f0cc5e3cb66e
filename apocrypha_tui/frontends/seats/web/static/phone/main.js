// The phone page: the character at the top, one of its tabs, and perhaps a sheet over them.

import { find, h, patch } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { joinPage } from "../shared/join.js";
import { capital, tone } from "../shared/text.js";
import { button, drawSteadily } from "./controls.js";
import { header } from "./header.js";
import { Seat } from "./seat.js";
import { sheet } from "./sheet.js";
import { gearTab, hasGear } from "./tabs/gear.js";
import { cardsTab, logTab } from "./tabs/lists.js";
import { moreTab } from "./tabs/more.js";
import { partyTab } from "./tabs/party.js";
import { playTab } from "./tabs/play.js";
import { drawFollowingTalk } from "./tabs/talk.js";
import { viewer } from "./viewer.js";

/** @import { TabName } from "./seat.js" */

const TABS = { play: playTab, gear: gearTab, party: partyTab, log: logTab, cards: cardsTab, more: moreTab };
/** @type {Partial<Record<Messages.Tone, import("../shared/icons.js").IconName>>} */
const NOTICE_ICONS = { bad: "warning", good: "success", title: "cards" };
const root = find("#page", HTMLElement);
const seat = new Seat(draw);
/** @type {Element | null} What had the focus before a sheet opened. */
let opener = null;
/** @type {Element | null} And what had it before a picture did. */
let beneathViewer = null;

/** @param {TabName} name */
function tabButton(name) {
  const isNew = (name === "cards" && seat.hasNewCard) || (name === "play" && seat.hasNewWords);
  const news = (name === "play" && seat.parts.called && "Roll") || (isNew && "New");
  return button(
    ".tab",
    () => seat.show({ tab: name }),
    { "aria-current": seat.tab === name && "page" },
    icon(name),
    capital(name),
    seat.tab !== name && news && h("span.badge", news),
  );
}

/** @param {Messages.Notice} shown */
function notice({ text, tone: toneName = "plain" }) {
  const picture = NOTICE_ICONS[toneName];
  return h("p.notice", { key: text, class: tone(toneName) }, picture && icon(picture), h("span", text));
}

/** It stays until it is put away, since its player may not be looking yet. */
function missed() {
  const { missed: news } = seat.parts;
  const putAway = () => seat.connection.send({ do: "catch_up", since: "" });
  const toCards = () => putAway() && seat.show({ tab: "cards" });
  const hasCards = news.some(({ remedy }) => remedy?.action === "handouts");
  return h(
    "section.missed",
    { role: "status" },
    h("h2.label", "While you were away"),
    news.map(({ text, tone: toneName }) => h("p", { class: toneName === "dim" && ".tone-dim" }, text)),
    h("div.buttons", hasCards && button(".button", toCards, {}, "See the cards"), button(".button.primary", putAway, {}, "Got it")),
  );
}

function table() {
  const { tab, isCovered } = seat;
  const body = TABS[tab](seat);
  const said = seat.notice && notice(seat.notice);
  const names = /** @type {TabName[]} */ (Object.keys(TABS)).filter((name) => name !== "gear" || hasGear(seat.parts));
  const notices = h("div.notices", { role: "status", class: tab === "play" && !isCovered && ".raised" }, said);
  const page = h(
    "div.phone",
    { inert: Boolean(seat.viewing), class: [seat.connection.status === "offline" && ".offline", seat.pending && ".busy"] },
    header(seat),
    h("main", h("div.tab-body", { key: tab, class: tab === "play" && ".play-tab", inert: isCovered, tabindex: 0 }, body)),
    h("nav.tab-bar", { inert: isCovered }, names.map(tabButton)),
    isCovered ? sheet(seat) : seat.parts.missed.length > 0 && missed(),
    !seat.viewing && notices,
  );
  return seat.viewing ? [page, viewer(seat, seat.viewing, notices)] : [page];
}

function draw() {
  const { parts } = seat.connection;
  const wasCovered = Boolean(root.querySelector(".sheet"));
  if (!wasCovered) opener = document.activeElement;
  const wasViewing = Boolean(root.querySelector(".viewer"));
  if (!wasViewing) beneathViewer = document.activeElement;
  drawSteadily(() => drawFollowingTalk(() => patch(root, parts ? table() : [joinPage(seat.connection, "Take your seat")])));
  if (wasViewing && !seat.viewing && beneathViewer instanceof HTMLElement) beneathViewer.focus({ preventScroll: true });
  if (wasCovered && !seat.isCovered && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  const title = parts ? [parts.me?.name, parts.header.campaign].filter(Boolean).join(" · ") : "Your seat";
  if (document.title !== title) document.title = title;
  // The phone's own Back closes a picture or a sheet, or returns to the Play tab, and does not leave the table.
  if ((seat.viewing || seat.isCovered || seat.tab !== "play") && !history.state) history.pushState("covered", "");
}

addEventListener("popstate", () => {
  if (location.hash) return;
  if (seat.viewing || seat.isCovered) seat.close();
  else seat.show({ tab: "play" });
});
addEventListener("keydown", (event) => event.key === "Escape" && (seat.viewing || seat.isCovered) && seat.close());
addEventListener("resize", () => drawFollowingTalk(() => {}));
seat.connection.start();
