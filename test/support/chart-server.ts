// A Helm repository, an OCI registry and a file server in one, on loopback. A test must not block while a program asks it.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";

type Files = Record<string, string | Buffer>;

const sha256 = (bytes: string | Buffer) => createHash("sha256").update(bytes).digest("hex");
const MANIFEST = "application/vnd.oci.image.manifest.v1+json";

function tarEntry(name: string, body: Buffer, type: string): Buffer[] {
  const header = Buffer.alloc(512);
  const fields = {
    0: name.slice(0, 99),
    100: "0000644",
    124: body.length.toString(8).padStart(11, "0"),
    148: " ".repeat(8),
  };
  for (const [offset, text] of Object.entries({ ...fields, 156: type, 257: "ustar  " }))
    header.write(text, Number(offset));
  header.write(
    `${header
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, "0")}\0`,
    148,
  );
  const longName = name.length > 99 ? tarEntry("@LongLink", Buffer.from(`${name}\0`), "L") : [];
  return [...longName, header, body, Buffer.alloc(-body.length & 511)];
}

/** A .tar.gz of the files, with their names as they are given. */
export function archiveOf(files: Files): Buffer {
  const entries = Object.entries(files).flatMap(([name, body]) => tarEntry(name, Buffer.from(body), "0"));
  return gzipSync(Buffer.concat([...entries, Buffer.alloc(1024)]));
}

/** With a `password`, the server asks for it as that of the user `ann`. */
export async function startChartServer({ password }: { password?: string } = {}) {
  const served = new Map<string, string | Buffer>();
  const entries: Record<string, { version: string; [field: string]: unknown }[]> = {};
  const tags: Record<string, Set<string>> = {};
  /** The path of each request so far. */
  const requests: string[] = [];
  const server = createServer(({ url = "", headers }, response) => {
    const path = url.replace(/\?.*/, "");
    requests.push(path);
    if (password && headers.authorization !== `Basic ${btoa(`ann:${password}`)}`)
      return response.writeHead(401, { "www-authenticate": 'Basic realm="charts"' }).end();
    const body = path === "/v2/" ? "{}" : served.get(path);
    if (body === undefined) return response.writeHead(404).end();
    const type = path.includes("/manifests/") ? MANIFEST : "application/octet-stream";
    const digest = `sha256:${sha256(body)}`;
    response.writeHead(200, {
      "content-type": type,
      "content-length": Buffer.byteLength(body),
      "docker-content-digest": digest,
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  function push(name: string, tag: string, config: [string, string], layer: [string, Buffer]): string {
    const [configBlob, layerBlob] = [config, layer].map(([mediaType, body]) => {
      served.set(`/v2/charts/${name}/blobs/sha256:${sha256(body)}`, body);
      return { mediaType, digest: `sha256:${sha256(body)}`, size: Buffer.byteLength(body) };
    });
    const manifest = JSON.stringify({ schemaVersion: 2, mediaType: MANIFEST, config: configBlob, layers: [layerBlob] });
    const digest = `sha256:${sha256(manifest)}`;
    for (const reference of [tag, digest]) served.set(`/v2/charts/${name}/manifests/${reference}`, manifest);
    tags[name] = new Set([...(tags[name] ?? []), tag]);
    served.set(`/v2/charts/${name}/tags/list`, JSON.stringify({ name: `charts/${name}`, tags: [...tags[name]] }));
    return digest;
  }

  return {
    /** Of the Helm repository. */
    url: `http://${host}`,
    /** Of the registry. A chart or an artifact is at `${oci}/${name}`. */
    oci: `oci://${host}/charts`,
    requests,
    /** Publishes a chart in both, from its archive or its files, which need no Chart.yaml. Gives the OCI digest. */
    addChart(name: string, version: string, chart: Files | Buffer, tag: string = version.replace("+", "_")): string {
      const metadata = { apiVersion: "v2", name, version };
      const files = Object.entries({
        "Chart.yaml": JSON.stringify(metadata),
        ...(Buffer.isBuffer(chart) ? {} : chart),
      });
      const archive = Buffer.isBuffer(chart)
        ? chart
        : archiveOf(Object.fromEntries(files.map(([path, body]) => [`${name}/${path}`, body])));
      const file = `${name}-${version}.tgz`;
      const others = entries[name]?.filter((entry) => entry.version !== version) ?? [];
      entries[name] = [...others, { ...metadata, urls: [file], digest: sha256(archive) }];
      served.set(`/${file}`, archive).set("/index.yaml", JSON.stringify({ apiVersion: "v1", entries }));
      const config = "application/vnd.cncf.helm.config.v1+json";
      return push(
        name,
        tag,
        [config, JSON.stringify(metadata)],
        ["application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive],
      );
    },
    /** Publishes manifests as `flux push artifact` does, and gives the digest. */
    addArtifact(name: string, tag: string, files: Files): string {
      const content = "application/vnd.cncf.flux.content.v1.tar+gzip";
      return push(name, tag, ["application/vnd.cncf.flux.config.v1+json", "{}"], [content, archiveOf(files)]);
    },
    /** Serves a file, and gives its URL. */
    addFile(path: string, body: string | Buffer): string {
      served.set(`/${path}`, body);
      return `http://${host}/${path}`;
    },
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
