import { inRange, type Path, type RuleContext } from "@kubekinds/runtime/internal";

type IntOrString = number | string;

/** 25 for `"25%"`. Undefined for anything but a percentage. */
export function percentOf(value: IntOrString | null | undefined): number | undefined {
  return typeof value === "string" && /^\d+%$/.test(value) ? Number.parseInt(value, 10) : undefined;
}

export function isZeroOrZeroPercent(value: IntOrString | null | undefined): boolean {
  return value === 0 || percentOf(value) === 0;
}

/** A count that is not negative, or a percentage of any size. */
export function intOrPercent(value: IntOrString, context: RuleContext, path: Path = ""): void {
  if (typeof value !== "string") inRange(value, context, 0, undefined, path);
  else if (percentOf(value) === undefined)
    context.invalid(path, value, 'be an integer without quotes, or a whole percentage such as "25%"');
}

export function intOrPercentUpTo100(value: IntOrString, context: RuleContext, path: Path = ""): void {
  intOrPercent(value, context, path);
  if ((percentOf(value) ?? 0) > 100) context.invalid(path, value, "be at most 100%", "range");
}

const PORT_NAME = /^(?=.{1,15}$)(?=.*[a-z])[a-z\d]+(?:-[a-z\d]+)*$/;

export function portNumber(port: number, context: RuleContext, path: Path = ""): void {
  inRange(port, context, 1, 65535, path);
}

/** The name of a container's port (an IANA service name). A Service's own ports have DNS labels as names. */
export function portName(name: string, context: RuleContext, path: Path = ""): void {
  if (PORT_NAME.test(name)) return;
  const expected = /^\d+$/.test(name)
    ? "have a letter to be a port's name; write a port's number without quotes"
    : 'be up to 15 lower-case letters and digits, with a letter among them and single "-" only between them';
  context.invalid(path, name, expected);
}

export function portNumberOrName(port: number | string, context: RuleContext, path: Path = ""): void {
  if (typeof port === "string") portName(port, context, path);
  else portNumber(port, context, path);
}
