// A question whose answer is an amount: a number pad, in place of the phone's own keyboard.

import { find, h } from "../../shared/dom.js";
import { grouped } from "../../shared/figures.js";
import { icon } from "../../shared/icons.js";
import { button } from "../controls.js";
import { sendsOnEnter, textBox } from "./forms.js";

const LARGEST = 999999999;

/**
 * The first key takes the place of the amount that the question came with.
 * @param {import("../seat.js").Seat} seat
 * @param {Messages.QuestionDialog} dialog
 * @param {number} most
 * @returns {import("../sheet.js").Sheet}
 */
export function amountSheet(seat, { value }, most) {
  const typed = seat.draft.values[0];
  /**
   * @param {(digits: string) => string} change
   * @param {import("../../shared/dom.js").Child} face
   * @param {import("../../shared/dom.js").Props} props
   */
  const key = (change, face, props = {}) => {
    const onclick = () => {
      const digits = change((seat.draft.values[0] ?? "").replace(/\D/g, ""));
      if (Number(digits) <= LARGEST) seat.type(0, (find("#amount", HTMLInputElement).value = digits && grouped(Number(digits))));
    };
    return h("button.button", { type: "button", onclick, ...props }, face);
  };
  /** @param {string} digit */
  const digitKey = (digit) => key((digits) => digits + digit, digit);
  const props = { id: "amount", inputmode: "none", "aria-labelledby": "sheet-title", "data-first": true, ...sendsOnEnter(seat) };
  const answer = (typed ?? value).replace(/,(?=\d{3})/g, "");
  return {
    class: ".question-sheet",
    body: [
      textBox(seat, { value, placeholder: most < LARGEST ? `Up to ${grouped(most)}` : "" }, props),
      h(
        "div.number-pad",
        [..."123456789"].map(digitKey),
        most < LARGEST ? key(() => `${most}`, "All") : digitKey("00"),
        digitKey("0"),
        key((digits) => digits.slice(0, -1), icon("erase"), { "aria-label": "Erase" }),
      ),
    ],
    foot: button(".button.primary.wide", () => seat.submit({ 0: answer }), { disabled: !answer.trim() }, "Send"),
  };
}
