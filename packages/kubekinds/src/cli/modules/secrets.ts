// Code may make a Secret's value from any literal, on any line. So beside a Secret, a frame shows a literal only if a
// report could show it anyway: as a part of another object, or as a name in the Secret.
import { holdsSecret } from "@kubekinds/repository/internal";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import type { IsPublic, SourceFile } from "./source-file.js";

/** For a Secret that is not exported. */
const MAKES_SECRET = /\bSecret\b|stringData/;

function scalarsIn(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(scalarsIn) : [String(value)];
}

function keysIn(value: unknown, depth: number = Number.POSITIVE_INFINITY): string[] {
  if (typeof value !== "object" || value === null || depth === 0) return [];
  const below = Object.values(value).flatMap((child) => keysIn(child, depth - 1));
  return Array.isArray(value) ? below : [...Object.keys(value), ...below];
}

/** `objects` are all that the files are known to make. Of a module that has failed, any literal may be meant for a Secret. */
export function publicLiterals(
  files: readonly SourceFile[],
  objects: readonly unknown[],
  hasFailed: boolean,
): IsPublic {
  const secrets = new Set(objects.filter((object) => holdsSecret(object, true)));
  if (!hasFailed && secrets.size === 0 && !files.some(({ text }) => MAKES_SECRET.test(text))) return undefined;
  const shown = new Set([""]);
  const keys = new Set<string>();
  const hidden = new Set<string>();
  for (const object of objects) {
    const { apiVersion, kind, type, metadata, data, stringData } = Object(object) as Fields;
    const names = [apiVersion, kind, type, isObject(metadata) && [metadata.name, metadata.namespace]];
    // The sign of a number is no part of its literal.
    for (const text of scalarsIn(secrets.has(object) ? names : object)) shown.add(text).add(text.replace(/^-/, ""));
    // Anything deeper in a Secret's data is a part of a value.
    for (const key of secrets.has(object) ? [...keysIn(object, 2), ...keysIn(metadata)] : keysIn(object)) keys.add(key);
    if (!secrets.has(object)) continue;
    const decoded = scalarsIn(data).map((text) => Buffer.from(text, "base64").toString());
    for (const text of [...scalarsIn([data, stringData]), ...decoded]) hidden.add(text);
  }
  // A key needs no quotes to end up in a value, as by JSON.stringify.
  const words = new Set([...hidden].flatMap((text) => text.match(/[\p{ID_Continue}$]+/gu) ?? []));
  return (text, isKey) =>
    isKey ? keys.has(text) || !words.has(text) : (shown.has(text) || keys.has(text)) && !hidden.has(text);
}
