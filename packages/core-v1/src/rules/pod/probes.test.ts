import { CONTAINER, exec, on, podTable } from "../../../test/pod-table.js";

const sleep = (seconds?: number) => ({ "lifecycle.preStop.sleep": { seconds } });
const SECONDS = "lifecycle.preStop.sleep.seconds";
const COUNTS = ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"];
const counts = (value: number) => ({ ...exec, ...Object.fromEntries(COUNTS.map((field) => [field, value])) });

podTable(`${CONTAINER}.livenessProbe`, [
  ["has an action", { periodSeconds: 5 }, ["required ."]],
  ["has only one, and the later is blamed", { tcpSocket: { port: 80 }, ...exec }, ["forbidden tcpSocket"]],
  ["has a command", { exec: { command: [] } }, ["required exec.command"]],
  ["has a port", { httpGet: { path: "/" } }, ["required httpGet.port"]],
  ["has a port in range", { tcpSocket: { port: 0 } }, ["range tcpSocket.port"]],
  ["has no number in quotes", { httpGet: { port: "8080" } }, ["invalid httpGet.port"]],
  ["may name a port that no container has", { httpGet: { port: "admin" } }, []],
  ["has a gRPC port in range", { grpc: { port: 65536 } }, ["range grpc.port"]],
  ["has a known scheme", { httpGet: { port: 80, scheme: "https" } }, ["enum httpGet.scheme"]],
  [
    "names headers well",
    { httpGet: { port: 80, httpHeaders: [{ name: "X_Id" }] } },
    ["invalid httpGet.httpHeaders[0].name"],
  ],
  ["gets defaults for zeros", counts(0), []],
  ["has nothing negative", counts(-1), COUNTS.map((field) => `range ${field}`)],
  ["succeeds at once", { ...exec, successThreshold: 2 }, ["range successThreshold"]],
  ["has some grace", { ...exec, terminationGracePeriodSeconds: 0 }, ["range terminationGracePeriodSeconds"]],
]);

podTable(CONTAINER, [
  ["starts after one success", { startupProbe: counts(2) }, ["range startupProbe.successThreshold"]],
  ["may be ready after several", { readinessProbe: counts(2) }, []],
  [
    "has no grace for readiness",
    { readinessProbe: { ...exec, terminationGracePeriodSeconds: 5 } },
    ["forbidden readinessProbe.terminationGracePeriodSeconds"],
  ],
  ["has an action in a hook", { "lifecycle.postStart": {} }, ["required lifecycle.postStart"]],
  ["has only one", { ...sleep(1), "lifecycle.preStop.exec": exec.exec }, ["forbidden lifecycle.preStop.sleep"]],
  ["sleeps for the default grace", sleep(30), []],
  ["sleeps no longer", sleep(31), [`range ${SECONDS}`]],
  ["sleeps for the pod's grace", { ...sleep(60), "spec.terminationGracePeriodSeconds": 60 }, []],
  ["takes a negative grace as 1", { ...sleep(1), "spec.terminationGracePeriodSeconds": -5 }, []],
  ["may sleep for no time on 1.33", sleep(), [], on(33)],
  ["may not on 1.32", sleep(0), [`range ${SECONDS}`], on(32)],
  ["loses any stop signal", { "lifecycle.stopSignal": "SIGNONE" }, []],
]);
