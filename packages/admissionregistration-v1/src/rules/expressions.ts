// Rules for the text of a policy's expressions, messages and variable names.
import { isReservedWord } from "@kubekinds/cel/internal";
import { maxSize, type RuleContext } from "@kubekinds/runtime/internal";

export function notBlank(text: string, context: RuleContext): void {
  if (text && !text.trim()) context.invalid("", text, "have more than white space");
}

export function oneLine(message: string, context: RuleContext): void {
  notBlank(message, context);
  if (/[\n\r]/.test(message.trim())) context.invalid("", message, "be one line");
}

export function celIdentifier(name: string, context: RuleContext): void {
  if (isReservedWord(name)) context.invalid("", name, "not be a word that CEL reserves");
  else if (!/^[a-z_]\w*$/i.test(name))
    context.invalid("", name, 'be letters, digits and "_", not starting with a digit');
}

export function auditExpression(expression: string, context: RuleContext): void {
  notBlank(expression, context);
  maxSize(expression.trim(), context, 5 * 1024);
}
