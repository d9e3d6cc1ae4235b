// What is drawn over a live picture, and said of it.
import { _, earName, reasonWords } from "../shared/words.js";

const GUIDE = new Path2D(
  "M-24-14C-27-38-10-50 4-50C22-50 31-34 30-14C29 6 17 16 12 32C8 46-2 52-11 49C-19 46-22 38-22 30",
);

/** The ear's outline, or a guide to where the ear of `side` goes. */
export function drawOutline(pen, view, side) {
  const { width, height } = pen.canvas;
  Object.assign(pen, { lineCap: "round", lineJoin: "round", shadowColor: "#0008", shadowBlur: 4 });
  if (view.ear) {
    const scale = width / view.width;
    pen.strokeStyle = view.hint ? "#fbbf24" : "#34e5b0";
    pen.lineWidth = Math.max(width, height) / 160;
    for (const [x, y] of view.ear.outline) pen.lineTo(x * scale, y * scale);
    pen.stroke();
  } else {
    pen.translate(width / 2, height / 2);
    pen.scale((side === "right" ? -height : height) / 230, height / 230);
    pen.strokeStyle = "#fff";
    pen.lineWidth = 1.6;
    pen.setLineDash([3, 4.5]);
    pen.stroke(GUIDE);
  }
}

export function describeView(view) {
  if (!view) return _("The camera is sending no pictures");
  return view.hint ? reasonWords(view.hint) : _("{ear}, usable", { ear: earName(view.ear.side) });
}
