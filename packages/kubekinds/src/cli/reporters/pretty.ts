import { type Frame, printable, TEMPLATES } from "@kubekinds/repository/internal";
import type { LocatedIssue, Resource } from "../../pipeline/result.js";
import type { Paint } from "../terminal.js";
import { drawFrame } from "./frames.js";
import type { Reporter } from "./reporter.js";
import { describeIssue, describeResource, describeSummary, describeUnrendered } from "./wording.js";

const COLOURS = { error: "red", warning: "yellow", valid: "green", skipped: "dim" } as const;
type Label = keyof typeof COLOURS;

export function prettyReporter(paint: Paint, verbose: boolean): Reporter {
  function heading(resource: Resource, place: string, label: Label, issue?: LocatedIssue): string {
    const manifest = printable(describeResource(resource, issue));
    const location = paint("cyan", printable(place));
    return `${location} ${paint(COLOURS[label], label)}${manifest && ` ${paint("bold", manifest)}`}`;
  }

  const draw = (frame: Frame | undefined, label: Label): string =>
    frame
      ? drawFrame(frame, paint, COLOURS[label])
          .map((row) => `  ${row}\n`)
          .join("")
      : "";

  return {
    add({ resource, manifest, frame }) {
      const { status, reason, issues, file, line } = resource;
      if (status === "error") {
        const code = manifest?.input.unread?.excerpt?.frame();
        return `${paint("red", "error")} ${printable(reason ?? "")}\n${draw(code, status)}\n`;
      }
      if (status !== "invalid" && issues.length === 0) {
        // A template or a module has manifests that go unchecked, which a count alone would hide.
        const isUnchecked = Object.values<unknown>(TEMPLATES).includes(reason) || manifest?.input.unread?.isModule;
        if (!verbose && !isUnchecked) return "";
        return `${heading(resource, `${file}:${line}`, status)}${reason ? `: ${reason}` : ""}\n`;
      }
      return issues
        .map((issue) => {
          const code = frame?.(issue);
          const title = heading(resource, `${issue.file ?? file}:${issue.line}:${issue.column}`, issue.severity, issue);
          return `${title}\n  ${printable(describeIssue(issue))}\n${draw(code, issue.severity)}\n`;
        })
        .join("");
    },
    finish(summary) {
      const passed = summary.invalid + summary.error === 0;
      return `${describeUnrendered(summary)}${paint(passed ? (summary.valid > 0 ? "green" : "yellow") : "red", describeSummary(summary))}\n`;
    },
  };
}
