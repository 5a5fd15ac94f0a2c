"use strict";
const search = document.querySelector("aside input");
const note = document.getElementById("status");
const buttons = [...document.querySelectorAll("#labels button")];

// Neither letter case nor accents count in a search.
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const entries = [...document.querySelectorAll("#index li")].map((item) => ({
  item,
  name: folded(item.querySelector("bdi").textContent),
}));

function filter() {
  const words = folded(search.value).split(/\s+/);
  const labels = buttons.filter((b) => b.ariaPressed === "true").map((b) => b.dataset.label);
  let shown = 0;
  for (const { item, name } of entries) {
    const wanted = labels.length === 0 || labels.includes(item.dataset.label);
    item.hidden = !(wanted && words.every((word) => name.includes(word)));
    shown += !item.hidden;
  }
  note.textContent =
    shown < entries.length
      ? `${shown} of ${entries.length} match.`
      : "Click an entity to step through its mentions.";
}

let chosen = { link: null, marks: [], at: -1 };

function step(link, by) {
  if (link !== chosen.link) {
    chosen.link?.classList.remove("chosen");
    for (const mark of chosen.marks) mark.classList.remove("chosen", "current");
    const marks = [...document.querySelectorAll(`mark[data-entry="${link.hash.slice(1)}"]`)];
    chosen = { link, marks, at: by > 0 ? -1 : 0 };
    for (const element of [link, ...marks]) element.classList.add("chosen");
  }
  const { marks } = chosen;
  marks[chosen.at]?.classList.remove("current");
  chosen.at = (chosen.at + by + marks.length) % marks.length;
  marks[chosen.at].classList.add("current");
  marks[chosen.at].scrollIntoView();
  note.textContent = `Mention ${chosen.at + 1} of ${marks.length}. Shift-click goes back.`;
}

search.addEventListener("input", filter);
for (const button of buttons) {
  button.addEventListener("click", () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    filter();
  });
}
document.getElementById("index").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  step(link, event.shiftKey ? -1 : 1);
});
filter();
