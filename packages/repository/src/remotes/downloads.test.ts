import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../kubekinds/test/run-cli.js";
import { Downloader } from "./downloads.js";

test("a host that timed out is not tried again, and others are", async () => {
  const folder = folderWith({ helm: "#!/bin/sh\necho 'Error: dial tcp: i/o timeout' >&2; exit 1" });
  chmodSync(join(folder, "helm"), 0o755);
  vi.stubEnv("PATH", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const downloader = new Downloader(false);
  const pull = (host, name) => downloader.download({ type: "chart", repository: `oci://${host}/${name}`, name });
  await expect(pull("a.example", "web")).rejects.toThrow("i/o timeout");
  await expect(pull("a.example", "db")).rejects.toThrow("did not answer before");
  await expect(pull("b.example", "db")).rejects.toThrow("i/o timeout");
});
