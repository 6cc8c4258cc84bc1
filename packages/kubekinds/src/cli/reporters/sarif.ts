import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Reporter } from "./reporter.js";
import { describeIssue, describeResource } from "./wording.js";

/** Code scanning matches results to a repository by relative URIs. */
function uriOf(file: string): string {
  const path = relative(".", file);
  if (isAbsolute(path) || path.startsWith(`..${sep}`)) return pathToFileURL(file).href;
  return path.split(sep).map(encodeURIComponent).join("/");
}

/** In a SARIF message, square brackets make a link. */
function message(text: string): { text: string } {
  return { text: text.replaceAll("](", "\\](") };
}

/** SARIF 2.1.0, with a rule for each issue code. */
export function sarifReporter(): Reporter {
  const rules = new Set<string>();
  const results: object[] = [];
  const notifications: object[] = [];
  return {
    add({ resource }) {
      if (resource.status === "error") notifications.push({ level: "error", message: message(resource.reason ?? "") });
      const subject = describeResource(resource);
      for (const issue of resource.issues) {
        rules.add(issue.code);
        const region = { startLine: issue.line, startColumn: issue.column };
        results.push({
          ruleId: issue.code,
          level: issue.severity,
          message: message(`${subject && `${subject}: `}${describeIssue(issue)}`),
          locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(issue.file ?? resource.file) }, region } }],
        });
      }
      return "";
    },
    finish({ error }) {
      const run = {
        tool: { driver: { name: "kubekinds", rules: [...rules].map((id) => ({ id })) } },
        invocations: [{ executionSuccessful: error === 0, toolExecutionNotifications: notifications }],
        columnKind: "utf16CodeUnits",
        results,
      };
      const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
      return `${JSON.stringify(log, null, 2)}\n`;
    },
  };
}
