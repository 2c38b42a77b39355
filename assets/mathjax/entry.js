// @ts-check
// Sets up MathJax for ui/internal/formula, which runs this file's bundle in goja.
// After a change, rebuild the bundle as docs/lessons.md says.
import { liteAdaptor } from "mathjax-full/js/adaptors/liteAdaptor.js";
import { RegisterHTMLHandler } from "mathjax-full/js/handlers/html.js";
import { TeX } from "mathjax-full/js/input/tex.js";
import { Configuration } from "mathjax-full/js/input/tex/Configuration.js";
import { CommandMap, RegExpMap } from "mathjax-full/js/input/tex/SymbolMap.js";
import "mathjax-full/js/input/tex/ams/AmsConfiguration.js";
import "mathjax-full/js/input/tex/boldsymbol/BoldsymbolConfiguration.js"; // part of amsmath in LaTeX
import { mathjax } from "mathjax-full/js/mathjax.js";
import { SVG } from "mathjax-full/js/output/svg.js";

/**
 * @typedef {import("mathjax-full/js/input/tex/TexParser.js").default} Parser
 * @typedef {{kind: string, attributes?: object, value?: string, children?: Element[]}} Element
 * @typedef {object} Host
 * @property {string[]} marks commands that only put their name on their argument, as its class
 * @property {number} maxParts how many parts a line may have once its macros are expanded
 * @property {(text: string, bold: boolean) => number[]} measure width, height and depth of text in the app's font
 */

/**
 * Reads a command's argument, and gives it the command's name as its class.
 * @param {Parser} parser
 * @param {string} command
 */
function mark(parser, command) {
  const argument = parser.ParseArg(command);
  const parts = argument.isInferred ? argument.childNodes : [argument];
  const isBare = parts.length === 1 && !argument.attributes.getExplicit("class");
  const node = isBare ? parts[0] : parser.create("node", "mrow", parts);
  node.attributes.set("class", command.slice(1));
  parser.Push(node);
}

/**
 * Sets \num{placeholder} as a single 0, which the app replaces.
 * @param {Parser} parser
 * @param {string} command
 */
function number(parser, command) {
  const zero = parser.create("token", "mn", { "data-number": parser.GetArgument(command).trim() }, "0");
  parser.Push(parser.create("node", "TeXAtom", [zero]));
}

/**
 * Stands in for a command that is not offered.
 * @param {Parser} _
 * @param {string} command
 */
function refuse(_, command) {
  throw { id: "UndefinedControlSequence", message: command };
}

/**
 * Stands in for an environment that is not offered.
 * @param {Parser} _
 * @param {string} name
 */
function refuseEnvironment(_, name) {
  throw { id: "UnknownEnv", message: name };
}

/** These would change later formulas, need a page, let the text choose styles and files, or double it. */
const REFUSED = ["DeclareMathOperator", "label", "ref", "eqref", "tag", "mmlToken", "pmb"];
/** These need the width of a page, or repeat as often as the text says. */
const REFUSED_ENVIRONMENTS = /^(x*align(ed)?at|flalign|multline)/;

/**
 * Copies an element without the links to its parent.
 * @param {Element} element
 * @returns {Element}
 */
function plain({ kind, attributes, value, children }) {
  return { kind, attributes, value, children: children?.map(plain) };
}

/**
 * Returns a function that typesets a line of TeX. Its answer is JSON: the SVG's elements, or the mistake.
 * @param {Host} host
 * @returns {(tex: string) => string}
 */
export function start(host) {
  RegisterHTMLHandler(liteAdaptor());
  const commands = Object.fromEntries([
    ...host.marks.map((name) => [name, "mark"]),
    ...REFUSED.map((name) => [name, "refuse"]),
    ["num", "number"],
  ]);
  new CommandMap("own", commands, { mark, number, refuse });
  const environments = new RegExpMap("refused", refuseEnvironment, REFUSED_ENVIRONMENTS);
  Configuration.create("own", { handler: { macro: ["own"], environment: [environments.name] }, priority: 1 });
  const input = new TeX({
    packages: ["base", "ams", "boldsymbol", "own"],
    maxBuffer: 10 * host.maxParts,
    formatError: (/** @type {unknown} */ _, /** @type {Error} */ error) => {
      throw error;
    },
  });

  // Any mtextFont makes MathJax leave \text to the host, as it does the characters that its fonts lack.
  const output = new SVG({ fontCache: "none", mtextFont: "host" });
  output.measureText = (text, variant, font) => {
    const [w, h, d] = host.measure(text, font ? font[2] : variant.includes("bold"));
    return { w, h, d };
  };
  output.measureTextNodeWithCache = (_, text, variant) => output.measureText(text, variant);
  const document = mathjax.document("", { InputJax: input, OutputJax: output });

  // MathJax's own limit on macros starts again in every argument, so the parts are counted here.
  let parts = 0;
  const factory = document.mmlFactory;
  const create = factory.create.bind(factory);
  factory.create = (...args) => {
    parts++;
    if (parts > host.maxParts) throw { id: "TooManyParts" };
    return create(...args);
  };

  return (tex) => {
    parts = 0;
    try {
      return JSON.stringify({ svg: plain(document.convert(tex, { display: true }).children[0]) });
    } catch (error) {
      const { id, message } = /** @type {{id?: string, message?: string}} */ (error);
      return JSON.stringify({ mistake: id ?? "Unknown", message });
    }
  };
}
