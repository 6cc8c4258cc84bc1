// The values of a HelmRelease, in the order in which helm-controller merges them.
import { mapAt, objectsAt, textAt, type Unknown } from "@kubekinds/cluster/internal";
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { type Declaration, NotBuilt, type OutputIssue, type RenderOptions } from "../deployer.js";
import type { ValuesLayer } from "../helm/values/layers.js";
import { originInText } from "../helm/values/origins.js";
import { withValue } from "../helm/values/release-values.js";
import { assignmentsIn, pathOf } from "../helm/values/set-flag.js";
import { documentsIn } from "../source-files.js";
import { needKnown, unknownsAt } from "./fields.js";
import { type Entry, type Holder, holderAt } from "./holders.js";

export interface Values {
  layers: ValuesLayer[];
  issues: OutputIssue[];
  /** An optional holder was taken to be absent, and the cluster may have it. */
  mayLackSome: boolean;
}

function unknownsIn(value: unknown, words: string[], path: Path = []): Unknown[] {
  if (typeof value === "string")
    return words.some((word) => value.includes(word)) ? [{ path, standIns: [value], words }] : [];
  const children = Array.isArray(value) ? [...value.entries()] : Object.entries(isObject(value) ? value : {});
  return children.flatMap(([key, child]) => unknownsIn(child, words, [...path, key]));
}

/** Whether helm reads all of it. It stops at a comma that starts no other assignment, and at a list with no end. */
function isAssignments(argument: string): boolean {
  const trimmed = argument.replace(/\\.|[,\\]$/gs, (found) => (found.length > 1 ? found : ""));
  return !/^[^=]*=\{[^}]*$/.test(argument) && assignmentsIn(`${trimmed},\0=`, "set").at(-1)?.path[0] === "\0";
}

function layerOf(reference: Fields, { title, isSecret }: Holder, entry: Entry | undefined): ValuesLayer {
  const targetPath = textAt(reference, "targetPath");
  const unknown = { unknown: pathOf(targetPath ?? ""), reason: `the values of ${title} are not known here` };
  if (entry?.text === undefined) return unknown;
  const { text, words, originOf } = entry;
  if (targetPath) {
    if (words.length > 0) return unknown;
    const isQuoted = /^(["'])(?:.*\1)?$/s.test(text) && reference.literal !== true;
    const value =
      reference.literal === true
        ? text.replace(/[\\,[\]{}]/g, "\\$&")
        : isQuoted
          ? text.replace(/^["']+|(?<!["'])["']+$/g, "")
          : text;
    const argument = `${targetPath}=${value}`;
    const reason = `Flux reads the value for ${targetPath} in ${title} as helm's --set does, and fails on a comma or a brace in it; put a \\ before each`;
    if (!isAssignments(argument)) throw new NotBuilt("invalid", reason, originOf(true));
    return {
      flag: isQuoted || reference.literal === true ? "set-string" : "set",
      argument,
      origin: originOf(),
      isSecret,
    };
  }
  const [{ value: values } = { value: {} }] = documentsIn(text);
  if (!isObject(values) && words.length > 0) return unknown;
  if (!isObject(values)) throw new NotBuilt("invalid", `its values in ${title} are no YAML mapping`, originOf(true));
  return { values, originOf: (path) => originInText(originOf(), path), unknowns: unknownsIn(values, words), isSecret };
}

/**
 * Flux merges the inline values before it sets a targetPath, and again at the end. So they win, except where the first
 * merge took over one of their own lists or mappings, which the setting then changes.
 */
function goesOverInline(path: Path, inline: Fields, earlier: unknown[]): boolean {
  return path.slice(1).some((_, index) => {
    const above = path.slice(0, index + 1);
    const own = valueAt(inline, above);
    return Array.isArray(own) || (isObject(own) && !earlier.some((values) => isObject(valueAt(values, above))));
  });
}

/** @throws {NotBuilt} */
export function valuesOf(declaration: Declaration, options: RenderOptions): Values {
  const { object, originOf } = declaration;
  const inline: Fields = mapAt(object, "spec", "values");
  const [before, after]: [ValuesLayer[], ValuesLayer[]] = [[], []];
  const merged: unknown[] = [];
  let changed = inline;
  const found: Values = { layers: [], issues: [], mayLackSome: false };
  for (const { value: reference, path } of objectsAt(object, "spec.valuesFrom.*")) {
    needKnown(declaration, [...path, "targetPath"], [...path, "valuesKey"]);
    const holder = holderAt(declaration, path, options);
    const key = textAt(reference, "valuesKey") ?? "values.yaml";
    const entry = holder.entries.get(key);
    found.issues.push(...holder.issues);
    found.mayLackSome ||= holder.state === "absent";
    if (!entry && holder.state !== "open") {
      if (reference.optional === true) continue;
      throw new NotBuilt(
        "invalid",
        `${holder.title} has no key ${key}`,
        originOf([...path, reference.valuesKey ? "valuesKey" : "name"]),
      );
    }
    const layer = layerOf(reference, holder, entry);
    const target = pathOf(textAt(reference, "targetPath") ?? "");
    const goesOver = goesOverInline(target, changed, merged);
    // A list that the setting starts is then an inline one, and takes the place of any other.
    const list = target.slice(0, Math.max(0, target.findIndex(Number.isInteger)));
    if (goesOver && list.length > 0 && !Array.isArray(valueAt(changed, list))) {
      changed = withValue(changed, list, []) as Fields;
      after.push({ values: withValue({}, list, []) as Fields, originOf: () => originOf(path) });
    }
    (goesOver ? after : before).push(layer);
    merged.push("values" in layer ? layer.values : target.length > 0 && changed);
  }
  const unknowns = unknownsAt(declaration, "spec", "values").map((unknown) => ({
    ...unknown,
    path: unknown.path.slice(2),
  }));
  const own: ValuesLayer = { values: inline, originOf: (path) => originOf(["spec", "values", ...path]), unknowns };
  return { ...found, layers: [...before, own, ...after] };
}
