// The sheet that slides over the tabs: a dialog of the application layer, or a roll's result.

import { button, emptyNote, searchBox } from "./controls.js";
import { looseResult, result, whoRolled } from "./dice.js";
import { h } from "./dom.js";
import { odds } from "./figures.js";
import { chatSheet, diceSheet, formSheet, questionSheet } from "./forms.js";
import { icon } from "./icons.js";
import { looseDiceSheet } from "./loose_dice.js";
import { block, capital, handout, phrase, span } from "./text.js";

// Each kind of sheet gives its {title, caption, body, foot}, and `tall` if its height must not vary.

const choose = (seat, dialog, choice) => () => seat.tap({ do: "choose", dialog: dialog.id, choice });

function choiceButton(seat, dialog, place, classes = "") {
  const { label, why_not: whyNot } = dialog.choices[place];
  const props = { key: `${dialog.id} ${place}`, disabled: Boolean(whyNot) };
  return button(`.button${classes}`, choose(seat, dialog, place), props, capital(label));
}

function menuSheet(seat, dialog) {
  const words = dialog.searchable && seat.filter?.id === dialog.id ? seat.filter.words : "";
  const fits = ({ label }) => label.toLowerCase().includes(words.trim().toLowerCase());
  const row = (choice, place) =>
    fits(choice) &&
    button(
      ".choice",
      choose(seat, dialog, place),
      { key: `${dialog.id} ${place}`, disabled: Boolean(choice.why_not) },
      h("b", choice.label),
      choice.price && h("span.price", choice.price),
      (choice.why_not ?? choice.preview) && h("small", choice.why_not ?? choice.preview),
    );
  const search = (typed) => seat.show({ filter: { id: dialog.id, words: typed } });
  const rows = h("div.choices", (dialog.choices ?? []).map(row));
  return { tall: dialog.searchable, body: [dialog.searchable && searchBox("Search", words, search), rows] };
}

/** A long page opens as a list of its headings. A search opens what it finds. */
function folded(blocks, words) {
  const sections = [];
  for (const item of blocks) {
    if (item.heading || sections.length === 0) sections.push([]);
    sections[sections.length - 1].push(item);
  }
  const section = ([first, ...rest], place) => {
    if (!first.heading) return [first, ...rest].map(block);
    const props = { key: `${words} ${first.heading}`, open: Boolean(words) && place === 0 };
    return h("details.fold", props, h("summary", first.heading, icon("onward")), rest.map(block));
  };
  return sections.length ? sections.map(section) : emptyNote("search", "Nothing matches.");
}

function pageSheet(seat, dialog) {
  const search = (words) => seat.parts.dialog?.id === dialog.id && seat.fill({ 0: words });
  const { searchable, blocks = [], path } = dialog;
  const { words = "" } = seat.parts.review ?? {};
  const plain = () => h("div", { class: path[0] === "recap" && "story" }, blocks.map(block));
  return {
    tall: searchable,
    body: searchable ? [searchBox("Search", words, search), folded(blocks, words)] : plain(),
    foot: dialog.choices && h("div.buttons", dialog.choices.map((_, place) => choiceButton(seat, dialog, place, place ? "" : ".primary"))),
  };
}

function cardSheet(seat, { cards }) {
  const unknown = h("p.italic", "Nothing more is known yet.");
  return { title: "A revealed card", body: cards.map((card) => h("article.handout", handout(card), !card.html && unknown)) };
}

/** Its choices are the roll, real dice, and then whatever changes how the roll is set up. */
function rollSheet(seat, dialog) {
  const [roll, , ...others] = dialog.choices;
  const line = (pieces) => h("p.scope", phrase(pieces));
  return {
    body: [
      h("ul.setup", dialog.setup?.map((item) => h("li", phrase(item)))),
      dialog.stakes && h("p.stakes", h("span.label", "At stake"), dialog.stakes),
      dialog.about && h("p.scope", capital(dialog.about)),
      dialog.lines?.map(line),
      dialog.odds && odds(dialog.odds),
    ],
    foot: [
      roll.why_not && h("p.verdict", roll.why_not),
      others.length > 0 && h("div.buttons", others.map((_, at) => choiceButton(seat, dialog, at + 2, ".slim"))),
      h("div.buttons", choiceButton(seat, dialog, 1), choiceButton(seat, dialog, 0, ".primary.large")),
    ],
  };
}

function amendments(seat) {
  const pieces = seat.parts.amendments ?? [];
  const hint = pieces.find((piece) => piece.action && seat.action(piece.action));
  const rest = pieces.filter((piece) => !piece.action);
  if (!hint) return rest.length > 0 && h("p.verdict", rest.map(span));
  const words = h("span", h("b", capital(hint.text.replace(/:$/, ""))), rest.length > 0 && h("small", rest.map(span)));
  return button(".link-row.amend", () => seat.act(hint.action), {}, words, icon("onward"));
}

function resultSheet(seat) {
  const roll = seat.parts[seat.result];
  const done = button(".button.wide", () => seat.close(), {}, "Done");
  if (seat.result === "thrown") {
    return { title: "Loose dice", body: h("div", { role: "status" }, looseResult(roll, seat.parts.rolled)), foot: done };
  }
  return {
    title: roll.name,
    caption: whoRolled({ ...roll, name: "" }),
    body: h("div", { role: "status" }, result(roll)),
    foot: [seat.result === "own_roll" && amendments(seat), done],
  };
}

/** Plain http has no clipboard API, so the text is there to be selected if this older way fails. */
function copySheet(seat) {
  const { text, what } = seat.copy;
  const copy = () => {
    document.getElementById("to-copy").select();
    if (!document.execCommand("copy")) return;
    seat.say(`${what} is on the clipboard.`, "good");
    seat.close();
  };
  return {
    title: what,
    body: h("textarea", { id: "to-copy", readonly: true, rows: 8, initial: text, "aria-label": what }),
    foot: button(".button.primary.wide", copy, {}, "Copy"),
  };
}

const DIALOGS = {
  menu: menuSheet,
  page: pageSheet,
  card: cardSheet,
  roll: rollSheet,
  form: formSheet,
  question: questionSheet,
  chat: chatSheet,
  dice: diceSheet,
  tray: looseDiceSheet,
};

function onTop(seat) {
  const { dialog } = seat.parts;
  if (seat.copy) return { kind: "copy", ...copySheet(seat) };
  if (!dialog) return { kind: "outcome", ...resultSheet(seat) };
  const kind = dialog.dice ? "dice" : dialog.path[0] === "loose_dice" ? "tray" : dialog.kind;
  return { ...dialog, kind, key: dialog.title, ...DIALOGS[kind](seat, dialog) };
}

function discardQuestion(seat) {
  return [
    h("p.verdict", { role: "alert" }, "Throw away what you have typed?"),
    h(
      "div.buttons",
      button(".button", () => seat.close(), { key: "yes" }, "Throw away"),
      button(".button.primary", () => seat.show({ discarding: false }), { key: "no" }, "Keep writing"),
    ),
  ];
}

export function sheet(seat) {
  const { kind, key, title, caption, body, foot, tall, nested } = onTop(seat);
  const goesBack = nested || (seat.result && kind !== "outcome");
  const refusal = seat.refusal && h("p.trouble", { role: "alert" }, icon("warning"), h("span", seat.refusal));
  const footer = seat.discarding ? discardQuestion(seat) : [refusal, foot].filter(Boolean);
  const focus = (element) => (element.querySelector("[data-first]") ?? element).focus({ preventScroll: true });
  return h(
    "div.cover",
    button(".backdrop", () => seat.close(), { key: `${kind} ${key}`, tabindex: -1, "aria-hidden": true }),
    h(
      "section.sheet",
      { key: `${kind} ${key}`, class: [`${kind}-sheet`, tall && "tall"], role: "dialog", "aria-labelledby": "sheet-title", tabindex: -1, mounted: focus },
      h(
        "div.sheet-head",
        h("div", h("h2", { id: "sheet-title" }, title), caption && h("p", capital(caption))),
        button(".round", () => seat.close(), { "aria-label": goesBack ? "Back" : "Close" }, icon(goesBack ? "back" : "close")),
      ),
      h("div.sheet-body", { tabindex: 0 }, body),
      footer.length > 0 && h("div.sheet-foot", footer),
    ),
  );
}
