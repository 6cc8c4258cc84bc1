import { type Frame, MASKED } from "@kubekinds/repository/internal";

const ONLY_KEYS = /^[\s-]*(?:[\w./-]+:(?:\s+(?:[{[]\s*)?|$))*(?:\|-?)?$/;

/**
 * Any of a chart's values may be meant for a Secret, and the text does not say which. So the frame keeps only what it
 * underlines, unless that is `hidden` too, and the keys that lead straight to it.
 */
export function valuesFrame({ lines, start, length }: Frame, hidden: boolean): Frame {
  const { line, text = "" } = lines.at(-1) ?? {};
  const above = lines.slice(0, -1);
  const [before, after] = [text.slice(0, start), text.slice(start + length)];
  const head = ONLY_KEYS.test(before) ? before : `${/^\s*/.exec(before)?.[0]}… `;
  const marked = hidden ? MASKED : text.slice(start, start + length);
  const tail = /^[:\s\]},]*$/.test(after) ? after : after.startsWith(":") ? ": …" : " …";
  const keys = above.slice(above.findLastIndex((each) => !ONLY_KEYS.test(each.text)) + 1);
  const first = keys.findIndex((each) => each.text !== "");
  const shown = [...(first === -1 ? [] : keys.slice(first)), { line, text: head + marked + tail }];
  return { lines: shown, start: head.length, length: marked.length };
}
