// Holds the styles to the oldest Safari that the site supports.

// caniuse's names for features that have a fallback beside them, or that a page works without.
const ALLOWED = [
  "css-overscroll-behavior",
  "css-paged-media",
  "css3-cursors",
  "css3-cursors-grab",
  "css3-cursors-newer",
];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers: ["ios_saf 15.4"], ignore: ALLOWED, ignorePartialSupport: true },
    ],
    // Newer than Safari 15.4, and not reported by the plugin.
    "at-rule-disallowed-list": ["container", "property", "scope", "starting-style"],
    "function-disallowed-list": ["color-mix", "light-dark"],
  },
};
