// The controller fills in `{{args.NAME}}` anywhere in a metric before it reads the metric.
import { isObject, type PathSegment } from "@kubekinds/runtime/internal";

export function hasPlaceholder(value: unknown): boolean {
  return typeof value === "string" && value.includes("{{");
}

interface Occurrence {
  path: PathSegment[];
  text: string;
  isKey: boolean;
}

/** Every string and key in a value that has a placeholder. `start` is the path of the value. */
export function textsWithPlaceholders(root: unknown, start: readonly PathSegment[] = []): Occurrence[] {
  const found: Occurrence[] = [];
  const path = [...start];
  const visit = (value: unknown, isKey = false): void => {
    if (hasPlaceholder(value)) found.push({ path: [...path], text: value as string, isKey });
    else if (Array.isArray(value) || isObject(value)) {
      for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        path.push(key);
        visit(key, true);
        visit(part);
        path.pop();
      }
    }
  };
  visit(root);
  return found;
}

/** The text between each pair of braces. */
export function placeholderNames(text: string): string[] {
  return Array.from(text.matchAll(/\{\{([^{}]*)\}\}/g), ([, name = ""]) => name.trim());
}
