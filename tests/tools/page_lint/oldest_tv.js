// What the TV's oldest browser lacks, by MDN's data. package.json names that browser.

import { createRequire } from "node:module";
import browserslist from "browserslist";

export const compatData = createRequire(import.meta.url)("@mdn/browser-compat-data");
const oldest = Number(browserslist(undefined, { env: "tv" }).at(-1).split(" ")[1]);

/** `feature` is a node of `compatData`. Whatever the data does not list is taken to be there. */
export function tvLacks(feature) {
  const isThere = ({ version_added: added, flags, prefix }) => !flags && !prefix && parseFloat(`${added}`.replace("≤", "")) <= oldest;
  return Boolean(feature?.__compat) && ![feature.__compat.support.chrome].flat().some(isThere);
}
