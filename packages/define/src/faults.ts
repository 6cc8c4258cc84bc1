import type { Schema } from "@kubekinds/codegen/internal/compile";
import { formatField } from "@kubekinds/runtime/internal";

/** Something in a definition that a CRD cannot say, or that the API server would refuse. */
export interface Fault {
  /** Such as `spec.ports[*].name`, where `[*]` is any item of a list or value of a record. */
  field: string;
  message: string;
}

/** Thrown by `defineKind`, with every fault of the definition. */
export class DefinitionError extends Error {
  override name = "DefinitionError";

  constructor(
    readonly faults: Fault[],
    kind: string,
  ) {
    const lines = faults.map(({ field, message }) => `\n  ${field && `${field}: `}${message}`);
    super(`${kind} cannot be a CustomResourceDefinition:${lines.join("")}`);
  }
}

export const ANY_VALUE: Schema = { "x-kubernetes-preserve-unknown-fields": true };

/** A place in a definition. All places of one definition share its faults. */
export class Place {
  constructor(
    readonly faults: Fault[] = [],
    readonly field: string = "",
  ) {}

  at(name: string | number): Place {
    const step = formatField([name]);
    return new Place(this.faults, this.field + (this.field && !step.startsWith("[") ? "." : "") + step);
  }

  get entry(): Place {
    return new Place(this.faults, `${this.field}[*]`);
  }

  /** Gives a schema to go on with, so that one run finds every fault. */
  refuse(message: string): Schema {
    this.faults.push({ field: this.field, message });
    return ANY_VALUE;
  }
}
