// Draws a real run of the command as an SVG picture, for the README.
import { spawnSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ROOT, scratchFolder } from "./workspace.js";

export const SCREENSHOT: string = join(ROOT, "docs/run.svg");

const ARGUMENTS: string[] = ["validate", "--previous", "live.yaml", "deploy"];
const [CHARACTER_WIDTH, LINE_HEIGHT, MARGIN, COLUMNS] = [8.4, 19, 16, 112];
const PLAIN = "#e6edf3";
/** By the terminal's code. Bold is drawn as white, and dim as grey. */
const COLOURS: Record<string, string> = {
  1: "#ffffff",
  2: "#8b949e",
  31: "#ff7b72",
  32: "#7ee787",
  33: "#e3b341",
  36: "#79c0ff",
};

function runCommand(): string {
  const folder = scratchFolder();
  cpSync(join(ROOT, "tools/release/screenshot"), folder, { recursive: true });
  const command = [join(ROOT, "packages/kubekinds/bin/kubekinds.js"), ...ARGUMENTS];
  const env = { ...process.env, FORCE_COLOR: "1", NO_COLOR: "" };
  const { stdout } = spawnSync(process.execPath, command, { cwd: folder, env, encoding: "utf8" });
  rmSync(folder, { recursive: true });
  return stdout;
}

function drawLine(line: string, index: number): string {
  const spans = `0m${line}`.split("\x1b[").map((part) => {
    const [, code = "", text = ""] = /^(\d+)m(.*)/.exec(part) ?? [];
    const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return text && `<tspan fill="${COLOURS[code] ?? PLAIN}">${escaped}</tspan>`;
  });
  return `<text x="${MARGIN}" y="${MARGIN + (index + 0.75) * LINE_HEIGHT}" xml:space="preserve">${spans.join("")}</text>`;
}

export function drawScreenshot(): string {
  const lines = `$ kubekinds ${ARGUMENTS.join(" ")}\n${runCommand()}`
    .trimEnd()
    .split("\n")
    // Only messages are long, and they have no colours to cut through.
    .flatMap((line) =>
      line.includes("\x1b")
        ? line
        : line.replace(new RegExp(`(?=.{${COLUMNS}})(.{1,${COLUMNS - 2}}) `, "g"), "$1\n  ").split("\n"),
    );
  const [width, height] = [Math.ceil(COLUMNS * CHARACTER_WIDTH), lines.length * LINE_HEIGHT].map(
    (size) => size + 2 * MARGIN,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="14">
<title>A run of kubekinds validate</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${lines.map(drawLine).join("\n")}
</svg>
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(SCREENSHOT, drawScreenshot());
