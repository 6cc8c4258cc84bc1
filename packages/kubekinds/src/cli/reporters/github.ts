import { printable } from "@kubekinds/repository/internal";
import { codeRows } from "./frames.js";
import type { Reporter } from "./reporter.js";
import {
  describeIssue,
  describeResource,
  describeSummary,
  describeUnrendered,
  pathsInRepository,
  placeInRepository,
} from "./wording.js";

function annotation(level: string, properties: Record<string, string | number>, ...lines: string[]): string {
  const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
  const list = Object.entries(properties).map(([name, value]) => `${name}=${escaped(String(value), /[%:,]/g)}`);
  return `::${level} ${list.join(",")}::${lines.map((line) => escaped(line, /%/g)).join("%0A")}\n`;
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function githubReporter(): Reporter {
  const pathOf = pathsInRepository();
  return {
    add(result) {
      const { resource, manifest } = result;
      const { file, status, reason = "", issues } = resource;
      const excerpt = manifest?.input.unread?.excerpt;
      const place = excerpt && { line: excerpt.line, col: excerpt.column };
      if (status === "error") return annotation("error", { file: pathOf(file) ?? file, ...place }, reason);
      return issues
        .map((issue) => {
          const { file, span, note } = placeInRepository(resource, issue);
          const title = describeResource(resource, issue) || "kubekinds";
          return annotation(
            issue.severity,
            { file: pathOf(file) ?? file, line: span.line, col: span.column, title },
            describeIssue(issue) + note,
            ...codeRows(result, issue),
          );
        })
        .join("");
    },
    finish: (summary) => `${describeUnrendered(summary)}${describeSummary(summary)}\n`,
  };
}
