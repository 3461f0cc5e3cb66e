// The Play tab: what the table waits for, its latest roll, and what the character can do.

import { die, heap, resultKey, whoRolled } from "../../shared/dice.js";
import { h } from "../../shared/dom.js";
import { inPlay } from "../../shared/figures.js";
import { icon } from "../../shared/icons.js";
import { image } from "../../shared/pictures.js";
import { capital, outcomeWords, span, tone, unbroken, whereInStory } from "../../shared/text.js";
import { button } from "../controls.js";
import { opensPicture } from "../viewer.js";
import { conversation, lastPlace } from "./talk.js";

/** @import { Child, Class } from "../../shared/dom.js" */
/** @import { Seat } from "../seat.js" */

const MOST_DICE_IN_A_LINE = 5;

/**
 * The most urgent thing that the table waits for.
 * @param {Seat} seat
 * @returns {{kind: Class, label: Child, words: Child, small?: string, goOn?: Child}}
 */
function awaited(seat) {
  const { paused, called, cue, call, header: story } = seat.parts;
  if (paused) {
    const goOn = button(".button", () => seat.act("pause"), {}, "Resume");
    return { kind: ".paused", label: "Paused", words: paused, goOn };
  }
  if (cue.action === "moves") {
    // The result has the move's words, and its options as buttons.
    const open = () => (seat.parts.own_result?.roll.choices ? seat.show({ result: "own_result" }) : seat.act("moves"));
    return { kind: ".cued", label: "For you", words: cue.words, goOn: button(".button.primary", open, {}, "Choose") };
  }
  if (called && cue.action !== "requests") {
    const words = capital(called.terms || "Your roll");
    const { row, label } = called;
    const goOn = row !== null && button(".button", () => seat.tap({ do: "select", row, label }), { key: label }, "Roll it");
    return { kind: ".called", label: "The GM calls for a roll", words, small: called.stakes, goOn };
  }
  const action = seat.action(cue.action);
  if (action) {
    const label = action.name === "requests" ? "Answer" : capital(action.label);
    const goOn = button(".button.primary", () => seat.act(action.name), { key: action.name }, label);
    return { kind: ".cued", label: "For you", words: cue.words, goOn };
  }
  const owed = seat.parts.shortcuts.find((each) => each.owed);
  if (owed) {
    const goOn = button(".button.primary", () => seat.take(owed), { key: owed.label }, owed.label);
    return { kind: ".cued", label: "For you", words: owed.about, goOn };
  }
  const small = cue.words ?? call.progress;
  if (call.stakes) return { kind: ".calm", label: call.words, words: call.stakes, small };
  if (call.words) return { kind: ".calm", label: whereInStory(story), words: unbroken(call.words), small };
  const question = story.scene_question || story.act_question || story.campaign;
  return { kind: ".calm", label: whereInStory(story), words: question, small: cue.words };
}

/**
 * Its height is fixed, so the rows beneath stay where they are when the GM calls. A tap shows all of it.
 * @param {Seat} seat
 */
function stage(seat) {
  const { kind, label, words, small, goOn } = awaited(seat);
  return h(
    "section.stage",
    {
      key: kind,
      class: [kind, !seat.parts.me && ".roomy", seat.stageOpen && ".open"],
      "aria-live": "polite",
      onclick: ({ target }) => target.closest("button") || seat.show({ stageOpen: !seat.stageOpen }),
    },
    h("h2.label", label),
    h("p.stage-words", words),
    small && h("p.stage-small", small),
    goOn,
  );
}

/**
 * The way back to the GM's picture. A call needs its room.
 * @param {Seat} seat
 */
function onScreens(seat) {
  const { picture, paused, called } = seat.parts;
  if (!picture || paused || called) return null;
  return opensPicture(seat, picture, ".panel.on-screens", [image(picture), h("span.name", picture.caption ?? "The GM shows a picture"), icon("onward")]);
}

/**
 * Another player's roll leads with their name, and has no outcome's colour, so that it never passes for one's own.
 * @param {Seat} seat
 */
function latestRoll(seat) {
  const { result, own_result: own, me } = seat.parts;
  // The conversation has the rolls too, so this gives its room to the rows during a call.
  if (lastPlace(seat.parts) >= 0 && (!result || seat.parts.called)) return null;
  if (!result) return h("p.latest.none", "The table's next roll will show here.");
  const { roll } = result;
  const isOwn = own && resultKey(own) === resultKey(result);
  const isOthers = me && !isOwn;
  const [headline, small] = isOthers
    ? [`${roll.name} rolled`, whoRolled({ ...roll, name: outcomeWords(roll.outcome) })]
    : [outcomeWords(roll.outcome), whoRolled(roll)];
  const dice = roll.dice.length > MOST_DICE_IN_A_LINE ? `${roll.dice.length} dice` : roll.dice.map(die);
  return button(
    ".latest",
    () => seat.show({ result: isOwn ? "own_result" : "result" }),
    { class: isOthers ? ".others" : tone(roll.outcome.tone) },
    h("span.latest-dice", { key: resultKey(result), class: heap(roll.dice) }, dice),
    h("span.latest-words", h("b", headline), h("small", small)),
    h("b.latest-total", roll.total),
  );
}

/**
 * @param {Seat} seat
 * @param {Messages.Grid} grid
 * @param {number} place
 */
function gridRow(seat, { columns, rows }, place) {
  const settled = seat.parts.called?.row ?? null;
  const { label, cells, muted, move } = rows[place];
  const main = cells[Math.max(columns.findIndex((column) => column.main), 0)] ?? { text: "" };
  const others = cells.map((cell, at) => {
    const saysMore = cell.text.trim() !== "" && cell.text !== main.text;
    // A tick marks the chance of success of a move whose outcomes are not those of the columns.
    const heading = cell.text.startsWith("✓") ? "" : `${columns[at].heading} `;
    return saysMore && h("span", heading, span(cell));
  });
  return button(
    ".row",
    () => seat.tap({ do: "select", row: place, label }),
    { key: `${move?.id} ${label}`, class: [muted && ".muted", settled !== null && (settled === place ? ".wanted" : ".unwanted")] },
    h("b.row-figure", main.text ? span({ ...main, text: main.text.replace(/^-/, "−") }) : icon("other")),
    h(
      "span.row-words",
      h("span.row-label", label, move?.price && h("span.price", move.price)),
      move?.when && h("span.row-when", move.when),
      h("small", move?.why_not ? h("span.tone-bad", move.why_not) : [move?.using && h("span", capital(move.using)), others]),
    ),
    settled === place ? h("span.chip.tone-title", "Called") : icon("onward"),
  );
}

/**
 * The skills or keywords, and then the moves.
 * @param {Seat} seat
 * @param {Messages.Grid} grid
 */
function gridLists(seat, grid) {
  const { called, more_moves: more } = seat.parts;
  const rows = grid.rows.map((_, place) => gridRow(seat, grid, place));
  const count = grid.rows.filter((row) => !row.move).length;
  return [
    h("h2.label.grid-title", grid.title.replace(/, moves$/, ""), called && h("span.tone-title", "Tap one to roll")),
    h("div.rows", rows.slice(0, count)),
    count < rows.length && [h("h2.label", "Moves"), h("div.rows", rows.slice(count))],
    more > 0 && button(".button.wide", () => seat.act("moves"), {}, `Find any of ${more} more moves`),
  ];
}

/** @param {Seat} seat */
function enemies({ parts }) {
  const { title, rows } = inPlay(parts).foes;
  return rows.length > 0 && [h("h2.label", title), h("ul.panel.listing", rows)];
}

/** @param {Seat} seat */
function quickActions(seat) {
  const buttons = seat.parts.shortcuts.map((each) =>
    button(".button", () => seat.take(each), { key: each.label, class: each.owed && ".primary" }, each.label),
  );
  return buttons.length > 0 && h("div.quick", buttons);
}

/** @param {Seat} seat */
export function playTab(seat) {
  const { grid, order } = seat.parts;
  return [
    stage(seat),
    onScreens(seat),
    conversation(seat),
    latestRoll(seat),
    grid && gridLists(seat, grid),
    grid && enemies(seat),
    order && h("p.aside", unbroken(order)),
    grid?.details?.map((line) => h("p.aside", unbroken(line))),
    quickActions(seat),
  ];
}
