import type { Settings } from "../options/settings.js";
import { type Output, painter } from "../terminal.js";
import { githubReporter } from "./github.js";
import { jsonReporter } from "./json.js";
import { junitReporter } from "./junit.js";
import { prettyReporter } from "./pretty.js";
import type { Reporter } from "./reporter.js";
import { sarifReporter } from "./sarif.js";

export function createReporter({ output, verbose }: Settings, stream: Output): Reporter {
  if (output === "pretty") return prettyReporter(painter(stream), verbose);
  return { json: jsonReporter, junit: junitReporter, sarif: sarifReporter, github: githubReporter }[output]();
}
