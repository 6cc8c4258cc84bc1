import { printable } from "@kubekinds/repository/internal";
import { codeRows } from "./frames.js";
import type { Reporter } from "./reporter.js";

const START = '{\n  "resources": [';

/** JSON.stringify lets C1 and bidirectional controls through, and a report may well be shown in a terminal. */
export function toJson(value: unknown): string {
  return printable(JSON.stringify(value));
}

/** One resource a line, printed as the run goes. */
export function jsonReporter(): Reporter {
  let started = false;
  return {
    add(result) {
      const { resource } = result;
      const issues = resource.issues.map((issue) => ({
        ...issue,
        frame: codeRows(result, issue).join("\n") || undefined,
      }));
      const before = started ? "," : START;
      started = true;
      return `${before}\n    ${toJson({ ...resource, issues })}`;
    },
    finish: (summary) => `${started ? "\n  " : START}],\n  "summary": ${JSON.stringify(summary)}\n}\n`,
  };
}
