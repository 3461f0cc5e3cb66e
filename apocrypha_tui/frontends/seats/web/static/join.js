// What shows while a browser has no seat: the box for a code, or why it is waiting.

import { die } from "./dice.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

const TITLES = { removed: "You have left the table", replaced: "Open in another tab" };
const UNREACHABLE = "The table does not answer. Is this device on the same Wi-Fi as the GM?";

function codeForm(connection) {
  const submit = (event) => {
    event.preventDefault();
    // A whole link may be pasted in place of its code.
    const code = event.target.elements.code.value.split("#").pop().trim();
    if (code) connection.join(code);
  };
  const input = h("input", {
    id: "code",
    name: "code",
    initial: connection.ending?.why === "code" ? connection.code : "",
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

export function joinPage(connection, welcome) {
  const { status, ending, failures, hasSeatHere } = connection;
  const waiting = status === "joining";
  const trouble = ending?.text ?? (waiting && failures > 1 && UNREACHABLE);
  const back = ending?.why === "replaced" ? "Play here instead" : "Back to your seat";
  return h(
    "main.join",
    { class: waiting && "waiting" },
    h(
      "div.join-dice",
      { "aria-hidden": true },
      die({ sides: 12, face: 12, tone: "resource" }),
      die({ sides: 6, face: 5, tone: "threat" }, 1),
    ),
    h("h1", waiting ? "Finding the table…" : (TITLES[ending?.why] ?? welcome)),
    trouble && h("p.trouble", { role: "alert" }, icon("warning"), h("span", trouble)),
    waiting && trouble && h("p.tone-dim", "This page keeps trying by itself."),
    !waiting && ending?.why !== "replaced" && codeForm(connection),
    !waiting && hasSeatHere && h("button.button", { onclick: () => connection.join() }, back),
  );
}
