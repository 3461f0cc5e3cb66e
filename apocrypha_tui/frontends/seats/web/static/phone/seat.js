// The phone's state: what the server has sent, what is open, and the tap that awaits its answer.

import { Connection } from "../shared/connection.js";
import { followPictures } from "../shared/pictures.js";
import { recall, rememberUnder } from "../shared/storage.js";
import { Theme } from "../shared/theme.js";
import { afterTyping } from "./controls.js";
import { Draft } from "./draft.js";
import { Saying } from "./saying.js";
import { lastSpoken } from "./tabs/talk.js";
import { viewingAfter } from "./viewer.js";

/**
 * @typedef {"play" | "gear" | "party" | "log" | "cards" | "more"} TabName
 * @typedef {Messages.ReadList["do"]} ListName
 * @typedef {Required<Omit<Messages.ReadList, "do">>} ListQuery
 * @typedef {{ticket: string, epoch: string}} SentTap
 * @typedef {"tab" | "result" | "copy" | "notice" | "stageOpen" | "refusal" | "discarding" | "filter" | "gearWords" | "viewing" | "talkOpen"} Shown
 */
/**
 * @template T
 * @typedef {T extends Messages.AnyTap ? Omit<T, "ticket" | "seen"> : never} WithoutTicket
 */

const MS_TO_READ = 3000;
const MS_PER_LETTER = 45;
export const LIST_LENGTH = 20;
export const PICTURES_AT_FIRST = 6;

/** @param {number} length */
const firstOf = (length) => ({ words: "", length, session: 0 });

export class Seat {
  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
    this.connection = new Connection("phone", (update, isFirst) => this.heard(update, isFirst));
    this.theme = new Theme("phone", "auto");
    this.draft = new Draft();
    this.saying = new Saying();
    /** @type {import("./viewer.js").Viewing | null} The picture that is open over everything else. */
    this.viewing = null;
    /** @type {Messages.PhoneParts | null} The parts as they were before the last update. */
    this.earlier = null;
    /** The conversation takes most of the Play tab. */
    this.talkOpen = false;
    /** Something has been said since the Play tab was last open. */
    this.hasNewWords = false;
    /** @type {TabName} */
    this.tab = "play";
    /** @type {"own_result" | "result" | "thrown" | null} The part whose dice are open in a sheet. */
    this.result = null;
    /** @type {Messages.Copy | null} Text that the app has offered for the clipboard. */
    this.copy = null;
    /** @type {Messages.Notice | null} */
    this.notice = null;
    this.noticeTimer = 0;
    /** A card has been revealed since the Cards tab was last open. */
    this.hasNewCard = false;
    /** The Play tab's top card shows all of its words. */
    this.stageOpen = false;
    /** Why the open dialog was refused. */
    this.refusal = "";
    /** The person is being asked whether to throw their draft away. */
    this.discarding = false;
    /** What has been typed to narrow a menu. */
    this.filter = { id: 0, words: "" };
    /** What has been typed to narrow the Gear tab. */
    this.gearWords = "";
    /** @type {Record<ListName, ListQuery>} */
    this.lists = { log: firstOf(LIST_LENGTH), cards: firstOf(LIST_LENGTH), pictures: firstOf(PICTURES_AT_FIRST) };
    /** @type {SentTap | null} */
    this.pending = null;
    /** @type {SentTap | null} The tap that was pending when the line dropped. */
    this.unanswered = null;
    /** @type {Messages.Fill["values"]} */
    this.unsent = {};
    /** The number of the last update. */
    this.seen = 0;
    this.shownDialog = "";
    /** The dialog that was last closed here, which the server may not have heard of. */
    this.closed = { id: 0, epoch: "" };
    /** The last count of the rolls that this phone has made or amended. */
    this.rolled = { count: 0, epoch: "" };
    this.rolledAt = 0;
    document.addEventListener("visibilitychange", () => this.connection.parts && this.askWhatWasMissed());
  }

  /** Only for a phone that has a seat. */
  get parts() {
    if (!this.connection.parts) throw new Error("This phone has no seat.");
    return this.connection.parts;
  }

  get dialog() {
    return this.connection.parts?.dialog ?? null;
  }

  get isCovered() {
    return Boolean(this.dialog || this.result || this.copy);
  }

  /** @param {Messages.ActionName | undefined} name */
  action(name) {
    return this.parts.actions.find((action) => action.name === name);
  }

  /** @param {Partial<Pick<Seat, Shown>>} changes */
  show(changes) {
    Object.assign(this, changes);
    if (this.tab === "cards") this.hasNewCard = false;
    if (this.tab === "play") this.hasNewWords = false;
    this.draw();
  }

  /**
   * @param {string} text
   * @param {Messages.Tone} [tone]
   */
  say(text, tone) {
    clearTimeout(this.noticeTimer);
    const wait = MS_TO_READ + MS_PER_LETTER * text.length;
    this.noticeTimer = setTimeout(() => this.show({ notice: null }), wait);
    this.notice = { text, tone };
  }

  // To the server

  /**
   * Each tap spends the ticket that the page holds, so the server carries it out at most once.
   * @param {WithoutTicket<Messages.AnyTap>} message
   */
  tap(message) {
    if (this.pending) return;
    const { ticket } = this.parts;
    if (this.connection.send({ ...message, ticket, seen: this.seen })) {
      this.pending = { ticket, epoch: this.connection.epoch };
      this.refusal = "";
      this.notice = null;
    } else {
      this.say("You are offline, so nothing was sent.", "bad");
    }
    this.draw();
  }

  /** @param {Messages.ActionName} action */
  act(action) {
    this.tap({ do: "act", action });
  }

  /** @param {Messages.Shortcut} shortcut */
  take({ label }) {
    this.tap({ do: "take", label });
  }

  /**
   * @param {number} place
   * @param {string} value
   */
  type(place, value) {
    const { dialog } = this;
    this.draft.set(place, value);
    this.unsent[place] = value;
    this.show({ refusal: "" });
    if (dialog?.kind !== "form") return;
    afterTyping("draft", () => {
      if (this.dialog?.id === dialog.id) this.fill(this.unsent);
    });
  }

  /** @param {Messages.Fill["values"]} values */
  fill(values) {
    if (this.dialog) this.connection.send({ do: "fill", dialog: this.dialog.id, values });
    this.unsent = {};
  }

  submit(values = this.draft.values) {
    if (this.dialog) this.tap({ do: "submit", dialog: this.dialog.id, values });
  }

  /** Close whatever is on top. What was typed is not thrown away without asking. */
  close() {
    const { dialog } = this;
    if (this.viewing) this.show({ viewing: null });
    else if (this.copy) this.show({ copy: null });
    else if (!dialog) this.show({ result: null });
    else if (this.draft.wouldBeLost(dialog) && !this.discarding) this.show({ discarding: true });
    else this.closeDialog(dialog);
  }

  /**
   * It closes here at once, even while offline. The server is told again on coming back.
   * @param {Messages.Dialog} dialog
   */
  closeDialog(dialog) {
    const { connection, draft } = this;
    if (dialog.kind === "form" && dialog.step) {
      if (connection.status !== "live") {
        this.say("You are offline: this stays open, so that your answers are not lost.", "mixed");
        return this.draw();
      }
      this.fill(draft.values);
    }
    this.closed = { id: dialog.id, epoch: connection.epoch };
    const sent = connection.send({ do: "close", dialog: dialog.id });
    if (!dialog.nested || !sent) {
      if (draft.belongsTo(dialog)) draft.keep(null);
      this.parts.dialog = null;
    }
    this.show({ discarding: false, refusal: "" });
  }

  /**
   * @param {ListName} list
   * @param {Partial<ListQuery>} [changes]
   */
  read(list, changes) {
    this.connection.send({ do: list, ...Object.assign(this.lists[list], changes) });
  }

  // From the server

  /** @param {Messages.Update} [update] */
  heard(update, isFirst = false) {
    const { status, ending } = this.connection;
    if (ending?.why === "removed") for (const typed of [this.draft, this.saying]) typed.leave(ending.campaign);
    if (status === "joining" || status === "outside") {
      this.pending = this.result = this.copy = null;
      this.tab = "play";
    }
    if (status === "offline" && this.pending) [this.unanswered, this.pending] = [this.pending, null];
    this.followStory();
    if (update) this.follow(update, isFirst);
    this.draw();
  }

  followStory() {
    const { earlier, connection } = this;
    const { parts } = connection;
    followPictures(connection, this.draw);
    this.viewing = viewingAfter(this.viewing, earlier, parts);
    if (earlier && parts && this.tab !== "play" && lastSpoken(parts) > lastSpoken(earlier)) this.hasNewWords = true;
    if (parts) this.saying.follow(`${connection.campaign} ${parts.seat}`, connection.epoch, parts.said_with);
    this.earlier = parts;
  }

  /**
   * @param {Messages.Update} update
   * @param {boolean} isFirst
   */
  follow(update, isFirst) {
    const { parts } = this;
    const answered = this.pending !== null && this.pending.ticket !== parts.ticket;
    if (answered) this.pending = null;
    this.seen = update.number;
    this.followDialog(isFirst);
    if (isFirst) this.catchUp();
    if (!document.hidden) rememberUnder("bookmarks", this.connection.campaign, parts.bookmark);
    this.followResult();
    if (this.tab === "gear" && parts.holders.length === 0) this.tab = "play";
    this.copy = update.copy ?? this.copy;
    for (const { text, tone, remedy, only_if_covered: ifCovered } of update.notices ?? []) {
      if (remedy?.action === "handouts" && this.tab !== "cards") this.hasNewCard = true;
      if (remedy?.action === "whisper" && parts.dialog?.kind === "chat") continue;
      if (answered && tone === "bad" && parts.dialog) this.refusal = text;
      else if (!ifCovered || remedy || this.isCovered || this.viewing || this.tab !== "play") this.say(text, tone);
    }
    const changed = /** @type {Partial<Messages.PhoneParts>} */ (update.parts);
    if (changed.called && !isFirst) buzz();
    if (changed.missed?.some(({ remedy }) => remedy?.action === "handouts") && this.tab !== "cards") this.hasNewCard = true;
  }

  /** @param {boolean} isFirst */
  followDialog(isFirst) {
    const { parts, closed, connection, draft } = this;
    if (closed.epoch === connection.epoch && parts.dialog?.id === closed.id) {
      connection.send({ do: "close", dialog: closed.id });
      if (!parts.dialog.nested) parts.dialog = null;
    }
    const before = draft.kept?.key;
    draft.sitAt(connection.campaign, parts.seat, connection.epoch);
    draft.follow(parts.dialog, connection.epoch);
    if (draft.kept?.key !== before) {
      this.unsent = {};
      this.discarding = false;
    }
    const shown = `${connection.epoch} ${parts.dialog?.id}`;
    if (shown === this.shownDialog && !isFirst) return;
    this.shownDialog = shown;
    this.refusal = "";
    if (parts.dialog?.kind === "form" && !draft.isEmpty) this.fill(draft.values);
  }

  followResult() {
    const { rolled, thrown } = this.parts;
    const { epoch } = this.connection;
    if (this.rolled.epoch === epoch && this.rolled.count !== rolled) {
      this.result = thrown ? "thrown" : "own_result";
      this.rolledAt = Date.now();
      buzz();
    }
    this.rolled = { epoch, count: rolled };
    if (this.result && !this.parts[this.result]) this.result = null;
  }

  /** A notice that came while the page was hidden, or to a dead socket, was never seen. */
  askWhatWasMissed() {
    const { connection, parts } = this;
    const since = recall("bookmarks")?.[connection.campaign];
    if (document.hidden || !since || since === parts.bookmark) return;
    if (connection.send({ do: "catch_up", since })) rememberUnder("bookmarks", connection.campaign, parts.bookmark);
  }

  /** On a new socket: ask again for what was open, and say what became of a tap that got no answer. */
  catchUp() {
    const { unanswered, parts, connection } = this;
    this.unanswered = null;
    this.read("log");
    this.read("cards");
    this.read("pictures");
    this.askWhatWasMissed();
    const [action, ...choices] = this.draft.lostPath(connection.epoch);
    if (!parts.dialog && action) this.tap({ do: "reopen", path: [action, ...choices] });
    if (unanswered?.ticket === parts.ticket) {
      this.say("Your last tap did not reach the table. Try it again.", "mixed");
    } else if (unanswered && unanswered.epoch !== connection.epoch) {
      this.say("The table has restarted. The log shows whether your last tap counted.", "mixed");
    }
  }
}

function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
}
