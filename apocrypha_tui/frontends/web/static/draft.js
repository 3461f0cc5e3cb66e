// What has been typed in the open form or question. It outlasts a reload, and a restart of the app.

import { recall, remember } from "./storage.js";

const KINDS = ["form", "question", "chat"];

export class Draft {
  constructor() {
    /** {key, id, epoch, title, path, values}, where `values` has the fields that were changed. */
    this.kept = recall("draft");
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
    remember("draft", kept);
  }
}
