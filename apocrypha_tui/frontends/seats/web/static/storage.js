// What the browser keeps between visits. Where it will keep nothing, this lasts until a reload.

const kept = new Map();

export function recall(name) {
  if (kept.has(name)) return kept.get(name);
  try {
    return JSON.parse(localStorage.getItem(`apocrypha.${name}`));
  } catch {
    return null;
  }
}

/** Null forgets it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`apocrypha.${name}`);
    else localStorage.setItem(`apocrypha.${name}`, JSON.stringify(value));
    kept.delete(name);
  } catch {
    kept.set(name, value);
  }
}

const KEYS_KEPT = 16;

/** Change one key of a stored object. Null forgets it. Only the latest keys are kept. */
export function rememberUnder(name, key, value) {
  const others = Object.entries(recall(name) ?? {}).filter(([other]) => other !== key);
  const all = value === null ? others : [...others, [key, value]];
  remember(name, Object.fromEntries(all.slice(-KEYS_KEPT)));
}
