// The Party tab: the characters, and whoever and whatever else is in play.

import { h } from "../../shared/dom.js";
import { callMark, inCommon, inPlay, meterLine, meters, states } from "../../shared/figures.js";
import { portrait } from "../../shared/pictures.js";
import { span } from "../../shared/text.js";
import { emptyNote } from "../controls.js";
import { opensPicture } from "../viewer.js";

/**
 * @param {import("../seat.js").Seat} seat
 * @param {Messages.Member} who
 * @param {number} place
 */
function member(seat, who, place) {
  const lines = who.lines.map((line) => h("li", line.map(span)));
  return h(
    "li.panel.member",
    { key: place },
    h("h3", who.portrait && opensPicture(seat, who.portrait, ".face", portrait(who.portrait)), h("span.name", who.name), states(who.states), callMark(who)),
    meters(who.meters),
    lines.length > 0 && h("ul.lines", lines),
  );
}

/** @param {import("../seat.js").Seat} seat */
export function partyTab(seat) {
  const { parts } = seat;
  const party = Object.values(parts.party);
  const { allies, foes, clocks } = inPlay(parts);
  const questions = Object.entries({ Act: parts.header.act_question, Scene: parts.header.scene_question })
    .filter(([, words]) => words)
    .map(([what, words]) => h("li.question", h("small", what), words));
  const pools = { title: "The table", rows: parts.pools.filter((item) => item.added).map(meterLine) };
  const lists = [...inCommon(parts), allies, foes, clocks, pools, { title: "The story", rows: questions }];
  return [
    h("h2.label", "The party"),
    party.length > 0 ? h("ul.members", party.map((who, place) => member(seat, who, place))) : emptyNote("party", "Nobody has a character yet."),
    lists.map(({ title, rows }) => rows.length > 0 && [h("h2.label", title), h("ul.panel.listing", rows)]),
  ];
}
