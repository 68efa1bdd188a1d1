// Holds the scripts to the oldest Safari that the site supports.

import { createRequire } from "node:module";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";

const { api } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = 15.4;

const ALLOWED = [
  "checkVisibility", // Called with `?.`, beside a fallback.
  "config", // htmx's, and not the DOM's.
  "inert", // Setting it does nothing before Safari 15.5, and no page depends on it.
];

function isInOldestSafari({ __compat }) {
  const versions = [__compat.support.safari_ios].flat();
  return versions.some((it) => parseFloat(String(it.version_added).replace("≤", "")) <= OLDEST);
}

// eslint-plugin-compat sees only globals, and so misses `form.requestSubmit()`. With no types to
// go by, this forbids each member of a DOM node that the oldest Safari has on no interface at all.
function newerMembers() {
  const members = (name) => Object.entries(api[name]).filter(([key]) => key !== "__compat");
  const interfaces = Object.keys(api);
  const old = interfaces.flatMap(members).filter(([, data]) => isInOldestSafari(data));
  const known = new Set([...old.map(([name]) => name), ...ALLOWED]);
  const nodes = interfaces.filter((name) => /^(Node|Document|(HTML\w*)?Element)$/.test(name));
  const names = new Set(nodes.flatMap(members).map(([name]) => name));
  return [...names].filter((name) => !known.has(name));
}

export default [
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2022"],
  {
    settings: {
      browsers: [`ios_saf ${OLDEST}`],
      // Used only if the browser has them.
      polyfills: [
        "Notification",
        "document.fullscreenElement",
        "document.fullscreenEnabled",
        "navigator.wakeLock",
      ],
      "es-x": { aggressive: true },
    },
    rules: {
      // Older than ES2022 or part of it, but new in Safari 16.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": [
        "error",
        ...newerMembers().map((property) => ({ property, message: `Not in Safari ${OLDEST}.` })),
      ],
    },
  },
];
