// Follows docs/guide.md as a reader would: in an empty folder, in one shell, and with the packed packages.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { findProgram } from "@kubekinds/conformance";
import { afterAll, expect, test } from "vitest";
import { blocksOf } from "../../../test/support/markdown.js";
import { packInto, run, scratchFolder } from "./workspace.js";

const scratch = scratchFolder();
afterAll(() => rmSync(scratch, { recursive: true }));

/** Only loopback is there, and whatever the guide leaves running ends with its shell. */
const ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];

/** A block as commands. A file's first line names it, and a diff changes the last file. */
function commandsOf({ language, code }, files) {
  if (language === "sh") return code;
  if (language === "sh fails") return `status=0; ${code.trim()} || status=$?; test $status = 1\n`;
  if (language === "diff") {
    const side = (sign) => code.replace(/^(.)(.*\n)/gm, (_line, mark, text) => (mark === sign ? text : ""));
    expect(files.last.text).toContain(side("-"));
    files.last.text = files.last.text.replace(side("-"), () => side("+"));
  } else files.last = { name: /^\/\/ (\S+)\n/.exec(code)[1], text: code };
  return `cat > ${files.last.name} <<'END'\n${files.last.text}END\n`;
}

test("every step of the guide works, and prints what it shows", async () => {
  const [install, ...steps] = blocksOf("docs/guide.md");
  const project = join(scratch, "websites");
  mkdirSync(project);
  await packInto(join(scratch, "tarballs"));
  const quick = { npm_config_audit: "false", npm_config_prefer_offline: "true" };
  await run(project, ["sh", "-ec", install.code.replace("path/to/kubekinds", "..")], quick);

  const files = {};
  const outputOf = (index) => join(scratch, `output-${index}`);
  const script = steps.map((step, index) => `{\n${commandsOf(step, files)}} > '${outputOf(index)}' 2>&1\n`);
  writeFileSync(join(scratch, "guide.sh"), `ip link set lo up\n${script.join("")}`);
  for (const index of steps.keys()) writeFileSync(outputOf(index), "");
  const PATH = [dirname(process.execPath), dirname(findProgram("kubectl")), process.env.PATH].join(delimiter);
  const settings = {
    PATH,
    HOME: scratch,
    KUBECONFIG: join(scratch, "none"),
    NO_COLOR: "1",
    npm_config_update_notifier: "false",
  };
  const shell = ["timeout", "--signal=KILL", "600", ...ISOLATED, "sh", "-e", "../guide.sh"];
  const failure = await run(project, shell, settings).then(() => undefined, String);

  const outputs = steps.map((_step, index) => readFileSync(outputOf(index), "utf8"));
  expect(failure, outputs.join("")).toBeUndefined();
  expect(outputs).toEqual(steps.map(({ output }) => output ?? expect.any(String)));
});
