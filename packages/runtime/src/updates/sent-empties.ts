// The server compares two atomic lists of a built-in kind as Go values, where an item's empty list or map is not the same
// as none. Storage keeps no such empty, so a write that has one always changes the list, and takes it from its owners.
import { type Fields, ownValue, setOwn } from "@kubekinds/runtime/internal";
import { isEmpty, isGranular, partAt } from "./path-elements.js";
import type { Structure } from "./structure.js";

function isContainer(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function partOfValue(structure: Structure, value: object, key: string): Structure {
  return partAt(structure, Array.isArray(value) ? 0 : key);
}

function hasLostEmpty(structure: Structure, sent: unknown, decoded: unknown, isInList = false): boolean {
  if (!isContainer(sent)) return false;
  if (!isContainer(decoded)) return isInList && !!(structure.items || structure.values) && isEmpty(sent);
  return Object.keys(sent).some((key) =>
    hasLostEmpty(partOfValue(structure, sent, key), sent[key], ownValue(decoded, key), isInList || Array.isArray(sent)),
  );
}

/** The decoded value, but with each atomic part as it was sent where decoding has dropped an empty from that. */
export function withSentEmpties(structure: Structure, sent: unknown, decoded: unknown): unknown {
  if (!isContainer(sent) || !isContainer(decoded)) return decoded;
  if (!isGranular(structure, decoded)) return hasLostEmpty(structure, sent, decoded) ? sent : decoded;
  let result = decoded as Fields;
  for (const [key, part] of Object.entries(decoded)) {
    const kept = withSentEmpties(partOfValue(structure, decoded, key), ownValue(sent, key), part);
    if (kept === part) continue;
    if (result === decoded) result = (Array.isArray(decoded) ? [...decoded] : { ...decoded }) as Fields;
    setOwn(result, key, kept);
  }
  return result;
}
