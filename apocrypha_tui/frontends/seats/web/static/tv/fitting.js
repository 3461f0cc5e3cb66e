// Nobody can scroll a TV. What is too long for its box is made smaller, and then turns its own pages.

const STEP = 0.05;
const TURN = 0.7;
const LEAST_MS_PER_PAGE = 12000;
const MS_PER_LETTER = 60;
const MS_BETWEEN_LOOKS = 1000;
/** @type {WeakMap<HTMLElement, number>} How long each box has shown its page. */
const shownFor = new WeakMap();
const boxes = () => [...document.querySelectorAll("[data-fit]")].filter((box) => box instanceof HTMLElement);

/** @param {HTMLElement} box */
function overflows({ firstChild: content, clientHeight }) {
  return content instanceof HTMLElement && content.offsetHeight > clientHeight + 1;
}

/** A box's `data-fit` is the smallest scale at which it can still be read across a room. */
export function fitAll() {
  for (const box of boxes()) {
    const { scrollTop } = box;
    let scale = 1;
    box.style.setProperty("--fit", `${scale}`);
    while (overflows(box) && scale - STEP > Number(box.dataset.fit) - STEP / 2) {
      scale -= STEP;
      box.style.setProperty("--fit", `${scale}`);
    }
    box.toggleAttribute("data-long", overflows(box));
    box.scrollTop = scrollTop;
  }
}

/** A page of the conversation stays long enough to be read aloud. */
export function keepScrolling() {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  setInterval(() => {
    for (const box of boxes()) {
      if (!overflows(box)) continue;
      const spoken = box.matches(".tv-talk") ? box.textContent || "" : "";
      const letters = (spoken.length * TURN * box.clientHeight) / box.scrollHeight;
      const shown = (shownFor.get(box) || 0) + MS_BETWEEN_LOOKS;
      const isRead = shown >= Math.max(LEAST_MS_PER_PAGE, letters * MS_PER_LETTER);
      shownFor.set(box, isRead ? 0 : shown);
      if (!isRead) continue;
      const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
      box.scrollTo({ top: atEnd ? 0 : box.scrollTop + TURN * box.clientHeight, behavior });
    }
  }, MS_BETWEEN_LOOKS);
}
