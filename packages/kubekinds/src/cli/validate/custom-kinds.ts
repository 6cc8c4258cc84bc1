import type { Issue, Kind } from "@kubekinds/runtime";
import { isObject } from "@kubekinds/runtime/internal";
import type { InputText } from "../../pipeline/documents/input-text.js";
import { findSubjects } from "../../pipeline/objects/find-subjects.js";
import type { Subject } from "../../pipeline/objects/subject.js";
import type { KindSource } from "../../pipeline/verdicts/kind-source.js";
import { readTexts, soundSubjects } from "../inputs/texts.js";
import { UsageError } from "../usage.js";

const CRD = "CustomResourceDefinition";

interface Definition {
  crd: Record<string, unknown>;
  /** Such as `crds/widget.yaml:1`. */
  place: string;
  /** It was named by --crd. */
  given: boolean;
  /** Its kinds, or why it has none. */
  compiled?: Kind[] | string;
}

function keyOf(group: unknown, kind: unknown): string | undefined {
  return typeof group === "string" && typeof kind === "string" ? `${group}/${kind}` : undefined;
}

function definedKey({ crd: { spec } }: Definition): string | undefined {
  return isObject(spec) && isObject(spec.names) ? keyOf(spec.group, spec.names.kind) : undefined;
}

function* definitionsIn(subjects: Iterable<Subject>, given: boolean): Generator<Definition> {
  for (const subject of subjects) {
    const crd = subject.read();
    if (isObject(crd) && crd.kind === CRD) yield { crd, place: `${subject.input.name}:${subject.line}`, given };
  }
}

async function assertWellFormed(definitions: Definition[]): Promise<void> {
  const { InputError, loadCrds } = await import("@kubekinds/codegen/internal");
  try {
    for (const { crd, place } of definitions) loadCrds([{ origin: place, document: crd }]);
  } catch (error) {
    throw error instanceof InputError ? new UsageError(error.message) : error;
  }
}

/** If the CRD cannot be compiled, each object of its kind is told so, and the run goes on. */
async function compile({ crd, place }: Definition): Promise<Kind[] | string> {
  const [{ compileCrds }, { InputError }] = await Promise.all([
    import("../../crd.js"),
    import("@kubekinds/codegen/internal"),
  ]);
  try {
    return await compileCrds([crd]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `cannot be checked, because its CRD at ${place} is malformed: ${error.message.replace(/^document 1[:,] /, "")}`;
  }
}

function uncheckable(apiVersion: string, kind: string, message: string): Kind {
  const issue: Issue = { path: [], field: "", code: "unchecked", message, severity: "error", source: "apiserver" };
  return { apiVersion, kind, check: () => [issue] };
}

/** The CRDs of a run. Each is compiled when the first object of its kind turns up, and the generator is loaded then. */
export class CustomKinds implements KindSource {
  readonly #definitions: Map<string, Definition> = new Map();

  static async fromPaths(paths: string[]): Promise<CustomKinds> {
    const kinds = new CustomKinds();
    for (const path of paths) {
      const found = [...definitionsIn(soundSubjects(await readTexts([path])), true)];
      if (found.length === 0) throw new UsageError(`--crd ${path} holds no ${CRD}`);
      await assertWellFormed(found);
      for (const definition of found) kinds.#add(definition);
    }
    return kinds;
  }

  /** Takes in the CRDs among the input. One that --crd named wins over them. */
  collect(input: InputText): void {
    if (!input.text.includes(CRD)) return;
    for (const definition of definitionsIn(findSubjects(input), false)) this.#add(definition);
  }

  async find(apiVersion: string, kind: string): Promise<Kind[] | undefined> {
    const definition = this.#definitions.get(keyOf(apiVersion.split("/")[0], kind) ?? "");
    if (!definition) return undefined;
    definition.compiled ??= await compile(definition);
    const { compiled } = definition;
    return typeof compiled === "string" ? [uncheckable(apiVersion, kind, compiled)] : compiled;
  }

  #add(definition: Definition): void {
    const key = definedKey(definition);
    if (key && (definition.given || !this.#definitions.get(key)?.given)) this.#definitions.set(key, definition);
  }
}
