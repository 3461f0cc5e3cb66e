// A roll's sheets: its terms and odds, and its result.

import { looseResult, result, whoRolled } from "../../shared/dice.js";
import { h } from "../../shared/dom.js";
import { odds } from "../../shared/figures.js";
import { icon } from "../../shared/icons.js";
import { capital, phrase } from "../../shared/text.js";
import { button, MS_TO_SEE_A_RESULT } from "../controls.js";
import { choiceButton, choiceWords } from "./menu.js";

/** @import { Seat } from "../seat.js" */
/** @import { Sheet } from "../sheet.js" */

/**
 * @param {Seat} seat
 * @param {Messages.RollDialog} dialog
 * @returns {Sheet}
 */
export function rollSheet(seat, dialog) {
  const { choices, toggles, is_rolled: isRolled } = dialog;
  const firstToggle = choices.length - toggles.length;
  const settings = choices.slice(2, firstToggle).map((_, at) => choiceButton(seat, dialog, at + 2, ".button.slim"));
  const rolling = [isRolled && choiceButton(seat, dialog, 1), choiceButton(seat, dialog, 0, ".button.primary.large")];
  const switches = toggles.map((on, at) => {
    const { label, price } = choices[firstToggle + at];
    const toggle = () => seat.tap({ do: "choose", dialog: dialog.id, choice: firstToggle + at });
    return button(".toggle", toggle, { "aria-pressed": String(on) }, icon(on ? "success" : "plus"), label, price && ` ${price}`);
  });
  return {
    body: [
      h("ul.setup", dialog.setup.map(phrase).map((words) => words.length > 0 && h("li", words))),
      dialog.stakes && h("p.stakes", h("span.label", "At stake"), dialog.stakes),
      dialog.lines.map((line) => h("p.scope", phrase(line))),
      dialog.odds && odds(dialog.odds),
    ],
    foot: [
      choices[0].why_not && h("p.verdict", choices[0].why_not),
      switches.length > 0 && h("div.toggles", switches),
      settings.length > 1 && h("div.buttons", settings),
      h("div.buttons.rolling", settings.length === 1 && settings, rolling),
    ],
  };
}

/** @param {Seat} seat */
function amendments(seat) {
  const { shortcuts, no_amendment: whyNot } = seat.parts;
  const buttons = shortcuts.filter((each) => each.of_roll).map((each) => {
    const words = h("span", h("b", each.label), each.about && h("small", capital(each.about)));
    return button(".link-row.amend", () => seat.take(each), { key: each.label, class: each.owed && ".owed" }, words, icon("onward"));
  });
  return [whyNot.length > 0 && h("p.verdict", phrase(whyNot)), buttons];
}

/** @param {Seat} seat */
function moveChoices(seat) {
  const buttons = seat.parts.move_choices.map((choice, place) => {
    const pick = () => seat.tap({ do: "pick", choice: place, label: choice.label });
    return button(".choice", pick, { key: choice.label, disabled: Boolean(choice.why_not) }, choiceWords(choice));
  });
  return h("div.choices.move-choices", buttons);
}

/**
 * @param {Seat} seat
 * @returns {Sheet}
 */
export function resultSheet(seat) {
  const { thrown, rolled } = seat.parts;
  const shown = seat.result && seat.result !== "thrown" && seat.parts[seat.result];
  const chooses = shown && seat.result === "own_result" && shown.roll.choices && seat.parts.move_choices.length > 0;
  return {
    title: shown ? shown.roll.name : "Loose dice",
    caption: shown ? whoRolled({ ...shown.roll, name: "" }) : "",
    class: ".outcome-sheet",
    isFresh: Date.now() - seat.rolledAt < MS_TO_SEE_A_RESULT,
    body: h("div", { role: "status" }, shown ? result(shown, chooses && moveChoices(seat)) : thrown && looseResult(thrown, rolled)),
    foot: [seat.result === "own_result" && amendments(seat), button(".button.wide", () => seat.close(), {}, chooses ? "Choose later" : "Done")],
  };
}
