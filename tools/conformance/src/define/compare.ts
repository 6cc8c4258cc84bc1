// Generated Zod schemas become kinds, whose CRDs a real server stores. Zod, the class and the server then judge the same values.
import { setTimeout } from "node:timers/promises";
import * as meta from "@kubekinds/apimachinery/zod";
import * as core from "@kubekinds/core-v1/zod";
import { isRefusal } from "@kubekinds/runtime/internal";
import * as definitions from "kubekinds/define";
import * as z from "zod";
import type { Cluster } from "../cluster/cluster.js";
import { readVerdict, type Verdict } from "../cluster/verdict.js";
import { Random } from "../explore/random.js";
import { descendants, differences, type Json, type Path, serialize, valueAt, withValue } from "../json.js";
import type { Draw, Specimen } from "./specimen.js";
import { Structures } from "./structures.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const VALUES_FOR_EACH = 20;
const BATCH = 100;
/** The server holds back each create for two seconds, until its CRD is this old. */
const SETTLING_MS = 5500;

export interface Comparison {
  /** How often each outcome was seen, of schemas and then of values. */
  counts: Map<string, number>;
  /** What is wrong, with the schema and the value. */
  faults: string[];
}

/** What chance puts together, and no CRD can say. Any other refusal is a fault, unless something unsayable was planted. */
const RIGHTLY_REFUSED: RegExp[] = [
  /^has forms (of the types|that differ in their use of \.nullable)/,
  /^is an integer or a string with a format/,
  /^nullable: must not be set in a list of type "set"/,
  /^(rule\(|immutable\().*(its budget|oldSelf inside a list|has no type)/,
  /^has rules that together may cost/,
];

const SCOPE = { z, core, meta, ...definitions };

function build(code: string): z.ZodType {
  return new Function(...Object.keys(SCOPE), `return ${code};`)(...Object.values(SCOPE));
}

function plain(value: unknown): Json {
  return JSON.parse(JSON.stringify(value));
}

/** The value without the nulls that the server dropped or replaced. */
function withoutDroppedNulls(value: Json, stored: Json): Json {
  const dropped = descendants(value).filter(([path, part]) => part === null && valueAt(stored, path) !== null);
  return dropped.reduce((rest, [path]) => withValue(rest, path, undefined), value);
}

/** The outcome for one value, which starts with "wrong" unless Zod agrees with the server or differs as is known. */
async function zodOutcome(
  schema: z.ZodType,
  value: Json,
  server: Verdict,
  ask: (value: Json) => Promise<Verdict>,
): Promise<string> {
  const parsed = schema.safeParse(value);
  if (server.verdict === "reject") {
    if (!parsed.success) return "all refuse";
    const output = plain(parsed.data);
    const changes = differences(value, output).filter((path) => valueAt(value, path) !== undefined);
    const isStripped = changes.length > 0 && changes.every((path) => valueAt(output, path) === undefined);
    return isStripped && (await ask(output)).verdict === "accept" ? "differs: unknown field" : "wrong: Zod passes it";
  }
  const stored = valueAt(server.stored, ["spec"]) as Json;
  const mended = parsed.success ? parsed : schema.safeParse(withoutDroppedNulls(value, stored));
  if (!mended.success) return "wrong: Zod refuses it";
  // Our own schemas leave the defaults of list keys to the server.
  const output = plain(mended.data);
  const isKeyDefault = (path: Path): boolean =>
    valueAt(output, path) === undefined &&
    /^(ports protocol TCP|imagePullSecrets name )$/.test(`${path.at(-3)} ${path.at(-1)} ${valueAt(stored, path)}`);
  const paths = differences(output, stored).filter((path) => !isKeyDefault(path));
  if (paths.length > 0) return "wrong: the stored form is not Zod's output";
  return parsed.success ? "all accept" : "differs: null";
}

interface Subject {
  specimen: Specimen;
  spec: z.ZodType;
  Kind: Awaited<ReturnType<typeof definitions.defineKind>>;
}

class Run implements Comparison {
  readonly counts: Map<string, number> = new Map();
  readonly faults: string[] = [];

  constructor(
    readonly cluster: Cluster,
    readonly seed: string,
  ) {}

  #note(outcome: string, ...details: string[]): void {
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
    if (outcome.includes("wrong")) this.faults.push([outcome, ...details].join("\n  "));
  }

  /** Undefined unless the server now has the schema's CRD. */
  async install(index: number): Promise<Subject | undefined> {
    const parse = (code: string, value: Json): unknown => build(code).safeParse(value).data;
    const specimen = new Structures(new Random(`${this.seed} ${index}`), parse).object(2);
    const spec = build(specimen.code);
    const definition = {
      apiVersion: `g${index}.define.example/v1`,
      kind: "Sample",
      spec,
      kubernetesVersion: this.cluster.version,
    } as const;
    try {
      const Kind = await definitions.defineKind(definition);
      if (specimen.isUnsayable)
        return void this.#note("schemas, wrong: something is dropped in silence", specimen.code);
      const { verdict, message, warnings } = readVerdict(
        await this.cluster.connection.send("POST", `${CRDS}?fieldValidation=Strict`, plain(Kind.crd)),
      );
      const isAccepted = verdict === "accept" && warnings.length === 0;
      this.#note(
        isAccepted ? "schemas: the server accepts the CRD" : "schemas, wrong: the server objects",
        specimen.code,
        message,
        ...warnings,
      );
      return verdict === "accept" ? { specimen, spec, Kind: Kind as Subject["Kind"] } : undefined;
    } catch (error) {
      if (!(error instanceof definitions.DefinitionError)) throw error;
      const other = error.faults.find(({ message }) => !RIGHTLY_REFUSED.some((reason) => reason.test(message)));
      if (!other) this.#note("schemas: refused, for a mix that no CRD can say");
      else if (specimen.isUnsayable) this.#note("schemas: refused, as planted");
      else this.#note("schemas, wrong: refused", specimen.code, `${other.field}: ${other.message}`);
    }
  }

  async judgeValues({ specimen, spec, Kind }: Subject): Promise<void> {
    const { apiVersion, kind } = Kind;
    const objectOf = (value: Json): Json => ({ apiVersion, kind, metadata: { name: "sample" }, spec: value });
    const ask = (value: Json): Promise<Verdict> =>
      this.cluster.dryRunAt("POST", `/apis/${apiVersion}/namespaces/default/samples?`, objectOf(value));
    for (let turn = 0; turn < VALUES_FOR_EACH; turn++) {
      const oddities: Draw["oddities"] = new Set();
      const daring = [0.1, 0.25, 0.5][turn % 3] as number;
      const draw = (isTame: boolean): Json =>
        specimen.sample({ random: new Random(`${this.seed} ${apiVersion} ${turn}`), daring, oddities, isTame });
      const value = draw(false);
      const server = await ask(value);
      const refusal = Kind.check(objectOf(value), { kubernetesVersion: this.cluster.version }).find(isRefusal);
      let outcome = await zodOutcome(spec, value, server, ask);
      if (outcome.startsWith("wrong") && oddities.size > 0) {
        const tame = draw(true);
        if (!(await zodOutcome(spec, tame, await ask(tame), ask)).startsWith("wrong"))
          outcome = `differs: ${[...oddities][0]}`;
      }
      if ((server.verdict === "reject") !== !!refusal || server.stage === "other")
        outcome = "wrong: the class differs from the server";
      const zod = spec.safeParse(value);
      const reasons = [
        server.message || serialize(valueAt(server.stored, ["spec"])),
        refusal?.message ?? "",
        serialize(zod.error?.issues[0] ?? zod.data),
      ];
      this.#note(`values, ${outcome}`, specimen.code, serialize(value), ...reasons);
    }
    await this.cluster.connection.send("DELETE", `${CRDS}/${Kind.crd.metadata?.name}`);
  }
}

export async function compareDefinitions(cluster: Cluster, seed: string, count: number): Promise<Comparison> {
  const run = new Run(cluster, seed);
  for (let start = 0; start < count; start += BATCH) {
    const subjects: Subject[] = [];
    for (let index = start; index < Math.min(start + BATCH, count); index++)
      subjects.push(...[await run.install(index)].filter((subject) => subject !== undefined));
    await setTimeout(SETTLING_MS);
    for (const subject of subjects) await run.judgeValues(subject);
  }
  return run;
}
