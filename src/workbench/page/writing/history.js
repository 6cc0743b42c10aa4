// What can be undone in one game's text. A browser's own history is one for the whole page.

/** @typedef {{start: number, removed: string, inserted: string, kind: string}} Change */
/** @typedef {import("./editor.js").Edit} Edit */

const MOST_CHANGES = 2000;

export class History {
  /** @type {Change[]} */
  done = [];
  /** @type {Change[]} */
  undone = [];

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /**
   * @param {string} now the text after a change
   * @param {number} caret where the change ends
   * @param {string} kind the `inputType` of typing; empty for a change that stands alone
   */
  note(now, caret, kind) {
    const change = { ...difference(this.text, now, caret), kind };
    if (now === this.text) return;
    const whole = joined(this.done.at(-1), change);
    if (whole && this.undone.length === 0) this.done.splice(-1, 1, whole);
    else this.done = [...this.done.slice(-MOST_CHANGES), change];
    [this.text, this.undone] = [now, []];
  }

  /** @returns {Edit | undefined} */
  undo() {
    return this.#reverse(this.done, this.undone);
  }

  /** @returns {Edit | undefined} */
  redo() {
    return this.#reverse(this.undone, this.done);
  }

  /**
   * @param {Change[]} from
   * @param {Change[]} to
   */
  #reverse(from, to) {
    const change = from.pop();
    if (!change) return undefined;
    const { start, removed, inserted } = change;
    const end = start + inserted.length;
    to.push({ start, removed: inserted, inserted: removed, kind: "" });
    this.text = this.text.slice(0, start) + removed + this.text.slice(end);
    return { start, end, text: removed };
  }
}

/**
 * @param {string} old
 * @param {string} now
 * @param {number} caret
 */
function difference(old, now, caret) {
  let [start, tail] = [0, 0];
  const shorter = Math.min(old.length, now.length);
  while (tail < Math.min(shorter, now.length - caret) && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
  while (start + tail < shorter && old[start] === now[start]) start += 1;
  return { start, removed: old.slice(start, old.length - tail), inserted: now.slice(start, now.length - tail) };
}

/**
 * Two changes as one, if the second goes on typing or deleting the same word.
 * @param {Change | undefined} first
 * @param {Change} next
 * @returns {Change | undefined}
 */
function joined(first, next) {
  if (first?.kind !== next.kind) return undefined;
  const kept = next.start - first.start;
  const isTyping = next.kind === "insertText" || next.kind === "insertCompositionText";
  if (isTyping && kept >= 0 && kept + next.removed.length === first.inserted.length) {
    const beginsWord = /\s$/.test(first.inserted) && /\S/.test(next.inserted);
    return beginsWord ? undefined : { ...first, inserted: first.inserted.slice(0, kept) + next.inserted };
  }
  if (next.kind === "deleteContentBackward" && kept + next.removed.length === 0 && !/^\s/.test(first.removed))
    return { ...next, removed: next.removed + first.removed };
  if (next.kind === "deleteContentForward" && kept === 0 && !/\s$/.test(first.removed))
    return { ...next, removed: first.removed + next.removed };
  return undefined;
}
