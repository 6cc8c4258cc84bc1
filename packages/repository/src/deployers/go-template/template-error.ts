/** A template that Go would refuse or, if `isUnknown`, one whose result cannot be told here. */
export class TemplateError extends Error {
  /** Of the action, in the template's text. */
  offset: number | undefined;

  constructor(
    message: string,
    readonly isUnknown: boolean = false,
  ) {
    super(message);
  }
}
