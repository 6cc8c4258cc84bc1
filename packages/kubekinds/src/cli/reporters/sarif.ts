import { pathToFileURL } from "node:url";
import type { Frame, Span } from "@kubekinds/repository/internal";
import type { IssueCode } from "@kubekinds/runtime";
import { CODES } from "../../pipeline/codes.js";
import type { LocatedIssue, Resource } from "../../pipeline/result.js";
import { codeFrame } from "./frames.js";
import { toJson } from "./json.js";
import type { Reporter } from "./reporter.js";
import {
  describeIssue,
  describeOmitted,
  describeResource,
  describeSummary,
  describeUnrendered,
  pathsInRepository,
  placeInRepository,
} from "./wording.js";

/** In a SARIF message, square brackets make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return { text: text.replaceAll("](", "\\](").replace(/[{}]/g, "$&$&") };
}

function ruleOf(id: IssueCode): object {
  const [title, advice] = CODES[id];
  return { id, shortDescription: { text: title }, fullDescription: { text: advice }, help: { text: advice } };
}

/** SARIF 2.1.0, with a rule for each issue code. */
export function sarifReporter(): Reporter {
  const codes = new Set<IssueCode>();
  const results: string[] = [];
  const notifications: object[] = [];
  const occurrences = new Map<string, number>();
  const pathOf = pathsInRepository();

  function uriOf(file: string): string {
    const path = pathOf(file)?.replace(/\p{Surrogate}/gu, "\uFFFD");
    return path?.split("/").map(encodeURIComponent).join("/") ?? pathToFileURL(file).href;
  }

  function locationOf(file: string, { line, column, endLine, endColumn }: Partial<Span>, frame?: Frame): object {
    const region = { startLine: line, startColumn: column, endLine, endColumn };
    const snippet = { text: frame?.lines.map(({ text }) => text).join("\n") };
    const contextRegion = frame && { startLine: frame.lines[0]?.line, endLine, snippet };
    return { physicalLocation: { artifactLocation: { uri: uriOf(file) }, region, contextRegion } };
  }

  /** It has no line in it, so that a result stays the same one when text is added above. */
  function fingerprint({ file, kind, namespace, name }: Resource, { code, field }: LocatedIssue): string {
    const parts = JSON.stringify([uriOf(file), kind, namespace, name, code, field]);
    // Only this report waits for the module to load.
    const { createHash } = process.getBuiltinModule("node:crypto");
    const hash = createHash("sha256").update(parts).digest("hex").slice(0, 16);
    occurrences.set(hash, (occurrences.get(hash) ?? 0) + 1);
    return `${hash}:${occurrences.get(hash)}`;
  }

  return {
    add(entry) {
      const { resource } = entry;
      const excerpt = entry.manifest?.input.unread?.excerpt;
      const locations = excerpt && [locationOf(resource.file, excerpt)];
      if (resource.status === "error")
        notifications.push({ level: "error", message: message(resource.reason ?? ""), locations });
      for (const issue of resource.issues) {
        codes.add(issue.code);
        const manifest = describeResource(resource, issue);
        const { file, span, note } = placeInRepository(resource, issue);
        const result = {
          ruleId: issue.code,
          level: issue.severity,
          message: message(`${manifest && `${manifest}: `}${describeIssue(issue)}${note}`),
          locations: [locationOf(file, span, codeFrame(entry, issue))],
          relatedLocations: issue.related && [locationOf(issue.related.file, issue.related)],
          // GitHub's upload fills in `primaryLocationLineHash` from the file, and warns if it finds another value there.
          partialFingerprints: { "kubekindsIssue/v1": fingerprint(resource, issue) },
        };
        results.push(`\n${toJson(result)}`);
      }
      return "";
    },
    finish(summary) {
      const { error, omitted, unchecked, unrendered } = summary;
      const note = describeUnrendered(summary) + describeSummary(summary);
      if (unchecked || unrendered) notifications.push({ level: "note", message: message(note.replace("\n", ". ")) });
      if (omitted) notifications.push({ level: "warning", message: message(describeOmitted(omitted)) });
      const run = {
        tool: { driver: { name: "kubekinds", rules: [...codes].map(ruleOf) } },
        invocations: [{ executionSuccessful: error === 0, toolExecutionNotifications: notifications }],
        columnKind: "utf16CodeUnits",
        results: [],
      };
      const log = toJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
      // The results are already text, one a line.
      const end = log.lastIndexOf("[]") + 1;
      return `${log.slice(0, end)}${results.join(",")}\n${log.slice(end)}\n`;
    },
  };
}
