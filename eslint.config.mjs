import js from "@eslint/js";
import globals from "globals";

const vendored = { htmx: "readonly", Idiomorph: "readonly", Panzoom: "readonly" };

export default [
  { ignores: ["static/vendor", ".*", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/js/**"], languageOptions: { globals: { ...globals.browser, ...vendored } } },
  { files: ["static/js/push-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["benchmarks/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
