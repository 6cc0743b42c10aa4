// Small helpers for the page. Text always goes in as text; only `showView` takes markup.

/**
 * The element with this id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} id */
export function isShown(id) {
  return byId(id).offsetParent !== null;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Shows a view that the program drew. One that has not changed is left alone, with its focus and selection.
 * @param {Element} holder
 * @param {string} markup
 * @returns {boolean} whether it changed
 */
export function showView(holder, markup) {
  if (shown.get(holder) === markup) return false;
  shown.set(holder, markup);
  holder.innerHTML = markup;
  return true;
}

/**
 * A picture that the program drew, beside words that say the same.
 * @param {string} markup
 */
export function icon(markup, className = "") {
  const holder = make("span", { className, ariaHidden: "true" });
  showView(holder, markup);
  return holder;
}

/**
 * A button that looks like a link.
 * @param {string} words
 * @param {() => unknown} onclick
 */
export function link(words, onclick, properties = {}) {
  return make("button", { type: "button", className: "link", onclick, ...properties }, words);
}

/**
 * @param {string} words
 * @param {string} place a page of the manual, `#`, and a section
 */
export function manualLink(words, place) {
  const button = make("button", { type: "button", className: "link" }, words);
  button.dataset.manual = place;
  return button;
}

/**
 * What a form's fields hold.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function fieldsOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
}

/** @param {string} id of a dialog, or of whatever else has one form */
export function formIn(id) {
  return /** @type {HTMLFormElement} */ (byId(id).querySelector("form"));
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content, type = "text/plain;charset=utf-8") {
  make("a", { href: URL.createObjectURL(new Blob([content], { type })), download: name }).click();
}

/** @param {string} base64 */
export function bytesIn(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at += 1) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/**
 * The nearest element that matches, from where an event happened.
 * @param {Event} event
 * @param {string} selector
 */
export function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * A message of the program's as a sentence, with what it quotes set as code.
 * @param {string} message
 */
export function sentence(message) {
  return prose(message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$|^$/.test(message) ? "" : "."));
}

/** @param {string} text with code in backticks */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
