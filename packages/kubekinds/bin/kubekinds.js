#!/usr/bin/env node
// Package managers link a command when they install, which in this workspace is before dist/ is built. This folder is
// CommonJS, because Node's loader of ES modules takes longer to start than a small run takes to validate.
const hasCodeCache = !process.versions.bun && !process.versions.deno;
if (["validate", "render", "serve"].includes(process.argv[2]) && hasCodeCache) require("../dist/scripts/launch.cjs");
else import("../dist/cli.js");
