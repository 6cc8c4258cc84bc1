import type { Path } from "../json.js";

/** Reads the server's spelling of a field: `spec.ports[0].name`, `metadata.labels[app.kubernetes.io/name]`. */
export function parseField(field: string): Path {
  return [...field.matchAll(/\[([^\]]*)\]|[^.[\]]+/g)].map(([whole, inner]) =>
    inner !== undefined && /^\d+$/.test(inner) ? Number(inner) : (inner ?? whole),
  );
}

export function isPrefix(start: Path, path: Path): boolean {
  return start.every((segment, index) => segment === path[index]);
}

/** The server leaves indexes out of many paths, and writes a map's keys with dots in some. */
function names(path: Path): Path {
  return path.flatMap((segment) => (typeof segment === "string" ? segment.toLowerCase().split(".") : []));
}

/** Whether one field is the other, or holds it. The object as a whole is related to no field. */
export function areRelated(a: Path, b: Path): boolean {
  const [first, second] = [names(a), names(b)];
  return first.length > 0 && second.length > 0 && (isPrefix(first, second) || isPrefix(second, first));
}
