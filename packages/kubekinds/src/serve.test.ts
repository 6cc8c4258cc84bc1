// Who gets in, and what is left afterwards.
import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { request } from "node:https";
import { connect as connectPlain } from "node:net";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { connect } from "node:tls";
import { expect, test } from "vitest";
import { createCluster } from "../dist/cluster.js";
import { serve } from "../dist/serve.js";
import { CONFIG_MAPS, served } from "../test/served.js";

const addressOf = (url) => ({ host: new URL(url).hostname, port: Number(new URL(url).port) });

test("only the token gets in, at any path", async () => {
  const [{ send, token, get }, other] = [await served(), await served()];
  const wrong = ["", "Bearer", "Bearer x", `Bearer ${token}x`, `Basic ${token}`, `Bearer ${other.token}`];
  for (const authorization of wrong)
    for (const path of ["/readyz", "/version", CONFIG_MAPS, "/nothing"])
      expect((await send("GET", path, { authorization })).body).toMatchObject({ code: 401, reason: "Unauthorized" });
  const fromPage = { authorization: "", origin: "https://example.com", body: { metadata: { name: "a" } } };
  for (const method of ["OPTIONS", "POST"]) {
    const { status, headers } = await send(method, CONFIG_MAPS, fromPage);
    expect([status, headers["access-control-allow-origin"]]).toEqual([401, undefined]);
  }
  expect((await get(`${CONFIG_MAPS}/a`)).code).toBe(404);
  expect((await send("GET", "/readyz")).text).toBe("ok");
});

test("a client trusts no other server, and the certificate vouches for nobody", async () => {
  const [one, other] = [await served(), await served()];
  expect(one.url).toMatch(/^https:\/\/127\.0\.0\.1:\d+$/);
  await expect(once(request(other.url, { ca: one.ca }).end(), "response")).rejects.toThrow(/certificate/);
  expect(new X509Certificate(one.ca).ca).toBe(false);
});

test("impersonation is refused, since nothing would be checked", async () => {
  expect((await (await served()).get(CONFIG_MAPS, { "impersonate-user": "guest" })).code).toBe(405);
});

test("the kubeconfig is private, and close leaves no file and no connection", async () => {
  const { kubeconfig, close, open, url, cluster } = await served();
  expect([kubeconfig, dirname(kubeconfig)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  const watch = await open("GET", `${CONFIG_MAPS}?watch=true`);
  const silent = connectPlain(addressOf(url)).on("error", () => {});
  await once(silent, "connect");
  const ends = [watch.on("error", () => {}).resume(), silent.resume()].map(
    (each) => new Promise((resolve) => each.on("close", resolve)),
  );
  await Promise.all([close(), close(), ...ends]);
  expect(existsSync(dirname(kubeconfig))).toBe(false);
  expect((await cluster.request("GET", CONFIG_MAPS)).status).toBe(200);
});

test("a malformed request ends only its own connection", async () => {
  const { url, ca, token, send } = await served();
  const head = (line) => `${line} HTTP/1.1\r\nHost: a\r\nConnection: close\r\nAuthorization: Bearer ${token}\r\n`;
  const requests = {
    "\0\r\n\r\n": 400,
    [`${head("GET /api/v1/%zz")}\r\n`]: 400,
    [`${head("GET //[")}\r\n`]: 404,
    [`${head("OPTIONS *")}\r\n`]: 405,
    [`${head("GET /apis/__proto__/constructor")}\r\n`]: 404,
    [`${head("GET /openapi/v3/apis/constructor/name")}\r\n`]: 404,
    [`${head("GET /version")}Accept: ;;=,;q\r\n\r\n`]: 406,
    [`${head("GET /api/v1/namespaces/default/pods/a/exec")}Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n`]: 404,
    [`${head(`POST ${CONFIG_MAPS}`)}Transfer-Encoding: chunked\r\n\r\nzz\r\n`]: 400,
  };
  for (const [bytes, status] of Object.entries(requests)) {
    const socket = connect({ ...addressOf(url), ca });
    socket.write(bytes);
    expect(await text(socket), bytes).toMatch(`HTTP/1.1 ${status} `);
  }
  await text(connect({ ...addressOf(url), ca }).end(`${head(`POST ${CONFIG_MAPS}`)}Content-Length: 9\r\n\r\n{`));
  await text(connectPlain(addressOf(url)).end(`${head("GET /version")}\r\n`)).catch(() => {});
  expect((await send("GET", "/livez")).status).toBe(200);
});

test("a promise in place of a cluster gets a hint", async () => {
  await expect(serve(createCluster())).rejects.toThrow(/await/);
});
