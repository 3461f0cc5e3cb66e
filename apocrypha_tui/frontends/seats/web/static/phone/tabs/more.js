// The More tab: everything that this seat can do, and the page's appearance.

import { h } from "../../shared/dom.js";
import { actionIcon } from "../../shared/icons.js";
import { capital } from "../../shared/text.js";
import { linkRow, segments } from "../controls.js";

/** @param {import("../seat.js").Seat} seat */
export function moreTab(seat) {
  const { actions } = seat.parts;
  const groups = [...new Set(actions.map((action) => action.group))].map((title) => {
    const rows = actions
      .filter((action) => action.group === title)
      .map(({ name, label, help }) => linkRow(actionIcon(name), capital(label), help, () => seat.act(name)));
    return [h("h2.label", title), h("div.panel.links", rows)];
  });
  /** @param {import("../../shared/theme.js").ThemeName} theme */
  const choose = (theme) => {
    seat.theme.choose(theme);
    seat.draw();
  };
  const themes = segments("theme", ["auto", "dark", "light"], seat.theme.chosen, choose, capital);
  return [groups, h("fieldset", h("legend.label", "Appearance"), themes)];
}
