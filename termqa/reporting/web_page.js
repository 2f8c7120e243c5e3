// Shows one section at a time, and filters the rows of each. Without this, the page shows all.
"use strict";

const STEP = 200;
const sections = [...document.querySelectorAll("section")];
const refreshers = [];
let isPrinting = false;

// A search ignores case, accents, and the vowel marks of Arabic and Hebrew.
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function showSection() {
  const shown = sections.find((section) => `#${section.id}` === location.hash) ?? sections[0];
  for (const section of sections) section.hidden = !isPrinting && section !== shown;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${shown.id}` ? "page" : null;
  }
}

function addFilters(filters) {
  const section = filters.parentElement;
  const [search, output, more] = ["input", "output", "button"].map((s) => section.querySelector(s));
  const lists = [...filters.querySelectorAll("select")];
  const rows = [...section.querySelectorAll("tbody tr")];
  const texts = [];
  const textOf = (n) => (texts[n] ??= folded([...rows[n].cells].map((c) => c.textContent).join("\n")));
  let room = STEP;

  function refresh() {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    let fitting = 0;
    rows.forEach((row, n) => {
      const choices = row.dataset.choices.split(" ");
      const fits =
        lists.every((list, place) => !list.value || list.value === choices[place]) &&
        words.every((word) => textOf(n).includes(word));
      fitting += fits;
      row.classList.toggle("later", !fits || (fitting > room && !isPrinting));
    });
    for (const group of section.querySelectorAll("tbody")) {
      group.hidden = !group.querySelector("tr:not(.later)");
    }
    const [part, whole] = [fitting, rows.length].map((number) => number.toLocaleString("en"));
    output.value = `${fitting < rows.length ? `${part} of ` : ""}${whole} row${rows.length > 1 ? "s" : ""}`;
    more.hidden = fitting <= room;
    more.textContent = `Show more (${(fitting - room).toLocaleString("en")} left)`;
  }

  filters.addEventListener("input", () => {
    room = STEP;
    refresh();
  });
  more.addEventListener("click", () => {
    room += 5 * STEP;
    refresh();
  });
  filters.hidden = false;
  refreshers.push(refresh);
  refresh();
}

for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    isPrinting = event === "beforeprint";
    refreshers.forEach((refresh) => refresh());
    showSection();
  });
}
addEventListener("hashchange", showSection);
showSection();
document.querySelectorAll(".filters").forEach(addFilters);
