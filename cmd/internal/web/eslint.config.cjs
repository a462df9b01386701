// For the modules in static. The packages are found through NODE_PATH: see .ci/web.
module.exports = [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { globals: require("globals").browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
