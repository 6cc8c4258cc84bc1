// Plants a value in a Secret, damages the file as people do, and searches every output for the value.
import fc from "fast-check";
import { expect, test } from "vitest";
import { githubReporter } from "../src/cli/reporters/github.js";
import { jsonReporter } from "../src/cli/reporters/json.js";
import { junitReporter } from "../src/cli/reporters/junit.js";
import { prettyReporter } from "../src/cli/reporters/pretty.js";
import { sarifReporter } from "../src/cli/reporters/sarif.js";
import { validateTexts } from "../src/pipeline/validate-texts.js";
import { emptyContext } from "./run-cli.js";

/** Any three characters of it in a row count as a leak. */
const VALUE = "ZqXjZqXjZqXj";
const LEAK = /ZqX|qXj|XjZ|jZq/;

const BODIES = [
  `data:\n  a: ${VALUE}\n  b: "${VALUE}"\n`,
  `stringData:\n  a: ${VALUE} ${VALUE}\n  b: '${VALUE}'\n`,
  `stringData: {a: ${VALUE}, b: "${VALUE}"}\n`,
  `stringData:\n  a: |\n    ${VALUE}\n    ${VALUE}: ${VALUE}\n    kind: ${VALUE}\n    - ${VALUE}\n  b: x\n`,
  `stringData:\n  a: |\n    -----BEGIN KEY-----\n    ${VALUE}\n    ---\n    password: ${VALUE}\n    -----END KEY-----\n`,
  `stringData:\n  a: >-\n    {"user": "x",\n    "${VALUE}": "${VALUE}"}\n`,
];
const LAYOUTS = [
  (body) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\ntype: Opaque\n${body}`,
  (body) => `apiVersion: v1\n${body}kind: Secret\nmetadata:\n  name: s\n`,
  (body) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\n${body}`,
  (body) =>
    `apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n${`${body}kind: Secret\nmetadata: {name: s}`.replace(/^/gm, "  ")}\n`,
];
const NEIGHBOURS = [
  "",
  "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n",
  "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {}\n",
];

/** Each takes a line and gives what stands in its place. */
const DAMAGES = [
  () => [],
  (line) => [line, line],
  (line) => [line.trimStart()],
  (line) => [line.replace(/^ {1,2}/, "")],
  (line) => [`  ${line}`],
  (line) => [line.replace(/^ +/, "\t")],
  (line) => [line.replace(": ", ":")],
  (line) => [line.replace(":", "")],
  (line) => [line.replace(": ", "=")],
  (line) => [line.replace(/\w+: /, "")],
  (line) => [line.replace(/ [|>]-?$/, "")],
  (line) => [line.replace(/["'}]/, "")],
  (line) => [line.replace(/[a-z]/, (letter) => letter.toUpperCase())],
  (line) => [line.replace("Zq", "Z\nq")],
  ...[..."*&!#[{,\\"].map((character) => (line) => [line.replace("Zq", `${character}Zq`)]),
  ...["---", "...", "x: 1", "<<<<<<< HEAD"].map((inserted) => (line) => [inserted, line]),
];

const pick = (list) => fc.constantFrom(...list);
const damagedFile = fc
  .tuple(pick(NEIGHBOURS), pick(LAYOUTS), pick(BODIES), pick(NEIGHBOURS), pick(DAMAGES), fc.nat())
  .map(([before, layout, body, after, damage, place]) => {
    const lines = [before, layout(body), after].filter(Boolean).join("---\n").split("\n");
    return lines.flatMap((line, index) => (index === place % lines.length ? damage(line) : line)).join("\n");
  });

async function everyOutput(text, discovered) {
  const pretty = prettyReporter((_, plain) => plain, true);
  const reporters = [pretty, jsonReporter(), junitReporter(), sarifReporter(), githubReporter()];
  let output = "";
  for await (const result of validateTexts([{ name: "a.yaml", text, discovered }], emptyContext())) {
    for (const reporter of reporters) output += reporter.add(result);
  }
  return output + reporters.map((reporter) => reporter.finish({})).join("");
}

test("no output shows a value of a damaged Secret", async () => {
  let withIssues = 0;
  await fc.assert(
    fc.asyncProperty(damagedFile, fc.boolean(), async (text, discovered) => {
      const output = await everyOutput(text, discovered);
      if (output.includes("::error")) withIssues++;
      expect(output).not.toMatch(LEAK);
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(withIssues).toBeGreaterThan(1000);
});
