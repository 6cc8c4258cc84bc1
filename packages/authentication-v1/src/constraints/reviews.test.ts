import { TokenRequest, TokenReview } from "@kubekinds/authentication-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const apiVersion = "authentication.k8s.io/v1";

describe("TokenReview", () => {
  ruleTable(TokenReview, { apiVersion, kind: "TokenReview", spec: { token: "abc" } }, [
    ["metadata is not checked", { "metadata.name": "A/B" }, []],
    ["it needs a token", { "spec.token": "" }, ["required spec.token"]],
  ]);
});

describe("TokenRequest", () => {
  ruleTable(TokenRequest, { apiVersion, kind: "TokenRequest", spec: {} }, [
    ["a token lasts ten minutes or more", { "spec.expirationSeconds": 599 }, ["range spec.expirationSeconds"]],
    [
      "few kinds can be bound",
      { "spec.boundObjectRef": { apiVersion: "v1", kind: "Service", name: "a" } },
      ["enum spec.boundObjectRef.kind"],
    ],
  ]);
});
