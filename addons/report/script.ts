/** Runs in the page. It only hides and opens questions, and never makes markup. */
export const SCRIPT = `
const form = document.querySelector("form");
const questions = [...document.querySelectorAll(".question")];
const texts = new Map();

function textOf(question) {
  if (!texts.has(question)) texts.set(question, question.textContent.toLowerCase());
  return texts.get(question);
}

function filter() {
  const words = form.search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const chosen = [...form.querySelectorAll("select")].filter((select) => select.value);
  for (const question of questions) {
    const tags = question.dataset.tags.split(" ");
    const isTagged = chosen.every((select) => tags.includes(select.value));
    question.hidden = !(isTagged && words.every((word) => textOf(question).includes(word)));
  }
  const shown = questions.filter((question) => !question.hidden).length;
  form.querySelector("[role=status]").textContent = shown + " of " + questions.length + " shown";
}

function openLinked() {
  const question = document.getElementById(location.hash.slice(1));
  if (!questions.includes(question)) return;
  if (question.hidden) form.reset();
  filter();
  question.open = true;
  question.scrollIntoView();
  question.querySelector("summary").focus({ preventScroll: true });
}

function focusSearch(event) {
  if (event.key !== "/" || event.target === form.search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  form.search.focus();
}

if (form) {
  form.hidden = false;
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("keydown", focusSearch);
  addEventListener("hashchange", openLinked);
  // A browser restores the form's values after this script has run.
  addEventListener("pageshow", filter);
  openLinked();
}
`;
