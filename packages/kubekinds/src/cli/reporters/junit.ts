import { printable } from "@kubekinds/repository/internal";
import type { Result, Status } from "../../pipeline/result.js";
import { count } from "../terminal.js";
import { codeRows } from "./frames.js";
import type { Reporter } from "./reporter.js";
import { describeIssue, describeOmitted, describeResource, describeUnrendered } from "./wording.js";

interface Suite extends Record<Status, number> {
  cases: string[];
  /** How often each name of a case has been wanted. */
  names: Map<string, number>;
}

function xml(text: string): string {
  return printable(text).replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function outcome(result: Result): string {
  const { file, status, reason = "", issues, omitted } = result.resource;
  const lines = issues
    .flatMap((issue) => [
      `${issue.file ?? file}:${issue.line}:${issue.column} ${issue.severity} ${describeIssue(issue)}`,
      ...codeRows(result, issue),
    ])
    .map(xml)
    .concat(omitted ? describeOmitted(omitted) : [])
    .join("\n");
  const [first, ...rest] = issues.filter(({ severity }) => severity === "error");
  const passedOver = status === "skipped" || status === "error" ? `<${status} message="${xml(reason)}"/>` : "";
  if (!first) return passedOver + (lines && `<system-out>${lines}</system-out>`);
  const message = describeIssue(first) + (rest.length > 0 ? ` (and ${count(rest.length, "other error")})` : "");
  return `<failure type="${first.code}" message="${xml(message)}">${lines}</failure>`;
}

/** GitLab shows only one of the cases that have the same name, which may be the one that passed. */
function uniqueName(name: string, suite: Suite): string {
  const count = (suite.names.get(name) ?? 0) + 1;
  suite.names.set(name, count);
  return count === 1 ? name : uniqueName(`${name} #${count}`, suite);
}

function totals({ valid, invalid, skipped, error }: Record<Status, number>): string {
  return `tests="${valid + invalid + skipped + error}" failures="${invalid}" errors="${error}" skipped="${skipped}"`;
}

/** A suite for each file, and a case for each resource. */
export function junitReporter(): Reporter {
  const suites = new Map<string, Suite>();
  return {
    add(result) {
      const { resource } = result;
      const file = xml(resource.file);
      const suite: Suite = suites.get(file) ?? {
        valid: 0,
        invalid: 0,
        skipped: 0,
        error: 0,
        cases: [],
        names: new Map(),
      };
      suites.set(file, suite);
      suite[resource.status]++;
      const name = xml(uniqueName(describeResource(resource) || `line ${resource.line}`, suite));
      const attributes = `name="${name}" classname="${file}" file="${file}" line="${resource.line}"`;
      suite.cases.push(`    <testcase ${attributes}>${outcome(result)}</testcase>\n`);
      return "";
    },
    finish(summary) {
      const body = [...suites].map(
        ([file, suite]) => `  <testsuite name="${file}" ${totals(suite)}>\n${suite.cases.join("")}  </testsuite>\n`,
      );
      const { unchecked, unrendered } = summary;
      // The format has properties only for a suite.
      const properties = Object.entries({ unchecked, unrendered: unrendered && describeUnrendered(summary).trim() })
        .flatMap(([name, value]) => (value ? `<property name="${name}" value="${value}"/>` : []))
        .join("");
      if (properties)
        body.push(`  <testsuite name="summary" tests="0"><properties>${properties}</properties></testsuite>\n`);
      const start = `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="kubekinds" ${totals(summary)}>\n`;
      return `${start}${body.join("")}</testsuites>\n`;
    },
  };
}
