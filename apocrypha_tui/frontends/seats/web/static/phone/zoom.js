// Pinch, double tap, drag, the wheel and the keys, on a picture that fills its frame.

/** @typedef {{x: number, y: number}} Point In pixels from the middle of the frame. */

const MOST = 10;
const BY_DOUBLE_TAP = 3;
const MS_BETWEEN_TAPS = 350;
const PIXELS_OF_A_TAP = 24;
const MIDDLE = { x: 0, y: 0 };
/** @type {Record<string, [number, number, number] | undefined>} The factor, and the move across and down. */
const KEYS = {
  "+": [1.5, 0, 0],
  "=": [1.5, 0, 0],
  "-": [1 / 1.5, 0, 0],
  ArrowLeft: [1, 60, 0],
  ArrowRight: [1, -60, 0],
  ArrowUp: [1, 0, 60],
  ArrowDown: [1, 0, -60],
};

/**
 * @param {Point} one
 * @param {Point} other
 */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * It sets `--zoom`, `--x` and `--y` on the frame.
 * @param {HTMLElement} frame
 * @param {Messages.Picture} picture
 */
export function makeZoomable(frame, { width, height }) {
  let [zoom, x, y] = [1, 0, 0];
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {Point | null} Where the one finger came down, while this may still be a tap. */
  let landed = null;
  let lastTap = { at: MIDDLE, time: -Infinity };

  /**
   * Enlarge by a factor, and bring what was under one point under another. No edge leaves the frame's.
   * @param {number} factor
   * @param {Point} from
   * @param {Point} to
   */
  function move(factor, from, to = from) {
    const { clientWidth: across, clientHeight: down } = frame;
    const next = Math.min(Math.max(zoom * factor, 1), MOST);
    const scale = next * Math.min(across / width, down / height);
    /** @type {(offset: number, spare: number) => number} */
    const within = (offset, spare) => Math.sign(offset) * Math.min(Math.abs(offset), Math.max(spare / 2, 0));
    x = within(to.x + ((x - from.x) * next) / zoom, scale * width - across);
    y = within(to.y + ((y - from.y) * next) / zoom, scale * height - down);
    zoom = next;
    for (const [name, value] of Object.entries({ zoom, x: `${x}px`, y: `${y}px` })) frame.style.setProperty(`--${name}`, `${value}`);
  }

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const box = frame.getBoundingClientRect();
    return { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
  }

  function grip() {
    const [one, other = one] = fingers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: distance(one, other) || 1 };
  }

  frame.onpointerdown = (event) => {
    frame.setPointerCapture(event.pointerId);
    landed = fingers.size === 0 ? pointOf(event) : null;
    fingers.set(event.pointerId, pointOf(event));
  };
  frame.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, pointOf(event));
    const after = grip();
    if (landed && distance(landed, after) > PIXELS_OF_A_TAP) landed = null;
    move(after.spread / before.spread, before, after);
  };
  frame.onpointercancel = (event) => fingers.delete(event.pointerId);
  frame.onpointerup = (event) => {
    if (!fingers.delete(event.pointerId) || !landed) return;
    const isSecond = event.timeStamp - lastTap.time < MS_BETWEEN_TAPS && distance(lastTap.at, landed) < 2 * PIXELS_OF_A_TAP;
    if (isSecond) move(zoom > 1 ? 0 : BY_DOUBLE_TAP, landed);
    lastTap = { at: landed, time: isSecond ? -Infinity : event.timeStamp };
  };
  frame.onwheel = (event) => {
    event.preventDefault();
    move(event.deltaY < 0 ? 1.2 : 1 / 1.2, pointOf(event));
  };
  frame.onkeydown = ({ key }) => {
    const step = KEYS[key];
    if (step) move(step[0], MIDDLE, { x: step[1], y: step[2] });
  };
  new ResizeObserver(() => move(1, MIDDLE)).observe(frame);
}
