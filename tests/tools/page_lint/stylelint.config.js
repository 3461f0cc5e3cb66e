import browserslist from "browserslist";
import stylelint from "stylelint";
import { compatData, tvLacks } from "./oldest_tv.js";

const GAP = "pages/gap-only-in-grids";
const KEYWORDS = "pages/old-keywords";
// A phone that passes over these loses nothing.
const HARMLESS = [
  "properties.overscroll-behavior",
  "properties.scrollbar-width",
  "properties.align-content.flex_context.start_end",
];

// Browser data cannot tell whether a `gap` is a grid's or a flex box's, which came in Chromium 84.
const gapOnlyInGrids = stylelint.createPlugin(GAP, () => (root, result) => {
  root.walkDecls(/^(grid-)?(row-|column-)?gap$/, (node) => {
    if (node.parent.some(({ prop, value }) => prop === "display" && value.endsWith("grid"))) return;
    const message = "An old TV has no gap in a flex box. Use margins, or put `display: grid` in this rule.";
    stylelint.utils.report({ ruleName: GAP, result, node, message });
  });
});

// stylelint-browser-compat misses some keywords and colours, such as `overflow-wrap: anywhere` and `light-dark()`.
const oldKeywords = stylelint.createPlugin(KEYWORDS, () => (root, result) => {
  root.walkDecls((node) => {
    const { properties, types } = compatData.css;
    for (const [, word, isFunction] of node.value.matchAll(/([\w-]+)(\()?/g)) {
      if (!tvLacks(isFunction ? types.color[word] : properties[node.prop]?.[word])) continue;
      stylelint.utils.report({ ruleName: KEYWORDS, result, node, word, message: `An old TV lacks "${node.prop}: ${word}".` });
    }
  });
});

function within(env, harmless = []) {
  const allow = { features: harmless, partialImplementation: true };
  return [true, { browserslist: browserslist(undefined, { env }), allow }];
}

export default {
  extends: "stylelint-config-recommended",
  plugins: ["stylelint-browser-compat", gapOnlyInGrids, oldKeywords],
  overrides: [
    { files: ["../../../**/static/phone/**/*.css"], rules: { "plugin/browser-compat": within("phone", HARMLESS) } },
    {
      files: ["../../../**/static/{shared,tv}/*.css"],
      rules: {
        "plugin/browser-compat": within("tv"),
        [GAP]: true,
        [KEYWORDS]: true,
        "max-nesting-depth": 0,
        "selector-disallowed-list": [[/:not\([^)]*[ >~+,]/], { message: "An old TV takes only a simple selector in `:not`." }],
      },
    },
  ],
};
