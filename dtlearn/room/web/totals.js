/** The revealed totals as bars, for the projector and for phones. */

/** @import { Result } from "./server.js" */

import { classes, html, percent } from "../../export/player/dom.js";

/** @param {Result} result */
export function totalsOf({ totals }) {
  const all = totals.reduce((sum, { phones }) => sum + phones, 0);
  const lines = totals.map(({ label, phones, isRight, diagnosis }) =>
    html(
      "li",
      { class: classes({ right: isRight }), style: `--share: ${percent(phones / (all || 1))}` },
      html("b", {}, String(phones)),
      " ",
      html(
        "span",
        {},
        html("bdi", {}, label),
        isRight && html("i", { role: "img", "aria-label": "right" }, " ✓"),
        phones > 0 && diagnosis && html("small", {}, ` as if they ${diagnosis}`),
      ),
      html("small", {}, ` ${Math.round((100 * phones) / (all || 1))}%`),
    ),
  );
  return html("ul", { class: "totals", "aria-label": "The room's answers" }, ...lines);
}
