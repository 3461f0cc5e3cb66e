// Dark or light: as the person chose, or else as their device is set.

import { recall, remember } from "./storage.js";

const prefersLight = matchMedia("(prefers-color-scheme: light)");

export class Theme {
  /** `usual` is "auto", "dark" or "light". */
  constructor(page, usual) {
    this.name = `${page}.theme`;
    this.chosen = recall(this.name) ?? usual;
    prefersLight.onchange = () => this.apply();
    this.apply();
  }

  choose(chosen) {
    this.chosen = chosen;
    remember(this.name, chosen);
    this.apply();
  }

  apply() {
    const root = document.documentElement;
    const automatic = prefersLight.matches ? "light" : "dark";
    root.dataset.theme = this.chosen === "auto" ? automatic : this.chosen;
    const colour = getComputedStyle(root).getPropertyValue("--paper").trim();
    document.querySelector("meta[name=theme-color]").content = colour;
  }
}
