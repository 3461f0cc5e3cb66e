// The phone's state: what the server has sent, what is open, and the tap that awaits its answer.

import { Connection } from "./connection.js";
import { afterTyping } from "./controls.js";
import { Draft } from "./draft.js";
import { Theme } from "./theme.js";

const MS_TO_READ = 3000;
const MS_PER_LETTER = 45;
export const LIST_LENGTH = 20;

export class Seat {
  constructor(draw) {
    this.draw = draw;
    this.connection = new Connection("phone", (update) => this.heard(update));
    this.theme = new Theme("phone", "auto");
    this.draft = new Draft();
    this.tab = "play";
    /** The result that is open: "own_roll", "roll" for the table's latest, "thrown" for loose dice, or null. */
    this.result = null;
    /** Text that the app has offered for the clipboard: {text, what}. */
    this.copy = null;
    this.notice = null;
    /** A card has been revealed since the Cards tab was last open. */
    this.hasNewCard = false;
    /** The Play tab's top card shows all of its words. */
    this.stageOpen = false;
    /** Why the open dialog was refused. */
    this.refusal = null;
    /** The person is being asked whether to throw their draft away. */
    this.discarding = false;
    this.lists = { log: { words: "", length: LIST_LENGTH }, cards: { words: "", length: LIST_LENGTH } };
    this.pending = null;
    this.unsent = {};
  }

  get parts() {
    return this.connection.parts;
  }

  get isCovered() {
    return Boolean(this.parts.dialog || this.result || this.copy);
  }

  action(name) {
    return this.parts.actions?.find((action) => action.name === name);
  }

  show(changes) {
    Object.assign(this, changes);
    if (this.tab === "cards") this.hasNewCard = false;
    this.draw();
  }

  say(text, tone = "plain") {
    clearTimeout(this.noticeTimer);
    const wait = MS_TO_READ + MS_PER_LETTER * text.length;
    this.noticeTimer = setTimeout(() => this.show({ notice: null }), wait);
    this.notice = { text, tone };
  }

  // To the server

  /** Each tap spends the ticket that the page holds, so the server carries it out at most once. */
  tap(message) {
    if (this.pending) return;
    const { ticket } = this.parts;
    if (this.connection.send({ ...message, ticket, seen: this.seen })) {
      this.pending = { ticket, epoch: this.connection.epoch, do: message.do };
      this.refusal = this.notice = null;
    } else {
      this.say("You are offline, so nothing was sent.", "bad");
    }
    this.draw();
  }

  act(action) {
    this.tap({ do: "act", action });
  }

  type(place, value) {
    const { id, kind } = this.parts.dialog;
    this.draft.set(place, value);
    this.unsent[place] = value;
    this.show({ refusal: null });
    if (kind !== "form") return;
    afterTyping("draft", () => {
      if (this.parts.dialog?.id === id) this.fill(this.unsent);
    });
  }

  fill(values) {
    this.connection.send({ do: "fill", dialog: this.parts.dialog.id, values });
    this.unsent = {};
  }

  submit(values = this.draft.values) {
    this.tap({ do: "submit", dialog: this.parts.dialog.id, values });
  }

  /** Close whatever is on top. What was typed is not thrown away without asking. */
  close() {
    const { dialog } = this.parts;
    if (this.copy) this.show({ copy: null });
    else if (!dialog) this.show({ result: null });
    else if (this.wouldLose(dialog) && !this.discarding) this.show({ discarding: true });
    else this.closeDialog(dialog);
  }

  /** The server keeps what is typed in one step of a longer form. */
  wouldLose(dialog) {
    const isDice = dialog.dice || dialog.path[0] === "loose_dice";
    return this.draft.belongsTo(dialog) && !this.draft.isEmpty && !isDice && !dialog.step;
  }

  /** It closes here at once, even while offline. The server is told again on coming back. */
  closeDialog(dialog) {
    const { connection, draft } = this;
    if (dialog.step && connection.status !== "live") {
      this.say("You are offline: this stays open, so that your answers are not lost.", "mixed");
      return this.draw();
    }
    if (dialog.step) this.fill(draft.values);
    this.closed = { id: dialog.id, epoch: connection.epoch };
    const sent = connection.send({ do: "close", dialog: dialog.id });
    if (!dialog.nested || !sent) {
      if (draft.belongsTo(dialog)) draft.keep(null);
      delete this.parts.dialog;
    }
    this.show({ discarding: false, refusal: null });
  }

  read(list, changes) {
    this.connection.send({ do: list, ...Object.assign(this.lists[list], changes) });
  }

  // From the server

  heard(update) {
    const { status, ending } = this.connection;
    if (ending?.why === "removed") this.draft.leave(ending.campaign);
    if (status === "joining" || status === "outside") {
      Object.assign(this, { pending: null, result: null, copy: null, tab: "play" });
    }
    if (status === "offline" && this.pending) [this.unanswered, this.pending] = [this.pending, null];
    if (update) this.follow(update);
    this.draw();
  }

  follow(update) {
    const { parts } = this;
    const answered = this.pending?.ticket !== parts.ticket ? this.pending : null;
    if (answered) this.pending = null;
    this.seen = update.number;
    this.followDialog(update.first);
    if (update.first) this.catchUp();
    this.followResult();
    this.copy = update.copy ?? this.copy;
    for (const { text, tone, about, if_covered: ifCovered } of update.notices ?? []) {
      if (about === "handouts" && this.tab !== "cards") this.hasNewCard = true;
      if (about === "whisper" && parts.dialog?.kind === "chat") continue;
      if (answered && tone === "bad" && parts.dialog) this.refusal = text;
      else if (!ifCovered || this.isCovered || this.tab !== "play") this.say(text, tone);
    }
    if (update.parts?.called && !update.first) buzz();
  }

  followDialog(first) {
    const { parts, closed, connection } = this;
    if (closed?.epoch === connection.epoch && parts.dialog?.id === closed.id) {
      connection.send({ do: "close", dialog: closed.id });
      if (!parts.dialog.nested) delete parts.dialog;
    }
    const before = this.draft.kept?.key;
    this.draft.sitAt(connection.campaign, parts.seat, connection.epoch);
    this.draft.follow(parts.dialog, connection.epoch);
    if (this.draft.kept?.key !== before) Object.assign(this, { unsent: {}, discarding: false });
    const shown = `${connection.epoch} ${parts.dialog?.id}`;
    if (shown === this.shownDialog && !first) return;
    this.shownDialog = shown;
    this.refusal = null;
    if (parts.dialog?.kind === "form" && !this.draft.isEmpty) this.fill(this.draft.values);
  }

  /** `rolled` counts the rolls that this phone has made or amended. */
  followResult() {
    const { rolled, thrown } = this.parts;
    const { epoch } = this.connection;
    if (this.rolled?.epoch === epoch && this.rolled.count !== rolled) {
      this.result = thrown ? "thrown" : "own_roll";
      buzz();
    }
    this.rolled = { epoch, count: rolled };
    if (!this.parts[this.result]) this.result = null;
  }

  /** On a new socket: ask again for what was open, and say what became of a tap that got no answer. */
  catchUp() {
    const { unanswered, parts, connection } = this;
    this.unanswered = null;
    for (const list in this.lists) this.read(list);
    const path = this.draft.lostPath(connection.epoch);
    if (!parts.dialog && path?.length) this.tap({ do: "reopen", path });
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
