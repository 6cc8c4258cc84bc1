// Runs an ApplicationSet's generators. Each gives sets of parameters, and each of those becomes an Application.
import { canonical } from "@kubekinds/runtime/internal";
import { NotBuilt } from "../deployer.js";
import { TemplateError } from "../go-template/template-error.js";
import { originInText } from "../helm/values/origins.js";
import { clusterParameters, NO_CLUSTERS } from "./clusters.js";
import { countMade, dictsAt, type Generation, selectorOf } from "./generation.js";
import { gitParameters } from "./git.js";
import { readYaml } from "./go-template/functions.js";
import {
  at,
  type Dict,
  entriesOf,
  fromPlain,
  isDict,
  type Locate,
  merged,
  placeOf,
  print,
  put,
  toPlain,
  writtenAt,
} from "./go-template/values.js";
import { allInOrder, flattened, refuse } from "./substitution.js";

/** A generator's values are given only its own parameters, and not those of the one before it in a matrix. */
const OWN_VALUES = /^(?:\/\w+\/generators\/\d+)?\/\w+\/values$/;

export const kindsOf = (generator: Dict): string[] => [...generator.keys()].filter((key) => key !== "selector");

function listParameters(list: Dict, generation: Generation): Dict[] {
  const { substitution } = generation;
  const elements = entriesOf(list.get("elements")).map(([index, given]) => {
    const element = given ?? new Map();
    if (!isDict(element)) refuse("an element must be a map", list, "elements", index);
    for (const [key, value] of substitution.isGo ? [] : element) {
      const texts = key === "values" ? (isDict(value) ? [...value.values()] : [null]) : [value];
      const reason = "without goTemplate, an element holds only strings, and a map of strings as its values";
      if (texts.some((text) => typeof text !== "string")) refuse(reason, list, "elements", index, key);
    }
    return substitution.isGo ? merged(element, new Map(), true) : flattened(element);
  });
  const locate: Locate = (path) => originInText(placeOf(list, ["elementsYaml"]), path);
  const parsed = fromPlain(readYaml(String(list.get("elementsYaml") ?? "")), locate);
  const more = parsed === null ? [] : parsed;
  if (!Array.isArray(more) || more.some((item) => item !== null && !isDict(item)))
    refuse("elementsYaml must be the YAML of a list of maps", list, "elementsYaml");
  countMade(more.length, generation, list);
  return [...elements, ...more.map((item) => (item ?? new Map()) as Dict)];
}

/** The keys of `over` win. Without goTemplate, parameters have no depth. */
function overlaid(base: Dict, over: Dict, parent: Dict, { substitution }: Generation): Dict {
  try {
    const result = merged(base, substitution.isGo ? over : new Map(), true);
    if (!substitution.isGo) for (const [key, value] of over) put(result, key, value, writtenAt(over, key));
    return result;
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    return refuse(`the controller fails on these generators: ${error.message}`, parent, "generators");
  }
}

async function childParameters(parent: Dict, index: number, generation: Generation, outer?: Dict): Promise<Dict[]> {
  const child = dictsAt(parent, "generators")[index] as Dict;
  const [kind, ...others] = kindsOf(child);
  const reason = "this must be exactly one generator, and a matrix or a merge can be nested only once";
  if (!kind || others.length > 0) refuse(reason, parent, "generators", index);
  return parametersOf(child, kind, generation, outer);
}

async function matrixParameters(matrix: Dict, generation: Generation): Promise<Dict[]> {
  const rows = (await childParameters(matrix, 0, generation)).map(async (first) =>
    (await childParameters(matrix, 1, generation, first)).map((second) => {
      const both = overlaid(second, first, matrix, generation);
      for (const [key, value] of generation.substitution.isGo ? [] : both) {
        if (second.has(key) && print(second.get(key)) !== print(value))
          refuse(`both generators give the parameter ${key}, with different values`, matrix, "generators");
        both.set(key, print(value));
      }
      return both;
    }),
  );
  return (await allInOrder(rows)).flat();
}

async function mergeParameters(merge: Dict, generation: Generation): Promise<Dict[]> {
  const keys = (merge.get("mergeKeys") ?? []) as string[];
  let base: Map<string, Dict> | undefined;
  for (const index of dictsAt(merge, "generators").keys()) {
    const byKeys = new Map<string, Dict>();
    for (const parameters of await childParameters(merge, index, generation)) {
      const identity = canonical(keys.map((key) => toPlain(parameters.get(key) ?? null)));
      const hint =
        generation.substitution.isGo && keys.join().includes(".") ? "; with goTemplate, a key cannot be nested" : "";
      if (byKeys.has(identity))
        refuse(`this generator gives the same mergeKeys twice${hint}`, merge, "generators", index);
      byKeys.set(identity, parameters);
      const earlier = base?.get(identity);
      if (earlier) base?.set(identity, overlaid(earlier, parameters, merge, generation));
    }
    base ??= byKeys;
  }
  return [...(base?.values() ?? [])];
}

function generate(generator: Dict, kind: string, generation: Generation): Dict[] | Promise<Dict[]> {
  const body = generator.get(kind) as Dict;
  if (kind === "list") return listParameters(body, generation);
  if (kind === "clusters") return clusterParameters(generator, generation);
  if (kind === "git") return gitParameters(generator, generation);
  const count = dictsAt(body, "generators").length;
  if (kind === "matrix")
    return count === 2
      ? matrixParameters(body, generation)
      : refuse("a matrix must have two generators", generator, kind);
  if (kind === "merge") {
    const reason = "a merge must have mergeKeys, and two or more generators";
    return count >= 2 && body.has("mergeKeys") ? mergeParameters(body, generation) : refuse(reason, generator, kind);
  }
  const reason = `the generator ${kind} asks a live service; pipe in the output of argocd appset generate`;
  throw new NotBuilt("unchecked", reason, placeOf(generator, [kind]));
}

/** `outer` are the parameters of the generator before it in a matrix. @throws {NotBuilt} */
export async function parametersOf(
  generator: Dict,
  kind: string,
  generation: Generation,
  outer?: Dict,
): Promise<Dict[]> {
  const isSelected = selectorOf(generator, false);
  countMade(1 + entriesOf(at(generator, kind, "elements")).length, generation, generator);
  const filled = outer?.size
    ? await generation.substitution.deep(generator, outer, (path) => OWN_VALUES.test(path))
    : generator;
  const selected = (await generate(filled, kind, generation)).filter(isSelected);
  if (kind === "clusters" && generation.clusters.length === 0) {
    const origin = placeOf(generator, [kind]);
    if (selected.length === 0) throw new NotBuilt("unchecked", NO_CLUSTERS, origin);
    // An Argo CD with one cluster has no such Secret either, so this may be all there is.
    const message = `the set is checked for in-cluster only, since ${NO_CLUSTERS}`;
    generation.report({ code: "unchecked", severity: "warning", message, origin });
  }
  return selected;
}
