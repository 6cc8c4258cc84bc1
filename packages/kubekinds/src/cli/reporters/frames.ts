import type { Frame } from "@kubekinds/repository/internal";
import type { LocatedIssue, Result } from "../../pipeline/result.js";
import type { Paint } from "../terminal.js";

/** Its rows, of which the last underlines the fault. */
export function drawFrame(
  { lines, start, length }: Frame,
  paint: Paint = (_, text) => text,
  colour: Parameters<Paint>[0] = "red",
): string[] {
  const width = String(lines.at(-1)?.line ?? "").length;
  const row = (number: string, text: string): string => `${paint("dim", `${number.padStart(width)} |`)} ${text}`;
  const marker = " ".repeat(start) + paint(colour, "^".repeat(length));
  return [...lines.map(({ line, text }) => row(String(line ?? ""), text)), row("", marker)];
}

/** A field's path says little about the code that made it, so for a module every format has the frame. */
export function codeFrame({ manifest, frame }: Result, issue: LocatedIssue): Frame | undefined {
  return manifest?.input.module && frame?.(issue);
}

export function codeRows(result: Result, issue: LocatedIssue): string[] {
  const frame = codeFrame(result, issue);
  return frame ? drawFrame(frame) : [];
}
