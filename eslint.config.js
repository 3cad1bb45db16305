// scripts/lint installs these packages, from scripts/packages/lint.json.
const js = require("@eslint/js");
const globals = require("globals");

const page = "lib/render/page/assets/*.js";

module.exports = [
  js.configs.recommended,
  {
    rules: {
      "eqeqeq": "error",
      "max-len": ["error", 100],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {ignores: [page], languageOptions: {sourceType: "commonjs", globals: globals.node}},
  {
    files: [page],
    languageOptions: {globals: globals.browser},
    rules: {
      // A user's text must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"]
        .map((property) => ({property, message: "Use `element` or `textContent`."}))],
    },
  },
  {
    // These hand functions to the browser.
    files: ["tests/page/*.js", "scripts/peers/page_*.js", "scripts/pictures/*.js"],
    languageOptions: {globals: {...globals.browser, player: "readonly"}},
  },
];
