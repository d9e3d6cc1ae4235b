import { el } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";
const PERSON = "M10 4a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7M3.5 20c0-4 3-6 6.5-6s6.5 2 6.5 6";
const PATHS = {
  doors: "M6 21V4h12v17M3 21h18M14.5 12.5v.5",
  people: `${PERSON}M17 5a3.5 3.5 0 0 1 0 5.5M19 15c1.2 1 2 2.6 2 5`,
  enrol: `${PERSON}M19 7v6M16 10h6`,
  import: "M12 3v12M8 11l4 4 4-4M4 16v4h16v-4",
  review: "M4 5h6v14H4zM14 5h6v14h-6z",
  groups: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  holidays: "M4 6h16v14H4zM4 10.5h16M8 3.5V7M16 3.5V7",
  events: "M9 6h11M9 12h11M9 18h11M4.5 6h.01M4.5 12h.01M4.5 18h.01",
  reports: "M6 20v-8M12 20V5M18 20v-11",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6a3 3 0 0 0 0-6",
  health: "M3 12h4l3-7 4 14 3-7h4",
  accounts: "M8 11a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M11.5 12.5L20 4M16.5 7.5l3 3",
  webhooks: "M4 12h13M12 6l6 6-6 6M21 5v14",
  menu: "M4 7h16M4 12h16M4 17h16",
  verify: `${PERSON}M16 10l2 2 4-4.5`,
  identify: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
  close: "M6 6l12 12M18 6L6 18",
  // A sign for each result, so that colour is never the only difference.
  granted: "M7 12.5l3.5 3.5 7-7.5",
  denied: "M8 8l8 8M16 8l-8 8",
  barred: "M7 12h10",
  lockdown: "M7 12h10",
  try_again: "M17 12a5 5 0 1 1-1.75-3.8M16 5.5v3h-3",
  wait: `${RING}M12 7v5l3 2`,
  fault: "M12 7v6.5M12 16.75v.25",
};

export const icon = (name, look = "icon") =>
  el(`svg.${look}`, { viewBox: "0 0 24 24", "aria-hidden": "true" }, el("path", { d: PATHS[name] ?? PATHS.fault }));
