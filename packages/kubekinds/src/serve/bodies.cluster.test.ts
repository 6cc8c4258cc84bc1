// Bodies whose text matters, and not only their value, sent to a real server and to ours.
import { openCluster } from "@kubekinds/conformance";
import { afterAll, expect, test } from "vitest";
import { clientOf, served } from "../../test/served.js";

const cluster = await openCluster();
const real = clientOf(cluster.kubeconfig);
const PODS = "/api/v1/namespaces/default/pods";
const pod = (name, spec = "", container = "") =>
  `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"${name}"},"spec":{${spec}"containers":[{${container}"name":"a","image":"a"}]}}`;
await real.send("POST", PODS, { body: pod("patched") });
afterAll(async () => {
  await real.send("DELETE", `${PODS}/patched`);
  await cluster.stop();
});

const DEADLINE = '"activeDeadlineSeconds":5.0,';
const TOLERATION = '{"operator":"Exists","effect":"NoExecute","tolerationSeconds":5e0}';

test.each([
  ["json", pod("a", DEADLINE)],
  ["json", pod("a", '"priority":-0,')],
  ["json", pod("a", '"terminationGracePeriodSeconds":9223372036854775807,')],
  ["json", pod("a", '"terminationGracePeriodSeconds":9223372036854775808,')],
  ["json", pod("a", "", '"ports":[{"containerPort":8e1}],')],
  ["json", pod("a", "", '"readinessProbe":{"tcpSocket":{"port":80.0}},')],
  ["json", pod("a", "", '"resources":{"limits":{"cpu":1.0}},"args":["1.0","\\ud800"],')],
  ["json", pod("a", '"hostname":"a","hostname":"b",')],
  ["json", `\ufeff${pod("a")}`],
  ["json", `${pod("a")} {}`],
  ["yaml", `\ufeff${pod("a", DEADLINE)}`],
  ["yaml", `${pod("a")}\n---\nkind: [`],
  ["xml", pod("a")],
  ["merge-patch+json", pod("patched", DEADLINE)],
  ["merge-patch+json", '{"spec":{},"spec":{}}'],
  ["merge-patch+json", ""],
  ["strategic-merge-patch+json", pod("patched", DEADLINE)],
  ["json-patch+json", `[{"op":"add","path":"/spec/tolerations/-","value":${TOLERATION}}]`],
  ["apply-patch+yaml", pod("patched", DEADLINE)],
  ["apply-patch+yaml", "{apiVersion: v1, kind: Pod, kind: Pod}"],
  ["other-patch+json", "{"],
])("%s %s", async (type, body) => {
  const ours = await served({ kubernetesVersion: cluster.version, objects: [JSON.parse(pod("patched"))] });
  const [method, path] = type.includes("patch") ? ["PATCH", `${PODS}/patched`] : ["POST", PODS];
  for (const validation of ["Warn", "Strict"]) {
    const outcome = async ({ send }) => {
      const url = `${path}?dryRun=All&fieldManager=a&fieldValidation=${validation}`;
      const reply = await send(method, url, { "content-type": `application/${type}`, body });
      return [reply.status, reply.body.reason, reply.headers.warning?.length, reply.body.spec?.containers[0].args];
    };
    expect(await outcome(ours)).toEqual(await outcome(real));
  }
});
