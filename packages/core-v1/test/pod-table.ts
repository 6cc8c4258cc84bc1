import { Pod } from "@kubekinds/core-v1";
import type { CheckOptions } from "@kubekinds/runtime";
import { type Row, ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

export const main = { name: "main", image: "web:1" };
export const helper = { name: "helper", image: "helper:1" };
export const sidecar = { ...helper, restartPolicy: "Always" };
export const exec = { exec: { command: ["true"] } };
export const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec: { containers: [main] } };
export const CONTAINER = "spec.containers[0]";

export const on = (minor: number): CheckOptions => ({ kubernetesVersion: `1.${minor}` });
export const many = <T>(length: number, item: (index: number) => T): T[] => Array.from({ length }, (_, i) => item(i));

/** A table of edits to a Pod. Paths start from the field `at`, unless they start with "spec" or "metadata". */
export function podTable(at: string, rows: Row<CheckOptions>[]): void {
  const full = (path: string): string =>
    /^(spec|metadata)\b/.test(path) ? path : path === "." ? at : path.startsWith("[") ? at + path : `${at}.${path}`;
  const dotted = (path: string): string => full(path).replace(/\[(\d+)\]/g, ".$1");
  describe(at, () =>
    ruleTable(
      Pod,
      pod,
      rows.map(([title, edits, expected, options]) => [
        title,
        Object.fromEntries(Object.entries(edits).map(([path, value]) => [dotted(path), value])),
        expected.map((issue) => issue.replace(/\S+$/, full)),
        options,
      ]),
    ),
  );
}
