import { inRange, type Path, type RuleContext } from "@kubekinds/runtime/internal";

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
