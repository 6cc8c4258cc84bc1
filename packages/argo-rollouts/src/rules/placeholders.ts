// The controller fills in `{{args.NAME}}` anywhere in a metric before it reads the metric.
import { type Fields, isObject, type PathSegment } from "@kubekinds/runtime/internal";

export function hasPlaceholder(value: unknown): boolean {
  return typeof value === "string" && value.includes("{{");
}

/** Whether the value at a path, or a key on the way to it, is not known until a run starts. */
export function dependsOnArgument(root: unknown, path: readonly PathSegment[]): boolean {
  return path.some(hasPlaceholder) || hasPlaceholder(path.reduce((value, key) => (value as Fields)?.[key], root));
}

/** Calls `visit` with the text between each pair of braces. `path` is reused, so copy it to keep it. */
export function eachPlaceholder(value: unknown, path: PathSegment[], visit: (name: string) => void): void {
  if (hasPlaceholder(value)) {
    for (const [, name = ""] of (value as string).matchAll(/\{\{([^{}]*)\}\}/g)) visit(name.trim());
  } else if (Array.isArray(value) || isObject(value)) {
    for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      path.push(key);
      eachPlaceholder(part, path, visit);
      path.pop();
    }
  }
}
