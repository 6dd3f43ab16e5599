// Run from the repository's root. It checks the files that tsconfig.json does.

import js from "@eslint/js";
import tsconfig from "./tsconfig.json" with { type: "json" };

export default [
  { ignores: tsconfig.exclude.map((path) => path.replace("../../", "")) },
  js.configs.recommended,
  // tsc finds undefined names, and it knows the globals of the browser and of the viewer.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
];
