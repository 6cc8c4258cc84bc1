// Checks the options of a definition, for programs that no compiler has checked.
import { didYouMean, isObject, nearest, ownValue, show } from "@kubekinds/runtime/internal";
import type { KindDefinition } from "./definition.js";
import type { Place } from "./faults.js";

const VERSION_OPTIONS = "spec status description rules printerColumns scale selectableFields deprecated";
const KIND_OPTIONS = `${VERSION_OPTIONS} apiVersion kind plural shortNames categories scope versions conversion metadata kubernetesVersion`;

const isText = (entry: unknown): boolean => typeof entry === "string";

/** The options that are lists, with what each entry must be. */
const LISTS: Record<string, [isEntry: (entry: unknown) => boolean, expected: string]> = {
  rules: [(entry) => isObject(entry) && "_zod" in entry, 'rule("…")'],
  printerColumns: [isObject, "{ name, jsonPath }"],
  selectableFields: [isText, "paths"],
  shortNames: [isText, "names"],
  categories: [isText, "names"],
};

function checkOptions(options: unknown, known: string, place: Place): void {
  if (!isObject(options)) place.refuse(`must be an object, but is ${show(options)}`);
  for (const [name, value] of Object.entries(isObject(options) ? options : {})) {
    const names = known.split(" ");
    if (!names.includes(name)) place.at(name).refuse(`is not an option${didYouMean(nearest(name, names))}`);
    const [isEntry, expected] = ownValue(LISTS, name) ?? [];
    if (isEntry && value !== undefined && !(Array.isArray(value) && value.every(isEntry)))
      place.at(name).refuse(`must be a list of ${expected}`);
  }
}

export function checkDefinition(definition: KindDefinition, root: Place): void {
  checkOptions(definition, KIND_OPTIONS, root);
  if (!isObject(definition)) return;
  if (!/^[^/]+\/[^/]+$/.test(definition.apiVersion))
    root
      .at("apiVersion")
      .refuse(`must be a group and a version, such as "example.com/v1", but is ${show(definition.apiVersion)}`);
  if (typeof definition.kind !== "string") root.at("kind").refuse(`must be a name, but is ${show(definition.kind)}`);
  for (const [name, version] of Object.entries(definition.versions ?? {}))
    checkOptions(version, `${VERSION_OPTIONS} served`, root.at("versions").at(name));
}
