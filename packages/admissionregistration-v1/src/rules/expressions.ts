// The limits on the text of expressions, and of what stands beside them.
import { isCelKeyword } from "@kubekinds/apimachinery/internal";
import { maxSize, type Report } from "@kubekinds/runtime/internal";

export function notBlank(text: string, report: Report): void {
  if (text && !text.trim()) report.invalid("", text, "have more than white space");
}

export function oneLine(message: string, report: Report): void {
  notBlank(message, report);
  if (/[\n\r]/.test(message.trim())) report.invalid("", message, "be one line");
}

export function celIdentifier(name: string, report: Report): void {
  if (isCelKeyword(name)) report.invalid("", name, "not be a word that CEL reserves");
  else if (!/^[a-z_]\w*$/i.test(name))
    report.invalid("", name, 'be letters, digits and "_", not starting with a digit');
}

export function auditExpression(expression: string, report: Report): void {
  notBlank(expression, report);
  maxSize(expression.trim(), report, 5 * 1024);
}
