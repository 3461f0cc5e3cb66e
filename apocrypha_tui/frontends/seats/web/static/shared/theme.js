// Dark or light: as the person chose, or else as their device is set.

import { find } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @typedef {"auto" | "dark" | "light"} ThemeName */

const prefersLight = matchMedia("(prefers-color-scheme: light)");

export class Theme {
  /**
   * @param {"phone" | "tv"} page
   * @param {ThemeName} usual
   */
  constructor(page, usual) {
    this.page = page;
    this.chosen = recall(`${page}.theme`) || usual;
    prefersLight.onchange = () => this.apply();
    this.apply();
  }

  /** @param {ThemeName} chosen */
  choose(chosen) {
    this.chosen = chosen;
    remember(`${this.page}.theme`, chosen);
    this.apply();
  }

  apply() {
    const root = document.documentElement;
    const automatic = prefersLight.matches ? "light" : "dark";
    root.dataset.theme = this.chosen === "auto" ? automatic : this.chosen;
    const colour = getComputedStyle(root).getPropertyValue("--paper").trim();
    find("meta[name=theme-color]", HTMLMetaElement).content = colour;
  }
}
