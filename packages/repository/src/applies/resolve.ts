// Makes of an object what Flux or SOPS would before it is applied, as far as that can be known. A value that cannot be
// known gets a stand-in, so that the rest of the object can still be checked.

import { type Finding, type Request, type Unknown, warning } from "@kubekinds/cluster/internal";
import { formatField, isObject, ownValue, setOwn, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import type { Manifest } from "../documents/manifest.js";
import { type Form, SubstitutionError, standInFor } from "./envsubst.js";
import { type Position, substitute } from "./envsubst-yaml.js";

export type Variables = Readonly<Record<string, string>>;

/** The variables of a Flux Kustomization's postBuild. */
export interface Substitution {
  /** One with no `value` is set to something that is not known here. A Secret's is printed, and never checked with. */
  values: Record<string, { value: string | undefined; isSecret: boolean }>;
  /** What is known of any other variable. `default`: it takes its default if it has one, and is otherwise unknown. */
  others: "unset" | "default" | "unknown";
  /** The labels and annotations that Flux adds only afterwards. */
  commonMetadata?: unknown;
  /** With none, it is for every object of the text. */
  isFor?(manifest: Manifest): boolean;
}

/** A manifest that is sent as it is written. */
export class ManifestRequest implements Request {
  /** What is wrong with it on the way to the server. */
  declare readonly warnings?: Finding[];
  declare readonly unknowns?: Unknown[];

  constructor(readonly manifest: Manifest) {}

  get partial(): boolean {
    return !!this.manifest.input.kustomize?.patch;
  }

  read(): unknown {
    return this.manifest.read();
  }
}

/** Why Flux may fail on a field, whose path is as it is written. */
export interface SubstitutionFault {
  path: Path;
  /** A variable that is not set. With none, Flux cannot read a `${`, or the YAML that a value makes. */
  unset?: { name: string; form: Form };
}

interface Resolved {
  value: unknown;
  unknowns: Unknown[];
  faults: SubstitutionFault[];
}

export const MALFORMED: string = `a \${ is malformed, or its value breaks the YAML; write $\${ for a plain \${`;

const ENCRYPTED = /^ENC\[AES256_GCM,.*\]$/;
const NO_SUBSTITUTION = "kustomize.toolkit.fluxcd.io/substitute";

function isEncrypted(object: unknown): boolean {
  return isObject(object) && isObject(object.sops) && ["mac", "version"].some((key) => key in (object.sops as object));
}

export function allowsSubstitution(object: unknown): boolean {
  return !["labels", "annotations"].some((map) => valueAt(object, ["metadata", map, NO_SUBSTITUTION]) === "disabled");
}

/** A number fits a port, a count and a quantity, and differs by variable so that no two seem the same. */
function standIns(text: string): unknown[] {
  return [text, 1024 + (parseInt(standInFor(text), 36) % 30_000), true, [], {}];
}

/** A Secret has it in base64. */
export function holds(text: string, word: string): boolean {
  return text.includes(word) || text.includes(btoa(word));
}

/**
 * With neither `given` variables nor those of its root, `${...}` is plain text. For `printing`, a Secret's variables
 * have their values, and a text that cannot be known stays as it is.
 */
function resolve(manifest: Manifest, given: Variables | undefined, printing: boolean): Resolved {
  const object = manifest.read();
  const { standIn, variables: ofText, isPastSubstitution } = manifest.input;
  const variables = ofText?.isFor?.(manifest) === false ? undefined : ofText;
  const { values = {}, others = "default", commonMetadata } = variables ?? {};
  const resolved: Resolved = { value: object, unknowns: [], faults: [] };
  /** Those that stand for variables with no value, in the text at hand. */
  let words: string[] = [];
  const encrypted = isEncrypted(object);
  const substitutes = !isPastSubstitution && (given ?? variables) !== undefined && allowsSubstitution(object);
  const [path, writtenPath]: [Path, Path] = [[], []];

  function lookup(name: string, form: Form, readsSecrets: boolean = printing): string | undefined {
    const set = ownValue(values, name);
    let value = ownValue(given, name) ?? (set?.isSecret && !readsSecrets ? undefined : set?.value);
    if (value === undefined && !set && (others === "unset" || (others === "default" && form === "default"))) {
      if (form !== "default") resolved.faults.push({ path: [...writtenPath], unset: { name, form } });
      value = "";
    }
    if (value === undefined) words.push(standInFor(name));
    return value?.replaceAll("\n", "");
  }

  /** A Secret's value is kept from the checks, but they may know that it makes of a text a number or a mapping. */
  function typedStandIn(text: string, position: Position): unknown {
    const { value } = substitute(text, position, (name, form) => lookup(name, form, true));
    const typeOf = (each: unknown): string => (Array.isArray(each) ? "list" : each === null ? "null" : typeof each);
    return standIns(text)
      .slice(1)
      .find((each) => typeOf(each) === typeOf(value));
  }

  function unknown(text: string, isKey: boolean, typed?: unknown): string {
    resolved.unknowns.push({ path: [...path], standIns: isKey ? [text] : standIns(text), words, typed });
    return text;
  }

  function resolveText(text: string, position: Position): unknown {
    const isKey = position === "key";
    words = [];
    if (encrypted && ENCRYPTED.test(text)) {
      const word = standInFor(formatField(path));
      words = [word];
      return unknown(word, isKey);
    }
    if (standIn && holds(text, standIn)) {
      words = [standIn];
      return unknown(text, isKey);
    }
    if (!substitutes || !text.includes("$")) return text;
    if (path.length === 3 && path[0] === "metadata" && valueAt(commonMetadata, path.slice(1)) !== undefined)
      return text;
    try {
      const { value, unknown: isUnknown } = substitute(text, position, lookup);
      if (!isUnknown) return value;
      return isKey || printing ? unknown(text, isKey) : unknown(String(value), false, typedStandIn(text, position));
    } catch (error) {
      if (!(error instanceof SubstitutionError)) throw error;
      resolved.faults.push({ path: [...writtenPath] });
      return unknown(text, isKey);
    }
  }

  function visit(value: unknown, position: Position): unknown {
    if (typeof value === "string") return resolveText(value, position);
    if (typeof value !== "object" || value === null) return value;
    const copy = Array.isArray(value) ? [] : {};
    for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (encrypted && key === "sops" && path.length === 0) continue;
      // SOPS turns a comment inside a list into an item, which decrypting turns back.
      if (encrypted && typeof child === "string" && child.endsWith(",type:comment]")) continue;
      path.push(Array.isArray(copy) ? copy.length : key);
      writtenPath.push(key);
      if (Array.isArray(copy)) copy.push(visit(child, "item"));
      else {
        const name = String(resolveText(String(key), "key"));
        path[path.length - 1] = name;
        setOwn(copy, name, visit(child, "value"));
      }
      path.pop();
      writtenPath.pop();
    }
    return copy;
  }

  resolved.value = visit(object, "value");
  return resolved;
}

/** What a deployer would send for a manifest. The `given` variables go over those of its own root. */
export function requestOf(manifest: Manifest, given: Variables | undefined): ManifestRequest {
  const { input, source: { text } = { text: "" } } = manifest;
  const hasVariables = (given || input.variables) && text.includes("$");
  const hasStandIn = input.standIn && holds(text, input.standIn);
  if (!hasVariables && !hasStandIn && !(text.includes("sops") && isEncrypted(manifest.read())))
    return new ManifestRequest(manifest);
  const { value, unknowns, faults } = resolve(manifest, given, false);
  // Under a Flux Kustomization, they are issues of its root.
  const malformed = input.variables ? [] : faults;
  return Object.assign(new ManifestRequest(manifest), {
    read: () => value,
    unknowns,
    warnings: malformed.map(({ path }) => warning("invalid", path, `Flux cannot substitute here: ${MALFORMED}`)),
  });
}

export function substitutionFaults(manifest: Manifest, given: Variables | undefined): SubstitutionFault[] {
  return manifest.source?.text.includes("$") ? resolve(manifest, given, true).faults : [];
}

/** The object to print for a manifest, and what a reader must know about it. */
export function renderedForm(manifest: Manifest, given: Variables | undefined): { value: unknown; note?: string } {
  const written = manifest.read();
  if (isEncrypted(written)) return { value: written, note: "is printed as SOPS has encrypted it" };
  if (!given && !manifest.input.variables) return { value: written };
  const { value, unknowns } = resolve(manifest, given, true);
  return unknowns.length > 0
    ? { value, note: "keeps a variable whose value is not known here; --set gives one" }
    : { value };
}
