import { execFile } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { ConfigMap } from "@kubekinds/core-v1";
import { afterAll, expect, test } from "vitest";
import { selfSignedCertificate } from "../../packages/kubekinds/src/serve/certificate.js";
import { scratchFolder } from "../support/paths.js";
import { item, json, listen, mockServer, page } from "./mock-server.js";

const folder = scratchFolder(afterAll);
const web = { name: "web" };
const found = Array(3).fill(json(200, item("web")));
const tls = selfSignedCertificate();
const caData = btoa(tls.cert);

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A proxy that tunnels to one port of loopback, whatever it is asked for. */
async function proxyTo(portOf) {
  const asked = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    asked.push(url);
    const onward = connect(portOf(), "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket.pipe(onward).pipe(socket);
    for (const each of [socket, onward]) each.on("error", () => {});
  });
  return { asked, proxyUrl: `http://127.0.0.1:${(await listen(proxy)).port}` };
}

test("the server may have a path, the namespace is the context's, and one connection serves", async () => {
  const options = { tls, cluster: { caData }, prefix: "/k8s/one/", namespace: "shop" };
  const { client, requests, sockets } = await mockServer(found, options);
  await client.get(ConfigMap, web);
  await client.delete(ConfigMap, { ...web, namespace: "other", gracePeriodSeconds: 0 });
  expect(requests).toMatchObject([
    { pathname: "/k8s/one/api/v1/namespaces/shop/configmaps/web" },
    { pathname: "/k8s/one/api/v1/namespaces/other/configmaps/web", body: '{"gracePeriodSeconds":0}' },
  ]);
  expect([client.namespace, sockets.size]).toEqual(["shop", 1]);
});

test.each([
  [{ caData }, undefined],
  [{ caData, tlsServerName: "localhost" }, undefined],
  [{ caData, tlsServerName: "other.example" }, "ERR_TLS_CERT_ALTNAME_INVALID"],
  [{ caData: btoa(selfSignedCertificate().cert) }, "DEPTH_ZERO_SELF_SIGNED_CERT"],
  [{}, "DEPTH_ZERO_SELF_SIGNED_CERT"],
  [{ skipTLSVerify: true }, undefined],
])("TLS is as the cluster's entry says, and a watch throws on a fault of it: %#", async (cluster, code) => {
  const { client } = await mockServer([page("1", [item("web")])], { tls, cluster });
  const events = client.watch(ConfigMap);
  expect((await events.next().catch((error) => error)).cause?.code).toBe(code);
  await events.return();
});

test("a connection that was made without a check is not reused once there is one", async () => {
  const { client, config } = await mockServer(found, { tls, cluster: { skipTLSVerify: true } });
  await client.get(ConfigMap, web);
  config.clusters[0].skipTLSVerify = false;
  await expect(client.get(ConfigMap, web)).rejects.toThrow("self-signed");
});

const plugin = (file) => ({
  command: process.execPath,
  args: ["-p", "fs.readFileSync(process.argv[1], 'utf8')", file],
});

test.each([
  [{ token: "one" }, "Bearer one"],
  [{ authProvider: { name: "tokenFile", config: { tokenFile: write("token", "two\n") } } }, "Bearer two"],
  [{ username: "a", password: "b" }, `Basic ${btoa("a:b")}`],
])("the user's credentials are sent: %#", async (user, authorization) => {
  const { client, requests } = await mockServer(found, { user });
  await client.get(ConfigMap, web);
  expect(requests[0].headers.authorization).toBe(authorization);
});

test("an exec plugin's new token and certificate are used for the next request", async () => {
  const options = { tls: { ...tls, requestCert: true, rejectUnauthorized: false }, cluster: { caData } };
  const { client, requests } = await mockServer(found, { ...options, user: { exec: plugin(write("credential", "")) } });
  for (const token of ["one", "two"]) {
    const { cert, key } = selfSignedCertificate();
    write("credential", JSON.stringify({ status: { token, clientCertificateData: cert, clientKeyData: key } }));
    await client.get(ConfigMap, web);
    const peer = new X509Certificate(cert).fingerprint;
    expect(requests.at(-1)).toMatchObject({ peer, headers: { authorization: `Bearer ${token}` } });
  }
});

test("requests go through one tunnel of the proxy, which does not keep the program running", async () => {
  const { asked, proxyUrl } = await proxyTo(() => port);
  const { config, port, server, requests } = await mockServer(found, { tls, cluster: { caData, proxyUrl } });
  server.keepAliveTimeout = 0;
  const program = `
    import { createClient } from "@kubekinds/client";
    import { ConfigMap } from "@kubekinds/core-v1";
    import { KubeConfig } from "@kubernetes/client-node";
    const config = new KubeConfig();
    config.loadFromOptions(JSON.parse(process.argv[1]));
    const client = createClient(config);
    for (const name of ["a", "b"]) await client.get(ConfigMap, { name });
    await new Promise(setImmediate);
    console.log(process.getActiveResourcesInfo().filter((name) => /TCP|Timeout/.test(name)));`;
  const args = ["--input-type=module", "-e", program, JSON.stringify(config)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname });
  expect([stdout, asked, requests.length]).toEqual(["[]\n", [`127.0.0.1:${port}`], 2]);
});
