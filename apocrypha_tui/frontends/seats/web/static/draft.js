// What has been typed in the open form or question. It outlasts a reload, and a restart of the app.
// Each seat of each campaign has its own, so it never opens in a seat that this phone takes later.

import { recall, remember, rememberUnder } from "./storage.js";

const KINDS = ["form", "question", "chat"];

export class Draft {
  constructor() {
    /** {key, id, epoch, title, path, values}, where `values` has the fields that were changed. */
    this.kept = null;
    /** The campaign and seat whose draft that is. */
    this.seat = null;
    // Version 0.3 did not note whose its draft was.
    remember("draft", null);
  }

  /** Take up a seat's draft. Within one epoch it is the same player, though their name may change. */
  sitAt(campaign, name, epoch) {
    const seat = `${campaign} ${name}`;
    if (seat === this.seat) return;
    const drafts = recall("drafts") ?? {};
    const former = Object.keys(drafts).find((other) => drafts[other].epoch === epoch);
    if (former) rememberUnder("drafts", former, null);
    this.seat = seat;
    this.keep(drafts[former ?? seat] ?? null);
  }

  /** The player has been removed from their seat in that campaign. */
  leave(campaign) {
    if (this.seat?.startsWith(`${campaign} `)) this.keep(null);
  }

  get values() {
    return this.kept?.values ?? {};
  }

  get isEmpty() {
    return !Object.values(this.values).some((value) => value.trim());
  }

  belongsTo(dialog) {
    return KINDS.includes(dialog.kind) && this.kept?.id === dialog.id;
  }

  /** The way back to a form that the server has forgotten, if there was anything in it. */
  lostPath(epoch) {
    return this.kept?.epoch !== epoch && !this.isEmpty ? this.kept.path : undefined;
  }

  /** Keep the draft if it is this dialog's, or start an empty one. */
  follow(dialog, epoch) {
    const { kept } = this;
    const isLost = kept && kept.epoch !== epoch;
    if (!KINDS.includes(dialog?.kind)) {
      if (kept && !isLost) this.keep(null);
      return;
    }
    const { id, title, path } = dialog;
    if (!isLost && kept?.id === id) return;
    if (isLost && kept.title === title && !dialog.dice) this.keep({ ...kept, id, epoch });
    else this.keep({ key: `${epoch} ${id}`, id, epoch, title, path: dialog.dice ? [] : path, values: {} });
  }

  set(place, value) {
    this.keep({ ...this.kept, values: { ...this.values, [place]: value } });
  }

  keep(kept) {
    this.kept = kept;
    rememberUnder("drafts", this.seat, kept);
  }
}
