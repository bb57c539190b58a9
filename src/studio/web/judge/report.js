// What a study has found so far.

import { fill, html } from "../kit/dom.js";
import { prose, topicList } from "../kit/widgets.js";
import { heatMaps } from "./maps.js";
import { figuresTable, sharesBySample } from "./samples.js";

/** @import {Judgement, Variant} from "../protocol.js" */

/** @param {HTMLElement[]} remedies What to do about the findings. */
export function studyReport(remedies) {
  const [verdict, shares, figures] = [
    html("div", { class: "verdict" }),
    html("div", { class: "stack" }),
    html("div"),
  ];
  /**
   * @param {string} title
   * @param {HTMLElement} content
   */
  const card = (title, content) =>
    html("section", { class: "card padded" }, html("h2", {}, title), content);
  const maps = heatMaps();
  const beside = html("div", { class: "findings" }, card("Who wins", shares), remedies);
  const top = html("div", { class: "columns level" }, card("Verdict", verdict), beside);
  return {
    element: html(
      "div",
      { class: "findings", hidden: true },
      top,
      maps.element,
      card("Figures", figures),
    ),
    /**
     * @param {Judgement} judgement
     * @param {Variant} variant
     */
    show(judgement, variant) {
      const answer = html("p", { class: "answer" }, prose(judgement.conclusion.sentence));
      fill(verdict, answer, topicList(judgement.verdict));
      fill(shares, sharesBySample(judgement.samples, variant.seats));
      fill(figures, figuresTable(judgement.samples));
      maps.show(judgement, variant);
    },
  };
}
