// Views describe elements with `h`, and `patch` changes only what differs in the document.
// An element that stays keeps its focus, its scroll position and whatever was typed in it.

/**
 * @typedef {false | "" | null | undefined} Nothing
 * @typedef {`.${string}` | Nothing} Class Written with its dot, by which a test finds it.
 * @typedef {View | string | number | Nothing | Child[]} Child
 * @typedef {KnownProps & Record<string, unknown>} Props The rest are attributes and `--custom` properties.
 *
 * @typedef {object} View
 * @property {string} identity
 * @property {string} [tag]
 * @property {string} [text] In place of a tag.
 * @property {Omit<KnownProps, "class"> & Record<string, unknown>} props
 * @property {View[]} children
 *
 * @typedef {object} KnownProps
 * @property {unknown} [key] Tells siblings apart.
 * @property {Class | Class[]} [class]
 * @property {string} [initial] The text that a field starts with.
 * @property {string} [typed] The text of a field that the script keeps, and may change.
 * @property {boolean} [checked]
 * @property {string} [html] Only for Markdown that the server rendered.
 * @property {(element: HTMLElement) => void} [mounted] Called with the new element.
 * @property {(event: Event & {target: Element, currentTarget: HTMLElement}) => void} [onclick]
 * @property {(event: Event & {target: HTMLInputElement}) => void} [oninput]
 * @property {(event: Event & {target: HTMLInputElement}) => void} [onchange]
 * @property {(event: KeyboardEvent & {target: HTMLElement}) => void} [onkeydown]
 * @property {(event: Event) => void} [onsubmit]
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * `h("p.note.dim", {title: "…"}, "text", child)`. A string is always text, never markup.
 * @param {string} selector
 * @param {Props | Child} [first]
 * @param {Child[]} rest
 * @returns {View}
 */
export function h(selector, first, ...rest) {
  const [props, children] = isProps(first) ? [first, rest] : [{}, [first, rest]];
  const [tag, ...classes] = [selector, props.class].flat().filter(Boolean).join("").split(".");
  const { key = "" } = props;
  return {
    identity: `${selector} ${key}`,
    tag,
    props: { ...props, class: classes.join(" ") || undefined },
    children: views(children),
  };
}

/**
 * @param {Props | Child} first
 * @returns {first is Props}
 */
function isProps(first) {
  return first instanceof Object && !Array.isArray(first) && !("identity" in first);
}

/**
 * @param {Child} child
 * @returns {View[]}
 */
function views(child) {
  if (Array.isArray(child)) return child.flatMap(views);
  if (!child && child !== 0) return [];
  return [typeof child === "object" ? child : { identity: "", text: String(child), props: {}, children: [] }];
}

/**
 * The element that a selector finds, which must be there and of that type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${selector}.`);
}

/**
 * Make an element's children match these descriptions.
 * @param {Element} parent
 * @param {View[]} children
 */
export function patch(parent, children) {
  /** @type {Map<string | null, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const { identity = null } = drawn.get(node) || {};
    const alike = spare.get(identity);
    if (alike) alike.push(node);
    else spare.set(identity, [node]);
  }
  const nodes = children.map((view) => (spare.get(view.identity) || []).shift() || create(view, parent));
  // Those that go are removed first, since moving one that stays would take its focus.
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, place) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, children[place]);
  });
}

/**
 * @param {View} view
 * @param {Element} parent
 */
function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * @param {ChildNode} node
 * @param {View} view
 */
function update(node, view) {
  const before = drawn.get(node);
  drawn.set(node, view);
  if (!(node instanceof HTMLElement || node instanceof SVGElement)) {
    if (!before || view.text !== before.text) node.nodeValue = view.text || "";
    return;
  }
  const { props } = view;
  const former = before ? before.props : {};
  for (const name in { ...former, ...props }) {
    if (props[name] !== former[name]) set(node, name, props[name]);
  }
  if (!("html" in props)) patch(node, view.children);
  if ("checked" in props) Object.assign(node, { checked: props.checked });
  if (node instanceof HTMLTextAreaElement && props.typed !== undefined && node.value !== props.typed) node.value = props.typed;
  if (before) return;
  if ("initial" in props) Object.assign(node, { value: props.initial || "" });
  if (node instanceof HTMLElement && props.mounted) props.mounted(node);
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  if (["key", "initial", "typed", "checked", "mounted"].includes(name)) return;
  if (name === "html") element.innerHTML = String(value);
  else if (name.startsWith("on")) Object.assign(element, { [name]: handler(value) });
  else if (name.startsWith("--")) element.style.setProperty(name, String(value));
  else if (value === undefined || value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
}

/**
 * What a handler returns is dropped: a `false` would cancel the event, and with it a typed letter.
 * @param {unknown} run
 * @returns {EventListener | null}
 */
function handler(run) {
  return typeof run === "function" ? (event) => void run(event) : null;
}
