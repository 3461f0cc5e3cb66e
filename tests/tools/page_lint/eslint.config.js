import js from "@eslint/js";
import globals from "globals";

const message = "Give classes to `h`, where test_classes.py finds them.";

export default [
  js.configs.recommended,
  {
    // Later syntax would stop the page on a phone from 2022.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      "no-restricted-properties": ["error", { property: "classList", message }, { property: "className", message }],
    },
  },
  // Chromium 76, in a TV from 2021, has all of ES2019. tsconfig.tv.json checks the methods.
  { files: ["**/static/{shared,tv}/*.js"], languageOptions: { ecmaVersion: 2019 } },
];
