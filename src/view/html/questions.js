// Keeps a second reader's answers in their browser, and saves them as a file to send back.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const sections = [...form.querySelectorAll("section")];
const storeKey = `astragal-answers:${form.dataset.game}`;

/**
 * @param {Element} holder
 * @param {string} selector
 */
function inputIn(holder, selector) {
  return /** @type {HTMLInputElement | null} */ (holder.querySelector(`input${selector}`));
}

/** @typedef {{key?: string, question?: string, says: string, example: string | null, remark: string}} Given */

/** @returns {{astragal_answers: number, game?: string, reader: string, answers: Given[]}} */
function collect() {
  const answers = sections.flatMap((section) => {
    const chosen = inputIn(section, ":checked");
    const remark = inputIn(section, '[type="text"]')?.value ?? "";
    if (!chosen && !remark) return [];
    const example = chosen?.value.startsWith("example") ? chosen.value : null;
    const says = chosen?.parentElement?.textContent ?? "";
    return [{ key: section.dataset.key, question: section.dataset.question, says, example, remark }];
  });
  const reader = inputIn(form, '[name="reader"]')?.value.trim() ?? "";
  return { astragal_answers: 1, game: form.dataset.game, reader, answers };
}

/** @param {ReturnType<typeof collect>} kept */
function restore({ reader, answers }) {
  const name = inputIn(form, '[name="reader"]');
  if (name && !name.value) name.value = reader;
  for (const section of sections) {
    const given = answers.find((it) => it.question === section.dataset.question);
    if (!given) continue;
    for (const input of section.querySelectorAll("input")) {
      if (input.type === "text") input.value = given.remark;
      else input.checked = input.parentElement?.textContent === given.says;
    }
  }
}

function showProgress() {
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  output.value = `${sections.filter((it) => inputIn(it, ":checked")).length} of ${sections.length} answered`;
}

form.addEventListener("input", () => {
  showProgress();
  try {
    localStorage.setItem(storeKey, JSON.stringify(collect()));
  } catch {
    // The answers are still in the form, and can be saved from there.
    window.onbeforeunload = (event) => event.preventDefault();
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(collect(), null, 2)], { type: "application/json" }));
  link.download = `${form.dataset.game} answers.json`;
  link.click();
});

try {
  const kept = localStorage.getItem(storeKey);
  if (kept) restore(JSON.parse(kept));
} catch {
  // A browser that keeps nothing starts with an empty form.
}
showProgress();
