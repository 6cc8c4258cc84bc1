// Tells a template from a manifest. A manifest may well hold or mention a template, so a mention is no evidence.
import { DocumentReader, findComments, splitDocuments, type YamlDocument } from "@kubekinds/yaml/internal";

/** Why each sort of template is skipped. */
export const TEMPLATES = {
  helm: "an unrendered Helm template; use --render, or pipe in the output of helm template",
  jinja: "an unrendered Jinja template; pipe in its output instead",
  ytt: "an unrendered ytt template; pipe in its output instead",
} as const;

const HELM_ACTION = /\{\{[^{}\n]{0,200}(?:\.(?:Values|Release|Chart|Capabilities|Files)\b|\binclude ")/;
const JINJA_STATEMENT = /^ *\{%-? *(?:if|for|set|include|raw)\b/m;
const ACTION = /\{[{%][^\n]{0,500}?[%}]\}/g;
/** An annotation such as `#@overlay/match`, or a statement. */
const YTT_CODE = /^#@ *(?:(?:overlay|data|schema|yaml|assert|library|ytt)\/|load\(|(?:if|for|def)\b.*:\s*$|\w+ = )/;

/** The text at the same length, with a word for each action, and nothing for those that have a line to themselves. */
function withoutActions(text: string): string {
  const blanked = (line: string): string => {
    const filler = line.replace(ACTION, "").trim() ? "x" : " ";
    return line.replace(ACTION, (action) => filler.repeat(action.length));
  };
  return text.split("\n").map(blanked).join("\n");
}

/** For a document that cannot be read because of a template's actions. With another fault, it is a broken manifest. */
export function templateReasonOf({ value, source, problems }: YamlDocument): string | undefined {
  if (value !== undefined) return undefined;
  const reason = HELM_ACTION.test(source.text) ? TEMPLATES.helm : JINJA_STATEMENT.test(source.text) && TEMPLATES.jinja;
  if (!reason) return undefined;
  const plain = new DocumentReader().read({ ...source, text: withoutActions(source.text), json: false });
  return plain.value === undefined && plain.problems[0]?.offset === problems[0]?.offset ? undefined : reason;
}

/** ytt's code is in comments, so its templates parse. A comment about a document stands in the one before it. */
export function isYttTemplate(text: string): boolean {
  if (!text.includes("#@")) return false;
  return [...splitDocuments(text)].some((source) =>
    findComments(source).some(({ start, end }) => {
      const comment = source.text.slice(start, end);
      const isValue = /^#@ ./.test(comment) && /[:-] +$/.test(source.text.slice(Math.max(0, start - 40), start));
      return isValue || YTT_CODE.test(comment);
    }),
  );
}
