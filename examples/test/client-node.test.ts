import { Rollout } from "@kubekinds/argo-rollouts";
import { Lease } from "@kubekinds/coordination-v1";
import { Event, Pod } from "@kubekinds/core-v1";
import { NetworkPolicy } from "@kubekinds/networking-v1";
import { ObjectSerializer } from "@kubernetes/client-node/dist/gen/models/ObjectSerializer.js";
import { fromClient, toClient } from "kubekinds/client-node";
import { expect, test } from "vitest";
import { crd, deployment, lease, limits, policy } from "./objects.js";

const event = new Event({
  metadata: { name: "a", creationTimestamp: "2025-03-04T05:06:07Z" },
  involvedObject: {},
  eventTime: "2025-03-04T05:06:07.000001Z",
});

test.each([
  ["V1Deployment", deployment],
  ["V1NetworkPolicy", policy],
  ["V1LimitRange", limits],
  ["V1Lease", lease],
  ["V1CustomResourceDefinition", crd],
  ["CoreV1Event", event],
])("a %s passes through the client's serializer unchanged", (type, object) => {
  const sent = JSON.parse(JSON.stringify(ObjectSerializer.serialize(toClient(object), type, "")));
  expect(sent).toEqual(object.toJSON());
  expect(JSON.parse(JSON.stringify(ObjectSerializer.serialize(toClient(object), "any", "")))).toEqual(sent);
  const received = ObjectSerializer.deserialize(sent, type, "");
  expect(fromClient(object.constructor, received).toJSON()).toEqual(sent);
  expect(fromClient(received)).toEqual(sent);
});

test("a patch has the API's spelling after the result is edited, spread or taken apart", () => {
  const body = toClient(policy);
  const peers = [{ ipBlock: { cidr: "10.0.0.0/8" } }];
  body.spec.ingress.push({ _from: peers });
  const ingress = [...policy.spec.ingress, { from: peers }];
  const sent = (patch) => JSON.parse(JSON.stringify(patch));
  expect(sent(body).spec.ingress).toEqual(ingress);
  expect(sent({ ...body, metadata: {} }).spec.ingress).toEqual(ingress);
  expect(sent([{ op: "add", value: body.spec.ingress[0] }])[0].value).toEqual(ingress[0]);
  expect(() => sent({ spec: { ingress: [{ _from: body.spec.ingress[0]._from }] } })).toThrow(/would drop _from/);
});

test("a copy of a rule is sent as it was changed, even in a patch written by hand", () => {
  const [rule] = toClient(policy).spec.ingress;
  const sent = (changes) => JSON.parse(JSON.stringify({ spec: { ingress: [{ ...rule, ...changes }] } })).spec.ingress;
  expect(sent({ ports: [{ port: 80 }] })).toEqual([{ ...policy.spec.ingress[0], ports: [{ port: 80 }] }]);
  expect(sent({ _from: [{ namespaceSelector: {} }] })).toEqual([{ from: [{ namespaceSelector: {} }] }]);
});

test("a kind that the client spells as the API does can be cloned", () => {
  expect(structuredClone(toClient(deployment))).toEqual(deployment.toJSON());
});

test("the client's serializer treats its own models as before", () => {
  toClient(policy);
  const rule = { _from: [{ podSelector: {} }], unknown: 1 };
  const sent = ObjectSerializer.serialize(rule, "V1NetworkPolicyIngressRule", "");
  expect(JSON.parse(JSON.stringify(sent))).toEqual({ from: [{ podSelector: {} }] });
});

test("a time is a Date that keeps its text until it is changed", () => {
  const body = toClient(new Lease({ spec: { renewTime: "2025-03-04T06:06:07.123456+01:00" } }));
  expect(body.spec.renewTime.getTime()).toBe(Date.UTC(2025, 2, 4, 5, 6, 7, 123));
  expect(fromClient(Lease, body).spec.renewTime).toBe("2025-03-04T06:06:07.123456+01:00");
  body.spec.renewTime.setTime(0);
  expect(JSON.stringify(body.spec.renewTime)).toBe('"1970-01-01T00:00:00.000000Z"');
});

test("a custom resource keeps its spelling, even with the name of a built-in kind", () => {
  const custom = { apiVersion: "example.test/v1", kind: "NetworkPolicy", spec: policy.spec };
  expect(toClient(custom)).toEqual(custom);
  expect(toClient(new Rollout({ metadata: event.metadata })).metadata.creationTimestamp).toBeInstanceOf(Date);
});

test("fromClient takes a list's item and a watch's object, but not another kind", () => {
  const { apiVersion: _apiVersion, kind: _kind, ...item } = toClient(policy);
  expect(fromClient(NetworkPolicy, item).toJSON()).toEqual(policy.toJSON());
  expect(fromClient(NetworkPolicy, policy.toJSON()).toJSON()).toEqual(policy.toJSON());
  expect(() => fromClient(item)).toThrow(/its class/);
  expect(() => fromClient(Pod, toClient(policy))).toThrow(/NetworkPolicy for v1 Pod/);
});

test.each([
  [{ spec: { fromTheFuture: true } }, /spec\.fromTheFuture.*would drop/],
  [{ spec: { activeDeadlineSeconds: 2n ** 60n } }, /would round/],
  [{ metadata: { creationTimestamp: "soon" } }, /not a time/],
])("toClient refuses what the client would lose: %#", (fields, message) => {
  expect(() => toClient(new Pod(fields))).toThrow(message);
});
