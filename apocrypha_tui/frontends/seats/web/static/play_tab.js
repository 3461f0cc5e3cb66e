// The Play tab: what the table waits for, its latest roll, and what the character can do.

import { button } from "./controls.js";
import { die, outcomeWords, rollKey, whoRolled } from "./dice.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { capital, span, tone, unbroken, whereInStory } from "./text.js";

const IN_THE_HEADER = ["pause", "whisper"];

/** Its height is fixed, so the rows beneath stay where they are when the GM calls. A tap shows all of it. */
function stage(seat) {
  const { paused, called, cue = {}, call = {}, header: story, me } = seat.parts;
  const card = (kind, label, words, small) =>
    h(
      "section.stage",
      {
        key: kind,
        class: [kind, !me && "roomy", seat.stageOpen && "open"],
        "aria-live": "polite",
        onclick: ({ target }) => target.closest("button") || seat.show({ stageOpen: !seat.stageOpen }),
      },
      h("h2.label", label),
      h("p.stage-words", words),
      small && h("p.stage-small", small),
      kind === "cued" && cueButton(seat, cue.action),
      kind === "paused" && button(".button", () => seat.act("pause"), {}, "Go on"),
    );
  if (paused) return card("paused", "Paused", paused);
  if (called && cue.action !== "requests") return card("called", "The GM calls for a roll", capital(called.terms || "Your roll"), called.stakes);
  if (cue.action && seat.action(cue.action)) return card("cued", "For you", cue.words);
  const question = story.scene_question ?? story.act_question;
  if (call.stakes) return card("calm", call.words, call.stakes, cue.words ?? call.progress);
  if (call.words) return card("calm", whereInStory(story), unbroken([{ text: call.words }]), cue.words ?? call.progress);
  return card("calm", whereInStory(story), question ?? story.campaign, cue.words);
}

function cueButton(seat, name) {
  const label = name === "requests" ? "Answer" : capital(seat.action(name).label);
  return button(".button.primary", () => seat.act(name), { key: name }, label);
}

/** Another player's roll leads with their name, and has no outcome's colour, so that it never passes for one's own. */
function latestRoll(seat) {
  const { roll, own_roll: own, me } = seat.parts;
  if (!roll) return h("p.latest.none", "The table's next roll will show here.");
  const isOwn = own && rollKey(own) === rollKey(roll);
  const isOthers = me && !isOwn;
  const [headline, small] = isOthers
    ? [`${roll.name} rolled`, whoRolled({ ...roll, name: outcomeWords(roll) })]
    : [outcomeWords(roll), whoRolled(roll)];
  return button(
    ".latest",
    () => seat.show({ result: isOwn ? "own_roll" : "roll" }),
    { class: isOthers ? "others" : tone(roll.outcome.tone) },
    h("span.latest-dice", { key: rollKey(roll) }, roll.dice.map(die)),
    h("span.latest-words", h("b", headline), h("small", small)),
    h("b.latest-total", roll.total),
  );
}

function gridRow(seat, row, place) {
  const { grid, settled } = seat.parts;
  const main = row.cells[grid.main] ?? { text: "" };
  const saysMore = (cell) => cell.text.trim() && cell.text !== main.text;
  const cells = row.cells.map((cell, at) => saysMore(cell) && h("span", `${grid.columns[at]} `, span(cell)));
  const isSettled = settled !== undefined;
  return button(
    ".row",
    () => seat.tap({ do: "select", row: place, label: row.label }),
    { key: row.label, class: [row.muted && "muted", isSettled && (settled === place ? "wanted" : "unwanted")] },
    h("b.row-figure", span({ ...main, text: main.text.replace(/^-/, "−") })),
    h("span.row-words", h("span.row-label", row.label), h("small", cells)),
    settled === place ? h("span.chip.tone-title", "Called") : icon("onward"),
  );
}

function quickActions(seat) {
  const actions = seat.parts.actions.filter((action) => action.main && !IN_THE_HEADER.includes(action.name));
  const item = ({ name, label }) => button(".button", () => seat.act(name), { key: name }, capital(label));
  return h("div.quick", actions.map(item));
}

export function playTab(seat) {
  const { grid, order, called } = seat.parts;
  return [
    stage(seat),
    latestRoll(seat),
    grid && h("h2.label.grid-title", grid.title, called && h("span.tone-title", "Tap one to roll")),
    grid && h("div.rows", grid.rows.map((row, place) => gridRow(seat, row, place))),
    order && h("p.aside", unbroken([{ text: order }])),
    grid?.details?.map((line) => h("p.aside", unbroken(line))),
    grid && quickActions(seat),
  ];
}
