// The rest of Sprig's functions are run by helm, which has the same library. It never sees a repository's template: only
// calls of the functions that are named here, with constants as their arguments.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import { inScratchFolder, runProgram } from "../../../programs.js";
import { MissingProgram } from "../../../usage-error.js";
import { confinedTo } from "../../deployer.js";
import { TemplateError } from "../../go-template/template-error.js";
import { redact } from "../../redact.js";
import { checkArguments } from "./functions.js";
import { isDict, isOfStrings, ofStrings, type Value } from "./values.js";

const namesIn = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

export const RUN_BY_HELM: ReadonlySet<string> =
  namesIn(`html js print printf println slice urlquery toYaml abbrev abbrevboth add
add1 add1f addf adler32sum all any append atoi b32dec b32enc b64dec b64enc base biggest camelcase cat ceil chunk clean compact
concat decryptAES deepCopy deepEqual derivePassword dir div divf duration ext float64 floor has hello initial initials
int int64 isAbs kebabcase kindIs kindOf max maxf min minf mod mul mulf mustAppend mustChunk mustCompact mustDeepCopy mustFirst
mustFromJson mustHas mustInitial mustLast mustPrepend mustPush mustRegexFind mustRegexFindAll mustRegexMatch mustRegexReplaceAll
mustRegexReplaceAllLiteral mustRegexSplit mustRest mustReverse mustSlice mustToJson mustToPrettyJson mustToRawJson mustUniq
mustWithout nospace omit osBase osClean osDir osExt osIsAbs pick pluck plural prepend push quote regexFind regexFindAll regexMatch
regexQuoteMeta regexReplaceAll regexReplaceAllLiteral regexSplit repeat rest reverse round semverCompare seq sha1sum sha256sum
sha512sum snakecase sortAlpha split splitn squote sub subf substr swapcase title toDecimal toPrettyJson toRawJson toStrings
trimAll trimall tuple typeIs typeIsLike typeOf uniq until untilStep untitle urlJoin urlParse without wrap wrapWith`);

/** They depend on chance or the time, or give an object of Go's that has methods. */
export const NOT_RUN: ReadonlySet<string> =
  namesIn(`ago bcrypt buildCustomCert call date dateInZone dateModify date_in_zone
date_modify durationRound encryptAES genCA genCAWithKey genPrivateKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert
genSignedCertWithKey htmlDate htmlDateInZone htpasswd mustDateModify mustToDate must_date_modify now randAlpha randAlphaNum
randAscii randBytes randInt randNumeric semver shuffle toDate unixEpoch uuidv4`);

/** A map of strings cannot be written as a constant, so helm cannot refuse one for these. */
const TAKING_MAPS: Record<string, string> = { omit: "ms*", pick: "ms*", pluck: "sm*" };
const MAX_RUNS = 200;
const MAX_GROWTH = 10_000_000;

/** How many characters a call may give beyond those of its arguments. helm would fill the memory before it was stopped. */
function growthOf(name: string, args: readonly Value[]): number {
  const sizes = args.map((arg) => (typeof arg === "string" ? arg.length : Math.abs(Number(arg)) || 0));
  const [first = 0, second = 0, third = 0] = sizes;
  if (name === "repeat") return first * second;
  if (name === "wrapWith" || /egexReplaceAll/.test(name)) return second * third;
  // An item of a list costs helm as much as a long line does.
  return /^(?:until|untilStep|seq)$/.test(name) ? 200 * Math.max(...sizes) : 0;
}

/** Prints a value as JSON in which every part has its type beside it. */
const TYPED = `{{define "typed"}}[{{typeOf . | toJson}},{{if kindIs "map" . | or (kindIs "slice" .)}}[{{range $key, $item := .}}[{{toJson $key}},{{template "typed" $item}}],{{end}}0]{{else}}{{toString . | toJson}}{{end}}]{{end}}`;
type Typed = [type: string, content: string | [string, Typed][]];

function fromTyped([type, content]: Typed): Value {
  if (typeof content === "string") {
    if (/^u?int/.test(type)) return BigInt(content);
    return type === "string" ? content : type === "bool" ? content === "true" : type === "float64" ? +content : null;
  }
  const entries = content.slice(0, -1).map(([key, item]): [string, Value] => [key, fromTyped(item)]);
  const collection = type.startsWith("map") ? new Map(entries) : entries.map(([, item]) => item);
  return type.endsWith("]string") ? ofStrings(collection) : collection;
}

function constant(value: Value): string {
  if (isDict(value)) return `(dict ${[...value].flat().map(constant).join(" ")})`;
  if (Array.isArray(value)) return `(list ${value.map(constant).join(" ")}${isOfStrings(value) ? " | toStrings" : ""})`;
  if (typeof value === "number") return `(float64 "${value}")`;
  return typeof value === "string" ? JSON.stringify(value) : String(value ?? "nil");
}

/** The commonest calls, where their result is plain to see. They spare most repositories the need for helm. */
function withoutHelm(name: string, [first, ...rest]: readonly Value[]): string | undefined {
  if (typeof first !== "string" || !rest.every((value) => typeof value === "string")) return undefined;
  if (name === "quote" && rest.length === 0 && /^[ -~]*$/.test(first)) return JSON.stringify(first);
  const parts = first.split(/%[sv]/);
  if (name !== "printf" || parts.length !== rest.length + 1 || parts.join("").includes("%")) return undefined;
  return parts.map((part, index) => part + (rest[index] ?? "")).join("");
}

interface Call {
  name: string;
  expression: string;
  resolve(result: Typed): void;
  reject(error: unknown): void;
}

/** Calls that are made at the same time, as those of all the Applications of a set are, share one run of helm. */
export class Sprig {
  readonly #results: Map<string, Promise<Typed>> = new Map();
  #waiting: Call[] = [];
  #runs = 0;
  #growth = 0;

  async call(name: string, args: readonly Value[]): Promise<Value> {
    checkArguments(name, TAKING_MAPS[name] ?? "a*", args);
    const expression = [name, ...args.map(constant)].join(" ");
    const ask = (): Promise<Typed> =>
      new Promise((resolve, reject) => {
        this.#growth += growthOf(name, args);
        if (this.#growth > MAX_GROWTH) throw new TemplateError(`${name} may give too much`, true);
        if (this.#waiting.push({ name, expression, resolve, reject }) === 1) setImmediate(() => this.#flush());
      });
    // Each caller gets its own copy, since a template may change a map.
    return withoutHelm(name, args) ?? fromTyped(await ensure(this.#results, expression, ask));
  }

  #flush(): void {
    const calls = this.#waiting;
    this.#waiting = [];
    inScratchFolder((scratch) => this.#run(calls, scratch)).catch((error) => {
      for (const call of calls) call.reject(error);
    });
  }

  async #run(calls: Call[], scratch: string): Promise<void> {
    if (++this.#runs > MAX_RUNS) throw new TemplateError(`its functions need over ${MAX_RUNS} runs of helm`, true);
    const lines = calls.map(({ expression }, index) => `r${index}: {{include "typed" (${expression}) | b64enc}}\n`);
    const chart = join(scratch, "chart");
    mkdirSync(join(chart, "templates"), { recursive: true });
    writeFileSync(join(chart, "Chart.yaml"), "{apiVersion: v2, name: sprig, version: 1.0.0}");
    writeFileSync(join(chart, "templates/calls.yaml"), `${lines.join("")}kind: Results\n${TYPED}`);
    const outcome = await runProgram("helm", ["template", chart], confinedTo(scratch, false));
    if (!outcome)
      throw new MissingProgram(`helm is not on the PATH, and an ApplicationSet needs it for ${calls[0]?.name}`);
    if (outcome.error === undefined) {
      const results = String(outcome.output).match(/(?<=^r\d+: )\S+/gm) ?? [];
      for (const [index, { resolve }] of calls.entries())
        resolve(JSON.parse(String(Buffer.from(results[index] ?? "", "base64"))));
      return;
    }
    const said = outcome.error.replace(/\s*Use --debug flag.*/s, "").replace(/^.*(?:>:|\):)\s+/s, "");
    const failed = calls[Number(/calls\.yaml:(\d+)/.exec(outcome.error)?.[1]) - 1];
    const reason = redact(
      said,
      [(failed ? [failed] : calls).map(({ expression }) => expression).join()],
      [...RUN_BY_HELM],
    );
    // A function that an old helm lacks says nothing about the template.
    if (!failed || /function "\w+" not defined/.test(said))
      throw new TemplateError(`helm did not run its functions: ${reason}`, true);
    failed.reject(new TemplateError(`${failed.name} fails: ${reason}`));
    // One fault stops the whole set, so the other results are not needed.
    throw new Superseded();
  }
}

/** A call was dropped, since another of the same run failed. */
export class Superseded extends Error {}
