// YAML as people type it, slips included. Each `k1`, `v2` and `c3` is written once, as a key, in a value and in a
// comment, so that a test can tell where a part came from.

const WORDS = [
  ..."on no Y ~ null 1 -1 0x1f 1.5 010 089 1e3 1_000 1.10 2024-01-02 12:30 500m 1Gi = --flag -x --a=b -".split(" "),
  ..."a:b a#b fe80:: ::1 :8080 http://x:80/y?a=b&c it's é 日本 😀 $(A) a,b a[0] a{b} /a/* a? ?a a!b 5% a@b a|b".split(
    " ",
  ),
  ...["two words", 'say "a"', "a\\b", "a - b", "a  b", "a\tb", "x\u00a0y", "1000000", "a > b", "a && b", "..", "a ..."],
];
const RISKY_WORDS = [
  "*",
  "*.example.com",
  "@a",
  "%a",
  "`a`",
  "!a",
  "&",
  "{{ a }}",
  ">=1",
  "a: b",
  "a:",
  ".inf",
  "<<",
  "- a",
];
// None reads as one name both quoted and plain with two types: of 80 and "80", kubectl keeps one by chance.
const ODD_KEYS = [..."+80 on n 1.0 1.10 1e6 3.14159265 0x10 a.b/c -a __proto__ 2024-01-02 é".split(" "), "a b", '"<<"'];
const ESCAPES = [...'nt"\\ 0e_N', "x41", "u00e9", "U0001F600", "n", "n"];
const RISKY_ESCAPES = [..."/'d.$", "ud83d\\ude00", "u12", "\t"];
const TAGS = ["!!str", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!binary", "!Ref", "!"];
const SLIPS = [
  ..."-?:,[]{}#&*!|>'\"%@`\\\t\t\u00a0\u200b\u0085\u2028\ufeff\x1b\x7f“",
  ...[" ", " ", " ", "  ", "\n", "\n", "\n ", "\n  ", ": ", "- ", " #", "\n...\n", "\n---\n", "\n\t\n", "\n  \t"],
];

export function typist(seed) {
  let state = seed;
  let serial = 0;
  let anchors = [];
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const oneIn = (count) => below(count) === 0;
  const pick = (items) => items[below(items.length)];
  const some = (least, most, make) =>
    Array.from({ length: least + below(most - least + 1) }, (_, index) => make(index));
  const pad = (column) => " ".repeat(Math.max(0, column));
  const gap = () => (oneIn(12) ? pick(["  ", "   ", "  ", "\t", " \t"]) : " ");
  const comment = () => `#${pick([" ", " ", "", " - ", " a: ", " it's ", ' "', " ["])}c${serial++}_`;
  const word = () => (oneIn(60) ? pick(RISKY_WORDS) : oneIn(3) ? pick(WORDS) : `v${serial++}_`);

  function endOfLine(column) {
    const own = oneIn(8) ? gap() + comment() : oneIn(15) ? gap() : "";
    const filler = () => pick(["", "", pad(below(column + 4)), pad(pick([0, column, below(column + 4)])) + comment()]);
    return `${own}\n${oneIn(6) ? some(1, 2, () => `${filler()}\n`).join("") : ""}`;
  }

  /** Words on one line or several, most of them indented far enough. */
  function words(column, make, breaks) {
    const between = () => (oneIn(2) ? " " : pick(breaks) + pad(oneIn(8) ? below(column + 2) : column + 1 + below(3)));
    return some(1, oneIn(4) ? 4 : 1, (index) => (index ? between() : "") + make()).join("");
  }

  function scalar(column) {
    const breaks = ["\n", "\n", "\n\n", " \n", "\n \n"];
    const style = below(8);
    if (style > 1) return words(column, word, breaks);
    if (style === 1) return `'${words(column, () => pick([word().replaceAll("'", "''"), "", " # "]), breaks)}'`;
    const piece = () =>
      oneIn(3) ? `\\${pick(oneIn(12) ? RISKY_ESCAPES : ESCAPES)}` : word().replace(/["\\]/g, "\\$&");
    return `"${words(column, piece, [...breaks, "\\\n", " \\\n"])}"`;
  }

  function blockScalar(column) {
    const step = 1 + below(3);
    const header = pick(["|", ">"]) + pick(["", "", "", "-", "-", "+", `${step}`, `${step}-`, `+${step}`]);
    const text = () => pick([word(), word(), `${word()} ${word()}`, `# ${word()}`, `- ${word()}`, "a: b", "---", "a "]);
    const line = (index) => {
      if (oneIn(6)) return pad(pick([0, 0, below(column + step + 3)]));
      return pad(column + step) + (oneIn(index ? 5 : 25) ? pick([" ", "  ", "\t"]) : "") + text();
    };
    return `${header}${oneIn(8) ? gap() + comment() : ""}\n${some(0, 4, (index) => `${line(index)}\n`).join("")}`;
  }

  /** An anchor can be used once its node is written. */
  function withProperties(isMapping, make) {
    const name = oneIn(7) ? pick(["a", "b", "base", "x-1", "a_b", "c", "d", oneIn(4) ? "a.b" : "e"]) : undefined;
    const properties = [name && `&${name}`, oneIn(30) && pick(TAGS)].filter(Boolean);
    const text = make((oneIn(2) ? properties : properties.reverse()).join(" "));
    if (name) anchors.push({ name, isMapping });
    return text;
  }

  const alias = (from = anchors) => `*${pick(from).name}`;
  const spaced = (...parts) => parts.filter(Boolean).join(" ");

  function key() {
    const name = oneIn(12) ? pick(ODD_KEYS) : `k${serial++}_`;
    if (oneIn(80))
      return anchors.length > 0 && oneIn(2) ? `${alias()} ` : withProperties(false, (own) => spaced(own, name));
    return oneIn(10) && name[0] !== '"' ? pick([`"${name}"`, `'${name}'`, `${name} `]) : name;
  }

  function merge(column) {
    const mappings = anchors.filter(({ isMapping }) => isMapping || oneIn(20));
    const one = () => (mappings.length > 0 && !oneIn(6) ? alias(mappings) : `{${key()}: ${scalar(column)}, 80: 1}`);
    return `${oneIn(15) ? "!!merge " : ""}<<: ${oneIn(3) ? `[${one()}, ${one()}]` : one()}`;
  }

  function flow(column, depth, isMapping) {
    const blank = () =>
      oneIn(6) ? endOfLine(column) + pad(pick([column + 2, column + 2, column, 0])) : pick(["", " "]);
    const value = () => {
      if (anchors.length > 0 && oneIn(10)) return alias();
      const [nests, nestsMapping] = [depth > 0 && oneIn(4), oneIn(2)];
      const make = () => (nests ? flow(column, depth - 1, nestsMapping) : scalar(column));
      return withProperties(nests && nestsMapping, (own) => spaced(own, make()));
    };
    const entry = () => {
      if (oneIn(25)) return merge(column);
      if (oneIn(12)) return key() + pick(["", ":", ": ", `:${value()}`]);
      return `${oneIn(40) ? "? " : ""}${key()}:${oneIn(12) ? blank() : ""} ${value()}`;
    };
    const items = some(0, 3, () => blank() + (isMapping || oneIn(12) ? entry() : value()) + (oneIn(8) ? blank() : ""));
    const inside = items.join(",") + (items.length > 0 && oneIn(8) ? "," : "") + blank();
    return isMapping ? `{${inside}}` : `[${inside}]`;
  }

  /** What follows the colon or the dash in `column`, to the end of its last line. */
  function value(column, depth, afterDash) {
    const shape = pick([
      "mapping",
      "mapping",
      "mapping",
      "list",
      "list",
      "list",
      "scalar",
      "scalar",
      "scalar",
      "other",
    ]);
    const kind = shape === "other" || (depth <= 0 && shape !== "scalar") ? pick(["", "", "[", "{", "|", "*"]) : shape;
    const lead = afterDash && !oneIn(20) ? " " : gap();
    if (kind === "*" && anchors.length > 0) return lead + alias() + endOfLine(column);
    return withProperties(kind === "mapping" || kind === "{", (own) => {
      const before = own && lead + own;
      if (kind === "" || kind === "*") return before + endOfLine(column);
      if (kind === "mapping" || kind === "list") {
        const make = kind === "list" ? list : mapping;
        const step = pick([2, 2, 2, 4, 1, 3]);
        if (afterDash && !own && step > 1 && !oneIn(6)) return make(column + step, depth - 1).slice(column + 1);
        return (
          before +
          endOfLine(column) +
          make(kind === "list" && !afterDash && oneIn(2) ? column : column + step, depth - 1)
        );
      }
      const start = before + (oneIn(10) ? endOfLine(column) + pad(column + pick([2, 2, 2, 1, 4, 0])) : lead);
      if (kind === "|") return start + blockScalar(column);
      return start + (kind === "scalar" ? scalar(column) : flow(column, 2, kind === "{")) + endOfLine(column);
    });
  }

  function list(column, depth) {
    return some(1, 3, () => `${pad(column)}-${value(column, depth, true)}`).join("");
  }

  function mapping(column, depth) {
    const entry = () => {
      if (oneIn(anchors.length > 0 ? 8 : 40)) return merge(column) + endOfLine(column);
      if (!oneIn(30)) return `${key()}:${value(column, depth, false)}`;
      return `? ${key()}${endOfLine(column)}${oneIn(4) ? "" : `${pad(column)}:${value(column, depth, true)}`}`;
    };
    return some(1, 3, () => pad(column) + entry()).join("");
  }

  function slip(text) {
    if (oneIn(2)) {
      const at = below(text.length);
      return text.slice(0, at) + (oneIn(3) ? "" : pick(SLIPS)) + text.slice(at + below(2));
    }
    const lines = text.split("\n");
    const at = below(lines.length);
    const line = lines[at];
    const edits = [` ${line}`, `  ${line}`, line.replace(/^ {1,2}/, ""), line.replace(/^ +/, "\t"), `#${line}`, ""];
    lines[at] = pick([...edits, line.replace(": ", ":"), line.replace("- ", "-"), line.replace(/(?<=[:-] )/, "# ")]);
    return lines.join("\n");
  }

  function json(name) {
    const data = (depth) => {
      if (depth === 0 || oneIn(3)) return oneIn(4) ? pick([null, true, 7, -0.5, 1e21]) : word();
      return oneIn(2)
        ? some(0, 3, () => data(depth - 1))
        : Object.fromEntries(some(0, 3, () => [`k${serial++}_`, data(depth - 1)]));
    };
    const body = JSON.stringify(data(3), null, pick([0, 2, "\t"])).replace(/\/|":/g, (found) =>
      oneIn(8) ? (found === "/" ? "\\/" : pick(['" :', '"\n:'])) : found,
    );
    return `{"apiVersion": "v1", "kind": "Probe", "metadata": {"name": "${name}"},\n"x": ${oneIn(3) ? slip(body) : body}}\n`;
  }

  function document(name) {
    anchors = [];
    let body = mapping(0, 1 + below(3));
    for (let slips = pick([0, 0, 0, 1, 1, 2]); slips > 0; slips--) body = slip(body);
    const head = `apiVersion: v1\nkind: Probe\nmetadata: {name: ${name}}\n`;
    return head + body + (oneIn(30) ? `...${endOfLine(0)}` : "");
  }

  /** A file of one or two objects of this name. */
  return (name) => {
    serial = 0;
    const separator = () => `---${oneIn(25) ? pick(["#", "-", " a", " |"]) : ""}${endOfLine(0)}`;
    let text = oneIn(15) ? json(name) : (oneIn(8) ? endOfLine(0) : "") + (oneIn(5) ? separator() : "") + document(name);
    if (oneIn(10)) text += some(1, 2, separator).join("") + (oneIn(4) ? "" : document(name));
    // A slip may have cut a character in two.
    text = (oneIn(10) ? text.trimEnd() : text).toWellFormed();
    return (oneIn(30) ? "\ufeff" : "") + (oneIn(10) ? text.replaceAll("\n", "\r\n") : text);
  };
}
