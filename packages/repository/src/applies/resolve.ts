// Makes of an object what Flux or SOPS would before it is applied, as far as that can be known. A value that cannot be
// known gets a stand-in, so that the rest of the object can still be checked.

import { type Finding, type Request, type Unknown, warning } from "@kubekinds/cluster/internal";
import { formatField, isObject, ownValue, setOwn } from "@kubekinds/runtime/internal";
import { DocumentReader, type Path } from "@kubekinds/yaml/internal";
import type { InputText } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { expand, SubstitutionError, standInFor } from "./envsubst.js";

export type Variables = Readonly<Record<string, string>>;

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

interface Resolved {
  value: unknown;
  unknowns: Unknown[];
  /** Where Flux cannot read a `${`, or the YAML that a value makes. */
  malformed: Path[];
}

const ENCRYPTED = /^ENC\[AES256_GCM,.*\]$/;
const NO_SUBSTITUTION = "kustomize.toolkit.fluxcd.io/substitute";
/** kustomize writes any other text with no quotes, whether or not the source has them. */
const NEEDS_QUOTES = /^(?:[\s#,[\]{}&*!|>'"%@`]|[-?] )|: | #|\n|[\s:]$/;

function isEncrypted(object: unknown): boolean {
  return isObject(object) && isObject(object.sops) && ["mac", "version"].some((key) => key in (object.sops as object));
}

function allowsSubstitution(object: unknown): boolean {
  const { labels, annotations } =
    isObject(object) && isObject(object.metadata) ? object.metadata : ({} as Record<string, unknown>);
  return ![labels, annotations].some((map) => isObject(map) && map[NO_SUBSTITUTION] === "disabled");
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
 * With no `variables`, `${...}` is plain text. `standIn` is a word that rendering put in place of what it could not read.
 * `mayBeSet` is given for printing: such a variable takes no default, and a text that cannot be known stays as it is.
 */
function resolve(
  object: unknown,
  variables: Variables | undefined,
  standIn?: string,
  mayBeSet?: InputText["mayBeSet"],
): Resolved {
  const resolved: Resolved = { value: object, unknowns: [], malformed: [] };
  /** Those that stand for variables with no value, in the text at hand. */
  let words: string[] = [];
  const encrypted = isEncrypted(object);
  const substitutes = variables !== undefined && allowsSubstitution(object);
  const path: Path = [];

  function lookup(name: string): string | undefined {
    const value = ownValue(variables, name);
    if (value === undefined) words.push(standInFor(name));
    return value?.replaceAll("\n", "");
  }

  function unknown(text: string, isKey: boolean): string {
    resolved.unknowns.push({ path: [...path], standIns: isKey ? [text] : standIns(text), words });
    return text;
  }

  function substitute(written: string, isKey: boolean): unknown {
    const { text, unknown: isUnknown } = expand(written, lookup, mayBeSet);
    if (isUnknown) return unknown(isKey || mayBeSet ? written : text, isKey);
    if (isKey || text === written || NEEDS_QUOTES.test(written)) return text;
    // Flux substitutes in the YAML and parses it again, so `${PORT}` may become a number.
    const { value } = new DocumentReader().read({ text: `value: ${text}`, line: 1, column: 1, json: false });
    if (!isObject(value)) throw new SubstitutionError();
    return value.value;
  }

  function resolveText(text: string, isKey: boolean): unknown {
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
    try {
      return substitutes && text.includes("$") ? substitute(text, isKey) : text;
    } catch (error) {
      if (!(error instanceof SubstitutionError)) throw error;
      resolved.malformed.push([...path]);
      return unknown(text, isKey);
    }
  }

  function visit(value: unknown): unknown {
    if (typeof value === "string") return resolveText(value, false);
    if (typeof value !== "object" || value === null) return value;
    const copy = Array.isArray(value) ? [] : {};
    for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (encrypted && key === "sops" && path.length === 0) continue;
      // SOPS turns a comment inside a list into an item, which decrypting turns back.
      if (encrypted && typeof child === "string" && child.endsWith(",type:comment]")) continue;
      path.push(Array.isArray(copy) ? copy.length : key);
      if (Array.isArray(copy)) copy.push(visit(child));
      else {
        const name = String(resolveText(String(key), true));
        path[path.length - 1] = name;
        setOwn(copy, name, visit(child));
      }
      path.pop();
    }
    return copy;
  }

  resolved.value = visit(object);
  return resolved;
}

/** What a deployer would send for a manifest. The `given` variables go over those of its own root. */
export function requestOf(manifest: Manifest, given: Variables | undefined): ManifestRequest {
  const { input, source: { text } = { text: "" } } = manifest;
  const variables = (given || input.variables) && text.includes("$") ? { ...input.variables, ...given } : undefined;
  const standIn = input.standIn && holds(text, input.standIn) ? input.standIn : undefined;
  if (!variables && !standIn && !(text.includes("sops") && isEncrypted(manifest.read())))
    return new ManifestRequest(manifest);
  const { value, unknowns, malformed } = resolve(manifest.read(), variables, standIn);
  const message = `Flux cannot substitute here: a \${ is malformed, or its value breaks the YAML; write $\${ for a plain \${`;
  return Object.assign(new ManifestRequest(manifest), {
    read: () => value,
    unknowns,
    warnings: malformed.map((path) => warning("invalid", path, message)),
  });
}

/** The object to print for a manifest, and what a reader must know about it. */
export function renderedForm(manifest: Manifest, given: Variables | undefined): { value: unknown; note?: string } {
  const { variables, mayBeSet = () => false } = manifest.input;
  const written = manifest.read();
  if (isEncrypted(written)) return { value: written, note: "is printed as SOPS has encrypted it" };
  if (!given && !variables) return { value: written };
  const certain = Object.fromEntries(Object.entries(variables ?? {}).filter(([name]) => !mayBeSet(name)));
  const { value, unknowns } = resolve(written, { ...certain, ...given }, undefined, mayBeSet);
  return unknowns.length > 0
    ? { value, note: "keeps a variable whose value is not known here; --set gives one" }
    : { value };
}
