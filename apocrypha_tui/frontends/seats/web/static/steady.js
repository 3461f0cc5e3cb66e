// Keeps a tap from landing on a button that the person has not had time to see.

const MS_TO_NOTICE = 400;
const PIXELS_UNNOTICED = 6;

function places() {
  const buttons = [...document.querySelectorAll("button[data-steady]")];
  const usable = buttons.filter((button) => !button.closest("[inert]"));
  return new Map(usable.map((button) => [button, button.getBoundingClientRect().top]));
}

/** The button ignores taps for a moment. They reach nothing beneath it. */
export function settle(button) {
  button.dataset.settling = "";
  clearTimeout(button.settled);
  button.settled = setTimeout(() => delete button.dataset.settling, MS_TO_NOTICE);
}

/** Call `draw`, and then settle each button that it has brought into view or moved. */
export function drawSteadily(draw) {
  const before = places();
  draw();
  for (const [button, top] of places()) {
    if (!(Math.abs(top - before.get(button)) <= PIXELS_UNNOTICED)) settle(button);
  }
}
