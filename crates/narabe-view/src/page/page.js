// The list of sentences: drawing on demand, sorting, finding, keys and export.

const byId = (id) => document.getElementById(id);
const list = document.querySelector("main");
const sheets = byId("sheets").textContent.split("\n").filter(Boolean).map((line) => JSON.parse(line));
const methods = [...new Set(sheets.flatMap((sheet) => sheet.outcomes.map((outcome) => outcome.method)))];
const sheetOf = new Map();

// Strings become text nodes, so nothing in a sentence is ever read as markup.
function html(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

const table = (rows) =>
  html("table", {}, ...rows.map(([head, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, head), ...cells.map((cell) => html("td", {}, cell)))));

const tauOf = (sheet, method) => sheet.outcomes.find((outcome) => outcome.method === method)?.tau ?? null;
const change = (sheet, { tau }) => (tau === null ? "" : `tau ${sheet.target.tau.toFixed(3)} → ${tau.toFixed(3)}`);

const clauseTree = (sheet) => ({
  brackets: sheet.clauses.map(({ id, words, cluster }) => ({ words, label: `${id} (${cluster})` })),
});

function figure(title, draw) {
  const drawing = new Figure(ON_PAGE);
  draw(drawing);
  const picture = drawing.finish(title);
  // A long sentence shrinks to fit for as long as it stays legible, and then scrolls.
  picture.style.minWidth = `${0.7 * drawing.width}px`;
  return html("div", { className: "figure" }, picture);
}

function outcomeSection(sheet, outcome) {
  const text = (words) => words.map((word) => (typeof word === "string" ? word : sheet.words[word])).join(" ");
  const names = [...new Set(outcome.steps.map((step) => step.rule))];
  const steps = table(outcome.steps.map((step) => [step.rule, text(step.words)]));
  return html("section", {},
    html("h3", {}, outcome.method, html("span", { className: "note" }, change(sheet, outcome))),
    figure(`${outcome.method}: ${text(outcome.words)}`, (drawing) => drawing.reordering(sheet, outcome)),
    names.length > 0
      ? html("details", {}, html("summary", {}, `Rules: ${names.join(", ")}`), steps)
      : html("p", { className: "note" }, "No rule fired."));
}

function clauseSection(sheet) {
  return html("section", {},
    html("h3", {}, "clauses"),
    figure("The nested clauses", (drawing) => drawing.tree("", sheet.words, clauseTree(sheet))),
    table(sheet.clauses.map(({ id, cluster, pattern, rule }) => [id, `cluster ${cluster}, ${rule}`, html("code", {}, pattern)])),
    html("h3", {}, "parts"),
    table(sheet.parts.map(({ id, text }) => [id, text])));
}

function draw(card) {
  if (!card.classList.contains("undrawn")) return;
  const sheet = sheetOf.get(card);
  card.classList.remove("undrawn");
  card.firstChild.append(html("button", { type: "button", onclick: () => exportSvg(sheet) }, "Export SVG"));
  if (sheet.failure) card.append(html("p", { className: "note" }, `Left as it is: ${sheet.failure}.`));
  if (sheet.tree) {
    card.append(html("section", { className: "tree" }, figure("The tree", (drawing) => drawing.tree("tree", sheet.words, sheet.tree))));
  }
  card.append(html("div", { className: "outcomes" }, ...sheet.outcomes.map((outcome) => outcomeSection(sheet, outcome))));
  if (sheet.parts.length > 1) card.append(clauseSection(sheet));
}

function exportSvg(sheet) {
  const drawing = new Figure(ON_PAPER);
  if (sheet.tree && byId("trees").checked) drawing.tree("tree", sheet.words, sheet.tree);
  for (const outcome of sheet.outcomes) {
    drawing.heading([outcome.method, change(sheet, outcome)].filter(Boolean).join(": "));
    drawing.reordering(sheet, outcome);
  }
  if (sheet.clauses.length > 0) drawing.tree("clauses", sheet.words, clauseTree(sheet));
  const text = new XMLSerializer().serializeToString(drawing.finish(`Sentence ${sheet.number}`));
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  html("a", { href, download: `sentence-${sheet.number}.svg` }).click();
  URL.revokeObjectURL(href);
}

const nearView = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => draw(entry.target)),
  { rootMargin: "800px" });

const cards = sheets.map((sheet) => {
  const heading = html("header", {}, html("h2", {}, `${sheet.number}`), html("p", {}, sheet.words.join(" ")));
  const card = html("article", { className: "undrawn", id: `s${sheet.number}`, tabIndex: 0 }, heading);
  sheetOf.set(card, sheet);
  nearView.observe(card);
  return card;
});

function arrange() {
  const squeezed = (text) => text.replace(/\s/g, "").toLowerCase();
  const [wanted, method] = [squeezed(byId("find").value), byId("sort").value];
  const shown = cards.filter((card) => !wanted || squeezed(sheetOf.get(card).words.join("")).includes(wanted));
  const key = (card) => tauOf(sheetOf.get(card), method) ?? 2;
  list.replaceChildren(...(method ? shown.toSorted((a, b) => key(a) - key(b)) : shown));

  const linked = shown.map((card) => sheetOf.get(card)).filter((sheet) => sheet.target?.tau != null);
  const mean = (tau) => (linked.reduce((sum, sheet) => sum + tau(sheet), 0) / linked.length).toFixed(3);
  const means = methods.map((name) => `${name} ${mean((sheet) => tauOf(sheet, name))}`);
  const taus = linked.length > 0 ? ` · mean tau: unchanged ${mean((sheet) => sheet.target.tau)}, ${means.join(", ")}` : "";
  byId("summary").textContent = `${shown.length} sentence${shown.length === 1 ? "" : "s"}${taus}`;
  scrollTo(0, 0);
}

function toggleTheme() {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const focusedCard = () => document.activeElement.closest("article");
const firstInView = () => [...list.children].find((card) => card.getBoundingClientRect().bottom > 100);

function step(sibling) {
  const card = focusedCard() ? focusedCard()[sibling] : firstInView();
  if (!card) return;
  draw(card);
  card.focus({ preventScroll: true });
  card.scrollIntoView();
}

const KEYS = {
  j: () => step("nextElementSibling"),
  k: () => step("previousElementSibling"),
  e: () => list.firstChild && exportSvg(sheetOf.get(focusedCard() ?? firstInView())),
  t: toggleTheme,
  "/": () => byId("find").focus(),
  s: () => {
    byId("sort").selectedIndex = (byId("sort").selectedIndex + 1) % byId("sort").length;
    arrange();
  },
};

addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.activeElement.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("#find, select") || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
});

// Pointing at a word picks out its lines.
list.addEventListener("pointerover", ({ target }) => {
  const [drawing, word] = [target.closest("svg"), target.dataset.word];
  drawing?.classList.toggle("is-tracing", word !== undefined);
  drawing?.querySelectorAll("[data-word]").forEach((node) => node.classList.toggle("traced", node.dataset.word === word));
});
list.addEventListener("pointerout", ({ target }) => target.closest("svg")?.classList.remove("is-tracing"));

if (sheets.some((sheet) => sheet.target?.tau != null)) {
  byId("sort").append(...methods.map((method) => html("option", { value: method }, `worst tau: ${method}`)));
}
byId("sort").onchange = byId("find").oninput = arrange;
byId("trees").onchange = () => list.classList.toggle("no-trees", !byId("trees").checked);
byId("theme").onclick = toggleTheme;
arrange();
