// Light or dark: the system's choice, until the user makes one.

import { recall, remember } from "./storage.js";
import { iconButton } from "./widgets.js";

export function themeButton() {
  const { dataset } = document.documentElement;
  const chosen = recall("theme");
  if (typeof chosen === "string") dataset.theme = chosen;
  return iconButton("theme", "Light or dark", () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme ?? usual) === "dark" ? "light" : "dark";
    remember("theme", dataset.theme === usual ? null : dataset.theme);
  });
}
