// Views describe elements with `h`, and `patch` changes only what differs in the document.
// An element that stays keeps its focus, its scroll position and whatever was typed in it.

const SVG = "http://www.w3.org/2000/svg";

/**
 * `h("p.note.dim", {title: "…"}, "text", child)`. A string is always text, never markup.
 *
 * Besides attributes, the properties may be: `key`, which tells siblings apart; `class`; `on…`
 * handlers; `--custom` CSS properties; `initial`, the text that a field starts with; `checked`;
 * `mounted`, called with the new element; and `html`, only for Markdown that the server rendered.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = rest[0] && rest[0].constructor === Object && !("children" in rest[0]);
  const props = hasProps ? { ...rest.shift() } : {};
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || undefined;
  const children = rest.flat(Infinity).filter((child) => child || child === 0);
  return {
    tag,
    props,
    identity: `${selector} ${props.key ?? ""}`,
    children: children.map((child) =>
      typeof child === "object" ? child : { identity: "", text: String(child) },
    ),
  };
}

/** Make an element's children match these descriptions. */
export function patch(parent, views) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = node.view?.identity;
    if (!spare.has(identity)) spare.set(identity, []);
    spare.get(identity).push(node);
  }
  const nodes = views.map((view) => spare.get(view.identity)?.shift() ?? create(view, parent));
  // Those that go are removed first, since moving one that stays would take its focus.
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, place) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, views[place]);
  });
}

function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, view) {
  const before = node.view;
  node.view = view;
  if (!view.tag) {
    if (node.data !== view.text) node.data = view.text;
    return;
  }
  const { props } = view;
  for (const name in { ...before?.props, ...props }) {
    if (props[name] !== before?.props[name]) set(node, name, props[name]);
  }
  if (!("html" in props)) patch(node, view.children);
  if ("checked" in props) node.checked = props.checked;
  if (before) return;
  if ("initial" in props) node.value = props.initial ?? "";
  props.mounted?.(node);
}

function set(element, name, value) {
  if (["key", "initial", "checked", "mounted"].includes(name)) return;
  if (name === "html") element.innerHTML = value;
  // What a handler returns is dropped: a `false` would cancel the event, and with it a typed letter.
  else if (name.startsWith("on")) element[name] = value && ((event) => void value(event));
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (value === undefined || value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}
