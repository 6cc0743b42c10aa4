import js from "@eslint/js";
import globals from "globals";

// Paths are from the top of the repository, where `.ci/browser` runs this.
export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["src/workbench/page/**/*.js", "src/view/html/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
