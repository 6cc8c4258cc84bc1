import type { Reporter } from "./reporter.js";

const START = '{\n  "resources": [';

/** One resource a line, printed as the run goes. */
export function jsonReporter(): Reporter {
  let started = false;
  return {
    add({ resource }) {
      const before = started ? "," : START;
      started = true;
      return `${before}\n    ${JSON.stringify(resource)}`;
    },
    finish: (summary) => `${started ? "\n  " : START}],\n  "summary": ${JSON.stringify(summary)}\n}\n`,
  };
}
