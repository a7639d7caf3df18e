// Draws the figures as SVG. Colours are attributes, so that a figure also stands alone.

const FONT = "system-ui, 'Noto Sans CJK JP', 'Hiragino Sans', 'Yu Gothic', sans-serif";
const [WORD_SIZE, LABEL_SIZE, GAP, ROW, BAND, LEVEL, MARGIN] = [16, 11, 12, 26, 56, 20, 56];
const ON_PAGE = { ink: "var(--ink)", faint: "var(--faint)", moved: "var(--moved)", crossing: "var(--crossing)" };
const ON_PAPER = { ink: "#000000", faint: "#62676e", moved: "#1d63c4", crossing: "#c2410c" };

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, size) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

function svg(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(key, value);
  }
  node.append(...children);
  return node;
}

// White space must show, and XML allows no control characters.
const visible = (text) => text.replace(/[\s\p{Cc}\uFFFE\uFFFF]/gu, "␣");

// Where each word of a row stands. A word takes the room of its tag if that is wider.
function place(words, tags = []) {
  let left = MARGIN;
  return words.map((word, index) => {
    const width = Math.max(widthOf(visible(word), WORD_SIZE), widthOf(tags[index] ?? "", LABEL_SIZE));
    const box = { left, right: left + width, middle: left + width / 2 };
    left += width + GAP;
    return box;
  });
}

// For each link, given as two positions, whether any other crosses it.
function crossed(links) {
  const sorted = links.map((_, index) => index).sort((a, b) => links[a][0] - links[b][0] || links[a][1] - links[b][1]);
  const result = links.map(() => false);
  let [highest, lowest] = [-Infinity, Infinity];
  for (const index of sorted) {
    result[index] ||= links[index][1] < highest;
    highest = Math.max(highest, links[index][1]);
  }
  for (const index of sorted.reverse()) {
    result[index] ||= links[index][1] > lowest;
    lowest = Math.min(lowest, links[index][1]);
  }
  return result;
}

// A figure that grows downwards.
class Figure {
  constructor(colours) {
    Object.assign(this, { colours, group: svg("g", {}), width: MARGIN, y: 4 });
  }

  text(text, x, y, size, colour, attributes = {}) {
    const style = { x, y, "font-size": size, fill: this.colours[colour], "text-anchor": "middle" };
    this.group.append(svg("text", { ...style, ...attributes }, text));
  }

  path(d, colour, word) {
    this.group.append(svg("path", { d, fill: "none", stroke: this.colours[colour], "data-word": word }));
  }

  heading(text) {
    this.y += ROW;
    this.text(text, 0, this.y - 8, 13, "ink", { "text-anchor": "start", "font-weight": "bold" });
    this.width = Math.max(this.width, widthOf(text, 14));
  }

  // `sources` gives each word's source index, or a string for one that was inserted.
  row(name, words, boxes, sources = []) {
    const y = this.y + 18;
    this.text(name, 0, y, LABEL_SIZE, "faint", { "text-anchor": "start" });
    words.forEach((word, index) => {
      const isInserted = typeof sources[index] === "string";
      const attributes = isInserted ? { "font-style": "italic" } : { "data-word": sources[index] };
      this.text(visible(word), boxes[index].middle, y, WORD_SIZE, isInserted ? "faint" : "ink", attributes);
    });
    this.width = Math.max(this.width, (boxes.at(-1)?.right ?? 0) + GAP);
    this.y += ROW;
  }

  // Each link is a position above, a position below, and its source word.
  band(above, below, links, colour) {
    const [top, middle, bottom] = [this.y, this.y + BAND / 2, this.y + BAND];
    crossed(links).forEach((isCrossed, index) => {
      const [from, to, word] = links[index];
      const [x1, x2] = [above[from].middle, below[to].middle];
      this.path(`M${x1} ${top}C${x1} ${middle} ${x2} ${middle} ${x2} ${bottom}`, isCrossed ? colour : "faint", word);
    });
    this.y = bottom;
  }

  // The translation, the source, the output, and the translation again: crossings before, moves, crossings after.
  reordering({ words, target }, outcome) {
    const output = outcome.words.map((word) => (typeof word === "string" ? word : words[word]));
    const [source, result, translation] = [words, output, target?.words ?? []].map((row) => place(row));
    const positions = new Map(outcome.words.map((word, position) => [word, position]));
    const links = target?.links ?? [];
    if (links.length > 0) {
      this.row("target", target.words, translation);
      this.band(translation, source, links.map(([word, other]) => [other, word, word]), "crossing");
    }
    this.row("source", words, source, [...words.keys()]);
    const kept = [...words.keys()].filter((word) => positions.has(word));
    this.band(source, result, kept.map((word) => [word, positions.get(word), word]), "moved");
    this.row("output", output, result, outcome.words);
    if (links.length > 0) {
      const carried = links.filter(([word]) => positions.has(word));
      this.band(result, translation, carried.map(([word, other]) => [positions.get(word), other, word]), "crossing");
    }
    if (target) this.row("target", target.words, translation);
  }

  // Arcs go above the words, and brackets below.
  tree(name, words, { tags = [], arcs = [], brackets = [] }) {
    const boxes = place(words, tags);
    const ends = (arc) => [Math.min(arc.head, arc.dependent), Math.max(arc.head, arc.dependent)];
    const arcLevels = stack(arcs.map(ends));
    this.y += arcs.length > 0 ? Math.max(...arcLevels) * LEVEL + 12 : 0;
    arcs.forEach((arc, index) => {
      const [to, top] = [boxes[arc.dependent].middle, this.y - arcLevels[index] * LEVEL];
      const way = Math.sign(arc.dependent - arc.head);
      const from = boxes[arc.head].middle + 4 * way;
      const line = `M${from} ${this.y}V${top + 5}q0 -5 ${5 * way} -5H${to - 5 * way}q${5 * way} 0 ${5 * way} 5V${this.y}`;
      this.path(`${line}m-3 -5l3 5l3 -5`, "faint", arc.dependent);
      this.text(visible(arc.label), (from + to) / 2, top - 3, LABEL_SIZE, "moved", { "data-word": arc.dependent });
    });
    this.row(name, words, boxes, [...words.keys()]);
    tags.forEach((tag, word) => this.text(visible(tag), boxes[word].middle, this.y + 8, LABEL_SIZE, "faint"));
    this.y += tags.length > 0 ? 14 : 0;
    const inward = brackets.toReversed();
    const levels = stack(inward.map(({ words }) => [words.start, words.end]));
    inward.forEach(({ words, label }, index) => {
      const [left, right, y] = [boxes[words.start].left, boxes[words.end - 1].right, this.y + (levels[index] - 1) * LEVEL];
      this.path(`M${left} ${y}v4H${right}v-4`, "faint");
      this.text(label, (left + right) / 2, y + 15, LABEL_SIZE, "moved");
    });
    this.y += Math.max(0, ...levels) * LEVEL;
  }

  finish(title) {
    const [width, height] = [Math.ceil(this.width), this.y + 4];
    const attributes = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, role: "img" };
    return svg("svg", { ...attributes, "aria-label": title }, this.group);
  }
}

// A level from 1 for each span, above all shorter spans that it overlaps.
function stack(spans) {
  const [levels, heights] = [[], []];
  const length = (index) => spans[index][1] - spans[index][0];
  for (const index of [...spans.keys()].sort((a, b) => length(a) - length(b))) {
    const [start, end] = spans[index];
    levels[index] = 1;
    for (let at = start; at < end; at++) levels[index] = Math.max(levels[index], (heights[at] ?? 0) + 1);
    for (let at = start; at < end; at++) heights[at] = levels[index];
  }
  return levels;
}
