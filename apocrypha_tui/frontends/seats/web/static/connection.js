// The line to the GM's app. It joins, keeps the page's parts up to date, and comes back by itself.

import { recall, remember, rememberUnder } from "./storage.js";

const MS_BETWEEN_PINGS = 10000;
const MS_TO_ANSWER = 6000;
const MS_BEFORE_RETRY = [100, 500, 1000, 2000, 3000];

export class Connection {
  /** `page` is "phone" or "tv". `changed` is given the update, if that is what has happened. */
  constructor(page, changed) {
    this.page = page;
    this.changed = changed;
    /** "outside" needs a code or a tap to go on. The others are "joining", "live" and "offline". */
    this.status = "outside";
    /** What the server said as it last hung up: {why, text}. */
    this.ending = null;
    this.parts = {};
    /** Changes when the server no longer knows what this page had open. */
    this.epoch = null;
    /** The campaign that last answered. One address can serve several in turn. */
    this.campaign = null;
    this.failures = 0;
  }

  /** A token for each campaign, and perhaps one that version 0.3 stored without its campaign. */
  get credentials() {
    return { tokens: recall(`${this.page}.tokens`) ?? {}, token: recall(`${this.page}.token`) };
  }

  get hasAnyToken() {
    const { tokens, token } = this.credentials;
    return Boolean(token) || Object.keys(tokens).length > 0;
  }

  get hasSeatHere() {
    return this.campaign in this.credentials.tokens;
  }

  /** It was turned away, but its own campaign may be served here again. */
  get awaitsItsCampaign() {
    return ["stranger", "removed"].includes(this.ending?.why) && !this.hasSeatHere && this.hasAnyToken;
  }

  /** The items of a list that is sent as a part for each, as [place, item], in order. */
  listed(name) {
    return Object.entries(this.parts)
      .filter(([key]) => key.startsWith(`${name}.`))
      .map(([key, item]) => [Number(key.slice(name.length + 1)), item])
      .sort(([a], [b]) => a - b);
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
  join(code) {
    Object.assign(this, { code, status: "joining", ending: null, parts: {}, failures: 0 });
    this.open();
    this.changed();
  }

  /** Returns whether it was sent. Nothing is queued: a tap must not act minutes later. */
  send(message) {
    if (this.status !== "live") return false;
    this.socket.send(JSON.stringify(message));
    if (message.ticket || message.type === "ping") this.expectAnswer();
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
    const join = { type: "join", page: this.page, code: this.code, ...this.credentials };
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
    this.deadline ??= setTimeout(() => this.lost(), MS_TO_ANSWER);
  }

  answered() {
    clearTimeout(this.deadline);
    this.deadline = null;
  }

  lost() {
    this.hangUp();
    if (this.status === "live") this.status = "offline";
    const wait = MS_BEFORE_RETRY[Math.min(this.failures++, MS_BEFORE_RETRY.length - 1)];
    this.retry = setTimeout(() => this.open(), wait);
    this.changed();
  }

  receive(message) {
    this.answered();
    if (message.type === "joined") this.joined(message);
    else if (message.type === "update") this.update(message);
    else if (message.type === "ended") this.ended(message);
  }

  joined({ campaign, token, epoch }) {
    rememberUnder(`${this.page}.tokens`, campaign, token);
    if (token === this.credentials.token) remember(`${this.page}.token`, null);
    Object.assign(this, { code: undefined, campaign, nextEpoch: epoch });
    this.expectAnswer();
  }

  /** The first on a socket holds every part. Until it comes, the page shows what it last had. */
  update(message) {
    const first = this.status !== "live";
    const parts = { ...(first ? {} : this.parts), ...message.parts };
    for (const name in parts) if (parts[name] === null) delete parts[name];
    Object.assign(this, { parts, status: "live", ending: null, epoch: this.nextEpoch });
    if (!first) this.failures = 0;
    this.changed({ ...message, first });
  }

  ended(ending) {
    // A page that only tried again goes on showing why it first had to leave.
    if (this.status === "outside" && this.awaitsItsCampaign && ending.campaign === this.campaign) return this.hangUp();
    this.ending = ending;
    if (ending.retry) return this.lost();
    this.hangUp();
    if (ending.why === "removed") rememberUnder(`${this.page}.tokens`, ending.campaign, null);
    Object.assign(this, { status: "outside", campaign: ending.campaign, parts: {} });
    this.changed();
  }
}
