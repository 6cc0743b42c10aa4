// Playing a game as a person would, by the pointer alone.

const MOST_CLICKS = 5000;

/** Waits for a person's turn or the end, and gives the point to click next, if any. */
async function nextClick(frame) {
  const found = await frame.waitForFunction(() => {
    if (document.querySelector("#table").ariaBusy !== "false") return false;
    if (/win|drawn|stalled/.test(document.querySelector("#turn").textContent)) return { isOver: true };
    const wanted = ["#why:not(:empty) ~ *", "#act:enabled", "#field .can-land", "#field .can-move", "#moves button"];
    const [needsChoice, ...targets] = wanted.map((selector) => document.querySelector(selector));
    const box = (needsChoice ? targets.at(-1) : targets.find(Boolean))?.getBoundingClientRect();
    return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  });
  return found.jsonValue();
}

/** `frame` fills the window of `page`. */
export async function playToTheEnd(page, frame = page) {
  for (let clicks = 0; clicks < MOST_CLICKS; clicks += 1) {
    const { isOver, x, y } = await nextClick(frame);
    if (isOver) break;
    await page.mouse.click(x, y);
  }
  return frame.locator("#turn").textContent();
}
