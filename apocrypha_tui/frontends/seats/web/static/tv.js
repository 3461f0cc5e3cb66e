// The TV page: the table as the whole room may see it. It takes no input but its code.

import { Connection } from "./connection.js";
import { result, whoRolled } from "./dice.js";
import { h, patch } from "./dom.js";
import { ally, callMark, clock, foe, meter, meters, states } from "./figures.js";
import { fitAll, keepScrolling } from "./fitting.js";
import { icon } from "./icons.js";
import { joinPage } from "./join.js";
import { entry, handout, phrase, tone, whereInStory } from "./text.js";
import { Theme } from "./theme.js";

const MOST_IN_A_ROW = 6;
const MOST_LINES = 4;
const MS_OF_CONTROLS = 3000;
const root = document.getElementById("page");
const theme = new Theme("tv", "dark");
const connection = new Connection("tv", draw);

function top({ header: story, pool }) {
  const offline = connection.status === "offline";
  const trouble = `${connection.ending?.text ?? "Offline."} This is how it last stood.`;
  return h(
    "header.tv-top",
    h(
      "div",
      h("h1.label", `${story.campaign} · ${whereInStory(story)}`),
      offline
        ? h("p.tv-question.tone-bad", { role: "alert" }, icon("warning"), trouble)
        : h("p.tv-question", story.scene_question ?? story.act_question),
    ),
    pool && meter(pool),
  );
}

function centre({ paused, handout: card, roll, call, header: story }) {
  const frame = (kind, key, ...inside) => h("div.tv-centre", { class: kind, key, "data-fit": 0.6 }, h("div", inside));
  if (paused) return frame("tv-paused", "paused", icon("pause"), h("h2", "Paused"), h("p", paused));
  if (card) return frame("handout tv-handout", `card ${card.name}`, handout(card));
  if (roll) return frame(["tv-roll", tone(roll.outcome.tone), call.progress && "low"], "roll", h("h2", whoRolled(roll)), result(roll));
  return frame("tv-idle", "idle", h("h2", story.campaign), story.act_question && h("p", story.act_question));
}

/** The GM's call stands out. What else the table waits on, such as the order of a fight, is quiet. */
function callBand({ call: { words, stakes, progress }, order }) {
  const [first, ...rest] = [words, progress, order].filter(Boolean);
  const lines = [h("p", first), stakes && h("p.tv-stakes", stakes), rest.map((line) => h("small", line))];
  return first && h("div.tv-call", { class: !progress && "quiet" }, lines);
}

function side({ allies, foes, clocks }) {
  const section = (title, items) => items.length > 0 && [h("h2.label", title), h("ul", items)];
  const lists = [
    section(foes.title, foes.rows.map(foe)),
    section("Allies", allies.map(ally)),
    section("Clocks", clocks.map(clock)),
  ].filter(Boolean);
  const entries = connection.listed("log").reverse().map(([place, item]) => entry(item, place));
  return h(
    "aside.tv-side",
    lists.length > 0 && h("div.tv-lists", { "data-fit": 0.75 }, h("div", lists)),
    h("h2.label", "Lately"),
    h("ol.tv-log", entries),
  );
}

/** With a handout on show, or a second row of characters, there is no room for their keywords and wounds. */
function party({ handout: card }) {
  const members = connection.listed("party");
  const rows = Math.ceil(members.length / MOST_IN_A_ROW);
  const member = ([place, who]) => {
    const all = card || rows > 1 ? [] : (who.lines ?? []);
    const lines = all.length > MOST_LINES ? all.slice(0, MOST_LINES - 1) : all;
    return h(
      "li.tv-member",
      { key: place, class: who.called && "called" },
      h("h2.name", who.name),
      h("div.tv-flags", states(who.states), callMark(who)),
      meters(who.meters ?? []),
      h(
        "ul.tv-lines",
        lines.map((line) => h("li", phrase(line))),
        all.length > lines.length && h("li.tone-dim", `and ${all.length - lines.length} more`),
      ),
    );
  };
  const across = Math.ceil(members.length / rows);
  const props = { class: [rows > 1 && "crowded", across > 4 && "narrow"], "--across": across, "aria-label": "The party" };
  return members.length > 0 && h("ul.tv-party", props, members.map(member));
}

function controls() {
  const other = theme.chosen === "dark" ? "light" : "dark";
  const switchTheme = () => {
    theme.choose(other);
    draw();
  };
  const fill = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return h(
    "div.tv-controls",
    h("button.button", { onclick: switchTheme }, other === "dark" ? "Dark" : "Light"),
    document.fullscreenEnabled && h("button.button", { onclick: fill }, "Full screen"),
  );
}

function draw() {
  const { parts } = connection;
  if (!parts.header) return patch(root, [joinPage(connection, "Show the table here")]);
  patch(root, [h("div.tv", top(parts), h("main.tv-stage", callBand(parts), centre(parts)), side(parts), h("footer.tv-foot", party(parts), controls()))]);
  document.title = parts.header.campaign;
  fitAll();
}

let hiding;
addEventListener("pointermove", () => {
  document.body.classList.add("pointing");
  clearTimeout(hiding);
  hiding = setTimeout(() => document.body.classList.remove("pointing"), MS_OF_CONTROLS);
});
addEventListener("resize", fitAll);
keepScrolling();
connection.start();
