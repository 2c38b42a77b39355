// @ts-check
// Typesets formulas.tex with MathJax and writes formulas.json: the outline of each
// glyph once, and for each line where its glyphs, rules and numbers stand.
// Lengths are in thousandths of an em, with y upwards from the baseline.
"use strict";

const crypto = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { mathjax } = require("mathjax-full/js/mathjax.js");
const { TeX } = require("mathjax-full/js/input/tex.js");
const { SVG } = require("mathjax-full/js/output/svg.js");
const { liteAdaptor } = require("mathjax-full/js/adaptors/liteAdaptor.js");
const { RegisterHTMLHandler } = require("mathjax-full/js/handlers/html.js");
require("mathjax-full/js/input/tex/AllPackages.js");

/**
 * @typedef {import("mathjax-full/js/adaptors/lite/Element.js").LiteElement} Element
 * @typedef {{x: number, y: number, size: number, role?: string, number?: string}} Frame
 * @typedef {Frame & {glyph?: string, width?: number, height?: number}} Mark
 * @typedef {{width: number, above: number, below: number, align?: number, marks: Mark[]}} Line
 */

/** The macros that colour a part like the marks of that role in the plots. */
const ROLES = ["data", "guess", "fit", "truth", "second", "third", "alert"];
/** What the app writes computed numbers with, as TeX. */
const NUMERALS = {
  ...Object.fromEntries([..."0123456789.()"].map((c) => [c, c])),
  ",": "{,}", "−": "{-}", "×": "{\\times}", "∞": "\\infty", "%": "\\%", "—": "\\text{—}",
};

const adaptor = liteAdaptor();
RegisterHTMLHandler(adaptor);
const typesetter = mathjax.document("", {
  InputJax: new TeX({
    packages: ["base", "ams", "html", "configmacros"],
    macros: Object.fromEntries(ROLES.map((role) => [role, [`\\class{role-${role}}{#1}`, 1]])),
    formatError: (/** @type {unknown} */ _, /** @type {Error} */ error) => {
      throw new Error(error.message);
    },
  }),
  OutputJax: new SVG({ fontCache: "none" }),
});

/** Outlines by the hexadecimal code of their character. @type {Record<string, string>} */
const glyphs = {};

/**
 * Keeps an outline and returns its name. One character can have several sizes.
 * @param {string} code
 * @param {string} outline
 */
function nameGlyph(code, outline) {
  let name = code;
  while (name in glyphs && glyphs[name] !== outline) name += "+";
  glyphs[name] = outline;
  return name;
}

/**
 * Returns the frame inside an element.
 * @param {Element} element
 * @param {Frame} outer
 * @param {string[]} numbers
 * @returns {Frame}
 */
function enter(element, outer, numbers) {
  const frame = { ...outer };
  for (const [, kind, list] of (adaptor.getAttribute(element, "transform") ?? "").matchAll(/(\w+)\(([^)]*)\)/g)) {
    const [a, b] = list.split(/[ ,]+/).map(Number);
    if (kind === "translate") {
      frame.x += a * frame.size;
      frame.y += (b ?? 0) * frame.size;
    } else if (kind === "scale" && (b ?? a) === a) {
      frame.size *= a;
    } else {
      throw new Error("a stretched symbol cannot be drawn; use \\big( or \\Big(");
    }
  }
  const classes = adaptor.getAttribute(element, "class") ?? "";
  frame.role = /role-(\w+)/.exec(classes)?.[1] ?? frame.role;
  frame.number = numbers[Number(/number-(\d+)/.exec(classes)?.[1])] ?? frame.number;
  return frame;
}

/**
 * Adds the marks of an element and of all within it to a line.
 * @param {Element} element
 * @param {Frame} outer
 * @param {string[]} numbers
 * @param {Line} line
 */
function collect(element, outer, numbers, line) {
  const frame = enter(element, outer, numbers);
  const length = (/** @type {string} */ name) => Number(adaptor.getAttribute(element, name)) * frame.size;
  const kind = adaptor.kind(element);
  if (kind === "path") {
    const outline = adaptor.getAttribute(element, "d");
    if (frame.number) line.marks.push(frame);
    else if (outline) line.marks.push({ ...frame, glyph: nameGlyph(adaptor.getAttribute(element, "data-c"), outline) });
  } else if (kind === "rect") {
    line.marks.push({ ...frame, x: frame.x + length("x"), y: frame.y + length("y"), width: length("width"), height: length("height") });
  } else if (kind === "g") {
    if (adaptor.hasClass(element, "align")) line.align = frame.x;
    for (const child of adaptor.childNodes(element)) collect(/** @type {Element} */ (child), frame, numbers, line);
  } else {
    throw new Error("MathJax has no outline for a character or a stretched symbol");
  }
}

/**
 * Typesets one line. A \num{...} is set as a single 0, which the app replaces.
 * @param {string} source
 * @param {string} [condition] without which the numbers have no value
 * @returns {Line}
 */
function typeset(source, condition) {
  /** @type {string[]} */
  const numbers = [];
  const tex = source
    .replace(/\\num\{([^{}]*)\}/g, (_, number) => `{\\class{number-${numbers.push(condition ? `${number} if ${condition}` : number) - 1}}{0}}`)
    .replace("&", "\\class{align}{\\rule{0em}{0em}}");
  try {
    const svg = /** @type {Element} */ (adaptor.firstChild(typesetter.convert(tex, { display: true })));
    const [, top, width, height] = adaptor.getAttribute(svg, "viewBox").split(" ").map(Number);
    /** @type {Line} */
    const line = { width, above: -top, below: height + top, marks: [] };
    // The outermost group only turns the picture upside down.
    for (const child of adaptor.childNodes(/** @type {Element} */ (adaptor.firstChild(svg)))) {
      collect(/** @type {Element} */ (child), { x: 0, y: 0, size: 1 }, numbers, line);
    }
    line.marks = line.marks.filter((mark) => mark.width !== 0).sort((a, b) => a.x - b.x);
    return line;
  } catch (error) {
    throw new Error(`${source}\n${/** @type {Error} */ (error).message}`);
  }
}

/**
 * Splits the source into formulas, each into blocks at blank lines, and typesets the lines.
 * @param {string} source
 * @returns {Record<string, Line[][]>}
 */
function typesetAll(source) {
  /** @type {Record<string, Line[][]>} */
  const formulas = {};
  for (const section of source.split(/^%% */m).slice(1)) {
    const [heading, ...lines] = section.split("\n").map((line) => line.trim()).filter((line) => !line.startsWith("%"));
    const [name, condition] = heading.split(" if ");
    if (name in formulas) throw new Error(`there are two formulas named ${name}`);
    formulas[name] = lines.join("\n").trim().split(/\n\n+/).map((block) => block.split("\n").map((line) => typeset(line, condition)));
  }
  return formulas;
}

/**
 * Writes an object with one entry a line, so that a change shows well in a diff.
 * @param {Record<string, unknown>} entries
 */
function listing(entries) {
  const round = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    typeof value === "number" ? Number(value.toFixed(key === "size" ? 3 : 0)) : value;
  return `{\n${Object.entries(entries).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, round)}`).join(",\n")}\n}`;
}

const source = fs.readFileSync(path.join(__dirname, "formulas.tex"), "utf8").replaceAll("\r\n", "\n");
const numerals = Object.fromEntries(Object.entries(NUMERALS).map(([character, tex]) => {
  const { width, marks } = typeset(tex);
  return [character, { glyph: marks[0].glyph, width }];
}));
const formulas = typesetAll(source);
const digest = crypto.createHash("sha256").update(source).digest("hex");
fs.writeFileSync(
  path.join(__dirname, "formulas.json"),
  `{\n"source": "${digest}",\n"formulas": ${listing(formulas)},\n"numerals": ${listing(numerals)},\n"glyphs": ${listing(glyphs)}\n}\n`,
);
