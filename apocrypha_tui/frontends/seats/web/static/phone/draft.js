// What has been typed in the open form or question. It outlasts a reload, and a restart of the app.
// Each seat of each campaign has its own, so it never opens in a seat that this phone takes later.

import { recall, rememberUnder } from "../shared/storage.js";

/**
 * @typedef {Pick<Messages.Dialog, "id" | "title" | "path">} Place
 * @typedef {Place & {key: string, epoch: string, values: Messages.Fill["values"]}} Kept Only changed fields have values.
 */

/** @param {Messages.Dialog} dialog */
const takesText = ({ kind }) => kind === "form" || kind === "question" || kind === "chat";

/** @param {Messages.Dialog} dialog */
export const asksForFaces = (dialog) => dialog.kind === "question" && dialog.dice.length > 0;

/** @param {Messages.Dialog} dialog */
export const asksForLooseDice = (dialog) => dialog.path[0] === "loose_dice" && dialog.kind !== "menu";

export class Draft {
  constructor() {
    /** @type {Kept | null} */
    this.kept = null;
    /** The campaign and seat whose draft that is. */
    this.seat = "";
  }

  /**
   * Take up a seat's draft. Within one epoch it is the same player, though their name may change.
   * @param {string} campaign
   * @param {string} name
   * @param {string} epoch
   */
  sitAt(campaign, name, epoch) {
    const seat = `${campaign} ${name}`;
    if (seat === this.seat) return;
    const drafts = recall("drafts") ?? {};
    const former = Object.keys(drafts).find((other) => drafts[other].epoch === epoch);
    if (former) rememberUnder("drafts", former, null);
    this.seat = seat;
    this.keep(drafts[former ?? seat] ?? null);
  }

  /**
   * The player has been removed from their seat in that campaign.
   * @param {string} campaign
   */
  leave(campaign) {
    if (this.seat.startsWith(`${campaign} `)) this.keep(null);
  }

  get values() {
    return this.kept?.values ?? {};
  }

  get isEmpty() {
    return !Object.values(this.values).some((value) => value.trim());
  }

  /** @param {Messages.Dialog} dialog */
  belongsTo(dialog) {
    return takesText(dialog) && this.kept?.id === dialog.id;
  }

  /**
   * Dice and amounts are soon entered again, and the server keeps what is typed in one step of a longer form.
   * @param {Messages.Dialog} dialog
   */
  wouldBeLost(dialog) {
    const isStep = dialog.kind === "form" && dialog.step;
    const isShort = asksForFaces(dialog) || asksForLooseDice(dialog) || (dialog.kind === "question" && dialog.most !== null);
    return this.belongsTo(dialog) && !this.isEmpty && !isShort && !isStep;
  }

  /**
   * The way back to a form that the server has forgotten, if there was anything in it.
   * @param {string} epoch
   */
  lostPath(epoch) {
    return this.kept && this.kept.epoch !== epoch && !this.isEmpty ? this.kept.path : [];
  }

  /**
   * Keep the draft if it is this dialog's, or start an empty one.
   * @param {Messages.Dialog | null} dialog
   * @param {string} epoch
   */
  follow(dialog, epoch) {
    const { kept } = this;
    const isLost = kept && kept.epoch !== epoch;
    if (!dialog || !takesText(dialog)) {
      if (kept && !isLost) this.keep(null);
      return;
    }
    const { id, title, path } = dialog;
    if (!isLost && kept?.id === id) return;
    if (isLost && kept.title === title && !asksForFaces(dialog)) this.keep({ ...kept, id, epoch });
    else this.keep({ key: `${epoch} ${id}`, id, epoch, title, path: asksForFaces(dialog) ? [] : path, values: {} });
  }

  /**
   * @param {number} place
   * @param {string} value
   */
  set(place, value) {
    if (this.kept) this.keep({ ...this.kept, values: { ...this.values, [place]: value } });
  }

  /** @param {Kept | null} kept */
  keep(kept) {
    this.kept = kept;
    rememberUnder("drafts", this.seat, kept);
  }
}
