import { picture, svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

const PATHS = {
  back: "m15 5-7 7 7 7",
  bell: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 21h4",
  book: "M12 6c-2-1.5-5-2-8-1.5v14c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-14c-3-.5-6 0-8 1.5v14",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2",
  bracket: "M3 5h6v6H3M3 19h12V8H9M15 13.5h6",
  cards:
    "M10 3h8a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM4 8v11a3 3 0 0 0 3 3h8",
  close: "m6 6 12 12M18 6 6 18",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3 5M17 6h3c0 3-1 5-3 5M12 15v5M8 20h8",
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18z`,
  dots: "M12 5v.5M12 11.75v.5M12 18.5v.5",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  equal: "M5 9h14M5 15h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  first: "m18 5-7 7 7 7M7 5v14",
  flag: "M6 21V4m0 1h12l-3 4 3 4H6",
  forward: "m9 5 7 7-7 7",
  last: "m6 5 7 7-7 7M17 5v14",
  link: "m9 15 6-6M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1",
  menu: "M4 7h16M4 12h16M4 17h16",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  pause: "M8 5v14M16 5v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c1-4 4-6 8-6s7 2 8 6",
  play: "M7 4v16l13-8z",
  screen: "M3 5h18v11H3zM12 16v4M8 20h8",
  send: "M5 12h14m-6-6 6 6-6 6",
  smile: `${RING}M9 9v1M15 9v1M8 14c2 3 6 3 8 0`,
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  stop: `${RING}M6 6l12 12`,
  swap: "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) => picture("icon", "0 0 24 24", svg("path", { d: PATHS[name] }));
