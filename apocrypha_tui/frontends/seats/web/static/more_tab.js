// The More tab: everything that this seat can do, and the page's appearance.

import { linkRow, segments } from "./controls.js";
import { h } from "./dom.js";
import { capital } from "./text.js";

export function moreTab(seat) {
  const { actions } = seat.parts;
  const row = ({ name, label, help }) => linkRow(name, capital(label), help, () => seat.act(name));
  const group = (title) => [
    h("h2.label", title),
    h("div.panel.links", actions.filter((action) => action.group === title).map(row)),
  ];
  const choose = (theme) => {
    seat.theme.choose(theme);
    seat.draw();
  };
  return [
    [...new Set(actions.map((action) => action.group))].map(group),
    h("fieldset", h("legend.label", "Appearance"), segments("theme", ["auto", "dark", "light"], seat.theme.chosen, choose, capital)),
  ];
}
