// What a player has typed to say, and not yet said. Like any draft it belongs to its seat, and outlasts a reload.

import { recall, rememberUnder } from "../shared/storage.js";

/** @typedef {{text: string, sent?: {text: string, ticket: string}}} Unsaid */

export class Saying {
  constructor() {
    /** @type {Unsaid} */
    this.unsaid = { text: "" };
    /** The campaign and seat whose words those are. */
    this.seat = "";
    this.epoch = "";
  }

  /**
   * Words leave the box only when the table has them, so a refusal or a dropped line loses none.
   * @param {string} seat
   * @param {string} epoch Within one it is the same player, though their name may change.
   * @param {string} saidWith The ticket of the last tap that spoke.
   */
  follow(seat, epoch, saidWith) {
    if (seat !== this.seat) {
      const isRenamed = epoch === this.epoch;
      if (isRenamed) rememberUnder("unsaid", this.seat, null);
      this.seat = seat;
      this.keep(isRenamed ? this.unsaid : (recall("unsaid")?.[seat] ?? { text: "" }));
    }
    this.epoch = epoch;
    const { text, sent } = this.unsaid;
    if (sent?.ticket === saidWith) this.keep({ text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text });
  }

  /**
   * The player has been removed from their seat in that campaign.
   * @param {string} campaign
   */
  leave(campaign) {
    if (this.seat.startsWith(`${campaign} `)) this.keep({ text: "" });
  }

  /** @param {Unsaid} unsaid */
  keep(unsaid) {
    this.unsaid = unsaid;
    rememberUnder("unsaid", this.seat, unsaid.text ? unsaid : null);
  }
}
