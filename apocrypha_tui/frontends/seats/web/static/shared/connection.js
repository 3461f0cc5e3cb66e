// The line to the GM's app. It joins, keeps the page's parts up to date, and comes back by itself.

import { recall, rememberUnder } from "./storage.js";

/** @typedef {{phone: Messages.PhoneParts, tv: Messages.TvParts}} PartsOf */

const MS_BETWEEN_PINGS = 10000;
const MS_TO_ANSWER = 6000;
const MS_BEFORE_RETRY = [100, 500, 1000, 2000, 3000];

/** @template {keyof PartsOf} Page */
export class Connection {
  /**
   * @param {Page} page
   * @param {(update?: Messages.Update, isFirst?: boolean) => void} changed
   */
  constructor(page, changed) {
    this.page = page;
    this.changed = changed;
    /** @type {"outside" | "joining" | "live" | "offline"} "outside" needs a code or a tap to go on. */
    this.status = "outside";
    /** @type {Messages.Ended | null} What the server said as it last hung up. */
    this.ending = null;
    /** @type {PartsOf[Page] | null} */
    this.parts = null;
    /** Changes when the server no longer knows what this page had open. */
    this.epoch = "";
    this.nextEpoch = "";
    /** The campaign that last answered. One address can serve several in turn. */
    this.campaign = "";
    this.code = "";
    this.token = "";
    this.failures = 0;
    /** This page's address with the table's name in it, once numbers have failed. */
    this.byName = "";
    /** @type {WebSocket | null} */
    this.socket = null;
    this.retry = 0;
    this.deadline = 0;
  }

  /** A token for each campaign. */
  get tokens() {
    return recall(`${this.page}.tokens`) || {};
  }

  get hasAnyToken() {
    return Object.keys(this.tokens).length > 0;
  }

  get hasSeatHere() {
    return this.campaign in this.tokens;
  }

  /** It was turned away, but its own campaign may be served here again. */
  get awaitsItsCampaign() {
    const why = this.ending && this.ending.why;
    return (why === "stranger" || why === "removed") && !this.hasSeatHere && this.hasAnyToken;
  }

  start() {
    // A sleeping phone's socket dies without closing, so waking is the time to ask.
    const wake = () => document.hidden || this.check();
    for (const event of ["online", "offline", "pageshow"]) addEventListener(event, wake);
    document.addEventListener("visibilitychange", wake);
    setInterval(wake, MS_BETWEEN_PINGS);
    addEventListener("hashchange", () => this.followLink());
    if (this.followLink()) return;
    if (this.hasAnyToken) this.join();
    else this.changed();
  }

  followLink() {
    const code = location.hash.slice(1);
    if (!code) return false;
    // The code stays out of the history, and out of a screenshot of the address bar.
    history.replaceState(null, "", location.pathname);
    this.join(code);
    return true;
  }

  /** With no code, go back to the seat that this browser has. */
  join(code = "") {
    this.code = code;
    this.status = "joining";
    this.ending = this.parts = null;
    this.byName = "";
    this.failures = 0;
    this.open();
    this.changed();
  }

  /**
   * Returns whether it was sent. Nothing is queued: a tap must not act minutes later.
   * @param {Messages.FromPhone | Messages.Ping} message
   */
  send(message) {
    if (this.status !== "live" || !this.socket) return false;
    this.socket.send(JSON.stringify(message));
    if ("ticket" in message || "type" in message) this.expectAnswer();
    return true;
  }

  check() {
    if (this.status === "live") this.send({ type: "ping" });
    else if (!this.socket && (this.status !== "outside" || this.awaitsItsCampaign)) this.open();
  }

  open() {
    this.hangUp();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = (this.socket = new WebSocket(`${scheme}://${location.host}/socket`));
    /** @type {Messages.Join} */
    const join = { type: "join", page: this.page, code: this.code, tokens: this.tokens };
    socket.onopen = () => socket.send(JSON.stringify(join));
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.lost();
    this.expectAnswer();
  }

  hangUp() {
    clearTimeout(this.retry);
    this.answered();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  expectAnswer() {
    if (!this.deadline) this.deadline = setTimeout(() => this.lost(), MS_TO_ANSWER);
  }

  answered() {
    clearTimeout(this.deadline);
    this.deadline = 0;
  }

  lost() {
    this.hangUp();
    if (this.status === "live") this.status = "offline";
    const wait = MS_BEFORE_RETRY[Math.min(this.failures++, MS_BEFORE_RETRY.length - 1)];
    this.retry = setTimeout(() => this.open(), wait);
    if (this.status === "joining" && !this.ending && this.failures === 2) this.askForName();
    this.changed();
  }

  /** Safari may refuse a socket to an address in numbers. If a plain request gets through, the network is not to blame. */
  async askForName() {
    const url = await fetch("/by-name").then((response) => (response.ok ? response.text() : ""), () => "");
    this.byName = url && `${url}${location.pathname}${this.code && "#"}${this.code}`;
    this.changed();
  }

  /** @param {Messages.ToPage} message */
  receive(message) {
    this.answered();
    if (message.type === "joined") this.joined(message);
    else if (message.type === "update") this.update(message);
    else if (message.type === "ended") this.ended(message);
  }

  /** @param {Messages.Joined} message */
  joined({ campaign, token, epoch }) {
    rememberUnder(`${this.page}.tokens`, campaign, token);
    this.code = "";
    this.campaign = campaign;
    this.token = token;
    this.nextEpoch = epoch;
    this.expectAnswer();
  }

  /**
   * The first on a socket holds every part. Until it comes, the page shows what it last had.
   * @param {Messages.Update} message
   */
  update(message) {
    const isFirst = this.status !== "live";
    const parts = /** @type {PartsOf[Page]} */ ({ ...this.parts, ...message.parts });
    parts.log = withChanges(parts.log, message.log);
    parts.party = withChanges(parts.party, message.party);
    parts.talk = withChanges(parts.talk, message.talk);
    this.parts = parts;
    this.status = "live";
    this.ending = null;
    this.epoch = this.nextEpoch;
    if (!isFirst) this.failures = 0;
    this.changed(message, isFirst);
  }

  /** @param {Messages.Ended} ending */
  ended(ending) {
    // A page that only tried again goes on showing why it first had to leave.
    const triedAgain = this.status === "outside" && this.awaitsItsCampaign;
    if (triedAgain && ending.campaign === this.campaign) return this.hangUp();
    this.ending = ending;
    if (ending.retry) return this.lost();
    this.hangUp();
    if (ending.why === "removed") rememberUnder(`${this.page}.tokens`, ending.campaign, null);
    this.status = "outside";
    this.campaign = ending.campaign;
    this.parts = null;
    this.changed();
  }
}

/**
 * @template Item
 * @param {Record<string, Item>} items By their places. An object keeps such keys in their order.
 * @param {Record<string, Item | null>} changes Null takes an item out.
 */
function withChanges(items, changes = {}) {
  const changed = { ...items };
  for (const [place, item] of Object.entries(changes)) {
    if (item) changed[place] = item;
    else delete changed[place];
  }
  return changed;
}
