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
