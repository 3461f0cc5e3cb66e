// Nobody can scroll a TV. What is too long for its box is made smaller, and then turns its own pages.

const STEP = 0.05;
const MS_PER_PAGE = 12000;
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

export function keepScrolling() {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  setInterval(() => {
    for (const box of boxes()) {
      if (!overflows(box)) continue;
      const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
      box.scrollTo({ top: atEnd ? 0 : box.scrollTop + 0.7 * box.clientHeight, behavior });
    }
  }, MS_PER_PAGE);
}
