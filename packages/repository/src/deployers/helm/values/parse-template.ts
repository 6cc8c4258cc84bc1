// Parses a Go template, as far as is needed to follow values through it. Helm has already judged its syntax.
import { partsOf } from "../actions.js";

export type Term =
  | { literal: string }
  /** A function or a constant. */
  | { word: string }
  /** `of` is the dot, a variable or what stands in brackets. */
  | { of: string | Pipeline; fields: string[] };

export interface Pipeline {
  variables: string[];
  /** The variables are new ones. */
  declares: boolean;
  commands: Term[][];
}

export type Step =
  | { text: string }
  | { word: "print"; pipeline: Pipeline }
  | { word: "if" | "with" | "range"; pipeline: Pipeline; body: Step[]; otherwise: Step[] };

export interface Template {
  body: Step[];
  defines: [name: string, body: Step[]][];
}

function literalOf(token: string): string {
  const text = token.slice(1, -1);
  return token[0] === "`" ? text : text.replace(/\\(.)/gs, (_, escaped) => (escaped === "n" ? "\n" : escaped));
}

/** Takes the tokens from the end of the list, up to a closing bracket. */
function pipelineOf(tokens: string[]): Pipeline {
  const length = tokens.at(-2) === "," ? 4 : 2;
  const head = /^:?=$/.test(tokens.at(-length) ?? "") ? tokens.splice(-length).reverse() : [];
  const commands: Term[][] = [[]];
  while (tokens.length > 0 && tokens.at(-1)?.[0] !== ")") {
    const token = tokens.pop() as string;
    const [of = "", ...fields] = token.split(".");
    const command = commands.at(-1) as Term[];
    if (token === "|") commands.push([]);
    else if (token === "(") command.push({ of: pipelineOf(tokens), fields: tokens.pop()?.split(".").slice(1) ?? [] });
    else if (/^["`]/.test(token)) command.push({ literal: literalOf(token) });
    else if (/^\d+$/.test(token)) command.push({ literal: token });
    else if (/^[.$]/.test(token)) command.push({ of: of || ".", fields: fields.filter(Boolean) });
    else command.push({ word: token });
  }
  return { variables: head.filter((token) => token[0] === "$"), declares: head.includes(":="), commands };
}

/** From last to first, with `:=` as one, and the fields that follow a bracket as a part of it. */
function tokensOf(action: readonly string[]): string[] {
  const tokens = [""];
  for (const token of action.slice(0, -1)) {
    const continues = /^(?::=|[.\w)\0][.\w\0])$/.test(`${tokens.at(-1)?.at(-1)}${token[0]}`);
    tokens.push(continues ? tokens.pop() + token : token);
  }
  return tokens.filter((token) => token.trim()).reverse();
}

/** More than blanks, comments and the start of the next action. */
function isText(text: string): boolean {
  const lines = text.replace(/\{\{.*/s, "").split("\n");
  return lines.some((line) => !/^(?:$|#|---)/.test(line.trim()));
}

export function parseTemplate(source: string): Template {
  const template: Template = { body: [], defines: [] };
  /** For each block that is open: the steps that it lies in, and where an `else` would go on. */
  const open: { outer: Step[]; otherwise: Step[] }[] = [];
  let steps = template.body;
  for (const part of partsOf(source)) {
    if (typeof part === "string") {
      if (isText(part)) steps.push({ text: part });
      continue;
    }
    const piece = tokensOf(part);
    const isElse = piece.at(-1) === "else" && piece.pop();
    if (isElse) steps = open.at(-1)?.otherwise ?? steps;
    const word = piece.at(-1);
    if (word === "end") steps = open.pop()?.outer ?? steps;
    else if (word === "if" || word === "with" || word === "range") {
      const block = { word, pipeline: pipelineOf(piece.slice(0, -1)), body: [], otherwise: [] } satisfies Step;
      steps.push(block);
      // One `end` closes a whole chain of `else if`.
      open.push({ outer: (isElse && open.pop()?.outer) || steps, otherwise: block.otherwise });
      steps = block.body;
    } else if (word === "define" || word === "block") {
      const name = literalOf(piece.at(-2) ?? "");
      if (word === "block") steps.push({ word: "print", pipeline: pipelineOf(piece.with(-1, "template")) });
      open.push({ outer: steps, otherwise: [] });
      steps = [];
      template.defines.push([name, steps]);
    } else if (word) steps.push({ word: "print", pipeline: pipelineOf(piece) });
  }
  return template;
}
