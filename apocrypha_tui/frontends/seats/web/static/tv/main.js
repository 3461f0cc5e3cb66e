// The TV page: the table as the whole room may see it. It takes no input but its code.

import { Connection } from "../shared/connection.js";
import { result, whoRolled } from "../shared/dice.js";
import { find, h, patch } from "../shared/dom.js";
import { callMark, inCommon, inPlay, meter, meterLine, meters, states, withStates } from "../shared/figures.js";
import { icon } from "../shared/icons.js";
import { joinPage } from "../shared/join.js";
import { followPictures, image, portrait } from "../shared/pictures.js";
import { entry, handout, span, tone, whereInStory } from "../shared/text.js";
import { Theme } from "../shared/theme.js";
import { fitAll, keepScrolling } from "./fitting.js";
import { awaitsRolls, conversation, figure, latestLines, News } from "./story.js";

/** @import { Child, Class } from "../shared/dom.js" */

const MOST_IN_A_ROW = 6;
const MOST_LINES = 4;
const MOST_AT_THE_TOP = 2;
const MOST_METERS = 8;
const MS_OF_CONTROLS = 3000;
const root = find("#page", HTMLElement);
const theme = new Theme("tv", "dark");
const connection = new Connection("tv", heard);
const news = new News(draw);

/** @param {`p.${string}`} selector */
function offline(selector) {
  const trouble = `${connection.ending ? connection.ending.text : "Offline."} This is how it last stood.`;
  return connection.status === "offline" && h(selector, { role: "alert" }, icon("warning"), trouble);
}

/** @param {Messages.TvParts} parts */
function top({ header: story, pools }) {
  return h(
    "header.tv-top",
    h(
      "div",
      h("h1.label", `${story.campaign} · ${whereInStory(story)}`),
      offline("p.tv-question.tone-bad") || h("p.tv-question", story.scene_question || story.act_question),
    ),
    pools.slice(0, MOST_AT_THE_TOP).map(withStates).map(meter),
  );
}

/**
 * @param {string} key
 * @param {Class[]} classes
 * @param {Child[]} inside
 */
function frame(key, classes, ...inside) {
  return h("div.tv-centre", { class: classes, key, "data-fit": 0.6 }, h("div", inside));
}

/** @param {Messages.Handout} card */
function illustrated(card) {
  const { pictures } = card;
  if (!pictures) return handout(card);
  const beside = h("div.tv-card-pictures", { "--rows": Math.ceil(Math.sqrt(pictures.length)) }, pictures.map((each) => image(each)));
  return h("div.tv-illustrated", beside, h("div", handout(card)));
}

/** @param {Messages.TvParts} parts */
function centre(parts) {
  const { paused, handout: card, result: latest, call, header: story } = parts;
  if (paused) return frame("paused", [".tv-paused"], icon("pause"), h("h2", "Paused"), h("p", paused));
  if (card) return frame(`card ${card.name}`, [".handout.tv-handout"], illustrated(card));
  const lines = latestLines(parts);
  if (lines.length > 0) return frame(`words ${lines[lines.length - 1][0]}`, [".tv-talk"], conversation(lines));
  if (!latest) return frame("idle", [".tv-idle"], h("h2", story.campaign), story.act_question && h("p", story.act_question));
  const { roll } = latest;
  const shown = [h("h2", whoRolled(roll)), result(latest)];
  return frame("roll", [".tv-roll", tone(roll.outcome.tone), (call.progress || roll.choices) && ".low"], shown);
}

/**
 * The GM's call stands out. What else the table waits on, such as the order of a fight, is quiet.
 * @param {Messages.TvParts} parts
 */
function callBand({ call: { words, stakes, progress }, order }) {
  const [first, ...rest] = [words, progress, order].filter(Boolean);
  const lines = [h("p", first), stakes && h("p.tv-stakes", stakes), rest.map((line) => h("small", line))];
  return first && h("div.tv-call", { class: !progress && ".quiet" }, lines);
}

/** @param {Messages.TvParts} parts */
function side(parts) {
  const { foes, allies, clocks } = inPlay(parts);
  const pools = { title: "The table", rows: parts.pools.slice(MOST_AT_THE_TOP).map(meterLine) };
  const shared = inCommon(parts);
  const lists = [...[foes, allies, clocks, pools].filter(({ rows }) => rows.length > 0), ...shared]
    .map(({ title, rows }) => [h("h2.label", title), h("ul", rows)]);
  const inTheMiddle = parts.paused || parts.handout ? [] : latestLines(parts).map(([place]) => place);
  const entries = Object.entries(parts.log)
    .filter(([place]) => !inTheMiddle.includes(place))
    .reverse()
    .map(([place, item]) => entry(item, place));
  return h(
    "aside.tv-side",
    lists.length > 0 && h("div.tv-lists", { class: shared.length > 0 && ".taller", "data-fit": 0.75 }, h("div", lists)),
    h("h2.label", "Lately"),
    h("ol.tv-log", entries),
  );
}

/**
 * With a handout on show, or a second row of characters, there is no room for their keywords and wounds.
 * @param {Messages.TvParts} parts
 */
function party(parts) {
  const members = Object.values(parts.party);
  const rows = Math.ceil(members.length / MOST_IN_A_ROW);
  const cards = members.map((who, place) => {
    const own = who.meters.filter((item) => !item.added);
    const added = who.meters.filter((item) => item.added).map(meterLine);
    const isShort = parts.handout || rows > 1;
    const all = isShort ? added : [...added, ...who.lines.map((line) => h("li", line.map(span)))];
    const room = isShort ? 2 : Math.max(MOST_LINES, Math.min(added.length, MOST_METERS - own.length));
    const lines = all.length > room ? all.slice(0, room - 1) : all;
    return h(
      "li.tv-member",
      { key: place, class: who.called && ".called" },
      h("div.tv-name", portrait(who.portrait), h("h2.name", who.name)),
      h("div.tv-flags", states(who.states), callMark(who)),
      meters(own),
      h(
        "ul.tv-lines",
        lines,
        all.length > lines.length && h("li.tone-dim", `and ${all.length - lines.length} more`),
      ),
    );
  });
  const across = Math.ceil(members.length / rows);
  /** @type {Class[]} */
  const classes = [rows > 1 && ".crowded", across > 4 && ".narrow"];
  return members.length > 0 && h("ul.tv-party", { class: classes, "--across": across, "aria-label": "The party" }, cards);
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

/** @param {Messages.TvParts} parts */
function table(parts) {
  // Once the story has gone on from a call, its words get the room.
  const isOver = parts.call.progress && !awaitsRolls(parts) && latestLines(parts).length > 0;
  const stage = h("main.tv-stage", callBand(isOver ? { ...parts, call: {} } : parts), centre(parts));
  return h("div.tv", top(parts), stage, side(parts), h("footer.tv-foot", party(parts), controls()));
}

/**
 * The picture makes room for a call, and for a while for whatever is rolled, revealed or said.
 * @param {Messages.TvParts} parts
 * @param {Messages.Picture} picture
 */
function onShow(parts, picture) {
  const beside = [awaitsRolls(parts) && callBand(parts), news.isFresh && centre(parts)];
  return h("main.tv-picture", figure(picture), beside.some(Boolean) && h("div.tv-beside", beside), offline("p.trouble.tv-offline"), controls());
}

function heard() {
  followPictures(connection, draw);
  if (connection.parts) news.follow(connection.parts);
  draw();
}

function draw() {
  const { parts } = connection;
  if (!parts) return patch(root, [joinPage(connection, "Show the table here")]);
  patch(root, [parts.picture && !parts.paused ? onShow(parts, parts.picture) : table(parts)]);
  document.title = parts.header.campaign;
  fitAll();
}

let hiding = 0;
addEventListener("pointermove", () => {
  document.body.toggleAttribute("data-pointing", true);
  clearTimeout(hiding);
  hiding = setTimeout(() => document.body.toggleAttribute("data-pointing", false), MS_OF_CONTROLS);
});
addEventListener("resize", fitAll);
keepScrolling();
connection.start();
