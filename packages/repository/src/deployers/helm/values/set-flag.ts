// Reads the argument of --set, only to tell which values it sets: helm itself is given the argument as it stands.
import type { Path } from "@kubekinds/yaml/internal";

/** Helm refuses a greater one. */
const MAX_INDEX = 65_536;
const ASSIGNMENT = /((?:\\.|[^\\=,])+)=(?:\{((?:\\.|[^\\}])*)\}|((?:\\.|[^\\,])*)),?/gsy;

const unescaped = (text: string): string => text.replace(/\\(.)/gs, "$1");

export function pathOf(name: string): Path {
  const segments = name.matchAll(/\[(\d+)\]|(?:\\.|[^\\.[])+/gs);
  return [...segments].map(([key, index]) => (index ? Math.min(Number(index), MAX_INDEX) : unescaped(key)));
}

function typed(text: string): unknown {
  return /^(?:true|false|null|0|-?[1-9]\d{0,17})$/i.test(text) ? JSON.parse(text.toLowerCase()) : text;
}

export function assignmentsIn(argument: string, flag: string): { path: Path; value: unknown }[] {
  const read = (text: string): unknown => (flag === "set" ? typed(unescaped(text)) : unescaped(text));
  const assignments = [...argument.matchAll(ASSIGNMENT)].map(([, key = "", list, text = ""]) => ({
    path: pathOf(key),
    value: list === undefined ? read(text) : list.split(/(?<!\\),/).map(read),
  }));
  return assignments.filter(({ path }) => typeof path[0] === "string");
}
