"use strict";
const PAGE = 25;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const form = document.querySelector("form");
const more = document.getElementById("more");
let limit = PAGE;

// A search for "accion" finds "Acción".
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// Leaves the chosen system's translation in view, and says whether the sentence passes.
function passes(article, { system, kind, query }) {
  let found = false;
  for (const row of all("[data-kinds]", article)) {
    row.hidden = system !== "" && !all("i", row).some((name) => name.textContent === system);
    found ||= !row.hidden && (kind === "" || row.dataset.kinds.split(" ").includes(kind));
  }
  const texts = all("div:not([hidden]) > p", article);
  return found && (query === "" || texts.some((p) => fold(p.textContent).includes(fold(query))));
}

function showSentences() {
  const choice = Object.fromEntries(new FormData(form));
  let articles = [];
  for (const listing of all(".listing")) {
    const { testSet, condition } = listing.dataset;
    listing.hidden = testSet !== choice.testSet || condition !== choice.condition;
    if (!listing.hidden) articles = all("article", listing);
  }
  const passing = articles.filter((article) => passes(article, choice));
  const shown = new Set(passing.slice(0, limit));
  for (const article of articles) article.hidden = !shown.has(article);
  document.querySelector("output").value = `${passing.length} of ${articles.length} sentences`;
  more.hidden = passing.length <= limit;
}

function filter() {
  limit = PAGE;
  showSentences();
}

function showTestSet(chosen) {
  const tabs = all("nav button");
  tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", index === chosen));
  all(".test-set").forEach((part, index) => (part.hidden = index !== chosen));
  // An average has no sentences of its own.
  const { testSet } = form.elements;
  const name = tabs[chosen].value;
  if ([...testSet.options].some((option) => option.value === name)) testSet.value = name;
  filter();
}

all("nav button").forEach((tab, index) => tab.addEventListener("click", () => showTestSet(index)));
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => {
  limit += 4 * PAGE;
  showSentences();
});
showTestSet(0);
