// Write the DOM's types without whatever the TV's oldest browser lacks, so that tsc refuses its use.
// Each declaration's comment links to its page at MDN, whose data says when browsers gained it.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { compatData, tvLacks } from "./oldest_tv.js";

const require = createRequire(import.meta.url);
const LINK = /developer\.mozilla\.org\/docs\/Web\/API\/([\w/]+)/;
const DECLARED = /^(?: {4}(?:readonly |get |set )?|declare (?:var|function) )(\w+)/;

/** `path` is such as "Element/replaceChildren". */
function isLacking(path) {
  const [owner, member] = path.split("/");
  const { api } = compatData;
  // A function that workers have too, such as `structuredClone`, is listed by itself.
  return tvLacks(member ? (api[owner]?.[member] ?? (owner === "Window" && api[member])) : api[owner]);
}

const kept = [];
let [link, dropped] = ["", ""];
for (const line of readFileSync(require.resolve("@types/web/index.d.ts"), "utf8").split(/\r?\n/)) {
  if (/^\s*(\/\*\*|\*)/.test(line)) {
    link = LINK.exec(line)?.[1] ?? link;
    continue;
  }
  const name = DECLARED.exec(line)?.[1];
  // Only the first of a function's overloads has a comment.
  dropped = name && (name === dropped || (link && isLacking(link))) ? name : "";
  link = "";
  if (/^declare var \w+: \{$/.test(line) && isLacking(name)) kept.push(line.replace(name, `lacking${name}`));
  else if (!dropped && !line.startsWith("/// <reference path")) kept.push(line);
}
writeFileSync("build/tv-dom.d.ts", kept.join("\n"));
