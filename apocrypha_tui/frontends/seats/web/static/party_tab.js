// The Party tab: the characters, and whoever and whatever else is in play.

import { emptyNote } from "./controls.js";
import { h } from "./dom.js";
import { ally, callMark, clock, foe, meters, states } from "./figures.js";
import { phrase } from "./text.js";

function member([place, who]) {
  const line = (pieces) => h("li", pieces.map((piece) => phrase([piece])));
  return h(
    "li.panel.member",
    { key: place },
    h("h3", h("span.name", who.name), states(who.states), callMark(who)),
    meters(who.meters ?? []),
    who.lines && h("ul.lines", who.lines.map(line)),
  );
}

export function partyTab({ connection, parts: { allies, foes, clocks, header: story } }) {
  const party = connection.listed("party");
  const section = (title, items) => items.length > 0 && [h("h2.label", title), h("ul.panel.listing", items)];
  const questions = [["Act", story.act_question], ["Scene", story.scene_question]].filter(([, words]) => words);
  return [
    h("h2.label", "The party"),
    party.length ? h("ul.members", party.map(member)) : emptyNote("party", "Nobody has a character yet."),
    section("Allies", allies.map(ally)),
    section(foes.title, foes.rows.map(foe)),
    section("Clocks", clocks.map(clock)),
    section("The story", questions.map(([what, words]) => h("li.question", h("small", what), words))),
  ];
}
