#!/usr/bin/env node
// Package managers link a command when they install, which in this workspace is before dist/ is built.
import "../dist/cli.js";
