// Questions to the user, and passing notices.

import { explain } from "./api.js";
import { byId, formIn, make } from "./dom.js";

const NOTICE_MILLISECONDS = 7000;
let noticeTimer = 0;

/** @param {(Node | string)[]} words */
export function notify(...words) {
  const notice = byId("notice");
  notice.replaceChildren(...words);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(
    () => notice.replaceChildren(),
    NOTICE_MILLISECONDS * (notice.querySelector("button") ? 3 : 1),
  );
}

/**
 * A button for a notice, which takes back what the notice tells of.
 * @param {() => unknown} act
 */
export function bringBack(act) {
  const onclick = () => {
    notify();
    return act();
  };
  return make("button", { onclick }, "Bring it back");
}

/**
 * Asks first, and says in the dialog if it then fails.
 * @template T
 * @param {{question: string, text: string, yes: string}} words
 * @param {() => Promise<T>} act
 */
export function confirmed({ question, text, yes }, act) {
  byId("confirm-title").textContent = question;
  byId("confirm-text").textContent = text;
  byId("confirm-yes").textContent = yes;
  return converse("confirm-dialog", {}, act);
}

/**
 * Opens a dialog, and keeps it open until `act` succeeds or the user gives up.
 * @template T
 * @param {string} id
 * @param {Record<string, string>} values what its fields begin with
 * @param {(field: (name: string) => string, button: string, form: FormData) => Promise<T>} [act]
 * @returns {Promise<T | undefined>} what `act` gave, once the dialog has closed
 */
export function converse(id, values = {}, act = undefined) {
  const dialog = byId(id, HTMLDialogElement);
  const form = formIn(id);
  const trouble = form.querySelector(".trouble");
  /** @type {T | undefined} */
  let result;
  let isActing = false;
  form.reset();
  trouble?.replaceChildren();
  for (const [name, value] of Object.entries(values)) form[name].value = value;
  /** @type {HTMLElement} */ (form.querySelector(".cancel")).onclick = () => dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isActing) return;
    isActing = true;
    const data = new FormData(form);
    try {
      result = await act?.(
        (name) => String(data.get(name) ?? "").trim(),
        event.submitter?.getAttribute("value") ?? "",
        data,
      );
      dialog.close();
    } catch (error) {
      trouble?.replaceChildren(...explain(error));
    } finally {
      isActing = false;
    }
  };
  dialog.showModal();
  // For a dialog that shows what its fields come to.
  form.dispatchEvent(new Event("input"));
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(result);
  });
}
