import { describe, expect, test } from "vitest";
import { lowerRef } from "./index.js";
import { atSchemaLevel } from "./schema-level.js";

const string = { type: "string" };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });

function lower(decoding, type, others = {}) {
  const apiPackage = { name: "pottery", decoding, origins: [], types: { Kiln: type, ...others } };
  return lowerRef("#Kiln", apiPackage, new Map()).type;
}

describe("one description, as a Go type and as a CRD", () => {
  const described = object(
    {
      fuel: { ...string, enum: ["gas"] },
      name: string,
      port: { format: "int-or-string" },
      at: { ...string, format: "date-time" },
      tags: { type: "array", items: string, "x-kubernetes-list-type": "set", since: "1.33" },
      notes: { type: "object", additionalProperties: string },
    },
    { required: ["name"] },
  );
  const [go, crd] = [lower("go", described), lower("crd", described)];

  test("Go reads null and the empty string as unset", () => {
    expect(go.properties).toMatchObject({
      fuel: { onNull: "unset", acceptsNull: true, enum: ["gas", ""], documented: { enum: ["gas"] } },
      name: { acceptsNull: false, nonEmpty: true },
      tags: { items: { onNull: "zero", zeroValue: "" } },
      notes: { additionalProperties: { onNull: "zero", zeroValue: "" } },
    });
  });

  test("a CRD prunes a null, but for an item of a list", () => {
    expect(crd.properties).toMatchObject({
      fuel: { onNull: "prune", enum: ["gas"], ratcheting: true },
      tags: { items: { onNull: "refuse", acceptsNull: false } },
      notes: { additionalProperties: { onNull: "prune", acceptsNull: true } },
    });
    expect(crd.properties.name.nonEmpty).toBeUndefined();
  });

  test("Go parses a format as it decodes, and a CRD validates it afterwards", () => {
    expect([go.properties.at, crd.properties.at]).toMatchObject([
      { decodeAs: "time" },
      { decodeAs: "string", format: "date-time" },
    ]);
    expect([go.properties.port.decodeAs, crd.properties.port.decodeAs]).toEqual(["int32OrString", "int64OrString"]);
  });

  test("both keep the list type and the releases, and only a CRD enforces the list type", () => {
    const facts = { "x-kubernetes-list-type": "set", since: "1.33" };
    expect([go.properties.tags, crd.properties.tags]).toMatchObject([facts, facts]);
    expect([go.properties.tags.uniqueBy, crd.properties.tags.uniqueBy]).toEqual([undefined, []]);
  });
});

test("a constraint decides what is required, and the documented list is kept for the types", () => {
  const fields = {
    name: { ...string, constraint: { required: false } },
    fuel: { ...string, constraint: { required: true } },
  };
  expect(lower("go", object(fields, { required: ["name"] }))).toMatchObject({
    required: ["fuel"],
    documented: { required: ["name"] },
  });
});

test("a required field with a default may be left out", () => {
  const type = lower(
    "crd",
    object({ heat: { type: "integer", default: 900 }, name: string }, { required: ["heat", "name"] }),
  );
  expect(type).toMatchObject({ required: ["name"], properties: { heat: { onNull: "default" } } });
});

test.each([
  [{}, false],
  [{ "x-kubernetes-preserve-unknown-fields": true }, { decodeAs: "any" }],
  [{ "x-kubernetes-preserve-unknown-fields": true, prunesValues: true }, { decodeAs: "fieldless" }],
])("the unknown fields under %j", (keywords, additionalProperties) => {
  expect(lower("crd", object({ name: string }, keywords))).toMatchObject({ additionalProperties });
});

test("at level schema, a status that a create drops is only decoded, as far down as it goes", () => {
  const kind = { apiVersion: "pottery/v1", kind: "Kiln", statusSubresource: true };
  const status = object({ phase: { ...string, enum: ["Hot"] } }, { required: ["phase"] });
  const kiln = atSchemaLevel(lower("crd", { ...object({ status: { $ref: "#Status" } }), kind }, { Status: status }));
  expect(kiln.properties.status).toMatchObject({ $ref: "pottery#Status", relaxation: { decodeOnly: true } });
  const relaxed = atSchemaLevel(lower("crd", status), kiln.properties.status.relaxation);
  expect([relaxed.required, relaxed.properties.phase.enum, relaxed.properties.phase.acceptsNull]).toEqual([
    undefined,
    undefined,
    true,
  ]);
});
