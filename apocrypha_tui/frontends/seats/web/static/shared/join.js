// What shows while a browser has no seat: the box for a code, or why it is waiting.

import { die } from "./dice.js";
import { find, h } from "./dom.js";
import { trouble } from "./icons.js";

/** @typedef {import("./connection.js").Connection<"phone" | "tv">} Connection */

const UNREACHABLE = "The table does not answer. Is this device on the same Wi-Fi as the GM?";
const REFUSES_NUMBERS = "The table is here, but this browser will not connect to it by numbers.";

/** @param {Connection} connection */
function codeForm(connection) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    // A whole link may be pasted in place of its code.
    const code = find("#code", HTMLInputElement).value.replace(/.*#/, "").trim();
    if (code) connection.join(code);
  };
  const input = h("input", {
    id: "code",
    name: "code",
    initial: connection.ending && connection.ending.why === "code" ? connection.code : "",
    placeholder: "xxxx-xxxx",
    required: true,
    maxlength: 200,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  return h(
    "form.join-form",
    { onsubmit: submit },
    h("label", { for: "code" }, "The code on the GM's screen"),
    input,
    h("button.button.primary", "Join"),
  );
}

/**
 * @param {Connection} connection
 * @param {string} welcome
 */
export function joinPage(connection, welcome) {
  const { status, ending, failures, hasSeatHere, byName } = connection;
  const waiting = status === "joining";
  const problem = ending ? ending.text : waiting && failures > 1 && (byName ? REFUSES_NUMBERS : UNREACHABLE);
  const isReplaced = ending && ending.why === "replaced";
  const back = isReplaced ? "Play here instead" : "Back to your seat";
  return h(
    "main.join",
    { class: waiting && ".waiting" },
    h(
      "div.join-dice",
      { "aria-hidden": true },
      die({ sides: 12, face: 12, tone: "resource" }),
      die({ sides: 6, face: 5, tone: "threat" }, 1),
    ),
    h("h1", (ending && ending.heading) || (waiting ? "Finding the table…" : welcome)),
    problem && trouble(problem),
    waiting && !ending && byName && h("a.button.primary", { href: byName }, "Open it by name"),
    waiting && problem && h("p.tone-dim", "This page keeps trying by itself."),
    !waiting && !isReplaced && codeForm(connection),
    !waiting && hasSeatHere && h("button.button", { onclick: () => connection.join() }, back),
  );
}
